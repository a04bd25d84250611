"""What a ShadowRealms fight keeps, beyond what every fight does."""

from dataclasses import field
from typing import TYPE_CHECKING

from srtui.engine import step
from srtui.engine.state import OF_SCENE, derived
from srtui.mechanics.camp.state import CampCombatant, CampState
from srtui.mechanics.map.state import MapCombatant, MapState
from srtui.mechanics.tasks.tasks import TaskState
from srtui.records import frozen, mutable
from srtui.systems.shadowrealms.rulebook import Rulebook
from srtui.systems.shadowrealms.sheet import CharacterSheet

if TYPE_CHECKING:
    from srtui.systems.shadowrealms.system import System


@frozen
class Focus:
    name: str
    attribute: str | None
    """None if there is nothing to roll."""
    skill: str | None
    tn: int
    task: str | None


@mutable(kw_only=True)
class Character(CampCombatant, MapCombatant):
    damage: int = 0
    fatigue: int = 0
    points: int = 0
    """Faith, or whatever else its Realm counts."""
    surge_waiting: bool = field(default=False, metadata=OF_SCENE)
    surge_turns: tuple[int, ...] = field(default=(), metadata=OF_SCENE)
    """The tokens of its turns that have a surge: the one under way, and any delayed or held."""
    focus: Focus | None = None
    overdrawn: int = field(default=0, metadata=OF_SCENE)
    """With `carry_phases`: what comes off its rating in the round after `charged_round`."""
    charged_round: int = field(default=0, metadata=OF_SCENE)
    sheet: CharacterSheet = derived()


@mutable(kw_only=True)
class State(CampState[Character], MapState[Character], TaskState[Character]):
    round_seconds = 12
    strategic: bool = field(default=False, metadata=OF_SCENE)
    """Whether play outside of rounds goes by days."""
    happened: tuple[str, ...] = ()
    """The daily checks that come only once, and have."""
    system: "System" = derived()
    rules: Rulebook = derived()


Step = step.Step[State]
