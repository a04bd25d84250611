"""Rounds and turns. The turn is a position among sorted keys, so no change of cast can skip or repeat one."""

from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter, eq
from typing import Protocol

from srtui.engine import conditions, facts, waves
from srtui.engine.encounter import SIDES, Side
from srtui.engine.state import (
    AWAY,
    DYING,
    FLED,
    SURRENDERED,
    UP,
    WAITING,
    AnyState,
    C_contra,
    Combatant,
    S_contra,
    Turn,
)
from srtui.engine.step import AnyStep, Step
from srtui.errors import Refusal


class TurnRules(Protocol[S_contra, C_contra]):
    """When a game's combatants act, and what its turns and rounds bring."""

    @abstractmethod
    def plan_turns(self, step: Step[S_contra], who: C_contra) -> list[Turn]:
        """Its turns in this round, including any that are past."""

    def plan_round(self, step: Step[S_contra]) -> list[Turn]:
        """Everyone's turns in a new round: also those of the fallen and the absent, who may come back."""
        here = [who for who in step.state.combatants.values() if who.status != WAITING]
        return [turn for who in here for turn in step.state.system.plan_turns(step, who)]

    def takes_turns(self, who: C_contra) -> bool:
        return who.status == UP

    def sits_out(self, state: S_contra, who: C_contra) -> bool:
        """Whether surprise costs it this round's turns."""
        return who.surprised == state.round

    def surprised(self, step: Step[S_contra], side: Side) -> None:
        """The GM has just declared it, and set `surprised` on each of that side."""
        return

    def loses_action_to(self, state: S_contra, who: C_contra) -> list[str]:
        """The conditions that keep it from acting on its turn."""
        return conditions.loses_turn_to(state, who)

    def moment(self, turn: Turn) -> tuple[int, ...]:
        """The start of a turn's key at which a duration in rounds runs out."""
        return turn.key

    def turn_began(self, step: Step[S_contra], who: C_contra, turn: Turn) -> None:
        return

    def turn_ended(self, step: Step[S_contra], who: C_contra, turn: Turn) -> None:
        return

    def turn_abandoned(self, step: Step[S_contra], who: C_contra, turn: Turn) -> None:
        """It fled, stepped away or was surprised during this turn, which therefore doesn't count."""
        return

    def turn_missed(self, step: Step[S_contra], who: C_contra, turn: Turn) -> None:
        """Its turn would have come now, but it is Dying and takes none."""
        return

    def round_began(self, step: Step[S_contra]) -> None:
        """Before its turns are planned."""
        return

    def round_ended(self, step: Step[S_contra]) -> None:
        return

    @abstractmethod
    def bleed(self, step: Step[S_contra], who: C_contra, amount: int) -> None: ...


_key, _owner = attrgetter("key"), attrgetter("who")
_GONE = frozenset((FLED, SURRENDERED, AWAY, WAITING))


def can_act(state: AnyState, who: Combatant | None) -> bool:
    return who is not None and not state.system.sits_out(state, who) and state.system.takes_turns(who)


def _keeps_turn(state: AnyState, turn: Turn) -> bool:
    """Whether a turn that has begun goes on. Its owner may go down, but not leave or be surprised."""
    who = state.combatants.get(turn.who)
    if not who or state.system.sits_out(state, who):
        return False
    return who.routed or who.status not in _GONE


def _place(state: AnyState) -> int:
    """How many of the round's turns are at or before the position."""
    return bisect_right(state.turns, state.turn.key, key=_key) if state.turn else 0


def taken(state: AnyState) -> list[Turn]:
    """The turns before the position and those spent, less those of anyone who couldn't take them now."""
    before = [t for t in state.turns if state.turn and t.key < state.turn.key]
    spent = [t for t in state.turns[_place(state) :] if t.spent]
    return [t for t in (*before, *spent) if can_act(state, state.combatants.get(t.who))]


def left(state: AnyState) -> Iterator[Turn]:
    """The turns left this round, the current one first."""
    yield from (turn for turn in reversed(state.open_turns) if _keeps_turn(state, turn))
    for turn in state.turns[_place(state) :]:
        if not turn.spent and can_act(state, state.combatants.get(turn.who)):
            yield turn


def add_turns(step: AnyStep, turns: list[Turn]) -> None:
    step.set(step.state, turns=tuple(sorted([*step.state.turns, *turns], key=_key)))


