"""The GM's commands for the seats: inviting them, and answering what waits."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from srtui.commands import arguments, binding, grammar
from srtui.commands.grammar import Result
from srtui.commands.seating import WATCHERS
from srtui.dice.source import Answers
from srtui.engine.encounter import PARTY
from srtui.errors import Refusal
from srtui.table.fight import Outcome, remark
from srtui.table.publish import NotShared
from srtui.table.seating import codes, wording
from srtui.table.seating.host import Host
from srtui.table.seating.waiting import Item
from srtui.text.phrases import Line, Span
from srtui.text.words import quoted, slug, whole

if TYPE_CHECKING:
    from srtui.table.table import Table


class Orders:
    def __init__(self, table: "Table", host: Host) -> None:
        self._table, self._state, self._host, self._pending = table, table.state, host, host.pending

    def carry_out(self, line: str, answers: Answers) -> Outcome:
        call = grammar.parse(line, self._state)
        if call.options:
            raise Refusal("unknown-option", f"{call.command.name} takes no options.")
        args = binding.bind(call, self._state)
        whose: str = args.get("who", "")
        orders: dict[str, Callable[[], Outcome]] = {
            "invite": lambda: self._invite(whose),
            "uninvite": lambda: self._uninvite(whose),
            "seats": self._list,
            "grant": lambda: self._grant(whose, answers),
            "refuse": lambda: self._refuse(whose),
            "roll-for": lambda: self._roll_for(whose, answers),
            "vet": lambda: self._vet(args["on"]),
            "roam": lambda: self._roam(args["on"]),
        }
        return orders[call.command.name]()

    def _seats_named(self, word: str) -> list[str]:
        if slug(word) in (WATCHERS, *self._pending.ledger.codes):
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
        seats, before = self._seats_named(word), self._pending.ledger
        invited = {seat: codes.fresh() for seat in seats} | before.codes
        self._pending.save(replace(before, codes=invited))
        try:
            self._host.open()
        except NotShared as problem:
            raise Refusal("not-shared", str(problem)) from None
        self._host.take_codes()
        each: list[Result] = [{"seat": seat, "code": invited[seat]} for seat in seats]
        outcome = remark(f"Invited: {', '.join(map(self._host.name_of, seats))}.")
        outcome.result = {"each": each} if arguments.is_group(word, self._state) else each[0]
        return outcome

    def _uninvite(self, word: str) -> Outcome:
        ledger = self._pending.ledger
        if not (seats := [seat for seat in self._seats_named(word) if seat in ledger.codes]):
            raise Refusal("nothing-to-do", f"{quoted(word)} has no code.")
        invited = {seat: code for seat, code in ledger.codes.items() if seat not in seats}
        # A roll that is under way stays, for the GM to finish.
        kept = tuple(item for item in ledger.items if item.author not in seats or item.kind != "request")
        self._pending.save(replace(ledger, codes=invited, items=kept))
        self._host.take_codes(withdrawn=seats)
        return remark(f"Withdrawn: the code for {', '.join(map(self._host.name_of, seats))}.")

    def _list(self) -> Outcome:
        ledger = self._pending.ledger
        seats = {seat: {"connected": bool(self._host.screens.get(seat))} for seat in ledger.codes}
        lines: list[Line] = [
            [Span(f"{self._host.name_of(seat)}: {'' if it['connected'] else 'not '}connected")]
            for seat, it in seats.items()
        ]
        lines += [[Span(f"#{item.number} {self._host.in_words(item)}")] for item in ledger.items]
        keys = ("number", "kind", "line", "author", "owed_by")
        waiting = [{key: getattr(item, key) for key in keys} for item in ledger.items]
        result: Result = {
            "seats": seats,
            "waiting": waiting,
            "vetting": ledger.vetting,
            "roaming": ledger.roaming,
        }
        return Outcome(result, lines=lines or [[Span("Nobody has been invited.")]], changed=False)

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
        ledger = self._pending.ledger
        item = self._item(word, [item for item in ledger.items if not item.owed_by], "request")
        if item.kind == "line":
            self._pending.save(ledger.without(item))
            return remark(self._host.in_words(item))
        if item.kind == "request":
            # Who rolls may have changed since it was asked.
            item = replace(item, given=self._pending.item(item.line, item.public).given)
        if not answers.asks:
            # Without a screen the GM can't be asked, so srtui rolls all but the seats' dice.
            given = item.given
            sides, tapped = (PARTY,) if PARTY in given.sides else (), (*given.tapped, *self._pending.unseated)
            item = replace(item, given=replace(given, asks=False, sides=sides, tapped=tapped))
        return self._pending.play(item, ledger, answers)

    def _refuse(self, word: str) -> Outcome:
        ledger = self._pending.ledger
        item = self._item(word, sorted(ledger.items, key=lambda item: bool(item.owed_by)), "request or roll")
        self._pending.save(ledger.without(item, f"The GM says no: {item.public}" if item.public else ""))
        if item.kind == "line":
            return remark(self._host.in_words(item))
        return remark(f"Refused: {wording.for_gm(self._state, item)}")

    def _roll_for(self, word: str, answers: Answers) -> Outcome:
        owed = [item for item in self._pending.ledger.items if item.owed_by]
        first = self._item(word, owed, "roll")
        if word and PARTY in answers.sides:
            return self._pending.play(first, self._pending.ledger, answers)
        outcome, party = Outcome(changed=False), tuple(who.id for who in self._state.side(PARTY))
        for item in [first] if word else owed:
            try:
                rolled = self._pending.play(
                    replace(item, given=replace(item.given, tapped=party)), self._pending.ledger
                )
            except Refusal as refusal:
                if not outcome.changed:
                    raise
                rolled = remark(f"{item.line} still waits: {refusal}")
            outcome.add(rolled)
            outcome.result = rolled.result
        return outcome

    def _vet(self, on: bool) -> Outcome:
        self._pending.save(replace(self._pending.ledger, vetting=on))
        return remark("Every action from a seat waits for your yes." if on else "Own turns apply at once.")

    def _roam(self, on: bool) -> Outcome:
        self._pending.save(replace(self._pending.ledger, roaming=on))
        return remark(
            f"Outside of rounds, a seat's move {'applies at once' if on else 'waits for your yes'}."
        )
