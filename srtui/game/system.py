"""A game is the sum of a few small protocols. Nothing outside `systems` knows one except through this."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, TypeVar, cast

from srtui.commands.actions import SHARED_ACTIONS, Action, Keys
from srtui.commands.editing import Editing
from srtui.commands.grammar import Command, Vocabulary
from srtui.commands.seating import SEAT_COMMANDS, Seats
from srtui.commands.shared import SHARED
from srtui.engine.changes import Reading, derive, seat
from srtui.engine.codec import decode
from srtui.engine.roster import RosterRules
from srtui.engine.scenes import SceneRules
from srtui.engine.state import AnyState, Combatant
from srtui.engine.turns import TurnRules
from srtui.game.built_in import built_in
from srtui.game.protocols import Carrying, Tactics, Varying
from srtui.views.report import Reporting
from srtui.views.rows import Drawing

S = TypeVar("S", bound=AnyState)
C = TypeVar("C", bound=Combatant)


class GameSystem(
    Reading[S], RosterRules[S, C], TurnRules[S, C], SceneRules[S, C],  # engine/
    Vocabulary, Keys, Editing[S, C], Seats[S, C],  # commands/
    Reporting[S, C], Drawing[S, C],  # views/
    Carrying[S, C], Tactics[S, C], Varying,
):  # fmt: skip
    """`S` is its `State` and `C` its `Combatant`. It keeps no state of its own."""

    name: ClassVar[str]
    """As an encounter's `system` gives it."""
    state: type[S]
    combatant: type[C]
    shared_commands: ClassVar[Sequence[Command]] = SHARED
    shared_actions: ClassVar[Sequence[Action]] = SHARED_ACTIONS

    def __init__(self, elsewhere: Callable[[str], list[str]]) -> None:
        self.elsewhere = elsewhere
        """The titles of the games that have a command."""

    @cached_property
    def commands(self) -> dict[str, Command]:
        """A game's own may stand in for a shared one of the same name."""
        own = {command.name: command for command in self.own_commands}
        shared = (*self.shared_commands, *SEAT_COMMANDS.values())
        return own | {command.name: command for command in shared if command.name not in own}

    @cached_property
    def actions(self) -> list[Action]:
        return [*self.own_actions, *self.shared_actions]

    def built_in_conditions(self) -> Mapping[str, Mapping[str, Any]]:
        return dict(built_in(self.name, "conditions")["conditions"])

    def restore(self, snapshot: Mapping[str, Any] | None = None) -> S:
        """The state in a snapshot; without one, the empty state that a fight's changes are folded into."""
        state = decode(self.state, snapshot["fight"]) if snapshot else self.state()
        state.system = cast("GameSystem[S, Combatant]", self)
        if state.encounter.system:
            derive(state)
        for who in snapshot["combatants"] if snapshot else ():
            seat(state, decode(self.combatant, who))
        return state


AnySystem = GameSystem[AnyState, Combatant]
