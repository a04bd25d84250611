"""What a game hands to the screen to draw."""

import re
from collections.abc import Callable, Sequence
from dataclasses import field
from typing import NamedTuple

from srtui.records import frozen
from srtui.text.phrases import Figure, Fragment, Line, Mention, Phrase, Span, Tone

Square = tuple[int, int]
"""A map square: column and row, from 0."""


@frozen
class Gauge:
    filled: int
    total: int
    figure: str
    """The number beside the bar, so that neither color nor shape stands alone."""
    tone: Tone = ""
    boxes: bool = False
    """Whether each unit is a box to count, as against a share of a bar."""


@frozen
class Stage:
    """One row of the dice tray: a throw, what it needed and why."""

    name: Phrase
    asked: Phrase = ()
    faces: Phrase = ()
    outcome: Phrase = ()
    why: Phrase = ()

    @classmethod
    def of_figures(
        cls,
        about: Mention | Sequence[Mention],
        name: Fragment,
        asked: str,
        faces: str,
        outcome: Fragment = "",
        why: str = "",
    ) -> "Stage":
        """A row of which players see only the name, unless it is about the party."""
        return cls([name], *([Figure(about, part)] if part else [] for part in (asked, faces, outcome, why)))


class Toll(NamedTuple):
    """An amount lost or regained. Players get it only for a party member."""

    amount: int
    words: Callable[[int], Span]
    """Tolls with the same function are added up."""
    left: str
    """Where it leaves the combatant, such as "5/12"."""
    instead: str
    """What players are told of an enemy's, if the outcome has no verdict."""


class Outcome(NamedTuple):
    """What a fact came to for one combatant. The tray merges all of a combatant's into one line."""

    who: Mention | str
    """Or a label, or nothing."""
    verdict: Phrase = ()
    detail: Phrase = ()
    toll: Toll | None = None
    critical: Phrase = ()
    """The name of a table's entry."""
    story: Phrase = ()
    """That entry's text."""
    effects: Phrase = ()
    fall: str | None = None
    """Such as DOWN, which outranks any verdict. An empty one takes back an earlier one."""
    acted: bool = False
    """Whether it is the line of whoever acted on the others, which comes last."""


def verdict(word: str, good: bool) -> Phrase:
    return [Span(word, "good" if good else "bad")]


def save_verdict(passed: bool) -> Phrase:
    return verdict("saves" if passed else "fails", passed)


HIT: Phrase = [Span("hit", "bad")]
MISS: Phrase = [Span("miss", "strong")]


class Section(NamedTuple):
    """A part of the GM's screen."""

    title: str
    lines: list[Line]


@frozen
class Odds:
    """The exact chances of a rolling command."""

    result: dict[str, object]
    """For `run --json`."""
    lines: list[Line]
    """In full, for the tray and a prompt's preview."""
    brief: Line = field(default_factory=list)
    """For one row of a prompt: at most 50 cells, in columns of fixed width."""


class Terrain(NamedTuple):
    """A map square as the GM sees it and as players do. Each text is one character."""

    gm: Span
    public: Span


class Grid(NamedTuple):
    rows: list[list[Terrain]]
    counters: dict[str, Square]
    legend: list[Phrase]


def column_name(column: int) -> str:
    return (column_name(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def square_name(square: Square) -> str:
    return f"{column_name(square[0])}{square[1] + 1}"


def square_named(name: str) -> Square | None:
    if not (found := re.fullmatch(r"([a-z]{1,2}) ?([0-9]{1,3})", name.strip().lower())):
        return None
    column = sum((ord(letter) - ord("a") + 1) * 26**place for place, letter in enumerate(reversed(found[1])))
    return column - 1, int(found[2]) - 1
