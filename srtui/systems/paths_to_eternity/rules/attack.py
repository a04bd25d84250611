"""An attack, from the d20 to its last effect."""

from typing import Unpack

from srtui.commands.arguments import chosen
from srtui.commands.grammar import Result
from srtui.engine import roster
from srtui.mechanics.effects import hits
from srtui.mechanics.health import health
from srtui.mechanics.map import movement, positions
from srtui.systems.paths_to_eternity.rules import checks, roll
from srtui.systems.paths_to_eternity.rules.effects import Interpreter
from srtui.systems.paths_to_eternity.rules.roll import Need
from srtui.systems.paths_to_eternity.rules.spending import Options
from srtui.systems.paths_to_eternity.sheet import Attack
from srtui.systems.paths_to_eternity.state import Character, State, Step
from srtui.systems.paths_to_eternity.view.facts import Attacked


def plan(
    state: State, who: Character, target: Character, weapon: Attack, force: bool, given: Options
) -> Need:
    """Refuses whatever the attack itself would."""
    need = checks.plan(state, who, weapon, given, target)
    if who.square and not force:
        positions.check_reach(state, who, target, weapon.name, weapon.extent)
    return need


def attack(
    step: Step,
    who: Character,
    target: Character,
    with_: Attack | None = None,
    force: bool = False,
    **given: Unpack[Options],
) -> Result:
    weapon = chosen(who, who.sheet.attacks, with_)
    need = plan(step.state, who, target, weapon, force, given)
    roster.begin_action(step, who, [target])
    movement.note_action(step, who)
    if who.last_attack != weapon.id:
        step.set(who, last_attack=weapon.id)
    check = checks.make(step, who, need, given, target.id)
    if not check.succeeded:
        if step.records:
            step.tell(Attacked(who.mention, target.mention, weapon.name, weapon.figures, check, None))
        checks.earn_luck(step, who, check)
        return {"hit": False, "outcome": check.outcome}
    blow = checks.roll_damage(step, weapon.damage, weapon.damage_text, roll.ATTACK_DAMAGE[check.outcome], who)
    ends = (who.mention, target.mention) if step.records else None
    wound = health.meet(step, who, target, blow.dealt, weapon.type)
    if ends:
        blow.land(target, wound.amount)
        shown = None if weapon.harmless else blow
        step.tell(Attacked(*ends, weapon.name, weapon.figures, check, shown), at=wound.told)
    health.hurt(step, target, wound.amount)
    checks.earn_luck(step, who, check)
    if not wound.turned_aside and (weapon.effects or weapon.text or who.has_specials):
        hits.follow(Interpreter(step, who, [target]), weapon.name, weapon)
    return {"hit": True, "outcome": check.outcome, "damage": wound.amount}
