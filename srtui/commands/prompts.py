"""What a key asks before it can build its command. The screen draws these, and knows no game."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import field, replace
from typing import Generic, NamedTuple, TypeVar, cast

from srtui.engine import roster
from srtui.engine.events import Move
from srtui.engine.state import AnyState, Combatant
from srtui.errors import Refusal
from srtui.records import frozen, mutable
from srtui.text.display import Odds, Square
from srtui.text.phrases import Line, Span

S = TypeVar("S", bound=AnyState, covariant=True)
C = TypeVar("C", bound=Combatant, covariant=True)
NO_DEFAULT = "\0"


@mutable
class Dial:
    """An option that one key turns while a question is open."""

    label: str
    keys: str
    """The key that turns it up and wraps round; or two keys, for up and down."""
    settings: Sequence[tuple[str, str]]
    """What each setting shows, and the words that it adds to the command."""
    at: int = 0

    @property
    def words(self) -> str:
        return self.settings[self.at][1]

    def turn(self, key: str) -> None:
        if len(self.keys) == 1:
            self.at = (self.at + 1) % len(self.settings)
        else:
            self.at = max(0, min(len(self.settings) - 1, self.at + (1 if key == self.keys[0] else -1)))


def words(dials: Sequence[Dial]) -> str:
    """What the dials add to a command, each with a space before it."""
    return "".join(f" {dial.words}" for dial in dials if dial.words)


def modifier_dial(label: str = "mod") -> Dial:
    return Dial(label, "][", [(f"{n:+d}", f"mod={n:+d}" if n else "") for n in range(-30, 31)], 30)


def secret_dial(key: str = "!", secret: bool = False) -> Dial:
    return Dial("", key, [("open", ""), ("secret", "secret=yes")], int(secret))


@frozen
class Choice:
    value: str
    label: str
    detail: Callable[[], Line] | Line = field(default_factory=list)
    """Shown after the label. A function is called again when a dial turns, and only for rows in view."""
    key: str = ""
    """Chooses it at once, in a question that takes no typing."""
    about: Line = field(default_factory=list)
    """For a question's `preview` to show."""


def numbered(choices: Iterable[Choice]) -> list[Choice]:
    return [replace(choice, key=roster.handle(place)) for place, choice in enumerate(choices)]


class Look(NamedTuple):
    """What choosing a square would mean."""

    lit: set[Square]
    line: Line
    allowed: bool = True


class Aim(NamedTuple):
    """A question that is answered by moving a cursor on the map. The answer is the square's name."""

    start: Square
    look: Callable[[Square], Look]


@frozen
class Ask:
    """One question. The answer is a choice's value or, if `free`, whatever was typed."""

    title: str
    choices: Sequence[Choice] = ()
    default: str = ""
    """The value that Enter gives at first: `NO_DEFAULT`, or with `several` a list with commas."""
    free: bool = False
    hint: str = ""
    dials: Sequence[Dial] = ()
    """Where typing filters the choices, dials need keys that aren't letters or digits."""
    preview: Callable[[str], list[Line]] | None = None
    """Lines about the answer that Enter would give now."""
    several: bool = False
    """Whether Space marks choices; their values are joined with commas."""
    aim: Aim | None = None
    route: Callable[[str], Sequence[Square]] | None = None
    """The squares that the answer would have someone walk, for the map to show."""

    @property
    def typed(self) -> bool:
        return not self.aim and not any(choice.key for choice in self.choices)


Prompt = Generator[Ask, str, str]
"""Yields its questions, gets their answers, and returns the command. It may raise a `Refusal`."""


@frozen
class Selection(Generic[S, C]):
    """What the GM has in front of them when a key is pressed."""

    state: S
    selected: C | None
    marked: Sequence[C]
    odds: Callable[[str], Odds]
    past: Callable[[], Iterable[Move]] = tuple
    """The moves that stand, the latest first."""
    seated: bool = False
    """Whether it is a player who is asked, and not the GM."""

    def subjects(self) -> list[C]:
        """Whom something happens to: the marked rows, else the selected one."""
        if self.marked:
            return list(self.marked)
        if not self.selected:
            raise Refusal("unknown-combatant", "Nobody is selected.")
        return [self.selected]

    def actors(self) -> list[C]:
        """Who acts: the marked rows if they are all on the active side, else whoever has the turn."""
        active = cast("C | None", self.state.active)
        if not active or (self.marked and all(who.side == active.side for who in self.marked)):
            return self.subjects()
        return [active]

    def preview(self, command: str) -> list[Line]:
        """A command's odds in full, or why it would be refused."""
        try:
            return self.odds(command).lines
        except Refusal as refusal:
            return [[Span(str(refusal), "warn")]]

    def brief(self, command: str) -> Line:
        try:
            return self.odds(command).brief
        except Refusal as refusal:
            return [Span(str(refusal), "warn")]


AnySelection = Selection[AnyState, Combatant]


def ids(group: Sequence[Combatant]) -> str:
    return ",".join(who.id for who in group)


def names(group: Sequence[Combatant]) -> str:
    return ", ".join(who.name for who in group[:3]) + (
        f" and {len(group) - 3} more" if len(group) > 3 else ""
    )
