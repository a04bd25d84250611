"""Changing a few values in a TOML text, and nothing else.

tomlkit writes each value, which is then spliced in. Given the whole text, it would regroup tables that are
interleaved, as `[[party]]` and `[[enemies]]` may be.
"""

import re
from collections.abc import Mapping
from typing import Any

import tomli
import tomlkit

from srtui.files.cutting import drop
from srtui.files.outline import KeyPath, Spot, outline, tokens
from srtui.text.words import slug

Splice = tuple[int, int, str]
WIDEST = 100
"""A new list that is longer than this has a line for each item."""


def with_values(text: str, values: Mapping[KeyPath, Any]) -> str:
    """Paths are as the text spells them. A key that isn't there is added beside its fellows.

    So is a list's next item. Several of those must come in their order.
    """
    pending = dict(values)
    while pending:
        spots = outline(text)
        # One change to each entry at a time, since it may make the table that the next goes in.
        batch = {path[:2]: path for path in reversed(pending)}
        splices = [_splice(text, spots, path, pending.pop(path)) for path in batch.values()]
        for start, end, new in sorted(splices, reverse=True):
            text = text[:start] + new + text[end:]
    return text


def _splice(text: str, spots: Mapping[KeyPath, Spot], path: KeyPath, value: Any) -> Splice:
    if (spot := spots.get(path)) and spot.kind in ("value", "inline"):
        old = text[spot.start : spot.end]
        return spot.start, spot.end, _relisted(old, value) if old[0] == "[" else written(value)
    if isinstance(path[-1], int):
        return _append(text, spots, path[:-1], path[-1], value)
    known = next(depth for depth in reversed(range(len(path))) if path[:depth] in spots)
    home = next(depth for depth in reversed(range(known + 1)) if spots[path[:depth]].kind != "implied")
    for key in reversed(path[known + 1 :]):
        value = {key: value}
    name, table = dotted(path[home : known + 1]), spots[path[:home]]
    pair = f"{name} = {written(value)}"
    if table.kind == "inline":
        if table.last_key:
            return _one_more(text, table, table.last_key, table.last_end, pair)
        inside = text[table.start + 1 : table.end - 1]
        return table.start, table.end, f"{{ {pair}{inside if inside.strip() else ' '}}}"
    lines = [pair]
    if isinstance(value, list) and len(pair) > WIDEST and any(isinstance(each, dict) for each in value):
        lines = [f"{name} = [", *(f"  {written(each)}," for each in value), "]"]
    indent = indent_at(text, table.last_key)
    return lines_after(text, table.last_end, [indent + line for line in lines])


def _append(text: str, spots: Mapping[KeyPath, Spot], path: KeyPath, length: int, value: Any) -> Splice:
    """One more item for a list, laid out as its last is."""
    whole = spots[path]
    if not length:
        return whole.start + 1, whole.start + 1, written(value)
    last = spots[*path, length - 1]
    if last.kind == "header":
        return _append_table(text, spots, (*path, length - 1), value)
    return _one_more(text, whole, last.start, last.end, written(value))


def _one_more(text: str, whole: Spot, start: int, end: int, new: str) -> Splice:
    """After the last thing between brackets or braces, on a line of its own if that ends its line."""
    after = [token[0] for token in tokens(text[end : whole.end])]
    indent = indent_at(text, start)
    if after[:2] == [",", "\n"]:
        return lines_after(text, end, [f"{indent}{new},"])
    if after[0] == "\n" and "," not in after:
        at, _, line = lines_after(text, end, [indent + new])
        return end, at, f",{text[end:at]}{line}"
    return end, end, f", {new}"


def _append_table(text: str, spots: Mapping[KeyPath, Spot], last: KeyPath, table: dict[str, Any]) -> Splice:
    """After the last one under a [[heading]], and any tables within that."""
    above = text.split("\n")[: spots[last].line]
    heading = indent_at(above[-1], len(above[-1])) + f"[[{heading_of(last)}]]"
    indent = indent_at(text, spots[last].last_key)
    pairs = [f"{indent}{dotted((key,))} = {written(each)}" for key, each in table.items()]
    end = max(spot.last_end for path, spot in spots.items() if path[: len(last)] == last)
    gap = [] if above[-2].strip() else [""]
    return lines_after(text, end, [*gap, heading, *pairs])


def indent_at(text: str, at: int) -> str:
    line = text[text.rfind("\n", 0, at) + 1 : at]
    return line[: len(line) - len(line.lstrip(" \t"))]


def newline_of(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def lines_after(text: str, at: int, lines: list[str]) -> Splice:
    """Below the line that this place is on."""
    ending = re.compile(r"\r?\n").search(text, at)
    newline = ending[0] if ending else newline_of(text)
    end = ending.start() if ending else len(text)
    return end, end, "".join(newline + line for line in lines)


def dotted(keys: KeyPath) -> str:
    return ".".join(tomlkit.key(str(key)).as_string() for key in keys)


def heading_of(path: KeyPath) -> str:
    """What stands between a heading's brackets."""
    return dotted(tuple(key for key in path if isinstance(key, str)))


def written(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{dotted((key,))} = {written(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    return str(tomlkit.item(value).as_string())


def _relisted(old: str, names: list[Any]) -> str:
    """The items that stay keep their spelling, their order and their comments."""
    text = f"list = {old}"
    items = tomli.loads(text)["list"]
    if not all(isinstance(name, str) for name in (*items, *names)):
        return written(names)
    had, wanted = list(map(slug, items)), {slug(name): name for name in names}
    for at, name in enumerate((name for key, name in wanted.items() if key not in had), len(had)):
        text = with_values(text, {("list", at): name})
    for at in reversed(range(len(had))):
        if had[at] not in wanted:
            text = drop(text, ("list", at))
    return text.removeprefix("list = ")
