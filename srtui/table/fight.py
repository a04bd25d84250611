"""A fight: its state and its history. Each command applies whole and is recorded, or changes nothing."""

from collections.abc import Sequence
from dataclasses import field
from functools import partial
from typing import cast

from srtui.commands import binding, grammar, routines
from srtui.commands.grammar import Call, Result
from srtui.dice.source import Answers, singly_or_paired
from srtui.engine.changes import Change, inverse
from srtui.engine.events import Entry, Move
from srtui.engine.history import History
from srtui.engine.state import AnyState
from srtui.errors import Refusal
from srtui.mechanics.map.state import AnyMapState
from srtui.mechanics.tactics import approach
from srtui.records import mutable
from srtui.table import autoplay, proposal, revision
from srtui.table.attempt import Attempt, refuse_if_ended
from srtui.table.halting import Halted
from srtui.text.display import Odds
from srtui.text.phrases import Line, Span, Tone
from srtui.text.words import is_skipped, slug
from srtui.views import report

_LONGEST_ECHO = 140


@mutable
class Outcome:
    result: Result = field(default_factory=dict)
    moves: Sequence[Move] = ()
    """What has now happened."""
    lines: list[Line] = field(default_factory=list)
    """A reply that is no part of the log."""
    changed: bool = True
    waiting: bool = False
    """Whether some or all of it waits for a player's dice."""
    fleeting: list[Line] = field(default_factory=list)
    """Those of its lines that say how play stands, and so are untrue once it has moved on."""
    halted: Halted | None = None
    """The dice that playing on has stopped short of."""

    def add(self, other: "Outcome") -> None:
        """For a command that is played in parts."""
        self.moves, self.lines = [*self.moves, *other.moves], [*self.lines, *other.lines]
        self.changed, self.fleeting = self.changed or other.changed, [*self.fleeting, *other.fleeting]


def remark(text: str, tone: Tone = "") -> Outcome:
    """The outcome of something that leaves the fight as it was."""
    return Outcome(lines=[[Span(text, tone)]], changed=False)


def _played(played: autoplay.Played) -> Outcome:
    lines = [[Span(played.remark, "accent")]] if played.remark else []
    return Outcome(
        played.result, played.moves, lines, bool(played.moves), fleeting=lines, halted=played.halted
    )


def _in_brief(entry: Entry) -> str:
    """A command may hold a whole stat block."""
    return entry.line if len(entry.line) <= _LONGEST_ECHO else f"{entry.line[:_LONGEST_ECHO]}…"


def _in_all(blows: Sequence[Odds]) -> Line:
    """The first blow's chances, and what all of them deal."""
    mean = sum(cast(float, odds.result["mean"]) for odds in blows)
    return [*blows[0].brief, Span(f"  all {len(blows)} ", "dim"), Span(f"{mean:.1f}", "strong")]


def odds(state: AnyState, line: str) -> Odds:
    call = grammar.parse(line, state)
    if not call.command.odds:
        raise Refusal("no-odds", f"{call.command.name} has no odds to give.")
    if "dice" in call.options:
        raise Refusal("unknown-option", "Odds are for dice that haven't been thrown. Leave out dice=.")
    chances = call.command.odds
    with approach.as_if_walked(cast(AnyMapState, state), call) as call:
        blows = routines.blows(call, state)
        each = [chances(state, **binding.bind(single, state)) for single in binding.each_of(blows, state)]
    if not blows[1:] and binding.singles(call, state) is None:
        return each[0]
    lines = [line for one in each for line in one.lines]
    return Odds({"each": [one.result for one in each]}, lines, _in_all(each) if blows[1:] else [])


class Fight:
    def __init__(self, state: AnyState, history: History) -> None:
        self.state, self.history = state, history

    def run(
        self, line: str, answers: Answers | None = None, author: str = "", awaited: bool = False
    ) -> Outcome:
        """Carry out a command. Raises `Refusal`, or `NeedFaces` if the table must roll first.

        `author` names the character whose player gives it. `awaited` is for the GM's command that passes a
        turn and has waited for a player, who must then see it through, as if it were their own.
        """
        return singly_or_paired(
            partial(self._run, grammar.typed(line), answers or Answers(), author, awaited)
        )

    def _run(self, line: str, answers: Answers, author: str, awaited: bool, paired: bool) -> Outcome:
        if is_skipped(line):
            return Outcome(changed=False)
        attempt = Attempt(self.state, self.history, answers, paired, author)
        verb, _, rest = line.partition(" ")
        if verb.lower() == "amend":
            return self._revise(line, revision.amendment(rest, self.state), attempt)
        call = grammar.parse(line, self.state)
        name = call.command.name
        if name in ("state", "odds", "undo", "redo") and call.options:
            raise Refusal("unknown-option", f"{name} rolls no dice.")
        if name == "state":
            return Outcome(lines=report.summary(self.state), changed=False)
        if name == "auto":
            return _played(autoplay.auto(attempt, call.options.get("dice")))
        if name == "play-on":
            if call.options:
                raise Refusal("unknown-option", "play-on takes no dice. auto does, for one turn.")
            return _played(autoplay.play_on(self.state, self.history, answers, awaited))
        if name == "odds":
            found = self.odds(call.words["text"])
            return Outcome(found.result, lines=found.lines, changed=False)
        if name in ("undo", "redo"):
            return self._undo() if name == "undo" else self._redo()
        if call.command.revises:
            return self._revise(line, call, attempt)
        with attempt:
            turn = self.state.current
            result = attempt.give(call)
            given = str(call.but(dice=None)) if attempt.moves[1:] else attempt.moves[0].line
            if (author or awaited) and self.state.current != turn:
                attempt.pass_over_unseen()
            attempt.commit(Entry(given, attempt.moves))
        return Outcome(result, attempt.moves)

    def pass_over_unseen(self, answers: Answers) -> Outcome:
        """As one step of undo."""
        with Attempt(self.state, self.history, answers) as attempt:
            attempt.pass_over_unseen()
            if attempt.moves:
                attempt.commit(Entry(attempt.moves[0].line, attempt.moves))
        return Outcome(moves=attempt.moves, changed=bool(attempt.moves))

    def odds(self, line: str) -> Odds:
        return (
            proposal.odds(self.state, self.history.seed) if slug(line) == "auto" else odds(self.state, line)
        )

    def _undo(self) -> Outcome:
        if self.history.done <= 1:
            raise Refusal("nothing-to-undo", "There is nothing to undo.")
        entry = self.history.entry(self.history.done - 1)
        self._shift(inverse(entry.changes), -1)
        return Outcome(lines=[[Span(f"Undone: {_in_brief(entry)}")]])

    def _redo(self) -> Outcome:
        if self.history.done >= self.history.length:
            raise Refusal("nothing-to-redo", "There is nothing to redo.")
        entry = self.history.entry(self.history.done)
        self._shift(entry.changes, 1)
        return Outcome(moves=entry.moves, lines=[[Span(f"Redone: {_in_brief(entry)}")]])

    def _shift(self, changes: list[Change], by: int) -> None:
        with Attempt(self.state, self.history, Answers()) as attempt:
            attempt.apply(changes)
            self.history.move_to(self.history.done + by, self.state)

    def _revise(self, line: str, call: Call, attempt: Attempt) -> Outcome:
        refuse_if_ended(self.state)
        with attempt:
            return Outcome(revision.revise(attempt, line, call), attempt.moves)
