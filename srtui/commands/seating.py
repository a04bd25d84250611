"""What a player may do from a seat, and the GM's commands for seats."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from srtui.commands import arguments
from srtui.commands.actions import hold_prompt
from srtui.commands.grammar import Args, Call, Command, Param, WordType
from srtui.commands.prompts import Prompt
from srtui.commands.shared import by_the_fight
from srtui.engine.encounter import PARTY
from srtui.engine.state import AnyState, C_contra, S_contra

SEATS_KEY = "seats"
"""Under which a saved fight keeps its seats."""
WATCHERS = "table"
"""What `invite` calls the seat that only watches."""


@dataclass(frozen=True)
class SeatAction:
    """A button on a player's screen."""

    id: str
    key: str
    label: str
    prompt: Callable[[Any], Prompt] | str
    """As an `Action`'s. Its `Selection` has only what players know, and their own character has the turn."""
    offered: Callable[[Any, Any], object] = lambda state, who: True
    """From the real state and the character. So it must read nothing that players don't know."""
    own_turn: bool = False
    """Whether it is offered only then."""
    when_down: bool = False
    """Whether it is offered to a character who takes no turns, too."""


HOLD = SeatAction("hold", "w", "Hold my turn", hold_prompt, own_turn=True)
PASS = SeatAction("next", "n", "End my turn", "next", own_turn=True, when_down=True)


class Seats(Protocol[S_contra, C_contra]):
    """A command or an option that a game doesn't list here is the GM's, or waits for the GM's yes."""

    own_turn: ClassVar[Collection[str]] = ("attack", "cast", "use", "move", "test", "hold", "next")
    """The commands that apply at once on a character's own turn, and otherwise wait for a yes."""
    own_luck: ClassVar[Collection[str]] = ()
    """Those that apply at once at any time."""
    may_ask: ClassVar[Collection[str]] = ("act", "roll", "save", "aid", "grapple", "escape", "give")
    """Those that always wait for a yes."""
    own_options: ClassVar[Collection[str]] = ("with",)
    """Those that need no yes, by name or as `name=value`. Nor does one that a command requires."""
    gm_options: ClassVar[Collection[str]] = ("dice", "successes", "secret", "force", "react", "back")
    """Those that a player can't even ask for."""
    known_keys: ClassVar[Collection[str]] = ("rules", "conditions")
    """The parts of an encounter that are rules, and no secrets."""
    seat_actions: ClassVar[Sequence[SeatAction]]

    def make_known(self, state: S_contra, known: S_contra, real_ids: Mapping[str, str]) -> None:
        """Give a state that has only the combatants in sight whatever else the players know."""
        return

    def needs_a_yes(self, known: S_contra, who: C_contra, call: Call, args: Args) -> bool:
        """Whether a command that would apply at once is more than the character's stat block allows."""
        return False


def _seats(state: AnyState, args: Args) -> list[str]:
    return [*(who.id for who in state.side(PARTY)), PARTY, WATCHERS]


_SEAT = Param("who", WordType("WHO", arguments.AS_TYPED.read, _seats))
_WHOSE = Param("who", _SEAT.kind, optional=True)

SEAT_COMMANDS: Mapping[str, Command] = {
    command.name: command
    for command in (
        Command(
            "invite",
            'Give the code for a party member\'s seat. "table" is for watching only.',
            by_the_fight,
            (_SEAT,),
        ),
        Command("uninvite", "Withdraw a seat's code, and close its screens.", by_the_fight, (_SEAT,)),
        Command("seats", "List the seats, and all that waits for an answer.", by_the_fight),
        Command("grant", "Say yes to the oldest request, or to someone's.", by_the_fight, (_WHOSE,)),
        Command("refuse", "Say no to a request, or drop a roll that is owed.", by_the_fight, (_WHOSE,)),
        Command("roll-for", "Roll what someone owes, or all that is owed.", by_the_fight, (_WHOSE,)),
        Command(
            "vet",
            "Have every action from a seat wait for a yes, or not.",
            by_the_fight,
            (Param("on", arguments.YES_NO, label="yes|no"),),
        ),
    )
}
