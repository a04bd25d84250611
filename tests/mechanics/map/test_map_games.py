"""Each game's own distances, costs, flanking and hazards. ShadowRealms' are in `test_map.py`."""

from itertools import product

import pytest

from srtui.errors import BadFile
from srtui.mechanics.map import positions
from srtui.mechanics.map.board import Reach, parse_square
from srtui.mechanics.map.routes import Routes
from srtui.text.display import square_name
from srtui.views.players.known import known_to
from tests.support import Game
from tests.ui.driver import gm

MAP = """
[map]
rows = [
  "..............................",
  "..............................",
  "..............................",
  "..............................",
  "..............................",
  "##############################",
  ".~~...........................",
  "##############################",
  "...^....o....#................",
  "..............................",
]
legend = [{ symbol = "^", hazard = "hot-coals" }, { symbol = "o", hazard = "pit", secret = true }]

[hazards]
hot-coals = { damage = 3 }
pit = { damage = 2, condition = "grappled" }
"""
BLOCKS = {
    "realms": """attacks = [
  { name = "Sword", ability = "strength", damage = "1" },
  { name = "Bow", ability = "acuity", damage = "1", range = 4 },
  { name = "Pike", ability = "strength", damage = "1", reach = 2 },
  { name = "Bolt", ability = "acuity", damage = "1", range = 4, power = true },
]""",
    "shadowdark": """attacks = [
  { name = "Sword", damage = "1d6", type = "slashing" },
  { name = "Dart", damage = "1", range = "near" },
  { name = "Bow", damage = "1", range = "far" },
]
spells = [
  { name = "Touch", range = "close", effects = [{ damage = 1 }] },
  { name = "Ward", range = "self", effects = [{ heal = 1 }] },
  { name = "Missile", effects = [{ damage = 1 }] },
]""",
    "paths-to-eternity": """attacks = [
  { name = "Sword", rating = 10, damage = "1" },
  { name = "Bow", rating = 10, damage = "1", range = 8 },
  { name = "Pike", rating = 10, damage = "1", reach = 2 },
]""",
}
SHOVE = 'specials = [{ name = "Shove", effects = [{ push = 3 }] }]'
EVERY = pytest.mark.parametrize("system", BLOCKS)
ONE_ACTION = pytest.mark.parametrize("system", ["shadowdark", "paths-to-eternity"])


def text(system, ground=MAP, top=""):
    cast = [("party", "Kara", "A1", 20), ("party", "Bram", "AD1", 15), ("enemies", "Orc", "AD5", 1)]
    blocks = (
        f'[[{side}]]\nname = "{name}"\nsquare = "{square}"\ninitiative = {initiative}\nhealth = 50\n'
        f"{SHOVE}\n{BLOCKS[system]}\n"
        for side, name, square, initiative in cast
    )
    return f'system = "{system}"\n{top}\n{ground}\n' + "".join(blocks)


def fight(system, top="", **squares):
    """Kara has the turn, and everyone a speed of 6."""
    game = Game(text(system, top=top))
    put(game, **squares)
    return game


def put(game, **squares):
    for who, square in squares.items():
        game.run(f"move {who} {square} force=yes")


def left(game):
    state = game.table.state
    return state.system.movement(state, state.active), state.system.dash(state, state.active)


def routes(game, name, budget=None):
    state = game.table.state
    return Routes(state, state.combatants[name], state.combatants[name].square, budget)


def safe_squares(game, found):
    return set(filter(found.is_safe, game.table.state.rules.map.squares()))


def flanks(game, square):
    state = game.table.state
    kara, orc = state.combatants["kara"], state.combatants["orc"]
    return state.system.flanks(state, kara, parse_square(square), orc)


@pytest.mark.parametrize(
    ("system", "distances"),
    [("realms", [1, 3, 5, 6, 7]), ("shadowdark", [1, 2, 3, 4, 6]), ("paths-to-eternity", [1, 2, 3, 4, 6])],
)
def test_a_diagonal_counts_one_and_a_half_in_realms_and_one_elsewhere(system, distances):
    measure = fight(system).table.state.system.distance
    assert [measure((0, 0), end) for end in [(1, 1), (2, 2), (3, 3), (4, 4), (6, 2)]] == distances


@pytest.mark.parametrize(("system", "cost"), [("realms", 6), ("shadowdark", 4), ("paths-to-eternity", 4)])
def test_four_diagonal_steps(system, cost):
    game = fight(system)
    assert game.run("move kara E5") == {"square": "E5", "distance": cost}
    assert game["kara"]["square"] == "E5"


@EVERY
def test_rough_ground_costs_double(system):
    assert fight(system, kara="A7").run("move kara D7")["distance"] == 2 + 2 + 1


