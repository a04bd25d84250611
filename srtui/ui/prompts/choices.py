"""A question's list of choices, with any preview beside it or below."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len

from srtui.commands.prompts import NO_DEFAULT, Ask, Choice
from srtui.text.phrases import Line, Span
from srtui.ui import cells

AS_TYPED = "\1"


def _closed_up(detail: Line) -> Line:
    """Where it won't fit, its figures' columns give way before the last of them does."""
    spans = [span._replace(text=re.sub(" +", " ", span.text)) for span in detail if span.text]
    pairs = zip([Span(""), *spans], spans, strict=False)
    return [b._replace(text=b.text.lstrip()) if a.text.endswith(" ") else b for a, b in pairs]


class Choices:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self._suggested = ask.default.split(",") if ask.several else [ask.default]
        self.marked = list(self._suggested) if self._suggested[1:] else []
        self.list_all()
        self._start = self._room = 0
        self._details: dict[str, Line] = {}

    @property
    def highlighted(self) -> str | None:
        return self._listed[self._at].value if self._listed and self._at >= 0 else None

    def list_all(self) -> None:
        self._listed = self._ask.choices
        suggested = (at for at, choice in enumerate(self._listed) if choice.value in self._suggested)
        self._at = next(suggested, -1 if self._ask.default == NO_DEFAULT else 0)

    def narrow(self, found: Sequence[Choice]) -> None:
        self._listed, self._at = found, 0

    def highlight(self, value: str | None) -> None:
        """Nothing, if it isn't listed."""
        self._at = next((at for at, choice in enumerate(self._listed) if choice.value == value), -1)

    def move(self, by: int) -> None:
        if self._listed:
            self._at = (self._at + by) % len(self._listed)

    def mark(self, value: str | None) -> None:
        if value in self.marked:
            self.marked.remove(value)
        elif value is not None:
            self.marked.append(value)

    def click(self, y: int) -> bool:
        """Whether that row was highlighted already."""
        if not 0 <= y < min(self._room, len(self._listed) - self._start):
            return False
        before, self._at = self._at, self._start + y
        return before == self._at

    def forget_details(self) -> None:
        self._details = {}

    def _columns(self, preview: list[Line], width: int) -> tuple[int, bool, list[Line]]:
        """The labels' width; whether the preview goes beside them; and its lines."""
        label = max((cell_len(choice.label) for choice in self._listed), default=0) + 2
        details = [choice.detail for choice in self._ask.choices if choice.detail]
        if self._ask.preview or details:
            label = min(label, max(14, width - 48 if any(map(callable, details)) else width // 2))
        beside = bool(preview) and not details and width >= label + 50
        return label, beside, cells.wrap_all(preview, width - (label + 4) if beside else width)

    def rows_wanted(self, preview: list[Line], width: int) -> int:
        _, beside, preview = self._columns(preview, width)
        rows = len(self._ask.choices) + (1 if self._ask.free else 0)
        return max(rows, len(preview)) if beside else rows + len(preview)

    def lines(self, preview: list[Line], width: int, height: int, keyed: bool) -> tuple[list[Line], str]:
        """And a note of how many choices are out of sight."""
        label, beside, preview = self._columns(preview, width)
        count = len(self._listed)
        self._room = max(1, height if beside else max(min(3, count), height - len(preview)))
        self._start = cells.window(count, self._room, max(0, self._at), self._start)
        parts = [
            self._row(at, label, keyed) for at in range(self._start, min(count, self._start + self._room))
        ]
        if any(cells.width(head + detail) > width for head, detail in parts):
            parts = [(head, _closed_up(detail)) for head, detail in parts]
        rows = [head + detail for head, detail in parts]
        rows = rows or ([[Span("Nothing matches.", "dim")]] if self._ask.choices else [])
        if beside:
            rows = [
                [*cells.fit(row, label + 4), *line]
                for row, line in zip_longest(rows, preview, fillvalue=Line())
            ]
        return [*rows, *([] if beside else preview)], cells.beyond(self._start, self._room, count)

    def _row(self, at: int, room: int, keyed: bool) -> tuple[Line, Line]:
        """Up to the end of its label, and its detail."""
        choice = self._listed[at]
        if choice.value not in self._details:
            self._details[choice.value] = choice.detail() if callable(choice.detail) else choice.detail
        sign = "*" if choice.value in self.marked else "›" if at == self._at else " "
        key = [Span(f"{choice.key:<2}", "accent")] if keyed else []
        label = cells.name(Span(choice.label, "chosen" if at == self._at else ""), room - 1)
        head = [Span(sign, "accent"), *key, *cells.fit([label], room - 1), Span(" ")]
        return head, self._details[choice.value]
