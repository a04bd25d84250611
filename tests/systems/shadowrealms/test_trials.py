import pytest

from srtui.systems.shadowrealms.odds.highest_face import scores
from srtui.systems.shadowrealms.rules.roll import Plan, throw
from tests.onlookers import at_the_table, complaint, players
from tests.support import Game
from tests.systems.shadowrealms.enumeration import enumerated, runs_of_faces
from tests.ui.driver import gm

SCENE = """
[tasks.door]
name = "Force the door"
goal = 3
failures = 2
attribute = "might"
tn = 11
done = "It gives."

[tasks.alarm]
goal = 5
secret = true

[hazards.rockfall]
damage = "2/11/Blg"
save = "reflexes"
tn = "challenging"
conditions = ["prone"]

[hazards.frost]
fatigue = 2

[[party]]
name = "Kara"
attributes = { default = 3, might = 1 }
skills = { athletics = 9 }

[[party]]
name = "Bram"
attributes = { default = 3, might = 1 }

[[enemies]]
name = "Wolf"
attributes = { default = 2, might = 1 }
"""


@pytest.fixture
def game():
    return Game(SCENE)


def test_options_belong_to_the_side_on_which_they_stand(game):
    result = game.run("oppose kara might mod=5 vs wolf might adv=1 tn=10 dice=14,2,10")
    assert (result["successes"], result["winner"]) == ([0, 1], "wolf")


def test_the_highest_face_is_read_after_rerolls(game):
    assert game.run("oppose kara might dis=1 vs wolf might tn=10 dice=19,11,12")["winner"] == "wolf"


def test_a_called_result_has_no_face_so_the_attribute_breaks_the_tie(game):
    assert game.run("oppose kara reason successes=1 vs wolf might tn=10 dice=19")["winner"] == "kara"


def test_an_opposed_test_can_be_amended_on_either_side(game):
    game.run("oppose kara might vs wolf might tn=10 dice=10,12")
    assert game.run("amend vs_mod=3")["successes"] == [1, 0]


def test_like_sides_have_like_odds_and_the_attribute_takes_the_ties(game):
    even = game.run("odds oppose kara might vs wolf might")
    assert even["wins"][0] == pytest.approx(even["wins"][1])
    assert even["tie"] > 19 / 400
    assert sum(even["wins"]) + even["tie"] == pytest.approx(1)
    assert game.run("odds oppose kara reason vs wolf might")["tie"] == 0


@pytest.mark.parametrize("five_dice", [False, True])
@pytest.mark.parametrize(("levels", "surge"), [(0, False), (1, False), (-1, False), (-3, False), (-1, True)])
@pytest.mark.parametrize("ceiling", [7, 15])
def test_the_chance_of_no_higher_face_matches_every_fall(ceiling, levels, surge, five_dice):
    plan = Plan(2, [("TN", 12)], five_dice, edges=[("GM", levels)], full_advantage=surge)

    def outcome(dice):
        roll = throw(dice, "pool", None, plan)
        return roll.successes if max(roll.showing) <= ceiling else None

    found, _ = enumerated(outcome, runs_of_faces(12, ceiling + 1), max(0, -levels))
    exact = scores(plan, by_faces=True)
    for successes in range(4):
        under = sum(p for (n, face), p in exact.items() if n == successes and face <= ceiling)
        assert under == pytest.approx(found[successes], abs=1e-12)


def test_someone_who_is_down_cannot_help(game):
    game.run("damage bram 16")
    assert game.refuse("test kara might help=bram")["code"] == "cannot-act"


def test_the_whole_party_rolls_in_one_command(game):
    each = game.run("save party reflexes dice=12,2,2,2,2,2")["each"]
    assert [result["successes"] for result in each] == [1, 0]


def test_a_prepared_task_brings_its_tn_and_its_cue(game):
    assert game.run("test kara reason task=door dice=11,12,13")["tn"] == 11
    assert game.state["tasks"]["door"]["status"] == "done"
    assert "Cue: It gives." in game.log
    assert game.refuse("test kara reason task=door")["code"] == "task-over"


