"""A fight: its state and its history. Each command applies whole and is recorded, or changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import cast

from srtui.commands import binding, grammar, routines
from srtui.commands.grammar import Call, Result
from srtui.dice.source import Answers, NeedChoice, NeedFaces, singly_or_paired
from srtui.engine.changes import Change, inverse
from srtui.engine.encounter import PARTY
from srtui.engine.events import Entry, Move
from srtui.engine.history import History
from srtui.engine.state import AnyState
from srtui.errors import Refusal
from srtui.mechanics.map.state import AnyMapState
from srtui.mechanics.tactics import approach
from srtui.table import autoplay, revision
from srtui.table.attempt import Attempt, refuse_if_ended
from srtui.text.display import Odds
from srtui.text.phrases import Line, Span
from srtui.text.words import plural, slug
from srtui.views import report

_MOST_TURNS = 200
_LONGEST_ECHO = 140


@dataclass
class Outcome:
    result: Result = field(default_factory=dict)
    moves: Sequence[Move] = ()
    """What has now happened."""
    lines: list[Line] = field(default_factory=list)
    """A reply that is no part of the log."""
    changed: bool = True
    waiting: bool = False
    """Whether some or all of it waits for a player's dice."""


def is_skipped(line: str) -> bool:
    """Whether a line is blank or a comment."""
    return line.lstrip()[:1] in ("", "#")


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
        singles = [single for blow in blows for single in binding.singles(blow, state) or [blow]]
        each = [chances(state, **binding.bind(single, state)) for single in singles]
    if not blows[1:] and binding.singles(call, state) is None:
        return each[0]
    lines = [line for one in each for line in one.lines]
    return Odds({"each": [one.result for one in each]}, lines, _in_all(each) if blows[1:] else [])


class Fight:
    def __init__(self, state: AnyState, history: History) -> None:
        self.state, self.history = state, history

    def run(self, line: str, answers: Answers | None = None, author: str = "") -> Outcome:
        """Carry out a command. Raises `Refusal`, or `NeedFaces` if the table must roll first.

        `author` names the character whose player gives it.
        """
        return singly_or_paired(partial(self._run, grammar.typed(line), answers or Answers(), author))

    def _run(self, line: str, answers: Answers, author: str, paired: bool) -> Outcome:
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
        if name == "odds" and slug(call.words["text"]) == "auto":
            proposed = autoplay.proposal(self.state, self.history.seed)
            words = autoplay.in_words(proposed) or "nothing"
            commands: Result = {"commands": [each.line for each in proposed]}
            return Outcome(
                commands, lines=[[Span(f"{autoplay.active(self.state).name}: {words}")]], changed=False
            )
        if name == "auto":
            return self._auto(attempt, call.options.get("dice"))
        if name == "play-on":
            return self._play_on(answers, call)
        if name == "odds":
            found = odds(self.state, call.words["text"])
            return Outcome(found.result, lines=found.lines, changed=False)
        if name in ("undo", "redo"):
            return self._undo() if name == "undo" else self._redo()
        if call.command.revises:
            return self._revise(line, call, attempt)
        with attempt:
            turn = self.state.current
            result = attempt.give(call)
            given = str(call.but(dice=None)) if attempt.moves[1:] else attempt.moves[0].line
            if author and self.state.current != turn:
                attempt.pass_over_unseen()
            attempt.commit(Entry(given, attempt.moves))
        return Outcome(result, attempt.moves)

    def _auto(self, attempt: Attempt, dice: str | None) -> Outcome:
        who = autoplay.active(self.state)
        with attempt:
            result = autoplay.play(attempt, dice)
            if not attempt.moves:
                return Outcome(result, lines=[[Span(f"{who.name} has nothing to do.")]], changed=False)
            attempt.commit(Entry(f"auto ({who.id})", attempt.moves))
        return Outcome(result, attempt.moves)

    def _play_on(self, answers: Answers, call: Call) -> Outcome:
        """Each turn is an entry. Only the first may ask the table, since the answers are for one command."""
        state, moves, played = self.state, list[Move](), list[str]()
        if call.options:
            raise Refusal("unknown-option", "play-on takes no dice. auto does, for one turn.")
        if autoplay.active(state).side == PARTY:
            raise Refusal("no-turn", f"It is {autoplay.active(state).name}'s turn. Pass it first.")
        why = ""
        while not why:
            who = autoplay.active(state)
            try:
                turn = self._whole_turn(answers, joined=bool(moves))
            except (NeedFaces, NeedChoice, Refusal) as stop:
                if not moves:
                    raise
                why = f"{who.name}'s turn needs you: {stop}"
                break
            moves, played = moves + turn, [*played, who.id]
            why = autoplay.reason_to_stop(state, turn)
            if not why and (answers.faces or answers.left_to_srtui or answers.chosen or answers.called):
                why = "the table has rolled or reacted"
            why = why or ("that is as many as it plays at once" if len(played) >= _MOST_TURNS else "")
        said = f"Played {plural(len(played), 'turn')}. Stopped: {why}".rstrip(".") + "."
        return Outcome({"turns": played}, moves, [[Span(said, "accent")]])

    def _whole_turn(self, answers: Answers, joined: bool) -> list[Move]:
        """If it is `joined` to the turn before, the tray sums up both."""
        state = self.state
        who, begun = autoplay.active(state), state.begun
        with Attempt(state, self.history, answers) as attempt:
            if not autoplay.has_acted(state, self.history):
                autoplay.play(attempt)
            if state.begun == begun and not (state.beaten and attempt.moves):
                attempt.carry_out(grammar.parse("next", state))
            for at, move in enumerate(attempt.moves):
                move.follows = joined or at > 0
            attempt.commit(Entry(f"auto ({who.id})", attempt.moves))
        return attempt.moves

    def pass_over_unseen(self, answers: Answers) -> Outcome:
        """As one step of undo."""
        with Attempt(self.state, self.history, answers) as attempt:
            attempt.pass_over_unseen()
            if attempt.moves:
                attempt.commit(Entry(attempt.moves[0].line, attempt.moves))
        return Outcome(moves=attempt.moves, changed=bool(attempt.moves))

    def odds(self, line: str) -> Odds:
        return odds(self.state, line)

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
        self.refuse_if_ended()
        with attempt:
            return Outcome(revision.revise(attempt, line, call), attempt.moves)

    def refuse_if_ended(self) -> None:
        refuse_if_ended(self.state)
