"""`auto`, `play-on` and `approach=yes`."""

import pytest

from srtui.dice.source import Answers, NeedChoice, NeedFaces
from srtui.engine.changes import snapshot
from srtui.files import examples
from srtui.files.loader import load
from srtui.mechanics.map.board import parse_square
from srtui.mechanics.map.measure import distance
from tests.games import every_game, fight, harm
from tests.mechanics.tactics.fields import field
from tests.support import Game

ORC = ("enemies", "Orc", "A3", 6)
ANN = ("party", "Ann", "E3", 1)
FIGHTS = ["ritual", "ambush", "barrow-king", "salt-mine", "drakes-stair", "drowned-belfry"]


def apart(game, one, other):
    return distance(*(parse_square(game[name]["square"]) for name in (one, other)))


@pytest.mark.parametrize("name", FIGHTS)
def test_auto_gives_what_it_proposed_and_only_commands_that_a_gm_could(name):
    played, typed = (Game(load(examples.find(name)), seed=3) for _ in range(2))
    for _ in range(14):
        before = snapshot(played.table.state)
        proposed = played.run("odds auto")["commands"]
        assert snapshot(played.table.state) == before
        done, result = played.table.journal.done, played.run("auto")
        assert result["commands"][:1] == proposed[:1]
        for move in played.table.journal.entry(done).moves if result["commands"] else ():
            # The table throws what srtui threw.
            faces = {f"0:{stage}": thrown for stage, thrown in move.faces.items()}
            typed.table.run(move.line, Answers(faces=faces))
        assert typed.state == played.state
        typed.table.journal.draws = played.table.journal.draws
        played.run("next")
        typed.run("next")
    assert played.table.journal.done > 18


@every_game
def test_a_turn_is_one_step_of_undo_and_is_not_passed(system):
    game = field(system, ORC, ANN)
    before = game.state
    assert game.run("auto")["commands"][:2] == ["move orc D3", "attack orc ann with=club"]
    assert game.state["active"] == "orc"
    game.run("undo")
    assert game.state == before
    game.run("odds auto")
    assert game.reply["log"][0].startswith("Orc: to D3, ")
    assert "Club at Ann: " in game.reply["log"][0]


@every_game
@pytest.mark.parametrize("unseen", [("B3", 2, "hidden = true"), ("C1", 2, "")])
def test_it_is_the_same_with_and_without_a_foe_that_it_cannot_see(system, unseen):
    rows = [".#.#....", ".###....", "........", "........"]
    games = field(system, ORC, ANN, rows=rows), field(system, ORC, ANN, ("party", "Bo", *unseen), rows=rows)
    assert games[0].run("auto") == games[1].run("auto")


@every_game
def test_with_nobody_in_sight_an_enemy_waits(system):
    game = field(system, ORC, ANN, rows=["..#...", "..#...", "..#...", "......"])
    assert (game.run("auto")["commands"], game.table.journal.done) == ([], 1)


@every_game
def test_it_advances_on_a_foe_that_is_too_far_unless_it_is_a_guard(system):
    far = ("party", "Ann", "P3", 1)
    game = field(system, ORC, far)
    [command] = game.run("auto")["commands"]
    assert (command.split()[0], apart(game, "orc", "ann") <= 9) == ("move", True)
    assert field(system, (*ORC, 'tactic = "guard"'), far).run("auto")["commands"] == []


@every_game
def test_it_walks_round_a_hazard_or_not_at_all(system):
    game = field(system, ORC, ANN, rows=["......", "......", "..^...", "..^..."])
    game.run("auto")
    assert (apart(game, "orc", "ann"), "pit" in game.log.lower()) == (1, False)
    game = field(system, ORC, ANN, rows=["..^..."] * 4)
    game.run("auto")
    assert (game["orc"]["square"][0] in "AB", harm(game, "orc")) == (True, 0)


@every_game
def test_an_archer_backs_away_before_it_shoots(system):
    game = field(system, ("enemies", "Orc", "F3", 6, "", True), ANN)
    assert [command.split()[0] for command in game.run("auto")["commands"]][:2] == ["move", "attack"]
    assert apart(game, "orc", "ann") > 2


def test_a_fighter_flanks_unless_it_only_goes_for_the_nearest():
    cast = ("enemies", "Imp", "E2", 1), ANN
    assert field("shadowrealms", ORC, *cast).run("auto")["commands"][0] == "move orc E4"
    brute = (*ORC, 'tactic = "nearest"')
    assert field("shadowrealms", brute, *cast).run("auto")["commands"][0].startswith("move orc D")


@every_game
def test_a_healer_goes_to_an_ally_who_is_badly_hurt(system):
    healer = (*ORC, 'specials = [{ name = "Mend", effects = [{ to = "target", heal = "12" }] }]')
    game = field(system, healer, ("enemies", "Imp", "D1", 2), ("party", "Ann", "H3", 1))
    game.run("damage imp 12")
    assert game.run("auto")["commands"][1] == "use orc mend imp"
    assert (harm(game, "imp"), apart(game, "orc", "imp")) == (0, 1)


