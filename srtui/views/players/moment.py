"""Which moment of the fight the players are shown. While a hidden combatant has the turn, it isn't now."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain

from srtui.dice.source import Answers, NeedFaces, TableDice
from srtui.engine import turns
from srtui.engine.changes import Change, fold, inverse
from srtui.engine.encounter import SIDES
from srtui.engine.events import Entry, Move
from srtui.engine.history import History, Sought, moves_with
from srtui.engine.scenes import changes_scene
from srtui.engine.state import WAITING, AnyState
from srtui.engine.step import RecordedStep
from srtui.errors import Refusal

Moves = Callable[[Sought], Iterator[Move]]
"""The moves that led to the moment, the latest first. Some that aren't sought are left out."""


@contextmanager
def shown(state: AnyState, history: History, told: Callable[[Move], bool]) -> Iterator[Moves]:
    """Put the state at the moment to show, and back afterwards. `told` says if players hear of a move."""
    done, applied, kept = history.done, list[list[Change]](), list[Move]()
    try:
        while not kept and held_back(state, history, done, told):
            done -= 1
            # A whole turn may be one entry, and what players saw of it needn't wait for the next.
            kept = list(history.entry(done).moves)
            while kept and _hidden_turn(state) and _unseen(state, Entry("", kept[-1:]), told):
                applied.append(inverse(kept.pop().changes))
                fold(state, applied[-1])
        ahead = _first_turn_in_sight(state) if _hidden_turn(state) else []
        applied += [move.changes for move in ahead]
        yield lambda sought: chain(ahead, reversed(kept), moves_with(history, sought, done))
    finally:
        for changes in reversed(applied):
            fold(state, inverse(changes))


def unshown(state: AnyState, history: History, told: Callable[[Move], bool]) -> list[Move]:
    """The moves since the moment to show, in order."""
    done, moves = history.done, list[Move]()
    with ExitStack() as afterwards:
        while held_back(state, history, done, told):
            done -= 1
            entry = history.entry(done)
            fold(state, inverse(entry.changes))
            afterwards.callback(fold, state, entry.changes)
            moves[:0] = entry.moves
    return moves


def held_back(state: AnyState, history: History, done: int, told: Callable[[Move], bool]) -> bool:
    """Whether the moment to show comes before the end of the latest of these entries."""
    return done > 1 and _hidden_turn(state) and _unseen(state, history.entry(done - 1), told)


def _hidden_turn(state: AnyState) -> bool:
    return bool(state.active and not state.active.visible and not state.ended)


def _unseen(state: AnyState, entry: Entry, told: Callable[[Move], bool]) -> bool:
    """Whether a command brought the turn here, or else touched nothing that players can see."""
    changes = entry.changes
    if entry.retracts or any(map(changes_scene, entry.moves)) or any(map(_puts_out_of_sight, changes)):
        return False
    if any((change.who, change.field) == ("", "running") for change in changes):
        return False
    if any(not change.who and change.field in ("turn", "interruptions") for change in changes):
        return True
    touched = (state.combatants.get(change.who) for change in changes if change.who)
    return not any(who and who.visible for who in touched) and not any(map(told, entry.moves))


def _puts_out_of_sight(change: Change) -> bool:
    return (change.field, change.new) in (("hidden", True), ("status", WAITING))


def _first_turn_in_sight(state: AnyState) -> list[Move]:
    """With no earlier turn to leave the marker on, pass on to the next that players can see.

    Otherwise a surprised party would see a round in which nobody seems to act. This is given up if it
    would need dice or show someone who hasn't arrived.
    """

    def in_sight() -> list[str]:
        return [who.id for who in state.combatants.values() if who.visible]

    seen, last_round = in_sight(), state.round + 1
    if any(turn.who in seen for turn in (*turns.taken(state), *state.open_turns)):
        return []
    step = RecordedStep(state, TableDice("", Answers(frozenset(("", *SIDES)))))
    found = False
    try:
        while _hidden_turn(state) and state.round <= last_round:
            turns.next_turn(step)
            turns.settle(step)
        found = not _hidden_turn(state) and in_sight() == seen
    except (NeedFaces, Refusal):
        pass
    finally:
        if not found:
            fold(state, inverse(step.changes))
    return [Move("", step.changes, step.events)] if found else []
