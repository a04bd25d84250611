"""What waits for a yes or for dice. It is the table's, and is saved beside the history, not in it."""

import re
from dataclasses import field, replace
from typing import Literal

from srtui.dice.source import Answers, NeedFaces
from srtui.engine.state import AnyState
from srtui.records import frozen
from srtui.table.halting import Halted

MOST_A_SEAT, _IDS_A_SEAT = 20, 32
_AGAIN = re.compile(r"(,.*| \d+|^reroll \d+)$|(?<=\bbond) .*")
"""What tells apart the throws of a stage that comes again, or is rerolled."""
TURN_ONLY = ("next", "hold", "delay")
"""These name nobody, so out of turn they would be given for someone else."""
Kind = Literal["request", "roll", "reaction", "line"]


@frozen
class Throw:
    """The stage that a command has stopped at."""

    stage: str
    thrown: int
    count: int
    sides: int
    what: str
    """In words that have no figure and no name in them."""
    lead_up: tuple[str, ...] = ()
    """What has brought it about, as the players' log will have it."""
    target: str = ""
    """The one that it is thrown at, by the players' name."""
    save: str = ""
    """Which, if `what` doesn't say."""
    further: bool = False
    """Whether it is one of the command's later stages."""

    @classmethod
    def of(cls, need: Halted, state: AnyState, lead_up: tuple[str, ...]) -> "Throw":
        parts = (_AGAIN.sub("", part) for part in re.split(r"[/.]", need.bare_stage))
        words = (part for part in parts if part not in state.combatants and part != "pool")
        what = " ".join(word for word in words if word.replace(" ", "").isalpha())
        purpose = (what, lead_up, need.target, need.save, need.further)
        return cls(need.stage, need.thrown, need.count, need.sides, *purpose)

    @property
    def need(self) -> NeedFaces:
        return NeedFaces(self.what, self.stage, self.thrown, self.count, self.sides, calls=False)


@frozen
class Given:
    """`Answers`, as they are saved."""

    sides: tuple[str, ...] = ()
    first_only: bool = False
    asks: bool = False
    faces: dict[str, list[int]] = field(default_factory=dict)
    called: dict[str, int] = field(default_factory=dict)
    left: tuple[tuple[str, int], ...] = ()
    chosen: dict[str, str] = field(default_factory=dict)
    tapped: tuple[str, ...] = ()
    draw: int | None = None

    @classmethod
    def of(cls, answers: Answers) -> "Given":
        return cls(
            tuple(sorted(answers.sides)),
            answers.first_only,
            answers.asks,
            answers.faces,
            answers.called,
            tuple(sorted(answers.left_to_srtui)),
            answers.chosen,
            tuple(sorted(answers.tapped)),
            answers.draw,
        )

    def answers(self, since: Answers | None = None) -> Answers:
        """With whatever the GM has said since."""
        since = since or Answers()
        faces = {
            key: [*self.faces.get(key, ()), *since.faces.get(key, ())] for key in self.faces | since.faces
        }
        return Answers(
            frozenset(self.sides),
            faces,
            self.called | since.called,
            {*self.left, *since.left_to_srtui},
            self.first_only,
            self.asks,
            self.chosen | since.chosen,
            set(self.tapped),
            since.draw if self.draw is None else self.draw,
        )


@frozen
class Item:
    kind: Kind
    line: str
    """The command, with the fight's own ids; or a player's words to the GM."""
    public: str = ""
    """What a seat is told of it."""
    author: str = ""
    """The seat that gave it. Empty for the GM."""
    owed_by: str = ""
    """The seat whose dice it waits for. Empty if it waits for the GM."""
    throw: Throw | None = None
    given: Given = Given()
    scene: str = ""
    turn: int | None = None
    """For a command that is about a turn, that turn's token. It lapses with it."""
    number: int = 0
    done: int | None = None
    """For an automatic turn or a correction, how many entries were in force. It lapses with any other."""
    why: str = ""
    """Why a request needs a yes, where its words don't show that."""

    def with_reason(self, words: str) -> str:
        return f"{words} ({self.why})" if self.why and self.kind == "request" else words

    @property
    def verb(self) -> str:
        return self.line.partition(" ")[0]


@frozen
class Ledger:
    """All that is saved of the seats."""

    codes: dict[str, str] = field(default_factory=dict)
    vetting: bool = False
    roaming: bool = False
    """Whether a seat's move outside of rounds applies at once."""
    items: tuple[Item, ...] = ()
    """The oldest first."""
    numbered: int = 0
    taken: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By seat, the ids of the latest messages that have counted."""
    answers: dict[str, str] = field(default_factory=dict)
    """By seat, the GM's latest no."""

    def holding(self, item: Item) -> "Ledger":
        """An item that has a number keeps its place."""
        if item.number:
            return replace(
                self, items=tuple(item if one.number == item.number else one for one in self.items)
            )
        number = self.numbered + 1
        return replace(self, items=(*self.items, replace(item, number=number)), numbered=number)

    def without(self, item: Item, answer: str = "") -> "Ledger":
        """`answer` is for its author."""
        answers = self.answers | {item.author: answer} if answer and item.author else self.answers
        return replace(
            self, items=tuple(one for one in self.items if one.number != item.number), answers=answers
        )

    def counting(self, seat: str, message: str) -> "Ledger":
        taken = (*self.taken.get(seat, ()), message)[-_IDS_A_SEAT:]
        return replace(self, taken=self.taken | {seat: taken}, answers=self.answers | {seat: ""})

    def lets_roam(self, state: AnyState) -> bool:
        return self.roaming and not (self.vetting or state.running)

    def owed_by(self, seat: str) -> Item | None:
        return next((item for item in self.items if item.owed_by == seat), None)
