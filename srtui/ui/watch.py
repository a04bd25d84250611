"""The players' screen, and `watch`, which keeps the published view on it."""

import os
from collections.abc import Iterable
from pathlib import Path

from textual.widget import Widget

from srtui.text.phrases import Line, Span, named
from srtui.text.words import printable
from srtui.ui import cells
from srtui.ui.fight import FightScreen, Picture
from srtui.ui.panes.log import Item, WholeLog
from srtui.ui.panes.reader import Reader
from srtui.views.players import reading
from srtui.views.players.view import PublicView
from srtui.views.rows import Timeline


class PlayersScreen(FightScreen):
    def __init__(self) -> None:
        super().__init__(Picture("srtui", "Waiting for the GM", Timeline(), [], [], [], None))
        self.problem, self._active = "", ""
        self._stat_blocks: dict[str, list[Line]] = {}
        self._said, self._saying = list[Line](), Reader("cue", live=True)
        self.map_open = True
        self.log_pane = self.tray.makes_room_for = WholeLog()

    def take(self, view: PublicView) -> None:
        party = [member.row for member in view.party]
        self._said = [[Span(line, "strong")] for line in view.said]
        self._stat_blocks = {member.row.handle: member.stat_block for member in view.party}
        self.show(Picture(view.title, view.clock, view.timeline, party, view.enemies, view.tray, view.map))
        self.log_pane.show(Item(stamp, line) for stamp, line in reversed(view.log))
        self.follow_turn()

    def follow_turn(self) -> None:
        party = self.picture.party
        active = next((row.handle for row in party if row.active), "")
        if party and (active not in ("", self._active) or self.selection.selected not in self._stat_blocks):
            self.selection.select(active or party[0].handle)
        self._active = active

    def look(self, key: str) -> bool:
        """Whether the key was one of those that every player has."""
        if key in ("q", "Q", "ctrl+c", "ctrl+q"):
            self.farewell = ""
        elif key == "m":
            self.map_open ^= True
        elif key == "i":
            self.stat_block_open ^= True
        else:
            return self.move(key)
        return True

    def draw(self) -> None:
        super().draw()
        if self._said:
            self._saying.show(cells.titled("The GM says"), self._said.copy)
        self.tray.show(self.picture.tray, [[Span("Open rolls show here.", "dim")]])
        self.tray.redraw()

    def over_tray(self) -> list[Widget]:
        return [self._saying]

    def states(self) -> dict[str, bool]:
        return super().states() | {"-cue": bool(self._said)}

    def status(self) -> list[Span]:
        return [Span("watching", "dim")]

    def stat_block(self, handle: str) -> list[Line]:
        return self._stat_blocks.get(
            handle, [[Span("Only the GM knows its figures.", "dim")]] if handle else []
        )

    def at_hand(self) -> Iterable[Line]:
        blocks = ([[named(row.name, True)], *self.stat_block(row.handle), []] for row in self.picture.party)
        return (line for block in blocks for line in block)

    def warning(self, room: int) -> list[Line]:
        return cells.wrap([Span(f" {self.problem}", "warn")], room, 1)[:3] if self.problem else []

    def bar(self, room: int) -> list[Line]:
        hints = [("↑↓", "select"), ("i", "stats"), *([("m", "map")] if self.picture.map else [])]
        return [*self.warning(room), cells.key_hints([*hints, ("PgUp PgDn", "log"), ("q", "quit")])]


class WatchScreen(PlayersScreen):
    poll_seconds = 0.15

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._seen: object = ()
        self.poll()

    def poll(self) -> bool:
        try:
            info = os.stat(self._path)
            stamp: object = (info.st_ino, info.st_mtime_ns, info.st_ctime_ns, info.st_size)
        except OSError as error:
            stamp = error.errno
        if stamp == self._seen:
            return False
        self._seen = stamp
        try:
            view = reading.read(self._path)
        except reading.NoView as problem:
            # The last good view stays up.
            self.problem = printable(f"{problem} Waiting.")
            return True
        self.problem = ""
        self.take(view)
        return True

    def press(self, key: str) -> None:
        self.look(key)
