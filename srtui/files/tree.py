"""A file's values with their keys tidied, each remembering where it was written."""

from functools import lru_cache
from typing import Any

from srtui.files.document import Document, Findings
from srtui.files.outline import KeyPath
from srtui.records import mutable
from srtui.schema.encounter import Schema
from srtui.text.words import slug


@mutable(slots=True, eq=False)
class Node:
    value: Any
    """For a table, a dict of nodes by the ids of their keys; for a list, a list of nodes."""
    document: Document
    path: KeyPath
    """As the file spells it."""
    key: str = ""
    """As a model takes it."""
    schema: type[Schema] | None = None
    lone: bool = False
    """Whether it is a table that was written as its one main value."""
    guessed: bool = False
    """Whether its key was misspelled, so that it may be under the wrong one."""

    @property
    def table(self) -> "dict[str, Node]":
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> "list[Node]":
        return self.value if isinstance(self.value, list) else []

    def plain(self) -> Any:
        value = self.value
        if type(value) is dict:
            return {node.key: node.plain() for node in value.values()}
        return [node.plain() for node in value] if type(value) is list else value

    def weight(self) -> int:
        """How many values it holds, with a long text counted as several."""
        weight, within = 0, [self]
        for node in within:
            length, kind = len(node.key), type(node.value)
            if kind is str:
                length += len(node.value)
            elif kind is dict:
                within += node.value.values()
            elif kind is list:
                within += node.value
            weight += 1 + length // 40
        return weight

    def find(self, path: KeyPath) -> "tuple[Node, KeyPath]":
        """The deepest node on a model's path, and the way to it in `plain()`."""
        node, way = self, list[str | int]()
        for step in path:
            if isinstance(step, int) and step < len(node.items):
                node = node.items[step]
                way.append(step)
            elif child := node.table.get(key_id(str(step))):
                node = child
                way.append(child.key)
        return node, tuple(way)

    def report(self, findings: Findings, message: str, warning: bool = False, topic: str = "") -> None:
        if not self.guessed:
            findings.add(self.document, self.path, message, warning, topic)

    def without(self, *keys: str) -> "Node":
        return self.holding({key: node for key, node in self.table.items() if key not in keys})

    def holding(self, value: Any) -> "Node":
        return Node(value, self.document, self.path, self.key, self.schema, self.lone, self.guessed)


@lru_cache(maxsize=4096)
def key_id(key: str) -> str:
    return slug(key) or key


def lookup(data: Any, path: KeyPath) -> Any:
    """The value at a path in plain data, or None."""
    for step in path:
        if isinstance(data, list):
            data = data[step] if isinstance(step, int) and step < len(data) else None
        else:
            data = data.get(step) if isinstance(data, dict) else None
    return data


def inherited(base: Node | None, own: Node) -> Node:
    """A stat block laid over its template's: tables key by key, and anything else whole."""
    tables = base and isinstance(base.value, dict) and isinstance(own.value, dict)
    if not base or not tables or own.lone or (own.schema and not own.schema.merges):
        return own
    over = {key: inherited(base.table.get(key), node) for key, node in own.table.items()}
    return own.holding(base.table | over)


def overlaid(base: Node | None, own: Node, depth: int = 0) -> Node:
    """A file laid over those that it includes. Entries add up; a setting or definition is replaced."""
    if base and depth == 1 and own.items and base.items and isinstance(own.items[0].value, dict):
        return own.holding(base.items + own.items)
    # A table that holds only lists of entries, as a damage type's critical tables do, is several definitions.
    several = own.table and all(node.items and node.items[0].schema for node in own.table.values())
    if not base or not base.table or not isinstance(own.value, dict) or (depth > 1 and not several):
        return own
    over = {key: overlaid(base.table.get(key), node, depth + 1) for key, node in own.table.items()}
    return own.holding(base.table | over)
