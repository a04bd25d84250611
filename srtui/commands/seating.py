"""What a player may do from a seat, and the GM's commands for seats."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import field, replace
from typing import Any, ClassVar, Protocol

from srtui.commands import arguments
from srtui.commands.grammar import Args, Call, Command, Param, WordType
from srtui.commands.prompts import Ask, C, Choice, Prompt, S, Selection
from srtui.commands.shared import by_the_fight
from srtui.engine.encounter import PARTY
from srtui.engine.events import Move
from srtui.engine.state import AnyState, C_contra, Combatant, S_contra
from srtui.records import frozen
from srtui.text.phrases import Span
from srtui.text.words import title

SEATS_KEY = "seats"
"""Under which a saved fight keeps its seats."""
WATCHERS = "table"
"""What `invite` calls the seat that only watches."""


ASKS = Span("asks the GM", "warn")
"""Beside a choice that waits for a yes, among others that don't."""


@frozen
class SeatSelection(Selection[S, C]):
    """A player's. Its state has only what players know, and their own character has the turn."""

    seated: bool = True
    last_roll: Move | None = None
    """Their own, if it is recent. Its facts are the fight's, so they may hold an enemy's figures."""
    public_ids: Mapping[str, str] = field(default_factory=dict)
    """By the ids in those facts."""
    last_roll_of: Callable[[Combatant], Move | None] = lambda who: None
    """The same, of any of the party."""

    @property
    def me(self) -> C:
        return self.subjects()[0]

    def is_me(self, real_id: str) -> bool:
        return self.public_ids.get(real_id) == self.me.id

    def actors(self) -> list[C]:
        return self.subjects()


@frozen
class SeatAction:
    """A button on a player's screen."""

    id: str
    """The command's name, if it may apply at once."""
    key: str
    label: str
    prompt: Callable[[Any], Prompt] | str
    """As an `Action`'s, with a `SeatSelection`. A whole command has `{}` for the character."""
    offered: Callable[[Any, Any], object] = lambda state, who: True
    """From the real state and the character. So it must read nothing that players don't know."""
    own_turn: bool = False
    """Whether it is offered only then."""
    when_down: bool = False
    """Whether it is offered to a character who takes no turns, too."""
    after: Callable[[Move, Any], object] | None = None
    """If given, it is offered only while this holds of the character's last roll."""


def marking(choices: Iterable[Choice], own: str) -> list[Choice]:
    """All but the one with this value wait for a yes."""
    return [each if each.value == own else replace(each, detail=[ASKS]) for each in choices]


def in_sight(state: AnyState, who: Combatant) -> list[Combatant]:
    """The others whom it might act on."""
    return [one for one in state.combatants.values() if one is not who and one.visible and one.present]


def faces_foes(state: AnyState, who: Combatant) -> bool:
    return any(one.side != who.side for one in in_sight(state, who))


def can_attack(state: AnyState, who: Any) -> bool:
    return bool(who.sheet.attacks) and faces_foes(state, who)


def _hold(selection: SeatSelection[AnyState, Combatant]) -> Prompt:
    trigger = yield Ask("Hold your turn until", free=True, hint="what you wait for, or nothing")
    return f"hold {trigger}"


TURN_ACTIONS = (
    SeatAction("hold", "w", "Hold my turn", _hold, lambda state, who: not who.held, own_turn=True),
    SeatAction("act", "w", "Take my held turn", "act {}", lambda state, who: who.held),
    SeatAction("next", "n", "End my turn", "next", own_turn=True, when_down=True),
)


@frozen
class Words:
    """A game's plain words for what is asked and rolled, beyond those that all games share."""

    commands: Mapping[str, str]
    """A part between bars is left out if the call lacks its word."""
    options: Mapping[str, str]
    """By name, or as `name=value`."""
    stages: Mapping[str, str]
    """What a stage's dice are for, where its name doesn't say. Empty for a command's own roll."""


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
    words: ClassVar[Words]

    def make_known(self, state: S_contra, known: S_contra, real_ids: Mapping[str, str]) -> None:
        """Give a state that has only the combatants in sight whatever else the players know."""
        return

    def needs_a_yes(self, known: S_contra, who: C_contra, call: Call, args: Args) -> bool:
        """Whether a command that would apply at once is more than the character's stat block allows."""
        return False

    def acts_again(self, state: S_contra, who: C_contra) -> bool:
        """Whether its turn has room for another action, after one."""
        return False

    def own_tags(self, state: S_contra, who: C_contra) -> list[Span]:
        """Those that its player always sees, though a crowded row may drop them."""
        return []

    def word_for(self, state: S_contra, name: str) -> str:
        """For an id such as a skill's."""
        return title(name)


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
        Command(
            "roam",
            "Let seats move on the map without a yes, outside of rounds, or not.",
            by_the_fight,
            (Param("on", arguments.YES_NO, label="yes|no"),),
        ),
    )
}
