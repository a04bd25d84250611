"""Where faces come from: an earlier throw, the command, the table, or the fight's seed."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import field
from math import floor
from random import Random
from typing import Protocol, TypeVar

from srtui import limits
from srtui.errors import Refusal
from srtui.records import mutable
from srtui.text.words import listed, matches, pick

Say = str | Callable[[], str]
"""What to ask the table for. A function, where building the text would slow the simulator."""


FIRST_ROLL = "pool"
"""The stage for which a result called at the table may stand."""
DECLINED = "none"
_SEEDS = 10**9


class Roller(Protocol):
    id: str
    name: str

    @property
    def side(self) -> str: ...


T = TypeVar("T")


class NeedFaces(Exception):
    """The table rolls this stage. Add its answer to the `Answers`, and run the command again."""

    def __init__(self, question: str, stage: str, thrown: int, count: int, sides: int, calls: bool) -> None:
        super().__init__(question)
        self.stage, self.thrown, self.count, self.sides = stage, thrown, count, sides
        self.calls = calls
        """Whether a called number of successes may stand in for the faces."""
        self.before: list[int] = []
        """All the faces that the command has had so far."""
        self.by = ""
        """The id of whoever throws them, if anyone's."""
        self.bare_stage = ""
        """Without its scope."""
        self.at: list[str] = []
        """The ids of the targets that they are for, where the stage's name doesn't say."""
        self.save = ""
        """Which save they are for, likewise."""


class NeedChoice(Exception):
    """The GM chooses here. Put the answer in `Answers.chosen`, and run the command again."""

    def __init__(self, question: str, stage: str, options: Mapping[str, str]) -> None:
        super().__init__(question)
        self.stage, self.options = stage, options


@mutable
class Answers:
    """What the table has said so far about one command."""

    sides: frozenset[str] = frozenset()
    """The sides that roll their own dice; "" stands for dice that are nobody's."""
    faces: dict[str, list[int]] = field(default_factory=dict)
    called: dict[str, int] = field(default_factory=dict)
    left_to_srtui: set[tuple[str, int]] = field(default_factory=set)
    first_only: bool = False
    """Whether each throws only its own first d20s, and srtui rolls whatever else there is."""
    asks: bool = False
    """Whether someone is there to be offered a reaction."""
    chosen: dict[str, str] = field(default_factory=dict)
    tapped: set[str] = field(default_factory=set)
    """The ids of those who leave the rest of their dice to srtui."""
    draw: int | None = None
    """Which of the seed's streams it has, if it has had to wait while other commands drew theirs."""

    def give(self, need: NeedFaces, faces: Sequence[int]) -> None:
        """Answer with some or all of the faces; with none, srtui rolls the stage."""
        if need.sides == 100 and len(faces) == 2 * need.count:
            faces = list(map(percentile, faces[::2], faces[1::2]))
        if len(faces) > need.count:
            raise Refusal("bad-dice", f"That is {len(faces)} faces; expected {need.count}.")
        if faces:
            # A real d10 shows its 10 as 0.
            read = [on_die(10 if (face, need.sides) == (0, 10) else face, need.sides) for face in faces]
            self.faces.setdefault(need.stage, []).extend(read)
        else:
            self.left_to_srtui.add((need.stage, need.thrown))


def on_die(face: int, sides: int) -> int:
    # Percentile dice show 100 as 00.
    face = 100 if (face, sides) == (0, 100) else face
    if not 1 <= face <= sides:
        raise Refusal("bad-dice", f"A d{sides} has no {face}.")
    return face


def percentile(tens: int, units: int) -> int:
    """From two d10s. The first may be marked in tens."""
    tens = tens // 10 if tens % 10 == 0 else tens
    if not (0 <= tens <= 9 and 0 <= units <= 10):
        raise Refusal("bad-dice", "Expected one face for a d100, or its tens and its units, such as 70,1.")
    return 10 * tens + units % 10 or 100


