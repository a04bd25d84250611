"""The log. It reads back only as far as it is scrolled, so a long fight costs no more than a short one."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from textual.geometry import Size

from srtui.engine.events import Fact
from srtui.text.phrases import Line, Span, plain
from srtui.ui import cells
from srtui.ui.panes import tray
from srtui.ui.panes.pane import Drawing, Pane
from srtui.views import log


class Item(NamedTuple):
    stamp: str
    line: Line
    facts: Sequence[Fact] = ()
    back: int = 0
    """Which roll it belongs to, as `amend back=` counts them; 0 for none."""


class Log(Pane):
    """Items are counted back from the latest, which is 0."""

    def __init__(self) -> None:
        super().__init__("log")
        self.show(iter(()))
        self._shown, self._owners = 1, list[int]()
        self.skip: Sequence[Line] = ()
        """The lines that are on the screen already, as a notice or a cue."""
        self.pick: Callable[[int], None] | None = None
        """Called with a line that is clicked."""

    def show(self, latest_first: Iterator[Item]) -> None:
        self._source, self._items = latest_first, list[Item]()
        self.bottom = 0
        self.chosen: int | None = None

    def item(self, back: int) -> Item | None:
        self._items += islice(self._source, max(0, back + 1 - len(self._items)))
        return self._items[back] if 0 <= back < len(self._items) else None

    def _nearest(self, back: int) -> int:
        self.item(back)
        return max(0, min(back, len(self._items) - 1))

    def wheeled(self, by: int) -> None:
        self.bottom = max(0, self._nearest(self.bottom - by + self._shown - 1) - self._shown + 1)

    def turn_page(self, by: int) -> None:
        self.wheeled(by * max(1, self._shown - 1))

    def choose(self, back: int) -> None:
        self.chosen = self._nearest(back)
        self.bottom = min(self.bottom, self.chosen)

    def find(self, text: str, start: int, step: int = 1) -> bool:
        """Choose the first item from `start` on that holds the text."""
        while item := self.item(start):
            if text.casefold() in plain(item.line).casefold():
                self.choose(start)
                return True
            start += step
        return False

    def drawing(self, width: int, height: int) -> Drawing:
        inner = Size(width, height)
        if self.chosen is not None:
            self.bottom = max(self.bottom, self.chosen - height)
            while self.bottom < self.chosen and self.chosen not in self._entries(inner)[1]:
                self.bottom += 1
        lines, self._owners = self._entries(inner, self.skip)
        self._shown = max(1, len(set(self._owners)))
        return self._titled(lines)

    def _titled(self, lines: list[Line]) -> Drawing:
        return Drawing(lines, cells.titled("Log"), f"↓{self.bottom} later" if self.bottom else "")

    def clicked(self, x: int, y: int) -> None:
        if self.pick and y < len(self._owners):
            self.pick(self._owners[y])

    def _entries(self, inner: Size, skip: Sequence[Line] = ()) -> tuple[list[Line], list[int]]:
        lines, owners = list[Line](), list[int]()
        backs = range(self.bottom, self.bottom + inner.height + len(skip)) if inner.height else ()
        near = [(back, item) for back in backs if (item := self.item(back)) and item.line not in skip]
        margin = max((len(item.stamp) for _, item in near), default=0) + 1
        for back, item in near:
            stamp = Span(item.stamp.ljust(margin), "chosen" if back == self.chosen else "dim")
            if (spare := inner.height - len(lines)) < 1:
                break
            room = inner.width - margin - 1
            text = cells.wrap(item.line, room)
            if len(text) > spare:
                text = tray.in_brief(item.line, log.tray(item.facts), room, spare)
            block = _stamped(stamp, text)
            lines, owners = block + lines, [back] * len(block) + owners
        return lines, owners


class WholeLog(Log):
    """For players, who have no other way to an entry's text: it abridges nothing, and scrolls by lines."""

    def _latest(self, count: int, width: int) -> list[Line]:
        """The lines of so many entries."""
        items = [item for back in range(count) if (item := self.item(back))]
        margin = max((len(item.stamp) for item in items), default=0) + 1
        return [
            line
            for item in reversed(items)
            for line in _stamped(
                Span(item.stamp.ljust(margin), "dim"), cells.wrap(item.line, width - margin - 1)
            )
        ]

    def rows_wanted(self, width: int) -> int:
        return len(self._latest(1, width))

    def wheeled(self, by: int) -> None:
        self.bottom = max(0, self.bottom - by)

    def drawing(self, width: int, height: int) -> Drawing:
        lines = self._latest(self.bottom + height, width)
        self.bottom, self._shown = max(0, min(self.bottom, len(lines) - height)), height
        end = len(lines) - self.bottom
        return self._titled(lines[max(0, end - height) : end])


def _stamped(stamp: Span, lines: list[Line]) -> list[Line]:
    first, *more = lines
    return [[stamp, Span(" "), *first], *([Span(" " * (len(stamp.text) + 1)), *line] for line in more)]
