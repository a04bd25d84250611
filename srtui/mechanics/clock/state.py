"""What a fight keeps of the time. A game extends both classes."""

from typing import TYPE_CHECKING, ClassVar, Self, TypeVar

from srtui.engine.state import derived
from srtui.engine.step import Step
from srtui.mechanics.clock import times
from srtui.mechanics.effects.state import EffectCombatant, EffectRulebook, EffectState
from srtui.mechanics.parts import part
from srtui.records import frozen, mutable

if TYPE_CHECKING:
    from srtui.mechanics.clock.system import ClockSystem

C = TypeVar("C", bound=EffectCombatant, covariant=True)
NARRATIVE, TACTICAL = "narrative", "tactical"


@frozen
class Start:
    mode: str = TACTICAL
    day: int = 1
    time: str = times.MORNING


@mutable(kw_only=True)
class ClockRulebook(EffectRulebook):
    start: Start | None = None


@part
class ClockState(EffectState[C]):
    round_seconds: ClassVar[int]
    seconds: int = 0
    """The game time that has passed."""
    taking: int = 0
    """The seconds that the command under way takes. They pass once it has made all its rolls."""
    origin: int | None = None
    """When the first scene started, once it has been left."""
    system: "ClockSystem[Self, C]" = derived()
    rules: ClockRulebook = derived()

    @property
    def started(self) -> int:
        """In seconds, from midnight before day 1."""
        if self.origin is not None:
            return self.origin
        start = self.rules.start or Start()
        return (start.day - 1) * times.DAY + (times.of_day(start.time) or 0)

    @property
    def now(self) -> int:
        return self.started + self.seconds


AnyClockState = ClockState[EffectCombatant]
ClockStep = Step[AnyClockState]
