"""`auto`: the active combatant's turn as the simulator would play it, given as the GM's own commands."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from srtui.commands import binding
from srtui.commands.deeds import MOST_DEEDS, Deed, Deeds
from srtui.commands.grammar import Result
from srtui.dice.source import Dice, Roller, Say
from srtui.engine import conditions
from srtui.engine.changes import fold, inverse
from srtui.engine.encounter import PARTY
from srtui.engine.events import Move
from srtui.engine.facts import Cued, StatusChanged, TurnBegan
from srtui.engine.history import History, standing_moves
from srtui.engine.state import UP, AnyState, Combatant
from srtui.engine.step import RecordedStep
from srtui.errors import Refusal
from srtui.mechanics.effects.facts import Reminded
from srtui.table.attempt import Attempt, refuse_if_ended
from srtui.text.phrases import percent
from srtui.text.words import listed, plural, spaced

_ACTS = ("attack", "cast", "use", "grapple")


def active(state: AnyState) -> Combatant:
    refuse_if_ended(state)
    if not state.active:
        raise Refusal("no-turn", "It is nobody's turn.")
    return state.active


def _deeds(state: AnyState, seed: int) -> Deeds:
    who = active(state)
    if conditions.standing(state, who) and not conditions.loses_turn_to(state, who):
        # The same whenever it is asked, so that what is played is what was proposed.
        luck = Dice(f"{seed}:{state.round}:{who.id}")
        yield from state.system.turn(state, who, state.system.foes_of(state, who, luck))


def play(attempt: Attempt, dice: str | None = None) -> Result:
    """Each deed is a move, so that each roll can be corrected by itself."""
    state = attempt.state
    deeds, who, begun = _deeds(state, attempt.history.seed), active(state), state.begun
    each: list[Result] = []
    while len(each) < MOST_DEEDS and state.begun == begun and conditions.standing(state, who):
        try:
            deed = deeds.send(each[-1] if each else None)
        except StopIteration:
            break
        each.append(attempt.carry_out(deed.call(state).but(dice=dice), more=True))
        attempt.moves[-1].follows, dice = len(each) > 1, attempt.leftovers
    if dice:
        raise Refusal("bad-dice", f"The turn leaves {dice} of the dice over.")
    return {"commands": [move.line for move in attempt.moves], "each": each}


def has_acted(state: AnyState, history: History) -> bool:
    """Whether the active combatant has attacked or the like in this turn."""
    who = active(state)
    for move in standing_moves(history):
        if any(isinstance(event.fact, TurnBegan) for event in move.events):
            break
        verb, actors, *_ = [*move.line.split(), "", ""]
        if verb in _ACTS and who.id in actors.split(","):
            return True
    return False


def reason_to_stop(state: AnyState, moves: Sequence[Move]) -> str:
    """Why playing on stops after these moves, or nothing."""
    facts = [event.fact for move in moves for event in move.events]
    if fallen := [fact.who.name for fact in facts if isinstance(fact, StatusChanged) and fact.status != UP]:
        return f"{listed(dict.fromkeys(fallen), 'and')} went down or left"
    if any(isinstance(fact, Cued | Reminded) for fact in facts):
        return "there is a cue"
    if not state.active or state.beaten:
        return "a side is beaten" if state.beaten else "it is nobody's turn"
    if state.active.side == PARTY:
        return f"it is {state.active.name}'s turn"
    return f"{state.active.name} has the turn, and is hidden" if state.active.hidden else ""


class Proposed(NamedTuple):
    deed: Deed
    line: str
    chance: float | None


class _Middling(Dice):
    """Nothing goes very well or very badly."""

    def roll(
        self, stage: str, count: int, sides: int, by: Roller | None = None, say: Say = "", calls: bool = False
    ) -> list[int]:
        return [(sides + 1) // 2] * count


def proposal(state: AnyState, seed: int) -> list[Proposed]:
    """The turn as it would go if nobody fell. The state is left as it was."""
    who, deeds, found = active(state), _deeds(state, seed), list[Proposed]()
    step, result = RecordedStep(state, _Middling("")), None
    try:
        while len(found) < MOST_DEEDS:
            deed = deeds.send(result)
            found.append(Proposed(deed, str(deed.call(state)), _chance(state, deed)))
            start = len(step.changes)
            result = deed.carry_out(step)
            others = [change for change in step.changes[start:] if change.who not in ("", who.id)]
            fold(state, inverse(others))
            step.changes[start:] = [change for change in step.changes[start:] if change.who in ("", who.id)]
    except StopIteration:
        pass
    finally:
        fold(state, inverse(step.changes))
    return found


def _chance(state: AnyState, deed: Deed) -> float | None:
    call = deed.call(state)
    if not call.command.strikes or not call.command.odds:
        return None
    result = call.command.odds(
        state, **binding.bind((binding.singles(call, state) or [call])[0], state)
    ).result
    return cast("float | None", result.get("hit"))


def in_words(proposed: Sequence[Proposed]) -> str:
    """Such as "to E4, and Axe at Kara: 52%"."""
    parts = [_words(each) + ("" if each.chance is None else f": {percent(each.chance)}") for each in proposed]
    return ", and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _words(proposed: Proposed) -> str:
    command, args = proposed.deed
    if command == "move":
        return f"to {proposed.line.split()[2]}"
    if command == "clear":
        return f"no longer {spaced(str(args['name']))}"
    things = [getattr(value, "name", "") for value in args.values() if not isinstance(value, Combatant)]
    aimed = args.get("target") or args.get("targets") or []
    named = aimed if isinstance(aimed, list | tuple) else [aimed]
    targets = [one for one in named if isinstance(one, Combatant) and one is not args["who"]]
    pool = cast(int, args.get("pool", 0))
    what = next(filter(None, things), command) + (f" ({plural(pool, 'die', 'dice')})" if pool else "")
    if "at" in args:
        return f"{what} at {proposed.line.partition('at=')[2].split()[0]}"
    hostile = any(one.side != cast(Combatant, args["who"]).side for one in targets)
    names = listed((one.name for one in targets), "and")
    return f"{what} {'at' if hostile else 'on'} {names}" if names else what
