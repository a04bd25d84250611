"""What a command leaves behind: facts, from which text is made, recorded with its changes and its dice."""

from collections.abc import Sequence
from dataclasses import field
from typing import Any, ClassVar, NamedTuple, dataclass_transform

from srtui.engine.changes import Change
from srtui.engine.codec import decode, encode
from srtui.engine.state import AnyState
from srtui.records import mutable
from srtui.text.display import Outcome, Stage
from srtui.text.phrases import Mention, Phrase

Harm = tuple[Mention | None, Mention, int] | None
"""Who dealt it, who took it, and how much."""


class Gain(NamedTuple):
    who: Mention
    amount: int
    item: str = ""
    """Empty for experience."""


class Pointer(NamedTuple):
    """What the GM may want to do about a fact. The screen supplies the key, which config may have changed."""

    action: str
    words: str


@dataclass_transform(field_specifiers=(field,))
class Fact:
    """Something that happened. Each subclass is made a dataclass: data, with no text made in advance.

    `kind` and the field names are saved, so they never change; a new field needs a default.
    """

    kinds: ClassVar[dict[str, type["Fact"]]] = {}
    kind: ClassVar[str]
    follows: ClassVar[bool]
    """Whether it goes on the same log line as the fact before it."""
    passing: ClassVar[bool]
    """Whether it is only announced, and left out of the log."""
    alert: ClassVar[bool]
    """Whether the GM must not miss it."""
    evident: ClassVar[bool]
    """Whether players hear of it even if a secret roll brought it about, since their panes show it anyway."""
    opens: ClassVar[bool]
    """Whether it takes the tray though it has no dice."""
    outcome: ClassVar[bool]
    """Whether its sentence, as it stands, is among the tray's outcomes."""
    recapped: ClassVar[bool]
    """Whether its sentence, as it stands, is in the recap."""

    def __init_subclass__(
        cls,
        kind: str,
        follows: bool = False,
        passing: bool = False,
        alert: bool = False,
        evident: bool = False,
        opens: bool = False,
        outcome: bool = False,
        recapped: bool = False,
    ) -> None:
        cls.opens, cls.outcome, cls.recapped = opens, outcome, recapped
        cls.kind, cls.follows, cls.passing, cls.alert, cls.evident = kind, follows, passing, alert, evident
        Fact.kinds[kind] = mutable(cls)

    def sentence(self) -> Phrase:
        """Its sentence in the log. Players get the fact only if they may have this."""
        raise NotImplementedError

    def heading(self) -> Phrase:
        """The line above its stages in the tray."""
        return ()

    def stages(self) -> Sequence[Stage]:
        return ()

    def outcomes(self) -> Sequence[Outcome]:
        """What it came to. The tray gives these first, but only beside a throw or a fact that `opens`."""
        return [Outcome("", effects=self.sentence())] if self.outcome else ()

    def pointer(self) -> Pointer | None:
        return None

    def still_holds(self, state: AnyState) -> bool:
        """Its alert or its pointer is taken down, read or not, once this is false."""
        return True

    def harm(self) -> Harm:
        """For the summary of a fight."""
        return None

    def gain(self) -> Gain | None:
        """For the recap."""
        return None


@mutable(slots=True)
class Event:
    """A fact, and when it happened. The round is 0 outside of rounds."""

    round: int
    phase: int | None
    fact: Fact
    secret: bool = False


@mutable
class Move:
    """One command as it was carried out."""

    line: str
    """The command with ids for names, and without its `dice=`."""
    changes: list[Change]
    events: list[Event]
    faces: dict[str, list[int]] = field(default_factory=dict)
    """By stage."""
    calls: dict[str, int] = field(default_factory=dict)
    rolled: bool = False
    secret: bool = False
    choices: dict[str, str] = field(default_factory=dict)
    """The reactions taken or declined, by stage."""
    rollers: list[str] = field(default_factory=list)
    """The ids of those whose dice were thrown."""
    follows: bool = False
    """Whether it is a further blow of the same command."""
    real_seconds: int = 0
    """What the stopwatch read, and reads again if a correction has this given again."""
    author: str = ""
    """The name of the character whose player gave it, if the GM didn't."""


@mutable
class Entry:
    """One step of undo. A correction retracts some moves, and gives their replacements."""

    line: str
    moves: list[Move]
    retracts: int = 0
    rewind: list[Change] = field(default_factory=list)
    """The changes that take the retracted moves back."""

    @property
    def changes(self) -> list[Change]:
        return [*self.rewind, *(change for move in self.moves for change in move.changes)]

    def encoded(self) -> dict[str, Any]:
        def event(event: Event) -> list[Any]:
            secret = [True] if event.secret else []
            return [event.round, event.phase, event.fact.kind, encode(event.fact), *secret]

        moves = [vars(move) | {"events": list(map(event, move.events))} for move in self.moves]
        return vars(self) | {"moves": moves}

    @classmethod
    def decoded(cls, data: dict[str, Any]) -> "Entry":
        def move(data: dict[str, Any]) -> Move:
            changes = [Change(*change) for change in data["changes"]]
            events = [
                Event(number, phase, decode(Fact.kinds[kind], fact), *secret)
                for number, phase, kind, fact, *secret in data["events"]
            ]
            decoded: dict[str, Any] = {"changes": changes, "events": events}
            return Move(**data | decoded)

        rewind = [Change(*change) for change in data["rewind"]]
        return cls(data["line"], list(map(move, data["moves"])), data["retracts"], rewind)