def test_in_realms_any_creature_is_passed_as_rough_ground_and_the_two_do_not_stack():
    assert fight("realms", kara="D7", bram="E7", orc="F7").run("move kara G7")["distance"] == 2 + 2 + 1
    assert fight("realms", kara="A7", orc="B7").run("move kara D7")["distance"] == 2 + 2 + 1
    assert "Orc is on B7" in fight("realms", kara="A7", orc="B7").refuse("move kara B7")["error"]


@ONE_ACTION
def test_an_ally_is_passed_freely_and_a_foe_not_at_all(system):
    game = fight(system, kara="D7", bram="E7", orc="G7")
    assert "no way to H7" in game.refuse("move kara H7")["error"]
    assert game.run("move kara F7")["distance"] == 2


def test_in_realms_each_action_point_buys_a_speed_then_a_half_then_a_quarter():
    game = fight("realms")
    assert left(game) == (6 + 6, 6 + 6 + 3 + 2)
    assert "takes 18 spaces; Kara has 17 left" in game.refuse("move kara S1")["error"]
    for square, points in [("C1", 3), ("G1", 3), ("H1", 2), ("M1", 2), ("P1", 1), ("R1", 0)]:
        game.run(f"move kara {square}")
        assert game["kara"]["action_points"] == points
    assert left(game) == (0, 0)


def test_in_realms_what_is_left_of_a_move_outlasts_the_action_points():
    game = fight("realms", orc="D1")
    game.run("move kara C1", "attack kara orc")
    assert left(game) == (4, 4 + 6)
    game.run("ap kara 1")
    assert left(game) == (4, 4)


@ONE_ACTION
def test_a_second_move_takes_the_place_of_the_action(system):
    game = fight(system)
    assert left(game) == (6, 12)
    game.run("move kara G1")
    assert "in place of an action" not in game.log
    game.run("move kara H1", "move kara M1")
    assert game.log.count("Kara moves again in place of an action.") == 1
    game.refuse("move kara N1")


@ONE_ACTION
def test_one_who_has_acted_moves_only_once_until_its_next_turn(system):
    game = fight(system, orc="A2")
    game.run("attack kara orc dice=5")
    assert left(game) == (6, 6)
    game.run("next", "next", "next")
    assert left(game) == (6, 12)


@pytest.mark.parametrize(
    ("speed", "squares"), [("close", 1), ('"near, flying"', 6), ('"double near (fly)"', 12), ("none", 0)]
)
def test_a_shadowdark_speed_in_squares(speed, squares):
    game = fight("shadowdark")
    game.run(f"set kara speed {speed}")
    assert left(game) == (squares, 2 * squares)


@pytest.mark.parametrize(
    ("system", "command", "farthest"),
    [
        ("realms", "attack kara orc with=sword", 1),
        ("realms", "attack kara orc with=pike", 2),
        ("realms", "attack kara orc with=bow", 16),
        ("realms", "attack kara orc with=bolt", 4),
        ("shadowdark", "attack kara orc with=sword", 1),
        ("shadowdark", "attack kara orc with=dart", 6),
        ("shadowdark", "cast kara touch orc", 1),
        ("paths-to-eternity", "attack kara orc with=sword", 1),
        ("paths-to-eternity", "attack kara orc with=pike", 2),
        ("paths-to-eternity", "attack kara orc with=bow", 8),
        *((system, "grapple kara orc", 1) for system in BLOCKS),
    ],
)
def test_how_far_each_attack_carries(system, command, farthest):
    fight(system, orc=square_name((farthest, 0))).run(command)
    game = fight(system, orc=square_name((farthest + 1, 0)))
    assert game.refuse(command)["code"] == "out-of-reach"
    assert game.refuse(f"odds {command}")["code"] == "out-of-reach"
    game.run(f"odds {command} force=yes", f"{command} force=yes")


@pytest.mark.parametrize("command", ["attack kara orc with=bow", "cast kara missile orc"])
def test_far_is_whatever_is_in_sight(command):
    fight("shadowdark").run(command)
    assert fight("shadowdark", orc="A7").refuse(command)["code"] == "out-of-sight"


def test_a_spell_with_a_range_of_self_takes_no_other_target():
    game = fight("shadowdark", bram="B1")
    assert "range of self" in game.refuse("cast kara ward bram")["error"]
    game.run("cast kara ward kara")


@pytest.mark.parametrize(
    ("square", "options", "total"),
    [("B2", "", 10), ("C1", "", 15), ("E1", "", 15), ("D4", "", 10), ("B2", "distance=3", 15)],
)
def test_a_realms_bow_is_at_minus_five_within_one_space_and_beyond_its_range(square, options, total):
    assert fight("realms", orc=square).run(f"attack kara orc with=bow dice=15 {options}")["total"] == total


