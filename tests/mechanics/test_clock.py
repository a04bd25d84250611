import pytest

from tests import adventures
from tests.games import every_game, fight, health_games, text, to_round
from tests.onlookers import complaint, view
from tests.support import Game

BREATH = 'specials = [{ name = "Roar", recharge = 6, effects = [{ condition = "loud", to = "self" }] }]'


def when(game):
    return game.state["mode"], game.state["day"], game.state["time"]


def seconds(game):
    return game.table.state.seconds


def starting(system, start):
    return text(system).replace("\n", f"\nstart = {start}\n", 1)


@every_game
def test_a_lone_fight_shows_only_its_round(system):
    game = fight(system)
    to_round(game, 3)
    assert view(game).clock == "Round 3"


@pytest.mark.parametrize(
    ("system", "length"), [("shadowrealms", 12), ("realms", 10), ("paths-to-eternity", 10)]
)
def test_the_aftermath_counts_the_round_that_it_breaks_off(system, length):
    game = fight(system)
    to_round(game, 6)
    game.run("aftermath")
    assert seconds(game) == 6 * length
    assert view(game).clock == "Aftermath · Day 1, 08:01"
    assert game.refuse("aftermath")["code"] == "nothing-to-do"
    game.run("undo")
    assert view(game).clock == "Round 6"


@every_game
def test_a_file_may_start_outside_of_rounds(system):
    game = Game(starting(system, '{ mode = "narrative", day = 2, time = "23:30" }'))
    game.run("time 1h")
    assert when(game) == ("narrative", 3, "00:30")
    game.run("attack ann orc", "add guard", "mode tactical")
    assert view(game).clock == "Day 3, 00:30 · Round 1"
    assert set(game.state["order"]) == {"ann", "bo", "orc", "guard"}
    assert game.refuse("time 1h")["code"] == "wrong-mode"


@health_games
def test_only_shadowrealms_has_strategic_play(system):
    assert "narrative" in fight(system).refuse("mode strategic")["error"]
    assert "narrative" in complaint(starting(system, '"strategic"'))


@every_game
def test_time_recharges_specials_and_names_the_dying(system):
    game = fight(system, ann=BREATH)
    game.run("use ann roar", "damage bo 16", "aftermath")
    assert game["ann"]["uses"] == {"roar": 0}
    assert game.log.count("Bo lies Dying") == 1
    game.run("time 1m")
    assert game["ann"]["uses"] == {"roar": 1}
    assert game.log.count("Bo lies Dying") == 2


@health_games
def test_a_new_fight_rolls_new_initiative_which_the_table_may_replace(system):
    game = Game(text(system).replace("initiative = 4\n", ""))
    game.run("attack ann orc", "mode narrative")
    assert (game["ann"]["initiative"], game["bo"]["initiative"]) == (6, None)
    game.run("mode tactical")
    assert 1 <= game["bo"]["initiative"] <= 20
    game.run("initiative bo dice=2")
    assert game.state["order"] == ["ann", "orc", "bo"]
    game.run("initiative bo dice=19")
    assert game.state["active"] == "bo"
    game.run("mode narrative", "initiative bo dice=3", "mode tactical")
    assert game["bo"]["initiative"] == 3


def test_realms_counts_no_actions_outside_of_rounds():
    game = fight("realms", orc="armor = 4")
    game.run("next", "ap ann 3", "mode narrative")
    for _ in range(3):
        blow = game.run("attack ann orc dice=12,6")
        assert (blow["total"], blow["damage"]) == (12, 2)
    assert game["ann"]["action_points"] == 4
    assert game.refuse("ap ann 1")["code"] == "wrong-mode"


@every_game
def test_the_clock_goes_on_from_the_first_scenes_start(system, tmp_path):
    game = adventures.adventure(
        tmp_path,
        system,
        gate=adventures.scene(
            system, "Gate", "Orc", 'start = { mode = "narrative", day = 4, time = "20:00" }'
        ),
        hall=adventures.scene(
            system, "Hall", "Ogre", 'start = { mode = "narrative", day = 9, time = "01:00" }'
        ),
    )
    game.run("time 2h", "scene hall")
    assert when(game) == ("narrative", 4, "22:00")
    game.run("scene vault")
    assert view(game).clock == "Day 4, 22:00 · Round 1"
    game.run("scene gate")
    assert seconds(game) == 7200 + game.table.state.round_seconds
    game.run("undo", "undo", "undo")
    assert when(game) == ("narrative", 4, "22:00")


def test_open_tasks_go_on_and_finished_ones_stay_behind(tmp_path):
    system = "shadowrealms"
    game = adventures.adventure(
        tmp_path,
        system,
        party=adventures.party(system) + "[tasks.lock]\ngoal = 1\n",
        gate=adventures.scene(system, "Gate", "Orc", rest='[tasks.cipher]\ngoal = 2\ndone = "It is read."\n'),
    )
    game.run("test ann finesse task=lock successes=1")
    assert game.state["tasks"]["lock"]["status"] == "done"
    game.run("scene hall")
    assert list(game.state["tasks"]) == ["cipher"]
    game.run("test ann reason task=cipher successes=2")
    assert "It is read." in game.log
    game.run("task lock goal=3", "scene gate")
    assert {key: task["goal"] for key, task in game.state["tasks"].items()} == {"lock": 3}


def test_open_skill_encounters_go_on(tmp_path):
    game = adventures.adventure(tmp_path, "realms")
    game.run("challenge chase", "challenge bridge", "abandon bridge", "scene hall")
    assert list(game.state["challenges"]) == ["chase"]
