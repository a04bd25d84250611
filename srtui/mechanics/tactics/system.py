"""The base class of a game whose combatants can play their own turns."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TypeVar, cast

from srtui.commands.deeds import Deed, Deeds
from srtui.dice.source import Dice
from srtui.engine.state import UP
from srtui.mechanics.map.state import AnyMapState, MapCombatant
from srtui.mechanics.map.system import MapSystem
from srtui.mechanics.tactics import targets
from srtui.mechanics.tactics.field import Field

S = TypeVar("S", bound=AnyMapState)
C = TypeVar("C", bound=MapCombatant)

PRONE = "prone"


class TacticsSystem(MapSystem[S, C]):
    @abstractmethod
    def deeds(self, state: S, who: C, foes: Sequence[C], field: Field) -> Deeds:
        """What it does against these foes, of which there is at least one. It acts through `field.act`."""

    def get_up(self, state: S, who: C) -> Deeds:
        """It is prone until it stands, and able to move."""
        yield Deed("clear", {"who": who, "name": PRONE})

    def foes_of(self, state: S, who: C, luck: Dice) -> Sequence[C]:
        return cast("list[C]", targets.foes_of(state, who, luck))

    def turn(self, state: S, who: C, foes: Sequence[C]) -> Deeds:
        field = Field(state, who, foes)
        if who.afflictions and self._would_get_up(state, who):
            return self._from_the_ground(state, who, foes, field)
        if foes and not field.mapped:
            return self.deeds(state, who, foes, field)
        return self._deeds_and_walks(state, who, foes, field)

    def _would_get_up(self, state: S, who: C) -> bool:
        """A time limit or a cause keeps it down, and `clear` would end those too."""
        falls = [held for held in who.afflictions if held.name == PRONE]
        return bool(falls) and all(held.lasting for held in falls) and self.speed(state, who) > 0

    def _from_the_ground(self, state: S, who: C, foes: Sequence[C], field: Field) -> Deeds:
        yield from self.get_up(state, who)
        yield from self._deeds_and_walks(state, who, foes, field)

    def _deeds_and_walks(self, state: S, who: C, foes: Sequence[C], field: Field) -> Deeds:
        if foes:
            yield from self.deeds(state, who, foes, field)
        if not field.mapped or who.status != UP:
            return
        if not field.acted and who.sheet.tactic != "guard":
            yield from field.advance(foes or targets.sought(state, who))
        yield from field.leave_hazard()