def act_together(step: AnyStep, group: Sequence[Combatant]) -> None:
    """If one of them has the turn, the others have now used their next in this round."""
    state = step.state
    if state.interruptions or not any(who is state.active for who in group):
        return
    done = {turn.who for turn in state.turns if turn.spent == state.begun}
    owing = {who.id for who in group if who is not state.active} - done
    turns = list(state.turns)
    for at in range(_place(state), len(turns)):
        if turns[at].who in owing and not turns[at].spent:
            owing.remove(turns[at].who)
            turns[at] = replace(turns[at], spent=state.begun)
    step.set(state, turns=tuple(turns))


def start_rounds(step: AnyStep) -> None:
    step.set(step.state, running=True, aftermath=False)
    _begin_round(step)
    _begin_next(step)


def stop_rounds(step: AnyStep) -> None:
    """Leave off counting rounds. Turns that are open or held are over."""
    state = step.state
    for turn in state.open_turns:
        _end(step, turn)
    for who in state.combatants.values():
        drop_held(step, who)
    step.set(state, running=False, turns=(), turn=None, interruptions=())


def next_turn(step: AnyStep) -> None:
    state = step.state
    if not state.running:
        raise Refusal("no-turn", "Rounds aren't being counted just now, so there is no turn to pass.")
    if turn := state.current:
        _end(step, turn)
    _move_on(step)


def hold(step: AnyStep, trigger: str = "") -> None:
    who, turn = _acting(step.state)
    step.set(who, held=turn, trigger=trigger)
    step.tell(facts.Held(who.mention, trigger))
    _move_on(step)


def take_held(step: AnyStep, who: Combatant) -> None:
    if not who.held:
        raise Refusal("no-turn", f"{who.name} isn't holding a turn.")
    step.set(step.state, interruptions=(*step.state.interruptions, who.held))
    step.set(who, held=None, trigger="")
    step.tell(facts.HeldTaken(who.mention))
    _tell_if_lost(step, who)


def move_turn(step: AnyStep, key: tuple[int, ...], phase: int) -> None:
    """Delay the active turn to a later place in the round. Nothing ends, so nothing ticks."""
    state = step.state
    who, turn = _acting(state)
    if state.interruptions:
        raise Refusal("no-turn", "A held turn can't be delayed. Hold it again instead.")
    step.set(state, turns=tuple(other for other in state.turns if other.key != turn.key))
    add_turns(step, [Turn((*key, turn.token), who.id, phase, turn.token)])
    step.tell(facts.Delayed(who.mention, phase))
    advance(step)


def jump_to(step: AnyStep, who: Combatant) -> None:
    """Pass turns, with all that passing them brings, until it is this combatant's."""
    state = step.state
    while state.system.takes_turns(who):
        next_turn(step)
        settle(step)
        if state.active is who:
            return
    raise Refusal("no-turn", f"{who.name} is {who.status} by then, and has no turn to jump to.")


def settle(step: AnyStep) -> None:
    """Bring about all that follows from who is now up, down or gone. Every command ends with this."""
    state = step.state
    while step.unsettled:
        step.unsettled = False
        step.catch_up()
        step.actor = None
        state.system.settle(step)
        if state.timed:
            conditions.release(step, partial(_has_left, state))
            conditions.untie(step)
        waves.react(step)
        _seat_newcomers(step)
        for who in state.combatants.values():
            if who.held and not can_act(state, who):
                drop_held(step, who)
        _note_beaten(step)
        _pass_over_absent(step)
    step.actor = None


def _has_left(state: AnyState, name: str) -> bool:
    who = state.combatants.get(name)
    return not who or not who.present


def _seat_newcomers(step: AnyStep) -> None:
    """Whoever joins in mid-round takes those of its turns that come after the current one."""
    state = step.state
    if state.running:
        planned = set(map(_owner, state.turns))
        for who in state.combatants.values():
            if who.id not in planned and who.status != WAITING:
                add_turns(step, state.system.plan_turns(step, who))


def _note_beaten(step: AnyStep) -> None:
    state = step.state
    out = [*SIDES]
    for who in state.combatants.values():
        if who.status == UP and who.side in out and conditions.standing(state, who):
            out.remove(who.side)
            if not out and not state.beaten:
                return
    beaten = tuple(out)
    for side in beaten:
        if step.records and side not in state.beaten:
            step.tell(facts.SideBeaten(side, sum(who.status == WAITING for who in state.side(side))))
    if beaten != state.beaten:
        step.set(state, beaten=beaten)


