"""The keys that close in, advance, and let the enemies act."""

from srtui.files import examples
from srtui.files.loader import load
from srtui.text.display import square_name
from srtui.text.phrases import plain
from srtui.ui.config import Config
from srtui.ui.gm.screen import GmScreen
from srtui.views.players.filter import public_view
from tests.games import every_game
from tests.mechanics.tactics.fields import field
from tests.mechanics.tactics.test_auto import ANN, ORC, raiders
from tests.ui.driver import Driver, gm


def shown(game):
    return Driver(GmScreen(game.table, Config()), (80, 24))


def route(screen):
    return [square_name(square) for square in screen.page.cursor().lit]


@every_game
def test_two_keys_walk_to_a_foe_that_can_be_reached_and_attack_it(system):
    screen = shown(field(system, ORC, ("party", "Bo", "P1", 2), ANN)).press("a")
    assert (route(screen), "out of reach: 1" in screen.text) == (["B3", "C3", "D3"], True)
    assert screen.press("enter").last_command == "attack orc ann with=club approach=yes"
    assert screen.press("u")["orc"]["square"] == "A3"


def test_a_hazard_on_the_way_is_named_and_a_foe_with_none_is_suggested():
    rows = [".^....", ".^....", ".^....", ".^....", ".^....", ".^...."]
    screen = shown(field("shadowdark", ORC, ANN, ("party", "Bo", "A6", 2), rows=rows)).press("a")
    assert route(screen) == ["A4", "A5"]
    assert "Pit at B3" in screen.press("up").text


def test_the_first_two_keys_of_the_ritual_walk_and_attack_as_one_step_of_undo():
    screen = gm(load(examples.find("ritual")), (80, 24), seed=4).press("a")
    assert "Walks 6 squares" in screen.text
    assert screen.press("enter").last_command == "attack ilsa cultist-3 with=staff approach=yes"
    assert (screen.press("u")["ilsa"]["square"], screen["cultist-3"]["damage"]) == ("B5", 0)


def test_with_nobody_to_reach_it_advances_and_springs_nothing():
    screen = gm(load(examples.find("ritual")), (80, 24), seed=4).press(":remove cultist-3", "enter", "a")
    assert "Advance" in screen.text
    assert (screen.press("enter")["ilsa"]["square"][0], screen.page.state.sprung) == ("H", ())


def test_a_group_closes_in_less_those_who_cannot_get_there():
    cast = ORC, ("enemies", "Imp", "A2", 5), ("enemies", "Rat", "P1", 4), ANN
    screen = shown(field("shadowdark", *cast)).press("va")
    assert "Rat can't get there" in screen.text
    assert screen.press("enter").last_command == "attack orc,imp ann with=club approach=yes"


@every_game
def test_a_turn_is_proposed_with_its_route_and_enter_plays_it(system):
    screen = shown(field(system, ORC, ANN))
    assert ". auto  , play on" in screen.text
    assert ("to D3, and Club at Ann: " in screen.press(".").text, route(screen)) == (True, ["B3", "C3", "D3"])
    assert (screen.press("enter").last_command, screen["orc"]["square"]) == ("auto (orc)", "D3")
    assert "play on" not in screen.press("n").text


def test_playing_on_sums_up_who_was_hurt_and_by_whom():
    game = raiders("shadowdark")
    game.run("set ann health 500", "set ann ac 1", "heal ann 500")
    screen = shown(game).press(",")
    assert "Played 6 turns. Stopped: it is Ann's turn." in screen.text
    hitters = [n for n in range(1, 7) if f"Orc {n} hits" in game.log]
    for tray in (screen.page.picture.tray, public_view(game.table.state, game.table.journal).tray):
        assert (plain(tray[0].name), plain(tray[1].name)) == ("Enemies", "Ann")
        assert plain(tray[1].why).startswith(f"by Orc {', '.join(map(str, hitters))} ")


def test_the_sum_leaves_out_what_came_before_a_turn_that_threw_nothing():
    game = field("shadowdark", ("enemies", "Imp", "P1", 9), ORC, ANN, ("party", "Bo", "A1", 0))
    game.run(
        "damage bo 1", "attack orc ann approach=yes dice=2", "play-on", "turn imp", "move imp P1 force=yes"
    )
    game.run("damage imp 1", "play-on")
    assert "Imp" not in [plain(row.name) for row in shown(game).page.picture.tray]
