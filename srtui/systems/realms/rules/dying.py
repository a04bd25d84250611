"""Dying, stabilizing, Exhaustion and death."""

from srtui.engine import conditions, roster
from srtui.engine.encounter import PARTY
from srtui.engine.state import DEAD, DYING, UP, Status
from srtui.errors import Refusal
from srtui.mechanics.health import health
from srtui.systems.realms import terms
from srtui.systems.realms.rules import blow, bonuses
from srtui.systems.realms.state import Character, Step
from srtui.systems.realms.view import facts, roll_facts

# The last doubling within the limit on a pool of dice.
_MOST_DICE = 512


def status_by_wounds(who: Character) -> Status:
    if who.exhausted > terms.MOST_EXHAUSTION:
        return DEAD
    if (left := who.health) > 0:
        return UP
    if left <= who.min_health:
        return DEAD
    return DEAD if who.side != PARTY and who.sheet.rules.enemies_die_at_zero else DYING


def harmed(step: Step, who: Character) -> None:
    """The stable start to lose Health again, from 1d4. For the others, the dice go on doubling."""
    if who.stable:
        step.set(who, stable=False)
    health.update_status(step, who)


def healed(step: Step, who: Character) -> None:
    if who.status == DYING and not who.stable:
        stabilize(step, who)
    health.update_status(step, who)


def stabilize(step: Step, who: Character) -> None:
    if who.status != DYING or who.stable:
        raise Refusal("nothing-to-do", f"{who.name} {'is stable already' if who.stable else 'is not Dying'}.")
    step.set(who, stable=True, dying_dice=1)
    if who.health <= 0:
        step.tell(facts.Stabilized(who.mention))
    exhaust(step, who)


def _count_condition(step: Step, who: Character) -> None:
    """Take `exhausted` into its count of levels, where they can be added to and slept off."""
    if who.suffers("exhausted"):
        given = [held for held in who.afflictions if held.name == "exhausted" and held.lasting]
        others = tuple(held for held in who.afflictions if held not in given)
        level = max([who.exhaustion, *(held.level or 1 for held in given)])
        step.set(who, exhaustion=level, afflictions=others)


def exhaust(step: Step, who: Character, levels: int = 1) -> None:
    _count_condition(step, who)
    before = who.exhaustion
    now = max(0, min(terms.MOST_EXHAUSTION + 1, before + levels))
    step.set(who, exhaustion=now, travel_exhaustion=min(now, who.travel_exhaustion))
    step.tell(facts.Exhausted(who.mention, now - before, now))
    if now > terms.MOST_EXHAUSTION and who.status != DEAD:
        roster.set_status(step, who, DEAD)


def status_changed(step: Step, who: Character, before: Status) -> None:
    if who.status == DYING:
        conditions.afflict(step, who, "prone", quietly=True)
        # The GM may have declared it, whatever its Health was.
        _set_health(step, who, min(0, max(who.min_health + 1, who.health)))
        if before in (UP, DEAD):
            had = bonuses.action_points_when_up(step.state, who) - who.actions_spent
            step.set(
                who, actions_spent=0 if had > 0 else terms.DYING_ACTION_POINTS, stable=False, dying_dice=1
            )
    elif who.status == UP and before in (DYING, DEAD):
        declared = who.health <= 0 and before == DYING and not who.stable
        _set_health(step, who, max(1, who.health))
        step.set(who, stable=False, dying_dice=1)
        if before == DYING:
            # Action Points come back only as its turn ends.
            lacking = bonuses.action_points_when_up(step.state, who) - terms.DYING_ACTION_POINTS
            step.set(who, actions_spent=max(0, who.actions_spent + lacking))
        if declared:
            exhaust(step, who)
    if before == DEAD and who.present:
        _revived(step, who)


def _revived(step: Step, who: Character) -> None:
    # The level that it gains mustn't kill it again.
    _count_condition(step, who)
    if who.suffers("exhausted") > terms.MOST_EXHAUSTION:
        conditions.clear(step, who, "exhausted")
    step.set(who, exhaustion=min(who.exhaustion, terms.MOST_EXHAUSTION - 1), breath=None)
    exhaust(step, who)


def _set_health(step: Step, who: Character, to: int) -> None:
    step.set(who, wounds=who.max_health - to)


def losing(who: Character) -> bool:
    return who.status == DYING and who.health < 0 and not who.stable


def lose_health(step: Step, who: Character) -> None:
    """As its turn begins."""
    count = who.dying_dice
    faces = step.dice.roll(f"dying/{who.id}", count, 4, who, f"Dying, {count}d4")
    added = blow.susceptibility(step.state, who)
    _set_health(step, who, who.health_after(sum(faces) + added))
    step.set(who, dying_dice=min(_MOST_DICE, 2 * count))
    step.tell(roll_facts.Drained(who.mention, "Dying", 4, faces, who.health, who.max_health, added))
    health.update_status(step, who)
