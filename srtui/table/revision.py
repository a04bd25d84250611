"""Correcting a roll: it is taken back with all since, and they are given again with their dice."""

from collections.abc import Iterator
from itertools import takewhile

from srtui.commands import arguments, binding, grammar
from srtui.commands.grammar import Call, CalledResult, Result
from srtui.dice.source import FIRST_ROLL
from srtui.engine.changes import inverse
from srtui.engine.events import Entry, Move
from srtui.engine.history import History, standing_moves
from srtui.engine.scenes import changes_scene
from srtui.engine.state import AnyState
from srtui.errors import Refusal
from srtui.mechanics import rerolls
from srtui.table.attempt import Attempt
from srtui.text.words import plural, quoted

_BACK = arguments.number(1, 999)


def amendment(rest: str, state: AnyState) -> Call:
    """`amend` takes the options of whatever command it corrects, so it can't be parsed from its own."""
    options = {}
    for word in grammar.split(rest):
        name, equals, value = word.partition("=")
        if not equals:
            raise Refusal("usage", f"Expected options such as mod=-2 or target=NAME, not {quoted(word)}.")
        if (key := name.lower().replace("-", "_")) in options:
            raise Refusal("usage", f"{name}= is given twice.")
        options[key] = value.replace('"', "")
    return Call(state.system.commands["amend"], {}, options)


def _is_stale(state: AnyState, move: Move) -> bool:
    return bool(move.events) and move.events[0].round < state.round - 1 and state.running


def _of_this_scene(history: History) -> Iterator[Move]:
    """Giving a change of scene again would read files that may have changed."""
    return takewhile(lambda move: not changes_scene(move), standing_moves(history))


def _sought(state: AnyState, history: History, call: Call) -> list[Move]:
    """In a game that can tell which recent move a call is for: that move, and all after it."""
    if not isinstance(state.system, rerolls.Seeking):
        return []
    since, latest = list[Move](), True
    for move in _of_this_scene(history):
        if not move.line or _is_stale(state, move):
            break
        since.insert(0, move)
        if state.system.is_meant(state, call, move, latest):
            return since
        latest = latest and not move.rolled
    return []


def _own_roll(state: AnyState, history: History, call: Call) -> int:
    """How far back the last roll of whoever rerolls lies. With none in this round or the one before, 1."""
    named = call.options.get("for") or call.words.get("who")
    if not named or call.command.name == "amend":
        return 1
    who = arguments.ONE.read(named, state, {})
    back = 1
    for move in _of_this_scene(history):
        if _is_stale(state, move):
            break
        if rerolls.is_own_roll(state, call, move, who):
            return back
        back += 1 if move.rolled else 0
    return 1


def _since(state: AnyState, history: History, call: Call) -> tuple[list[Move], Move | None]:
    """The move that a call revises, and all after it; and that move reworked, if no option will do."""
    asked = _BACK.read(call.options["back"], state, {}) if "back" in call.options else 0
    if not asked and (sought := _sought(state, history, call)):
        return sought, rerolls.reworked(state, call, sought[0])
    back, rolls, since = asked or _own_roll(state, history, call), 0, list[Move]()
    for move in _of_this_scene(history):
        since.insert(0, move)
        rolls += 1 if move.rolled else 0
        meant = move.rolled and rolls == back
        reworked = rerolls.reworked(state, call, move) if meant or not asked else None
        if reworked or meant:
            return since, reworked
    if state.visits:
        had = f"only {plural(rolls, 'roll')}" if rolls else "no roll"
        raise Refusal("nothing-to-amend", f"This scene has had {had}. Undo goes back to the one before.")
    raise Refusal(
        "nothing-to-amend",
        f"The log has only {plural(rolls, 'roll')}." if rolls else "Nothing has been rolled yet.",
    )


def of_own_luck(state: AnyState, history: History, call: Call) -> tuple[list[Move], Move | None]:
    """As `_since`, for a player: only a recent and open roll of their own, whatever else has been rolled."""
    who = arguments.ONE.read(call.options.get("for") or call.words["who"], state, {})
    since = list[Move]()
    for move in takewhile(lambda move: not _is_stale(state, move), _of_this_scene(history)):
        since.insert(0, move)
        if move.secret or not move.line:
            continue
        if isinstance(state.system, rerolls.Seeking) and not state.system.is_meant(state, call, move, False):
            continue
        if rerolls.is_own_roll(state, call, move, who):
            return since, rerolls.reworked(state, call, move)
    raise Refusal("nothing-to-amend", "You have no recent roll to spend that on.")


def revise(attempt: Attempt, line: str, call: Call) -> Result:
    """Commits it as one entry."""
    state = attempt.state
    find = of_own_luck if attempt.author and call.command.name in state.system.own_luck else _since
    since, reworked = find(state, attempt.history, call)
    roll, later = since[0], inverse([change for move in since[1:] for change in move.changes])
    call = binding.pinned(call.but(back=None), state)
    attempt.apply(later)
    if reworked:
        roll, revised = reworked, grammar.parse(roll.line, state)
    else:
        revised = _revised(state, roll, call)
    attempt.apply(inverse(roll.changes))
    result = attempt.carry_out(revised.but(dice=call.options.get("dice")), roll)
    for move in since[1:]:
        try:
            attempt.carry_out(grammar.parse(move.line, state), move)
        except Refusal as refusal:
            message = f"{quoted(move.line)}, given since, would no longer work: {refusal} Undo it first."
            raise Refusal("cannot-replay", message) from None
    attempt.commit(Entry(line, attempt.moves, len(since), later + inverse(roll.changes)))
    return result


def _revised(state: AnyState, roll: Move, call: Call) -> Call:
    amending = call.command.name == "amend"
    args = {k: v for k, v in call.options.items() if k != "dice"} if amending else binding.bind(call, state)
    revised: Call = call.command.run(state, grammar.parse(roll.line, state), **args)
    if amending and state.system.called_result:
        _refuse_if_called(state.system.called_result, roll, revised, call)
    return revised


def _refuse_if_called(called: CalledResult, roll: Move, revised: Call, amendment: Call) -> None:
    """A result that a player called has no dice for a correction to work on."""
    if called.option in amendment.options or not set(amendment.options) & {*called.idle, *called.too_late}:
        return
    if called.option in revised.options or any(FIRST_ROLL in stage.split("/") for stage in roll.calls):
        why = "That result was called at the table, so there are no dice to correct."
        raise Refusal("nothing-to-amend", f"{why} Give {called.option}=N.")
