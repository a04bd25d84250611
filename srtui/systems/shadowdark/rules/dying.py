"""At 0 Health: the death timer, rising, stabilizing, and enemies who are only knocked out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Unpack

from srtui.commands.grammar import Result
from srtui.engine import conditions, roster
from srtui.engine.encounter import PARTY
from srtui.engine.state import DEAD, DYING, UP, Status
from srtui.errors import Refusal
from srtui.mechanics.health import health
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.rules import checks, luck
from srtui.systems.shadowdark.rules.d20 import Options
from srtui.systems.shadowdark.state import Character, State, Step
from srtui.systems.shadowdark.view.facts import DeathRolled, KnockedOut, Stabilized, TimerBegan, TimerRolled


def status_by_wounds(who: Character) -> Status:
    if who.health > 0:
        return UP
    return DYING if who.side == PARTY or who.stable else DEAD


def knock_out(step: Step, who: Character) -> None:
    """A table drops it to 0 Health. That leaves an enemy alive, and a party member Dying as ever."""
    if who.health > 0:
        if who.side != PARTY:
            step.set(who, stable=True)
            conditions.afflict(step, who, terms.UNCONSCIOUS, quietly=True)
        health.damage(step, who, who.health, "the wound")


@contextmanager
def sparing(step: Step, targets: Sequence[Character]) -> Iterator[None]:
    """Around all that an attack or a spell does to those whom its maker would only knock out."""
    for who in targets:
        step.set(who, spared=True)
    yield
    for who in targets:
        step.set(who, spared=False)


def harmed(step: Step, who: Character, before: int) -> None:
    if not who.spared:
        if before == 0 and who.stable:
            step.set(who, stable=False)
            step.unsettled = True
    elif who.health == 0 and who.status == UP:
        step.set(who, stable=True)
        conditions.afflict(step, who, terms.UNCONSCIOUS, quietly=True)
        step.tell(KnockedOut(who.mention))


def status_changed(step: Step, who: Character, before: Status) -> None:
    if who.status in (UP, DEAD):
        step.set(who, death_timer=None, stable=False)
    if who.status == UP and before in (DYING, DEAD):
        step.set(who, last_death_roll=None)
        conditions.clear(step, who, terms.UNCONSCIOUS)


def roll_timers(step: Step) -> None:
    for who in step.state.combatants.values():
        if who.status == DYING and who.death_timer is None and not who.stable:
            face = step.dice.roll(f"death timer/{who.id}", 1, 4, who, "death timer, d4")[0]
            rounds = max(1, face + who.modifier("con"))
            step.set(who, death_timer=rounds, timer_began=None, last_death_roll=None)
            step.tell(TimerRolled(who.mention, face, who.modifier("con"), rounds))


def _roll_to_rise(step: Step, who: Character, left: int) -> bool:
    face = step.dice.roll(f"death roll/{who.id}", 1, 20, who, "Dying, d20, rises on a 20")[0]
    step.tell(DeathRolled(who.mention, face, left))
    if face == 20:
        step.set(who, wounds=who.max_health - 1)
        roster.set_status(step, who, UP)
    return face == 20


def spend_turn(step: Step, who: Character) -> None:
    """Its turn has come. While nobody can act, play passes over the round twice, but it counts once."""
    if step.state.round not in (who.timer_began, who.last_death_roll):
        run_timer(step, who)


def run_timer(step: Step, who: Character) -> None:
    """A round of any kind passes for it."""
    if who.death_timer is None:
        return
    if who.timer_began is None and who.last_death_roll is None:
        step.set(who, timer_began=step.state.round)
        step.tell(TimerBegan(who.mention, who.death_timer))
        return
    left = who.death_timer - 1
    step.set(who, death_timer=left, last_death_roll=step.state.round)
    if not _roll_to_rise(step, who, left) and not left:
        roster.set_status(step, who, DEAD)


def leave_scene(step: Step, who: Character) -> None:
    """The next scene numbers its own rounds, so keep only whether the timer has begun."""
    if who.timer_began is not None or who.last_death_roll is not None:
        step.set(who, timer_began=0, last_death_roll=None)


def check_rise(who: Character) -> None:
    if not who.failed_to_rise:
        raise Refusal("nothing-to-do", f"{who.name} has no failed death roll to make again.")


def rise(step: Step, who: Character, by: Character | None = None) -> Result:
    """A luck token for a death roll. That was thrown in passing a turn, so there is no roll to revise."""
    check_rise(who)
    luck.pay(step, by or who)
    return {"success": _roll_to_rise(step, who, who.death_timer or 0)}


def check_stabilize(state: State, who: Character, target: Character) -> None:
    roster.check_action(state, who, [target])
    if target.status != DYING or target.stable:
        now = (
            "stable already, and needs healing or a rest" if target.stable else f"{target.status}, not Dying"
        )
        raise Refusal("nothing-to-do", f"{target.name} is {now}.")


def stabilize(step: Step, who: Character, target: Character, **given: Unpack[Options]) -> Result:
    check_stabilize(step.state, who, target)
    result = checks.test(step, who, "int", terms.STABILIZE_DC, target=target, **given)
    if result["success"]:
        step.set(target, stable=True, death_timer=None)
    step.tell(Stabilized(target.mention, target.stable, not step.state.running))
    return result
