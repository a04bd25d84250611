"""Simulated fights: their rules, their tactics and their figures."""

import pickle
from collections import Counter

import pytest

from srtui import systems
from srtui.dice.source import Dice
from srtui.engine import turns
from srtui.engine.changes import snapshot
from srtui.engine.step import Step
from srtui.files import examples, loader
from srtui.simulate import report
from srtui.simulate.runner import play_many
from srtui.simulate.setup import Setup
from srtui.simulate.tally import Tally
from tests.support import Game, encounter

CAST = """
[creatures.post]
attributes = { default = 1 }

[creatures.slayer]
attributes = { default = 2, might = 30 }
skills = { blades = 24 }
attacks = [{ name = "Sword", attribute = "might", skill = "blades", damage = "40/40/Slh" }]
"""
"""A slayer has one turn a round, and fells anyone with it. A post has no attack."""


def one(side, creature, more=""):
    return f'[[{side}]]\nfrom = "{creature}"\n{more}\n'


SLAYER, POST = one("party", "slayer"), one("enemies", "post")


def simulate(*entries, runs=10):
    return play_many(Setup(encounter(CAST + "".join(entries))), 1, range(runs))


def test_a_slayer_takes_a_round_for_each_post():
    tally = simulate(SLAYER, one("enemies", "post", "count = 3"))
    assert (tally.winners, tally.rounds) == ({"party": 10}, {3: 10})
    assert (tally.down["post-3"], tally.down["slayer"], tally.wounds["post-1"]) == (10, 0, 160)


def test_a_fight_that_cant_end_is_undecided_after_the_limit():
    tally = simulate(one("party", "post"), POST, runs=2)
    assert (tally.share("undecided"), tally.mean_rounds, tally.verdict) == (1, 50, "stalemate")


def test_a_wave_that_is_still_to_come_keeps_its_side_in_the_fight():
    assert simulate(SLAYER, POST, one("enemies", "post", "arrives = 4")).rounds == {4: 10}


def test_a_wave_comes_when_the_one_it_waits_for_falls():
    wave = one("enemies", "post", 'name = "Heir"\narrives = { down = "post" }')
    assert simulate(SLAYER, POST, wave).rounds == {2: 10}


def test_a_wave_that_nothing_can_bring_on_isnt_waited_for_or_counted_down():
    tally = simulate(SLAYER, POST, one("enemies", "post", 'name = "Crow"\narrives = { down = "slayer" }'))
    assert (tally.winners, tally.rounds, tally.down["crow"]) == ({"party": 10}, {1: 10}, 0)


def test_the_surprised_lose_the_first_round():
    tally = simulate(one("party", "slayer", "surprised = true"), one("enemies", "slayer"))
    assert (tally.share("enemies"), tally.verdict) == (1, "hopeless")


def test_bleeding_ends_a_fight_in_the_round_that_it_closes():
    bleeder = one("enemies", "post", 'conditions = ["bleeding"]\nboxes = { damage = 13 }')
    assert simulate(one("party", "post"), bleeder).rounds == {3: 10}


def test_a_lost_turn_isnt_played():
    game = Game(CAST + SLAYER + POST)
    game.run("condition slayer stunned rounds=2")
    assert play_many(Setup.from_state(game.table.state), 1, range(3)).rounds == {3: 3}


def test_a_held_turn_is_taken():
    game = Game(CAST + SLAYER + POST)
    game.run("hold")
    assert play_many(Setup.from_state(game.table.state), 1, range(3)).rounds == {1: 3}


def test_a_fight_outside_rounds_starts_them():
    state = Game(CAST + SLAYER + POST).table.state
    turns.stop_rounds(Step(state, Dice("")))
    assert play_many(Setup.from_state(state), 1, range(3)).winners == {"party": 3}


def test_without_the_map_walls_and_hazards_count_for_nothing_and_the_report_says_so():
    room = """
    [hazards]
    lava = "40/40/Fir"
    [map]
    rows = ["~#."]
    legend = [{ symbol = "~", hazard = "lava" }]
    party = "A1"
    enemies = "C1"
    """
    game = Game(CAST + one("party", "slayer", "surprised = true") + POST + room)
    assert game["slayer"]["square"] == "A1"
    for setup in (Setup(game.table.state.encounter, on_map=False), Setup.from_state(game.table.state, False)):
        tally = play_many(setup, 1, range(3))
        assert (tally.winners, tally.wounds["slayer"]) == ({"party": 3}, 0)
        assert "positions on the map" in report.omissions(setup.sample)
        assert "3 fights without the map" in report.as_text(tally, 1, setup.sample)


def test_on_the_map_the_report_says_so_and_doesnt_count_distance_as_left_out():
    room = '[map]\nrows = [".."]\nparty = "A1"\nenemies = "B1"'
    setup = pickle.loads(pickle.dumps(Setup(encounter(CAST + SLAYER + POST + room), on_map=True)))
    tally = play_many(setup, 1, range(3))
    found = report.as_json(tally, 1, setup.sample)
    assert (found["on_map"], found["party_wins"]) == (True, 1)
    assert not {"positions on the map", "distance"} & set(found["omits"])
    assert "3 fights on the map" in report.as_text(tally, 1, setup.sample)


