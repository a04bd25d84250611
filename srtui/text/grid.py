"""Bars and straight columns, for rows and stat blocks."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import zip_longest

from srtui.text.display import Gauge
from srtui.text.phrases import Line, Span

WIDTH = 44
"""The cells that a stat block has at the least, beside the tray."""
_GAP = 2
_TRACK = 19
"""Sixteen boxes, in fours."""
_WIDEST_COLUMN = 16
"""A longer cell pushes the rest of its own row along, and leaves the other rows as they are."""


@lru_cache(maxsize=4096)
def cell_len(text: str) -> int:
    if text.replace("−", "-").isascii():
        return len(text)
    # Importing Rich would slow every command that has no screen.
    from rich import cells

    return cells.cell_len(text)


def gauge_cells(gauge: Gauge, room: int) -> Line:
    if gauge.boxes and gauge.total <= room:
        text = "■" * gauge.filled + "·" * (gauge.total - gauge.filled)
        if gauge.total * 5 // 4 - 1 <= room:
            text = " ".join(text[at : at + 4] for at in range(0, len(text), 4))
    else:
        # Half cells, rounded so that a bar is full or empty only when the figure is.
        share = max(0, min(gauge.filled, gauge.total)) / max(1, gauge.total)
        least = 1 if share > 0 else 0
        most = room * 2 - 1 if share < 1 else room * 2
        halves = max(least, min(round(share * room * 2), most))
        text = ("■" * (halves // 2) + "▪" * (halves % 2)).ljust(room, "·")
    full = len(text.rstrip("· "))
    return [Span(text[:full], gauge.tone), Span(text[full:], "frame")]


def tracks(gauges: Mapping[str, Gauge]) -> list[Line]:
    """A row for each: its label, its bar and its figure."""
    labels = max(map(cell_len, gauges))
    figures = max(len(gauge.figure) for gauge in gauges.values())
    return [
        [
            Span(_padded(label, labels), "dim"),
            *gauge_cells(gauge, _TRACK),
            Span(gauge.figure.rjust(_GAP + figures), gauge.tone),
        ]
        for label, gauge in gauges.items()
    ]


def columns(*tables: Sequence[Line]) -> list[Line]:
    """Rows with a span for each cell, less the empty ones. The tables have their first column in common."""
    filled = [[[cell for cell in row if cell.text] for row in table] for table in tables if table]
    names = _width([row for table in filled for row in table], 0)
    lines = []
    for table in filled:
        widths = [names, *(_width(table, at) for at in range(1, max(map(len, table))))]
        for *cells, last in table:
            padded = (Span(_padded(c.text, width), c.tone) for c, width in zip(cells, widths, strict=False))
            lines.append([*padded, last])
    return lines


def _width(rows: Sequence[Line], column: int) -> int:
    """A row's last cell has nothing to keep in line."""
    widths = (cell_len(row[column].text) for row in rows if len(row) > column + 1)
    return max((width for width in widths if width <= _WIDEST_COLUMN), default=0)


def _padded(text: str, width: int) -> str:
    return text + " " * (max(0, width - cell_len(text)) + _GAP)


def figure_grid(pairs: Iterable[tuple[str, object]]) -> list[Line]:
    """As `figure_rows`, with as many to a row as fit, up to three."""
    cells = list(pairs)
    for across in (3, 2):
        rows = figure_rows(cells, across)
        if all(cell_len(row[0].text) <= WIDTH for row in rows):
            return rows
    return figure_rows(cells, 1)


def figure_rows(pairs: Iterable[tuple[str, object]], across: int) -> list[Line]:
    """Labelled figures in columns. A row is of one tone, which is cheap to draw."""
    cells = [(label, str(figure)) for label, figure in pairs]
    stacks = [_stack(cells[at::across]) for at in range(min(across, len(cells)))]
    return [[Span((" " * _GAP).join(row).rstrip())] for row in zip_longest(*stacks, fillvalue="")]


def _stack(cells: Sequence[tuple[str, str]]) -> list[str]:
    """One column: labels to the left, and figures to the right."""
    used = [cell_len(label + figure) for label, figure in cells]
    width = max(used) + 1
    return [label + " " * (width - n) + figure for (label, figure), n in zip(cells, used, strict=True)]
