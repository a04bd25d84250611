"""`pool=`, `tn=WHO.SAVE`, and the time that a task's roll takes. Every rating here is 21."""

import pytest

from tests.onlookers import complaint, players
from tests.support import Game
from tests.ui.driver import gm

SCENE = """
start = "narrative"

[tasks.gate]
goal = 9
interval = "10m"

[hazards.gust]
fatigue = 1
save = "reflexes"

[[party]]
name = "Kara"
attributes = { default = 3 }
attacks = [{ name = "Club", attribute = "might", damage = "2/10/Psy" }]

[[party]]
name = "Bram"
attributes = { default = 3 }

[[enemies]]
name = "Wight"
attributes = { default = 3 }

[[enemies]]
name = "Shade"
hidden = true
attributes = { default = 3 }
"""


@pytest.fixture
def game():
    return Game(SCENE)


@pytest.mark.parametrize(
    ("roll", "tn"),
    [("test kara might", 21), ("save kara resolve", 12), ("attack kara wight", 21), ("hazard kara gust", 12)],
)
@pytest.mark.parametrize(("change", "pool", "harder"), [("+2", 5, 0), ("-1", 2, 0), ("-4", 1, 6)])
def test_pool_adds_dice_and_each_that_is_missing_costs_3(game, roll, tn, change, pool, harder):
    result = game.run(f"{roll} pool={change}")
    assert (result["pool"], result["tn"]) == (pool, tn + harder)


def test_added_dice_meet_the_five_dice_cap():
    result = Game(SCENE + '[rules]\nedition = "five-dice"').run("test kara might pool=+4")
    assert (result["pool"], result["tn"]) == (5, 21 - 6)


def test_added_dice_dont_break_a_tie_as_the_attribute_does(game):
    result = game.run("oppose kara might pool=+1 vs wight might pool=-1 dice=2,2,2,5,2,5")
    assert (result["tie"], len(result["dice"])) == (True, 6)
    assert game.run("odds oppose kara might pool=+1 successes=1 vs wight might successes=1")["tie"] == 1


def test_a_rating_counts_as_it_stands(game):
    assert game.run("test kara presence tn=wight.resolve")["tn"] == 21
    assert "Wight's Resolve 21" in gm(SCENE).press(":test kara presence tn=wi.res", "enter").text
    assert game.run("condition wight frightened", "save kara resolve tn=wight.resolve")["tn"] == 19 - 9
    assert game.run("odds test kara might tn=wight.resolve") == game.run("odds test kara might tn=19")


@pytest.mark.parametrize(
    "roll",
    [
        "test kara presence dice=2,3,4",
        "save kara resolve dice=2,3,4",
        "hazard kara gust dice=2,3,4",
        "oppose kara might vs bram might dice=2,3,4,2,3,5",
    ],
)
def test_players_learn_neither_an_enemys_rating_nor_whose_it_is(roll):
    def seen(whose, *before):
        game = Game(SCENE)
        game.run(*before, f"{roll} tn={whose}.resolve")
        return players(game)

    assert seen("wight") == seen("wight", "set wight modifiers.resolve 5") == seen("shade")
    # A hazard's TN is always the GM's.
    assert ("Bram's Resolve 21" in seen("bram")) != roll.startswith("hazard")


def test_the_prompt_takes_a_rating():
    screen = gm(SCENE).press("t", "enter", "enter", "wight.resolve", "enter")
    assert screen.last_command == "test kara might tn=wight.resolve"


@pytest.mark.parametrize("tn", ["wight.might", "nobody.resolve", "party.resolve", "wight.", "2.5"])
def test_a_rating_that_is_none_is_refused(game, tn):
    game.refuse(f"test kara might tn={tn}")


def test_each_roll_takes_the_interval_and_a_group_shares_one(game):
    game.run("test kara might task=gate successes=1", "test party might task=gate successes=1")
    assert game.state["time"] == "08:20"
    game.run("amend successes=2")
    assert game.state["time"] == "08:20"
    game.run("undo")
    game.run("undo")
    assert game.state["time"] == "08:10"


def test_the_interval_passes_after_the_whole_group_has_rolled(game):
    result = game.run("condition party dazed rounds=2", "test party might task=gate")
    assert [each["tn"] for each in result["each"]] == [23, 23]
    assert game["bram"]["conditions"] == []


def test_the_interval_is_set_and_removed_by_command(game):
    game.run('task lock goal=9 interval="1h 30m"', "test kara might task=lock successes=1")
    assert "Lock: 0/9, 1h 30m a roll." in game.log
    game.run("task lock interval=0", "test kara might task=lock successes=1")
    assert game.state["time"] == "09:30"
    game.refuse("task lock interval=soon")


@pytest.mark.parametrize(
    "commands", [("mode tactical", "test kara might task=gate"), ("focus kara work task=gate", "day")]
)
def test_rounds_and_days_keep_their_own_time(game, commands):
    game.run(*commands)
    assert game.state["time"] == "08:00"


@pytest.mark.parametrize("interval", ["10", '"soon"'])
def test_check_explains_a_bad_interval(interval):
    assert 'a length such as "10m"' in complaint(SCENE.replace('"10m"', interval))


def test_the_pinned_have_no_speed_and_the_stat_block_says_why():
    screen = gm(SCENE + "[conditions.hasted]\nmodifiers = { speed = 2 }")
    screen.press(":condition kara grappled", "enter", ":condition kara hasted", "enter")
    assert "Speed 0 while grappled" in screen.text
    assert "99" not in screen.text
