"""Adding and replacing anything in a TOML text, laid out as a person would write it.

Paths are as the text spells them. All that isn't changed stays byte for byte.
"""

import re
from collections.abc import Mapping
from typing import Any

import tomli
import tomlkit

from srtui.files.cutting import drop
from srtui.files.outline import KeyPath, Spots, outline, within
from srtui.files.rewriting import (
    WIDEST,
    dotted,
    heading_of,
    indent_at,
    lines_after,
    newline_of,
    with_values,
    written,
)
from srtui.files.tree import lookup

_CREATURES = "creatures"


def put(text: str, path: KeyPath, value: Any) -> str:
    """A table or a list is changed only where it differs, so that the comments within it stay."""
    return _change(text, path, lookup(tomli.loads(text), path), value)


def _change(text: str, path: KeyPath, old: Any, new: Any) -> str:
    if old is None:
        return _add(text, path, new)
    if written(old) == written(new):
        return text
    spot = outline(text)[path]
    if isinstance(old, dict) and isinstance(new, dict) and (new or spot.kind == "header"):
        for key, value in new.items():
            text = _change(text, (*path, key), old.get(key), value)
        for key in (key for key in old if key not in new):
            text = drop(text, (*path, key))
        return text
    both_lists = isinstance(old, list) and isinstance(new, list) and old and new
    if both_lists and (spot.kind == "value" or _are_tables(new)):
        return _change_list(text, path, list(old), new)
    if spot.kind in ("header", "implied"):
        return _add(drop(text, path), path, new)
    value = _laid_out(new, spot.start - spot.first, indent_at(text, spot.first), newline_of(text))
    return text[: spot.start] + value + text[spot.end :]


def _change_list(text: str, path: KeyPath, old: list[Any], new: list[Any]) -> str:
    while len(old) > len(new):
        gone = next((at for at, item in enumerate(new) if item != old[at]), len(new))
        text = drop(text, (*path, gone))
        del old[gone]
    for at, item in enumerate(new):
        text = _change(text, (*path, at), lookup(old, (at,)), item)
    return text


def _add(text: str, path: KeyPath, value: Any) -> str:
    spots = outline(text)
    known = next(depth for depth in reversed(range(len(path))) if path[:depth] in spots)
    # A creature has a heading of its own, as each top-level table does.
    depth = max(known + 1, 2 if str(path[0]).lower() == _CREATURES and len(path) > 1 else 1)
    for key in reversed(path[depth:]):
        value = [value] if isinstance(key, int) else {key: value}
    path, parent = path[:depth], spots[path[:known]]
    if isinstance(path[-1], int):
        if parent.kind != "implied":
            return with_values(text, {path: value})
        return _add_section(text, spots, path[:-1], f"[[{heading_of(path)}]]", value)
    if not known or (known == 1 and parent.kind == "implied" and _has_headings(spots, path[:1])):
        if isinstance(value, dict):
            return _add_section(text, spots, path[:1], f"[{heading_of(path)}]", value)
        if not known and _are_tables(value):
            for table in value:
                text = _add_section(text, outline(text), path, f"[[{heading_of(path)}]]", table)
            return text
    home = next(at for at in reversed(range(known + 1)) if spots[path[:at]].kind != "implied")
    table = spots[path[:home]]
    if table.kind == "inline":
        return with_values(text, {path: value})
    pair = _pair(path[home:], value, indent_at(text, table.last_key), newline_of(text))
    if not table.last_end:
        return _first_setting(text, pair)
    at, _, line = lines_after(text, table.last_end, [pair])
    return text[:at] + line + text[at:]


def _are_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def _has_headings(spots: Spots, path: KeyPath) -> bool:
    return any(spot.kind == "header" for spot in within(spots, path).values())


def _add_section(text: str, spots: Spots, kin: KeyPath, heading: str, table: Mapping[str, Any]) -> str:
    """Below the last of its kin, or else at the end."""
    newline = newline_of(text)
    lines = [heading, *(_pair((key,), value, "", newline) for key, value in table.items())]
    if not text.strip():
        return text + newline.join([*lines, ""])
    end = max((spot.last_end for spot in within(spots, kin).values()), default=len(text.rstrip()))
    at, _, section = lines_after(text, end, ["", *lines])
    return text[:at] + section + text[at:]


def extended(text: str, sections: str) -> str:
    at, _, added = lines_after(text, len(text.rstrip()), ["", *sections.splitlines()])
    return text[:at] + added + text[at:]


def _first_setting(text: str, pair: str) -> str:
    """Above the first heading and its comment, but below a comment that opens the file."""
    newline = newline_of(text)
    opening = re.match(r"(?:[ \t]*#.*\n)+(?:[ \t\r]*\n|\Z)|#:schema.*\n", text)
    at = opening.end() if opening else 0
    return text[:at] + pair + newline + (newline if text[at:].strip() else "") + text[at:]


def _pair(keys: KeyPath, value: Any, indent: str, newline: str) -> str:
    start = f"{dotted(keys)} = "
    return indent + start + _laid_out(value, len(start), indent, newline)


def _laid_out(value: Any, column: int, indent: str, newline: str) -> str:
    if isinstance(value, str) and "\n" in value:
        plain = "'''" not in value and value.replace("\n", "").isprintable()
        whole = f"'''\n{value}'''" if plain else tomlkit.string(value).as_string()
        return whole.replace("\n", newline)
    if isinstance(value, list):
        tables = sum(isinstance(each, dict) for each in value)
        if tables > 1 or column + len(written(value)) > WIDEST:
            items = (f"{indent}  {written(each)}," for each in value)
            return newline.join(["[", *items, f"{indent}]"])
    return written(value)
