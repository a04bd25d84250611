import re

import pytest

from srtui.errors import Refusal
from srtui.table.table import Table
from srtui.ui.config import Config
from srtui.ui.gm.screen import GmScreen
from tests.ui.driver import Driver, gm


def test_the_tray_asks_stage_by_stage():
    screen = gm().press("p", "a+", "enter")
    assert "Kara: 4d20, needs 12" in screen.text
    assert "a 20: one more" in screen.press("20, 3 12,5", "enter").text
    assert "reroll the 3" in screen.press("4", "enter").text
    assert "location" in screen.press("2", "enter").text
    # Two successes make 2A2 six dice, against Toughness 21 less a penetration of 11.
    assert "6d20, needs 10" in screen.press("10", "enter").text
    assert "critical 2d6" in screen.press("10 10 10 2 2 2", "enter").text
    assert screen["raider-1"]["damage"] == 0
    assert screen.press("1 1", "enter")["raider-1"]["damage"] == 4


def test_a_called_result_stands_in_for_the_faces():
    screen = gm().press(
        "pa", "enter", "three successes", "enter", "5", "enter", "2s", "enter", "1 1 1", "enter"
    )
    assert screen["raider-1"]["damage"] == 2
    assert "3 · strong" in screen.text


def test_a_bare_enter_leaves_that_stage_to_srtui():
    screen = gm().press("pa", "enter", "15 15 2 2", "enter", "enter")
    assert re.search(r"location 1d10  rolled by srtui: \d", screen.text)
    assert "damage 6d20" in screen.text


def test_a_face_that_the_die_lacks_is_asked_for_again():
    screen = gm().press("pa", "enter", "21 2 2 2", "enter")
    assert "A d20 has no 21" in screen.text
    assert "misses" in screen.press("ctrl+u", "2 2 2 2", "enter").text


def test_cancelling_halfway_changes_nothing():
    screen = gm()
    before = screen.state
    screen.press("pa", "enter", "15 15 15 15", "enter", "10", "enter", "escape")
    assert screen.state == before
    assert "nothing to undo" in screen.press("u").text


def test_one_key_goes_round_the_ways_of_rolling():
    screen = gm().press("n")
    assert screen.press("pa", "enter").last_command.startswith("attack raider-1")
    assert "Raider 1: 3d20" in screen.press("pa", "enter").text
    assert screen.press("escape", "ppr1d6", "enter").last_command == "roll 1d6"


def test_amending_asks_only_for_the_new_die():
    screen = gm().press("ptmi", "enter", "ath", "enter", "enter", "12 3 4 5", "enter", "eadv=1", "enter")
    assert "reroll the 3" in screen.text
    assert "2 · standard" in screen.press("19", "enter").text


def test_who_rolls_is_saved_with_the_fight(tmp_path):
    gm(save=tmp_path / "mill.fight").press("p")
    resumed = Driver(GmScreen(Table.resume(tmp_path / "mill.fight"), Config()))
    assert "Kara: 4d20" in resumed.press("a", "enter").text


def test_backspace_steps_back_a_stage():
    screen = gm().press("pa", "enter", "15 15 2 2", "enter", "10", "enter")
    assert "location" in screen.press("backspace").text and "damage 6d20" not in screen.text
    assert "misses" in screen.press("backspace", "2 2 2 2", "enter").text


@pytest.mark.parametrize("answer", ["20 15 2 2", "2s"])
def test_a_player_may_throw_only_the_first_roll(answer):
    screen = gm(config=Config(rolls="first")).press("a", "enter", answer, "enter")
    assert screen.last_command.startswith("attack kara") and not screen.page.modal
    assert screen.press("una", "enter").last_command.startswith("attack raider-1")


def test_who_rolls_stays_as_it_was_if_the_change_cannot_be_saved(monkeypatch):
    def full(rollers):
        raise Refusal("not-saved", "Not done, because the disk is full.")

    screen = gm()
    monkeypatch.setattr(screen.page.table.journal, "remember_rollers", full)
    assert "Not done" in screen.press("p").text
    assert screen.press("a", "enter").last_command.startswith("attack")
