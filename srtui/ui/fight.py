"""The screen of a fight, for the GM or for players: its panes, which `srtui.tcss` lays out."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.events import ScreenResume
from textual.screen import Screen
from textual.widget import Widget

from srtui.records import frozen
from srtui.text.phrases import Line, Span, joined, named
from srtui.ui import cells
from srtui.ui.page import Page
from srtui.ui.panes import board
from srtui.ui.panes.board import Board, Cursor
from srtui.ui.panes.log import Log
from srtui.ui.panes.pane import Lines, Still
from srtui.ui.panes.reader import Reader
from srtui.ui.panes.rolled import TrayPane
from srtui.ui.panes.roster import Roster
from srtui.ui.panes.timeline import TimelinePane
from srtui.ui.selection import RowSelection
from srtui.views.log import TrayRow
from srtui.views.rows import Map, Row, Timeline

SIDE_FROM = 110
"""The width from which there is room for a stat block beside the tray."""
_NARROWEST_TRAY, _SIDE_WIDTH = 36, 54
_SHORTEST_TITLE = 10
"""Any less of it would say nothing."""


@frozen
class Picture:
    """What the panes show until the fight next changes."""

    title: str
    clock: str
    timeline: Timeline
    party: Sequence[Row]
    enemies: Sequence[Row]
    tray: Sequence[TrayRow]
    map: Map | None


class FightScreen(Page, Screen[None], inherit_bindings=False):
    def __init__(self, picture: Picture) -> None:
        super().__init__()
        self.selection = RowSelection()
        self.map_open, self.stat_block_open = bool(picture.map), False
        self.log_pane, self.tray = Log(), TrayPane()
        self._top, self._bar = Lines("top", self._top_line), Lines("bar", self.bar)
        self._timeline = TimelinePane()
        self._party, self._enemies = Roster("Party", self.selection), Roster("Enemies", self.selection)
        self._boards = Board("board", self.selection), Board("far-board", self.selection)
        self._stat_block, self._at_hand = Reader("stat-block", indent=2), Reader("at-hand", indent=2)
        self._side = Still(self._boards[0], self._stat_block, self._at_hand, id="side")
        self._extra = Still(self._boards[1], *self.extra_panes(), id="extra")
        self._drawn: tuple[Picture | None, str] = (None, "")
        self.show(picture)

    def compose(self) -> ComposeResult:
        self._set_classes()
        main = Still(*self.over_tray(), self.tray, self.log_pane, id="main")
        rosters = Still(self._party, self._enemies, id="rosters")
        bands = self.stacked(self._timeline, rosters, Still(self._side, main, id="lower"))
        fight = Still(*bands, *self.under_map(), id="fight")
        yield from (self._top, Still(fight, self._extra, id="body"), self._bar)

    def on_mount(self) -> None:
        self.draw()

    def on_screen_resume(self, event: ScreenResume) -> None:
        # The first time, every widget has only just been styled.
        if not self.stack_updates:
            event.refresh_styles = False

    def on_resize(self) -> None:
        self.draw()

    # What the GM's screen and the players' each supply

    def status(self) -> list[Span]:
        """Words for the top line. Where it is short of room, the first give way."""
        return []

    def bar(self, room: int) -> list[Line]:
        return []

    def stat_block(self, handle: str) -> list[Line]:
        return []

    def at_hand(self) -> Iterable[Line]:
        """For a tall screen's room under the stat block."""
        return []

    def cursor(self) -> Cursor | None:
        return None

    def extra_panes(self) -> list[Widget]:
        return []

    def stacked(self, timeline: Widget, rosters: Widget, lower: Widget) -> list[Widget]:
        """From the top down."""
        return [timeline, rosters, lower]

    def over_tray(self) -> list[Widget]:
        return []

    def under_map(self) -> list[Widget]:
        return []

    def states(self) -> dict[str, bool]:
        """The classes that the layout goes by."""
        width, height = self.app.size
        cursor = self.cursor()
        mapped = bool(self.picture.map and (self.map_open or (cursor and cursor.move)))
        return {
            "-narrow": width < SIDE_FROM,
            "-wide": SIDE_FROM <= width < 170,
            "-vast": width >= 170,
            "-low": height < 30,
            "-tall": height >= 36,
            "-map": mapped,
            "-beside": mapped or width >= SIDE_FROM,
            "-stats": self.stat_block_open,
        }

    # The same for both

    def show(self, picture: Picture) -> None:
        self.picture = picture
        self.selection.among([*picture.party, *picture.enemies])

    def move(self, key: str) -> bool:
        """Whether the key was one that moves the selection or scrolls."""
        if key not in ("pageup", "pagedown"):
            return self.selection.move(key)
        if self.stat_block_open:
            self._stat_block.scroll_by_key(key)
            self._stat_block.redraw()
        else:
            self.log_pane.turn_page(1 if key == "pagedown" else -1)
        return True

    def _set_classes(self) -> None:
        states = self.states()
        if any(self.has_class(name) != wanted for name, wanted in states.items()):
            self.update_classes(states)
        width, mapped = (
            self.app.size.width,
            self.picture.map if states["-map"] and not states["-stats"] else None,
        )
        wanted = board.width_wanted(mapped) + 4 if mapped else 0
        most = max(width // 2, width - _NARROWEST_TRAY) if width < 170 else width - 110
        for column, has_map in ((self._side, not states["-vast"]), (self._extra, states["-vast"])):
            fitted = (
                min(most, max(wanted, 30 if states["-narrow"] else _SIDE_WIDTH))
                if mapped and has_map
                else None
            )
            if fitted != (column.styles.inline.width.cells if column.styles.inline.width else None):
                column.styles.width = column.styles.min_width = column.styles.max_width = fitted

    def draw(self) -> None:
        picture, selected = self.picture, self.selection.selected
        self._set_classes()
        self._timeline.show(picture.timeline)
        longest = max(len(picture.party), len(picture.enemies))
        self._party.show(picture.party, longest)
        self._enemies.show(picture.enemies, longest)
        if picture.map and self.has_class("-map"):
            self._boards[1 if self.has_class("-vast") else 0].show(picture.map, self.cursor())
        if picture is not self._drawn[0]:
            self._at_hand.show(cells.titled("At hand"), self.at_hand)
        if picture is not self._drawn[0] or selected != self._drawn[1]:
            row = self.selection.rows.get(selected)
            called = [named(row.name, row.party)] if row else cells.titled("Stat block")
            self._stat_block.show(called, partial(self.stat_block, selected))
        self._drawn = (picture, selected)
        for pane in (self._top, self.log_pane, self._bar):
            pane.redraw()

    def _top_line(self, room: int) -> list[Line]:
        picture, words = self.picture, self.status()
        now = next((slot for slot in picture.timeline.slots if slot.when == 0), None)
        clock = [Span(picture.clock + (f" · Phase {now.phase}" if now and now.phase else ""), "accent")]
        clock += [Span("  "), Span(f" {now.name}'s turn ", "chosen")] if now else []
        free = room - cells.width(clock) - 5
        shorter = (joined(words[start:], " · ") for start in range(len(words)))
        status = next((line for line in shorter if cells.width(line) <= free), [])
        title, spare = cells.titled(picture.title), min(free - cells.width(status), room // 2 - 18)
        title = cells.fit(title, spare) if spare >= min(cells.width(title), _SHORTEST_TITLE) else []
        left = [Span(" "), *title, Span("  " if title else ""), *clock]
        return [cells.apart(left, [*status, Span(" ")] if status else [], room)]
