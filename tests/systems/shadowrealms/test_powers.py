import pytest

from srtui.dice.source import Dice
from srtui.engine.step import Step
from srtui.mechanics.tactics.field import Field
from srtui.systems.shadowrealms.odds.failures import expected_failures
from srtui.systems.shadowrealms.rules.casting import failed_dice
from srtui.systems.shadowrealms.rules.casting_tactics import best_cast
from srtui.systems.shadowrealms.rules.roll import Plan, throw
from tests.onlookers import at_the_table, complaint, players
from tests.support import Game
from tests.systems.shadowrealms.enumeration import enumerated, every_face, runs_of_faces
from tests.ui.driver import gm

SCENE = """
[rules]
crit_effects = "describe"

[realms.void]
track = "Corruption"
limit = 3

[realms.blood]
track = "damage"

[[party]]
name = "Ilsa"
attributes = { default = 3, intuition = 4 }
skills = { channeling = 6 }
realm = { name = "arcane", rating = 4 }
powers = [
  { name = "Bolt", level = 1, skill = "channeling", against = "reflexes", damage = "2R/2R2/Fir" },
  { name = "Flare", level = 2, skill = "channeling", save = "reflexes", damage = "R1/10/Fir", radius = 1 },
  { name = "Mend", tn = 11, heal = "2R" },
  { name = "Lull", tn = 30, against = "resolve", conditions = [{ name = "dazed", turns = 1 }] },
  { name = "Light", tn = 11 },
]

[[party]]
name = "Kara"
attributes = { default = 3 }

[[enemies]]
name = "Wolf"
count = 2
attributes = { default = 3 }

[[enemies]]
name = "Shade"
hidden = true
attributes = { default = 3 }
immune = ["fire"]
realm = { name = "void" }
powers = [{ name = "Gloom", tn = 11 }]
"""


@pytest.fixture
def game():
    return Game(SCENE)


def best(state, who, foes):
    return best_cast(state, who, foes, Field(state, who, foes))


def test_an_aimed_power_takes_the_higher_of_its_own_tn_and_the_rating(game):
    assert game.run("cast ilsa bolt wolf-1 pool=1 dice=2")["tn"] == 21 - 6
    assert game.run("cast ilsa lull wolf-1 pool=1 dice=2")["tn"] == 30


def test_a_condition_lands_only_on_a_success(game):
    game.run("cast ilsa lull wolf-1 pool=1 dice=19", "cast ilsa lull wolf-2 pool=1 dice=20,2")
    assert (game["wolf-1"]["conditions"], game["wolf-2"]["conditions"]) == ([], ["dazed"])


def test_healing_goes_by_successes_and_raises_the_dying(game):
    result = game.run("damage kara 16", "cast ilsa mend kara pool=3 dice=11,12,2")
    assert result["targets"]["kara"] == {"hit": True, "healed": 4}
    assert (game["kara"]["damage"], game["kara"]["status"]) == (12, "up")


def test_nobody_saves_against_a_roll_that_failed(game):
    result = game.run("cast ilsa flare wolf* pool=2 dice=2,3")
    assert result["dice"] == [2, 3]
    assert result["targets"] == {"wolf-1": {"hit": False}, "wolf-2": {"hit": False}}


def test_only_committed_dice_that_still_fail_after_rerolls_are_paid_for(game):
    # The 20 adds a 9, which is no cost. The 2 is rerolled into a success, and the 5 stays.
    assert game.run("cast ilsa light pool=3 adv=1 dice=20,2,5,9,15")["failed_dice"] == 1


def test_the_price_comes_after_the_effect_and_gives_no_surge(game):
    game.run("damage ilsa 2", "set ilsa boxes.fatigue 15", "cast ilsa mend ilsa pool=6 dice=11,2,2,2,2,2")
    assert [game["ilsa"][key] for key in ("fatigue", "damage", "surge")] == [16, 4, False]


def test_a_track_of_its_own_fills_to_its_limit_and_then_tires(game):
    game.run("cast shade gloom pool=2 dice=2,2", "cast shade gloom pool=2 dice=2,2")
    assert (game["shade"]["points"], game["shade"]["fatigue"]) == (3, 1)


