"""Attacks, and damage that comes with no attack roll."""

from collections.abc import Sequence
from functools import partial
from typing import Unpack

from srtui.commands.grammar import Result
from srtui.dice.expression import Expression
from srtui.engine import roster
from srtui.errors import Refusal
from srtui.mechanics.effects import hits
from srtui.mechanics.rerolls import Spend
from srtui.systems.realms import terms
from srtui.systems.realms.rules import actions, aim, blow, defending, determination, resources, stances
from srtui.systems.realms.rules.afflictions import Resistance
from srtui.systems.realms.rules.aim import Options, Plan
from srtui.systems.realms.rules.blow import Blow, Swing
from srtui.systems.realms.rules.effects import Interpreter
from srtui.systems.realms.rules.volley import Volley
from srtui.systems.realms.state import Character, Step
from srtui.systems.realms.view import roll_facts
from srtui.systems.realms.view.roll_facts import Attacked
from srtui.text.words import slug


def attack(step: Step, who: Character, target: Sequence[Character], **options: Unpack[Options]) -> Result:
    """Only a power has more than one target."""
    swings = carry_out(step, who, target, options)
    if not step.records:
        return {}
    results = list(map(_result, swings))
    return {"each": results} if results[1:] else results[0]


def carry_out(step: Step, who: Character, targets: Sequence[Character], options: Options) -> list[Swing]:
    plans = []
    for one in targets:
        plans.append(aim.plan(step.state, who, one, options))
    weapon = plans[0].weapon
    roster.begin_action(step, who, targets)
    if who.last_attack != (used := slug(weapon.name)):
        step.set(who, last_attack=used)
    actions.note(step, who, actions.ATTACK)
    volleys, kept = determination.determined(step, who, "attack", partial(Volley, plans, step.dice), options)
    guarded = _defended(options["defend"], targets, volleys[kept]) if "defend" in options else None
    landed = []
    for at, plan in enumerate(plans):
        stances.targeted(step, plan.target, weapon.against)
        hit = defending.Hit(0, step.told, plan=plan, volley=volleys[kept], swing=volleys[kept].swings[at])
        if hit.swing.blow:
            _react(step, hit, options["defend"] if at == guarded else None)
        if step.records:
            swings = [volley.swings[at] for volley in volleys]
            swings[kept] = hit.swing
            _tell(step, hit, swings, kept)
        if not at:
            resources.pay(step, who, weapon.energy, actions.take(step, who, weapon.action_points))
        if hit.swing.blow and not hit.turned_aside:
            blow.land(step, hit.plan.target, hit.swing.blow)
            _follow(step, hit.plan)
        landed.append(hit.swing)
    return landed


def _defended(defend: Spend, targets: Sequence[Character], volley: Volley) -> int:
    """The place among the targets of the one whom a declared Defend is for."""
    named = [one.id for one in targets]
    if targets[1:] and defend.payer not in named:
        raise Refusal("usage", "Against a power with several targets, each can defend only itself.")
    at = named.index(defend.payer) if targets[1:] else 0
    if not volley.swings[at].blow:
        raise Refusal("nothing-to-do", 'A miss needs no Defend. "amend defend=" takes one back.')
    return at


def _react(step: Step, hit: defending.Hit, defend: Spend | None) -> None:
    target, sheet = hit.plan.target, hit.plan.target.sheet
    if defend:
        defending.take(step, step.state.combatants[defend.payer], defend.what, hit)
    elif target.has_specials or sheet.shield or sheet.blocking_weapon:
        hit.amount = hit.swing.damage
        hits.offer(step, hit.plan.attempt.who, target, hit)
        if hit.swing.blow:
            hit.swing.blow.blocked = hit.blocked


def _tell(step: Step, hit: defending.Hit, swings: list[Swing], kept: int) -> None:
    plan = hit.plan
    ends, weapon, target = (plan.attempt.who.mention, plan.target.mention), plan.weapon, plan.target
    left, unseen = (
        (target.health_after(hit.swing.damage), target.max_health),
        plan.obscurity == terms.COMPLETE,
    )
    step.tell(Attacked(*ends, weapon.name, weapon.against, swings, kept, *left, unseen), at=hit.told)


def _result(swing: Swing) -> Result:
    return swing.roll.result() | ({"hit": True, "damage": swing.damage} if swing.blow else {"hit": False})


def _follow(step: Step, plan: Plan) -> None:
    who, weapon = plan.attempt.who, plan.weapon
    if weapon.effects or weapon.text or who.has_specials:
        interpreter = Interpreter(step, who, [plan.target])
        if weapon.against != terms.EVASION:
            interpreter.resistance = Resistance(weapon.against, aim.potency(step.state, who, weapon))
        hits.follow(interpreter, weapon.name, weapon)


def strike(step: Step, target: Character, damage: Expression, type: str = "") -> Result:
    rolled, faces = damage.roll(step.dice, "damage", what="damage,")
    struck = Blow(str(damage), type, faces, rolled, blow.guard(step.state, target, type))
    step.tell(
        roll_facts.Struck(target.mention, struck, target.health_after(struck.damage), target.max_health)
    )
    blow.land(step, target, struck)
    return {"damage": struck.damage}
