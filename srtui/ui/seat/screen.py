"""A seat's screen: the players' screen, with their own character first and a prompt for their choices."""

from collections.abc import Callable
from dataclasses import replace

from textual.app import ComposeResult
from textual.widget import Widget

from srtui.text.phrases import Line, Span
from srtui.ui import cells
from srtui.ui.page import Act
from srtui.ui.panes.board import Cursor
from srtui.ui.panes.pane import Lines
from srtui.ui.prompts.modal import Modal
from srtui.ui.prompts.prompting import Prompting
from srtui.ui.seat import banner
from srtui.ui.seat.acting import Acting
from srtui.ui.seat.keys import Keys, Typed
from srtui.ui.seat.link import Link, News
from srtui.ui.seat.prompts import OwedRoll
from srtui.ui.seat.question import SeatQuestion
from srtui.ui.typing import Typing
from srtui.ui.watch import PlayersScreen
from srtui.views.players.view import SeatView, You

_AWAY = "The GM is away. This screen comes back by itself."


class SeatScreen(PlayersScreen):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link, self.acting, self._keys = link, Acting(self, link), Keys(self)
        self.you: You | None = None
        self.connected = True
        self.modal: Modal | None = None
        self.roll: OwedRoll | None = None
        self.notice: Line = []
        """Shown until the next key, or until play moves on."""
        self._heard: SeatView | None = None
        self.revision = ""
        """That of the view which the player's keys are about."""
        self._latest = ""
        self._own_handle: str | None = None
        self._roll_shown: OwedRoll | None = None
        self._awaited_at_poll: object = None
        self._slow = False
        self._banner = Lines("banner", lambda room: banner.lines(self.you, room) if self.you else [])
        self.tray.whole_roll_hint = "g all"

    def compose(self) -> ComposeResult:
        self.prompting = Prompting(self)
        self.line = self.prompting.line
        self._link.hear, self._link.later = self._hear, lambda act: self.post_message(Act(act))
        self._hear(self._link.news)
        # On a narrow screen the map would take the character's place.
        self.map_open = not (self.you and self.states()["-narrow"])
        self._seated_at_first = bool(self.you)
        yield from (*super().compose(), self.prompting.bottom_line)

    def stacked(self, timeline: Widget, rosters: Widget, lower: Widget) -> list[Widget]:
        if self._seated_at_first:
            return [self._banner, lower, timeline, rosters]
        return [self._banner, *super().stacked(timeline, rosters, lower)]

    def over_tray(self) -> list[Widget]:
        return [*super().over_tray(), self.prompting.over_tray]

    def under_map(self) -> list[Widget]:
        return [self.prompting.under_map]

    def close(self) -> None:
        self._link.close()

    # From the host

    def _hear(self, news: News) -> None:
        if news.ended:
            self.farewell = news.ended
        if self.connected and not news.connected and self.acting.awaited:
            self._keys.skip_burst()
        back = news.connected and not self.connected
        self.connected, self.problem = news.connected, news.problem if news.connected else _AWAY
        if news.view:
            self._drop_a_stale_notice(news.view)
            self._take_seat(news.view)
        if back:
            self.say("The GM is back.")

    def _drop_a_stale_notice(self, view: SeatView) -> None:
        """A refusal has the rest of the turn in which to be read."""
        before, self._heard = self._heard, view
        if not before:
            return
        passed = (before.clock, before.timeline.slots) != (view.clock, view.timeline.slots)
        if passed or (before.log != view.log and not any(span.tone == "bad" for span in self.notice)):
            self.notice = []

    def _take_seat(self, view: SeatView) -> None:
        before, you = self.you, view.you
        self.you, self._latest = you, view.revision
        if you and you.owed and not (before and before.owed):
            self.acting.entered = []
        if you and you.member.row.handle not in (member.row.handle for member in view.party):
            # A hidden character is in no one else's view.
            view = replace(view, party=[you.member, *view.party])
        self.take(view)
        owed = you.owed if you else None
        turn_came = you and you.turn == "now" and not (before and before.turn == "now")
        roll_came = owed and owed != (before and before.owed)
        if owed != (self.roll and self.roll.owed):
            self.roll = OwedRoll(self.line, owed, self.acting.roll) if owed else None
            if not self.modal and self.is_mounted:
                self.line.start()
        if turn_came or roll_came:
            self.back_to_character()
            self.app.bell()

    def follow_turn(self) -> None:
        if not self.you:
            super().follow_turn()
        elif self._own_handle != self.you.member.row.handle:
            self.back_to_character()

    def back_to_character(self) -> None:
        self._own_handle = self.you.member.row.handle if self.you else None
        self.selection.select(self._own_handle or "")
        self.stat_block_open, self.log_pane.bottom = False, 0

    def acted(self) -> None:
        """Keys typed ahead are about what the player's own command has led to."""
        self.revision, self.stat_block_open = self._latest, False
        if self.roll:
            # Even if it reads the same as the last, no key has been typed for it yet.
            self.roll = OwedRoll(self.line, self.roll.owed, self.acting.roll)

    def refuse(self, why: str) -> None:
        self.notice = [Span(why, "bad")]
        self._keys.skip_burst()

    def say(self, text: str) -> None:
        self.notice = [Span(text, "accent")]

    def poll(self) -> bool:
        awaited, was_slow = self.acting.awaited, self._slow
        self._slow = awaited is not None and awaited is self._awaited_at_poll
        self._awaited_at_poll = awaited
        return self._slow != was_slow

    # Input

    def press(self, key: str) -> None:
        self._keys.take(Typed(key, False, self.after_a_pause, self._roll_shown))

    def paste(self, text: str) -> None:
        self._keys.take(Typed(text.strip("\r\n"), True, True, self._roll_shown))

    @property
    def editor(self) -> Typing | None:
        prompt = self.modal or self.roll
        return self.line if prompt and prompt.caption else None

    def attempt(self, act: Callable[[], object]) -> None:
        act()
        # A prompt that has been answered stays up until the host replies, so that the screen doesn't flash.
        while not self.acting.awaited and self.farewell is None:
            if self.modal and self.modal.done:
                self.modal = None
                self.line.start()
            self.acting.keep_up()
            if self.acting.awaited or not self._keys.play_next():
                break
        if self.modal and self.modal.done and not self.connected:
            self.modal = None
            self.line.start()

    # Drawing

    @property
    def _asking(self) -> Modal | None:
        prompt = self.modal or self.roll
        return prompt if prompt and prompt.uses_main else None

    def cursor(self) -> Cursor | None:
        return self.modal.cursor() if self.modal and not self.modal.done else None

    def states(self) -> dict[str, bool]:
        states, asking = super().states(), self._asking
        # On a narrow screen the map is closed, yet a list of targets speaks of its squares.
        foes, modal = [row.name for row in self.picture.enemies], self.modal
        placed = bool(self.picture.map) and isinstance(modal, SeatQuestion) and modal.needs_the_map(foes)
        return states | {
            "-map": states["-map"] or placed,
            "-seat": bool(self.you),
            "-beside": states["-beside"] or bool(self.you),
            "-stats": states["-stats"] and not (self.modal and asking) and not self.cursor(),
            "-under-map": states["-narrow"] and asking is not None and asking is self.modal,
        }

    def draw(self) -> None:
        super().draw()
        # The log's latest entry only repeats the tray, which has the critical's text.
        self.tray.makes_room_for = None if self.you else self.log_pane
        asking = self._asking
        self.tray.display = not asking
        self.prompting.draw(self.modal or self.roll)
        self._banner.redraw()
        self.revision, self._roll_shown = self._latest, self.roll if asking is self.roll else None

    def status(self) -> Line:
        if not self.connected:
            return [Span("GM away", "bad")]
        return [Span("seated", "dim")] if self.you else super().status()

    def bar(self, room: int) -> list[Line]:
        if not self.you:
            return super().bar(room)
        lines = [
            *self.warning(room),
            *(cells.wrap([Span(" "), *self.notice], room, 1)[:4] if self.notice else []),
        ]
        if self._slow and self.acting.awaited:
            lines.append([Span(" Waiting for the GM's srtui to answer. Ctrl+C quits.", "warn")])
        if self.modal:
            return [*lines, *self.modal.bar(room)]
        if entered := self.acting.entered:
            lines += cells.wrap([Span(" You last entered ", "dim"), Span(" · ".join(entered))], room, 1)[:2]
        actions = banner.buttons(self.you)
        mapped = [("m", "map")] if self.picture.map else []
        own = [
            ("p", "tell the GM"),
            ("i", "sheet"),
            *mapped,
            ("PgUp", "log"),
            (":", "command"),
            ("q", "quit"),
        ]
        return [*lines, *cells.wrap(actions, room, 2), cells.key_hints(own)]
