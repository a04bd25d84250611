"""From a document to its tree: keys are matched to a game's models, however they are spelled."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Self, Union, get_args, get_origin

from srtui import systems
from srtui.engine.encounter import SIDES
from srtui.files.document import Document, Findings
from srtui.files.outline import KeyPath
from srtui.files.syntax import needs_double_brackets
from srtui.files.tree import Node, key_id
from srtui.schema.encounter import EncounterSchema, Schema, StatBlockSchema
from srtui.text.words import clean, listed, quoted, slug, suggesting


@cache
def _fields(schema: type[Schema]) -> dict[str, Any]:
    fields: dict[str, Any] = {
        field.alias or name: field.annotation for name, field in schema.model_fields.items()
    }
    # Effects hold lists of their own kind.
    fields |= {key: GenericAlias(list, schema) for key, kind in fields.items() if _inside(kind, list) is Self}
    return fields | {"from": str} if issubclass(schema, StatBlockSchema) else fields


def _kinds(annotation: Any) -> list[Any]:
    """The types that an annotation allows."""
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _kinds(args[0])
    if origin in (Union, UnionType):
        return [kind for arg in args if arg is not NoneType for kind in _kinds(arg)]
    return [annotation]


def _schema_of(annotation: Any) -> type[Schema] | None:
    schemas = (kind for kind in _kinds(annotation) if isinstance(kind, type) and issubclass(kind, Schema))
    return next(schemas, None)


def _inside(annotation: Any, container: type) -> Any:
    """The type of a list's items or of a dict's values, or None if it is no such thing."""
    return next((get_args(kind)[-1] for kind in _kinds(annotation) if get_origin(kind) is container), None)


def kinds_at(schema: type[Schema], path: KeyPath) -> list[Any]:
    """The types that a value may have there; none if there is no such key."""
    annotation: Any = schema
    for step in path:
        if isinstance(step, int):
            annotation = _inside(annotation, list)
        elif table := _schema_of(annotation):
            annotation = _fields(table).get(table.key(step))
        else:
            annotation = _inside(annotation, dict)
    return _kinds(annotation) if annotation else []


def schema_at(schema: type[Schema], path: KeyPath) -> type[Schema] | None:
    return next(filter(None, map(_schema_of, kinds_at(schema, path))), None)


class _Shape(NamedTuple):
    """What an annotation lets a value be, worked out once for all the values that it covers."""

    schema: type[Schema] | None = None
    item: "_Shape | None" = None
    """Of a list."""
    named: "_Shape | None" = None
    """Of the values of a table whose keys are the writer's own."""
    sole: bool = True
    """Whether it allows only one type."""


_ANY = _Shape()


def _shape(annotation: Any) -> _Shape:
    item, named = (_inside(annotation, container) for container in (list, dict))
    sole = len(_kinds(annotation)) == 1
    return _Shape(_schema_of(annotation), item and _shape(item), named and _shape(named), sole)


@cache
def _shapes(schema: type[Schema]) -> dict[str, _Shape]:
    return {key: _shape(annotation) for key, annotation in _fields(schema).items()}


def merged_schemas(schema: type[Schema]) -> frozenset[type[Schema]]:
    """A schema, and those within it that are laid over a template's key by key."""
    inner = (shape.schema or (shape.named or _ANY).schema for shape in _shapes(schema).values())
    return frozenset({schema}).union(*(merged_schemas(each) for each in inner if each and each.merges))


def _other_games(key: str, schema: type[Schema]) -> str:
    """For a stat block in a file whose `system` was forgotten."""
    if not issubclass(schema, StatBlockSchema):
        return ""
    games = [
        f'"{game}"' for game in systems.names() if key in _fields(systems.get(game).schemas().stat_block)
    ]
    return f" It is for a file that starts with system = {listed(games)}." if games else ""


