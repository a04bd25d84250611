"""The exact chances of what a blow does: its boxes, and the band of its critical effect."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from operator import mul

from srtui.memo import Memo
from srtui.records import frozen
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.odds import chances
from srtui.systems.shadowrealms.odds.pools import Pools
from srtui.systems.shadowrealms.rulebook import Part
from srtui.systems.shadowrealms.rules.blow import damage_terms
from srtui.systems.shadowrealms.rules.damage_code import DamageCode, Formula
from srtui.systems.shadowrealms.rules.roll import Plan, lowest_success
from srtui.systems.shadowrealms.state import Character, State
from srtui.text.phrases import total

UNLIKELY = 1e-13


@frozen
class BlowChances:
    boxes: dict[int, float]
    """For each rung of the ladder. A miss is 0."""
    crits: dict[int, float]
    """For each band, by the sum at which it starts. A miss is in none."""
    dying: float
    """From the boxes alone."""

    @property
    def expected(self) -> float:
        return sum(boxes * chance for boxes, chance in self.boxes.items())

    def result(self) -> dict[str, object]:
        return {
            "boxes": {str(boxes): chance for boxes, chance in self.boxes.items()},
            "dying": self.dying,
            "crits": {str(start): chance for start, chance in self.crits.items()},
        }


HARMLESS = BlowChances(dict.fromkeys(terms.LADDER, 0.0) | {0: 1.0}, {}, 0.0)
"""Of an attack that has no damage."""


def blow_chances(
    state: State,
    by: Character | None,
    target: Character,
    code: DamageCode,
    landing: Mapping[int, float],
    part: Part | None = None,
) -> BlowChances:
    """`landing` has the chance that the blow lands with each number of successes; the rest is a miss."""
    boxes = box_chances(state, by, target, code, landing, part)
    crits: dict[int, float] = defaultdict(float)
    tables: dict[tuple[tuple[int, ...], int], float] = defaultdict(float)
    for location, share in _locations(target, code, part).items():
        starts = tuple(crit.start for crit in state.rules.crit_table(code.kind.name, location))
        tables[starts, total(damage_terms(state, by, target, code, location))] += share
    for (starts, tn), share in tables.items():
        for successes, chance in landing.items():
            for cap, capped in _caps(state, code.dice.at(successes), tn, chance).items():
                for start, band in zip(starts, _bands(successes, starts, cap), strict=True):
                    crits[start] += share * chance * capped * band
    dying = sum((chance for marked, chance in boxes.items() if target.damage + marked >= terms.BOXES), 0.0)
    return BlowChances(boxes, dict(sorted(crits.items())), min(1.0, dying))


def box_chances(
    state: State,
    by: Character | None,
    target: Character,
    code: DamageCode,
    landing: Mapping[int, float],
    part: Part | None = None,
) -> dict[int, float]:
    """The boxes of `blow_chances`, for those who need no more."""
    tns = _tns(state, by, target, code, part)
    pools = [(code.dice.at(successes), chance) for successes, chance in landing.items() if chance > UNLIKELY]
    weights = [chance * share for share in tns.values() for _, chance in pools]
    rolls = [_rungs(dice, tn, state.rules.five_dice) for tn in tns for dice, _ in pools]
    rungs = [sum(map(mul, weights, rung)) for rung in zip(*rolls, strict=True)] or [0.0] * len(terms.LADDER)
    rungs[0] = max(0.0, 1 - sum(rungs[1:]))
    return dict(zip(terms.LADDER, rungs, strict=True))


def mean_boxes(state: State, by: Character, target: Character, code: DamageCode) -> Mapping[int, float]:
    """The boxes to expect, by the successes with which a blow lands."""
    return _mean_boxes(code.dice, tuple(_tns(state, by, target, code, None).items()), state.rules.five_dice)


@lru_cache(maxsize=1024)
def _mean_boxes(dice: Formula, tns: tuple[tuple[int, float], ...], five_dice: bool) -> Mapping[int, float]:
    def mean(successes: int) -> float:
        pool = dice.at(successes)
        return sum([share * sum(map(mul, terms.LADDER, _rungs(pool, tn, five_dice))) for tn, share in tns])

    return Memo(mean)


def _tns(
    state: State, by: Character | None, target: Character, code: DamageCode, part: Part | None
) -> dict[int, float]:
    """The chance of each TN for its damage dice."""
    tns: dict[int, float] = defaultdict(float)
    for location, share in _locations(target, code, part).items():
        tns[total(damage_terms(state, by, target, code, location))] += share
    return tns


def _locations(target: Character, code: DamageCode, part: Part | None) -> dict[str | None, float]:
    """Where a blow may do harm: nowhere, if the target is immune."""
    if code.kind.name in target.sheet.immune:
        return {}
    if part or not code.kind.located:
        return {part.location if part else None: 1.0}
    faces = [face.location for face in target.sheet.body]
    return {location: faces.count(location) / len(faces) for location in dict.fromkeys(faces)}


def _caps(state: State, dice: int, tn: int, chance: float) -> dict[int | None, float]:
    """The chance of each cap on the critical sum, for a blow that comes with this `chance`."""
    if state.rules.crit_effects != "capped" or chance <= UNLIKELY:
        return {None: 1.0}
    caps: dict[int | None, float] = defaultdict(float)
    for boxes, rung in zip(terms.LADDER, _rungs(dice, tn, state.rules.five_dice), strict=True):
        caps[state.rules.crit_cap(boxes)] += rung
    return caps


@lru_cache(maxsize=4096)
def _rungs(dice: int, tn: int, five_dice: bool) -> list[float]:
    plan = Plan(dice, [("", tn)], five_dice)
    return chances.degrees(chances.plain(plan.pool, lowest_success(plan.tn)))


@lru_cache(maxsize=1)
def _d6_sums() -> Pools:
    return Pools(lambda sums: sums.plus_die(6))


@lru_cache(maxsize=1024)
def _bands(dice: int, starts: tuple[int, ...], cap: int | None) -> list[float]:
    if cap:
        reached = tuple(start for start in starts if start <= cap)
        return _bands(dice, reached, None) + [0.0] * (len(starts) - len(reached))
    if dice >= starts[-1]:
        return [0.0] * (len(starts) - 1) + [1.0]
    sums = _d6_sums()[dice]
    return [*map(sums.between, starts, starts[1:]), sums.at_least(starts[-1])]
