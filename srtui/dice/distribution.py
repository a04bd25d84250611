"""The exact chances of a whole number: a total, an amount of damage, a count of successes."""

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

NEGLIGIBLE = 1e-17
"""What `trimmed` cuts from both ends. All that one result loses this way is far below 1e-9."""


class Distribution(NamedTuple):
    lowest: int
    chances: list[float]
    """Of `lowest`, and of each number after it."""

    def items(self) -> Iterator[tuple[int, float]]:
        return ((value, chance) for value, chance in enumerate(self.chances, self.lowest) if chance)

    def as_json(self) -> dict[str, float]:
        return {str(value): chance for value, chance in self.items()}

    @property
    def mean(self) -> float:
        return sum(value * chance for value, chance in self.items())

    def between(self, start: int, stop: int) -> float:
        """The chance of `start` or more, but less than `stop`."""
        return sum(self.chances[max(0, start - self.lowest) : max(0, stop - self.lowest)], 0.0)

    def at_least(self, start: int) -> float:
        return sum(self.chances[max(0, start - self.lowest) :], 0.0)

    def plus(self, amount: int) -> "Distribution":
        return Distribution(self.lowest + amount, self.chances)

    def plus_die(self, sides: int) -> "Distribution":
        sums = [0.0] * sides + list(accumulate(self.chances + [0.0] * (sides - 1)))
        window = zip(sums, sums[sides:], strict=False)
        return Distribution(self.lowest + 1, [(upto - before) / sides for before, upto in window])

    def plus_run(self, again: float) -> "Distribution":
        """After a run of 1s, which may be empty, that goes on each time with this chance."""
        carried, chances = 0.0, []
        for chance in self.chances:
            carried = carried * again + chance * (1 - again)
            chances.append(carried)
        while (carried := carried * again) >= NEGLIGIBLE:
            chances.append(carried)
        return Distribution(self.lowest, chances)

    def mapped(self, rule: Callable[[int], int]) -> "Distribution":
        """After a rule, such as armor or doubling, has changed each value."""
        changed = [(rule(value), chance) for value, chance in self.items()]
        if not changed:
            return NEVER
        lowest, highest = min(changed)[0], max(changed)[0]
        chances = [0.0] * (highest - lowest + 1)
        for value, chance in changed:
            chances[value - lowest] += chance
        return Distribution(lowest, chances)

    def trimmed(self) -> "Distribution":
        start, stop = 0, len(self.chances)
        while start < stop and self.chances[start] < NEGLIGIBLE:
            start += 1
        while start < stop and self.chances[stop - 1] < NEGLIGIBLE:
            stop -= 1
        return Distribution(self.lowest + start, self.chances[start:stop])


def certain(value: int) -> Distribution:
    return Distribution(value, [1.0])


NEVER = Distribution(0, [])


def mixed(cases: Iterable[tuple[float, Distribution]]) -> Distribution:
    """The chances over all cases, from each case's own chance and what it leads to."""
    possible = [(weight, case) for weight, case in cases if weight and case.chances]
    if not possible:
        return NEVER
    if len(possible) == 1 and possible[0][0] == 1:
        return possible[0][1]
    lowest = min([case.lowest for _, case in possible])
    total = [0.0] * (max([case.lowest + len(case.chances) for _, case in possible]) - lowest)
    for weight, case in possible:
        for at, chance in enumerate(case.chances, case.lowest - lowest):
            total[at] += weight * chance
    return Distribution(lowest, total)
