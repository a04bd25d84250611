"""Finding the counts that give a verdict."""

import json
from collections import Counter
from functools import partial

import pytest

from srtui.errors import SrtuiError
from srtui.files import examples, loader
from srtui.simulate import forecaster
from srtui.simulate.aim import ladder, search
from srtui.simulate.background import Background
from srtui.simulate.setup import Setup
from srtui.simulate.tally import Tally
from srtui.simulate.verdicts import AIMS
from tests import adventures
from tests.simulate.test_adventures import BITER, SURE, simulate
from tests.simulate.test_simulator import CAST, POST, SLAYER, one
from tests.support import encounter

# Hask fells one Biter a round, after all have bitten: four deal 3 × (4 + 3 + 2 + 1) = 30, and five deal 45.
HASK = SURE.replace("HEALTH", "31").replace("USES", "")
BITERS = HASK + one("enemies", "biter", "count = 2")


@pytest.fixture
def run(tmp_path):
    def run(text, *args):
        (tmp_path / "den.toml").write_text(text)
        return simulate(tmp_path / "den.toml", *args).output

    return run


def counts(found):
    rows = (found[key] for key in ("easier", "found", "harder"))
    return [row and [each["count"] for each in row["counts"]] for row in rows]


def test_groups_keep_their_proportions_and_a_lone_boss_stays_one():
    steps = ladder.of_enemies(loader.load(examples.find("ambush")))
    assert (steps.names, steps.rungs[steps.start]) == (["Raider", "Archer"], (4, 2))
    assert {(1, 1), (2, 1), (6, 3), (8, 4)} <= set(steps.rungs)
    assert [sum(rung) for rung in steps.rungs] == list(range(2, 41))
    assert [each.block["count"] for each in steps.encounter_at(0).entrants] == [1] * 8


def test_a_count_by_dice_starts_from_its_mean():
    steps = ladder.of_enemies(encounter(CAST + SLAYER + one("enemies", "post", 'count = "2d4"')))
    assert steps.rungs[steps.start] == (5,)


def giving(verdict, seed, numbers):
    runs = len(numbers)
    lost = {"hard": 10, "deadly": 3, "hopeless": 1}.get(verdict)
    winners = Counter("enemies" if lost and n % lost == 0 else "party" for n in numbers)
    return Tally(runs, winners, losses=sum(n % 3 == 0 for n in numbers) if verdict == "fair" else 0)


@pytest.mark.parametrize("aim", AIMS)
@pytest.mark.parametrize("widths", [(3, 2, 4, 1, 5), (0, 0, 2, 0, 3), (9, 1, 0, 0, 0), (0, 0, 0, 1, 0)])
def test_the_search_finds_both_edges_from_any_start(aim, widths):
    verdicts = [verdict for verdict, width in zip(AIMS, widths, strict=True) for _ in range(width)]
    rungs = range(len(verdicts))
    below = [rung for rung in rungs if AIMS.index(verdicts[rung]) < AIMS.index(aim)]
    above = [rung for rung in rungs if AIMS.index(verdicts[rung]) > AIMS.index(aim)]
    for start in rungs:
        steps = ladder.Ladder(None, (0,), tuple((rung,) for rung in rungs), start)
        *_, last = search.search(steps, [partial(giving, each) for each in verdicts], aim, 0, 1, 60)
        right = sorted((abs(rung - start), rung) for rung in rungs if verdicts[rung] == aim)
        assert last.found == (right[0][1] if right else None)
        assert (last.easier, last.harder) == (max(below, default=None), min(above, default=None))
        assert {tally.runs for tally in last.tallies.values()} == {60}


def test_it_names_the_counts_and_the_nearest_on_each_side(run):
    assert counts(json.loads(run(BITERS, "--aim=hopeless", "--json"))) == [[4], [5], None]
    assert counts(json.loads(run(BITERS, "--aim=easy", "--json"))) == [None, [2], [5]]
    assert "HOPELESS: Biter ×5.\nEasier: Biter ×4 (easy)." in run(BITERS, "--aim", "Hopeless")


def test_it_says_when_no_counts_give_it(run):
    assert counts(json.loads(run(BITERS, "--aim=hard", "--json"))) == [[4], None, [5]]
    assert "No counts make it hard." in run(BITERS, "--aim=hard")
    assert "as far as it looks" in run(BITERS, "--vary=biter=1..3", "--aim=hopeless")
    assert "no counts make it hard. Each enemy is one of a" in run(
        HASK + one("enemies", "biter"), "--aim=hard"
    )


def test_vary_needs_no_range_and_may_name_one_of_the_party(run):
    lone = HASK + one("enemies", "biter")
    assert counts(json.loads(run(lone, "--vary=biter", "--aim=hopeless", "--json"))) == [[4], [5], None]
    # Five Biters fell one Hask. Against two they deal 3 × (5 + 3 + 1) = 27.
    five = HASK + one("enemies", "biter", "count = 5")
    assert counts(json.loads(run(five, "--aim=easy", "--vary=hask", "--json"))) == [None, [2], [1]]


def test_an_adventure_is_aimed_by_one_enemy_in_every_scene(tmp_path):
    # Over three scenes, two Biters deal 27 and three deal 54.
    scenes = dict.fromkeys(("gate", "hall", "vault"), BITER)
    path = adventures.write(tmp_path, "shadowdark", party=HASK, **scenes)
    found = json.loads(simulate(path, "--aim=hopeless", "--vary=biter", "--json").output)
    assert counts(found) == [[2], [3], None]


def test_a_screen_gets_progress_and_then_the_counts():
    first, *_, last = Background(partial(search.aim, ladder.of_enemies(encounter(BITERS)), "hopeless"))
    assert (first.done, last.done, last.ladder.counts(last.found)) == (False, True, {1: 5})


def test_a_screen_can_cancel_a_search():
    endless = encounter(CAST + one("party", "post") + one("enemies", "post", "count = 9"))
    answers = Background(partial(search.aim, ladder.of_enemies(endless), "hard"))
    for sizing in answers:
        assert not sizing.done
        answers.cancel()
    assert answers.cancelled


def test_a_refusal_in_the_background_reaches_the_screen():
    crowd = ladder.of_creature(encounter(CAST + SLAYER + POST), "post", range(1000, 1001)).encounter_at(0)
    with pytest.raises(SrtuiError, match="1,000 combatants"):
        list(Background(partial(forecaster.outlook, Setup(crowd))))
