"""Answering what a seat sends. Nothing leaves here that hasn't been made from what its player knows."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from srtui.commands import arguments, grammar
from srtui.engine.codec import encode
from srtui.engine.encounter import PARTY
from srtui.engine.events import Move
from srtui.engine.state import Combatant
from srtui.errors import Refusal
from srtui.seats.protocol import Message, Question, Reply
from srtui.table import revision
from srtui.table.fight import Outcome, remark
from srtui.table.seating import asking, manners
from srtui.table.seating.manners import NOT_YOURS
from srtui.table.seating.pending import Pending
from srtui.table.seating.waiting import MOST_A_SEAT, Given, Item, Ledger
from srtui.text.phrases import plain
from srtui.text.words import clean, slug
from srtui.views import log
from srtui.views.players.filter import as_shown, for_players, public_moves, unshown
from srtui.views.players.known import Known, known_to, last_roll

if TYPE_CHECKING:
    from srtui.table.table import Table

_OF_THE_SAVE = ("not-saved", "bad-save", "moved")
"""The host words these itself."""
_LONGEST_LINE = 300
_CANNOT = "That can't be done just now. Ask the GM."


class Seat:
    """For one message."""

    def __init__(self, table: "Table", pending: Pending, me: Combatant, message: Message) -> None:
        self._table, self._pending, self._me, self._message = table, pending, me, message
        self.outcome: Outcome | None = None
        """For the GM's screen, if anything has happened."""

    def answer(self, revision_now: str) -> Reply:
        message = self._message
        if message.complete is not None:
            return {"ok": True, "completions": asking.completions(self._known[0], message.complete)}
        if self._pending.has_counted(self._me.id, message.id):
            reply: Reply = {"ok": True, "log": [], "repeated": True}
            waits = any(self._me.id == item.author for item in self._pending.ledger.items if item.public)
            return reply | {"waiting": True} if waits else reply
        line = self._chosen(message.action) if message.action is not None else message.command or ""
        if isinstance(line, Question):
            return {"ok": True, "ask": encode(line)}
        verb, _, rest = grammar.typed(line).partition(" ")
        ledger = self._pending.ledger.counting(self._me.id, message.id)
        if verb.lower() == "tell":
            self.outcome = self._tell(clean(rest), ledger)
            return {"ok": True, "log": []}
        if message.revision not in (None, revision_now):
            raise Refusal("stale", "Play has moved on. Look again, and then choose.")
        before = unshown(self._table.state, self._table.journal)
        if verb.lower() == "faces" or (verb.lower(), rest) == ("roll", ""):
            self.outcome = self._roll(arguments.faces(rest) if verb.lower() == "faces" else None, ledger)
        else:
            self.outcome = self._command(line, ledger)
        # A correction gives turns again, and a hidden enemy's interruption would have one begin twice.
        journal = self._table.journal
        passing = not journal.entry(journal.done - 1).retracts
        heard = public_moves(iter([*before, *self.outcome.moves] if self.outcome.moves else []))
        told = (each.line for move in heard for each in log.paragraphs(move.events, for_players, passing))
        reply = {"ok": True, "log": [plain(line).replace("\xa0", " ") for line in told]}
        return reply | {"waiting": True} if self.outcome.waiting else reply

    @cached_property
    def _known(self) -> tuple[Known, bool]:
        """And whether it has the turn."""
        state = self._table.state
        hidden_and_active = state.active is self._me
        with as_shown(state, self._table.journal) as floor:
            me = state.combatants.get(self._me.id, self._me)
            return known_to(state, me), hidden_and_active or floor.now == me.id

    def _chosen(self, name: str) -> Question | str:
        actions = {action.id: action for action in self._table.state.system.seat_actions}
        if name not in actions:
            raise Refusal("unknown-command", "There is no such action in this game.")
        looks = {row.name: row.tags for row in self._table.view.enemies}
        (known, has_turn), rolled = self._known, last_roll(self._table.state, self._table.journal, self._me)
        ledger = self._pending.ledger
        situation = asking.Situation(
            has_turn, ledger.vetting, looks, rolled, self._last_roll_of, ledger.lets_roam(self._table.state)
        )
        return asking.follow(known, actions[name], self._message.steps, situation)

    def _last_roll_of(self, known: Combatant) -> Move | None:
        state = self._table.state
        return last_roll(state, self._table.journal, state.combatants[self._known[0].real_ids[known.id]])

    def _tell(self, words: str, ledger: Ledger) -> Outcome:
        if not 0 < len(words) <= _LONGEST_LINE:
            raise Refusal("limit", f"Expected a line of up to {_LONGEST_LINE} characters.")
        return self._ask(Item("line", words, author=self._me.id), ledger)

    def _ask(self, item: Item, ledger: Ledger) -> Outcome:
        """Asking the same again is no second request."""
        own = [other for other in ledger.items if other.author == item.author]
        if len(own) >= MOST_A_SEAT:
            raise Refusal("limit", f"The GM has {MOST_A_SEAT} things from you to answer first.")
        repeated = any((other.kind, other.line) == (item.kind, item.line) for other in own)
        self._pending.save(ledger if repeated else ledger.holding(item))
        return Outcome(changed=False, waiting=True)

    def _command(self, line: str, ledger: Ledger) -> Outcome:
        known, has_turn = self._known
        judged = manners.judge(known, line, has_turn, ledger.lets_roam(self._table.state))
        if any(item.author == self._me.id and item.kind in ("roll", "reaction") for item in ledger.items):
            # Or a roll that began badly could be left for another.
            raise Refusal("owed", "Your last action isn't finished yet.")
        if judged.call.command.revises and judged.at_once:
            state = self._table.state
            revision.of_own_luck(state, self._table.journal, grammar.parse(judged.line, state))
        item = self._pending.item(judged.line, judged.public, self._me.id)
        if ledger.vetting or not judged.at_once:
            return self._ask(replace(item, why=judged.why), ledger)
        try:
            return self._pending.play(item, ledger)
        except Refusal as refusal:
            raise self._told(refusal, judged.call.command.revises) from None

    def _roll(self, faces: list[int] | None, ledger: Ledger) -> Outcome:
        if not (item := ledger.owed_by(self._me.id)) or not item.throw:
            raise Refusal("not-asked", "No roll is waiting for you.")
        answers = item.given.answers()
        if faces is None:
            answers.tapped.add(self._me.id)
        elif PARTY not in self._table.rolling.sides:
            raise Refusal(NOT_YOURS, "The GM hasn't allowed real dice. srtui rolls them.")
        elif not faces:
            raise Refusal("bad-dice", "Expected the faces, such as: faces 12 4")
        else:
            answers.give(item.throw.need, faces)
        try:
            return self._pending.play(replace(item, given=Given.of(answers)), ledger)
        except Refusal as refusal:
            if refusal.code not in _OF_THE_SAVE:
                # What it was for has gone, so it would be owed for ever.
                self._pending.save(ledger.without(item))
                self.outcome = remark(f"{item.line} is dropped: {refusal}", "warn")
            raise self._told(refusal) from None

    def _told(self, refusal: Refusal, of_own_luck: bool = False) -> Refusal:
        """The real fight's refusals may name anyone."""
        if refusal.code in _OF_THE_SAVE:
            return refusal
        others = (
            who for who in self._table.state.combatants.values() if who.side != PARTY or not who.visible
        )
        # By whole words, or a hidden Imp would change a refusal that says "simply".
        words = f"-{slug(refusal.reason)}-"
        names_others = any(f"-{name}-" in words for who in others for name in (who.id, slug(who.name)))
        if of_own_luck and refusal.code != "cannot-replay" and not names_others:
            return Refusal(refusal.code, refusal.reason)
        return Refusal("cannot-act", _CANNOT)
