"""Phases: when a character acts, delaying, and which turn a surge belongs to."""

from srtui.engine import conditions, turns
from srtui.engine.encounter import PARTY
from srtui.engine.state import Turn
from srtui.errors import Refusal
from srtui.systems.shadowrealms.rules import ratings
from srtui.systems.shadowrealms.state import Character, State, Step
from srtui.systems.shadowrealms.view.facts import Surging


def phases_of(state: State, who: Character) -> range:
    """In the next round to be laid out."""
    return _phases(state, who, ratings.initiative(state, who))


def _phases(state: State, who: Character, initiative: int) -> range:
    """It starts at 0 or less for a round in which it has no turn."""
    return range(initiative - (who.overdrawn if state.rules.carry_phases else 0), 0, -state.rules.phase_step)


def plan_turns(step: Step, who: Character) -> list[Turn]:
    state = step.state
    rating = ratings.initiative(state, who)
    phases = _phases(state, who, rating)
    if state.rules.carry_phases:
        # Whoever has no turn in this round looks like a newcomer to the engine, which asks again.
        if who.charged_round == state.round:
            return []
        overdrawn = len(phases) * state.rules.phase_step - phases.start
        step.set(who, overdrawn=overdrawn, charged_round=state.round)
    quickness, side = who.sheet.attributes["quickness"], int(who.side != PARTY)
    return [Turn((-phase, -rating, -quickness, side, who.serial), who.id, phase) for phase in phases]


def forgive_overdrafts(step: Step) -> None:
    for who in step.state.combatants.values():
        step.set(who, overdrawn=0)


def delay(step: Step, phase: int) -> None:
    turn = step.state.turn
    if not turn or not turn.phase:
        raise Refusal("no-turn", "It is nobody's turn.")
    if phase >= turn.phase:
        raise Refusal(
            "bad-number", f"This is phase {turn.phase}, and a turn can only be delayed to a lower one."
        )
    turns.move_turn(step, (-phase, *turn.key[1:5]), phase)


def begin_surge(step: Step, who: Character, turn: Turn) -> None:
    if who.surge_waiting:
        step.set(who, surge_waiting=False, surge_turns=tuple({*who.surge_turns, turn.token}))
    if turn.token in who.surge_turns and step.records:
        step.tell(Surging(who.mention, bool(conditions.loses_turn_to(step.state, who))))


def end_surge(step: Step, who: Character, turn: Turn, spent: bool = True) -> None:
    """A surge ends with its turn; if that turn was never taken, it waits for the next."""
    if turn.token in who.surge_turns:
        others = tuple(token for token in who.surge_turns if token != turn.token)
        step.set(who, surge_turns=others, surge_waiting=who.surge_waiting or not spent)


def free_surges(step: Step) -> None:
    """As the round ends, a surge whose delayed turn never came waits for the next turn."""
    for who in step.state.combatants.values():
        if who.surge_turns:
            held = tuple(token for token in who.surge_turns if who.held and token == who.held.token)
            step.set(who, surge_turns=held, surge_waiting=who.surge_waiting or held != who.surge_turns)
