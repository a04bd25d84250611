import pytest

from srtui.files.loader import load
from srtui.table import opening
from srtui.views import report
from tests.support import Game

CRYPT = """
system = "shadowdark"
creatures.rat = { name = "Rat", health = 2 }
party = [{ name = "Hask", health = 20 }]
"""
EEL = 'introduce { name = "Eel", health = 7, count = 2, hidden = true }'


def test_add_knows_it_until_it_is_undone():
    game = Game(CRYPT)
    assert game.run(EEL)["added"] == ["eel-1", "eel-2"]
    game.run("add eel")
    assert [(game[who]["health"], game[who]["hidden"]) for who in ("eel-2", "eel-3")] == [
        (7, True),
        (7, False),
    ]
    game.run("undo", "undo")
    assert game.refuse("add eel")["code"] == "unknown-creature"


def test_a_different_creature_of_a_known_name_gets_another_id():
    game = Game(CRYPT)
    for health, creature in ((9, "rat-2"), (9, "rat-2"), (2, "rat")):
        assert game.run(f'introduce {{ name = "Rat", health = {health} }}')["creatures"] == [creature]
    assert game[game.run("add rat")["added"][0]]["health"] == 2


def test_it_outlasts_a_reload_and_a_change_of_scene(tmp_path):
    for name in ("crypt", "stair", "well"):
        (tmp_path / f"{name}.toml").write_text(CRYPT)
    game = Game(load(tmp_path / "crypt.toml"))
    game.run(EEL)
    for command in ("reload", "scene stair", "scene well", "scene crypt"):
        assert game[game.run(command, "add eel")["added"][0]]["health"] == 7


def test_a_saved_fight_needs_no_file_for_it(tmp_path):
    game = Game(CRYPT, save=tmp_path / "a.fight")
    game.run(EEL, "undo", "redo")
    game.table.close()
    state = opening.for_reading(str(tmp_path / "a.fight")).state
    assert report.as_json(state)["combatants"] == game.state["combatants"]
    assert list(state.encounter.creatures) == ["rat", "eel"]


@pytest.mark.parametrize(
    "text",
    ["eel", "[]", "[1]", '{ name = "Eel" }', '{ name = "Eel", health = 1, side = "moon" }', "[" * 3000],
    ids=range(6),
)
def test_a_bad_table_changes_nothing(text):
    assert Game(CRYPT).refuse(f"introduce {text}")["code"] in ("usage", "bad-value", "unknown-side")