def test_progress_never_drops_below_0_and_enough_failures_end_it(game):
    game.run("test kara reason task=door dice=1,1,1", "test kara might task=door dice=2")
    assert game.state["tasks"]["door"] | {"progress": 0, "status": "failed"} == game.state["tasks"]["door"]


def test_a_group_rolls_on_when_its_first_member_finishes_the_task(game):
    assert len(game.run("test party reason task=door dice=11,12,13,1,1,1")["each"]) == 2
    assert game.state["tasks"]["door"]["progress"] == 3


def test_a_task_can_be_changed_started_anew_and_dropped(game):
    game.run("test kara might task=door dice=11", "task Force the door goal=1")
    assert game.state["tasks"]["door"]["status"] == "done"
    game.run("task door goal=4")
    assert (game.state["tasks"]["door"]["progress"], game.state["tasks"]["door"]["status"]) == (0, "open")
    game.run("drop door")
    assert list(game.state["tasks"]) == ["alarm"]
    assert game.refuse("task cipher")["code"] == "usage"


def test_players_see_public_tasks_and_nothing_of_secret_ones(game):
    game.run("test kara might task=door dice=11", "task Poison goal=2 secret=yes")
    game.run("test kara reason task=alarm dice=20,2,2,2", "drop poison")
    assert "Force the door ■·· 1/3" in players(game)
    assert not any(secret in players(game) for secret in ("Alarm", "Poison", "1/5"))
    game.run("task alarm secret=no")
    assert "Alarm ■···· 1/5" in players(game)


def test_the_odds_of_a_task_count_its_end(game):
    game.run("task door progress=2", "test kara might task=door dice=2")
    odds = game.run("odds test kara might task=door")
    assert odds["task"]["failed"] == pytest.approx(0.5 + 1 / 400)
    assert odds["task"]["done"] == pytest.approx(0.5 - 1 / 400)


def test_one_success_on_the_save_avoids_a_hazard(game):
    saved, caught = game.run("hazard party rockfall dice=15,2,2,14,2,2,5,10,10")["each"]
    assert (saved["tn"], saved["hit"]) == (24 - 9, False)
    assert (caught["damage_tn"], caught["boxes"]) == (21 - 11, 2)
    assert (game["kara"]["conditions"], game["bram"]["conditions"]) == ([], ["prone"])


def test_a_hazard_with_no_save_always_tells_and_takes_no_options(game):
    game.run("hazard kara frost")
    assert game["kara"]["fatigue"] == 2
    game.refuse("hazard kara frost adv=1")


def test_a_hazard_s_odds_are_those_of_a_failed_save_and_then_a_hit(game):
    fails = game.run("odds save kara reflexes tn=24")["degrees"][0]
    two = game.run("odds hit kara 2/11/Blg")["boxes"]["2"]
    assert game.run("odds hazard kara rockfall")["boxes"]["2"] == pytest.approx(fails * two)


def test_the_table_rolls_its_own_save_against_a_hazard(game):
    assert at_the_table(game, "hazard kara rockfall", [15, 2, 2]) == ["Kara: Reflexes save 3d20, needs 15"]


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        (["T1", "enter", "enter", "enter"], "test kara might task=door tn=11"),
        (["T0cipher", "enter", "8 3", "enter"], "task cipher goal=8 failures=3"),
        (["tmi", "enter", "ath", "enter", "&", "enter"], "test kara might athletics tn=standard help=bram"),
        (
            ["O", "enter", "enter", "3", "enter", "enter", "+", "enter"],
            "oppose kara might tn=standard adv=1 vs wolf might",
        ),
        (["H1"], "hazard kara rockfall"),
    ],
)
def test_each_has_its_keys(keys, command):
    assert gm(SCENE, (80, 24)).press(*keys).last_command == command


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("2/11/Blg", "2/2M/Blg", "fixed"),
        ('"challenging"', '"chalenging"', 'Did you mean "challenging"'),
        ("fatigue = 2", "", "needs damage, fatigue, conditions or effects"),
    ],
)
def test_check_explains_a_bad_hazard(old, new, said):
    assert said in complaint(SCENE.replace(old, new))
