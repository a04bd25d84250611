"""Dataclasses to plain JSON values and back, led by their annotations.

A field that the data lacks takes its default, so a new field with a default needs no migration.
A field with `init=False` is derived, and isn't saved.
"""

from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import cache, partial
from types import UnionType
from typing import Any, Literal, Self, TypeVar, Union, get_args, get_origin

from srtui.dice import expression
from srtui.dice.expression import Expression
from srtui.text.words import slug

T = TypeVar("T")
Parsers = Mapping[type, Callable[[str], object]]
"""For the types that a file writes as text."""
_Reader = Callable[[Any, Parsers], Any]


@cache
def saved_fields(kind: Any) -> dict[str, Any]:
    return {field.name: field.type for field in fields(kind) if field.init}


def encode(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [encode(item) for item in value]
    if isinstance(value, dict):
        return {key: encode(item) for key, item in value.items()}
    kind: Any = type(value)
    return {name: encode(getattr(value, name)) for name in saved_fields(kind)}


def decode(kind: type[T], data: object, parsers: Parsers | None = None) -> T:
    """Reads what `encode` wrote, and also a stat block or a table as its schema dumps it."""
    annotation: Any = kind
    decoded: T = _reader(annotation, annotation)(data, {Expression: expression.parse, **(parsers or {})})
    return decoded


@cache
def _reader(kind: Any, holder: Any) -> _Reader:
    """Annotations are slow to take apart, so that is done once for each, and not for each value."""
    origin, args = get_origin(kind), get_args(kind)
    if origin in (UnionType, Union):
        return _reader(args[0], holder)
    if origin is tuple and args[-1] is not ...:
        return partial(_read_tuple, [_reader(arg, holder) for arg in args])
    if origin in (tuple, list, frozenset):
        return partial(_read_items, origin, _reader(args[0], holder))
    if origin in (dict, Mapping):
        return partial(_read_table, _reader(args[1], holder))
    if kind in (int, str, bool, Any) or origin is Literal:
        return _as_it_is
    return partial(_read_object, holder if kind is Self else kind)


def _as_it_is(data: Any, parsers: Parsers) -> Any:
    return data


@cache
def _field_readers(kind: Any) -> dict[str, _Reader]:
    return {name: _reader(hint, kind) for name, hint in saved_fields(kind).items()}


def _read_tuple(readers: list[_Reader], data: Any, parsers: Parsers) -> Any:
    if data is None:
        return None
    return tuple(read(item, parsers) for read, item in zip(readers, data, strict=True))


def _read_items(container: type, read: _Reader, data: Any, parsers: Parsers) -> Any:
    return None if data is None else container([read(item, parsers) for item in data])


def _read_table(read: _Reader, data: Any, parsers: Parsers) -> Any:
    if data is None:
        return None
    if isinstance(data, dict):
        return {key: read(item, parsers) for key, item in data.items()}
    # A file lists attacks and the like, which play looks up by name.
    return {slug(item["name"]): read(item, parsers) for item in data}


def _read_object(kind: Any, data: Any, parsers: Parsers) -> Any:
    if data is None:
        return None
    if isinstance(data, str) and kind in parsers:
        return parsers[kind](data)
    if not hasattr(kind, "__dataclass_fields__"):
        return kind(*data) if hasattr(kind, "_fields") else data
    readers, given = _field_readers(kind), {**data}
    if "from" in given:
        given["start"] = given.pop("from")
    for name, item in given.items():
        if (read := readers[name]) is not _as_it_is:
            given[name] = read(item, parsers)
    return kind(**given)
