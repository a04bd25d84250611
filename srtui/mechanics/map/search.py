"""The cheapest ways from one square. Costs are in half squares."""

from collections.abc import Iterator, Mapping, Set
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


Steps = Mapping[Square, tuple[Stride, ...]]


class Search:
    """The ways that enter none of the barred. Crowded squares count as rough.

    It spreads only as far as it has been asked to, so one search serves every budget.
    """

    def __init__(self, steps: Steps, start: Square, barred: Set[Square], crowded: Set[Square]) -> None:
        self.ways: Ways = {start: (0, 0, start)}
        """Final for each square that has been given."""
        self._steps, self._crowded, self._closed = steps, crowded, {*barred} - {start}
        self._queue = [(0, 0, start)]
        self._given: list[Square] = []

    def within(self, most: float) -> Iterator[Square]:
        """The squares that cost no more, the cheapest first."""
        for square in self._given:
            if self.ways[square][0] > most:
                return
            yield square
        yield from self._spread(most)

    def costs(self, most: float) -> dict[Square, int]:
        """Of all those squares."""
        for _ in self._spread(most):
            pass
        return {square: way[0] for square, way in self.ways.items() if way[0] <= most}

    def _spread(self, most: float) -> Iterator[Square]:
        ways, queue, closed, crowded = self.ways, self._queue, self._closed, self._crowded
        while queue and queue[0][0] <= most:
            cost, slants, square = heappop(queue)
            if square in closed:
                continue
            closed.add(square)
            for other, usual, doubled, slant in self._steps[square]:
                if other not in closed:
                    further = cost + (doubled if other in crowded else usual)
                    # Of equal ways, the straightest is the one that the table would expect.
                    way, known = (further, slants + slant, square), ways.get(other)
                    if not known or way < known:
                        ways[other] = way
                        heappush(queue, (further, way[1], other))
            self._given.append(square)
            yield square
