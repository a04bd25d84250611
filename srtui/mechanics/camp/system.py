"""The base class of a game whose party can camp. Each of its hooks has the game's own rule."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, TypeVar

from srtui.commands.actions import Action
from srtui.commands.grammar import Command
from srtui.engine import conditions
from srtui.engine.step import Step
from srtui.mechanics.camp.camping import CAMP_ACTION, CAMP_COMMAND
from srtui.mechanics.camp.state import AnyCampState, CampCombatant
from srtui.mechanics.clock.system import ClockSystem
from srtui.text.words import spaced

S = TypeVar("S", bound=AnyCampState)
C = TypeVar("C", bound=CampCombatant)


class CampSystem(ClockSystem[S, C]):
    """For first aid, a game lists `aid_command(...)` and `AID_ACTION` among its own."""

    shared_commands: ClassVar[Sequence[Command]] = (*ClockSystem.shared_commands, CAMP_COMMAND)
    shared_actions: ClassVar[Sequence[Action]] = (*ClockSystem.shared_actions, CAMP_ACTION)
    rest_hours: ClassVar[int] = 8
    """Of a full rest."""

    def peril(self, state: S, who: C) -> str:
        """If it can't be left for hours: a sentence that says why, and one that says what to do."""
        for name, condition in conditions.in_force(state, who).items():
            if condition.bleed:
                return f'{who.name} is hurt each round by {spaced(name)}. "clear {who.id} {name}" ends that.'
        return ""

    def camp_lacks(self, state: S) -> str:
        """What the party is too short of for all to rest, in a sentence. The key then asks first."""
        return ""

    def keep_watch(self, step: Step[S], hours: int) -> int:
        """How many of the hours pass undisturbed. What breaks the rest off goes in `step.later`."""
        return hours

    @abstractmethod
    def rest(self, step: Step[S], who: C, hours: int) -> list[str] | None:
        """Give it what these hours bring, which have passed, and name each gain, such as "5 Health".

        What is no longer among `spent` gets named without this. None if it has been told why it gets nothing.
        """
