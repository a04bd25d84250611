"""Whom a combatant can get at in its turn, and the walks that it takes. With no map, it can get at anyone."""

from collections.abc import Sequence
from typing import TypeVar

from srtui.commands import arguments
from srtui.commands.deeds import Deed, Deeds
from srtui.engine.state import UP, Combatant
from srtui.mechanics.map import positions
from srtui.mechanics.map.board import Aimed, Reach
from srtui.mechanics.map.state import AnyMapState, MapCombatant
from srtui.mechanics.tactics import approach
from srtui.mechanics.tactics.footing import Footing
from srtui.text.display import Square

C = TypeVar("C", bound=Combatant)

AREA_CATCHES, _BUNCHED = 2, 2
"""How many foes an area with no radius is taken to catch; and on a map, how near the first they must be."""
TOUCH, NEARBY = Reach(1), Reach(6, ranged=True)
"""A special has no range of its own. These are for one that helps, and for one that harms."""


class Field:
    """For one turn."""

    def __init__(self, state: AnyMapState, who: MapCombatant, foes: Sequence[Combatant]) -> None:
        self._state, self._who, self._foes = state, who, foes
        self.mapped = who.square is not None and positions.square_of(state, who) is not None
        self.acted = False
        self._stance: Footing | None = None

    def reach(self, thing: Aimed) -> Reach:
        """Of an attack, a power or a spell."""
        return self._state.system.reach(self._state, self._who, thing) if self.mapped else TOUCH

    def can(self, target: Combatant, reach: Reach) -> bool:
        """Whether it is within reach, now or after a walk."""
        if not self.mapped or not (there := self.square_of(target)):
            return True
        return self._footing().could_bear_on(there, reach)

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
            shunned = [self._known(foe) for foe in self._foes] if shy else ()
            yield from self._walk(self._footing().best(self._known(target), there, reach, shunned))
            if self._who.status != UP or not self._footing().bears_on(there, reach):
                return
            deed = self._with_those_in_reach(deed, reach)
        self.acted = True
        yield deed
        self._stance = None

    def advance(self, goals: Sequence[Combatant]) -> Deeds:
        """Spend what is left of the turn on getting nearer to one of them."""
        known = list(map(self._known, goals))
        yield from self._walk(approach.nearer(self._state, self._who, known, self._usual_reach) or self._here)

    def follow_up(self, foes: Sequence[Combatant]) -> Deeds:
        """Close on the next foe if none is within its usual reach. That ends its turn."""
        self.acted = True
        if self.mapped and self._who.sheet.tactic != "guard":
            reach, bears_on = self._usual_reach, self._footing().bears_on
            if not any(bears_on(there, reach) for there in map(self.square_of, foes) if there):
                yield from self.advance(foes)

    def leave_hazard(self) -> Deeds:
        return self._walk(self._footing().off_hazard())

    def square_of(self, who: Combatant) -> Square | None:
        return positions.square_of(self._state, self._state.combatants.get(who.id, self._who))

    def _known(self, who: Combatant) -> MapCombatant:
        return self._state.combatants.get(who.id, self._who)

    @property
    def _usual_reach(self) -> Reach:
        """Of its first attack. One with none fights from afar, if at all."""
        return next(map(self.reach, arguments.attacks_of(self._who)), NEARBY)

    @property
    def _here(self) -> Square:
        assert self._who.square
        return self._who.square

    def _with_those_in_reach(self, deed: Deed, reach: Reach) -> Deed:
        """It has walked for the sake of the first whom it names."""
        args, bears_on = dict(deed.args), self._footing().bears_on
        for name, named in deed.args.items():
            if isinstance(named, list) and named[1:]:
                args[name] = [one for one in named if bears_on(self.square_of(one) or self._here, reach)]
        return Deed(deed.command, args)

    def _around(self, foe: Combatant) -> Sequence[Square]:
        square = self.square_of(foe)
        return (square, *positions.board_of(self._state).neighbors(square)) if square else ()

    def _footing(self) -> Footing:
        if self._stance is None:
            self._stance = Footing(self._state, self._who, self._here)
        return self._stance

    def _walk(self, square: Square) -> Deeds:
        if square != self._here:
            yield Deed("move", {"who": self._who, "square": square})
            self._stance = None
