"""What a fight keeps for rests and first aid. A game extends both classes."""

from typing import TYPE_CHECKING, Self, TypeVar

from srtui.engine.state import derived
from srtui.engine.step import Step
from srtui.mechanics.clock.state import ClockState
from srtui.mechanics.effects.state import EffectCombatant
from srtui.mechanics.parts import part

if TYPE_CHECKING:
    from srtui.mechanics.camp.system import CampSystem


@part
class CampCombatant(EffectCombatant):
    tended: bool = False
    """Whether it has had first aid since its last full rest, in a game that allows only one try."""


C = TypeVar("C", bound=CampCombatant, covariant=True)


@part
class CampState(ClockState[C]):
    system: "CampSystem[Self, C]" = derived()


AnyCampState = CampState[CampCombatant]
CampStep = Step[AnyCampState]
