"""Parsing TOML 1.1, within limits."""

import re
from collections.abc import Iterator
from dataclasses import field
from typing import Any

import tomli

from srtui import limits
from srtui.files.outline import BARE, line_at
from srtui.records import mutable
from srtui.text.toml import TEXT_OR_COMMENT, lone_backslashes

_DEEPEST = 100
_REREADING = 2 * limits.FILE_BYTES
_MOST_MISTAKES = 200
NESTING = {"[": 1, "{": 1, "]": -1, "}": -1}

_LONG_NUMBER = re.compile(rf"(?<!{BARE})[+-]?[0-9][0-9a-fA-Fxo_]{{99}}")
_UP_TO_A_MARK = re.compile(rf"""([^][{{}}."'#]*+)({TEXT_OR_COMMENT}|.|\Z)""", re.DOTALL)
"""Plain keys and values, and then a bracket, a brace, a dot, or a text in which those don't count."""
_KEY_END = re.compile("[=,\n]")
LONE_BACKSLASH = "A backslash in double quotes must be doubled. In a path, write / instead."


@mutable
class Parsed:
    text: str
    """With the mistakes mended, line for line."""
    data: dict[str, Any] | None = None
    mistakes: list[tuple[int, str]] = field(default_factory=list)
    whole: bool = True
    """Whether `data` has all that the writer meant."""


def needs_double_brackets(name: str) -> str:
    return f"Write [[{name}]], with two brackets on each side, above each entry of this list."


def parse(text: str) -> Parsed:
    if excess := next(_excesses(text), None):
        return Parsed(text, None, [excess], whole=False)
    parsed = Parsed(text)
    for _ in range(min(_MOST_MISTAKES, 2 + _REREADING // (len(text) + 1))):
        try:
            parsed.data = tomli.loads(parsed.text)
            for at in lone_backslashes(parsed.text):
                parsed.mistakes.append((line_at(parsed.text, at), LONE_BACKSLASH))
            return parsed
        except tomli.TOMLDecodeError as error:
            from srtui.files.mending import mend

            if not mend(parsed, str(error)) or any(_excesses(parsed.text)):
                break
    parsed.whole = False
    return parsed


def _excesses(text: str) -> Iterator[tuple[int, str]]:
    """What would take the parser too long or too deep."""
    depth = dots = 0
    for found in _UP_TO_A_MARK.finditer(text):
        plain, mark = found.groups()
        if number := _LONG_NUMBER.search(plain) if len(plain) > 99 else None:
            line = line_at(text, found.start() + number.start())
            yield line, f"This number is too large: the limit is {limits.NUMBER:,}."
        if dots and _KEY_END.search(plain):
            dots = 0
        if mark in NESTING:
            depth = max(0, depth + NESTING[mark])
        elif mark == ".":
            dots += 1
        if depth > _DEEPEST or dots > _DEEPEST:
            yield line_at(text, found.start(2)), f"This is nested too deeply: the limit is {_DEEPEST} levels."
