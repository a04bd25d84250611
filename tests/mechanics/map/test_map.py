from itertools import product
from random import Random

import pytest

from srtui.mechanics.map.board import Board, parse_square
from srtui.simulate import bout
from srtui.simulate.setup import Setup
from srtui.table.table import Table
from tests.onlookers import complaint, players, view
from tests.support import Game
from tests.ui.driver import gm

MAP = """
[map]
rows = [
  "..........",
  "....#.....",
  "..~.#..^..",
  "....#.....",
  ".o........",
]
legend = [{ symbol = "^", hazard = "fire" }, { symbol = "o", hazard = "pit", secret = true }]
party = "A1 A3"
enemies = ["J5"]
"""
CAST = """
[hazards]
fire = "1/11/Fir"
pit = { fatigue = 1 }

[[party]]
name = "Kara"
attributes = { default = 3, quickness = 4 }
attacks = [
  { name = "Sword", attribute = "might", damage = "A/10/Slh" },
  { name = "Bow", attribute = "might", damage = "A/10/Pct", range = 7 },
]
realm = { name = "arcane" }
powers = [{ name = "Mist", tn = 11, conditions = ["dazed"], save = "insight", range = 6, radius = 2 }]

[[party]]
name = "Bram"
attributes = { default = 3 }

[[enemies]]
name = "Wolf"
count = 2
square = ["F1", "F3"]
attributes = { default = 2 }
attacks = [{ name = "Bite", attribute = "might", damage = "A/10/Pct" }]
"""
SCENE = MAP + CAST
LURKER = """
[[enemies]]
name = "Lurker"
hidden = true
square = "D1"
attributes = { default = 0 }
"""


@pytest.fixture
def game():
    return Game(SCENE)


def put(game, **squares):
    game.run(*(f"move {who} {square} force=yes" for who, square in squares.items()))


def test_everyone_starts_on_the_squares_that_the_file_gives_and_newcomers_nearby(game):
    game.run("improvise Rat count=2")
    squares = [who["square"] for who in game.state["combatants"].values()]
    assert squares == ["A1", "A3", "F1", "F3", "J5", "J4"]


def test_without_a_map_nothing_is_measured():
    game = Game(CAST)
    assert game.run("attack kara wolf-1")["tn"] == 18
    assert game.refuse("move kara B2")["code"] == "no-map"
    assert game.refuse("attack kara wolf-1 force=yes")["code"] == "no-map"


def test_a_diagonal_counts_one_and_rough_ground_two(game):
    assert game.run("move kara B2")["distance"] == 1
    assert game.run("move kara C3")["distance"] == 2


def test_a_turn_s_movement_adds_up_and_is_renewed_with_the_next(game):
    game.run("move kara D4", "move kara D2")
    assert "Kara has 0 of 6 left" in game.refuse("move kara D1")["error"]
    game.run("turn kara", "move kara A1")


def test_delaying_brings_no_fresh_movement(game):
    game.run("move kara D4", "move kara D2", "delay 9")
    assert game.state["active"] == "kara"
    game.refuse("move kara D1")


def test_outside_of_rounds_any_distance_can_be_walked(game):
    assert game.run("mode narrative", "move kara J5")["distance"] == 9


@pytest.mark.parametrize(
    ("square", "code"),
    [
        ("E2", "bad-square"),
        ("K1", "bad-square"),
        ("4C", "bad-square"),
        ("A3", "occupied"),
        ("G1", "out-of-reach"),
    ],
)
def test_a_square_that_cannot_be_reached_is_refused(game, square, code):
    put(game, **{"wolf-2": "F2"})
    assert game.refuse(f"move kara {square}")["code"] == code


def test_an_ally_can_be_passed(game):
    put(game, bram="E1")
    assert game.run("move kara F2")["distance"] == 5


