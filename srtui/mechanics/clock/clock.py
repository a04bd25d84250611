"""The one clock that runs through rounds and free time."""

from dataclasses import replace

from srtui.engine import conditions
from srtui.engine.encounter import PARTY
from srtui.engine.state import DYING, Affliction
from srtui.mechanics.clock import times
from srtui.mechanics.clock.facts import LiesDying, TimePassed
from srtui.mechanics.clock.state import AnyClockState, ClockStep
from srtui.mechanics.effects import triggers


def count_round(step: ClockStep) -> None:
    step.set(step.state, seconds=step.state.seconds + step.state.round_seconds)


def date(state: AnyClockState) -> str:
    """A lone fight has no use for the time of day."""
    rounds_over = state.round - 1 if state.running else state.round
    in_rounds_alone = state.seconds <= state.round_seconds * rounds_over
    return times.stamp(state.now) if state.rules.start or state.has_scenes or not in_rounds_alone else ""


def in_rounds(state: AnyClockState) -> str:
    """The top line while rounds are counted."""
    return " · ".join(filter(None, [date(state), f"Round {state.round}"]))


def advance(step: ClockStep, seconds: int, keeps_ties: bool = False) -> None:
    """Move the clock on. Conditions run down as if each round that fits held one turn.

    Unless it `keeps_ties`, what lasts only as long as its cause, such as a hold, ends too.
    """
    state, rounds = step.state, seconds // step.state.round_seconds
    step.set(state, seconds=state.seconds + seconds)

    def over(held: Affliction) -> bool:
        left = held.turns or (held.ends[0] - state.round if held.ends else 0)
        only_tied = held.by and not (left or held.until)
        return not held.lasting and left <= rounds and not (keeps_ties and only_tied)

    def older(held: Affliction) -> Affliction:
        ends = (held.ends[0] - rounds, *held.ends[1:]) if held.ends else None
        return replace(held, turns=held.turns - rounds if held.turns else None, ends=ends)

    for who in state.combatants.values():
        conditions.run_out(step, who, over)
        step.set(who, afflictions=tuple(map(older, who.afflictions)))
    _recharge(step)
    state.system.time_passed(step, seconds)


def _recharge(step: ClockStep) -> None:
    """Time has passed with no turns on which to roll, so whatever recharges has."""
    state = step.state
    for who in (None, *state.combatants.values()):
        for key, special in state.system.specials(state, who).items():
            if special.recharge and (who or state).uses_spent.get(key):
                triggers.set_spent(step, who, key, 0)


def remark_dying(step: ClockStep) -> None:
    """No turn comes round to remind the GM of them."""
    for who in step.state.side(PARTY):
        if who.status == DYING:
            step.tell(LiesDying(who.mention, step.state.system.is_stable(who)))


def spend(step: ClockStep, seconds: int) -> None:
    """Move the clock on, and tell of it."""
    advance(step, seconds)
    step.tell(TimePassed(step.state.now))
    remark_dying(step)


def take(step: ClockStep, seconds: int) -> None:
    """The command under way takes this long, however many roll in it. Rounds keep their own time."""
    if seconds and not step.state.running:
        step.set(step.state, taking=seconds)
        step.unsettled = True


def settle(step: ClockStep) -> None:
    if seconds := step.state.taking:
        step.set(step.state, taking=0)
        spend(step, seconds)
