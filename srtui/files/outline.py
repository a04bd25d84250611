"""Where each key is in a TOML text, which `tomli` doesn't tell."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal

import tomli

from srtui.records import mutable
from srtui.text.toml import TEXT_OR_COMMENT

KeyPath = tuple[str | int, ...]

BARE = r"""[^][{}=,.\n \t\r"'#\ufeff]"""
"""A character of a key or a value that has no quotes."""
_TOKEN = rf"{TEXT_OR_COMMENT}|[][{{}}=,.\n]|{BARE}++"
"""Not compiled here, since reading a sound file doesn't need it."""


def tokens(text: str) -> Iterator[re.Match[str]]:
    return (token for token in re.finditer(_TOKEN, text, re.DOTALL) if token[0][0] != "#")


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


@mutable(slots=True)
class Spot:
    kind: Literal["value", "inline", "header", "implied"]
    """An implied table has no text of its own: it is the start of a dotted key or of a header."""
    line: int
    start: int = 0
    end: int = 0
    last_key: int = 0
    """Of a table: where its last key starts."""
    last_end: int = 0
    """Of a table: where its last value ends, or else its header or its opening brace."""
    first: int = 0
    """Where its key or its header starts. An item of a list has neither, and starts with its value."""


Spots = Mapping[KeyPath, Spot]


def within(spots: Spots, path: KeyPath) -> dict[KeyPath, Spot]:
    return {other: spot for other, spot in spots.items() if other[: len(path)] == path}


def outline(text: str) -> dict[KeyPath, Spot]:
    """The spot of every key and list item in a text that is valid TOML."""
    return _Reader(text).read()


class _Reader:
    def __init__(self, text: str) -> None:
        self.spots: dict[KeyPath, Spot] = {(): Spot("header", 1)}
        self._tokens = tokens(text)
        self._entries: dict[KeyPath, int] = {}
        self._line, self._word, self._start, self._end = 1, "", 0, 0
        self._advance()

    def read(self) -> dict[KeyPath, Spot]:
        table: KeyPath = ()
        while self._skip("\n"):
            if self._word == "[":
                table = self._header()
            else:
                self._pair(table)
        return self.spots

    def _advance(self) -> str:
        """Pass one token, and return it."""
        word, token = self._word, next(self._tokens, None)
        self._line += word.count("\n")
        self._end = self._start + len(word)
        self._word, self._start = (token[0], token.start()) if token else ("", self._end)
        return word

    def _skip(self, *words: str) -> str:
        while self._word in words:
            self._advance()
        return self._word

    def _key(self, path: KeyPath) -> KeyPath:
        while True:
            word = self._advance()
            path = (*path, tomli.loads(f"key = {word}")["key"] if word[0] in "\"'" else word)
            self.spots.setdefault(path, Spot("implied", self._line))
            if self._word != ".":
                return path
            self._advance()
            if path in self._entries:
                path = (*path, self._entries[path])

    def _header(self) -> KeyPath:
        first = self._start
        self._advance()
        listed = self._word == "["
        self._skip("[")
        path = self._key(())
        self._skip("]")
        if listed:
            self._entries[path] = self._entries.get(path, -1) + 1
            path = (*path, self._entries[path])
        self.spots[path] = Spot("header", self._line, last_key=self._end, last_end=self._end, first=first)
        return path

    def _pair(self, table: KeyPath) -> None:
        self.spots[table].last_key = self._start
        path = self._key(table)
        self._advance()
        self._value(path)
        self.spots[path].first = self.spots[table].last_key
        self.spots[table].last_end = self._end

    def _value(self, path: KeyPath) -> None:
        spot = self.spots[path] = Spot("inline" if self._word == "{" else "value", self._line, self._start)
        spot.first = self._start
        opening = self._advance()
        if opening in ("[", "{"):
            spot.last_end, items = self._end, 0
            while self._skip("\n", ",") not in ("]", "}", ""):
                if opening == "[":
                    self._value((*path, items))
                    items += 1
                else:
                    self._pair(path)
            self._advance()
        # A fraction or a date is several tokens.
        while self._word not in ("\n", ",", "]", "}", ""):
            self._advance()
        spot.end = self._end
