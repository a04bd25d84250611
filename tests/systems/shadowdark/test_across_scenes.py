"""What goes on through a change of scene, and what is left behind."""

import pytest

from tests.adventures import adventure, party, scene
from tests.systems.shadowdark.scene import Watch

GAME = "shadowdark"


def test_the_torch_goes_on_and_the_danger_stays_behind(tmp_path):
    game = adventure(tmp_path, GAME, hall=scene(GAME, "Hall", "Ogre", top='danger = "unsafe"'))
    watch = Watch(game.table)
    game.run("torch", "danger deadly")
    watch.passes(600)
    game.run("scene hall")
    watch.passes(600)
    assert (game.state["torch"]["minutes"], game.state["danger"]) == (40, "unsafe")
    game.run("scene gate")
    assert (game.state["torch"]["minutes"], game.state["danger"]) == (40, "deadly")


@pytest.mark.parametrize("way", [["scene hall"], ["aftermath", "scene hall"], ["scene hall", "scene gate"]])
@pytest.mark.parametrize(("turns_passed", "left"), [(0, 4), (2, 3)])
def test_a_death_timer_neither_gains_nor_loses_a_round(tmp_path, way, turns_passed, left):
    """Bo's first turn since falling starts the timer, and each later one takes a round off it."""
    game = adventure(tmp_path, GAME)
    game.run("damage bo 999 dice=4", *["next"] * turns_passed, *way)
    assert game["bo"]["death_timer"] == 4
    game.run("next", "next")
    assert game["bo"]["death_timer"] == left


def test_the_partys_focus_ends_with_the_scene(tmp_path):
    spells = 'spells = [{ name = "Veil", focus = true, effects = [{ condition = "veiled" }] }]'
    game = adventure(tmp_path, GAME, party=party(GAME, ann=spells))
    game.run("cast ann veil dice=15", "scene next")
    assert (game["ann"]["focus"], game["ann"]["conditions"]) == (None, [])
