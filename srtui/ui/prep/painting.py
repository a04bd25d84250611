"""A map as it is being painted: its ground, its lists of starting squares, and what is written of them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import field, replace
from functools import cached_property
from typing import Any, Self

from srtui.engine.codec import decode
from srtui.engine.encounter import SIDES
from srtui.errors import Refusal
from srtui.files import includes
from srtui.files.draft import Draft
from srtui.files.outline import KeyPath
from srtui.files.surroundings import Surroundings
from srtui.files.tree import Node
from srtui.files.validation import judge
from srtui.mechanics.map.board import WALL, Board, parse_square
from srtui.mechanics.map.schema import LONGEST_SIDE, Map
from srtui.records import frozen
from srtui.text.display import Square
from srtui.ui.prep.fields import as_written

Lists = Mapping[KeyPath, tuple[str, ...]]
"""Starting squares, by the key that they are written at."""
_HAZARD_SYMBOLS = "^*%&!+=@$?<>:;"


def line(one: Square, other: Square) -> set[Square]:
    steps = max(abs(other[0] - one[0]), abs(other[1] - one[1]), 1)

    def along(start: int, end: int, step: int) -> int:
        return start + (2 * (end - start) * step + steps) // (2 * steps)

    return {(along(one[0], other[0], step), along(one[1], other[1], step)) for step in range(steps + 1)}


def box(one: Square, other: Square) -> set[Square]:
    (left, right), (top, bottom) = sorted((one[0], other[0])), sorted((one[1], other[1]))
    return {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}


def room(one: Square, other: Square) -> set[Square]:
    return {(x, y) for x, y in box(one, other) if x in (one[0], other[0]) or y in (one[1], other[1])}


def _would_show_through(key: KeyPath, draft: Draft, around: Surroundings) -> bool:
    """Whether a template or an include may give the key, if this file doesn't."""
    if key[0] == "map":
        return any(includes.setting(document, "map")[1] for document in draft.reading().documents[:-1])
    return any(key[-1] in template.table for template in around.templates.values())


@frozen
class Painting:
    rows: tuple[str, ...] = ()
    legend: tuple[Mapping[str, Any], ...] = ()
    lists: Lists = field(default_factory=dict)
    hazards: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Those that were made here."""
    fog: bool = False

    @classmethod
    def of(cls, node: Node | None) -> Self:
        """As much of a file's `[map]` as can be made out."""
        model = judge(Map, node, {"rows": ["."]}).model if node else None
        given = model.dump() if model else {}
        lists: Lists = {("map", side): tuple(given.get(side, ())) for side in SIDES}
        return cls(
            tuple(given.get("rows", ())), tuple(given.get("legend", ())), lists, {}, given.get("fog", False)
        )

    @property
    def size(self) -> tuple[int, int]:
        return max(map(len, self.rows), default=0), len(self.rows)

    @cached_property
    def table(self) -> dict[str, Any]:
        """As a schema dumps it."""
        sides: dict[str, Any] = {side: list(self.lists["map", side]) for side in SIDES}
        return {"rows": list(self.rows), "legend": list(self.legend), **sides}

    @cached_property
    def board(self) -> Board:
        return decode(Board, self.table)

    @cached_property
    def named(self) -> set[Square]:
        """The squares on which someone is to start."""
        return {parse_square(name) for names in self.lists.values() for name in names}

    def painted(self, squares: Iterable[Square], symbol: str) -> Self:
        """A wall goes around starting squares."""
        chosen = set(squares) - (self.named if self.board.grounds[symbol].kind == WALL else set())
        rows = (
            "".join(symbol if (x, y) in chosen else old for x, old in enumerate(row))
            for y, row in enumerate(self.rows)
        )
        return replace(self, rows=tuple(rows))

    def resized(self, wide: int, high: int) -> Self:
        """It keeps its top left corner. Starting squares that fall off it are dropped."""
        if not (0 < wide <= LONGEST_SIDE and 0 < high <= LONGEST_SIDE):
            raise Refusal("bad-value", f"A map has from 1 to {LONGEST_SIDE} columns, and as many rows.")
        rows = tuple(row[:wide].ljust(wide, ".") for row in (*self.rows, *[""] * high)[:high])
        board = Board(rows)
        lists = {
            key: tuple(name for name in names if parse_square(name) in board)
            for key, names in self.lists.items()
        }
        return replace(self, rows=rows, lists=lists)

    def with_list(self, key: KeyPath, names: Iterable[str]) -> Self:
        return replace(self, lists={**self.lists, key: tuple(names)})

    def with_hazard(self, name: str, secret: bool) -> tuple[Self, str]:
        """And the symbol for it."""
        grounds = self.board.grounds
        for ground in grounds.values():
            if (ground.hazard, ground.secret) == (name, secret):
                return self, ground.symbol
        if not (free := [symbol for symbol in _HAZARD_SYMBOLS if symbol not in grounds]):
            raise Refusal("limit", "There is no symbol left for it. Give it one in the file's legend.")
        entry = {"symbol": free[0], "hazard": name, **({"secret": True} if secret else {})}
        return replace(self, legend=(*self.legend, entry)), free[0]

    def changes(self, first: "Painting", settings: Node) -> Iterator[tuple[KeyPath, Any]]:
        """Each key that differs from how it began, with its new value."""
        if self.rows != first.rows:
            yield ("map", "rows"), "".join(f"{row}\n" for row in self.rows)
        if added := self.legend[len(first.legend) :]:
            old = settings.table["map"].table.get("legend") if "map" in settings.table else None
            yield ("map", "legend"), [*(map(as_written, old.items) if old else ()), *added]
        if self.fog != first.fog:
            yield ("map", "fog"), self.fog
        for key, names in self.lists.items():
            if names != first.lists.get(key, ()):
                yield key, list(names)
        for name, hazard in self.hazards.items():
            yield ("hazards", name), dict(hazard)

    def written(self, draft: Draft, first: "Painting", around: Surroundings) -> Draft:
        """A copy of the draft, with the changes."""
        draft = draft.copy()
        for key, value in self.changes(first, around.settings):
            if value or _would_show_through(key, draft, around):
                draft.set(key, value)
            else:
                draft.remove(key)
        return draft