def test_an_attack_out_of_reach_is_refused_with_the_distance_unless_forced(game):
    assert "5 squares away" in game.refuse("attack kara wolf-1")["error"]
    game.run("attack kara wolf-1 force=yes", "attack kara wolf-1 with=bow")


def test_a_wall_blocks_sight(game):
    assert game.refuse("attack kara wolf-2 with=bow")["code"] == "out-of-sight"


def test_sight_is_the_same_both_ways():
    dice = Random(1)
    board = Board(["".join(dice.choices("...#", k=8)) for _ in range(8)])
    floor = [square for square in board.squares() if board.is_open(square)]
    assert all(board.in_sight(a, b) == board.in_sight(b, a) for a, b in product(floor, floor))


@pytest.mark.parametrize(("rows", "clear"), [([".#", ".."], True), ([".#", "#."], False)])
def test_nothing_passes_between_two_walls_that_touch_at_a_corner(rows, clear):
    board = Board(rows)
    assert board.in_sight((0, 0), (1, 1)) == ((1, 1) in board.neighbors((0, 0))) == clear


def test_columns_past_z_have_two_letters():
    assert parse_square("ab12") == (27, 11)


def test_flanking_gives_one_advantage_and_the_tray_says_so():
    screen = gm(SCENE)
    for command in ("move kara E1 force=yes", "move bram G1 force=yes", "attack kara wolf-1 dice=2,3,4,5"):
        screen.press(f":{command}", "enter")
    assert "Advantage 1 (flanking)" in screen.text
    assert "2→5" in screen.text


@pytest.mark.parametrize(
    ("change", "options"),
    [("move bram G2 force=yes", ""), ("damage bram 16", ""), ("hide bram", ""), ("rest bram 0", "with=bow")],
)
def test_flanking_needs_melee_and_an_ally_who_is_up_in_sight_and_opposite(game, change, options):
    put(game, kara="E1", bram="G1")
    game.run(change)
    assert game.refuse(f"attack kara wolf-1 {options} dice=2,3,4,5")["code"] == "bad-dice"


def test_an_area_catches_friend_and_foe_but_not_behind_a_wall(game):
    put(game, bram="D1", **{"wolf-1": "C4"})
    assert list(game.run("cast kara mist at=D3 pool=1")["targets"]) == ["bram", "wolf-1"]
    assert "7 squares away" in game.refuse("cast kara mist at=H1 pool=1")["error"]


def test_a_hazard_fires_on_entering_and_as_a_turn_starts_there(game):
    put(game, kara="H2")
    game.run("move kara H3 dice=5,10")
    assert game["kara"]["damage"] == 1
    game.run("delay 9")
    assert game["kara"]["damage"] == 1
    game.run("turn kara dice=5,10")
    assert game["kara"]["damage"] == 2


def test_a_known_hazard_is_walked_around_but_a_secret_one_only_once_it_is_sprung(game):
    put(game, kara="G3")
    assert "dice" not in game.run("move kara I3")
    put(game, kara="A5")
    game.run("move kara C5")
    assert game["kara"]["fatigue"] == 1
    game.run("move kara A5")
    assert game["kara"]["fatigue"] == 1


def test_whoever_a_hazard_fells_stops_on_it(game):
    put(game, kara="A5")
    game.run("set kara boxes {damage=15,fatigue=16}")
    assert game.run("move kara D5") == {"square": "B5", "distance": 1}


def test_a_secret_hazard_looks_exactly_like_floor_until_it_is_seen_to_fire(game):
    assert view(game) == view(Game(SCENE.replace('".o', '"..')))
    put(game, kara="B5")
    put(game, kara="A1")
    assert "o Pit" in players(game)


def test_players_see_the_same_with_and_without_a_hidden_combatant():
    def seen(scene):
        game = Game(scene)
        put(game, kara="E1")
        commands = [
            "attack wolf-1 kara dice=2,3",
            "move kara D1",
            "move kara B1",
            "move bram D1",
            "improvise Rat",
        ]
        return [game.run(command) is not None and view(game) for command in commands]

    assert seen(SCENE + LURKER) == seen(SCENE)


