"""Commands that wait: for the GM's yes, for a player's dice, or for a reaction. None blocks anyone."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from srtui.commands import arguments, binding, grammar
from srtui.commands.grammar import Call
from srtui.commands.seating import SEATS_KEY
from srtui.dice.source import Answers, NeedChoice, NeedFaces
from srtui.engine.codec import decode, encode
from srtui.engine.encounter import PARTY
from srtui.engine.facts import Held
from srtui.errors import Refusal
from srtui.table import autoplay
from srtui.table.fight import Outcome
from srtui.table.seating import wording
from srtui.table.seating.manners import TURN_ONLY
from srtui.table.seating.showing import member_for
from srtui.table.seating.waiting import Given, Item, Ledger, Throw
from srtui.text.phrases import Span
from srtui.text.words import is_skipped, listed, slug
from srtui.views.log import facts_in
from srtui.views.players.filter import as_shown

if TYPE_CHECKING:
    from srtui.table.table import Table

_CALLED = ("test", "save", "hazard")
"""The rolls that the GM calls for. Seated players make them, whoever rolls otherwise."""


class Pending:
    def __init__(self, table: "Table", is_seated: Callable[[str], bool]) -> None:
        self._table, self._state, self._is_seated = table, table.state, is_seated
        self.read()

    def read(self) -> None:
        self._ledger = decode(Ledger, self._table.journal.kept(SEATS_KEY) or {})

    def has_counted(self, seat: str, message: str) -> bool:
        return message in self._ledger.taken.get(seat, ())

    @property
    def ledger(self) -> Ledger:
        """Less whatever has lapsed with its fight, its scene, its turn or its character."""
        return replace(self._ledger, items=tuple(filter(self._stands, self._ledger.items)))

    def _stands(self, item: Item) -> bool:
        state = self._state
        if item.kind == "line":
            return True
        here = all(member_for(state, name) for name in (item.author, item.owed_by) if name)
        goes_on = not state.ended and item.scene == state.encounter.path
        if item.done not in (None, self._table.journal.done):
            return False
        return here and goes_on and (item.turn is None or item.turn == self._turn)

    @property
    def _turn(self) -> int:
        """As players see it. A request that lapsed as a hidden enemy's turn began would tell of that."""
        with as_shown(self._state, self._table.journal) as floor:
            return floor.token

    @property
    def unseated(self) -> tuple[str, ...]:
        return tuple(who.id for who in self._state.side(PARTY) if not self._is_seated(who.id))

    def save(self, ledger: Ledger, drew: bool = False) -> None:
        self._table.journal.keep(SEATS_KEY, encode(ledger), drew)
        self._ledger = ledger

    def item(self, line: str, public: str, author: str = "") -> Item:
        """A command that is about to be played, or asked for."""
        passes, usual = line.partition(" ")[0] in TURN_ONLY, self._table.rolling
        # Waiting for a hidden enemy's dice would tell that it is there.
        given = Given.of(replace(usual, sides=usual.sides & {PARTY}) if passes else usual)
        scene, turn = self._state.encounter.path, self._turn if passes else None
        return Item("request", line, public, author, given=given, scene=scene, turn=turn)

    def play(self, item: Item, ledger: Ledger, gm: Answers | None = None) -> Outcome:
        """Carry it out, or have it wait. `ledger` is saved along with either.

        With `gm`, the GM is there to be asked, so `NeedFaces` and `NeedChoice` are raised for what is theirs.
        """
        answers, done = item.given.answers(gm), ledger.without(item)
        try:
            with self._table.journal.keeping(SEATS_KEY, encode(done)):
                outcome = self._carry_out(item, answers)
        except NeedFaces as need:
            owed_by = need.by if self._is_seated(need.by) else ""
            if gm and owed_by in ("", item.owed_by):
                raise
            item = replace(item, kind="roll", owed_by=owed_by, throw=Throw.of(need, self._state))
        except NeedChoice:
            if gm:
                raise
            item = replace(item, kind="reaction", owed_by="", throw=None)
        else:
            self._ledger = done
            return outcome
        return self._hold(item, answers, ledger)

    def _hold(self, item: Item, answers: Answers, ledger: Ledger) -> Outcome:
        """It keeps its stream of the seed, so that what srtui has rolled for it stays as it fell."""
        fresh = answers.draw is None
        given = Given.of(replace(answers, draw=self._table.journal.draws) if fresh else answers)
        self.save(ledger.holding(replace(item, given=given)), drew=fresh)
        return Outcome(changed=False, waiting=True)

    def _carry_out(self, item: Item, answers: Answers) -> Outcome:
        state, table = self._state, self._table
        if not item.author:
            return table.play(item.line, answers)
        with as_shown(state, table.journal) as floor:
            theirs = floor.now == item.author
        passed = Outcome()
        # A hidden enemy has the turn that the players take to be this one's.
        if theirs and state.active and state.active.id != item.author:
            if item.turn is not None and (state.active.side == PARTY or not floor.ahead):
                return self._remarked(table.pass_over_unseen(answers))
            if floor.ahead:
                with table.journal.keeping(SEATS_KEY, encode(self._ledger)):
                    passed = table.pass_over_unseen(Answers())
        try:
            outcome = table.play(item.line, answers, state.combatants[item.author].name)
        except (Refusal, NeedFaces, NeedChoice):
            if passed.moves:
                table.seat_acted(self._remarked(passed))
            raise
        return self._remarked(replace(outcome, lines=self._remarked(passed).lines))

    def _remarked(self, outcome: Outcome) -> Outcome:
        facts = facts_in(outcome.moves)
        if holding := [fact.who.name for fact in facts if isinstance(fact, Held) and fact.who.public is None]:
            remark = f"Unseen, {listed(holding, 'and')} had the turn, and will hold it until you take it."
            outcome.lines = [*outcome.lines, [Span(remark, "secret")]]
        return outcome

    # The GM's own commands

    def from_gm(self, line: str, answers: Answers) -> Outcome:
        """A seated player's dice are asked of that player, and not of the GM."""
        if slug(line) in autoplay.COMMANDS and not is_skipped(line):
            return self._automatic(slug(line), answers)
        if not (call := self._open_roll(line)):
            return self._table.play(line, answers)
        if call.command.name in _CALLED and not {"dice", "successes"} & set(call.options):
            rollers = arguments.members(call.words[call.command.params[0].name], self._state)
            if seated := [who.id for who in rollers if self._is_seated(who.id)]:
                return self._call_for(
                    call, seated, [who.id for who in rollers if who.id not in seated], answers
                )
        try:
            return self._table.play(line, answers)
        except NeedFaces as need:
            if not self._is_seated(need.by):
                raise
            item = self.item(str(call), wording.called_for(self._state, call, need.by))
            item = replace(item, kind="roll", owed_by=need.by, throw=Throw.of(need, self._state))
            return self._asked(self._hold(item, answers, self.ledger), [need.by])

    def _automatic(self, line: str, answers: Answers) -> Outcome:
        """The whole turn waits, and is played again with the player's dice."""
        state = self._state
        try:
            return self._table.play(line, answers)
        except NeedFaces as need:
            if not self._is_seated(need.by) or not autoplay.active(state).visible:
                raise
            item = replace(self.item(line, ""), kind="roll", owed_by=need.by, throw=Throw.of(need, state))
            item = replace(item, turn=self._turn, done=self._table.journal.done)
            others = tuple(one for one in self.ledger.items if one.done is None)
            return self._asked(self._hold(item, answers, replace(self.ledger, items=others)), [need.by])

    def _open_roll(self, line: str) -> Call | None:
        """The call, if players may know that it is being rolled."""
        command = self._state.system.commands.get(grammar.verb_of(line))
        if not command or not (command.rolls or command.name == "camp"):
            return None
        call = binding.pinned(grammar.parse(grammar.typed(line), self._state), self._state)
        secret = arguments.YES_NO.read(call.options.get("secret", "no"), self._state, {})
        unseen = any(not self._state.combatants[name].visible for name in binding.named(call))
        return None if secret or unseen else call

    def _call_for(self, call: Call, seated: list[str], others: list[str], answers: Answers) -> Outcome:
        state, param = self._state, call.command.params[0].name
        binding.check([call], state)
        # A task's time passes once for all who roll, and what is spent is shared out among them.
        together = "task" in call.options or any(
            call.command.options[o].vet for o in call.options if o in call.command.options
        )
        calls = [call] if together else [call.but({param: name}) for name in seated]
        outcome = Outcome(changed=False)
        if others and not together:
            outcome = self._table.play(str(call.but({param: ",".join([*others, ""])})), answers)
        for each in calls:
            roller = seated[0] if together else each.words[param]
            item = self.item(str(each), wording.called_for(state, each, roller))
            if PARTY not in item.given.sides:
                item = replace(item, given=replace(item.given, sides=(PARTY,), tapped=self.unseated))
            rolled = self.play(item, self.ledger)
            outcome.add(rolled)
            outcome.waiting |= rolled.waiting
        return self._asked(outcome, seated) if outcome.waiting else outcome

    def _asked(self, outcome: Outcome, seats: list[str]) -> Outcome:
        names = listed((self._state.combatants[seat].name for seat in seats), "and")
        outcome.lines = [*outcome.lines, [Span(f"Waiting for {names} to roll.", "accent")]]
        return outcome
