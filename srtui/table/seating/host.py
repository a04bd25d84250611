"""A table's seats: who is there, what each is shown, and the GM's commands for them."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from srtui.commands import arguments, binding, grammar
from srtui.commands.grammar import Result
from srtui.commands.seating import WATCHERS
from srtui.dice.source import Answers
from srtui.engine.codec import encode
from srtui.engine.encounter import PARTY
from srtui.errors import Refusal, SrtuiError
from srtui.journal.journal import Moved
from srtui.seats import protocol
from srtui.seats.protocol import Message, Reply
from srtui.table.fight import Outcome
from srtui.table.publish import NotShared
from srtui.table.seating import codes, showing, wording
from srtui.table.seating.door import Door
from srtui.table.seating.manners import NOT_YOURS
from srtui.table.seating.pending import Pending
from srtui.table.seating.seat import Seat
from srtui.table.seating.waiting import Item
from srtui.text.phrases import Line, Span
from srtui.text.words import printable, quoted, slug, whole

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

    def leave_if_moved(self) -> None:
        """So that the seats go to whoever has the fight."""
        if self._door and self._table.journal.has_moved():
            self.close()
            self._table.seat_acted(_warning(str(Moved())))

    # What the door calls

    def reopen(self, door: Door) -> None:
        self.leave_if_moved()
        if door is self._door:
            self.close()
            try:
                self.open()
            except NotShared as problem:
                self._table.seat_acted(_warning(str(problem)))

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
            outcome = _warning(printable(words))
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

    # The GM's commands

    def command(self, line: str, answers: Answers) -> Outcome:
        call = grammar.parse(line, self._state)
        if call.options:
            raise Refusal("unknown-option", f"{call.command.name} takes no options.")
        args = binding.bind(call, self._state)
        whose: str = args.get("who", "")
        carry_out: dict[str, Callable[[], Outcome]] = {
            "invite": lambda: self._invite(whose),
            "uninvite": lambda: self._uninvite(whose),
            "seats": self._list,
            "grant": lambda: self._grant(whose, answers),
            "refuse": lambda: self._refuse(whose),
            "roll-for": lambda: self._roll_for(whose, answers),
            "vet": lambda: self._vet(args["on"]),
        }
        return carry_out[call.command.name]()

    def name_of(self, seat: str) -> str:
        return who.name if (who := showing.member_for(self._state, seat)) else seat

    def _seats_named(self, word: str) -> list[str]:
        if slug(word) in (WATCHERS, *self.pending.ledger.codes):
            return [slug(word)]
        named = self._state.side(PARTY) if slug(word) == PARTY else arguments.members(word, self._state)
        if outsider := next((who for who in named if who.side != PARTY or who.id == WATCHERS), None):
            raise Refusal(
                "unknown-combatant", f"Only the party has seats, so {outsider.name} can't have one."
            )
        return [who.id for who in named]

    def _invite(self, word: str) -> Outcome:
        if not self._table.publisher or not self._table.later:
            raise Refusal("not-shared", "Seats need the fight to be shared, as with --share PATH.")
        seats, before = self._seats_named(word), self.pending.ledger
        invited = {seat: codes.fresh() for seat in seats} | before.codes
        self.pending.save(replace(before, codes=invited))
        try:
            self.open()
        except NotShared as problem:
            raise Refusal("not-shared", str(problem)) from None
        if self._door:
            self._door.admit(invited)
        each: list[Result] = [{"seat": seat, "code": invited[seat]} for seat in seats]
        group = arguments.is_group(word, self._state)
        return _said(f"Invited: {', '.join(map(self.name_of, seats))}.", {"each": each} if group else each[0])

    def _uninvite(self, word: str) -> Outcome:
        ledger = self.pending.ledger
        if not (seats := [seat for seat in self._seats_named(word) if seat in ledger.codes]):
            raise Refusal("nothing-to-do", f"{quoted(word)} has no code.")
        invited = {seat: code for seat, code in ledger.codes.items() if seat not in seats}
        # A roll that is under way stays, for the GM to finish.
        kept = tuple(item for item in ledger.items if item.author not in seats or item.kind != "request")
        self.pending.save(replace(ledger, codes=invited, items=kept))
        self._left.update(seats)
        if self._door:
            self._door.admit(invited)
        return _said(f"Withdrawn: the code for {', '.join(map(self.name_of, seats))}.")

    def _list(self) -> Outcome:
        ledger = self.pending.ledger
        seats = {seat: {"connected": bool(self.screens.get(seat))} for seat in ledger.codes}
        lines: list[Line] = [
            [Span(f"{self.name_of(seat)}: {'' if it['connected'] else 'not '}connected")]
            for seat, it in seats.items()
        ]
        lines += [[Span(f"#{item.number} {self.in_words(item)}")] for item in ledger.items]
        keys = ("number", "kind", "line", "author", "owed_by")
        waiting = [{key: getattr(item, key) for key in keys} for item in ledger.items]
        result: Result = {"seats": seats, "waiting": waiting, "vetting": ledger.vetting}
        return Outcome(result, lines=lines or [[Span("Nobody has been invited.")]], changed=False)

    def in_words(self, item: Item) -> str:
        """For the GM."""
        name = self.name_of(item.owed_by or item.author)
        if item.kind == "line":
            return f"{name} tells you: {item.line}"
        what = wording.for_gm(self._state, item)
        if item.kind == "request":
            return f"{name} asks: {what}"
        if item.owed_by:
            return f"{name} owes a roll: {what}"
        return f"Waiting for your {'reaction' if item.kind == 'reaction' else 'dice'}: {what}"

    def _item(self, word: str, among: list[Item], what: str) -> Item:
        """The oldest, someone's oldest, or the one with a number such as #4."""
        if word.startswith("#"):
            among = [item for item in among if item.number == whole(word[1:])]
        elif word:
            seats = self._seats_named(word)
            among = [item for item in among if item.author in seats or item.owed_by in seats]
        if not among:
            raise Refusal(
                "nothing-to-do", f"No such {what} is waiting." if word else f"No {what} is waiting."
            )
        return among[0]

    def _grant(self, word: str, answers: Answers) -> Outcome:
        ledger = self.pending.ledger
        item = self._item(word, [item for item in ledger.items if not item.owed_by], "request")
        if item.kind == "line":
            self.pending.save(ledger.without(item))
            return _said(self.in_words(item))
        if item.kind == "request":
            # Who rolls may have changed since it was asked.
            item = replace(item, given=self.pending.item(item.line, item.public).given)
        if not answers.asks:
            # Without a screen the GM can't be asked, so srtui rolls all but the seats' dice.
            unseated = (who.id for who in self._state.side(PARTY) if not self.is_seated(who.id))
            given = item.given
            sides, tapped = (PARTY,) if PARTY in given.sides else (), (*given.tapped, *unseated)
            item = replace(item, given=replace(given, asks=False, sides=sides, tapped=tapped))
        return self.pending.play(item, ledger, answers)

    def _refuse(self, word: str) -> Outcome:
        ledger = self.pending.ledger
        item = self._item(word, sorted(ledger.items, key=lambda item: bool(item.owed_by)), "request or roll")
        self.pending.save(ledger.without(item, f"The GM says no: {item.public}" if item.public else ""))
        if item.kind == "line":
            return _said(self.in_words(item))
        return _said(f"Refused: {wording.for_gm(self._state, item)}")

    def _roll_for(self, word: str, answers: Answers) -> Outcome:
        owed = [item for item in self.pending.ledger.items if item.owed_by]
        first = self._item(word, owed, "roll")
        if word and PARTY in answers.sides:
            return self.pending.play(first, self.pending.ledger, answers)
        outcome, party = Outcome(changed=False), tuple(who.id for who in self._state.side(PARTY))
        for item in [first] if word else owed:
            try:
                rolled = self.pending.play(
                    replace(item, given=replace(item.given, tapped=party)), self.pending.ledger
                )
            except Refusal as refusal:
                if not outcome.changed:
                    raise
                rolled = _said(f"{item.line} still waits: {refusal}")
            outcome.moves, outcome.lines = [*outcome.moves, *rolled.moves], [*outcome.lines, *rolled.lines]
            outcome.result, outcome.changed = rolled.result, outcome.changed or rolled.changed
        return outcome

    def _vet(self, on: bool) -> Outcome:
        self.pending.save(replace(self.pending.ledger, vetting=on))
        return _said("Every action from a seat waits for your yes." if on else "Own turns apply at once.")


def _warning(text: str) -> Outcome:
    return Outcome(lines=[[Span(text, "warn")]], changed=False)


def _said(text: str, result: Result | None = None) -> Outcome:
    return Outcome(result or {}, lines=[[Span(text)]], changed=False)