def test_a_realm_may_be_paid_in_damage(game):
    game.run("set ilsa realm.name blood", "cast ilsa light pool=2 dice=2,2")
    assert (game["ilsa"]["damage"], game["ilsa"]["fatigue"]) == (2, 0)


def test_a_called_roll_counts_every_other_die_as_failed_unless_told(game):
    assert game.run("cast ilsa light pool=5 successes=2")["failed_dice"] == 3
    game.run("amend failed=1")
    assert game["ilsa"]["fatigue"] == 1


def test_amending_an_aimed_power_keeps_its_dice_for_the_new_target(game):
    first = game.run("cast ilsa bolt wolf-1 pool=1 dice=15,3,11,12,4")
    assert game.run("amend target=wolf-2")["dice"] == first["dice"]
    assert (game["wolf-1"]["damage"], game["wolf-2"]["damage"]) == (0, 2)


def test_amending_an_area_keeps_each_target_s_own_dice(game):
    game.run("cast ilsa flare wolf-1 wolf-2 pool=1 dice=12,13,2,2,2,3,4,5,11,12,3")
    assert game.run("amend target=wolf-2")["dice"] == [12, 2, 3, 4, 5, 11, 12, 3]


def test_the_table_is_asked_for_the_caster_s_dice_and_for_its_own_saves(game):
    asked = at_the_table(game, "cast ilsa flare kara pool=2", [12, 2], [13, 2, 2])
    assert asked == ["Ilsa: 2d20, needs 12", "Kara: Reflexes save 3d20, needs 13"]


@pytest.mark.parametrize(
    "command",
    [
        "cast ilsa bolt pool=2",
        "cast ilsa bolt wolf* pool=2",
        "cast ilsa flare pool=2",
        "cast ilsa light",
        "cast ilsa light pool=0",
        "cast ilsa light pool=2 failed=1",
        "cast ilsa flare at=B2 pool=2",
        "cast kara light pool=1",
    ],
)
def test_a_casting_that_makes_no_sense_is_refused(game, command):
    game.refuse(command)


def test_casting_reveals_the_caster_but_not_its_figures(game):
    game.run("cast shade gloom pool=7 dice=12,2,2,2,2,2,2")
    assert "Shade casts Gloom: 1 success." in players(game)
    assert not any(secret in players(game) for secret in ("Corruption", "7d20", "7 dice"))


def test_a_hidden_target_is_left_out_of_what_players_read(game):
    game.run("cast ilsa flare wolf-1 shade pool=2 dice=12,13", "cast ilsa bolt shade pool=1 dice=15")
    assert "casts Flare" in players(game)
    assert "casts Bolt" in players(game)
    assert "Shade" not in players(game)


def test_the_odds_of_one_die_follow_from_the_rules(game):
    odds = game.run("damage kara 1", "odds cast ilsa mend kara pool=1")
    # 11 to 19 succeed, and so does a 20 unless the die that it adds is a 1.
    works = 9 / 20 + 1 / 20 * 19 / 20
    assert odds["failed_dice"] == pytest.approx(0.5)
    assert odds["targets"]["kara"] == pytest.approx({"hit": works, "expected_healing": works})


def test_one_called_success_lands_as_often_as_the_save_fails(game):
    fails = game.run("odds save wolf-1 reflexes tn=22")["degrees"][0]
    odds = game.run("odds cast ilsa flare wolf-1 pool=1 successes=1")
    assert odds["targets"]["wolf-1"]["hit"] == pytest.approx(fails)


@pytest.mark.parametrize(("levels", "surge"), [(1, False), (-2, False), (-1, True)])
def test_the_expected_price_matches_every_fall_of_the_dice(levels, surge):
    plan = Plan(2, [("TN", 12)], False, edges=[("GM", levels)], full_advantage=surge)

    def faces(stage, sides):
        return (runs_of_faces(12) if stage.endswith("reroll") else every_face)(stage, sides)

    found, cut = enumerated(lambda dice: failed_dice(throw(dice, "pool", None, plan), 2), faces, 3)
    assert 0 <= expected_failures(plan) - sum(n * chance for n, chance in found.items()) <= 2 * cut


