"""The help, a tab for each part of `reference.py`."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import Static, TabbedContent, TabPane

from srtui.text.display import Section
from srtui.text.phrases import Line, Span, parted
from srtui.ui import cells
from srtui.ui.page import Page
from srtui.ui.panes.pane import Lines, rows_scrolled
from srtui.ui.theme import looks_of

_COLUMN = 56


def flowed(sections: Sequence[Section], room: int, indent: int) -> list[Line]:
    """Sections in as many columns as fit, of about equal length."""
    count = max(1, room // _COLUMN)
    each = (room + 3) // count - 3
    blocks = [
        [[Span(part.title, "accent")], *cells.wrap_all(part.lines, each, indent), []] for part in sections
    ]
    length = -(-sum(map(len, blocks)) // count)
    columns: list[list[Line]] = [[]]
    for block in blocks:
        if columns[-1] and len(columns) < count and len(columns[-1]) + len(block) // 2 > length:
            columns.append([])
        columns[-1] += block
    fitted = [[cells.fit(line, each) for line in row] for row in zip_longest(*columns, fillvalue=Line())]
    return [parted(row, "   ") for row in fitted[:-1]]


class HelpScreen(Page, Screen[None], inherit_bindings=False):
    def __init__(self, tabs: Mapping[str, tuple[Sequence[Section], int]]) -> None:
        """Each tab has its sections, and the indent for their lines that wrap."""
        super().__init__()
        self._tabs, self._texts = tabs, [Static() for _ in tabs]
        self._pages = [VerticalScroll(text, can_focus=False) for text in self._texts]
        self._flowed_at: dict[int, int] = {}
        self._bar = Lines("bar", self._hints)

    def compose(self) -> ComposeResult:
        with TabbedContent():
            for at, name in enumerate(self._tabs):
                yield TabPane(name, self._pages[at], id=f"tab-{at}")
        yield self._bar

    @property
    def _at(self) -> int:
        return int(self.query_one(TabbedContent).active.removeprefix("tab-") or 0)

    def press(self, key: str) -> None:
        page = self._pages[self._at]
        if key in ("tab", "right", "left", "shift+tab"):
            following = (self._at + (1 if key in ("tab", "right") else -1)) % len(self._tabs)
            self.query_one(TabbedContent).active = f"tab-{following}"
        elif by := rows_scrolled(key, page.size.height):
            page.scroll_to(y=page.scroll_y + by, animate=False, immediate=True)
        else:
            self.after = lambda: None

    def draw(self) -> None:
        at, room = self._at, max(10, self.app.size.width - 3)
        if self._flowed_at.get(at) != room:
            sections, indent = list(self._tabs.values())[at]
            self._flowed_at[at] = room
            self._texts[at].update(looks_of(self).text(*flowed(sections, room, indent)))
        self._bar.redraw()

    def on_resize(self) -> None:
        self.draw()

    def on_tabbed_content_tab_activated(self) -> None:
        self.draw()

    def _hints(self, room: int) -> list[Line]:
        following = list(self._tabs)[(self._at + 1) % len(self._tabs)]
        return [cells.key_hints([("Tab", following), ("↑↓ Space", "scroll"), ("any other key", "back")])]
