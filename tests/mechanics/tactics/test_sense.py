"""Turns that would look foolish."""

import pytest

from srtui.files import examples
from srtui.files.loader import load
from tests.games import every_game
from tests.mechanics.tactics.fields import field
from tests.mechanics.tactics.test_auto import ANN, ORC, apart
from tests.support import Game


def verbs(game):
    return [command.split()[0] for command in game.run("auto")["commands"]]


def ritual(*commands):
    game = Game(load(examples.find("ritual")))
    game.run(*commands)
    return game


def test_a_fighter_who_casts_holds_its_ground():
    game = ritual("reveal pit-serpent", "move pit-serpent E6 force=yes", "turn bram")
    assert verbs(game) == ["cast"]


def test_a_spent_caster_closes_in_and_wastes_no_turn_on_one_die():
    game = ritual("remove cultist-3", "auto", "move celebrant K5 force=yes", "turn ilsa")
    assert verbs(game) == ["move"]


def test_an_archer_backs_away_toward_its_friends():
    for friend in ("H1", "H5"):
        game = field("shadowdark", ("enemies", "Orc", "F3", 6, "", True), ("enemies", "Imp", friend, 2), ANN)
        game.run("auto")
        assert apart(game, "orc", "ann") > 2 >= apart(game, "orc", "imp")


def test_a_realms_archer_comes_in_from_long_range():
    game = field("realms", ("enemies", "Orc", "A3", 6, "", True), ("party", "Ann", "M3", 1))
    assert (verbs(game), apart(game, "orc", "ann") <= 10) == (["move", "attack"], True)


def test_a_realms_fighter_who_fells_its_foe_closes_on_the_next():
    game = field("realms", ORC, ("party", "Ann", "B3", 1), ("party", "Bo", "H3", 2))
    game.run("damage ann 15", "auto dice=19")
    assert (game["ann"]["status"], apart(game, "orc", "bo")) == ("dying", 1)


@pytest.mark.parametrize(("square", "archer"), [("B2", False), ("F3", True)])
def test_one_with_too_few_action_points_to_attack_stays_within_reach(square, archer):
    game = field("realms", (*ORC, "", archer), ("party", "Ann", square, 1))
    game.run("ap orc 3")
    assert verbs(game) == []


@every_game
def test_one_cut_off_by_hazards_comes_as_near_as_it_can(system):
    game = field(system, ORC, ("party", "Ann", "G3", 1), rows=["...^...."] * 4)
    game.run("auto")
    assert game["orc"]["square"] == "C3"


def test_an_archer_who_advances_stops_once_it_is_in_range():
    game = field(
        "paths-to-eternity", ("enemies", "Orc", "A1", 6, "", True), ("party", "Ann", "T1", 1), rows=["." * 20]
    )
    game.run("auto")
    assert apart(game, "orc", "ann") == 10


def test_a_fighter_does_not_run_up_to_a_foe_that_it_can_attack_next_turn_anyway():
    game = field("shadowdark", ORC, ("party", "Ann", "M3", 1))
    assert game.run("auto")["commands"] == ["move orc G3"]


def test_it_does_not_cross_the_field_for_a_foe_that_nobody_is_fighting():
    cast = ("enemies", "Imp", "D2", 9), ORC, ("party", "Ann", "C3", 1), ("party", "Bo", "G3", 2)
    game = field("shadowdark", *cast)
    game.run("attack imp ann dice=2", "next")
    assert game.run("auto")["commands"][-1] == "attack orc ann with=club"


@every_game
def test_a_hidden_enemy_that_is_the_last_of_its_side_comes_looking(system):
    rows, lurker = ["..#...", "..#...", "..#...", "......"], (*ORC, "hidden = true")
    assert verbs(field(system, lurker, ANN, rows=rows)) == ["move"]
    assert verbs(field(system, lurker, ("enemies", "Imp", "A1", 2), ANN, rows=rows)) == []


def test_the_proposal_gives_the_chance_of_a_power_and_of_a_special():
    game = ritual("odds auto")
    assert "catching Cultist 2 and Cultist 3: " in game.reply["log"][0]
    howl = 'specials = [{ name = "Howl", effects = [{ save = "wis", dc = 16, damage = "12" }] }]'
    game = field("shadowdark", (*ORC, howl), ANN)
    game.run("odds auto")
    assert game.reply["log"] == ["Orc: Howl at Ann: 75%"]
