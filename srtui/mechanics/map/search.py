"""The cheapest ways across a terrain. Costs are in half squares, and `heavy` ground costs double."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush

from srtui.mechanics.map.measure import STRAIGHT
from srtui.mechanics.map.terrain import Terrain, Zone
from srtui.text.display import Square

Ways = dict[Square, tuple[int, int, Square]]
"""For each square: the cost of getting there, the diagonal steps among that, and the square before it."""


class Search:
    """The ways from one square that enter none of the barred.

    It spreads only as far as it has been asked to, so one search serves every budget.
    """

    def __init__(self, terrain: Terrain, start: Square, barred: Zone, heavy: Zone) -> None:
        self._terrain, self._start, self._heavy = terrain, start, heavy
        self._due = defaultdict[int, Zone](int, {0: terrain.bits[start]})
        self._open = terrain.clear & ~barred | terrain.bits[start]
        self._within: list[Zone] = []
        """By cost: the squares that cost no more."""

    def within(self, most: float, goal: Zone = 0) -> Zone:
        """The squares that cost no more. It may leave out those that cost more than the `goal`."""
        within, due, heavy, diagonal = self._within, self._due, self._heavy, self._terrain.diagonal
        reached = within[-1] if within else 0
        while due and (cost := len(within)) <= most and not reached & goal:
            if ring := due.pop(cost, 0) & self._open & ~reached:
                reached |= ring
                straight, slanting = self._terrain.beside(ring)
                due[cost + STRAIGHT] |= straight & ~heavy
                due[cost + diagonal] |= slanting & ~heavy
                due[cost + 2 * STRAIGHT] |= straight & heavy
                due[cost + 2 * diagonal] |= slanting & heavy
            within.append(reached)
        return within[int(most)] if most < len(within) else reached

    def cost_of(self, zone: Zone) -> int:
        """Of the cheapest in it. It has spread so far already."""
        return bisect_left(self._within, True, key=lambda reached: bool(reached & zone))

    def ways_to(self, end: Square) -> Ways:
        """For the squares on a cheapest way to one that it has spread to."""
        bits, steps, within = self._terrain.bits, self._terrain.steps, self._within
        costs, queue = {end: self.cost_of(bits[end])}, [end]
        entries: dict[Square, list[tuple[int, Square]]] = {}
        for square in queue:
            cost, times, entries[square] = costs[square], 2 if bits[square] & self._heavy else 1, []
            for before, step, slant in steps[square]:
                if (earlier := cost - times * step) >= 0 and within[earlier] & bits[before]:
                    entries[square].append((slant, before))
                    if before not in costs:
                        costs[before] = earlier
                        queue.append(before)
        ways: Ways = {self._start: (0, 0, self._start)}
        for square in sorted(costs, key=costs.__getitem__)[1:]:
            # Of equal ways, the straightest is the one that the table would expect.
            slants, before = min([(ways[before][1] + slant, before) for slant, before in entries[square]])
            ways[square] = costs[square], slants, before
        return ways


def daring(terrain: Terrain, start: Square, barred: Zone, heavy: Zone, hazards: Zone, wary: bool) -> Ways:
    """The ways to everywhere, hazards and all. If `wary`, fewer hazards outrank a shorter walk."""
    ways: Ways = {}
    queue = [(0, 0, 0, 0, start, start)]
    while queue:
        _, cost, perils, slants, square, before = heappop(queue)
        if square in ways:
            continue
        ways[square] = cost, slants, before
        for other, step, slant in terrain.steps[square]:
            if other not in ways and not (bit := terrain.bits[other]) & barred:
                further = cost + (2 * step if bit & heavy else step)
                dared = perils + 1 if bit & hazards else perils
                heappush(queue, (dared if wary else 0, further, dared, slants + slant, other, square))
    return ways


def drawing_in(terrain: Terrain, goal: Square, shunned: Zone) -> Iterator[tuple[int, Zone]]:
    """The squares from which a walk to the goal costs just so much, the cheapest first, and that cost.

    Such a walk may start on one of the shunned, but crosses none.
    """
    due, left = {0: terrain.bits[goal]}, terrain.clear
    while due:
        if not (ring := due.pop(cost := min(due)) & left):
            continue
        yield cost, ring
        left ^= ring
        crossed = ring & ~shunned if cost else ring
        for times, ground in (1, crossed & ~terrain.rough), (2, crossed & terrain.rough):
            for step, zone in zip((STRAIGHT, terrain.diagonal), terrain.beside(ground), strict=True):
                if zone:
                    due[cost + times * step] = due.get(cost + times * step, 0) | zone
