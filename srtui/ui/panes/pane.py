"""The widget under every pane. It draws through the Line API, and sends only the rows that have changed."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from textual import events
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import Widget

from srtui.text.phrases import Line, Span, plain
from srtui.ui import cells, columns
from srtui.ui.page import Act
from srtui.ui.panes.frame import Frame

_STEPS = {"up": -1, "down": 1}
_PAGES = {"pageup": -1, "pagedown": 1, " ": 1}


class Drawing(NamedTuple):
    lines: Sequence[Line]
    title: Sequence[Span] = ()
    note: str = ""
    """Follows the title, where there is room."""


def rows_scrolled(key: str, height: int) -> int:
    """0 for a key that doesn't scroll."""
    return _STEPS.get(key, 0) + _PAGES.get(key, 0) * max(1, height - 1)


def _thumb(top: int, height: int, count: int) -> range:
    """The scrollbar's rows."""
    if not 0 < height < count:
        return range(0)
    length = max(1, height * height // count)
    start = round(top * (height - length) / (count - height))
    return range(start, start + length)


class Still(Widget):
    """Textual never scrolls it, so a change of size needn't have it laid out and sent a second time."""

    virtual_size = Reactive(Size(0, 0), repaint=False)


class Pane(Still):
    """It scrolls through more lines than it has room for.

    It draws its own scrollbar: Textual's lays the screen out again whenever the number of lines changes.
    """

    def __init__(self, id: str, classes: str = "framed") -> None:
        super().__init__(id=id, classes=classes)
        self.top = 0
        """The first of its lines that is in view."""
        self._lines: Sequence[Line] = ()
        self._heading: Line = []
        self._drawn_for: Size | None = None
        self._rows_asked: tuple[int, int] = (0, 0)
        self._frame: Frame | None = None
        self._strips: dict[int, Strip] = {}
        """The rows that are drawn already, by line. The frame's top is -1."""

    def drawing(self, width: int, height: int) -> Drawing:
        return Drawing(())

    def rows_wanted(self, width: int) -> int:
        """For `height: auto`."""
        return 1

    def clicked(self, x: int, y: int) -> None:
        """Within its frame."""

    def wheeled(self, by: int) -> None:
        """1 for down and -1 for up."""
        self.top += by
        self.redraw()

    def redraw(self) -> None:
        """Call it whenever what it shows may have changed."""
        size = self.size
        if self._layout_required:
            # An internal: till it is idle, Textual would keep a height that a resize has just had worked out.
            self._box_model_cache.clear()
        if not size.area:
            self._drawn_for = None
            self.refresh(layout=self.styles.auto_dimensions and self._rows_asked != (0, 0))
            self._rows_asked = (0, 0)
            return
        width, rows = self._rows_asked
        # Back at an earlier size, Textual doesn't ask again, so `width` may be another size's.
        if width and self.rows_wanted(self._room(size.width)) != rows:
            self.refresh(repaint=False, layout=True)
        old, heading, changed = self._lines, self._heading, list[Region]()
        self._draw(size)
        if heading != self._heading:
            changed.append(Region(0, -1, size.width, 1))
        for y, (before, now) in enumerate(zip_longest(old, self._lines, fillvalue=Line())):
            if before != now:
                # Text that the terminal draws wider than it measures may have spilled over what follows.
                spills = columns.disputed(plain(before + now))
                end = self.outer_size.width if spills else max(map(cells.trimmed_width, (before, now)))
                changed.append(Region(0, y, max(1, end), 1))
        for region in changed:
            self._strips.pop(region.y, None)
        if changed:
            self.refresh(*changed)

    def scroll_by_key(self, key: str) -> bool:
        """Whether the key was one that scrolls."""
        by = rows_scrolled(key, self.size.height)
        self.top += by
        return bool(by)

    def _room(self, width: int) -> int:
        """A framed pane keeps its last column free, for a gap or the scrollbar."""
        return max(1, width - 1) if self.has_class("framed") else width

    def _draw(self, size: Size) -> None:
        if size != self._drawn_for:
            self._drawn_for, self._frame, self._strips = size, None, {}
        room = self._room(size.width)
        lines, title, note = self.drawing(room, size.height)
        self.top = max(0, min(self.top, len(lines) - size.height))
        shown = [cells.cut(line, room) for line in lines[self.top : self.top + size.height]]
        for y in _thumb(self.top, size.height, len(lines)):
            shown[y] = [*cells.fit(shown[y], room), Span("▐", "frame")]
        self._lines = shown
        # A prompt's title may end in a warning. Any other gives way to a short note.
        fits = cells.width(list(title)) + len(note) + 8 <= room or (
            len(note) < 6 and not self.has_class("-live")
        )
        aside = [Span(f" · {note}", "dim")] if note and fits else []
        heading = [*cells.cut(list(title), room - 5 - cells.width(aside)), *aside]
        self._heading = [Span(" "), *heading, Span(" ")] if heading else []

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._heading, self._drawn_for = [], None

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._rows_asked = (width, self.rows_wanted(self._room(width)))
        return self._rows_asked[1]

    def render_lines(self, crop: Region) -> list[Strip]:
        if crop.bottom > self.region.height:
            # It has been hidden or has shrunk, and Textual is painting once more by the old layout.
            return [Strip.blank(crop.width)] * crop.height
        if self._drawn_for != (size := self.size):
            self._draw(size)
        self._frame = self._frame or Frame(self, super().render_lines(self.region.reset_offset))
        rows = crop.translate((0, -self.styles.gutter.top)).line_range
        for y in rows:
            if y not in self._strips:
                self._strips[y] = self._frame.row(y, self._heading, self._lines)
        strips = [self._strips[y] for y in rows]
        return strips if crop.width == self.outer_size.width else [s.crop(*crop.column_span) for s in strips]

    def render_line(self, y: int) -> Strip:
        """Empty, for `Frame` to fill."""
        return Strip([], 0)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and (spot := event.get_content_offset(self)):
            self.post_message(Act(partial(self.clicked, spot.x, spot.y + self.top)))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(Act(partial(self.wheeled, 1)))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(Act(partial(self.wheeled, -1)))


class Lines(Pane):
    """Unframed lines, made for its width: the top line, and the bar at the bottom."""

    def __init__(self, id: str, make: Callable[[int], Sequence[Line]]) -> None:
        super().__init__(id, "")
        self._make = make
        self._made: dict[int, Sequence[Line]] = {}

    def redraw(self) -> None:
        self._made = {}
        super().redraw()

    def _lines_for(self, width: int) -> Sequence[Line]:
        if width not in self._made:
            self._made[width] = self._make(width)
        return self._made[width]

    def rows_wanted(self, width: int) -> int:
        return len(self._lines_for(width))

    def drawing(self, width: int, height: int) -> Drawing:
        return Drawing(self._lines_for(width)[-height:])
