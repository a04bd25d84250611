"""The ways that a combatant could walk. Costs are in half squares until they leave this module."""

from collections.abc import Iterable
from functools import cached_property
from math import dist, inf

from srtui.engine.encounter import PARTY
from srtui.mechanics.map import fog, positions, search
from srtui.mechanics.map.board import Reach
from srtui.mechanics.map.measure import whole
from srtui.mechanics.map.search import Ways
from srtui.mechanics.map.state import AnyMapState, MapCombatant
from srtui.mechanics.map.terrain import Zone
from srtui.records import frozen
from srtui.text.display import Square


@frozen
class Route:
    squares: list[Square]
    """Each one that it enters."""
    costs: list[int]
    """Of getting as far as each."""

    @property
    def cost(self) -> int:
        return self.costs[-1] if self.costs else 0


def straightest(ends: Iterable[Square], goal: Square) -> Square:
    """Of squares that are otherwise as good, the one that a table would pick."""
    return min(ends, key=lambda end: (dist(end, goal), end))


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
        system, self._start, self._state, self._who = state.system, start, state, who
        self._board = fog.known_board(state) if in_fog else positions.board_of(state)
        self._terrain = terrain = self._board.terrains[system.diagonal]
        self._hazards = terrain.zone(positions.hazards_known_to(state, who))
        self.left = system.movement(state, who) if budget is None and state.running else budget
        """None outside of rounds, where time is free."""
        self.held = positions.standing(state, but=who)
        if in_fog:
            self.held = {square: other for square, other in self.held.items() if not other.fogged}
        taken = terrain.zone(self.held)
        if system.squeezes_past:
            self._blocked, self._heavy = 0, terrain.rough | taken
        else:
            foes = [square for square, other in self.held.items() if other.side != who.side]
            self._blocked, self._heavy = terrain.zone(foes), terrain.rough
        self.free = terrain.in_range(start, self.left) & ~(taken | self._hazards) | terrain.bits[start]
        """Where it might stop, by what can be told without a search."""
        self._most = inf if self.left is None else 2 * self.left
        self._search = self._board.searches[terrain, start, self._blocked | self._hazards, self._heavy]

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

    def nearest_within(self, target: Square, reach: Reach) -> list[Square]:
        """The cheapest safe squares of those."""
        ends = (end for end in self._terrain.squares(self.safe()) if self.within(end, target, reach))
        return self.cheapest(self._terrain.zone(ends))

    def allows(self, cost: int) -> bool:
        return self.left is None or cost <= self.left

    def reachable(self) -> set[Square]:
        """Through hazards or not."""
        near = (square for square, way in self._shortest.items() if self.allows(whole(way[0])))
        return {square for square in near if square not in self.held and square != self._start}

    def safe(self) -> Zone:
        """Where it could stop without entering a hazard that it knows. Its own square is among them."""
        return self._search.within(self._most) & self.free

    def cheapest(self, zone: Zone) -> list[Square]:
        """Those of its safe squares that cost the least, in whole squares."""
        if not (zone := zone & self.free) or not self._search.within(self._most, zone) & zone:
            return []
        least = whole(self._search.cost_of(zone))
        return list(self._terrain.squares(zone & self._search.within(2 * least)))

    def any_bears_on(self, end: Square, most: int | None) -> bool:
        """Whether a safe square has it in range and in sight. Mostly the first in range does."""
        terrain = self._terrain
        near = terrain.in_range(end, most) & self.free
        return bool(near) and (
            terrain.any_bears_on(end, most, near & self._search.within(self._most, near))
            or terrain.any_bears_on(end, most, self.safe())
        )

    def is_safe(self, square: Square) -> bool:
        return bool(self.safe() & self._terrain.bits[square])

    def closest_to(self, goal: Square, over_hazards: bool = False) -> tuple[Square, float]:
        """The safe square from which the walk to the goal is shortest, and its length.

        With no way there, it is its own.
        """
        for cost, ring in search.drawing_in(self._terrain, goal, 0 if over_hazards else self._hazards):
            if ring & self.safe():
                return straightest(self.cheapest(ring), goal), whole(cost)
        return self._start, inf

    def to(self, end: Square) -> Route | None:
        """Around the hazards that it knows of if it has the movement for that, or else the shortest way."""
        goal = self._terrain.bits[end]
        if self._search.within(self._most, goal) & goal:
            ways = self._search.ways_to(end)
        elif end in self._shortest:
            ways = self._safest if self.allows(whole(self._safest[end][0])) else self._shortest
        else:
            return None
        squares = [end]
        while squares[-1] != self._start:
            squares.append(ways[squares[-1]][2])
        entered = list(reversed(squares[:-1]))
        return Route(entered, [whole(ways[square][0]) for square in entered])

    @cached_property
    def _shortest(self) -> Ways:
        return self._daring(wary=False)

    @cached_property
    def _safest(self) -> Ways:
        return self._daring(wary=True)

    def _daring(self, wary: bool) -> Ways:
        return search.daring(self._terrain, self._start, self._blocked, self._heavy, self._hazards, wary)