def test_a_count_by_dice_is_rolled_for_each_fight():
    tally = simulate(SLAYER, one("enemies", "post", 'count = "1d3"'), runs=30)
    assert set(tally.rounds) == {1, 2, 3}
    assert tally.fights["post-3"] == tally.rounds[3]


def first_blow(*entries):
    step = Setup(encounter(CAST + "".join(entries))).begin(Dice("1"))
    who = step.state.side("party")[0]
    step.state.system.play_turn(step, who, step.state.system.foes_of(step.state, who, step.dice))
    return who.last_target, who.last_attack


def test_the_best_attack_depends_on_the_target():
    both = """attacks = [
      { name = "Torch", attribute = "quickness", damage = "4/6/Fir" },
      { name = "Club", attribute = "quickness", damage = "4/5/Blg" },
    ]"""
    armed = one("party", "slayer", both)
    assert first_blow(armed, POST) == ("post", "torch")
    assert first_blow(armed, one("enemies", "post", "resist = { fire = 2 }")) == ("post", "club")


def test_focus_picks_the_most_wounded_that_it_can_see_and_harm():
    def post(name, damage, more=""):
        return one("enemies", "post", f'name = "{name}"\nboxes = {{ damage = {damage} }}\n{more}')

    foes = [
        post("Well", 1),
        post("Hurt", 5),
        post("Unseen", 9, "hidden = true"),
        post("Ghost", 9, 'immune = ["slashing"]'),
    ]
    assert first_blow(one("party", "slayer", 'tactic = "focus"'), *foes)[0] == "hurt"


def test_those_who_spread_out_take_a_foe_each_and_keep_it():
    setup = Setup(encounter(CAST + one("party", "slayer", "count = 3") + one("enemies", "post", "count = 3")))
    firsts = set()
    for seed in range(20):
        step = setup.begin(Dice(str(seed)))
        party = step.state.side("party")
        for who in party:
            step.set(who, last_target=step.state.system.foes_of(step.state, who, step.dice)[0].id)
        assert len({who.last_target for who in party}) == 3
        assert all(
            step.state.system.foes_of(step.state, who, step.dice)[0].id == who.last_target for who in party
        )
        firsts.add(party[0].last_target)
    assert len(firsts) == 3


def test_a_caster_with_no_weapon_casts():
    mage = """realm = { name = "arcane", rating = 9 }
    skills = { channeling = 12 }
    powers = [{ name = "Bolt", level = 1, skill = "channeling", damage = "4R/2R/Fir" }]"""
    assert simulate(one("party", "post", 'name = "Mage"\n' + mage), POST).winners == {"party": 10}


def test_the_interval_is_wilsons():
    tally = Tally(100, Counter(party=81, enemies=19))
    assert tally.interval("party") == pytest.approx((0.7222, 0.8749), abs=1e-4)
    assert tally.interval("undecided") == pytest.approx((0, 0.0370), abs=1e-4)


@pytest.mark.parametrize(
    ("lost", "falls", "verdict"),
    [
        (4, 24, "easy"),
        (0, 25, "fair"),
        (4, 59, "fair"),
        (5, 5, "hard"),
        (0, 60, "hard"),
        (20, 20, "deadly"),
        (50, 50, "hopeless"),
    ],
)
def test_verdicts_follow_the_manuals_thresholds(lost, falls, verdict):
    assert Tally(100, Counter(party=100 - lost, enemies=lost), losses=falls).verdict == verdict


def bundled():
    loaded = [loader.load(path) for path in examples.files().values()]
    return [one for one in loaded if {entrant.side for entrant in one.entrants} == {"party", "enemies"}]


def test_every_example_of_every_game_simulates_and_no_fight_disturbs_the_next():
    played = set()
    for example in bundled():
        setup = Setup(example)
        before, first = snapshot(setup.sample), play_many(setup, 1, range(3))
        assert first.share("undecided") < 1, example.title
        assert snapshot(setup.sample) == before, example.title
        assert play_many(setup, 1, range(2, 3)) + play_many(setup, 1, range(2)) == first, example.title
        played.add(example.system)
    assert played == set(systems.names())


@pytest.mark.parametrize(
    ("name", "verdict", "fewest"),
    [("first-blood", "easy", 1), ("ambush", "hard", 3), ("barrow-king", "deadly", 3)],
)
def test_bundled_encounters_last_up_to_five_rounds_at_the_danger_that_they_claim(name, verdict, fewest):
    example = loader.load(examples.find(name))
    tally = play_many(Setup(example), 1, range(250))
    assert f"{verdict} fight" in example.book["notes"]
    assert tally.verdict == verdict
    assert fewest <= tally.mean_rounds <= 5
