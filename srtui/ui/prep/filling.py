"""A stat block as it is being filled in: what its fields show, what typing does, and what is wrong."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from srtui.engine.encounter import PARTY
from srtui.errors import Refusal
from srtui.files.draft import Draft
from srtui.files.outline import KeyPath
from srtui.files.surroundings import CREATURES, Mistake, Surroundings
from srtui.files.tidying import schema_at
from srtui.files.tree import Node, key_id, lookup
from srtui.game.built_in import built_in
from srtui.text.phrases import Line
from srtui.text.words import quoted, slug, whole
from srtui.ui.prep import fields, values
from srtui.ui.prep.fields import Field, as_written, node_at

Spot = tuple[int, int]
"""A row, and a field in it."""


class Part(NamedTuple):
    text: str
    own: bool
    """Otherwise it is the template's, or the game's default."""


def _with_numbers(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_numbers(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_numbers(each) for each in value]
    return value if whole(value := str(value)) is None else whole(value)


class Filling:
    """Each key's text is laid over the stat block as it was before that field was typed in.

    So a half-typed word leaves no trace, and the rows stand still until `settle`.
    """

    def __init__(self, draft: Draft, key_path: KeyPath) -> None:
        self._draft, self._key_path = draft, key_path
        self._around = Surroundings(draft.reading(), draft.system)
        self._schema, self._form = self._around.system.schemas().stat_block, built_in(draft.system, "form")
        written = draft.value(key_path)
        self.own: dict[str, Any] = written if isinstance(written, dict) else {}
        self._thug = self._start_as_thug()
        self._first = self._settled = self.own
        self._history: list[dict[str, Any]] = []
        self.stat_block: list[Line] = []
        """As it was when it last had no mistake."""
        self._judge()
        self.settle()

    def _start_as_thug(self) -> dict[str, Any]:
        system = self._around.system
        thug: dict[str, Any] = _with_numbers(system.thug(*system.thug_figures.values()))
        thug = {key: value for key, value in thug.items() if value}
        given = set(map(self._schema.key, self.own))
        if given & {"from", *thug}:
            return {}
        if "name" not in given and self._key_path[0] != CREATURES:
            thug = {"name": "Character" if self._key_path[0] == PARTY else "Thug"} | thug
        self.own = self.own | thug
        return thug

    def _judge(self) -> None:
        self.judged = self._around.judge(self._key_path, self.own)
        if self.judged.block and self.judged.sound:
            self.stat_block = self._around.stat_block(self._key_path, self.judged.block)

    def settle(self) -> None:
        """The field has been left."""
        if self.own != self._settled:
            self._history.append(self._settled)
        self._settled, self._before = self.own, self.judged.filled
        base = {"from": self.template} if self.template else {}
        self._base = self._around.judge((PARTY, -1), base).filled
        self.rows = fields.rows(self._schema, self._form, self.own, self.judged.filled)

    def undo(self) -> bool:
        if self.own == self._settled:
            if not self._history:
                return False
            self._settled = self._history.pop()
        self.own = self._settled
        self._judge()
        self.settle()
        return True

    @property
    def touched(self) -> bool:
        return self.own != self._first

    @property
    def template(self) -> str:
        return values.as_text(self.own.get(values.spelled(self._schema, (), self.own, "from")))

    def kept(self) -> Draft:
        draft = self._draft.copy()
        draft.set(self._key_path, self.own)
        return draft

    # What it shows

    def parts(self, field: Field) -> list[Part]:
        if field.kind == "toml":
            return [Part(values.as_toml(field.table), True)]
        if field.path == ("from",):
            return [Part(self.template, True)]
        node = node_at(self.judged.filled, field.path)
        if field.kind == "new" or not node:
            return [Part(values.as_text(self._default(field.path)) if field.kind == "value" else "", False)]
        if field.kind == "pairs":
            named = node.table.values()
            return [Part(values.as_text(f"{e.key} {self._figure(e)}"), self._is_own(e)) for e in named]
        return [Part(values.as_text(node.key if field.kind == "key" else node.plain()), self._is_own(node))]

    def text(self, field: Field) -> str:
        return ", ".join(part.text for part in self.parts(field))

    def _is_own(self, node: Node) -> bool:
        # A creature with no name is given one that isn't written anywhere.
        return node.document is self.judged.document and len(node.path) > 2

    @staticmethod
    def _figure(node: Node) -> Any:
        main = node.table.get(node.schema.shorthand) if node.schema else None
        return (main or node).plain()

    def _default(self, path: KeyPath) -> Any:
        table = lookup(self.judged.block, path[:-1]) or lookup(self.judged.block, values.ids(path[:-1]))
        return table.get(path[-1], table.get("default")) if isinstance(table, dict) else None

    def words(self, field: Field) -> list[str]:
        """Those that a few letters stand for."""
        if field.kind != "value":
            return []
        key = field.path[-1]
        if key == "from":
            itself = key_id(str(self._key_path[1])) if self._key_path[0] == CREATURES else ""
            return [name for name in self._around.templates if name != itself]
        if table := self._form.get("among", {}).get(key):
            return list(node.table) if (node := node_at(self._before, (table,))) else []
        return values.choices(self._schema, field.path) or self._form.get("usual", {}).get(key, [])

    def mistakes(self) -> Iterator[tuple[Spot, Mistake]]:
        """Each with the field that is nearest to its key."""
        spots = [((y, x), each) for y, row in enumerate(self.rows) for x, each in enumerate(row.fields)]
        for mistake in self.judged.mistakes:
            nearness = {spot: _nearness(each, mistake.path) for spot, each in spots}
            yield max(nearness, key=nearness.__getitem__), mistake

    # Changing it

    def type(self, field: Field, text: str) -> None:
        """Raises `Refusal`, and changes nothing, if the text can't be made out."""
        last, self.own = self.own, self._settled
        try:
            self._take(field, text)
        except Refusal:
            self.own = last
            raise
        self._judge()

    def remove(self, item: KeyPath) -> None:
        self._refuse_if_inherited(item)
        self._set(item, None)
        self._judge()
        self.settle()

    def _take(self, field: Field, text: str) -> None:
        path, name = field.path, text.strip()
        if field.kind == "toml":
            table = values.read_toml(text)
            for key in field.table:
                self._set((*path, key), None)
            self._merge(path, table)
        elif field.kind == "pairs":
            self._take_pairs(path, values.read_pairs(text))
        elif field.kind == "key":
            self._rename(path, name)
        elif field.kind == "new":
            self._add(path, name, field.table)
        elif path[2:] == ("name",):
            self._set(path, name)
        else:
            before = node_at(self._before, path)
            if before and "\n" in str(before.value):
                text = text.replace(values.NEW_LINE, "\n")
            self._set(path, values.read(self._schema, path, text, self.words(field)))
            if path == ("from",) and slug(self.template) in self._around.templates:
                # The thug was only there for want of a template.
                self.own = {key: each for key, each in self.own.items() if self._thug.get(key) != each}

    def _merge(self, path: KeyPath, table: Mapping[str, Any]) -> None:
        for key, value in table.items():
            inner = schema_at(self._schema, (*path, key))
            if isinstance(value, dict) and value and (not inner or inner.merges):
                self._merge((*path, key), value)
            else:
                self._set((*path, key), value)

    def _take_pairs(self, path: KeyPath, pairs: Mapping[str, object]) -> None:
        before = node_at(self._before, path)
        for name, value in pairs.items():
            self._set((*path, name), value)
        for name in set(before.table if before else ()) - set(map(key_id, pairs)):
            self._set((*path, name), None)

    def _add(self, path: KeyPath, name: str, usual: Mapping[str, Any]) -> None:
        if name and values.holds(self._schema, path[:1], dict):
            self._refuse_if_taken((path[0], name))
            self._set((path[0], name), dict(usual))
        elif name:
            self._set(path, {"name": name, **usual})

    def _rename(self, path: KeyPath, name: str) -> None:
        if key_id(name) != key_id(str(path[1])):
            self._refuse_if_inherited(path)
            self._refuse_if_taken((path[0], name))
        if not name:
            raise Refusal("bad-value", "It needs a name. Ctrl+D removes it.")
        key = values.spelled(self._schema, (), self.own, str(path[0]))
        if key in self.own:
            renamed = {name if old == path[1] else old: each for old, each in self.own[key].items()}
            self.own = self.own | {key: renamed}

    def _refuse_if_taken(self, path: KeyPath) -> None:
        if node_at(self._before, path):
            raise Refusal("bad-value", f"It has {quoted(str(path[-1]))} already.")

    def _refuse_if_inherited(self, item: KeyPath) -> None:
        if len(item) > 1 and isinstance(item[1], str) and node_at(self._base, item):
            raise Refusal("bad-value", f"{quoted(item[1])} is the template's. Only its figures can change.")

    def _set(self, path: KeyPath, value: Any) -> None:
        """Only what differs from the template is written."""
        key = values.spelled(self._schema, (), self.own, str(path[0]))
        if len(path) > 1 and isinstance(path[1], int):
            # A list replaces the template's whole, so it starts as a copy of that.
            inherited = as_written(node_at(self._base, path[:1]))
            items = values.changed(self._schema, self.own.get(key, inherited), path[1:], value, path[:1])
            path, value = path[:1], (items or []) if inherited else items
        base = node_at(self._base, path)
        lone = len(path) > 1 and not isinstance(self.own.get(key, {}), dict)
        if base and not lone and value in (base.plain(), as_written(base)):
            value = None
        self.own = values.changed(self._schema, self.own, path, value) or {}


def _nearness(field: Field, path: KeyPath) -> tuple[int, bool]:
    """How many steps of the path it shares. Among equals, a line of TOML takes what no field shows."""
    own = values.ids(field.path)
    places = [(*own, key_id(key)) for key in field.table] if field.kind == "toml" and field.table else [own]
    shared = max(_shared(place, path) for place in places)
    return shared, field.kind == "toml" and shared >= len(own) and (shared < len(path) or not path)


def _shared(one: KeyPath, other: KeyPath) -> int:
    steps = zip(one, other, strict=False)
    return next((at for at, (a, b) in enumerate(steps) if a != b), min(len(one), len(other)))
