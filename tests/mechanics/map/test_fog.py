"""Fog: what the party has seen, and whom it can see."""

import random

import pytest

from srtui.dice.source import Dice
from srtui.files.loader import load
from srtui.mechanics.map import sight
from srtui.mechanics.map.board import Board
from srtui.simulate.setup import Setup
from srtui.text.phrases import plain
from srtui.views import recap, report, rows
from tests.adventures import entry, party, scene
from tests.games import every_game, harm, text
from tests.onlookers import complaint, players, view
from tests.support import Game, encounter

#        ABCDEFGHI
ROWS = [".....#...",
        ".....#.^.",
        ".....#...",
        ".....#...",
        ".........",
        "#########",
        "........."]  # fmt: skip
SHOVE = 'specials = [{ name = "Shove", effects = [{ push = 3 }] }]'


def ground(system, rows=ROWS, fog="true"):
    coals = '"3/10/Fir"' if system == "shadowrealms" else "{ damage = 3 }"
    legend = 'legend = [{ symbol = "^", hazard = "coals" }]'
    return f'[hazards]\ncoals = {coals}\n[map]\nfog = {fog}\nrows = {rows}\n{legend}\nparty = "A1 B1"\n'


def cave(system="shadowdark", extra="", orc='square = "G1"', **own):
    """Ann at A1 and Bo at B1. The wall is between them and the Orc."""
    return Game(text(system, ground(system) + extra, orc=orc, **own))


def foes(game):
    return [row.name for row in view(game).enemies]


def drawn(game):
    return [plain(row) for row in view(game).map.rows]


def heard(game):
    return " ".join(plain(line) for _, line in view(game).log)


@pytest.mark.parametrize("seed", range(30))
def test_all_that_can_be_attacked_is_seen_and_what_is_unseen_changes_nothing(seed):
    chance = random.Random(seed)

    def row():
        return "".join(chance.choices(".#", (3, 1), k=11))

    board = Board(tuple(row() for _ in range(9)))
    for eye in chance.sample(list(filter(board.is_open, board.squares())), 6):
        seen = sight.widened((0,) * 9, board, [eye])
        assert all(sight.covers(seen, each) for each in board.squares() if board.in_sight(eye, each))
        others = (
            "".join(old if sight.covers(seen, (x, y)) else chance.choice(".#") for x, old in enumerate(line))
            for y, line in enumerate(board.rows)
        )
        assert sight.widened((0,) * 9, Board(tuple(others)), [eye]) == seen


def test_nothing_is_seen_between_walls_that_touch_at_a_corner():
    assert sight.widened((0, 0, 0), Board((".#.", "#..", "...")), [(0, 0)]) == (0b11, 0b1, 0)


@every_game
def test_players_start_with_only_their_own_room(system):
    game = cave(system)
    assert drawn(game)[:3] == [".....#".replace(".", "·").ljust(len(drawn(game)[0]))] * 3
    assert len(drawn(game)) == 6
    assert not [word for word in ("Orc", "oals", "^") if word in players(game)]
    state = game.table.state
    assert "unseen" in plain(report.tags(state, state.combatants["orc"]))
    assert plain(rows.gm_map(state).rows[1]) == "·····#░^░"


@every_game
def test_a_foe_shows_only_while_it_is_seen_and_the_ground_stays(system):
    game = cave(system)
    before = view(game)
    game.run("move ann G5 force=yes")
    assert foes(game) == ["Orc"] and "Orc comes into sight at G1." in heard(game)
    game.run("move ann A1 force=yes")
    assert foes(game) == [] and heard(game).endswith("Orc goes out of sight.")
    assert drawn(game)[1] == "·····#·^·" and "oals" in players(game)
    game.run("undo", "undo")
    assert view(game) == before


def test_a_walk_sees_from_every_square_on_its_way():
    rows = [".....", "##.##", "##.##", "##.##"]
    game = Game(text("shadowdark", ground("shadowdark", rows), orc='square = "C4"'))
    game.run("move bo A1 force=yes", "move ann E1")
    assert heard(game).endswith("Orc comes into sight at C4. Orc goes out of sight.")
    assert drawn(game)[3][2] == "·"


@every_game
def test_players_hear_of_no_walk_that_they_did_not_see_all_of(system):
    game = cave(system, orc='square = "G3"')
    game.run("move orc D5")
    assert "Orc comes into sight at D5." in heard(game)
    game.run("move orc G3")
    assert heard(game).endswith("Orc goes out of sight.")
    assert "moves" not in heard(game) and "G3" not in heard(game)
    assert "Orc moves to G3" in game.log


@every_game
def test_a_member_stops_short_of_a_foe_that_it_did_not_know_of(system):
    game = cave(system, orc='square = "I1"')
    game.run("move ann G5 force=yes", "move ann E2 force=yes", "move orc G4 force=yes")
    assert foes(game) == []
    assert game.run("move ann G4")["square"] == "F5"
    assert "Orc comes into sight at G4. Ann stops short, with a foe in the way." in heard(game)


def test_a_member_takes_the_way_that_it_knows_and_the_gm_may_send_it_into_the_unseen():
    rows = [".~~~~~.", ".#####.", "......."]
    game = Game(text("shadowdark", ground("shadowdark", rows)))
    # The way round the wall would be 8.
    assert game.run("move ann G1") == {"square": "G1", "distance": 11}
    assert game.run("move bo D3") == {"square": "D3", "distance": 4}


@every_game
def test_a_push_out_of_sight_does_not_say_where_to(system):
    rows = ["...#....", "........"]
    game = Game(text(system, ground(system, rows), orc='square = "E2"', ann=SHOVE))
    game.run("use ann shove orc")
    assert game["orc"]["square"] == "H2"
    assert heard(game).endswith("Orc goes out of sight.") and "H2" not in heard(game)


