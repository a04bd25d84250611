"""Losing and regaining Health. What that does to a combatant is up to the game's hooks."""

from collections.abc import Iterator
from contextlib import contextmanager

from srtui.dice import expression
from srtui.dice.source import Dice
from srtui.engine import roster
from srtui.engine.facts import BeyondHealing
from srtui.engine.state import DEAD
from srtui.mechanics.effects import hits, triggers
from srtui.mechanics.effects.interpreter import Wound
from srtui.mechanics.health.facts import Damaged, Healed, Softened
from srtui.mechanics.health.state import HealthCombatant, HealthStep
from srtui.text.words import spaced


def rolled(who: HealthCombatant, dice: Dice) -> int:
    """Its maximum, if its stat block gives dice for that; or else 0."""
    if isinstance(who.sheet.health, int):
        return 0
    return max(
        1, expression.parse(who.sheet.health).roll(dice, f"health/{who.id}", what=f"{who.name}'s Health,")[0]
    )


def hurt(step: HealthStep, who: HealthCombatant, amount: int) -> None:
    """Take Health away, after the caller's own fact has said why. `who.health_after` gives it the figure."""
    if amount <= 0:
        return
    before = who.health
    if amount < before:
        step.wounded(who, amount)
        step.set(who, wounds=who.wounds + amount)
    else:
        step.wounded(who, max(0, before))
        step.set(who, wounds=who.max_health - who.health_after(amount))
    step.state.system.harmed(step, who, before)
    triggers.hurt(step, who)


def damage(step: HealthStep, who: HealthCombatant, amount: int, cause: str = "") -> None:
    """Tell of damage that nothing reduces, and deal it. The cause follows the word "from"."""
    step.tell(Damaged(who.mention, amount, who.health_after(amount), who.max_health, cause))
    hurt(step, who, amount)


def typed_damage(
    step: HealthStep,
    who: HealthCombatant,
    amount: int,
    kind: str = "",
    halved: bool = False,
    told_as: type[Damaged] = Damaged,
) -> None:
    """Tell of damage that immunity and resistance may change, and deal it. `halved` by a save."""
    taken = who.sheet.taken(amount // 2 if halved else amount, kind)
    why = ", ".join(filter(None, ["halved" if halved else "", who.sheet.protection(kind)]))
    by = step.actor.mention if step.actor and step.actor is not who else None
    step.tell(told_as(who.mention, taken, who.health_after(taken), who.max_health, spaced(kind), by, why))
    hurt(step, who, taken)


def meet(step: HealthStep, who: HealthCombatant, target: HealthCombatant, damage: int, kind: str) -> Wound:
    """A hit, less what immunity, resistance and a reaction take off it. See `hits.react`."""
    told, taken = step.told, target.sheet.taken(damage, kind)
    if taken != damage:
        step.tell(Softened(target.mention, damage, taken, target.sheet.protection(kind)))
    return hits.offer(step, who, target, Wound(taken, told))


def heal(
    step: HealthStep, who: HealthCombatant, amount: int, told_as: type[Healed] = Healed, capped: bool = True
) -> None:
    """Unless `capped`, it may pass the maximum, which leaves wounds below 0."""
    if who.status == DEAD:
        step.tell(BeyondHealing(who.mention))
        return
    before = who.health
    wounds = who.max_health - before - amount
    step.set(who, wounds=max(min(0, who.wounds), wounds) if capped else wounds)
    step.tell(told_as(who.mention, who.health - before, who.health, who.max_health))
    if amount:
        step.state.system.healed(step, who, before)


def restore(step: HealthStep, who: HealthCombatant) -> list[str]:
    """Give back all its Health, and name the gain as a `CampSystem.rest` does."""
    before = who.health
    if before >= who.max_health:
        return []
    step.set(who, wounds=0)
    step.state.system.healed(step, who, before)
    return [f"{who.health - before} Health"]


def update_status(step: HealthStep, who: HealthCombatant) -> None:
    """Make it up, Dying or dead as its Health says. The dead stay dead, and the absent stay absent."""
    if who.present and (status := step.state.system.status_by_wounds(who)) != who.status:
        roster.set_status(step, who, status)


@contextmanager
def keeping_health(step: HealthStep, who: HealthCombatant) -> Iterator[None]:
    """Around anything that may lower its maximum, which caps its Health and does it no other harm."""
    before, most, alive = who.health, who.max_health, who.health > who.min_health
    yield
    if who.max_health < most:
        now = max(before, who.min_health + 1) if alive else who.min_health
        step.set(who, wounds=max(0, who.max_health - now))