@pytest.mark.parametrize(
    ("square", "weapon", "total"), [("B1", "sword", 17), ("C1", "pike", 17), ("C1", "bow", 13)]
)
def test_the_prone_are_easier_to_hit_in_melee_and_harder_from_afar(square, weapon, total):
    game = fight("realms", orc=square)
    assert game.run("condition orc prone", f"attack kara orc with={weapon} dice=15")["total"] == total


def test_darkvision_is_held_against_the_distance_on_the_map():
    game = fight("realms", "[rules]\ndarkness = 2", orc="E1")
    game.run("set kara senses.darkvision 3")
    assert game.run("attack kara orc with=bow dice=15")["total"] == 13
    assert game.run("undo", "move kara B1", "attack kara orc with=bow dice=15")["total"] == 15


def test_the_reach_of_each_realms_attack():
    state = fight("realms").table.state
    kara = state.combatants["kara"]
    reaches = [state.system.reach(state, kara, each) for each in kara.sheet.attacks.values()]
    assert reaches == [Reach(1), Reach(16, True, 4, 2), Reach(2), Reach(4, True, None, 2)]
    assert positions.within(state, (0, 0), (1, 1), reaches[0])
    assert not positions.within(state, (0, 4), (0, 6), reaches[2])


def test_realms_flanks_from_any_two_different_sides():
    game = fight("realms", orc="C3", bram="C2")
    around = ["B2", "D2", "B3", "D3", "B4", "C4", "D4", "C5"]
    assert [square for square in around if flanks(game, square)] == ["B3", "D3", "B4", "C4", "D4"]


def test_realms_flankers_gain_nothing_to_hit_but_may_react_when_it_leaves():
    game = fight("realms", orc="C3", bram="C2", kara="B3")
    assert game.run("attack kara orc dice=15")["total"] == 15
    game.run("move orc B2")
    assert "was flanked" not in game.log
    game.run("move orc A1")
    assert "Orc was flanked: Kara or Bram may attack as a Basic Reaction" in game.log


@ONE_ACTION
def test_there_is_no_flanking(system):
    assert not flanks(fight(system, orc="C3", bram="C2"), "C4")


@EVERY
def test_a_hazard_fires_on_entering_it_and_on_starting_a_turn_there(system):
    game = fight(system, kara="C9")
    game.run("move kara D9")
    assert game["kara"]["health"] == 47
    assert "Kara meets Hot" in game.log
    game.run("next", "next", "next")
    assert game["kara"]["health"] == 44


@EVERY
def test_the_party_walks_into_a_secret_hazard_and_its_makers_go_around(system):
    game = fight(system, kara="G9", orc="K9")
    game.run("move orc H9", "move orc AD5 force=yes")
    assert game["orc"]["health"] == 50
    assert game.run("move kara K9") == {"square": "I9", "distance": 2}
    assert game["kara"]["health"] == 48


@pytest.mark.parametrize(
    ("system", "save", "passes", "fails"),
    [
        ("realms", 'save = "reflexes", ds = 12', 12, 11),
        ("shadowdark", 'save = "dex", dc = 12', 12, 11),
        ("paths-to-eternity", 'save = "dodge"', 10, 11),
    ],
)
def test_a_hazard_may_allow_a_save(system, save, passes, fails):
    ground = MAP.replace("hot-coals = { damage = 3 }", f"hot-coals = {{ {save}, damage = 4, half = true }}")
    for face, health in ((passes, 48), (fails, 46)):
        game = Game(text(system, ground))
        game.run("move kara C9 force=yes", f"move kara D9 dice={face}")
        assert game["kara"]["health"] == health


@EVERY
def test_move_takes_a_safe_route_to_every_safe_square(system):
    game = fight(system, kara="C9", bram="B9")
    found = routes(game, "kara", budget=4)
    safe = {square: found.to(square).cost for square in safe_squares(game, found)}
    assert safe[parse_square("C9")] == 0
    assert not {parse_square("B9"), parse_square("D9"), parse_square("H9")} & set(safe)
    assert safe[parse_square("E9")] == (3 if system == "realms" else 2)
    for square, cost in safe.items():
        if cost:
            assert game.run(f"move kara {square_name(square)}")["distance"] == cost
            assert game["kara"]["health"] == 50
            game.run("undo")


@EVERY
def test_the_bounded_search_agrees_with_the_whole_one_where_there_is_no_hazard(system):
    for start, budget in product(["B2", "D7"], [0, 1, 3, 7]):
        game = fight(system, kara=start, bram="C3", orc="F7")
        found = routes(game, "kara", budget)
        assert safe_squares(game, found) == found.reachable() | {parse_square(start)}


