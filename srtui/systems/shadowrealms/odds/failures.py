"""How many committed dice fail on average, exactly.

Each die thrown starts a chain: a run of 20s, which may be empty, that ends in a face from 1 to 19. Chains are
independent, so whether a die is rerolled depends only on how many dice each other chain puts ahead of it.
"""

from functools import lru_cache
from itertools import accumulate, chain
from operator import mul

from srtui.systems.shadowrealms.odds.chances import lowest_successes
from srtui.systems.shadowrealms.rules.roll import Plan

Counts = list[float]
"""The chance of 0, 1, 2 and so on."""


def expected_failures(plan: Plan) -> float:
    """With the dice that the five-dice cap leaves out."""
    if plan.called is not None:
        return plan.dice - min(plan.called, plan.pool)
    thrown = (
        chance * _failures(plan.pool, need, plan.levels, plan.full_advantage)
        for need, chance in lowest_successes(plan).items()
    )
    return plan.dice - plan.pool + sum(thrown)


@lru_cache(maxsize=4096)
def _failures(pool: int, need: int, levels: int, full: bool) -> float:
    fails = (need - 1) / 20
    rerolled_failures = rerolled_successes = 0.0
    if full:
        # Each level of Disadvantage spares the highest failed die from its reroll.
        spared = (_among_first(pool, -levels, face, range(face + 1, need)) for face in range(1, need))
        rerolled_failures = pool * fails - sum(spared) if levels < 0 else pool * fails
    elif levels > 0:
        rerolled_failures = sum(_among_first(pool, levels, face, range(1, face)) for face in range(1, need))
    if levels < 0:
        # With Full Advantage, each failed die cancels a level.
        lowest = 1 if full else need
        rerolled_successes = sum(
            _among_first(pool, -levels, face, range(lowest, face)) for face in range(need, 21)
        )
    return pool * fails - rerolled_failures * (1 - fails) + rerolled_successes * fails


def _among_first(pool: int, picks: int, face: int, ahead: range) -> float:
    """How many committed dice, on average, show `face` and are among the first `picks` in line.

    Faces in `ahead` come before it. When the line runs from low to high, equal faces on earlier dice do too;
    from high to low, those on later dice and on added ones.
    """
    line = _line(picks, face, ahead)
    line.lengthen(pool)
    before, leaves_room = chain(*line.earlier[:pool]), chain(*reversed(line.room[:pool]))
    return sum(map(mul, before, leaves_room)) / 20


class _Line:
    """How many dice come before one that shows `face`. Each pool builds on the one before."""

    def __init__(self, picks: int, face: int, ahead: range) -> None:
        share = len(ahead) / 19
        plain = [1 - share, share]
        if ahead.start > face:
            added = share + 1 / 19 - 1 / 20
            one_side, other_side, own = [1 - added, added], [1 - share - 1 / 19, share + 1 / 19], [1.0]
        elif face == 20:
            one_side, other_side, own = _sum(plain, [19 / 20, 1 / 20], 3), plain, plain
        else:
            one_side, other_side, own = [1 - share - 1 / 20, share + 1 / 20], plain, [1.0]
        self._picks, self._one_side, self._other_side, self._later = picks, one_side, other_side, [1.0]
        self.earlier = [(own + [0.0] * picks)[:picks]]
        """By the number of earlier chains: the dice that they and its own put ahead of it."""
        self.room = [[1.0] * picks]
        """By the number of later chains: the chance that it is picked all the same, for each such count."""

    def lengthen(self, pool: int) -> None:
        picks = self._picks
        while len(self.earlier) < pool:
            self.earlier.append(_sum(self.earlier[-1], self._one_side, picks))
            self._later = _sum(self._later, self._other_side, picks)
            at_most = list(accumulate(self._later))
            self.room.append([at_most[min(picks - 1 - n, len(at_most) - 1)] for n in range(picks)])


_line = lru_cache(maxsize=512)(_Line)


def _sum(first: Counts, second: Counts, below: int) -> Counts:
    total = [0.0] * min(below, len(first) + len(second) - 1)
    for one, chance in enumerate(first):
        for other, share in enumerate(second[: below - one]):
            total[one + other] += chance * share
    return total
