"""`odds` for tests, saves, attacks and hits, and `srtui odds`."""

import json
from collections import Counter
from math import sqrt

import pytest
from click.testing import CliRunner
from rich.cells import cell_len

from srtui.cli import program
from srtui.dice.source import Dice
from srtui.simulate.setup import Setup
from srtui.systems.shadowrealms.rules.attack import attack
from srtui.text.phrases import plain
from tests.support import Game
from tests.systems.shadowrealms import icepool_model
from tests.systems.shadowrealms.enumeration import assert_agree, enumerated, runs_of_faces

BANDS = (1, 5, 8, 11, 14, 17, 20)
SCENE = """
[[party]]
name = "Kara"
attributes = { default = 3, might = 4, finesse = 1, presence = 40, quickness = 6 }
skills = { blades = 9, lore = 9 }
expertise = { lore = "1d4" }
attacks = [
  { name = "Sword", attribute = "might", skill = "blades", damage = "2A2/2M3/Slh" },
  { name = "Pin", attribute = "finesse", skill = "blades", damage = "A/11/Imp" },
  { name = "Curse", attribute = "presence", skill = "blades", damage = "2A2/11/Psy" },
]

[[enemies]]
name = "Raider"
attributes = { default = 3 }
armor = { default = 1, chest = 3 }

[[enemies]]
name = "Ghost"
attributes = { default = 3 }
immune = ["slashing"]
"""
editions = pytest.mark.parametrize("edition", ["full-pool", "five-dice"])


def game(edition="full-pool"):
    return Game(f'[rules]\nedition = "{edition}"\n{SCENE}')


def attacker(fight, weapon, **given):
    """Attacks a copy of the raider with whatever dice it is handed."""
    setup = Setup.from_state(fight.table.state)

    def swing(dice):
        step = setup.begin(dice)
        step.records = True
        kara, raider = step.state.combatants["kara"], step.state.combatants["raider"]
        return attack(step, kara, raider, with_=kara.sheet.attacks[weapon], **given)

    return swing


def band(result):
    return str(max(start for start in BANDS if start <= result["crit_total"])) if result["hit"] else "miss"


@editions
def test_a_whole_attack_matches_icepool(edition):
    fight = game(edition)
    # Both editions give this raider ratings of 21. Armor is 3 on three faces of the d10.
    degrees, boxes, crits = icepool_model.attack(
        4, 12, lambda a: 2 * a + 2, [11] * 7 + [13] * 3, BANDS, edition == "five-dice", depth=7
    )
    fight.run("damage raider 9")
    odds, chance = fight.run("odds attack kara raider"), icepool_model.chance
    assert odds["degrees"] == pytest.approx([chance(degrees, n) for n in range(6)], abs=1e-9)
    assert odds["hit"] == pytest.approx(1 - chance(degrees, 0), abs=1e-9)
    assert odds["boxes"] == pytest.approx({str(n): chance(boxes, n) for n in boxes}, abs=1e-9)
    assert odds["crits"] == pytest.approx({str(n): chance(crits, n) for n in BANDS}, abs=1e-9)
    assert odds["dying"] == pytest.approx(chance(boxes, 8) + chance(boxes, 16), abs=1e-9)


def test_boxes_and_bands_match_every_fall_of_the_real_attack():
    fight = game()
    odds, swing, faces = (
        fight.run("odds attack kara raider with=pin"),
        attacker(fight, "pin"),
        runs_of_faces(11, 12, 13),
    )

    def holding(*stages):
        """Dice that have no part in the outcome show only a 2."""
        return lambda stage, sides: [(2, 1.0)] if stage in stages else faces(stage, sides)

    boxes = enumerated(lambda dice: str(swing(dice).get("boxes", 0)), holding("crit"), depth=1)
    assert_agree(odds["boxes"], *boxes)
    bands = enumerated(lambda dice: band(swing(dice)), holding("location", "damage"), depth=2)
    assert_agree(odds["crits"] | {"miss": 1 - odds["hit"]}, *bands)


@editions
def test_seeded_attacks_match_the_odds_with_wounds_conditions_and_a_surge(edition):
    fight, dice, rolls = game(edition), Dice("1"), 2000
    fight.run("damage kara 7", "condition kara winded", "condition raider cover", "turn raider", "turn kara")
    assert fight["kara"]["surge"]
    odds, swing = fight.run("odds attack kara raider dis=1"), attacker(fight, "sword", dis=1)
    results = [swing(dice) for _ in range(rolls)]
    for chances, seen in [
        (odds["boxes"], Counter(str(result.get("boxes", 0)) for result in results)),
        (odds["crits"], Counter(map(band, results))),
    ]:
        for outcome, chance in chances.items():
            assert abs(seen[outcome] - rolls * chance) <= 4 * sqrt(rolls * chance) + 1


