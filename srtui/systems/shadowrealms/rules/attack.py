"""Attacks, and damage that needs no attack roll."""

from typing import Unpack

from srtui.commands.arguments import chosen
from srtui.commands.grammar import Result
from srtui.dice.source import FIRST_ROLL
from srtui.engine import roster
from srtui.mechanics.effects import hits
from srtui.mechanics.map import positions
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.rulebook import Part
from srtui.systems.shadowrealms.rules import checks, ratings
from srtui.systems.shadowrealms.rules.blow import Blow, check_code, lessen, strike
from srtui.systems.shadowrealms.rules.checks import AttributeOptions
from srtui.systems.shadowrealms.rules.damage_code import DamageCode
from srtui.systems.shadowrealms.rules.effects import Interpreter, suffer
from srtui.systems.shadowrealms.rules.roll import Plan, throw
from srtui.systems.shadowrealms.sheet import Attack
from srtui.systems.shadowrealms.state import Character, State, Step
from srtui.systems.shadowrealms.view.facts import Attacked, Struck


class AttackOptions(AttributeOptions, total=False):
    with_: Attack
    location: Part
    force: bool


def plan_attack(
    state: State, who: Character, target: Character, weapon: Attack, given: AttackOptions
) -> Plan:
    """The roll to hit. Refuses whatever the attack itself would, of someone who can act."""
    location = given.get("location")
    base = [(state.rules.word("reflexes"), ratings.rating(state, target, "reflexes"))]
    if location:
        check_code(weapon.damage, who, location)
        base.append(("called shot", terms.CALLED_SHOT))
    openings = checks.openings(state, target)
    if who.square:
        if not given.get("force"):
            positions.check_reach(state, who, target, weapon.name, weapon.extent)
        if not weapon.range and state.system.flanks(state, who, who.square, target):
            openings.append(("flanking", 1))
    dice = checks.dice_for(who, weapon.attribute, given)
    return checks.plan(state, who, dice, base, weapon.skill, given, openings, uses=[weapon.attribute])


def attack(step: Step, who: Character, target: Character, **given: Unpack[AttackOptions]) -> Result:
    state, weapon = step.state, given.get("with_") or chosen(who, who.sheet.attacks, None)
    roster.take_action(step, who, [target])
    plan = plan_attack(state, who, target, weapon, given)
    if who.last_attack != weapon.id:
        step.set(who, last_attack=weapon.id)
    roll = throw(step.dice, FIRST_ROLL, who, plan)
    hit, told, blow = roll.net > 0, step.told, None
    if hit and weapon.damage:
        blow = strike(state, step.dice, who, target, weapon.damage, roll.net, given.get("location"))
    lands = hit and not target.sheet.shrugs_off(weapon.damage)
    if lands and target.has_specials:
        lands = _gets_through(step, who, target, blow)
    if step.records:
        step.tell(Attacked(who.mention, target.mention, weapon.name, weapon.code, roll, blow), at=told)
    if blow:
        suffer(step, who, target, blow)
    if lands and (weapon.effects or weapon.text or who.has_specials):
        hits.follow(Interpreter(step, who, [target], successes=roll.net), weapon.name, weapon)
    if not step.records:
        return {}
    return checks.result_of(roll) | {"hit": hit} | (blow.result() if blow else {})


def _gets_through(step: Step, who: Character, target: Character, blow: Blow | None) -> bool:
    """Offer the target its reactions."""
    wound = hits.react(step, who, target, blow.boxes if blow else 0)
    if blow:
        lessen(step.state, blow, target, wound)
    return not wound.turned_aside


def hit(
    step: Step,
    target: Character,
    code: DamageCode,
    by: Character | None = None,
    successes: int = 0,
    location: Part | None = None,
) -> Result:
    check_code(code, by, location)
    blow = strike(step.state, step.dice, by, target, code, successes, location)
    step.tell(Struck(target.mention, by.mention if by else None, str(code), blow))
    step.actor = by
    suffer(step, by, target, blow)
    return blow.result()
