"""A stat block's fields, in the rows that its game's `tables/form.toml` lists."""

from collections.abc import Iterator, Mapping
from dataclasses import field
from typing import Any, Literal

from srtui.files.outline import KeyPath
from srtui.files.tidying import schema_at
from srtui.files.tree import Node, key_id, lookup
from srtui.records import frozen
from srtui.schema.encounter import Schema
from srtui.text.words import slug, spaced, title
from srtui.ui.prep import values

Kind = Literal["value", "pairs", "new", "key", "toml"]
"""`new` names an item to add, and `key` one in a table of named items."""


@frozen
class Field:
    label: str
    path: KeyPath
    kind: Kind = "value"
    table: Mapping[str, Any] = field(default_factory=dict)
    """For `new`, what an item starts with. For `toml`, the keys that it shows."""


@frozen
class Row:
    section: str
    fields: list[Field]
    columns: tuple[str, ...] = ()
    """The labels above a list, of which it is one item."""
    item: KeyPath = ()
    """What removing the row removes."""


def node_at(node: Node, path: KeyPath) -> Node | None:
    found, way = node.find(path)
    return found if len(way) == len(path) else None


def as_written(node: Node | None) -> Any:
    return lookup(node.document.data, node.path) if node else None


def _label(key: str) -> str:
    return spaced(slug(key.rpartition(".")[2]))


def _path(key: str) -> KeyPath:
    return tuple(int(step) if step.isdigit() else step for step in key.split("."))


def rows(schema: type[Schema], form: Mapping[str, Any], own: Mapping[str, Any], filled: Node) -> list[Row]:
    """`filled` is the stat block over its template."""
    made: list[Row] = []
    shown: set[KeyPath] = set()
    for line in form["rows"]:
        table, keys = line.get("table", ""), line["keys"].split()
        if table and not schema_at(schema, (table,)):
            made += _items(schema, table, keys, line.get("new", {}), own, filled)
            shown.add((key_id(table),))
            continue
        paths = [(table, key) if table else (key,) for key in keys]
        fields = [
            Field(_label(key), path, "pairs" if values.holds(schema, path, dict) else "value")
            for key, path in zip(keys, paths, strict=True)
        ]
        made.append(Row(title(slug(table or keys[0])), fields))
        for each in fields:
            shown |= _shown_by(schema, each, filled)
    for key, value in values.beyond(schema, own, (), shown).items():
        made.append(Row("Other keys", [Field("", (), "toml", {key: value})], item=(key,)))
    return [*made, Row("Other keys", [Field("", (), "toml")])]


def _shown_by(schema: type[Schema], each: Field, filled: Node) -> set[KeyPath]:
    if each.kind != "pairs":
        return {values.ids(each.path)}
    node, inner = node_at(filled, each.path), schema_at(schema, (*each.path, ""))
    main = (inner.shorthand,) if inner else ()
    return {(*values.ids(each.path), name, *main) for name in (node.table if node else ())}


def _items(
    schema: type[Schema],
    table: str,
    keys: list[str],
    new: Mapping[str, Any],
    own: Mapping[str, Any],
    filled: Node,
) -> Iterator[Row]:
    node, section = node_at(filled, (table,)), title(slug(table))
    columns = ("name", *map(_label, keys), "more")
    items: list[tuple[str | int, Any]] = []
    if node and values.holds(schema, (table,), dict):
        written = own.get(values.spelled(schema, (), own, table))
        items += [(each.key, lookup(written, (each.key,))) for each in node.table.values()]
    elif node:
        items += enumerate(map(as_written, node.items))
    for step, written in items:
        item = table, step
        name = Field("name", item, "key") if isinstance(step, str) else Field("name", (*item, "name"))
        fields = [name, *(Field(_label(key), (*item, *_path(key))) for key in keys)]
        shown = {values.ids(each.path) for each in fields if each.kind == "value"}
        more = Field("more", item, "toml", values.beyond(schema, written, values.ids(item), shown))
        yield Row(section, [*fields, more], columns, item)
    yield Row(section, [Field("name", (table, len(items)), "new", new)], columns)
