"""Carrying one fight more than once, and what a carry says of the changes that it doesn't write."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from srtui.errors import Refusal
from srtui.files import carry
from srtui.files.loader import load
from srtui.table.table import Table
from srtui.ui.config import Config
from srtui.ui.gm.screen import GmScreen
from tests.files.samples import GAMES, KARA
from tests.support import Game
from tests.ui.driver import Driver


@pytest.fixture
def start(write):
    return lambda text=KARA: Game(load(write(text)), save=Path("night.fight"))


@pytest.fixture
def carried(cli):
    return lambda *options: cli("carry", "night.fight", *options).output


def filed():
    return load(Path("scene.toml")).entrants[0].block


def wounds():
    return filed()["boxes"]["damage"] if "boxes" in filed() else filed()["wounds"]


@pytest.mark.parametrize("system", GAMES)
def test_each_carry_writes_the_wounds_as_they_then_stand(start, carried, system):
    game = start(GAMES[system])
    for command, expected in [("damage kara 2", 2), ("damage kara 3", 5), ("reload", 5), ("heal kara 5", 0)]:
        game.run(command)
        assert "Left alone" not in carried()
        assert wounds() == expected


def test_what_was_undone_is_taken_back(start, carried):
    game = start(GAMES["shadowdark"])
    game.run("condition kara cursed", "set kara injuries.str 2")
    carried()
    assert (filed()["conditions"], filed()["injuries"]["str"]) == (["cursed"], 2)
    game.run("undo", "undo")
    assert "conditions cursed → none" in carried()
    assert (filed()["conditions"], filed()["injuries"]["str"]) == ([], 0)


@pytest.mark.parametrize("edit", [0, 1, 9])
def test_an_edit_between_carries_stays_even_if_it_is_a_value_from_earlier_in_the_fight(
    start, carried, write, edit
):
    game = start()
    game.run("damage kara 1")
    carried()
    game.run("damage kara 1")
    carried()
    write(f"{KARA}boxes.damage = {edit}\n")
    game.run("damage kara 3", "fatigue kara 1")
    assert f"boxes damage was changed to {edit} in scene.toml since it was last carried" in carried()
    assert filed()["boxes"].items() >= {"damage": edit, "fatigue": 1}.items()


def test_a_dry_run_is_not_taken_for_a_write(start, carried):
    game = start()
    game.run("damage kara 2")
    carried("--dry-run")
    game.run("damage kara 3")
    carried()
    assert wounds() == 5


def test_the_app_and_the_shell_each_know_of_the_others_carry(start, carried):
    screen = Driver(GmScreen(start().table, Config()))
    screen.press(":damage kara 2", "enter", "E", "E", "y")
    assert wounds() == 2
    screen.press("u", ":damage kara 3", "enter")
    carried()
    assert wounds() == 5
    screen.press(":damage kara 1", "enter", "E", "y")
    assert wounds() == 6


def test_a_waiting_plan_knows_of_a_carry_from_the_shell(start, carried):
    game = start()
    game.run("damage kara 2")
    plan = carry.plan(game.table.state, game.table.journal)
    game.run("damage kara 3")
    carried()
    plan.write()
    assert wounds() == 2


def test_a_fight_that_cannot_be_written_still_carries_and_says_what_follows(start, monkeypatch):
    def refuse(written):
        raise Refusal("not-saved", "")

    game = start()
    game.run("damage kara 2")
    monkeypatch.setattr(game.table.journal, "remember_carried", refuse)
    assert "take this for an edit" in carry.plan(game.table.state, game.table.journal).write()[-1]
    assert wounds() == 2


def test_a_released_fight_remembers_a_carry(tmp_path):
    path = Path(shutil.copy(Path(__file__).parents[1] / "journal/saved/ambush-format-1.fight", tmp_path))
    with closing(Table.read(path)) as table:
        assert table.journal.carried() == {}
        table.journal.remember_carried({"kara": {("boxes", "damage"): 2}})
    with closing(Table.resume(path)) as table:
        assert table.journal.carried() == {"kara": {("boxes", "damage"): 2}}


def test_changed_resources_are_not_dropped_without_a_word(start, carried):
    start(KARA + 'resources = ["mule"]\n').run("set kara resources mule,boat")
    assert "Kara: resources mule → mule, boat" in carried()


@pytest.mark.parametrize("system", GAMES)
def test_a_change_that_is_not_carried_is_named_until_the_file_has_it(start, carried, write, system):
    start(GAMES[system]).run("set kara notes Cursed")
    assert "Left alone: srtui doesn't carry notes. To keep the change, edit scene.toml." in carried()
    assert Path("scene.toml").read_text() == GAMES[system]
    write(GAMES[system] + 'notes = "Cursed"\n')
    assert "Already in scene.toml" in carried()


def test_a_changed_attack_or_name_is_named(start, carried):
    game = start(GAMES["shadowdark"] + 'attacks = [{ name = "Axe", bonus = 1, damage = "1d8" }]\n')
    game.run("set kara attacks.axe.bonus 2", "set kara name Vell")
    assert "Vell: name Kara → Vell; attacks axe bonus 1 → 2" in carried()
