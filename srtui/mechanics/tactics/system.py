"""The base class of a game whose combatants can play their own turns."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TypeVar, cast

from srtui.commands.deeds import Deeds
from srtui.dice.source import Dice
from srtui.engine.state import UP
from srtui.mechanics.map.state import AnyMapState, MapCombatant
from srtui.mechanics.map.system import MapSystem
from srtui.mechanics.tactics import targets
from srtui.mechanics.tactics.field import Field

S = TypeVar("S", bound=AnyMapState)
C = TypeVar("C", bound=MapCombatant)


class TacticsSystem(MapSystem[S, C]):
    @abstractmethod
    def deeds(self, state: S, who: C, foes: Sequence[C], field: Field) -> Deeds:
        """What it does against these foes, of which there is at least one. It acts through `field.act`."""

    def foes_of(self, state: S, who: C, luck: Dice) -> Sequence[C]:
        return cast("list[C]", targets.foes_of(state, who, luck))

    def turn(self, state: S, who: C, foes: Sequence[C]) -> Deeds:
        field = Field(state, who, foes)
        if foes and not field.mapped:
            return self.deeds(state, who, foes, field)
        return self._deeds_and_walks(state, who, foes, field)

    def _deeds_and_walks(self, state: S, who: C, foes: Sequence[C], field: Field) -> Deeds:
        if foes:
            yield from self.deeds(state, who, foes, field)
        if not field.mapped or who.status != UP:
            return
        if not field.acted and who.sheet.tactic != "guard":
            yield from field.advance(foes or targets.sought(state, who))
        yield from field.leave_hazard()
