"""Creatures as TOML for a person to edit."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping

from srtui.files.importers.creature import Creature, Entry
from srtui.systems.shadowdark import terms

_WIDTH = 120
_LAST = ("effects", "text")


def inline(value: object) -> str:
    """On one line."""
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    # For clean text, whole numbers and flags, JSON's spelling is TOML's too.
    return json.dumps(value, ensure_ascii=False)


def bestiary(creatures: Iterable[Creature]) -> str:
    return "\n".join([f"system = {inline(terms.NAME)}\n", *map(section, creatures)])


def section(creature: Creature) -> str:
    """`[creatures.ID]` and all under it, with its comments."""
    path = f"creatures.{_key(creature.id)}"
    lines, below = [f"[{path}]"], []
    for key, value in creature.figures.items():
        lines += [*_comments(creature.comments.get(key, ())), f"{key} = {inline(value)}"]
    lines += _comments(creature.comments.get("attacks", ()))
    for key, entries in creature.lists.items():
        if all(len(inline(entry.table)) + len("  ,") <= _WIDTH for entry in entries):
            lines += [f"{key} = [", *(line for entry in entries for line in _row(entry)), "]"]
        else:
            for entry in entries:
                below += ["", f"[[{path}.{key}]]", *_comments(entry.comments), *_pairs(entry.table)]
    return "".join(f"{line}\n" for line in (*lines, *below))


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else inline(key)


def _pairs(table: Mapping[str, object]) -> list[str]:
    keys = sorted(table, key=lambda key: _LAST.index(key) if key in _LAST else -1)
    return [f"{_key(key)} = {inline(table[key])}" for key in keys]


def _comments(comments: Iterable[str], margin: str = "") -> list[str]:
    start = f"{margin}# "
    return [
        line
        for comment in comments
        for line in textwrap.wrap(comment, _WIDTH, initial_indent=start, subsequent_indent=start)
    ]


def _row(entry: Entry) -> Iterator[str]:
    row = f"  {inline(entry.table)},"
    if len(entry.comments) == 1 and len(beside := f"{row}  # {entry.comments[0]}") <= _WIDTH:
        yield beside
    else:
        yield from (*_comments(entry.comments, "  "), row)
