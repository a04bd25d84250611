"""Who deals the harm, and which special matters most."""

import pytest

from srtui.files import examples, loader
from srtui.simulate import deciding, specials
from srtui.simulate.runner import play_many
from srtui.simulate.setup import Setup
from srtui.simulate.specials import Candidate
from tests.simulate.test_simulator import CAST, SLAYER, bundled, one
from tests.support import Game, encounter

# The Biter deals 3, the Nipper 1, and Hask fells the Biter, who is hurt. Then the Nipper deals 1 more.
DEN = """
system = "shadowdark"
[[party]]
name = "Hask"
health = 20
initiative = 10
tactic = "focus"
specials = [{ name = "Smite", effects = [{ damage = 9 }] }]
[[enemies]]
name = "Biter"
health = 4
wounds = 1
initiative = 20
immune = ["morale"]
specials = [{ name = "Bite", effects = [{ damage = 3 }] }]
[[enemies]]
name = "Nipper"
health = 2
initiative = 15
immune = ["morale"]
specials = [{ name = "Nip", effects = [{ damage = 1 }] }]
"""
# Whether Hask has a Shout or not, all that happens is by the dice.
BRAWL = """
system = "shadowdark"
[[party]]
name = "Hask"
health = 9
attacks = [{ name = "Axe", damage = "1d6" }]
specials = [{ name = "Shout", on = "turn", effects = [{ to = "foes", save = "wis", dc = 10, say = "Ha!" }] }]
[[enemies]]
name = "Orc"
health = 9
attacks = [{ name = "Axe", damage = "1d6" }]
"""


def tried(setup, runs=100, seed=1, jobs=1):
    *_, trial = specials.trial(setup, play_many(setup, seed, range(runs)), seed, jobs)
    return trial


def test_harm_goes_to_its_dealer_and_none_counts_beyond_a_fall():
    tally = play_many(Setup(encounter(DEN)), 1, range(3))
    assert deciding.harm_json(tally) == {
        "party": {"mean": 5, "from": {"biter": 0.6, "nipper": 0.4}, "other": 0},
        "enemies": {"mean": 5, "from": {"hask": 1}, "other": 0},
    }
    assert deciding.harm_sentences(tally)[0].split()[4:] == ["Biter", "60%,", "Nipper", "40%."]


def test_bleeding_is_nobodys_doing():
    bleeder = one("enemies", "post", 'conditions = ["bleeding"]\nboxes = { damage = 13 }')
    tally = play_many(Setup(encounter(CAST + one("party", "post") + bleeder)), 1, range(2))
    assert deciding.harm_json(tally)["enemies"] == {"mean": 3, "from": {}, "other": 1}
    assert len(deciding.harm_sentences(tally)) == 1


def test_copies_count_as_one_kind():
    tally = play_many(Setup(encounter(CAST + SLAYER + "count = 2\n" + one("enemies", "post"))), 1, range(4))
    assert deciding.harm_json(tally)["enemies"] == {"mean": 16, "from": {"slayer": 1}, "other": 0}


def test_in_every_game_attacks_have_a_dealer_and_each_special_can_be_taken_away():
    for example in bundled():
        setup = Setup(example)
        assert deciding.harm_json(play_many(setup, 1, range(2)))["enemies"]["other"] < 0.5, example.title
        for special in specials.candidates(setup):
            lacking = specials.without(setup, special)
            assert set(specials.candidates(lacking)) == set(specials.candidates(setup)) - {special}
            assert play_many(lacking, 1, range(1)).runs == 1


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_special_that_matters_most_is_named_with_what_it_changes(jobs):
    trial = tried(Setup(encounter(DEN)), jobs=jobs)
    assert deciding.special_json(trial) == {
        "name": "Smite",
        "owner": "hask",
        "tried": 3,
        "runs": 40,
        "party_wins": {"with": 1, "without": 0},
        "party_wounds": {"with": 5, "without": 20},
    }
    assert "chance goes from 100% to 0%" in deciding.special_sentences(trial)[0]


def test_a_special_is_taken_from_a_saved_fight_and_from_the_encounter_itself():
    lair = 'specials = [{ name = "Hail", on = "round", effects = [{ damage = 2 }] }]\n'
    setup = Setup.from_state(Game(lair + DEN).table.state)

    def wounds(setup):
        return play_many(setup, 1, range(1)).wounds["hask"]

    # The first round's hail has fallen already.
    lacking = [
        specials.without(setup, each) for each in (Candidate("Biter", "Bite"), Candidate(None, "Hail"))
    ]
    assert [wounds(each) for each in (setup, *lacking)] == [9, 6, 7]


@pytest.mark.parametrize("seed", range(3))
def test_a_special_that_only_stirs_the_dice_isnt_named(seed):
    assert tried(Setup(encounter(BRAWL)), seed=seed) == specials.Trial(1, None)


def test_it_plays_fewer_fights_than_the_report_did(monkeypatch):
    played = []
    monkeypatch.setattr(specials, "play_many", lambda *args: played.extend(args[2]) or play_many(*args))
    assert tried(Setup(encounter(DEN)), runs=20) == specials.Trial()
    assert not played
    tried(Setup(encounter(DEN)), runs=100)
    assert 0 < len(played) <= 80


def test_a_feat_can_be_taken_away():
    thorns = """
    system = "realms"
    [[party]]
    name = "Oda"
    health = 9
    feats.thorn-aura = { on = "turn", effects = [{ to = "foes", damage = 50 }] }
    [[enemies]]
    name = "Rat"
    health = 5
    """
    setup = Setup(encounter(thorns))
    [feat] = specials.candidates(setup)
    assert feat == Candidate("Oda", "Thorn aura")
    rounds = [play_many(each, 1, range(1)).rounds for each in (setup, specials.without(setup, feat))]
    assert rounds[0] == {1: 1} != rounds[1]


def test_powers_count_as_specials():
    found = specials.candidates(Setup(loader.load(examples.find("ambush"))))
    assert Candidate("Ilsa", "Daze") in found
