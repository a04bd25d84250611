"""Casting: the Realm roll, its effect on each target, and then the price."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Required, Unpack

from srtui.commands.grammar import Result
from srtui.dice.source import FIRST_ROLL
from srtui.engine import roster
from srtui.errors import Refusal
from srtui.mechanics.effects.effect import Effect
from srtui.mechanics.effects.facts import Reminded
from srtui.mechanics.map import positions
from srtui.mechanics.map.board import Reach
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.rules import checks, monitor, ratings
from srtui.systems.shadowrealms.rules.blow import strike
from srtui.systems.shadowrealms.rules.checks import Circumstances
from srtui.systems.shadowrealms.rules.effects import Interpreter, suffer
from srtui.systems.shadowrealms.rules.power import Power
from srtui.systems.shadowrealms.rules.roll import Plan, Roll, lowest_success, throw, throw_save
from srtui.systems.shadowrealms.state import Character, State, Step
from srtui.systems.shadowrealms.view.power_facts import Cast, Paid, Touched
from srtui.text.display import Square, square_name


class CastOptions(Circumstances, total=False):
    pool: Required[int]
    failed: int
    at: Square
    force: bool


def aim(
    state: State, who: Character, power: Power, named: Sequence[Character], given: CastOptions
) -> Sequence[Character]:
    """Its targets: those who are named, or else all in the area. Refuses whatever the casting would."""
    at, force = given.get("at"), given.get("force")
    roster.check_action(state, who, named)
    if at and power.radius is None:
        raise Refusal("unknown-option", f"{power.name} has no radius, so it isn't aimed at a square.")
    if power.against and len(named) != 1:
        raise Refusal("usage", f"{power.name} is aimed, so it needs exactly one target.")
    if power.needs_target and not named and not at:
        square = ", or at=SQUARE" if power.radius is not None and state.rules.map else ""
        raise Refusal("usage", f"{power.name} needs a target{square}.")
    if at:
        if not force:
            positions.check_reach(state, who, at, power.name, power.extent)
        return named or positions.caught(state, positions.board_of(state).area(at, power.radius or 0))
    furthest = None if power.range is None else power.range + (power.radius or 0)
    for target in named if who.square and not force else ():
        positions.check_reach(state, who, target, power.name, Reach(furthest, ranged=True))
    return named


def plan_cast(
    state: State, who: Character, power: Power, targets: Sequence[Character], given: CastOptions
) -> Plan:
    base, openings = (power.name, power.base_tn), []
    if power.against:
        if (rating := ratings.rating(state, targets[0], power.against)) > power.base_tn:
            base = (state.rules.word(power.against), rating)
        openings = checks.openings(state, targets[0])
    return checks.plan(state, who, given["pool"], [base], power.skill, given, openings)


def plan_resistance(state: State, who: Character, power: Power, target: Character) -> Plan | None:
    """The target's save, if the power allows one."""
    if not power.save:
        return None
    plan = checks.plan_save(state, target, power.save, {"tn": power.base_tn + who.sheet.realm.rating})
    plan.terms[:1] = [(power.name, power.base_tn), ("Realm", who.sheet.realm.rating)]
    return plan


def effects_of(power: Power, targets: Sequence[Character], given: CastOptions) -> Sequence[Effect]:
    """With no target they fall on the caster, unless it has aimed at an empty square."""
    if "at" in given and not targets:
        return [effect for effect in power.effects if effect not in power.aimed]
    return power.effects


def failed_dice(roll: Roll, committed: int) -> int:
    """The committed dice that show a failure, and those that the five-dice cap left out."""
    if not roll.faces:
        return committed - min(roll.successes, roll.pool)
    need = lowest_success(roll.tn)
    return committed - len([face for face in roll.showing[: roll.pool] if face >= need])


def cast(
    step: Step, who: Character, power: Power, targets: Sequence[Character] = (), **given: Unpack[CastOptions]
) -> Result:
    state, dice, pool, failed = step.state, step.dice, given["pool"], given.get("failed")
    targets = aim(state, who, power, targets, given)
    plan = plan_cast(state, who, power, targets, given)
    roster.take_action(step, who, targets)
    roll = throw(dice, FIRST_ROLL, who, plan)
    if failed is None:
        failed = failed_dice(roll, pool)
    elif roll.faces or failed > pool:
        raise Refusal(
            "usage", f"failed= goes with successes=, for a roll that was called, and is at most {pool}."
        )
    if step.records:
        aimed_at, square = targets[0].mention if power.against else None, given.get("at")
        step.tell(Cast(who.mention, power.name, pool, roll, aimed_at, square_name(square) if square else ""))
    results, reached = {}, {}
    for target in targets:
        # An aimed power keeps its dice when `amend` changes its target, as an attack does.
        with nullcontext() if power.against else dice.scoped(target.id):
            results[target.id], reached[target.id] = _touch(step, who, power, target, roll.successes)
    caught = [target for target in targets if reached[target.id]]
    if (power.effects or power.text) and roll.successes and (caught or not targets):
        interpreter = Interpreter(
            step, who, caught, successes=roll.successes, left={one.id: reached[one.id] for one in caught}
        )
        interpreter.resolve(effects_of(power, targets, given))
        if power.text:
            step.tell(Reminded(who.mention, power.name, power.text))
    pay(step, who, failed)
    return checks.result_of(roll) | {"failed_dice": failed, "targets": results}


def _touch(step: Step, who: Character, power: Power, target: Character, successes: int) -> tuple[Result, int]:
    """Its result, and the successes that reach the target."""
    if not successes:
        return {"hit": False}, 0
    resistance = plan_resistance(step.state, who, power, target)
    save = (
        throw_save(step.dice, "save", target, resistance, step.state.rules.word(power.save))
        if resistance
        else None
    )
    left = max(0, successes - save.successes) if save else successes
    blow = strike(step.state, step.dice, who, target, power.damage, left) if power.damage and left else None
    if step.records and (save or blow):
        step.tell(Touched(target.mention, who.mention, save, left, blow, bool(power.against)))
    result: Result = {"hit": left > 0} | ({"save_successes": save.successes} if save else {})
    if blow:
        suffer(step, who, target, blow)
        result |= blow.result()
    if not left or target.sheet.shrugs_off(power.damage):
        return result, 0
    if power.heal:
        result["healed"] = min(monitor.healable(target), power.healing(left))
    if power.heal or power.conditions:
        Interpreter(step, who, [target]).resolve(power.aftermath(left))
    return result, left


def pay(step: Step, who: Character, failed: int) -> None:
    """The price of the failed dice. The boxes that it marks give no surge."""
    if not failed:
        return
    realm = who.sheet.cost
    counted = realm.room(who.points, failed)
    step.set(who, points=who.points + (-counted if realm.pool else counted))
    track, marked = ("damage", who.damage) if realm.wounds else ("fatigue", who.fatigue)
    boxes = failed - counted
    filled = min(terms.BOXES, marked + boxes)
    step.tell(
        Paid(who.mention, realm.price, failed, who.points if realm.counted else None, track, boxes, filled)
    )
    monitor.mark(step, who, boxes if realm.wounds else 0, 0 if realm.wounds else boxes, surges=False)
