"""The seats, from the GM's screen: letting them in, marking their rows, and the keys that answer them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from srtui.commands.prompts import Ask, Choice, Prompt, numbered
from srtui.engine.encounter import PARTY
from srtui.errors import Refusal
from srtui.text.phrases import Span
from srtui.text.words import printable
from srtui.ui.fight import Picture
from srtui.ui.page import Act
from srtui.views.rows import Row

if TYPE_CHECKING:
    from srtui.table.seating.host import Host
    from srtui.ui.gm.gateway import Gateway
    from srtui.ui.gm.screen import GmScreen

_SEATED = Span("@", "accent")
_OWES = Span("@ to roll", "warn")


class Seats:
    def __init__(self, screen: "GmScreen", gateway: "Gateway | None") -> None:
        self._screen, self._table, self.gateway = screen, screen.table, gateway
        self._unmarked = screen.picture
        self._marks: dict[str, Span] = {}
        """By handle."""

    def let_in(self) -> None:
        """Once the app runs. What they send takes its place among the keys, whichever page is on top."""
        screen, app = self._screen, self._screen.app

        def later(act: Callable[[], object]) -> None:
            app.post_message(Act(partial(screen.attempt, act)))

        self._table.seat_acted = screen.following.seat
        if problem := self._table.host(later):
            self._warn(problem)
        self.mark_rows()
        if self.gateway:
            self.gateway.on_change = lambda problem: later(partial(self._gateway_changed, problem))
            self.serve_phones()

    def serve_phones(self) -> None:
        """Have the gateway, if it has been asked for, serve whatever is shared."""
        if self.gateway and self.gateway.asked_for:
            self.gateway.serve(self._table.publisher.path if self._table.publisher else None)

    def close(self) -> None:
        if self.gateway:
            self.gateway.serve(None)

    def _warn(self, problem: str) -> None:
        self._screen.strip.tell([[Span(printable(problem), "bad")]])

    def _gateway_changed(self, problem: str) -> None:
        if problem:
            self._warn(problem)
        elif self.gateway:
            self.gateway.keep_the_address()

    # The party's rows

    def marked(self, picture: Picture) -> Picture:
        self._screen.strip.look()
        self._unmarked, self._marks = picture, self._marks_now()
        return replace(picture, party=list(map(self._marked, picture.party))) if self._marks else picture

    def mark_rows(self) -> bool:
        """For when only the seats can have changed. Returns whether a row has."""
        self._screen.strip.look()
        if changed := self._marks_now() != self._marks:
            self._screen.show(self.marked(self._unmarked))
        return changed

    def _marks_now(self) -> dict[str, Span]:
        if not (seats := self._table.seats):
            return {}
        owing = {item.owed_by for item in self._screen.strip.owed}
        return {
            who.handle: _OWES if who.id in owing else _SEATED
            for who in self._table.state.side(PARTY)
            if who.id in owing or seats.is_seated(who.id)
        }

    def _marked(self, row: Row) -> Row:
        if row.handle not in self._marks:
            return row
        # How a combatant fell has to come first.
        at = 0 if row.up else 1
        return replace(row, tags=[*row.tags[:at], self._marks[row.handle], *row.tags[at:]])

    @property
    def count(self) -> int:
        return len(self._marks)

    # Keys

    def open_table(self, seat: str = "") -> None:
        from srtui.ui.gm.table_screen import TableScreen

        self.serve_phones()
        self._screen.next = TableScreen(self._screen, seat)

    def answer(self, verb: str) -> None:
        """With grant or refuse."""
        screen, seats = self._screen, self._table.seats
        if screen.strip.for_gm or not screen.strip.owed or not seats:
            screen.runner.give(f"{verb} #{screen.strip.offered().number}")
        elif verb == "refuse":
            # It asks first, since the key may have been meant for a request that has just lapsed.
            screen.ask(self._which_to_drop(seats), screen.runner.give)
        else:
            keys = screen.key_of
            advice = f"{keys['roll-for']} rolls it, and {keys['refuse']} drops it"
            raise Refusal("nothing-to-do", f"That roll is the player's: {advice}.")

    def _which_to_drop(self, seats: "Host") -> Prompt:
        owed = self._screen.strip.owed
        each = numbered(Choice(f"refuse #{item.number}", printable(seats.in_words(item))) for item in owed)
        return (yield Ask("Drop the roll, and the command that waits for it", each, each[0].value))

    def roll_for(self) -> None:
        if not (seats := self._table.seats) or not self._screen.strip.owed:
            raise Refusal("nothing-to-do", "Nobody owes a roll.")
        if PARTY in self._table.rolling.sides:
            self._screen.ask(self._whose_roll(seats), self._screen.runner.give)
        else:
            self._screen.runner.give("roll-for")

    def _whose_roll(self, seats: "Host") -> Prompt:
        each = numbered(
            Choice(
                f"roll-for #{item.number}",
                f"type the faces for {seats.name_of(item.owed_by)}",
                [Span(printable(item.public), "dim")],
            )
            for item in self._screen.strip.owed
        )
        every = Choice("roll-for", "srtui rolls all that is owed", key="a")
        return (yield Ask("Roll for the slow", [every, *each], every.value))
