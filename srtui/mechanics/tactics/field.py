"""Where a combatant would stand to do something. With no map, everyone is within its reach."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import filterfalse
from math import dist, inf
from operator import itemgetter
from typing import TypeVar

from srtui.commands import arguments
from srtui.commands.deeds import Deed, Deeds
from srtui.engine.state import UP, Combatant
from srtui.mechanics.map import positions
from srtui.mechanics.map.board import Aimed, Reach
from srtui.mechanics.map.routes import Routes
from srtui.mechanics.map.state import AnyMapState, MapCombatant
from srtui.mechanics.tactics import approach
from srtui.text.display import Square

C = TypeVar("C", bound=Combatant)
_Measure = Callable[[Square], int]

AREA_CATCHES, _BUNCHED = 2, 2
"""How many foes an area with no radius is taken to catch; and on a map, how near the first they must be."""
TOUCH, NEARBY = Reach(1), Reach(6, ranged=True)
"""A special has no range of its own. These are for one that helps, and for one that harms."""
_TOO_CLOSE, _FAR_ENOUGH = 2, 5
"""An archer backs away from a foe this near, and until it is this far."""
_IN_COMPANY = 2
"""As it does, it would rather stay this near a friend."""


class Field:
    """For one turn."""

    def __init__(self, state: AnyMapState, who: MapCombatant, foes: Sequence[Combatant]) -> None:
        self._state, self._who, self._foes = state, who, foes
        self.mapped = positions.square_of(state, who) is not None
        self.acted = False
        self._ways: Routes | None = None

    def reach(self, thing: Aimed) -> Reach:
        """Of an attack, a power or a spell."""
        return self._state.system.reach(self._state, self._who, thing) if self.mapped else TOUCH

    def can(self, target: Combatant, reach: Reach) -> bool:
        """Whether it is within reach, now or after a walk."""
        if not self.mapped or not (there := self.square_of(target)):
            return True
        bears = positions.bears_on(self._state, there, reach)
        return bears(self._here) or (
            self._might_close(there, reach) and self._routes().any_safe(bears, there)
        )

    def within(self, targets: Sequence[C], reach: Reach) -> Sequence[C]:
        return [target for target in targets if self.can(target, reach)] if self.mapped else targets

    def first_within(self, targets: Sequence[C], reach: Reach) -> Sequence[C]:
        """One at most. Nothing is searched for the sake of the others."""
        if not self.mapped:
            return targets[:1]
        for target in targets:
            if self.can(target, reach):
                return [target]
        return []

    def bunched(self, foes: Sequence[C]) -> Sequence[C]:
        """The first, and as many more as an area would catch."""
        if self.mapped and foes and (first := self.square_of(foes[0])):
            apart = self._state.system.distance
            foes = [foe for foe in foes if apart(first, self.square_of(foe) or first) <= _BUNCHED]
        return foes[:AREA_CATCHES]

    def burst(self, foes: Sequence[C], radius: int, reach: Reach) -> tuple[Square | None, Sequence[C]]:
        """The square at which to aim an area so as to catch the most foes and no friend, and those foes."""
        if not self.mapped:
            return None, foes[:AREA_CATCHES]
        state = self._state
        board, here = positions.board_of(state), self._here
        friends = [one.square for one in state.side(self._who.side) if one.present]
        places = [(foe, self.square_of(foe)) for foe in foes]
        found: tuple[Square | None, Sequence[C]] = None, ()
        for middle in dict.fromkeys(near for foe in foes for near in self._around(foe)):
            area = board.area(middle, radius)
            if area.isdisjoint(friends):
                caught = [foe for foe, square in places if square in area]
                if len(caught) > len(found[1]) and positions.within(state, here, middle, reach):
                    found = middle, caught
        return found

    def act(self, deed: Deed, target: Combatant | None = None, reach: Reach = TOUCH) -> Deeds:
        """Walk to the best square for it, and do it, unless something on the way has put a stop to that."""
        if self.mapped and target and (there := self.square_of(target)):
            # An attack was chosen as its best. A fighter who casts is a fighter still.
            shy = reach.ranged and (deed.command == "attack" or self._usual_reach.ranged)
            yield from self._walk(self._stand(target, there, reach, shy))
            if self._who.status != UP or not positions.within(self._state, self._here, there, reach):
                return
            deed = self._with_those_in_reach(deed, reach)
        self.acted = True
        yield deed
        self._ways = None

    def advance(self, goals: Sequence[Combatant]) -> Deeds:
        """Spend what is left of the turn on getting nearer to one of them."""
        state = self._state
        known = [state.combatants[goal.id] for goal in goals]
        yield from self._walk(approach.nearer(state, self._who, known, self._usual_reach) or self._here)

    def follow_up(self, foes: Sequence[Combatant]) -> Deeds:
        """Close on the next foe if none is within its usual reach. That ends its turn."""
        self.acted = True
        if self.mapped and self._who.sheet.tactic != "guard":
            squares, reach = filter(None, map(self.square_of, foes)), self._usual_reach
            if not any(positions.within(self._state, self._here, there, reach) for there in squares):
                yield from self.advance(foes)

    def leave_hazard(self) -> Deeds:
        if self._is_perilous(self._here):
            ways = {square: cost for square, cost in self._safe().items() if square != self._here}
            yield from self._walk(min(ways, key=lambda square: (ways[square], square), default=self._here))

    def square_of(self, who: Combatant) -> Square | None:
        return positions.square_of(self._state, self._state.combatants.get(who.id, self._who))

    @property
    def _usual_reach(self) -> Reach:
        """Of its first attack. One with none fights from afar, if at all."""
        return next(map(self.reach, arguments.attacks_of(self._who)), NEARBY)

    @property
    def _moves_freely(self) -> bool:
        """Whether a step costs it nothing that it could attack with."""
        return not self._state.system.price_of_walk(self._state, self._who, 1)

    @property
    def _here(self) -> Square:
        assert self._who.square
        return self._who.square

    def _with_those_in_reach(self, deed: Deed, reach: Reach) -> Deed:
        """It has walked for the sake of the first whom it names."""

        def is_near(one: Combatant) -> bool:
            return positions.within(self._state, self._here, self.square_of(one) or self._here, reach)

        lists = {name: value for name, value in deed.args.items() if isinstance(value, list)}
        return Deed(
            deed.command,
            {**deed.args, **{name: list(filter(is_near, named)) for name, named in lists.items()}},
        )

    def _around(self, foe: Combatant) -> Sequence[Square]:
        square = self.square_of(foe)
        return (square, *positions.board_of(self._state).neighbors(square)) if square else ()

    def _safe(self) -> dict[Square, int]:
        return self._routes().safe()

    def _routes(self) -> Routes:
        if self._ways is None:
            state, who = self._state, self._who
            self._ways = Routes(state, who, self._here, budget=state.system.movement(state, who))
        return self._ways

    def _might_close(self, there: Square, reach: Reach) -> bool:
        """Most that are too far can be told without a search."""
        system = self._state.system
        furthest = system.movement(self._state, self._who) + (reach.most or 0)
        return reach.most is None or system.distance(self._here, there) <= furthest + 1

    def _is_perilous(self, square: Square) -> bool:
        """It knows of any that it is standing on."""
        return bool(positions.board_of(self._state)[square].hazard)

    def _walk(self, square: Square) -> Deeds:
        if square != self._here:
            yield Deed("move", {"who": self._who, "square": square})
            self._ways = None

    def _stand(self, target: Combatant, there: Square, reach: Reach, shy: bool) -> Square:
        """One who is `shy` keeps its distance."""
        state, here = self._state, self._here
        hostile = target.side != self._who.side
        bears = positions.bears_on(state, there, reach)
        could_stay = bears(here) and not self._is_perilous(here)
        if could_stay and (not hostile or self._is_content(target, there, reach, shy)):
            return here
        picky, routes = hostile and self._who.sheet.tactic != "nearest", self._routes()
        shunned = here if self._is_perilous(here) else None
        if reach.ranged or reach.most is None:
            ways = routes.safe()
            squares = [square for square in filter(bears, ways) if square != shunned]
            for drawback in self._drawbacks(target, there, reach, shy) if picky else ():
                squares = _least(squares, drawback)
        else:
            around = positions.board_of(state).area(there, reach.most)
            near = [square for square in filter(bears, around) if square != shunned]
            flanks = [square for square in near if self._flanks(square, target)] if picky else []
            ways = routes.cheapest_safe(flanks) or routes.cheapest_safe(near)
            squares = list(ways)
        return min(squares, key=lambda square: (ways[square], dist(square, there), square), default=here)

    def _is_content(self, target: Combatant, there: Square, reach: Reach, shy: bool) -> bool:
        """Whether it stays where it is, with no look at where else it could stand."""
        state, who, here = self._state, self._who, self._here
        if who.sheet.tactic in ("nearest", "guard"):
            return True
        if reach.ranged:
            awkward, bears = self._awkward(there, reach), positions.bears_on(state, there, reach)
            if not self._moves_freely:
                return not awkward(here) or not any(map(bears, filterfalse(awkward, self._safe())))
            return (not shy or self._from_foes()(here) > _TOO_CLOSE) and not awkward(here)
        return not self._moves_freely or self._from_friends(there) != 1 or self._flanks(here, target)

    def _drawbacks(self, target: Combatant, there: Square, reach: Reach, shy: bool) -> Iterator[_Measure]:
        """Of a square to attack from, the gravest first."""
        if not reach.ranged:
            yield lambda square: not self._flanks(square, target)
            return
        yield self._awkward(there, reach)
        if shy:
            room, from_friends = self._from_foes(), self._from_friends
            yield lambda square: -min(_TOO_CLOSE + 1, room(square))
            yield lambda square: max(_IN_COMPANY, from_friends(square))
            yield lambda square: -min(_FAR_ENOUGH, room(square))

    @cached_property
    def _from_friends(self) -> _Measure:
        friends = [one for one in self._state.side(self._who.side) if one is not self._who]
        return self._from_nearest(friends, 0)

    def _flanks(self, square: Square, target: Combatant) -> bool:
        state = self._state
        return state.system.flanks(state, self._who, square, state.combatants[target.id])

    def _awkward(self, there: Square, reach: Reach) -> Callable[[Square], bool]:
        """A test of whether a shot from a square has a penalty for its range."""
        apart, best = self._distances(there), inf if reach.best is None else reach.best
        return lambda square: not reach.least <= apart[square] <= best

    def _from_foes(self) -> _Measure:
        return self._from_nearest(self._foes, _FAR_ENOUGH)

    def _from_nearest(self, others: Sequence[Combatant], if_none: int) -> _Measure:
        """How far a square is from the nearest of these who is up."""
        squares = [self.square_of(one) for one in others if one.status == UP]
        if not (tables := [self._distances(square) for square in squares if square]):
            return lambda square: if_none
        return lambda square: min(map(itemgetter(square), tables))

    def _distances(self, start: Square) -> Mapping[Square, int]:
        return positions.board_of(self._state).distances(start, self._state.system.diagonal)


def _least(squares: list[Square], drawback: _Measure) -> list[Square]:
    """Those that have the least of it."""
    if len(squares) < 2:
        return squares
    amounts = list(map(drawback, squares))
    least = min(amounts)
    return [square for square, amount in zip(squares, amounts, strict=True) if amount == least]