@EVERY
def test_closing_in_goes_round_walls_and_stays_put_if_no_square_is_nearer(system):
    game = fight(system, kara="M9", orc="O9")

    def closest(goal, budget=None):
        return square_name(routes(game, "kara", budget).closest_to(parse_square(goal))[0])

    assert closest("Z9", 2) in ("N10", "O10")
    assert closest("Z9", 0) == closest("A1") == "M9"


@EVERY
@pytest.mark.parametrize(
    ("kara", "orc", "end"),
    [("A1", "B1", "E1"), ("A1", "E2", "H2"), ("C3", "C4", "C5"), ("Z1", "AA1", "AC1"), ("C2", "C1", "C1")],
)
def test_a_push_goes_straight_away_until_a_wall_the_edge_or_someone_stops_it(system, kara, orc, end):
    game = fight(system, kara=kara, orc=orc)
    game.run("use kara shove orc")
    assert game["orc"]["square"] == end


@pytest.mark.parametrize(("system", "end"), [("realms", "D4"), ("shadowdark", "E5")])
def test_a_diagonal_push_goes_by_the_games_count(system, end):
    game = fight(system, orc="B2")
    game.run("use kara shove orc")
    assert game["orc"]["square"] == end


@EVERY
def test_a_push_ends_in_a_hazard_and_sets_it_off(system):
    game = fight(system, kara="B9", orc="C9")
    game.run("use kara shove orc")
    assert (game["orc"]["square"], game["orc"]["health"]) == ("D9", 47)


@EVERY
def test_with_no_map_a_push_is_put_to_the_gm(system):
    game = Game(text(system, ground=""))
    game.run("use kara shove orc")
    assert "Your call: Orc is pushed 15 feet." in game.log
    assert game["orc"]["square"] is None


def test_a_shadowdark_critical_pushes_and_leaves_the_size_to_the_gm():
    mapped, bare = fight("shadowdark", orc="B1"), Game(text("shadowdark", ground=""))
    for game in (mapped, bare):
        game.run("attack kara orc dice=20,1")
        assert "unless it is two or more sizes bigger" in game.log
    assert mapped["orc"]["square"] == "C1"
    assert "is pushed" not in bare.log


@EVERY
def test_a_square_can_be_set_and_is_checked(system):
    game = fight(system)
    game.run("set kara square C3")
    assert game["kara"]["square"] == "C3"
    assert "A6 is a wall" in game.refuse("set kara square A6")["error"]


@EVERY
def test_a_seat_knows_the_map_but_not_its_secrets(system):
    state = fight(system).table.state
    known = known_to(state, state.combatants["kara"]).state
    assert known.rules.map.hazards == {parse_square("D9")}
    assert list(known.rules.hazards) == ["hot-coals"]
    assert known.combatants["orc"].square == parse_square("AD5")


@EVERY
@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("{ damage = 3 }", '"1d6"', 'write { damage = "1d6" }'),
        ("hot-coals = ", "embers = ", "hot-coals"),
        ('square = "A1"', 'square = "A6"', "A6 is a wall"),
    ],
)
def test_a_files_faults_are_named(system, old, new, fault):
    with pytest.raises(BadFile) as bad:
        Game(text(system).replace(old, new))
    assert fault in str(bad.value)


def test_a_turns_blows_stop_at_a_push_and_an_amended_critical_takes_it_back():
    game = fight("shadowdark", bram="A2", orc="B1")
    game.run("attack kara orc with=sword,sword dice=20,1")
    assert game["orc"]["square"] == "C1"
    assert "Kara still has sword" in game.log
    game.run("amend target=bram")
    assert (game["orc"]["square"], game["bram"]["square"]) == ("B1", "A3")


def test_a_push_does_not_cost_the_rest_of_a_group_their_blows():
    game = fight("shadowdark", bram="A2", orc="B1")
    result = game.run("attack kara,bram orc dice=20,1,15,3")
    assert [each["hit"] for each in result["each"]] == [True, True]
    assert game["orc"]["square"] == "C1"


@pytest.mark.parametrize(
    ("system", "key"), [("realms", "M"), ("shadowdark", "J"), ("paths-to-eternity", "M")]
)
def test_the_keys_move_attack_and_overrule(system, key):
    screen = gm(text(system)).press(":move orc D1 force=yes", "enter")
    screen.press("a", "*", "enter")
    assert screen.last_command == "attack kara orc with=sword force=yes"
    screen.press("u", key, "right", "right", "enter")
    assert screen.last_command == "move kara C1"
    assert screen.press("a", "enter").last_command == "attack kara orc with=sword"
