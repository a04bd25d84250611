"""Recovery, travel and downtime."""

from collections.abc import Sequence
from typing import Unpack

from srtui.commands.grammar import Result
from srtui.engine import conditions
from srtui.engine.state import DYING
from srtui.errors import Refusal
from srtui.mechanics.health import health
from srtui.mechanics.rerolls import Spend
from srtui.systems.realms import terms
from srtui.systems.realms.rules import checks, costs, determination, dying, resources, stances
from srtui.systems.realms.rules.roll import Attempt
from srtui.systems.realms.state import Character, State, Step
from srtui.systems.realms.view import facts

FULL_HOURS, BLOCK_HOURS = 8, 2
MISSED = 0
"""In place of hours: a day without a full recovery."""
KM_A_DAY = {"normal": 8, "fast": 10, "camp": 0}
DOWNTIME_DAYS = 5


def _check_present(who: Character) -> None:
    if not who.present:
        raise Refusal("cannot-act", f"{who.name} is {who.status}.")


def recover(step: Step, who: Character, hours: int, focus: str | None = None) -> None:
    _check_present(who)
    if focus and not MISSED < hours < FULL_HOURS:
        raise Refusal("usage", "focus= is for a partial recovery.")
    had_health, had_energy = who.health, who.energy
    _regain(step, who, hours, focus)
    levels = facts.Levels(who.health, who.max_health, who.energy, who.max_energy)
    step.tell(facts.Rested(who.mention, hours, who.health - had_health, who.energy - had_energy, levels))
    _wake(step, who, hours, had_health)


def in_camp(step: Step, who: Character, hours: int) -> list[str]:
    had_health, had_energy = who.health, who.energy
    _regain(step, who, hours, None)
    gains = {"Health": who.health - had_health, "Energy": who.energy - had_energy}
    _wake(step, who, hours, had_health)
    return [f"{amount} {name}" for name, amount in gains.items() if amount > 0]


def peril(who: Character) -> str:
    if dying.losing(who):
        return f"{who.name} is Dying, and losing Health. Give first aid, or any healing."
    if who.suffers("bleed"):
        return f'{who.name} is bleeding. Give healing, or "clear {who.id} bleed".'
    return "" if who.breath is None else f'{who.name} has no air. "breathe {who.id}" ends that.'


def _regain(step: Step, who: Character, hours: int, focus: str | None) -> None:
    if hours == MISSED:
        set_missed(step, who, who.missed_recoveries + 1)
    elif hours < FULL_HOURS:
        _partial(step, who, hours // BLOCK_HOURS, focus)
    else:
        step.set(who, missed_recoveries=0, wounds=0, energy_spent=0)
        _renew(step, who, ("partial", "full"))


def _wake(step: Step, who: Character, hours: int, had_health: int) -> None:
    if who.health > had_health:
        dying.healed(step, who)
    health.update_status(step, who)
    if hours >= FULL_HOURS and who.present:
        _sleep_off(step, who)
    elif hours >= BLOCK_HOURS and who.present:
        _wear_off(step, who)


def set_missed(step: Step, who: Character, days: int) -> None:
    with health.keeping_health(step, who), resources.keeping_energy(step, who):
        step.set(who, missed_recoveries=days)


def _partial(step: Step, who: Character, blocks: int, focus: str | None) -> None:
    def lacking(name: str, now: int, most: int) -> int:
        a_block = terms.share(most, 4) if not focus else terms.share(most, 2) if focus == name else 0
        return max(0, most - now - blocks * a_block)

    if blocks:
        step.set(who, wounds=lacking("health", who.health, who.max_health))
        step.set(who, energy_spent=lacking("energy", who.energy, who.max_energy))
        _renew(step, who, ("partial",))


def _renew(step: Step, who: Character, recoveries: Sequence[str]) -> None:
    """The uses that these recoveries give back, and whatever recharges. What it had readied lapses."""
    system = step.state.system
    specials = system.specials(step.state, who).items()
    system.renew(
        step, who, [key for key, each in specials if each.recharge or costs.recovery(each) in recoveries]
    )
    step.set(who, braced=0)
    stances.lapse(step, who)


def _wear_off(step: Step, who: Character) -> None:
    """Two hours outlast any duration and any bleed, and are time enough to stand."""
    brief = ("bleed",) if who.status == DYING else ("bleed", "prone")
    conditions.lift(
        step, who, lambda held: not held.lasting or (held.name in brief and who.suffers(held.name) > 0)
    )


def _sleep_off(step: Step, who: Character) -> None:
    """A level from fast travel outlasts the first full recovery after it."""
    in_force = conditions.in_force(step.state, who)
    conditions.lift(step, who, lambda held: not (held.lasting and in_force[held.name].carries))
    if who.exhausted > who.travel_exhaustion:
        dying.exhaust(step, who, -1)
    step.set(who, travel_exhaustion=0)


def downtime(step: Step, who: Character, blocks: int = 1) -> None:
    """Each of its nights is a full recovery."""
    _check_present(who)
    days = blocks * DOWNTIME_DAYS
    step.tell(facts.Downtime(who.mention, days))
    step.set(who, fast_days=0)
    recover(step, who, FULL_HOURS)
    if who.present and who.exhausted:
        dying.exhaust(step, who, -(days - 1))


class Options(determination.Rerolls, total=False):
    days: int
    vehicle: bool
    mod: int
    successes: int


def days_end(state: State, who: Character, pace: str, options: Options) -> Attempt | None:
    """The roll that a fast day on foot ends with."""
    _check_present(who)
    if pace != "fast" or options.get("vehicle"):
        if "mod" in options or "successes" in options or Spend(who.id) in options.get("reroll", ()):
            raise Refusal("usage", "Only a fast day on foot ends with a roll.")
        return None
    if options.get("days", 1) > 1:
        raise Refusal("usage", "Give fast days on foot one at a time: each ends with a roll, and a night.")
    mod, called = options.get("mod", 0), options.get("successes")
    return checks.defense(state, who, "fortitude", 10 + 2 * who.fast_days, mod=mod, called=called)


def travel(step: Step, who: Character, pace: str = "normal", **options: Unpack[Options]) -> Result:
    attempt, days = days_end(step.state, who, pace, options), options.get("days", 1)
    km = days * KM_A_DAY[pace]
    step.tell(facts.Travelled(who.mention, km, days))
    step.set(who, fast_days=who.fast_days + 1 if attempt else 0)
    if not attempt:
        return {"km": km}
    roll = checks.make(step, attempt, "fortitude", "travel", options)
    if not roll.grade.succeeded:
        step.set(who, travel_exhaustion=who.travel_exhaustion + 1)
        dying.exhaust(step, who)
    return roll.result() | {"km": km}
