"""What a power can be expected to do to one target, for any pool.

The roll and the target are worked out apart and then multiplied, since fights pair them in countless ways.
"""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import cache, partial
from operator import mul

from srtui.memo import Memo
from srtui.records import mutable
from srtui.systems.shadowrealms.odds import chances
from srtui.systems.shadowrealms.odds.blow_chances import UNLIKELY, mean_boxes
from srtui.systems.shadowrealms.odds.failures import expected_failures
from srtui.systems.shadowrealms.rules import casting, monitor
from srtui.systems.shadowrealms.rules.blow import damage_terms
from srtui.systems.shadowrealms.rules.power import Power
from srtui.systems.shadowrealms.rules.roll import Plan
from srtui.systems.shadowrealms.state import Character, State
from srtui.text.phrases import total

_REMEMBERED = 10_000


@mutable(eq=False)
class Stakes:
    """Each by the pool."""

    boxes: Mapping[int, float]
    """Dealt or healed."""
    failures: Mapping[int, float]


class _Roll:
    """A casting roll, by the pool."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.successes = Memo(self._successes)
        self.failures = Memo[int, float](lambda pool: expected_failures(replace(plan, dice=pool)))

    def _successes(self, pool: int) -> tuple[list[int], list[float]]:
        """Those that are at all likely, and their chances."""
        net = chances.net_successes(replace(self._plan, dice=pool))
        likely = {n: chance for n, chance in net.items() if n > 0 and chance > UNLIKELY}
        return list(likely), list(likely.values())

    def mean(self, boxes: Mapping[int, float], pool: int) -> float:
        successes, weights = self.successes[pool]
        return sum(map(mul, weights, map(boxes.__getitem__, successes)), 0.0)


_rolls: dict[Hashable, _Roll] = {}
_targets: dict[Hashable, Mapping[int, float]] = {}
_stakes: dict[Hashable, Stakes] = {}


def stakes_of(state: State, who: Character, power: Power, target: Character) -> Stakes:
    """Like cases get the very same object."""
    plan = casting.plan_cast(state, who, power, [target], {"pool": 1})
    resistance = casting.plan_resistance(state, who, power, target)
    roll, met = _shape(plan), (resistance and _shape(resistance), _exposure(state, who, power, target))
    if found := _stakes.get((roll, met)):
        return found
    if len(_stakes) >= _REMEMBERED:
        for known in (_rolls, _targets, _stakes):
            known.clear()
    if roll not in _rolls:
        _rolls[roll] = _Roll(plan)
    if met not in _targets:
        landed = _landed(state, who, power, target)
        _targets[met] = _resisted(landed, resistance) if resistance else landed
    _stakes[roll, met] = Stakes(Memo(partial(_rolls[roll].mean, _targets[met])), _rolls[roll].failures)
    return _stakes[roll, met]


def _shape(plan: Plan) -> Hashable:
    return plan.dice, plan.tn, plan.five_dice, tuple(plan.adjustments), plan.levels, plan.full_advantage


def _exposure(state: State, who: Character, power: Power, target: Character) -> Hashable:
    """All that `_landed` depends on."""
    if not (code := power.damage):
        return power.heal, monitor.healable(target)
    sheet, tn = target.sheet, total(damage_terms(state, who, target, code, None))
    return (
        code.dice,
        tn,
        code.kind.located and sheet.armor_by_face,
        sheet.shrugs_off(code),
        state.rules.five_dice,
    )


def _landed(state: State, who: Character, power: Power, target: Character) -> Mapping[int, float]:
    """The boxes to expect, by the successes that reach the target."""
    if power.damage:
        return mean_boxes(state, who, target, power.damage)
    # Someone who is raised comes back in great pain, so the boxes are all that healing is worth.
    healable = monitor.healable(target)
    return Memo(lambda successes: min(healable, power.healing(successes)))


def _resisted(landed: Mapping[int, float], resistance: Plan) -> Mapping[int, float]:
    """The same by the successes that are rolled, before the save cancels any."""

    # Put off, since a save may be too large to have odds, and only the search for a pool allows for that.
    @cache
    def saves() -> list[tuple[int, float]]:
        return list(chances.net_successes(resistance).mapped(partial(max, 0)).items())

    def mean(successes: int) -> float:
        return sum([chance * landed[successes - saved] for saved, chance in saves() if saved < successes])

    return Memo(mean)
