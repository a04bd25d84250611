"""A stat block in its own words, whichever form it came in."""

import re
from dataclasses import field, replace
from typing import NamedTuple

from srtui.errors import SrtuiError
from srtui.records import mutable
from srtui.text.words import clean, slug

MOST_BYTES = 1_000_000
MOST_BLOCKS = 1_000
LONGEST_BLOCK = 10_000
TOO_LONG = f"the limit is {LONGEST_BLOCK:,} characters in a stat block"
MODIFIERS = {"S": "str", "D": "dex", "C": "con", "I": "int", "W": "wis", "Ch": "cha"}
RANGE = r"(?:close|(?:double )?near|far)"

_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("‘’", "'")
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
_LONG_MINUS = re.compile(r"—(?=\s*+[0-9])")
_PAIR = re.compile(r"(?<![\w+-])([+-]?[0-9]++(?:d[0-9]++)?) ?/ ?([+-]?[0-9]++(?:d[0-9]++)?)\b", re.I)
_LABELS = (re.compile(r"\b(?:ac|hp)\b", re.I), re.compile(r"\b(?:atk|attack|mv)\b", re.I))


class Unclear(SrtuiError):
    """A stat block that can't be read. Its text follows the block's name and a colon."""


class Paragraph(NamedTuple):
    """A special, as it is printed."""

    name: str
    words: str

    def is_called(self, name: str) -> bool:
        return slug(name).removesuffix("s") == slug(self.name).removesuffix("s")


@mutable
class Printed:
    line: int
    name: str = ""
    description: str = ""
    remarks: list[str] = field(default_factory=list)
    """What else a record says, such as its source."""
    figures: dict[str, str] = field(default_factory=dict)
    """By the book's labels: AC, HP, ATK, MV, S to Ch, AL and LV."""
    paragraphs: list[Paragraph] = field(default_factory=list)
    fault: str = ""
    """Why it is already known to be unreadable."""

    def sizes(self) -> "list[Printed]":
        """Itself, or the two creatures that `HP 29/42` prints in one."""
        if not _PAIR.match(self.figures.get("HP", "")):
            return [self]
        return [
            replace(
                self,
                name=f"{size} {capitalized(self.name)}",
                figures={label: _PAIR.sub(side, text) for label, text in self.figures.items()},
                paragraphs=[Paragraph(name, _PAIR.sub(side, words)) for name, words in self.paragraphs],
            )
            for size, side in (("Lesser", r"\1"), ("Greater", r"\2"))
        ]


def plain(text: str) -> str:
    """One line, without the ligatures and the many dashes of a typeset page."""
    return clean(_LONG_MINUS.sub("-", text.translate(_PLAIN_MARKS)))


def capitalized(name: str) -> str:
    """A name in one case, as a heading is, gets a capital for each word."""
    if name not in (name.upper(), name.lower()):
        return name
    titled = re.sub(r"(?<![\w'])\w", lambda first: first[0].upper(), name.lower())
    return re.sub(r"(?<=\w )(Of|The|And)\b", lambda small: small[0].lower(), titled)


def may_hold_a_block(text: str) -> bool:
    """A quick look, before anything slow is imported."""
    return all(label.search(text) for label in _LABELS)
