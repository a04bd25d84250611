"""Which square a combatant on the map would attack from."""

from collections.abc import Iterable, Sequence
from itertools import count

from srtui.engine.state import UP
from srtui.mechanics.map import positions
from srtui.mechanics.map.board import Reach
from srtui.mechanics.map.routes import Routes, straightest
from srtui.mechanics.map.state import AnyMapState, MapCombatant
from srtui.mechanics.map.terrain import Zone
from srtui.text.display import Square

_TOO_CLOSE, _FAR_ENOUGH = 2, 5
"""An archer backs away from a foe this near, and until it is this far."""
_IN_COMPANY = 2
"""As it does, it would rather stay this near a friend."""


class Footing:
    """It holds until somebody moves or acts."""

    def __init__(self, state: AnyMapState, who: MapCombatant, here: Square) -> None:
        self._state, self._who, self._here = state, who, here
        self._terrain = positions.terrain_of(state)
        self._own = self._terrain.bits[here]
        self._ways: Routes | None = None

    def bears_on(self, there: Square, reach: Reach) -> bool:
        """From where it stands."""
        return self._terrain.any_bears_on(there, reach.most, self._own)

    def could_bear_on(self, there: Square, reach: Reach) -> bool:
        """From there, or after a safe walk."""
        return self.bears_on(there, reach) or self._routes().any_bears_on(there, reach.most)

    def best(
        self, target: MapCombatant, there: Square, reach: Reach, shunned: Sequence[MapCombatant]
    ) -> Square:
        """It keeps its distance from the `shunned`."""
        hostile, perilous = target.side != self._who.side, self._is_perilous()
        could_stay = not perilous and self.bears_on(there, reach)
        if could_stay and (not hostile or self._is_content(target, there, reach, shunned)):
            return self._here
        routes, picky = self._routes(), hostile and self._who.sheet.tactic != "nearest"
        # A blow has few squares to come from, so the search can stop at the first of them.
        among = routes.safe() if reach.ranged or reach.most is None else routes.free
        zone = self._terrain.bearing_on(there, reach.most, among & ~(self._own if perilous else 0))
        if picky and reach.ranged:
            zone = zone & self._at_ease(there, reach) or zone
            zone = self._out_of_harm(zone, shunned) if zone and shunned else zone
        flanks = self._flanking(zone, target) if picky and not reach.ranged else 0
        ends = routes.cheapest(flanks) or routes.cheapest(zone)
        return straightest(ends, there) if ends else self._here

    def off_hazard(self) -> Square:
        if not self._is_perilous():
            return self._here
        return min(self._routes().cheapest(~self._own), default=self._here)

    def _is_perilous(self) -> bool:
        """It knows of any hazard that it is standing on."""
        return self._here in positions.board_of(self._state).hazards

    def _routes(self) -> Routes:
        if self._ways is None:
            state, who = self._state, self._who
            self._ways = Routes(state, who, self._here, budget=state.system.movement(state, who))
        return self._ways

    def _is_content(
        self, target: MapCombatant, there: Square, reach: Reach, shunned: Sequence[MapCombatant]
    ) -> bool:
        """Whether it stays where it is, though it may not be the best square."""
        state, who, terrain = self._state, self._who, self._terrain
        if who.sheet.tactic in ("nearest", "guard"):
            return True
        # A step may cost it something that it could attack with.
        pays = state.system.price_of_walk(state, who, 1)
        if not reach.ranged:
            return bool(pays or not self._has_a_friend_by(there) or self._flanking(self._own, target))
        at_ease = self._at_ease(there, reach)
        if not at_ease & self._own:
            return bool(pays) and not terrain.any_bears_on(there, reach.most, at_ease & self._routes().safe())
        return bool(pays) or not terrain.near(self._squares(shunned), _TOO_CLOSE) & self._own

    def _at_ease(self, there: Square, reach: Reach) -> Zone:
        """From where a shot has no penalty for its range."""
        return self._terrain.in_range(there, reach.best) & ~self._terrain.in_range(there, reach.least - 1)

    def _out_of_harm(self, zone: Zone, shunned: Sequence[MapCombatant]) -> Zone:
        """First what isn't too close to them, then what is nearest a friend, then what is far enough."""
        near, foes, friends = self._terrain.near, self._squares(shunned), self._friends()
        for apart in range(1, _TOO_CLOSE + 1):
            zone = zone & ~near(foes, apart) or zone
        if friends:
            zone = next(filter(None, (zone & near(friends, apart) for apart in count(_IN_COMPANY))))
        for apart in range(_TOO_CLOSE + 1, _FAR_ENOUGH):
            zone = zone & ~near(foes, apart) or zone
        return zone

    def _flanking(self, zone: Zone, target: MapCombatant) -> Zone:
        state, terrain = self._state, self._terrain
        squares = terrain.squares(zone)
        return terrain.zone(one for one in squares if state.system.flanks(state, self._who, one, target))

    def _has_a_friend_by(self, there: Square) -> bool:
        return bool(self._terrain.zone(self._friends()) & self._terrain.in_range(there, 1))

    def _friends(self) -> list[Square]:
        return self._squares([one for one in self._state.side(self._who.side) if one is not self._who])

    def _squares(self, others: Iterable[MapCombatant]) -> list[Square]:
        state = self._state
        return [square for one in others if one.status == UP and (square := positions.square_of(state, one))]
