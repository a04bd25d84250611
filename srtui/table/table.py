"""An open fight: run a command, commit it, publish it. The app, `run` and the Python API all come here."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from srtui import systems
from srtui.commands import grammar
from srtui.commands.seating import SEAT_COMMANDS, SEATS_KEY
from srtui.dice.source import Answers, fresh_seed
from srtui.engine.encounter import Encounter
from srtui.engine.history import first_entry
from srtui.engine.state import AnyState
from srtui.errors import Refusal
from srtui.game.system import AnySystem
from srtui.journal.database import BadSave
from srtui.journal.journal import Journal, Moved
from srtui.table import claim
from srtui.table.fight import Fight, Outcome
from srtui.table.publish import NotShared, Publisher
from srtui.table.stopwatch import Stopwatch
from srtui.text.phrases import plain
from srtui.views import log, report
from srtui.views.players.filter import public_view, view_stands
from srtui.views.players.view import PublicView

if TYPE_CHECKING:
    from srtui.table.seating.host import Host


class Table:
    def __init__(self, state: AnyState, journal: Journal, resumed: bool = False) -> None:
        self.state, self.journal, self.resumed = state, journal, resumed
        self.fight = Fight(state, journal)
        self.stopwatch = Stopwatch(state, journal)
        self.publisher: Publisher | None = None
        self.share_problem = ""
        """Why the last attempt to publish failed. The fight itself goes on."""
        self.view: PublicView
        """The latest that was published."""
        self.rolling = Answers()
        """Who throws real dice, and whether the GM is asked for reactions, in a command from a seat."""
        self.seats: Host | None = None
        self.later: Callable[[Callable[[], None]], object] | None = None
        self.seat_acted: Callable[[Outcome | None], None] = lambda outcome: None
        """Called with what a seat has done, or with None when one has come or gone."""
        self._mark = claim.mark_of(journal.path)
        self._views: dict[int, PublicView] = {}
        """The view that was last made, by how many entries were then in force."""

    @classmethod
    def start(
        cls,
        encounter: Encounter,
        seed: int | None = None,
        save: Path | None = None,
        without: Sequence[str] = (),
    ) -> "Table":
        seed = fresh_seed() if seed is None else seed
        state = systems.get(encounter.system).restore()
        first = first_entry(state, encounter, seed, without)
        return cls(state, Journal.create(save, state, seed, first))

    @classmethod
    def read(cls, path: Path) -> "Table":
        """Open a saved fight to look at, leaving it with whoever is playing it."""
        journal = Journal.open(path)
        try:
            return cls(journal.load(_game), journal, resumed=True)
        except BaseException:
            journal.close()
            raise

    @classmethod
    def resume(cls, path: Path) -> "Table":
        """Open a saved fight and take it over."""
        while True:
            table = cls.read(path)
            try:
                table.journal.take_over()
            except Moved:
                # The old owner got a command in while this one was loading.
                table.close()
                continue
            except Refusal:
                pass  # The disk is full or read-only. The first write that works takes the fight over.
            return table

    def run(self, line: str, answers: Answers | None = None) -> Outcome:
        """Carry out the GM's command, save it and publish it. Raises `Refusal`, or `NeedFaces`."""
        # Even a command that writes nothing would be answered from a state that is out of date.
        if self.journal.has_moved():
            raise Moved
        answers = answers or Answers()
        try:
            if grammar.verb_of(line) in SEAT_COMMANDS:
                from srtui.table.seating.orders import Orders

                return Orders(self, self.seating()).carry_out(grammar.typed(line), answers)
            return self.seats.pending.from_gm(line, answers) if self.seats else self.play(line, answers)
        except BadSave as problem:
            raise Refusal("bad-save", str(problem)) from None
        finally:
            self._show_seats()

    def play(self, line: str, answers: Answers, author: str = "", awaited: bool = False) -> Outcome:
        """As `run`, for anyone's command, once it is settled that it waits for no seat."""
        self._tick()
        return self._published(self.fight.run(line, answers, author, awaited))

    def pass_over_unseen(self, answers: Answers) -> Outcome:
        return self._published(self.fight.pass_over_unseen(answers))

    def _published(self, outcome: Outcome) -> Outcome:
        if outcome.changed:
            self.stopwatch.tick()
            self._publish()
        return outcome

    def tick(self) -> None:
        """Let real time pass."""
        if self.seats:
            self.seats.leave_if_moved()
        if self._tick():
            self._show_seats()

    def _tick(self) -> bool:
        if ticked := self.stopwatch.tick():
            self._publish()
        return ticked

    def host(self, later: Callable[[Callable[[], None]], object]) -> str:
        """Let seats in. `later` queues what they send, from any thread. Returns why they can't, if so."""
        self.later = later
        try:
            if self.journal.kept(SEATS_KEY):
                self.seating().open()
        except (NotShared, BadSave) as problem:
            return str(problem)
        return ""

    def seating(self) -> "Host":
        # Sockets and validation are slow to import, and most fights have no seats.
        from srtui.table.seating.host import Host

        self.seats = self.seats or Host(self)
        return self.seats

    def _show_seats(self) -> None:
        if self.seats:
            self.seats.show()

    def reply(self, line: str) -> dict[str, Any]:
        """Run a command, and answer as `srtui run --json` does."""
        try:
            outcome = self.run(line)
        except Refusal as refusal:
            state = report.as_json(self.state)
            return {"ok": False, "error": str(refusal), "code": refusal.code, "state": state}
        state = report.as_json(self.state)
        reply = {"ok": True, "result": outcome.result, "log": said(outcome), "state": state}
        return reply | {"waiting": True} if outcome.waiting else reply

    def share(self, path: Path | None) -> None:
        """Publish to this file from now on, or stop. Raises `NotShared` if the file won't do."""
        publisher = Publisher(path, self._mark) if path else None
        if self.journal.has_moved():
            raise Moved
        if publisher:
            view = public_view(self.state, self.journal)
            publisher.publish(view)
            self.view = view
        if self.publisher:
            self.publisher.withdraw()
        self.publisher, self.share_problem = publisher, ""
        self._views = {}
        # If this can't be saved, the next reconnect just needs `--share` again.
        with suppress(Refusal):
            self.journal.remember_share(publisher.path if publisher else None)
        if self.seats:
            self.seats.open()

    def share_again(self) -> str:
        """Publish to where the saved fight last did, if anywhere. Returns why it can't, or nothing."""
        try:
            if self.journal.share:
                self.share(self.journal.share)
        except (NotShared, BadSave) as problem:
            return str(problem)
        return ""

    def close(self) -> None:
        if self.seats:
            self.seats.close()
        self.stopwatch.stop()
        if self.publisher:
            self.publisher.close()
        self.journal.close()

    def _publish(self) -> None:
        if self.publisher:
            try:
                view = self.view = self._view()
                if not self.journal.has_moved():
                    self.publisher.publish(view)
                self.share_problem = ""
            except (NotShared, BadSave, Moved) as problem:
                self.share_problem = str(problem)

    def _view(self) -> PublicView:
        # Making it afresh would rewind all that a hidden combatant has done in its turn, at each command.
        view, self._views = self._views.get(self.journal.done - 1), {}
        if not view or not view_stands(self.state, self.journal):
            view = public_view(self.state, self.journal)
        self._views = {self.journal.done: view}
        return view


def said(outcome: Outcome) -> list[str]:
    """A command's reply and its log lines, as plain text."""
    told = [each.line for move in outcome.moves for each in log.paragraphs(move.events, passing=True)]
    return [plain(line).replace("\xa0", " ") for line in (*outcome.lines, *told)]


def _game(name: str) -> AnySystem:
    if name not in systems.names():
        raise BadSave(f"This fight is of a game that this srtui doesn't have: {name!r}.")
    return systems.get(name)
