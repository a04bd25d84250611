"""The lines over the bar that tell what the seats wait for, and what they have set off. It takes no keys."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from srtui.errors import Refusal
from srtui.table.table import Table
from srtui.text.phrases import Line, Span, dim
from srtui.text.words import listed, printable
from srtui.ui import cells
from srtui.ui.gm.crossing import LONG_AGO, Crossing
from srtui.ui.panes.pane import Lines

if TYPE_CHECKING:
    from srtui.table.seating.waiting import Item

_MOST_NEWS = 3
_ANSWERS = {
    "request": {"grant": "grant", "refuse": "refuse"},
    "line": {"grant": "read"},
    "reaction": {"grant": "choose", "refuse": "drop"},
    "roll": {"grant": "roll", "refuse": "drop"},
}
"""By an item's kind, and then by action: what that key does to it."""


class Strip:
    def __init__(self, table: Table, crossing: Crossing, keys: Mapping[str, str]) -> None:
        """`keys` are by action id."""
        self._table, self._crossing, self._keys = table, crossing, keys
        self.for_gm: list[Item] = []
        self.owed: list[Item] = []
        self.news: list[Line] = []
        """A notice would go with the next key, which the GM may be typing already."""
        self._told = self._swapped = LONG_AGO
        self._offered: Item | None = None

    def pane(self, keyed: Callable[[], bool] = lambda: False) -> Lines:
        """`keyed` says whether the keys would answer just now, and so are offered."""
        pane = Lines("strip", partial(self._lines, keyed))
        pane.display = False
        return pane

    def draw(self, pane: Lines) -> None:
        pane.display = bool(self.news or self.for_gm or self.owed)
        if pane.display:
            pane.redraw()

    def look(self) -> None:
        items = self._table.seats.pending.ledger.items if self._table.seats else ()
        self.for_gm = [item for item in items if not item.owed_by]
        self.owed = [item for item in items if item.owed_by]

    def tell(self, lines: Sequence[Line]) -> None:
        if lines:
            self.news = [*(line for line in self.news if line not in lines), *lines]
            self.news, self._told = self.news[-max(_MOST_NEWS, len(lines)) :], self._crossing.now()

    def drop_what_was_read(self) -> None:
        if self._crossing.could_read(self._told):
            self.news = []

    # What the keys fall on

    def offer_the_oldest(self) -> None:
        """The GM's own screen has been drawn."""
        before, self._offered = self._offered, next(iter(self.for_gm), None)
        if before and self._offered and before.number != self._offered.number:
            self._swapped = self._crossing.now()

    def offered(self) -> "Item":
        """The one that the GM has seen beside the keys."""
        if not self.for_gm:
            raise Refusal("nothing-to-do", "Nothing waits for your answer.")
        oldest, seen = self.for_gm[0], self._offered
        if not seen or seen.number != oldest.number or not self._crossing.could_see(self._swapped):
            raise Refusal("stale", "That has only just come up, so it wasn't answered. Again, if meant.")
        return oldest

    # Drawing

    def _lines(self, keyed: Callable[[], bool], room: int) -> list[Line]:
        lines = [part for line in self.news for part in _entry(line, [], room)]
        if not (seats := self._table.seats):
            return lines
        if self.owed:
            names = list(dict.fromkeys(seats.name_of(item.owed_by) for item in self.owed))
            words = f"Rolls are owed by {listed(names, 'and', most=8)}."
            words = words if self.owed[1:] else seats.in_words(self.owed[0])
            labels = {"roll-for": "roll for them"} | ({} if self.for_gm else {"refuse": "drop"})
            hints = self._hints(labels) if keyed() else []
            lines += _entry([Span(printable(words), "warn")], hints, room)
        if self.for_gm:
            oldest, *later = self.for_gm
            more = dim(f" ·\xa0{len(later)}\xa0more") if later else []
            hints = self._hints(_ANSWERS[oldest.kind]) if keyed() else []
            lines += _entry([Span(printable(seats.in_words(oldest)), "strong"), *more], hints, room)
        return lines

    def _hints(self, labels: Mapping[str, str]) -> Line:
        return cells.key_hints((self._keys[action], label) for action, label in labels.items())


def _entry(words: Line, hints: Line, room: int) -> list[Line]:
    first, *rest = cells.wrap(words, room - 4)
    lines = [[Span(" ◆ ", "accent"), *first], *([Span("   "), *line] for line in rest)]
    if hints and cells.width(lines[-1]) + cells.width(hints) + 2 > room:
        lines.append([])
    return [*lines[:-1], cells.apart(lines[-1], hints, room - 1)] if hints else lines
