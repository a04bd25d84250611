"""Rest and first aid. The game has no rule for either, so all of this is our ruling."""

from typing import Unpack, cast

from srtui.commands.grammar import Result
from srtui.engine import roster
from srtui.mechanics.camp import aid
from srtui.mechanics.clock import modes
from srtui.mechanics.effects import using
from srtui.systems.shadowrealms.rules import checks, monitor
from srtui.systems.shadowrealms.rules.checks import TestOptions
from srtui.systems.shadowrealms.rules.roll import Plan
from srtui.systems.shadowrealms.state import Character, State, Step
from srtui.text.words import plural

_FIRST_AID = ("reason", "medicine")


def _wake(step: Step, who: Character) -> None:
    step.set(who, tended=False)
    if who.present and step.state.system.spent(step.state, who):
        using.renew(step, who)


def pass_night(step: Step) -> None:
    step.set(step.state, uses_spent={})
    for who in step.state.combatants.values():
        _wake(step, who)


def rest(step: Step, who: Character, boxes: int | None = None) -> None:
    """With no number it is a full rest, which no round has room for."""
    if boxes is not None:
        monitor.rest(step, who, boxes)
        return
    modes.check_free(step.state)
    monitor.rest(step, who, who.fatigue)
    _wake(step, who)


def sleep(step: Step, who: Character) -> list[str]:
    """Eight hours. Its Fatigue is gone before it saves, but its Damage still counts."""
    gains = [plural(who.fatigue, "Fatigue box", "Fatigue boxes")] if who.fatigue else []
    step.set(who, fatigue=0, uses_spent={}, surge_waiting=False)
    if who.sheet.realm.name and who.sheet.cost.pool and who.points < who.sheet.realm.rested:
        gains.append(f"{who.sheet.realm.rested - who.points} {who.sheet.cost.pool}")
        step.set(who, points=who.sheet.realm.rested)
    if who.damage:
        boxes = min(who.damage, 1 + cast(int, checks.save(step, who, "toughness")["successes"]))
        monitor.clear_damage(step, who, boxes)
        gains.insert(0, plural(boxes, "Damage box", "Damage boxes"))
    return gains


def plan_aid(state: State, who: Character, patient: Character, options: TestOptions) -> Plan:
    roster.check_action(state, who)
    aid.check_patient(state, patient)
    return checks.plan_test(state, who, *_FIRST_AID, options)


def first_aid(step: Step, who: Character, target: Character, **options: Unpack[TestOptions]) -> Result:
    plan_aid(step.state, who, target, options)
    roll = checks.test(step, who, *_FIRST_AID, **options)
    step.set(target, tended=True)
    if roll.successes:
        monitor.heal(step, target, roll.successes)
    return checks.result_of(roll)
