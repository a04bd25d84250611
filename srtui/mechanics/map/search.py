"""The cheapest ways from one square. Costs are in half squares."""

from collections.abc import Iterator, Mapping, Set
from heapq import heappop, heappush
from itertools import chain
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
    """The ways that cost no more than `most` and enter none of the barred. Crowded squares count as rough.

    Looping over it gives the squares, the cheapest first. It spreads only as far as it has been asked to.
    """

    def __init__(
        self, steps: Steps, start: Square, barred: Set[Square], crowded: Set[Square], most: float
    ) -> None:
        self.ways: Ways = {start: (0, 0, start)}
        """Final for each square that has been given."""
        self.given: dict[Square, int] = {}
        """With their costs."""
        self._rest = self._spread(steps, start, {*barred} - {start}, crowded, most)

    def __iter__(self) -> Iterator[Square]:
        return chain(self.given, self._rest)

    def finished(self) -> Ways:
        for _ in self._rest:
            pass
        return self.ways

    def _spread(
        self, steps: Steps, start: Square, closed: set[Square], crowded: Set[Square], most: float
    ) -> Iterator[Square]:
        ways, given, queue = self.ways, self.given, [(0, 0, start)]
        while queue:
            cost, slants, square = heappop(queue)
            if square in closed:
                continue
            closed.add(square)
            given[square] = cost
            yield square
            for other, usual, doubled, slant in steps[square] if cost + 2 <= most else ():
                if other in closed or (further := cost + (doubled if other in crowded else usual)) > most:
                    continue
                # Of equal ways, the straightest is the one that the table would expect.
                way, known = (further, slants + slant, square), ways.get(other)
                if not known or way < known:
                    ways[other] = way
                    heappush(queue, (further, way[1], other))
