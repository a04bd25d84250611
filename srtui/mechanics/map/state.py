"""What a fight on a map keeps. A game extends each class."""

from dataclasses import field
from typing import TYPE_CHECKING, Self, TypeVar

from srtui.engine.sheet import CharacterSheet, Rulebook
from srtui.engine.state import OF_SCENE, Combatant, State, derived
from srtui.engine.step import Step
from srtui.mechanics.map.board import Board
from srtui.mechanics.parts import part
from srtui.records import mutable
from srtui.text.display import Square

if TYPE_CHECKING:
    from srtui.mechanics.map.system import MapSystem


@part
class MapSheet(CharacterSheet):
    square: tuple[str, ...] = ()


@mutable(kw_only=True)
class MapRulebook(Rulebook):
    map: Board | None = None


@part
class MapCombatant(Combatant):
    square: Square | None = field(default=None, metadata=OF_SCENE)
    moved: int = field(default=0, metadata=OF_SCENE)
    """The movement that it has used in its latest turn."""
    acted: bool = field(default=False, metadata=OF_SCENE)
    """Whether it has taken that turn's action, in a game where it could have moved again instead."""
    sheet: MapSheet = derived()


C = TypeVar("C", bound=MapCombatant, covariant=True)


@part
class MapState(State[C]):
    sprung: tuple[Square, ...] = field(default=(), metadata=OF_SCENE)
    """The secret hazards that players have seen go off."""
    explored: tuple[int, ...] = field(default=(), metadata=OF_SCENE)
    """The `Patch` of ground that the party has seen. Empty where there is no fog."""
    explored_width: int = field(default=0, metadata=OF_SCENE)
    """That of the map on which it was seen."""
    system: "MapSystem[Self, C]" = derived()
    rules: MapRulebook = derived()


AnyMapState = MapState[MapCombatant]
MapStep = Step[AnyMapState]
