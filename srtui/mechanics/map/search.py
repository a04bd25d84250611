"""The cheapest ways from one square. Costs are in half squares."""

from collections.abc import Mapping, Set
from heapq import heappop, heappush
from typing import NamedTuple

from srtui.text.display import Square

Ways = dict[Square, tuple[int, int, Square]]
"""For each square: the cost of getting there, the diagonal steps among that, and the square before it."""


class Stride(NamedTuple):
    """A step to a neighbor."""

    to: Square
    cost: int
    doubled: int
    """Its cost if the ground were rough."""
    slant: int
    """1 for a diagonal."""


class Search:
    """It enters none of the barred squares, and crosses the crowded ones as rough ground."""

    def __init__(
        self,
        steps: Mapping[Square, tuple[Stride, ...]],
        start: Square,
        barred: Set[Square],
        crowded: Set[Square],
    ) -> None:
        self._steps, self._start, self._barred, self._crowded = steps, start, barred, crowded
        self._found: dict[float, Ways] = {}

    def within(self, most: float) -> Ways:
        """All the ways that cost no more."""
        if most not in self._found:
            self._found[most] = self._spread(most, None)
        return self._found[most]

    def as_far_as(self, end: Square, most: float) -> Ways:
        """Enough of them to have the way to `end`, if it has one. Mostly that has just been found."""
        for ways in self._found.values():
            if end in ways and ways[end][0] <= most:
                return ways
        return self._spread(most, end)

    def _spread(self, most: float, end: Square | None) -> Ways:
        steps, crowded, closed = self._steps, self._crowded, set(self._barred)
        closed.discard(self._start)
        ways: Ways = {self._start: (0, 0, self._start)}
        queue = [(0, 0, self._start)]
        while queue:
            cost, slants, square = heappop(queue)
            if square == end or cost + 2 > most:
                break
            if square in closed:
                continue
            closed.add(square)
            for other, usual, doubled, slant in steps[square]:
                if other in closed or (further := cost + (doubled if other in crowded else usual)) > most:
                    continue
                # Of equal ways, the straightest is the one that the table would expect.
                way, known = (further, slants + slant, square), ways.get(other)
                if not known or way < known:
                    ways[other] = way
                    heappush(queue, (further, way[1], other))
        return ways
