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
from srtui.table.halting import Halted
from srtui.table.seating import wording
from srtui.table.seating.showing import member_for
from srtui.table.seating.waiting import TURN_ONLY, Given, Item, Ledger, Throw
from srtui.text.phrases import Span
from srtui.text.words import listed
from srtui.views.log import facts_in
from srtui.views.players.filter import as_shown, unshown

if TYPE_CHECKING:
    from srtui.table.table import Table

_CALLED = ("test", "save", "hazard")
"""The rolls that the GM calls for. Seated players make them, whoever rolls otherwise."""
_PASSING = (*TURN_ONLY, "play-on")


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
        except Halted as need:
            if gm and self._owed_by(need) in ("", item.owed_by):
                raise
            if need.secret and self._is_seated(need.by):
                # Even a wait for the GM would tell of it, so srtui rolls it.
                answers.give(need, [])
                return self.play(replace(item, given=Given.of(answers)), ledger)
            item = self._stopped(item, need)
        except NeedChoice:
            if gm:
                raise
            item = replace(item, kind="reaction", owed_by="", throw=None)
        else:
            self._ledger = done
            return outcome
        return self._hold(item, answers, ledger)

    def _owed_by(self, need: Halted) -> str:
        """The seat to ask, or nothing for the GM."""
        return need.by if self._is_seated(need.by) and not need.secret else ""

    def _stopped(self, item: Item, need: Halted) -> Item:
        # With a hidden enemy's turn in between, passing a turn takes two commands.
        before = unshown(self._state, self._table.journal) if item.verb in _PASSING else []
        throw = Throw.of(need, self._state, wording.lead_up([*before, *need.so_far]))
        if item.verb in autoplay.COMMANDS:
            item = replace(item, public=wording.called_for(self._state, need.call, need.by))
        return replace(item, kind="roll", owed_by=self._owed_by(need), throw=throw)

    def _hold(self, item: Item, answers: Answers, ledger: Ledger) -> Outcome:
        """It keeps its stream of the seed, so that what srtui has rolled for it stays as it fell."""
        fresh = answers.draw is None
        given = Given.of(replace(answers, draw=self._table.journal.draws) if fresh else answers)
        self.save(ledger.holding(replace(item, given=given)), drew=fresh)
        return Outcome(changed=False, waiting=True)

    def _carry_out(self, item: Item, answers: Answers) -> Outcome:
        state, table = self._state, self._table
        if not item.author:
            return self._carry_out_for_gm(item, answers)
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

    def _carry_out_for_gm(self, item: Item, answers: Answers) -> Outcome:
        state, table, passes = self._state, self._table, item.verb in _PASSING
        if passes and state.interruptions and state.active and not state.active.visible:
            # It has taken its held turn meanwhile, and isn't the one whose turn was to pass.
            with table.journal.keeping(SEATS_KEY, encode(self._ledger)):
                passed = self._remarked(table.pass_over_unseen(Answers()))
            if item.turn != self._turn:
                return passed
            table.seat_acted(passed)
        outcome = table.play(item.line, answers, awaited=passes)
        return self._remarked(outcome) if passes else outcome

    def _remarked(self, outcome: Outcome) -> Outcome:
        facts = facts_in(outcome.moves)
        if holding := [fact.who.name for fact in facts if isinstance(fact, Held) and fact.who.public is None]:
            remark = f"Unseen, {listed(holding, 'and')} had the turn, and will hold it until you take it."
            outcome.lines = [*outcome.lines, [Span(remark, "secret")]]
        return outcome

    # The GM's own commands

    def from_gm(self, line: str, answers: Answers) -> Outcome:
        """A seated player's dice are asked of that player, and not of the GM."""
        if call := self._called_roll(line):
            rollers = arguments.members(call.words[call.command.params[0].name], self._state)
            if seated := [who.id for who in rollers if self._is_seated(who.id)]:
                return self._call_for(
                    call, seated, [who.id for who in rollers if who.id not in seated], answers
                )
        return self._play_or_ask(line, answers)

    def _play_or_ask(self, line: str, answers: Answers) -> Outcome:
        """The whole command waits, and is given again with the player's dice."""
        try:
            outcome = self._table.play(line, answers)
        except Halted as need:
            if not self._owed_by(need):
                raise
            return self._ask(line, answers, need)
        if outcome.halted and self._owed_by(outcome.halted):
            # The turns before have been played, and the stream that they drew on is spent.
            outcome.add(self._ask(line, replace(answers, draw=None), outcome.halted))
            outcome.waiting = True
        return outcome

    def _ask(self, line: str, answers: Answers, need: Halted) -> Outcome:
        item = self._gms_item(line, need.by)
        # Given twice, it is still one command, and what has been rolled for it stands.
        if item.turn is not None:
            for same in self.ledger.items:
                if same.line == item.line and same.kind in ("roll", "reaction"):
                    return self._asked(Outcome(changed=False, waiting=True), [same.owed_by])
        if item.verb in _PASSING:
            answers = replace(answers, sides=answers.sides & {PARTY})
        others = tuple(one for one in self.ledger.items if item.done is None or one.done is None)
        held = self._hold(self._stopped(item, need), answers, replace(self.ledger, items=others))
        return self._asked(held, [need.by])

    def _gms_item(self, line: str, roller: str) -> Item:
        """It lapses with whatever it was meant for."""
        state, line, done = self._state, grammar.typed(line), self._table.journal.done
        verb, _, rest = line.partition(" ")
        if verb.lower() == "amend":
            return replace(self.item(f"amend {rest}", ""), turn=self._turn, done=done)
        call = binding.pinned(grammar.parse(line, state), state)
        command = call.command
        item = self.item(str(call), wording.called_for(state, call, roller))
        if command.name in autoplay.COMMANDS or command.revises:
            return replace(item, turn=self._turn, done=done)
        return item if binding.named(call) and command.name != "turn" else replace(item, turn=self._turn)

    def _called_roll(self, line: str) -> Call | None:
        """The call, if it is for a roll that players make, and may know of."""
        command = self._state.system.commands.get(grammar.verb_of(line))
        if not command or command.name not in _CALLED:
            return None
        call = binding.pinned(grammar.parse(grammar.typed(line), self._state), self._state)
        secret = arguments.YES_NO.read(call.options.get("secret", "no"), self._state, {})
        unseen = any(not self._state.combatants[name].visible for name in binding.named(call))
        return None if secret or unseen or {"dice", "successes"} & set(call.options) else call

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
            outcome = self._play_or_ask(str(call.but({param: ",".join([*others, ""])})), answers)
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
        names = listed((self._state.combatants[seat].name if seat else "you" for seat in seats), "and")
        line = [Span(f"Waiting for {names} to roll.", "accent")]
        outcome.lines, outcome.fleeting = [*outcome.lines, line], [*outcome.fleeting, line]
        return outcome
