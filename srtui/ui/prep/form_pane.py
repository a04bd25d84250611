"""A form's fields in their rows, each mistake under its own."""

from collections.abc import Callable, Sequence
from itertools import groupby

from srtui.files.surroundings import Mistake
from srtui.text.phrases import Line, Span, Tone
from srtui.text.words import printable
from srtui.ui import cells
from srtui.ui.panes.pane import Drawing, Pane
from srtui.ui.prep.fields import Field, Row
from srtui.ui.prep.filling import Filling, Spot

_MARGIN, _NARROWEST = 10, 5
_TEXTS = ("text", "more")
_BLANKS = {"new": "+ add", "toml": "+"}


def _widths(rows: Sequence[Sequence[Line]], columns: Sequence[str], room: int) -> list[int]:
    """For want of room the gaps give way, then a list's long texts, and then the widest column."""
    count = max(map(len, rows))
    widths = [min(room, max(cells.width(row[x]) for row in rows if x < len(row))) for x in range(count)]
    if sum(widths) + count <= room:
        return [width + 1 for width in widths]
    texts = [x for x, label in enumerate(columns) if label in _TEXTS]
    for giving in (texts, range(count)):
        while giving and sum(widths) > room:
            widest = max(giving, key=widths.__getitem__)
            if widths[widest] <= _NARROWEST:
                break
            widths[widest] -= 1
    return widths


class FormPane(Pane):
    def __init__(self, id: str, filling: Filling, go_to: Callable[[Spot], None]) -> None:
        super().__init__(id, "framed -live")
        self._filling, self._go_to = filling, go_to
        self._title, self._spot, self._typed = "", (0, 0), ""
        self._mistakes: Sequence[tuple[Spot, Mistake]] = ()
        self._starts: dict[int, tuple[int, list[int]]] = {}
        """By line: its row, and the column at which each field starts."""
        self._followed: object = None

    def show(self, title: str, spot: Spot, typed: str, mistakes: Sequence[tuple[Spot, Mistake]]) -> None:
        self._title, self._spot, self._typed, self._mistakes = title, spot, typed, mistakes
        self.redraw()

    def clicked(self, x: int, y: int) -> None:
        if y in self._starts:
            row, starts = self._starts[y]
            self._go_to((row, max((at for at, start in enumerate(starts) if start <= x), default=0)))

    def drawing(self, width: int, height: int) -> Drawing:
        lines, in_view, self._starts = list[Line](), range(0), {}
        for section, group in groupby(enumerate(self._filling.rows), lambda each: each[1].section):
            rows, first = dict(group), len(lines)
            drawn = {y: [self._cell((y, x), row) for x in range(len(row.fields))] for y, row in rows.items()}
            columns = next(iter(rows.values())).columns if len(rows) > 1 else ()
            heading = [[Span(f" {label}")] for label in columns]
            widths = _widths([*drawn.values(), heading], columns, width - _MARGIN)
            if heading:
                lines.append(self._line(section, heading, widths))
            for y, row in drawn.items():
                start = first if len(lines) <= first + 1 else len(lines)
                self._starts[len(lines)] = y, [_MARGIN + sum(widths[:x]) for x in range(len(row))]
                lines.append(self._line(section if len(lines) == first else "", row, widths))
                lines += self._mistakes_of(y, width)
                in_view = range(start, len(lines)) if y == self._spot[0] else in_view
        if (self._spot, in_view, height) != self._followed:
            self._followed = self._spot, in_view, height
            for line in (in_view.stop, in_view.start):
                self.top = cells.window(len(lines), height, line, self.top)
        return Drawing(lines, cells.titled(self._title), cells.beyond(self.top, height, len(lines)))

    @staticmethod
    def _line(section: str, row: Sequence[Line], widths: Sequence[int]) -> Line:
        fitted = (cells.fit(cell, width) for cell, width in zip(row, widths, strict=False))
        return [*cells.fit([Span(section, "accent")], _MARGIN), *(span for cell in fitted for span in cell)]

    def _cell(self, spot: Spot, row: Row) -> Line:
        field = row.fields[spot[1]]
        labeled = not row.columns and field.label not in ("", row.section.lower())
        label = [Span(f" {field.label}")] if labeled else []
        if spot == self._spot:
            return [*label, Span("›", "accent"), Span(self._typed or " ", "chosen")]
        wrong = any(at == spot and not mistake.warning for at, mistake in self._mistakes)
        return [*label, Span("✗" if wrong else " ", "bad"), *self._value(field, wrong)]

    def _value(self, field: Field, wrong: bool) -> Line:
        own: Tone = "bad" if wrong else "strong"
        parts = [part for part in self._filling.parts(field) if part.text]
        spans = [span for p in parts for span in (Span(", "), Span(p.text, own if p.own else "dim"))]
        return spans[1:] or [Span(_BLANKS.get(field.kind, "·"), "dim")]

    def _mistakes_of(self, row: int, width: int) -> list[Line]:
        lines: list[Line] = []
        for mistake in (mistake for spot, mistake in self._mistakes if spot[0] == row):
            text = printable(mistake.message)
            said = Span(f"! {text}", "warn") if mistake.warning else Span(f"✗ {text}", "bad")
            wrapped = cells.wrap([said], width - _MARGIN - 1, 2)
            lines += [[Span(" " * (_MARGIN + 1)), *line] for line in wrapped]
        return lines
