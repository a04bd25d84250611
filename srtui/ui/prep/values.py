"""Plain data under a schema: what typed text stands for, and changing a key however the GM spelled it."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal, get_args, get_origin

from srtui.errors import Refusal
from srtui.files.outline import KeyPath
from srtui.files.rewriting import dotted, written
from srtui.files.tidying import kinds_at, schema_at
from srtui.files.tree import key_id, lookup
from srtui.schema.encounter import Schema
from srtui.text import toml
from srtui.text.words import printable, quoted, slug, whole

_PAIR = re.compile(r"[\s,]*([^,=]+?)[\s=:]+([-+−]?[0-9]+)(?![^\s,])")
_YES_NO = {"yes": True, "no": False}
NEW_LINE = "¶"


def holds(schema: type[Schema], path: KeyPath, container: type) -> bool:
    return any(get_origin(kind) is container for kind in kinds_at(schema, path))


def choices(schema: type[Schema], path: KeyPath) -> list[str]:
    kinds = kinds_at(schema, path)
    if kinds == [bool]:
        return list(_YES_NO)
    return [word for kind in kinds if get_origin(kind) is Literal for word in get_args(kind)]


def begun(text: str, words: Sequence[str]) -> list[str]:
    """The words that the text may be the start of."""
    start = slug(text)
    return [start] if start in words else [word for word in words if word.startswith(start)]


def read(schema: type[Schema], path: KeyPath, text: str, words: Sequence[str] = ()) -> Any:
    """None for a blank. Text that doesn't fit stays text, for the schema to explain."""
    if not (text := text.strip()):
        return None
    kinds, meant = kinds_at(schema, path), begun(text, words)
    text = meant[0] if slug(text) and len(meant) == 1 else text
    if holds(schema, path, list):
        return [] if text == "none" else [word.strip() for word in text.split(",") if word.strip()]
    if int in kinds and whole(text) is not None:
        return whole(text)
    return _YES_NO.get(text, text) if bool in kinds else text


def as_text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    if isinstance(value, dict):
        return printable(written(value))
    return "" if value is None else printable(NEW_LINE.join(str(value).splitlines()))


def read_pairs(text: str) -> dict[str, int | str]:
    """Such as `blades 9, bows 6`."""
    pairs, at = dict[str, int | str](), 0
    while found := _PAIR.match(text, at):
        number = whole(found[2])
        pairs[found[1].strip()], at = found[2] if number is None else number, found.end()
    if rest := text[at:].strip(" ,"):
        raise Refusal("bad-value", f"Expected a name and then a number, not {quoted(rest)}.")
    return pairs


def read_toml(text: str) -> dict[str, Any]:
    """One key and its value, or several with commas between."""
    for source in (f"line = {{ {text.strip().removesuffix(',')} }}", f"[line]\n{text}"):
        if read := toml.typed(source):
            return dict(read["line"])
    raise Refusal("bad-value", 'Expected a key and its value, as TOML: text = "Words in quotes", xp = 2')


def as_toml(table: Mapping[str, Any]) -> str:
    return ", ".join(f"{dotted((key,))} = {written(value)}" for key, value in table.items())


def _id_of(schema: type[Schema], at: KeyPath, key: str) -> str:
    table = schema_at(schema, at)
    return key_id(table.key(key) if table else key)


def spelled(schema: type[Schema], at: KeyPath, table: Mapping[str, Any], key: str) -> str:
    wanted = _id_of(schema, at, key)
    return next((each for each in table if _id_of(schema, at, each) == wanted), key)


def changed(schema: type[Schema], old: Any, path: KeyPath, value: Any, at: KeyPath = ()) -> Any:
    """What is at `at`, with the value at the path below it. None removes it, and what it empties."""
    table = schema_at(schema, at)
    main = table.shorthand if table else ""
    if not path:
        if not (main and isinstance(old, dict)) or value is None or isinstance(value, dict):
            return value
        path = (main,)
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        items = list(old) if isinstance(old, list) else []
        new = changed(schema, lookup(items, (step,)), rest, value, (*at, step))
        items[step : step + 1] = [] if new is None else [new]
        return items or None
    if main and old is not None and not isinstance(old, dict):
        if path == (main,):
            return value
        if value is None:
            return old
        old = {main: old}
    keys = dict(old) if isinstance(old, dict) else {}
    key = spelled(schema, at, keys, step)
    keys[key] = changed(schema, keys.get(key), rest, value, (*at, step))
    return {key: each for key, each in keys.items() if each is not None} or None


def beyond(schema: type[Schema], table: Any, at: KeyPath, shown: Collection[KeyPath]) -> dict[str, Any]:
    """The keys of a table that hold anything outside those paths, which go by ids."""

    def outside(value: Any, path: KeyPath) -> bool:
        if path in shown:
            return False
        if isinstance(value, dict):
            return bool(beyond(schema, value, path, shown))
        if isinstance(value, list) and value:
            return any(outside(item, (*path, index)) for index, item in enumerate(value))
        inner = schema_at(schema, path)
        return not (inner and (*path, inner.shorthand) in shown)

    keys = table.items() if isinstance(table, dict) else ()
    return {key: value for key, value in keys if outside(value, (*at, _id_of(schema, at, key)))}


def ids(path: KeyPath) -> KeyPath:
    return tuple(key_id(step) if isinstance(step, str) else step for step in path)
