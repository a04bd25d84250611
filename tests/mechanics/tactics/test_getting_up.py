"""The prone stand when their turns are played for them."""

import pytest

from tests.adventures import entry
from tests.games import every_game
from tests.mechanics.tactics.fields import field
from tests.mechanics.tactics.test_auto import ORC
from tests.mechanics.tactics.test_sense import ritual, verbs
from tests.support import Game

BESIDE = ("party", "Ann", "B3", 1)


def unmapped(system):
    cast = entry(system, "enemies", "Orc", 6) + entry(system, "party", "Ann", 1)
    return Game(f'system = "{system}"\n{cast}')


def mapped(system):
    return field(system, ORC, BESIDE)


@every_game
@pytest.mark.parametrize("fight", [mapped, unmapped])
def test_it_gets_up_and_then_attacks(system, fight):
    game = fight(system)
    game.run("condition orc prone")
    assert verbs(game)[:2] == ["stand" if system == "realms" else "clear", "attack"]
    assert game["orc"]["conditions"] == []


@every_game
def test_it_gets_up_with_nobody_to_fight(system):
    game = mapped(system)
    game.run("condition orc prone", "hide ann", "auto")
    assert game["orc"]["conditions"] == []


@every_game
@pytest.mark.parametrize("hold", ["prone turns=2", "prone rounds=2", "prone by=ann", "grappled by=ann"])
def test_what_holds_it_down_is_not_cleared(system, hold):
    game = mapped(system)
    game.run("condition orc prone", f"condition orc {hold}")
    assert verbs(game)[0] == "attack"
    assert "prone" in game["orc"]["conditions"]


def test_the_victim_of_the_pit_gets_up():
    game = ritual("condition kara prone", "turn kara")
    assert game.run("auto")["commands"][0] == "clear kara prone"


@pytest.mark.parametrize(("spaces", "left"), [(4, 3), (5, 2)])
def test_standing_takes_two_spaces_of_a_realms_move(spaces, left):
    game = field("realms", ORC, ("party", "Ann", "P1", 1))
    game.run("set orc speed 6", "condition orc prone", "stand orc")
    game.run(f"move orc {'ABCDEF'[spaces]}3")
    assert game["orc"]["action_points"] == left


@pytest.mark.parametrize(("command", "left"), [("stand orc", 3), ("clear orc prone", 4)])
def test_with_no_map_standing_is_a_move_and_clear_is_free(command, left):
    game = unmapped("realms")
    game.run("condition orc prone", command)
    assert (game["orc"]["action_points"], game["orc"]["conditions"]) == (left, [])


def test_standing_out_of_turn_costs_no_action_points():
    game = mapped("realms")
    game.run("condition ann prone", "stand ann")
    assert (game["ann"]["action_points"], game["ann"]["conditions"]) == (4, [])


def test_with_no_action_points_it_stays_down():
    game = mapped("realms")
    game.run("condition orc prone", "ap orc 4")
    assert verbs(game) == []


@pytest.mark.parametrize(
    ("before", "why"),
    [
        (["condition ann dazed"], "isn't prone"),
        (["condition ann dying"], "is dying"),
        (["condition ann prone", "condition ann immobile"], "has no Speed"),
    ],
)
def test_stand_says_why_it_cannot(before, why):
    game = mapped("realms")
    game.run(*before)
    assert why in game.table.reply("stand ann")["error"]
