"""What the GM must see at a glance on a small screen, and what must go once it is untrue."""

import pytest

from srtui.ui.config import Config
from srtui.ui.gm.screen import GmScreen
from tests.adventures import adventure, entry
from tests.games import every_game, text
from tests.ui.driver import Driver, gm
from tests.ui.seated import Seated

SMALL = (80, 24)
WALLED = '[map]\nrows = ["...#.", "...#.", "...#."]\nparty = "A1 B1"\n'


def shown(screen):
    return screen.text.replace("\xa0", " ")


@pytest.fixture
def seated(tmp_path):
    tables = []

    def start(scene):
        tables.append(Seated(tmp_path, scene))
        return tables[-1]

    yield start
    for table in tables:
        table.close()


def test_a_narrow_row_keeps_the_death_timer():
    screen = gm(text("shadowdark"), SMALL).press(":damage bo 16 dice=3", "enter")
    assert "DYING 3" in shown(screen)
    assert "DYING  3 rounds left" in shown(screen.resize((200, 50)))


@every_game
def test_the_fallen_give_way_to_the_living_and_keep_their_handles(system):
    screen = gm(text(system, entry(system, "enemies", "Rat", own="count = 8")), SMALL)
    for number in range(1, 7):
        screen.press(f":set rat-{number} status dead", "enter")
    rosters = shown(screen.press("1")).split("─ Dice tray")[0]
    assert all(row in rosters for row in ("3 Orc", "a Rat 7", "b Rat 8", "3 of 9 up", "folded"))
    assert "4 Rat 1" not in rosters
    assert "4 Rat 1" in shown(screen.press("4"))


def test_a_failed_try_after_a_fight_points_to_the_round_that_must_pass():
    screen = gm(text("shadowdark"), SMALL).press(":damage bo 16", "enter")
    assert "passes the round" not in shown(screen.press(":aid ann bo dice=2", "enter"))
    assert "R passes the round" in shown(screen.press("E", ":aid ann bo dice=2", "enter"))
    assert "passes the round" not in shown(screen.press(":aid ann bo dice=19", "enter"))


@every_game
def test_going_on_warns_of_the_dying(tmp_path, system):
    screen = Driver(GmScreen(adventure(tmp_path, system).table, Config()), SMALL)
    assert "Dying!" not in shown(screen.press(">"))
    screen.press("escape", ":damage bo 16", "enter", "E")
    assert "Go on to · Bo is Dying!" in shown(screen.press(">"))
    assert "After this scene · Bo is Dying!" in shown(screen.press("escape", "E"))


@every_game
def test_an_enemy_that_waits_says_why(system):
    screen = gm(text(system, WALLED, orc='square = "E1"'), SMALL).press(":turn orc", "enter")
    for keys in (["."], [":auto", "enter"], [","]):
        assert "Orc waits: it sees nobody." in shown(screen.press(*keys))


@every_game
def test_a_turn_held_by_the_unseen_names_its_key(seated, system):
    table = seated(text(system, orc="hidden = true"))
    assert table.seat("ann").run("next")["ok"]
    assert "w takes a held turn." in table.text
    table.press("w", "enter")
    assert "takes a held turn" not in table.text


def test_alerts_go_unread_once_they_are_untrue_or_their_fight_is_over(seated):
    table = seated(text("shadowdark", orc="hidden = false").replace("initiative = 5", "initiative = 1"))
    ann = table.seat("ann")
    table.press(":damage bo 16 dice=3", "enter")
    assert ann.run("next")["ok"]
    assert "◆ Bo's death timer starts" in table.text
    table.press(":note still true", "enter")
    assert "◆ Bo's death timer starts" in table.text
    table.press(":heal bo 1", "enter")
    assert "◆" not in table.text
    table.press(":damage bo 1 dice=3", "enter", ":damage orc 16", "enter")
    table.wait()
    table.press(":turn ann", "enter")
    assert ann.run("next")["ok"]
    assert "◆ Bo" in table.text
    table.press("E")
    assert "◆" not in table.text


@every_game
def test_the_tray_says_in_words_what_real_dice_are_for(system):
    screen = gm(text(system), SMALL).press("p", ":attack ann orc with=club", "enter")
    assert "Dice tray · attack · Ann → Orc · club" in shown(screen)


def test_dice_that_the_gm_types_for_a_seat_are_named_for_its_roll(seated):
    table = seated(text("shadowdark"))
    table.seat("bo")
    table.press("p", ":test bo str", "enter", "%", "1")
    assert "Dice tray · test · Bo" in table.text