def _pass_over_absent(step: AnyStep) -> None:
    """Move on from a turn whose owner has left or been surprised, or take up play if someone can again."""
    state = step.state
    while state.running and (turn := state.current):
        if _keeps_turn(state, turn):
            return
        if who := state.active:
            state.system.turn_abandoned(step, who, turn)
        _move_on(step)
    if state.running and any(map(state.system.takes_turns, state.combatants.values())):
        advance(step, again=True)


def drop_held(step: AnyStep, who: Combatant) -> None:
    if turn := who.held:
        step.set(who, held=None, trigger="")
        step.tell(facts.HeldLapsed(who.mention))
        _end(step, turn)


def advance(step: AnyStep, again: bool = False) -> None:
    """Begin the next turn, in a new round if this one has none left.

    `again` when play has been through this round and found nobody to act: the Dying miss no turn twice.
    """
    if not _begin_next(step, again):
        _end_round(step)
        _begin_round(step)
        _begin_next(step)


def _acting(state: AnyState) -> tuple[Combatant, Turn]:
    who, turn = state.active, state.current
    if not who or not turn:
        raise Refusal("no-turn", "It is nobody's turn.")
    if not can_act(state, who):
        raise Refusal("no-turn", f"{who.name} is {who.status}, and has no turn to keep.")
    if reasons := conditions.loses_turn_to(state, who):
        raise Refusal("no-turn", f"{who.name} is {reasons[0]}, and has no turn to keep.")
    return who, turn


def _move_on(step: AnyStep) -> None:
    state = step.state
    if state.interruptions:
        step.set(state, interruptions=state.interruptions[:-1])
        step.unsettled = True  # Whoever was interrupted may have left meanwhile.
        if state.active and state.current and state.turn and _keeps_turn(state, state.current):
            step.tell(facts.TurnBegan(state.active.mention, state.turn.phase))
    else:
        advance(step, again=state.turn is None)


def _begin_next(step: AnyStep, again: bool = False) -> bool:
    state = step.state
    for turn in state.turns[_place(state) :]:
        who = state.combatants.get(turn.who)
        if who and can_act(state, who):
            _begin(step, who, turn)
            if not turn.spent:
                return True
            # It begins and ends all the same, so that durations run and specials go off.
            _end(step, state.turn or turn)
        elif who and who.status == DYING and not again:
            _miss(step, who, turn)
    return False


def _miss(step: AnyStep, who: Combatant, turn: Turn) -> None:
    if step.state.timed:
        conditions.expire(step, (step.state.round, *turn.key))
        # Or what waits for this one's turn would never end.
        conditions.release(step, partial(eq, who.id))
    step.state.system.turn_missed(step, who, turn)


def _begin(step: AnyStep, who: Combatant, planned: Turn) -> None:
    state = step.state
    begun = state.begun + 1
    turn = Turn(planned.key, planned.who, planned.phase, planned.token or begun, begun)
    step.set(state, turn=turn, begun=begun)
    if who.held or state.timed:
        conditions.expire(step, (state.round, *turn.key))
        drop_held(step, who)
        conditions.release(step, partial(eq, who.id))
    if step.records:
        step.tell(facts.TurnBegan(who.mention, turn.phase))
    state.system.turn_began(step, who, turn)
    if step.records:
        _tell_if_lost(step, who)


def _tell_if_lost(step: AnyStep, who: Combatant) -> None:
    if reasons := conditions.loses_turn_to(step.state, who):
        step.tell(facts.TurnLost(who.mention, reasons))


def _end(step: AnyStep, turn: Turn) -> None:
    if who := step.state.combatants.get(turn.who):
        if who.afflictions:
            conditions.count_turn(step, who, turn)
        step.state.system.turn_ended(step, who, turn)


def _end_round(step: AnyStep) -> None:
    state = step.state
    # Play has passed every moment of the round, whether or not anyone acted on it.
    if state.timed:
        conditions.expire(step, (state.round, 2**62))
    for who in list(state.combatants.values()):
        if who.afflictions and who.present:
            bleed = conditions.bleeding(step, who)
            if bleed:
                state.system.bleed(step, who, bleed)
    state.system.round_ended(step)


def _begin_round(step: AnyStep) -> None:
    state = step.state
    step.set(state, round=state.round + 1, turn=None, turns=())
    if step.records:
        step.tell(facts.RoundBegan(state.round))
    waves.react(step)
    if step.records:
        waves.repeat_cues(step)
    state.system.round_began(step)
    step.set(state, turns=tuple(sorted(state.system.plan_round(step), key=_key)))
