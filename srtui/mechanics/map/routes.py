"""The ways that a combatant could walk. Costs are in half squares until they leave this module."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from heapq import heappop, heappush
from itertools import chain
from math import dist, inf

from srtui.engine.encounter import PARTY
from srtui.mechanics.map import fog, positions
from srtui.mechanics.map.board import Reach, whole
from srtui.mechanics.map.search import Ways
from srtui.mechanics.map.state import AnyMapState, MapCombatant
from srtui.records import frozen
from srtui.text.display import Square

_NOWHERE = frozenset[Square]()


@frozen
class Route:
    squares: list[Square]
    """Each one that it enters."""
    costs: list[int]
    """Of getting as far as each."""

    @property
    def cost(self) -> int:
        return self.costs[-1] if self.costs else 0


class Routes:
    """From where a combatant stands. The budget is by default the movement that leaves it an attack."""

    def __init__(
        self,
        state: AnyMapState,
        who: MapCombatant,
        start: Square,
        budget: int | None = None,
        in_fog: bool = False,
    ) -> None:
        system, self._start = state.system, start
        self._state, self._who, self._diagonal = state, who, system.diagonal
        self._board = fog.known_board(state) if in_fog else positions.board_of(state)
        self._hazards = positions.hazards_known_to(state, who)
        self.left = system.movement(state, who) if budget is None and state.running else budget
        """None outside of rounds, where time is free."""
        self.held = {square: other for square, other in positions.standing(state).items() if other is not who}
        if in_fog:
            self.held = {square: other for square, other in self.held.items() if not other.fogged}
        if system.squeezes_past:
            self._blocked, self._crowded = _NOWHERE, frozenset(self.held)
        else:
            foes = [square for square, other in self.held.items() if other.side != who.side]
            self._blocked, self._crowded = frozenset(foes), _NOWHERE
        self._most = inf if self.left is None else 2 * self.left
        self._barred = self._blocked | self._hazards
        self._search = self._board.search(self._diagonal, start, self._barred, self._crowded)

    @classmethod
    def at_a_dash(cls, state: AnyMapState, who: MapCombatant, start: Square) -> "Routes":
        """All that `move` allows."""
        return cls(state, who, start, state.system.dash(state, who) if state.running else None)

    @cached_property
    def as_seen(self) -> "Routes | None":
        """For one of the party in fog: its ways as its player knows them, which it takes if it can."""
        if self._who.side != PARTY or not self._state.explored:
            return None
        return Routes(self._state, self._who, self._start, self.left, in_fog=True)

    def within(self, square: Square, target: Square, reach: Reach) -> bool:
        """Whether it could attack from there, on the map that these ways are on."""
        return positions.within(self._state, square, target, reach) and self._board.in_sight(square, target)

    def allows(self, cost: int) -> bool:
        return self.left is None or cost <= self.left

    def reachable(self) -> set[Square]:
        """Through hazards or not."""
        near = (square for square, way in self._shortest.items() if self.allows(whole(way[0])))
        return {square for square in near if square not in self.held and square != self._start}

    def safe(self) -> dict[Square, int]:
        """Where it could stop without entering a hazard that it knows, and the cost. Its own is at 0."""
        return self._safe

    def any_safe(self, wanted: Callable[[Square], bool], goal: Square) -> bool:
        """Whether one of those squares is wanted. Heading straight for the goal mostly saves a search."""
        found = filter(wanted, chain(self._beeline(goal), self._search.within(self._most)))
        return any(square == self._start or square not in self.held for square in found)

    def _beeline(self, goal: Square) -> Iterator[Square]:
        """For as long as a step that it can afford brings it nearer."""
        steps, square, cost = self._board.steps(self._diagonal), self._start, 0
        while True:
            nearest, best = dist(square, goal), None
            for step in steps[square]:
                if (apart := dist(step.to, goal)) < nearest and step.to not in self._barred:
                    nearest, best = apart, step
            if not best:
                return
            cost += best.doubled if best.to in self._crowded else best.cost
            if cost > self._most:
                return
            yield (square := best.to)

    def cheapest_safe(self, squares: Iterable[Square]) -> dict[Square, int]:
        """What `safe` has for the cheapest of these. It searches no further than that."""
        wanted = {
            one for one in squares if one == self._start or not (one in self.held or one in self._hazards)
        }
        search = self._search
        if not wanted or not (first := next(filter(wanted.__contains__, search.within(self._most)), None)):
            return {}
        cost = whole(search.ways[first][0])
        return dict.fromkeys(wanted.intersection(search.within(2 * cost)), cost)

    def toward(self, goal: Square) -> Square | None:
        """The safe square from which the walk to the goal is shortest; None if that is its own."""
        walks, safe = self._board.walks_to(goal, self._diagonal, self._hazards), self._safe
        best = min(safe, key=lambda square: (walks.get(square, inf), safe[square]))
        return None if best == self._start else best

    def to(self, end: Square) -> Route | None:
        """Around the hazards that it knows of if it has the movement for that, or else the shortest way."""
        ways = self._search.ways
        if end not in self._search.within(self._most):
            if end not in self._shortest:
                return None
            ways = self._safest if self.allows(whole(self._safest[end][0])) else self._shortest
        squares = [end]
        while squares[-1] != self._start:
            squares.append(ways[squares[-1]][2])
        entered = list(reversed(squares[:-1]))
        return Route(entered, [whole(ways[square][0]) for square in entered])

    @cached_property
    def _safe(self) -> dict[Square, int]:
        costs = self._search.costs(self._most)
        free = {square: whole(cost) for square, cost in costs.items() if square not in self.held}
        return {self._start: 0} | free

    @cached_property
    def _shortest(self) -> Ways:
        return self._daring(wary=False)

    @cached_property
    def _safest(self) -> Ways:
        return self._daring(wary=True)

    def _daring(self, wary: bool) -> Ways:
        """The ways to everywhere, hazards and all. If `wary`, fewer hazards outrank a shorter walk."""
        steps = self._board.steps(self._diagonal)
        ways: Ways = {}
        queue = [(0, 0, 0, 0, self._start, self._start)]
        while queue:
            _, cost, perils, slants, square, before = heappop(queue)
            if square in ways:
                continue
            ways[square] = cost, slants, before
            for other, usual, doubled, slant in steps[square]:
                if other not in ways and other not in self._blocked:
                    further = cost + (doubled if other in self._crowded else usual)
                    dared = perils + 1 if other in self._hazards else perils
                    heappush(queue, (dared if wary else 0, further, dared, slants + slant, other, square))
        return ways