def singly_or_paired(attempt: Callable[[bool], T]) -> T:
    """Typed faces are one for each die. Only if that won't do are a d100's taken as two: `attempt(True)`."""
    try:
        return attempt(False)
    except Refusal as refusal:
        if refusal.code == "bad-dice":
            with suppress(Refusal):
                return attempt(True)
        raise


class Dice:
    """Seeded dice that ask nobody and remember nothing."""

    def __init__(self, seed: str) -> None:
        # Only `random()` is promised to give the same stream in every Python.
        self._random = Random(seed).random
        self._singles: dict[str, int] = {}
        self.scope = ""
        """Prefixed to stages, to tell apart the members of a group and the targets of a power."""

    def roll(
        self, stage: str, count: int, sides: int, by: Roller | None = None, say: Say = "", calls: bool = False
    ) -> list[int]:
        """Throw dice for a stage. Its name is saved with the faces, so it must never change."""
        random = self._random
        if count == 1:
            return [floor(random() * sides) + 1]
        faces = []
        for _ in range(count):
            faces.append(floor(random() * sides) + 1)
        return faces

    @contextmanager
    def scoped(self, name: str) -> Iterator[None]:
        """The stages thrown within are told apart from any others of the same name."""
        before, self.scope = self.scope, f"{self.scope}{name}/"
        yield
        self.scope = before

    def seed(self, stage: str) -> int:
        """A number for other dice to come from. The table is never asked for it."""
        return self.roll(stage, 1, _SEEDS)[0]

    def apart(self, seed: str) -> "Dice":
        """Those other dice."""
        return Dice(seed)

    def single(self, seed: str, sides: int) -> int:
        """One die that shows the same face whenever this seed asks for it."""
        if seed not in self._singles:
            self._singles[seed] = floor(self._random() * sides) + 1
        return self._singles[seed]

    def numbered(self, stage: str) -> str:
        """A name for a stage that may come again in one command, so that each throw can be rerolled alone."""
        return stage

    def called(self, stage: str, sides: int) -> int | None:
        """The successes that a player called out in place of this stage's faces, or what was spent on it."""
        return None

    def choose(self, stage: str, question: str, options: Mapping[str, str]) -> str | None:
        """One of the options' keys, or `DECLINED`. None if there is nobody to ask."""
        return next(iter(options))

    def leftovers(self) -> list[int]:
        """The typed faces that no stage has taken yet."""
        return []