def raiders(system, **options):
    six = ("enemies", "Orc", "A1", 6, "count = 6", True)
    return field(system, six, ("party", "Ann", "H3", 1, ""), **options)


def test_playing_on_takes_every_enemys_turn_each_as_one_step_of_undo():
    game = raiders("shadowdark")
    game.run("set ann health 500")
    assert game.run("play-on")["turns"] == [f"orc-{n}" for n in range(1, 7)]
    assert (game.state["active"], game.reply["log"][0]) == (
        "ann",
        "Played 6 turns. Stopped: it is Ann's turn.",
    )
    assert game.refuse("play-on")["code"] == "no-turn"
    game.run("undo")
    assert game.state["active"] == "orc-6"


def test_playing_on_stops_for_a_fall_and_for_a_cue():
    game = raiders("shadowdark")
    game.run("set ann ac 1", "damage ann 15", "play-on")
    assert game.reply["log"][0].endswith("Stopped: Ann is down.")
    game = raiders("shadowdark", extra='[[cues]]\nhalf = "ann"\ntext = "She staggers."')
    game.run("set ann ac 1", "damage ann 7", "play-on")
    assert ("a cue" in game.reply["log"][0], game.state["active"] != "ann") == (True, True)


def test_playing_on_stops_before_a_players_roll_and_then_asks_for_it():
    howl = 'specials = [{ name = "Howl", effects = [{ save = "wis", dc = 30, damage = "9" }] }]'
    game = field("shadowdark", ("enemies", "Imp", "D3", 9), (*ORC, howl), (*ANN, "ac = 30"))
    answers = Answers(frozenset(["party"]))
    assert game.table.run("play-on", answers).result == {"turns": ["imp"]}
    with pytest.raises(NeedFaces) as asked:
        game.table.run("play-on", answers)
    answers.give(asked.value, [2])
    assert game.table.run("play-on", answers).result == {"turns": ["orc"]}


def test_playing_on_stops_before_a_reaction_and_then_offers_it():
    parry = 'specials = [{ name = "Parry", on = "attacked", effects = [{ block = 9 }] }]'
    game = field("shadowdark", ("enemies", "Imp", "P1", 9), ORC, (*ANN, f"ac = 1\n{parry}"))
    answers = Answers(asks=True)
    assert game.table.run("play-on", answers).result == {"turns": ["imp"]}
    with pytest.raises(NeedChoice) as asked:
        game.table.run("play-on", answers)
    assert (list(asked.value.options), game["orc"]["square"]) == (["parry"], "A3")


def test_playing_on_only_passes_a_turn_that_has_been_played():
    game = fight("shadowdark")
    game.run("next", "attack orc ann", "play-on")
    assert [move.line for move in game.table.journal.entry(3).moves] == ["next"]


@every_game
def test_approaching_walks_and_attacks_as_one_step_of_undo(system):
    game = field(system, ORC, ANN)
    before = game.state
    assert game.refuse("attack orc ann")["code"] == "out-of-reach"
    assert 0 < game.run("odds attack orc ann approach=yes")["hit"] < 1
    assert game.state == before
    result = game.run("attack orc ann approach=yes")
    assert (result["square"][0], "hit" in result, apart(game, "orc", "ann")) == ("D", True, 1)
    game.run("amend mod=1", "undo", "undo")
    assert game.state == before


@every_game
def test_approaching_is_refused_from_too_far_and_means_nothing_without_a_map(system):
    assert (
        field(system, ORC, ("party", "Ann", "P3", 1)).refuse("attack orc ann approach=yes")["code"]
        == "out-of-reach"
    )
    assert fight(system).run("attack ann orc approach=yes") == fight(system).run("attack ann orc")


def test_an_approach_that_a_hazard_ends_makes_no_attack():
    game = field("shadowdark", ORC, ANN, rows=["..^..."] * 4)
    game.run("damage orc 15")
    assert game.run("attack orc ann approach=yes")["hit"] is False
    assert (game["orc"]["status"], game["orc"]["square"][0], harm(game, "ann")) == ("dead", "C", 0)


def test_the_rest_of_a_group_attack_though_a_hazard_stops_one():
    game = field("shadowdark", ORC, ("enemies", "Imp", "H3", 5), ANN, rows=["..^......"] * 4)
    game.run("damage orc 15")
    assert len(game.run("attack orc,imp ann approach=yes")["each"]) == 1
    assert (game["orc"]["status"], apart(game, "imp", "ann")) == ("dead", 1)


def test_a_correction_takes_no_approach():
    game = field("shadowdark", ORC, ANN)
    game.run("attack orc ann approach=yes")
    assert game.refuse("amend approach=yes")["code"] == "unknown-option"