class Tidier:
    """Makes a document's tree, and reports the keys that are unknown or repeated."""

    def __init__(
        self,
        document: Document,
        book: type[EncounterSchema],
        block: type[StatBlockSchema],
        findings: Findings,
    ) -> None:
        self.document, self.findings, self.book = document, findings, book
        self.top = {"system": _ANY, "include": _ANY, "scenes": _ANY, **_shapes(book)}
        self.top["creatures"] = _Shape(named=_Shape(block))
        self.top |= dict.fromkeys(SIDES, _Shape(item=_Shape(block)))

    def tree(self) -> Node:
        return Node(self._keys(self.document.data, (), self.book, self.top), self.document, ())

    def _node(self, value: Any, path: KeyPath, shape: _Shape, key: str = "") -> Node:
        node, schema = Node(value, self.document, path, key), shape.schema
        if not schema and not isinstance(value, (dict, list)):
            return node
        item = shape.item or _ANY
        if isinstance(value, dict) and schema:
            node.value, node.schema = self._keys(value, path, schema, _shapes(schema)), schema
        elif isinstance(value, dict) and item.schema and shape.sole:
            self._not_a_list(path, key)
            node.value = [self._node(value, path, item)]
        elif isinstance(value, dict):
            node.value = self._names(value, path, shape.named or _ANY)
        elif schema and schema.shorthand and shape.sole:
            main = self._node(value, path, _shapes(schema).get(schema.shorthand, _ANY), schema.shorthand)
            node.value, node.schema, node.lone = {key_id(schema.shorthand): main}, schema, True
        elif isinstance(value, list):
            node.value = [self._node(each, (*path, at), item) for at, each in enumerate(value)]
        return node

    def _not_a_list(self, path: KeyPath, key: str) -> None:
        keys = [clean(step) for step in (*path[:-1], key or path[-1]) if isinstance(step, str)]
        name = ".".join(keys)
        inline = any(isinstance(step, int) for step in path) or slug(keys[0]) == "creatures"
        hint = f"{keys[-1]} is a list. Put [ ] around its entries, or write [[{name}]] above each."
        self.findings.add(self.document, path, hint if inline else needs_double_brackets(name))

    def _names(self, table: dict[str, Any], path: KeyPath, shape: _Shape) -> dict[str, Node]:
        nodes: dict[str, Node] = {}
        for typed, value in table.items():
            self._keep(nodes, self._node(value, (*path, typed), shape, typed))
        return nodes

    def _keys(
        self, table: dict[str, Any], path: KeyPath, schema: type[Schema], fields: Mapping[str, _Shape]
    ) -> dict[str, Node]:
        nodes: dict[str, Node] = {}
        guesses: dict[str, Node] = {}
        for typed, value in table.items():
            key, at = schema.key(typed), (*path, typed)
            if key in fields or schema.model_config.get("extra") == "allow":
                self._keep(nodes, self._node(value, at, fields.get(key, _ANY), key))
            elif meant := self._unknown(at, key, schema, fields):
                # Reading it as the key that was meant saves a string of problems that follow from this one.
                guesses[key_id(meant)] = replace(self._node(value, at, fields[meant], meant), guessed=True)
        for key, node in guesses.items():
            nodes.setdefault(key, node)
        return nodes

    def _unknown(self, path: KeyPath, key: str, schema: type[Schema], fields: Mapping[str, _Shape]) -> str:
        """Report a key, and return the one that was probably meant."""
        typed = quoted(str(path[-1]))
        if len(path) > 1 and key in self.top and not (key == "conditions" or key in SIDES):
            message = f"The key {typed} belongs at the top of the file, above the first [heading]."
            self.findings.add(self.document, path, message)
            return ""
        if key == "fog":
            self.findings.add(self.document, path, f"The key {typed} belongs under [map].")
            return ""
        meant = self.findings.closest(key, [*fields, *schema.synonyms])
        hint = suggesting(meant) or _other_games(key, schema) or f" Expected {listed(fields, most=40)}."
        self.findings.add(self.document, path, f"There is no key {typed} here.{hint}")
        return schema.key(meant)

    def _keep(self, nodes: dict[str, Node], node: Node) -> None:
        first = nodes.setdefault(key_id(node.key), node)
        if first is node:
            return
        # `[[Party]]` beside `[[party]]`, or `[Creatures.a]` beside `[creatures.b]`, repeats nothing.
        kinds = {self.document.spot(each.path).kind for each in (first, node)}
        if kinds == {"implied"} and first.items and node.items:
            first.value = sorted(first.items + node.items, key=lambda item: self.document.line(item.path))
        elif "implied" in kinds and kinds <= {"implied", "header"} and first.table and node.table:
            for child in node.table.values():
                self._keep(first.table, child)
        else:
            again, before = quoted(str(node.path[-1])), quoted(str(first.path[-1]))
            where = f"{before} on line {self.document.line(first.path)}"
            node.report(self.findings, f"{again} is given twice: it is the same key as {where}.")