def test_one_die_succeeds_on_its_faces_unless_a_20_is_followed_by_a_1():
    degrees = game().run("odds test kara finesse blades")["degrees"]
    assert degrees[0] == pytest.approx(11 / 20 + 1 / 400)


def test_expertise_averages_the_odds_of_each_tn():
    fight = game()
    each = [fight.run(f"odds test kara reason blades mod=-{face}")["degrees"] for face in range(1, 5)]
    assert fight.run("odds test kara reason lore")["degrees"] == pytest.approx(
        [sum(d) / 4 for d in zip(*each, strict=True)]
    )


def test_a_save_takes_the_save_value_off_the_tn():
    fight = game()
    assert fight.run("odds save raider toughness") == fight.run("odds test raider might tn=12")


def test_a_called_shot_costs_three_and_meets_that_locations_armor():
    fight = game()
    aimed = fight.run("odds attack kara raider location=chest")
    assert aimed["degrees"] == fight.run("odds attack kara raider mod=3")["degrees"]
    called = fight.run("odds attack kara raider location=chest successes=2")
    assert called["degrees"] == [0, 0, 1, 0, 0, 0]
    assert list(called["boxes"].values()) == pytest.approx(
        fight.run("odds test kara quickness tn=13")["degrees"]
    )


def test_on_a_map_the_odds_count_flanking_and_reach():
    ally = '[[party]]\nname = "Bram"\nattributes = { default = 3 }\n'
    fight = Game(SCENE + ally + '[map]\nrows = ["....."]\nparty = "A1 C1"\nenemies = "B1 E1"')
    assert fight.run("odds attack kara raider") == game().run("odds attack kara raider adv=1")
    assert fight.refuse("odds attack kara ghost")["code"] == "out-of-reach"
    assert fight.run("odds attack kara ghost force=yes") == game().run("odds attack kara ghost")


def test_an_immune_target_can_be_hit_but_takes_nothing():
    odds = game().run("odds attack kara ghost")
    assert odds["hit"] > 0.5
    assert (odds["boxes"]["0"], odds["dying"], odds["crits"]) == (1, 0, {})


def test_a_hit_rolls_one_critical_die_for_each_success():
    fight = game()
    assert not any(fight.run("odds hit raider 4/10/Blg")["crits"].values())
    crits = fight.run("odds hit raider 4/10/Blg successes=1")["crits"]
    assert list(crits.values()) == pytest.approx([4 / 6, 2 / 6, 0, 0, 0, 0, 0])


def test_odds_refuse_what_the_roll_would_and_what_is_too_large():
    fight = game()
    assert fight.refuse("odds attack kara raider with=curse location=head")["code"] == "unknown-option"
    assert fight.refuse("odds hit raider 2A/2M/Slh")["code"] == "usage"
    assert fight.refuse("odds hit raider 1000A/2/Slh successes=1000")["code"] == "limit"


def test_odds_fit_the_prompts_and_their_rows_line_up():
    odds = game().table.fight.odds
    test = odds("test kara presence lore adv=2").lines
    assert len(test) == 7
    assert max(cell_len(plain(line)) for line in test) <= 50
    attacks = ["raider", "ghost", "raider with=curse", "raider mod=-20", "raider mod=30 with=pin"]
    [width] = {cell_len(plain(odds(f"attack kara {rest}").brief)) for rest in attacks}
    assert width <= 50


def srtui_odds(*args):
    return CliRunner().invoke(program, ["odds", *args])


@editions
def test_the_chart_and_the_table_give_the_odds_of_the_same_roll_in_a_fight(edition):
    live = game(edition).run("odds test kara quickness lore tn=severe adv=1")
    same = ["--skill=9", "--adjust=1d4", "--adv=2", "--dis=1", f"--edition={edition}", "--json"]
    assert json.loads(srtui_odds("6", "severe", *same).output) == live
    assert json.loads(srtui_odds(*same).output)["degrees"]["severe"]["6"] == live["degrees"]


def test_the_chart_and_the_table_show_percentages():
    assert "50% to succeed" in srtui_odds("1", "11").output
    assert "21 standard       45%" in srtui_odds("--skill", "9").output


@pytest.mark.parametrize(
    ("args", "status", "says"),
    [
        (["4", "hardd"], 1, "no difficulty"),
        (["900"], 1, "too large"),
        (["--adjust", "x"], 1, "isn't dice"),
        (["many"], 2, "POOL"),
    ],
)
def test_bad_arguments_are_explained(args, status, says):
    result = srtui_odds(*args)
    assert result.exit_code == status
    assert says in result.output
