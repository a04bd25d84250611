"""The table: each seat with its code, and how its player gets there. Only here are codes shown."""

import shlex
import stat
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from srtui.commands.seating import WATCHERS
from srtui.engine.encounter import PARTY
from srtui.errors import Refusal
from srtui.journal.journal import Moved
from srtui.text.phrases import Line, Span, dim, named
from srtui.text.words import printable
from srtui.ui import cells, qr
from srtui.ui.gm.gateway import Gateway, posted_address
from srtui.ui.page import CANCEL, Page
from srtui.ui.panes.pane import Lines
from srtui.ui.theme import looks_of

if TYPE_CHECKING:
    from srtui.ui.gm.screen import GmScreen

_NARROWEST_LIST, _CODE, _STANDING = 38, 14, 9


class TableScreen(Page, Screen[None], inherit_bindings=False):
    def __init__(self, gm: "GmScreen", seat: str) -> None:
        super().__init__()
        self._gm, self._table, self._host = gm, gm.table, gm.table.seating()
        self._list = OptionList(id="seats", classes="framed -live")
        self._list.can_focus, self._list.border_title = False, "The table"
        self._about, self._qr = Static(id="way-in"), Static(id="qr")
        self._strip, self._bar = gm.strip.pane(), Lines("bar", self._hints)
        self._first, self._refusal = seat, Line()
        self._light_background = False
        self._rows: dict[str, Line] = {}
        self._address = self._address_now()
        self._drawn: tuple[qr.Code | None, qr.Ink] | None = None

    def compose(self) -> ComposeResult:
        yield Horizontal(Vertical(self._list, self._about, self._strip), self._qr)
        yield self._bar

    def on_mount(self) -> None:
        self.draw()

    def on_resize(self) -> None:
        self.draw()

    def on_option_list_option_highlighted(self) -> None:
        self.draw()

    @property
    def _seat(self) -> str:
        option = self._list.highlighted_option
        return option.id if option and option.id else self._first

    @property
    def _codes(self) -> dict[str, str]:
        return self._host.pending.ledger.codes

    @property
    def _idle_gateway(self) -> Gateway | None:
        """One that the fight had before, unless another has taken its place."""
        gateway = self._gm.seats.gateway
        return gateway if gateway and not gateway.asked_for and not self._address else None

    def _address_now(self) -> str:
        gateway, publisher = self._gm.seats.gateway, self._table.publisher
        if gateway and gateway.address:
            return gateway.address
        return posted_address(publisher.path) if publisher else ""

    # Input

    def press(self, key: str) -> None:
        self._refusal = []
        commands = {
            "enter": f"invite {self._seat}",
            "a": f"invite {PARTY}",
            "x": f"uninvite {self._seat}",
            "v": f"vet {'no' if self._host.pending.ledger.vetting else 'yes'}",
            "m": f"roam {'no' if self._host.pending.ledger.roaming else 'yes'}",
        }
        if key in commands:
            self._table.run(commands[key])
            self._gm.seats.mark_rows()
        elif key == "up":
            self._list.action_cursor_up()
        elif key in ("down", "tab"):
            self._list.action_cursor_down()
        elif key == "w" and (gateway := self._idle_gateway):
            gateway.asked_for = True
            self._gm.seats.serve_phones()
        elif key == "r":
            self._light_background ^= True
        elif key == "ctrl+q":
            self.after = self._gm.quit
        elif key in (*CANCEL, "q", self._gm.key_of["table"]):
            self.after = lambda: None

    def attempt(self, act: Callable[[], object]) -> None:
        try:
            act()
        except Moved as moved:
            self.farewell = str(moved)
        except Refusal as refusal:
            self._refusal = [Span(printable(str(refusal)), "bad")]

    def poll(self) -> bool:
        before, self._address = self._address, self._address_now()
        return self._address != before

    # Drawing

    def draw(self) -> None:
        self._address = self._address_now()
        seats = self._seats()
        seat = self._seat if self._seat in seats else next(iter(seats))
        link = f"{self._address}/#{self._codes[seat]}" if self._address and seat in self._codes else ""
        columns, rows = self.app.size
        whole = qr.Code(link, self.app.has_class("-ascii")) if link else None
        code = whole.within(columns - _NARROWEST_LIST, rows - 1) if whole else None
        room = columns - (code.size[0] if code else 0)
        self._draw_qr(code)
        self._draw_list(seats, seat, room - 4)
        lines = self._way_in(seat, link)
        if gateway := self._idle_gateway:
            off = printable(f" lets them in again, at {gateway.option}.")
            lines = [[Span("Phones are off. ", "warn"), Span("w", "accent"), Span(off)], [], *lines]
        if whole and not code:
            least = f"{whole.size[0] + _NARROWEST_LIST}×{whole.size[1] + 1}"
            lines.insert(2, [Span(f"Its QR code needs a window of {least}.", "warn")])
        self._about.update(looks_of(self).text(*cells.wrap_all(lines, room - 2)))
        self._gm.strip.draw(self._strip)
        self._bar.redraw()

    def _seats(self) -> dict[str, Span]:
        """With any code whose character has gone, since it still lets its holder watch."""
        party = {who.id: named(who.name, party=True) for who in self._table.state.side(PARTY)}
        gone = {seat: Span(seat, "dim") for seat in self._codes if seat not in party and seat != WATCHERS}
        return party | gone | {WATCHERS: Span("Watchers")}

    def _draw_qr(self, code: qr.Code | None) -> None:
        ink: qr.Ink = "black on white"
        if self.app.no_color:
            ink = "for a light background" if self._light_background else "for a dark background"
        if (code, ink) != self._drawn:
            self._drawn, self._qr.display = (code, ink), bool(code)
            if code:
                self._qr.styles.width, self._qr.styles.height = code.size
                self._qr.update(code.drawn(ink))

    def _draw_list(self, seats: dict[str, Span], chosen: str, room: int) -> None:
        longest = max(cell_len(name.text) for name in seats.values())
        column = max(3, min(longest + 1, room - _CODE - _STANDING - 3))
        rows = {
            seat: [
                Span("›" if seat == chosen else " ", "accent"),
                *cells.fit([cells.name(name, column)], column + 1),
                *self._standing(seat),
            ]
            for seat, name in seats.items()
        }
        if rows != self._rows:
            self._rows = rows
            self._list.set_options(Option(looks_of(self).text(row), id=seat) for seat, row in rows.items())
            self._list.highlighted = list(rows).index(chosen)
        ledger = self._host.pending.ledger
        roaming = "free moves outside of rounds" if ledger.roaming else ""
        self._list.border_subtitle = "every action waits for you" if ledger.vetting else roaming

    def _standing(self, seat: str) -> Line:
        if seat not in self._codes:
            return dim("not invited")
        if self._host.screens.get(seat):
            standing = Span("connected", "good")
        else:
            standing = Span("dozing", "warn") if self._host.is_seated(seat) else Span("not here", "dim")
        return [Span(f"{self._codes[seat]} "), standing]

    def _way_in(self, seat: str, link: str) -> list[Line]:
        if seat not in self._codes or not (publisher := self._table.publisher):
            whom = "that only watches, as for a TV" if seat == WATCHERS else f"for {self._host.name_of(seat)}"
            return [[Span("Enter", "accent"), Span(f" makes a code {whom}.")]]
        joining = printable(shlex.join(["srtui", "join", str(publisher.path)]))
        private = [dim("Only you can enter that folder.")] if _is_private(publisher.path.parent) else []
        return [
            [Span("On a phone", "strong")],
            *self._for_a_phone(link),
            [],
            [Span("In a terminal", "strong"), *dim(", and then the code")],
            [Span(joining)],
            *private,
        ]

    def _for_a_phone(self, link: str) -> list[Line]:
        gateway = self._gm.seats.gateway
        if link.startswith(("http://127.", "http://localhost:", "http://[::1]")):
            return [[Span(link)], dim("It opens only on this computer. For a table's Wi-Fi: --web 0.0.0.0")]
        if link:
            return [[Span(link)]]
        if self._idle_gateway:
            return [dim("Its link is the same as before.")]
        if not gateway:
            return [dim("Start srtui with --web, or run srtui serve beside it.")]
        return [[Span(printable(gateway.problem), "bad")] if gateway.problem else dim("Starting…")]

    def _hints(self, room: int) -> list[Line]:
        ledger = self._host.pending.ledger
        roam = [("m", "vet moves" if ledger.roaming else "free moves")]
        hints = [
            ("x", "withdraw") if self._seat in self._codes else ("Enter", "invite"),
            ("a", "invite party"),
            ("v", "stop vetting" if ledger.vetting else "vet every action"),
            *(roam if self._gm.picture.map and not self.app.no_color else []),
            *([("r", "reverse QR")] if self.app.no_color else []),
            ("Esc", "back"),
        ]
        # One line, or the QR code would lose a row.
        if self._refusal:
            return [cells.apart([Span(" "), *self._refusal], cells.key_hints(hints[-1:]), room - 1)]
        return [cells.key_hints(hints)]


def _is_private(folder: Path) -> bool:
    with suppress(OSError):
        return not folder.stat().st_mode & (stat.S_IXGRP | stat.S_IXOTH)
    return False