class TableDice(Dice):
    """One command's dice, remembered by stage so that the command can be given again with them."""

    def __init__(
        self,
        seed: str,
        answers: Answers,
        typed: Sequence[int] = (),
        kept: Mapping[str, Sequence[int]] | None = None,
        calls: Mapping[str, int] | None = None,
        label: str = "",
        paired: bool = False,
    ) -> None:
        super().__init__(seed)
        self._answers, self._label, self._paired = answers, label, paired
        self._typed = list(reversed(typed))
        self._kept, self._kept_calls = kept or {}, calls or {}
        self._unspent: dict[str, Iterator[int]] = {}
        self._times = Counter[str]()
        self.faces: dict[str, list[int]] = {}
        self.calls: dict[str, int] = {}
        self.used: list[int] = []
        self.drew = False
        """Whether any face came from the seed."""
        self._firsts: dict[tuple[str, str], str] = {}
        self._called_in: set[str] = set()
        self.rollers: list[str] = []
        self.choices: dict[str, str] = {}
        self.kept_choices: Mapping[str, str] = {}
        self.wanted = ""
        """The reaction that the command itself names."""

    def roll(
        self, stage: str, count: int, sides: int, by: Roller | None = None, say: Say = "", calls: bool = False
    ) -> list[int]:
        if count > limits.DICE:
            raise Refusal("limit", f"That is {count} dice; the limit is {limits.DICE:,} in a pool.")
        if count <= 0:
            return []
        if by and by.id not in self.rollers:
            self.rollers.append(by.id)
        key = f"{self.scope}{stage}/d{sides}"
        thrown, asked = self.faces.setdefault(key, []), self._label + key
        faces = list(self._kept.get(key, ())[len(thrown) : len(thrown) + count])
        while self._typed and len(faces) < count:
            typed = self._typed.pop()
            in_two = self._paired and sides == 100 and self._typed
            faces.append(percentile(typed, self._typed.pop()) if in_two else on_die(typed, sides))
        answers = self._unspent.setdefault(key, iter(self._answers.faces.get(asked, ())))
        # A stage may be thrown again, as when 20s explode: later answers mustn't fill what srtui rolled.
        while len(faces) < count and (asked, len(thrown) + len(faces)) not in self._answers.left_to_srtui:
            if (face := next(answers, None)) is None:
                break
            faces.append(face)
        at_table = self._is_at_table(key, sides, by)
        if missing := count - len(faces):
            so_far = len(thrown) + len(faces)
            if at_table and (asked, so_far) not in self._answers.left_to_srtui:
                question = (say() if callable(say) else say) or f"{count}d{sides}"
                question += f" ({missing} more, after {' '.join(map(str, faces))})" if faces else ""
                question = f"{by.name}: {question}" if by else question
                need = NeedFaces(question, asked, so_far, missing, sides, calls and not so_far)
                need.before, need.by, need.bare_stage = self.used + faces, by.id if by else "", stage
                raise need
            faces += super().roll(stage, missing, sides)
            self.drew = True
        thrown += faces
        self.used += faces
        return faces

    def seed(self, stage: str) -> int:
        key = f"{self.scope}{stage}/d{_SEEDS}"
        self.faces[key] = list(self._kept.get(key) or Dice.roll(self, stage, 1, _SEEDS))
        self.drew = True
        return self.faces[key][0]

    def single(self, seed: str, sides: int) -> int:
        # From a stream of its own, which is slow to start, so that it moves no die that players see.
        return Dice(seed).roll("", 1, sides)[0]

    def numbered(self, stage: str) -> str:
        self._times[self.scope + stage] += 1
        return f"{stage} {times}" if (times := self._times[self.scope + stage]) > 1 else stage

    def _is_at_table(self, key: str, sides: int, by: Roller | None) -> bool:
        if (by.side if by else "") not in self._answers.sides or (by and by.id in self._answers.tapped):
            return False
        if not self._answers.first_only:
            return True
        # A result that was called stood for the first.
        return bool(
            by
            and sides == 20
            and self.scope not in self._called_in
            and self._firsts.setdefault((self.scope, by.id), key) == key
        )

    def called(self, stage: str, sides: int) -> int | None:
        key = f"{self.scope}{stage}/d{sides}"
        successes = self._answers.called.get(self._label + key, self._kept_calls.get(key))
        if successes is not None:
            self.calls[key] = successes
            self._called_in.add(self.scope)
        return successes

    def choose(self, stage: str, question: str, options: Mapping[str, str]) -> str | None:
        key, allowed = self.scope + stage, [*options, DECLINED]
        chosen = self._answers.chosen.get(self._label + key) or self.kept_choices.get(key)
        if self.wanted and (not self.choices or matches(self.wanted, allowed)):
            chosen = pick(self.wanted, allowed, "reaction")
        if chosen in allowed:
            self.choices[key] = chosen
            return chosen
        if self._answers.asks:
            raise NeedChoice(question, self._label + key, options)
        return None

    def leftovers(self) -> list[int]:
        return self._typed[::-1]

    def refuse_leftovers(self) -> None:
        if self._typed:
            left = listed(map(str, reversed(self._typed)), "and")
            raise Refusal(
                "bad-dice", f"The roll took {len(self.used)} of the dice, which leaves {left} over."
            )


def fresh_seed() -> int:
    return Random().randrange(10**9)
