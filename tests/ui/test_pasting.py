from textual import events

from tests.files.importers.samples import DEVIL, HOUND
from tests.ui.driver import gm

CRYPT = (
    'system = "shadowdark"\n[[party]]\nname = "Hask"\nhealth = 20\n[[enemies]]\nname = "Rat"\nhealth = 2\n'
)


def pasted(text, *scene):
    return gm(*scene).send(events.Paste(text.replace("\n", "\r")))


def test_a_pasted_stat_block_is_offered_and_added_as_one_command():
    screen = pasted(HOUND, CRYPT)
    assert "Bog Lurcher" in screen.text
    assert list(screen.state["combatants"]) == ["hask", "rat"]
    screen.press("+", "!", "enter")
    joined = list(screen.state["combatants"].values())[2:]
    assert [(who["health"], who["ac"], who["hidden"]) for who in joined] == [(14, 13, True)] * 2
    assert list(screen.press("u").state["combatants"]) == ["hask", "rat"]
    assert "attacks = " not in screen.text


def test_several_may_be_chosen():
    screen = pasted(HOUND + DEVIL, CRYPT).press(" ", "3", "enter")
    assert list(screen.state["combatants"])[2:] == ["bog-lurcher", "greater-dust-dervish"]


def test_an_unreadable_one_says_why():
    assert "expected a number after HP" in pasted(HOUND.replace("HP 14", "HP *"), CRYPT).text


def test_another_game_says_what_it_is():
    assert "Bog Lurcher is a Shadowdark stat block, which can't be added" in pasted(HOUND).text


def test_a_command_that_holds_such_words_is_still_a_command():
    assert ":note AC 12, ATK 1" in pasted("note AC 12, ATK 1\n", CRYPT).text
