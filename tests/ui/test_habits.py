"""No habit of typing falls through into a roll."""

import pytest

from tests.ui.driver import SCENE, gm

WOLF = SCENE + '[[enemies]]\nfrom = "raider"\nname = "Wolf"\n'
MAPPED = SCENE + '[map]\nrows = """\n......\n......\n......\n"""\nparty = ["A1"]\nenemies = ["F3"]\n'


def commands(screen):
    journal = screen.page.table.journal
    return [journal.entry(number).line for number in range(1, journal.done)]


@pytest.mark.parametrize("typed", ["ta", "tactical"])
def test_the_rest_of_a_word_that_chose_at_its_first_letter_is_not_taken_for_keys(typed):
    screen = gm().press(":mode narrative", "enter", f"P{typed}", "enter")
    assert commands(screen)[1:] == ["mode tactical"]


def test_a_word_is_over_after_two_seconds():
    def chosen():
        return gm().press(":mode narrative", "enter", "Pt")

    assert commands(chosen().press("a", "enter"))[2:] == []
    assert commands(chosen().talk(2).press("a", "enter"))[2].startswith("attack")


def test_keys_that_spell_no_choice_all_count_after_one():
    assert commands(gm().press("2xfn")) == ["set raider-1 status fled", "next"]


def test_a_name_typed_at_a_list_of_targets_finds_it_and_turns_no_dial():
    assert commands(gm(WOLF).press("awolf", "enter")) == ["attack kara wolf with=longsword"]


def test_a_letter_that_is_typed_and_erased_leaves_the_suggestion():
    screen = gm(WOLF).press("4", "a", "o", "backspace", "enter")
    assert commands(screen) == ["attack kara wolf with=longsword"]


def test_a_word_that_matches_no_target_attacks_nobody():
    screen = gm().press("aogre", "enter")
    assert commands(screen) == [] and "Nothing matches" in screen.text


def test_answers_typed_ahead_of_a_prompt_that_is_refused_are_dropped():
    screen = gm().press("ca", "enter")
    assert commands(screen) == []


@pytest.mark.parametrize("square", ["c2", "F1", "f1"])
def test_the_move_prompt_takes_a_typed_square(square):
    screen = gm(MAPPED).press(f"M{square}", "enter")
    assert commands(screen) == [f"move kara {square.upper()}"]


def test_a_dial_still_turns_after_a_typed_square():
    assert commands(gm(MAPPED).press("Mc2f", "enter")) == ["move kara C2 force=yes"]


def test_a_typed_square_that_is_off_the_map_moves_nobody():
    assert commands(gm(MAPPED).press("Mz9", "enter")) == []


def test_no_prompt_hides_the_map_on_a_narrow_screen():
    text = gm(MAPPED, (80, 24)).press("a").text
    assert "Kara attacks" in text and "A B C D E F" in text