def test_the_gm_is_told_when_someone_steps_on_the_hidden():
    game = Game(SCENE + LURKER)
    game.run("move kara D1", "move lurker B5 force=yes")
    assert "Lurker is hiding there" in game.log
    assert not any(secret in players(game) for secret in ("Lurker", "Pit", "hiding"))


def test_a_simulated_fight_can_leave_the_map_out(game):
    def ending(game):
        state = bout.play(Setup.from_state(game.table.state, on_map=False), 1, 1).state
        return state.round, [who.damage for who in state.combatants.values()]

    game.run("move wolf-1 H3 force=yes dice=5,2")
    assert ending(game) == ending(Game(CAST))


def test_squares_and_sprung_hazards_are_saved(tmp_path):
    game = Game(SCENE, save=tmp_path / "map.fight")
    game.run("move kara B5")
    before = game.table.state
    game.table.close()
    assert Table.read(tmp_path / "map.fight").state == before


def test_moving_by_keys_shows_the_distance_used():
    screen = gm(SCENE, (80, 24)).press("M", "down", "down", "down", "down", "right")
    assert "4 squares of 6 · Pit at B5" in screen.text
    assert screen.press("enter").last_command == "move kara B5"


def test_a_click_aims_and_a_second_one_moves():
    screen = gm(SCENE).press("M")
    screen.click("~")
    assert "3 squares of 6" in screen.text
    screen.click("~")
    assert screen.last_command == "move kara C3"


def test_aiming_by_keys_previews_whom_it_catches():
    screen = gm(SCENE, (80, 24)).press("c", "enter")
    assert "F1  catches Wolf 1, Wolf 2" in screen.text
    assert screen.press("enter", "2").last_command == "cast kara mist at=F1 pool=2"


def test_the_attack_prompt_suggests_a_foe_in_reach_and_can_force():
    screen = gm(SCENE).press(":move wolf-2 B2 force=yes", "enter", "a", "enter")
    assert screen.last_command == "attack kara wolf-2 with=sword"
    assert screen.press("af3").last_command == "attack kara wolf-1 with=sword force=yes"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('".o........"', '".o......."', "Row 5 of the map has 9 squares"),
        ('".o........"', '".o.?......"', '"?" at D5'),
        ('"F3"', '"E3"', "E3 is a wall"),
        ('"J5"', '"J9"', "off the map"),
        ('hazard = "fire"', 'hazard = "fir"', 'Did you mean "fire"'),
    ],
)
def test_check_explains_a_bad_map(old, new, said):
    assert said in complaint(SCENE.replace(old, new))


def test_a_crowd_is_placed_in_one_search_of_the_map(monkeypatch):
    searched, neighbors = [], Board.neighbors
    monkeypatch.setattr(Board, "neighbors", lambda board, at: searched.append(at) or neighbors(board, at))
    crowd = '[[enemies]]\nname = "Orc"\ncount = 81\nattributes.default = 3\n'
    game = Game(f'{crowd}[map]\nrows = {["." * 15] * 15}\nparty = "A1"\nenemies = "H8"\n')
    squares = {who.square for who in game.table.state.combatants.values()}
    assert squares == set(product(range(3, 12), repeat=2))
    assert len(searched) == len(set(searched))


def test_a_critical_entry_throws_its_victim_and_says_nothing_more_without_a_map():
    table = '[[crits.slashing.head]]\nfrom = 1\nname = "Hurled"\neffects = [{ push = 2 }]\n'
    mapped, bare = Game(SCENE + table), Game(CAST + table)
    put(mapped, kara="E1")
    for game in (mapped, bare):
        game.run("attack kara wolf-1 location=head successes=3")
        assert "Hurled" in game.log
    assert mapped["wolf-1"]["square"] == "H1"
    assert "pushed" not in bare.log
