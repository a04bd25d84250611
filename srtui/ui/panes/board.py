"""The map, with lettered columns, numbered rows, and counters that match the rows of the rosters."""

from collections import Counter
from collections.abc import Callable, Collection

from srtui.records import frozen
from srtui.text.display import Square, column_name
from srtui.text.phrases import Line, Span, parted
from srtui.ui import cells
from srtui.ui.panes.pane import Drawing, Pane
from srtui.ui.selection import RowSelection
from srtui.views.rows import Map, Row

_MARGIN = 3


@frozen
class Cursor:
    square: Square
    lit: Collection[Square]
    move: Callable[[Square], None] | None = None
    """Called when a square is clicked. With none, it only shows a route."""


def _square_width(board: Map) -> int:
    # Two cells make a square look square; a third keeps longer labels apart.
    return 3 if board.size[0] > 26 or any(len(handle) > 1 for handle, _ in board.counters) else 2


def width_wanted(board: Map) -> int:
    """In cells, with its labels."""
    return _MARGIN + board.size[0] * _square_width(board)


def _legend(board: Map, room: int) -> list[Line]:
    """An entry stays on one line if it can."""
    entries = (cells.unbreakable(line) if cells.width(line) <= room else line for line in board.legend)
    spans = parted(entries, "  ")
    return cells.wrap(spans, room) if spans else []


class Board(Pane):
    def __init__(self, id: str, selection: RowSelection) -> None:
        super().__init__(id)
        self._selection, self._board = selection, Map([], [], [])
        self._cursor: Cursor | None = None
        self._left = self._top = self._high = 0
        self._followed: object = None

    def show(self, board: Map, cursor: Cursor | None) -> None:
        self._board, self._cursor = board, cursor
        self.set_class(bool(cursor and cursor.move), "-live")
        self.redraw()

    def rows_wanted(self, width: int) -> int:
        return 1 + len(self._board.rows) + len(_legend(self._board, width))

    def _counters(self) -> dict[Square, Row]:
        """Where counters share a square, the selected one shows, then one who is up."""
        rows, selected = self._selection.rows, self._selection.selected
        known = [(rows[handle], square) for handle, square in self._board.counters if handle in rows]
        return {
            square: row for row, square in sorted(known, key=lambda c: (c[0].handle == selected, c[0].up))
        }

    def _shared(self) -> set[Square]:
        rows = self._selection.rows
        up = Counter(square for handle, square in self._board.counters if handle in rows and rows[handle].up)
        return {square for square, count in up.items() if count > 1}

    def drawing(self, width: int, height: int) -> Drawing:
        board, cursor, selected, counters = (
            self._board,
            self._cursor,
            self._selection.selected,
            self._counters(),
        )
        each, legend, shared = _square_width(board), _legend(board, width), self._shared()
        # A map that must scroll anyway gives up rows to its legend, but never most of them.
        legend = legend if 2 * len(legend) < height else []
        wide, self._high = max(1, (width - _MARGIN) // each), max(1, height - 1 - len(legend))
        self._scroll(board, wide, self._high, cursor.square if cursor else dict(board.counters).get(selected))
        columns = range(self._left, min(board.size[0], self._left + wide))
        lines: list[Line] = [
            [Span(" " * _MARGIN + "".join(column_name(x).ljust(each) for x in columns), "dim")]
        ]
        for y, row in list(enumerate(board.rows))[self._top : self._top + self._high]:
            lines.append([Span(f"{y + 1:>{_MARGIN - 1}} ", "dim")])
            for x, ground in list(enumerate(row))[columns.start : columns.stop]:
                lines[-1] += cells.fit(
                    _square((x, y), ground, counters.get((x, y)), selected, cursor, each, (x, y) in shared),
                    each,
                )
        more = (
            self._left > 0,
            self._top > 0,
            self._top + self._high < len(board.rows),
            columns.stop < board.size[0],
        )
        note = "".join(arrow for arrow, hidden in zip("←↑↓→", more, strict=True) if hidden)
        return Drawing([*lines, *legend], cells.titled("Map"), f"more {note}" if note else "")

    def clicked(self, x: int, y: int) -> None:
        square = (self._left + (x - _MARGIN) // _square_width(self._board), self._top + y - 1)
        if x < _MARGIN or not 0 < y <= min(self._high, len(self._board.rows)):
            return
        if self._cursor and self._cursor.move:
            self._cursor.move(square)
        elif who := self._counters().get(square):
            self._selection.select(who.handle)

    def wheeled(self, by: int) -> None:
        self._top += by

    def _scroll(self, board: Map, wide: int, high: int, focus: Square | None) -> None:
        if focus and (focus, wide, high) != self._followed:
            self._followed = (focus, wide, high)
            # Keep a little of what lies beyond it in view too.
            for beyond in (-2, 2, 0):
                self._left = cells.window(board.size[0], wide, focus[0] + beyond, self._left)
                self._top = cells.window(len(board.rows), high, focus[1] + beyond, self._top)
        self._left = max(0, min(self._left, board.size[0] - wide))
        self._top = max(0, min(self._top, len(board.rows) - high))


def _square(
    square: Square,
    ground: Span,
    who: Row | None,
    selected: str,
    cursor: Cursor | None,
    each: int,
    shared: bool,
) -> Line:
    if who:
        sign = "+" if shared else "x" if not who.up else "◆" if who.active else " "
        shown = Span(
            who.handle + sign, "dim" if not who.up else "party-counter" if who.party else "enemy-counter"
        )
    elif ground.text in "#█░":
        shown = Span(ground.text * each, "secret" if ground.tone == "secret" else "frame")
    else:
        shown = ground
    if cursor and square == cursor.square:
        return [Span(shown.text[: each - 1].ljust(each - 1) + "<", "chosen")]
    if cursor and square in cursor.lit:
        return [Span((shown.text if who or ground.text not in " ." else "·").ljust(each), "lit")]
    return [Span(shown.text, "chosen" if who and who.handle == selected and not cursor else shown.tone)]
