"""Setting a pane's title and lines in its frame."""

from collections.abc import Sequence

from rich.segment import Segment
from textual.strip import Strip
from textual.widget import Widget

from srtui.text.phrases import Line
from srtui.ui import cells
from srtui.ui.filters import WithoutDefaultColors
from srtui.ui.theme import looks_of


class Frame:
    """Textual works out the border and the padding afresh for each row, which costs more than the text does.

    So it draws the empty pane once, and the text is set into that.
    """

    def __init__(self, pane: Widget, empty: list[Strip]) -> None:
        self._empty, self._gutter, self._size = empty, pane.styles.gutter, pane.size
        self._width = self._size.width + self._gutter.width
        inner = empty[self._gutter.top] if self._size.height else Strip([])
        self._left, self._right = (
            inner.crop(0, self._gutter.left),
            inner.crop(self._width - self._gutter.right),
        )
        # After the corner, if there is one, and a cell of the rule.
        self._title_at = 2 if pane.styles.border_left[0] else 1
        self._looks = looks_of(pane)
        self._style = None if self._looks.plain else pane.rich_style
        # No tone names a default color, so that filter would find nothing.
        self._filters = [
            each for each in pane.get_line_filters() if not isinstance(each, WithoutDefaultColors)
        ]
        self._background = pane.background_colors[1]

    def row(self, y: int, title: Line, lines: Sequence[Line]) -> Strip:
        """Counted from the first line, so that the title's is -1."""
        empty = self._empty[y + self._gutter.top]
        if 0 <= y < min(len(lines), self._size.height):
            return self._between(self._left, cells.fit(lines[y], self._size.width), self._right)
        if y == -1 and title:
            title = cells.cut(title, self._width - self._title_at - 1)
            end = self._title_at + cells.width(title)
            return self._between(empty.crop(0, self._title_at), title, empty.crop(end))
        return empty

    def _between(self, left: Strip, line: Line, right: Strip) -> Strip:
        segments = self._looks.segments(line)
        if self._style:
            segments = list(Segment.apply_style(segments, self._style))
        for each in self._filters:
            segments = each.apply(segments, self._background)
        return Strip([*left, *segments, *right], self._width)
