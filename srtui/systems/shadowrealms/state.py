"""What a ShadowRealms fight keeps, beyond what every fight does."""

from dataclasses import dataclass, field

from srtui.fight import step
from srtui.fight.display import Square
from srtui.fight.state import Combatant, State, derived
from srtui.systems.shadowrealms.modes.focus import Focus
from srtui.systems.shadowrealms.rulebook import Rulebook
from srtui.systems.shadowrealms.sheet import Sheet
from srtui.systems.shadowrealms.trials.task import Task


@dataclass(kw_only=True)
class Character(Combatant):
    damage: int = 0
    fatigue: int = 0
    points: int = 0
    """Faith, or whatever else its Realm counts."""
    surge_waiting: bool = False
    surge_turns: tuple[int, ...] = ()
    """The tokens of its turns that have a surge: the one under way, and any delayed or held."""
    square: Square | None = None
    moved: int = 0
    """The movement that it has used in its latest turn."""
    focus: Focus | None = None
    sheet: Sheet = derived()


@dataclass(kw_only=True)
class Scene(State[Character]):
    tasks: dict[str, Task] = field(default_factory=dict)
    """Those that play has opened or changed."""
    strategic: bool = False
    """Whether play outside of rounds goes by days."""
    seconds: int = 0
    """The game time that has passed."""
    happened: tuple[str, ...] = ()
    """The daily checks that come only once, and have."""
    sprung: tuple[Square, ...] = ()
    """The secret hazards that players have seen go off."""
    rules: Rulebook = derived()


Step = step.Step[Scene]


def is_simulated(under_way: Step) -> bool:
    return not isinstance(under_way, step.RecordedStep)