def test_the_prompt_shows_the_gamble_for_each_number_of_dice():
    screen = gm(SCENE, (80, 24)).press("c5")
    assert "1 die    TN 11   50%  Drain 0.5" in screen.text
    assert "Drain 2.0" in screen.text
    assert screen.press("+4").last_command == "cast ilsa light pool=4 adv=1"


def test_the_prompt_offers_large_pools():
    screen = gm(SCENE, (80, 24)).press("c5", "up", "up", "up", "up")
    # Half of the dice fail at TN 11.
    assert "24 dice  TN 11  >99%  Drain 12.0" in screen.text
    assert gm(SCENE, (80, 24)).press("c5e").last_command == "cast ilsa light pool=24"


@pytest.mark.parametrize("keys", ["c", "c1", "c5"])
def test_the_prompt_warns_of_a_lost_turn(keys):
    assert "lost the turn" not in gm(SCENE, (80, 24)).press(keys).text
    screen = gm(SCENE, (80, 24)).press(":condition ilsa stunned", "enter", keys)
    assert "has lost the turn: stunned!" in screen.text


def test_a_power_heals_nothing_on_the_dead(game):
    odds = game.run("damage kara 16", "set kara status dead", "odds cast ilsa mend kara pool=2")
    assert odds["targets"]["kara"]["expected_healing"] == 0
    assert game.run("cast ilsa mend kara pool=2 dice=11,12")["targets"]["kara"]["healed"] == 0
    assert (game["kara"]["damage"], game["kara"]["status"]) == (16, "dead")
    assert "heals" not in game.log


@pytest.mark.parametrize("edition", ["full-pool", "five-dice"])
@pytest.mark.parametrize("fatigue", [0, 7, 13])
def test_a_simulated_caster_finds_the_best_of_all_pools(edition, fatigue):
    game = Game(SCENE.replace("[rules]", f'[rules]\nedition = "{edition}"'))
    game.run(f"set ilsa boxes.fatigue {fatigue}")

    def worth(power, pool):
        odds = game.run(f"odds cast ilsa {power} wolf-1 pool={pool}")
        # As the manual has it: 0.4 for each failed die short of exhaustion, and 2 for the rest.
        spare = min(odds["failed_dice"], 15 - fatigue)
        return odds["targets"]["wolf-1"]["expected_boxes"] - 0.4 * spare - 2 * (odds["failed_dice"] - spare)

    scene = game.table.state
    found, *_ = best(scene, scene.combatants["ilsa"], [scene.combatants["wolf-1"]])
    assert found == pytest.approx(max(worth(p, pool) for p in ("bolt", "flare") for pool in range(1, 49)))


def test_a_simulated_caster_keeps_to_pools_that_have_odds():
    scene = Game(SCENE.replace("2R/2R2/Fir", "20R/0/Fir")).table.state
    assert best(scene, scene.combatants["ilsa"], [scene.combatants["wolf-1"]])[0] > 0


def test_the_prompt_offers_healing_to_the_worst_hurt():
    screen = gm(SCENE).press(":damage kara 6", "enter", "c3", "enter", "enter")
    assert screen.last_command == "cast ilsa mend kara pool=3"


def test_a_simulated_caster_casts_until_it_has_no_room_to_pay(game):
    scene = game.table.state
    step, ilsa = Step(scene, Dice("1")), scene.combatants["ilsa"]
    assert best(scene, ilsa, [scene.combatants["shade"]]) is None
    worth, cast, *_ = best(scene, ilsa, scene.side("enemies")[:1])
    assert worth > 0
    assert list(cast.carry_out(step)["targets"]) == ["wolf-1"]
    step.set(ilsa, fatigue=16, damage=4)
    assert best(scene, ilsa, scene.side("enemies")[1:2]) is None


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('name = "arcane"', 'name = "arcan"', 'Did you mean "arcane"'),
        ('realm = { name = "void" }', "", "no Realm"),
        ('heal = "2R"', 'heal = "2A"', "amount of healing"),
        ('name = "Light"', 'name = "mend"', "name of its own"),
        ('against = "resolve"', 'against = "resolve", radius = 1', "one target"),
        ('track = "damage"', 'track = "damage"\npool = "Blood"', "a pool that runs down or a track"),
    ],
)
def test_check_explains_a_bad_power(old, new, said):
    assert said in complaint(SCENE.replace(old, new))