def test_the_dead_stay_as_they_were_seen_and_only_they_see_nothing():
    game = cave(extra=entry("shadowdark", "enemies", "Rat", own='square = "H1"'))
    game.run("move ann G5 force=yes", "set rat status dead", "set ann status dying")
    assert foes(game) == ["Orc", "Rat"]
    game.run("set ann status dead")
    assert foes(game) == ["Rat"]


@pytest.mark.parametrize("status", ["dead", "fled"])
def test_what_befalls_a_foe_out_of_sight_is_not_told(status):
    game = cave()
    before = view(game)
    game.run(f"set orc status {status}")
    assert view(game) == before
    told = recap.whole(game.table.state, game.table.journal, players=True)
    assert "Orc" not in str(told)


@every_game
def test_one_that_strikes_from_out_of_sight_stays_unseen(system):
    blow = '"6/10/Blg"' if system == "shadowrealms" else "3"
    game = cave(
        system, orc=f'square = "G1"\nspecials = [{{ name = "Hex", effects = [{{ damage = {blow} }}] }}]'
    )
    game.run("use orc hex ann", "attack orc ann force=yes")
    assert harm(game, "ann") and not [word for word in ("Orc", "Hex") if word in players(game)]


def test_a_played_turn_shows_at_once_though_an_unseen_foe_is_next():
    game = cave(extra=entry("shadowdark", "enemies", "Rat", own='square = "H1"'), orc='square = "C1"')
    game.run("damage bo 15", "next")
    game.run("set orc attacks.club.bonus 40")
    game.run("play-on")
    assert game.state["active"] == "rat"
    assert "Bo is Dying" in heard(game)
    assert [row.active for row in view(game).enemies] == [True]


def test_a_foe_off_the_map_is_seen_and_a_hidden_one_is_not():
    assert foes(cave(orc="")) == ["Orc"]
    game = cave(orc='square = "C1"\nhidden = true')
    assert foes(game) == []
    game.run("move orc G1 force=yes", "reveal orc")
    assert "Orc" not in players(game)


@every_game
def test_waves_and_summons_are_numbered_as_they_are_seen(system):
    wave = entry(system, "enemies", "Rat", own='count = 3\narrives = 2\nsquare = "I3 C3 D3"')
    call = 'specials = [{ name = "Call", effects = [{ add = "guard" }] }]'
    game = cave(system, wave, orc=f'square = "G1"\n{call}')
    game.run("use orc call")
    while game.state["round"] < 2:
        game.run("next")
    assert foes(game) == ["Rat 1", "Rat 2"]
    game.run("move ann G5 force=yes")
    assert foes(game) == ["Rat 1", "Rat 2", "Orc", "Rat 3", "Guard"]


def test_the_unseen_in_shadowdark_share_their_sides_die():
    unrolled = '[[enemies]]\nname = "Rat"\ncount = 4\nhealth = 2\nsquare = "H1"\n'
    state = cave(extra=unrolled).table.state
    assert len({who.initiative for who in state.combatants.values() if who.family == "rat"}) == 1


def test_reload_turns_fog_on_and_off_and_forgets_a_map_of_another_size(tmp_path):
    path = tmp_path / "cave.toml"

    def write(**changes):
        path.write_text(text("shadowdark", ground("shadowdark", **changes), orc='square = "G1"'))

    write(fog="false")
    game = Game(load(path))
    write()
    game.run("reload")
    assert (foes(game), len(drawn(game))) == ([], 6)
    game.run("move ann G5 force=yes", "move ann A1 force=yes")
    write(rows=[*ROWS[:6], "~" * 9])
    game.run("reload")
    assert "^" in drawn(game)[1]
    write(rows=[*ROWS, "~" * 9])
    game.run("reload")
    assert "^" not in drawn(game)[1]
    write(fog="false")
    game.run("reload")
    assert (foes(game), len(drawn(game))) == (["Orc"], 7)


@every_game
def test_a_scene_keeps_its_fog_until_play_comes_back(system, tmp_path):
    (tmp_path / "party.toml").write_text(party(system))
    for name in ("cave", "mine"):
        (tmp_path / f"{name}.toml").write_text(
            scene(system, name, "Orc", "", 'square = "G1"', ground(system))
        )
    game = Game(load(tmp_path / "cave.toml"))
    start = drawn(game)
    game.run("move ann G5 force=yes", "move ann A1 force=yes")
    explored = drawn(game)
    game.run("scene mine")
    assert (drawn(game), foes(game)) == (start, [])
    game.run("scene cave")
    assert (drawn(game), foes(game)) == (explored, [])


@every_game
def test_a_simulated_fight_has_no_fog(system):
    game = cave(system)
    for setup in (Setup(encounter(text(system, ground(system)))), Setup.from_state(game.table.state)):
        state = setup.begin(Dice("")).state
        assert not state.explored and state.combatants["orc"].visible


@pytest.mark.parametrize("place", ["", "[rules]\n"])
def test_fog_in_the_wrong_place_is_told_where_it_goes(place):
    wrong = f'system = "shadowdark"\n{place}fog = true\n' + entry("shadowdark", "party", "Ann")
    assert complaint(wrong) == 'The key "fog" belongs under [map].'


def test_a_member_hidden_from_the_start_walks_where_nobody_has_seen():
    scout = entry("shadowdark", "party", "Cy", own='square = "A7"\nhidden = true')
    game = cave(extra=scout)
    assert game.run("move cy D7")["distance"] == 3
