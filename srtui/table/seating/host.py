"""A table's seats: who is there, and what each is shown."""

import json
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from srtui.engine.codec import encode
from srtui.errors import Refusal, SrtuiError
from srtui.journal.journal import Moved
from srtui.seats import protocol
from srtui.seats.protocol import Message, Reply
from srtui.table.fight import remark
from srtui.table.publish import NotShared
from srtui.table.seating import showing, wording
from srtui.table.seating.door import Door
from srtui.table.seating.manners import NOT_YOURS
from srtui.table.seating.pending import Pending
from srtui.table.seating.seat import Seat
from srtui.table.seating.waiting import Item
from srtui.text.words import printable, quoted

if TYPE_CHECKING:
    from srtui.table.table import Table

_UNSAVED = "Not done, because the GM's srtui couldn't save it."
_FAILED = "The GM's srtui met a fault of its own, and the GM has been told. Nothing was done."
_STILL_SEATED_SECONDS = 600
"""A phone drops its connection whenever its screen locks."""


class Host:
    def __init__(self, table: "Table") -> None:
        self._table, self._state = table, table.state
        self.pending = Pending(table, self.is_seated)
        self.screens: dict[str, int] = {}
        """How many connections each seat has."""
        self._last_seen: dict[str, float] = {}
        self._left: set[str] = set()
        self._door: Door | None = None

    def is_seated(self, seat: str) -> bool:
        if seat not in self.pending.ledger.codes or not showing.member_for(self._state, seat):
            return False
        lately = seat in self._last_seen and time.monotonic() - self._last_seen[seat] < _STILL_SEATED_SECONDS
        return bool(self.screens.get(seat)) or (lately and seat not in self._left)

    def open(self) -> None:
        """Have the socket where the view is, if anyone is invited. Raises `NotShared`."""
        table, invited = self._table, self.pending.ledger.codes
        path = table.publisher.path if table.publisher else None
        if self._door and self._door.view != path:
            self.close()
        if not self._door and path and table.later and invited:
            self._door = Door(path, self, table.later, invited)

    def close(self) -> None:
        if self._door:
            self._door.close()
        self._door, self.screens, self._last_seen = None, {}, {}

    def take_codes(self, withdrawn: Iterable[str] = ()) -> None:
        """The ledger's have changed."""
        self._left.update(withdrawn)
        if self._door:
            self._door.admit(self.pending.ledger.codes)

    def leave_if_moved(self) -> None:
        """So that the seats go to whoever has the fight."""
        if self._door and self._table.journal.has_moved():
            self.close()
            self._table.seat_acted(remark(str(Moved()), "warn"))

    # What the door calls

    def reopen(self, door: Door) -> None:
        self.leave_if_moved()
        if door is self._door:
            self.close()
            try:
                self.open()
            except NotShared as problem:
                self._table.seat_acted(remark(str(problem), "warn"))

    def counted(self, seat: str, screens: int) -> None:
        self.leave_if_moved()
        if self._door:
            if screens > self.screens.get(seat, 0):
                self._left.discard(seat)
            self.screens[seat], self._last_seen[seat] = screens, time.monotonic()
            self.show()
            self._table.seat_acted(None)

    def answer(self, seat: str, message: Message) -> Reply:
        table, outcome = self._table, None
        try:
            self.leave_if_moved()
            if not self._door:
                raise Moved
            if message.leaving:
                self._left.add(seat)
                return {"ok": True, "log": []}
            if seat not in self.pending.ledger.codes or not (me := showing.member_for(self._state, seat)):
                raise Refusal(NOT_YOURS, "This seat only watches.")
            answering = Seat(table, self.pending, me, message)
            try:
                return answering.answer(self._revision(seat) if message.revision else "")
            finally:
                if outcome := answering.outcome:
                    self.show()
        except Refusal as refusal:
            unsaved = refusal.code in ("not-saved", "bad-save")
            return protocol.refusal(refusal.code, _UNSAVED if unsaved else refusal.reason)
        except SrtuiError:
            return protocol.refusal("not-saved", _UNSAVED)
        except Exception as fault:  # noqa: BLE001
            # One player's words mustn't end the evening. A command is taken back unless it has been saved.
            sent = quoted(message.command or message.action or message.complete or "")
            words = f"A fault in srtui, at {sent} from {self.name_of(seat)}'s seat: {fault!r}"
            outcome = remark(printable(words), "warn")
            with suppress(SrtuiError):
                self.pending.read()
            saved = self.pending.has_counted(seat, message.id)
            return {"ok": True, "log": []} if saved else protocol.refusal("fault", _FAILED)
        finally:
            if outcome:
                table.seat_acted(outcome)

    def _revision(self, seat: str) -> str:
        ledger = self.pending.ledger
        you = showing.own_parts(self._table, ledger, [seat])[seat]
        return showing.revision(self._table.view, you, ledger, seat)

    def show(self) -> None:
        # What has been played stands, even if its history can't be read just now.
        with suppress(SrtuiError):
            if self._door and self._table.publisher and any(self.screens.values()):
                self._door.show(self._views(self._table.publisher.encoded))

    def _views(self, shared: bytes) -> dict[str, bytes]:
        table, ledger = self._table, self.pending.ledger
        seats, views = [seat for seat, screens in self.screens.items() if screens], {}
        for seat, you in showing.own_parts(table, ledger, seats).items():
            own = {"you": encode(you), "revision": showing.revision(table.view, you, ledger, seat)}
            # The players' view is long and the same for all, so it is encoded once.
            both = shared[:-1] + b"," + json.dumps(own, separators=(",", ":")).encode()[1:]
            views[seat] = b'{"view":' + both + b"}\n"
        return views

    # For the GM

    def name_of(self, seat: str) -> str:
        return who.name if (who := showing.member_for(self._state, seat)) else seat

    def in_words(self, item: Item) -> str:
        """For the GM."""
        name = self.name_of(item.owed_by or item.author)
        if item.kind == "line":
            return f"{name} tells you: {item.line}"
        what = wording.for_gm(self._state, item)
        if item.kind == "request":
            return f"{name} asks: {item.with_reason(what)}"
        if item.owed_by:
            return f"{name} owes a roll: {wording.owed_for_gm(self._state, item)}"
        return f"Waiting for your {'reaction' if item.kind == 'reaction' else 'dice'}: {what}"
