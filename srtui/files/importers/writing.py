"""Creatures as TOML for a person to edit."""

import textwrap
from collections.abc import Iterable, Iterator

from srtui.files.importers.creature import Creature, Entry
from srtui.files.rewriting import dotted, written
from srtui.systems.shadowdark import terms

_WIDTH = 120
_LAST = ("effects", "text")


def bestiary(creatures: Iterable[Creature]) -> str:
    return "\n".join([f"system = {written(terms.NAME)}\n", *map(section, creatures)])


def section(creature: Creature) -> str:
    """`[creatures.ID]` and all under it, with its comments."""
    path = dotted(("creatures", creature.id))
    lines, below = [f"[{path}]"], []
    for key, value in creature.figures.items():
        lines += [*_comments(creature.comments.get(key, ())), f"{key} = {written(value)}"]
    lines += _comments(creature.comments.get("attacks", ()))
    for key, entries in creature.lists.items():
        if all(len(written(_in_order(entry))) + len("  ,") <= _WIDTH for entry in entries):
            lines += [f"{key} = [", *(line for entry in entries for line in _row(entry)), "]"]
        else:
            for entry in entries:
                pairs = (f"{name} = {written(value)}" for name, value in _in_order(entry).items())
                below += ["", f"[[{path}.{key}]]", *_comments(entry.comments), *pairs]
    return "".join(f"{line}\n" for line in (*lines, *below))


def _in_order(entry: Entry) -> dict[str, object]:
    """What is long comes last."""
    keys = sorted(entry.table, key=lambda key: _LAST.index(key) if key in _LAST else -1)
    return {key: entry.table[key] for key in keys}


def _comments(comments: Iterable[str], margin: str = "") -> list[str]:
    start = f"{margin}# "
    return [
        line
        for comment in comments
        for line in textwrap.wrap(comment, _WIDTH, initial_indent=start, subsequent_indent=start)
    ]


def _row(entry: Entry) -> Iterator[str]:
    row = f"  {written(_in_order(entry))},"
    if len(entry.comments) == 1 and len(beside := f"{row}  # {entry.comments[0]}") <= _WIDTH:
        yield beside
    else:
        yield from (*_comments(entry.comments, "  "), row)
