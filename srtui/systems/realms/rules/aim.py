"""All that is known of an attack before it is rolled."""

from srtui.commands.arguments import chosen
from srtui.dice.expression import Expression
from srtui.dice.source import Dice
from srtui.engine import conditions, roster
from srtui.errors import Refusal
from srtui.mechanics.map import positions
from srtui.mechanics.rerolls import Spend
from srtui.records import mutable
from srtui.systems.realms import terms
from srtui.systems.realms.rules import actions, blow, bonuses, combining, determination, resources, sight
from srtui.systems.realms.rules.blow import Blow, Guard, Swing
from srtui.systems.realms.rules.roll import Attempt, Roll
from srtui.systems.realms.sheet import Attack
from srtui.systems.realms.state import Character, State
from srtui.text.phrases import Terms, total

_SIGHT = frozenset(sight.Sight.__annotations__)


class Options(sight.Sight, determination.Rerolls, total=False):
    with_: Attack
    increase: Expression
    long: bool
    force: bool
    defend: Spend
    mod: int
    successes: int


@mutable(slots=True)
class Plan:
    """An attack on one target that is yet to be rolled."""

    target: Character
    weapon: Attack
    attempt: Attempt
    dice: Expression
    terms: Terms
    """What is added to the damage dice."""
    guard: Guard
    obscurity: int
    multiplier: int
    melee: bool

    def damage_dice(self, critical: bool) -> Expression:
        return self.dice.times(self.multiplier) if critical else self.dice

    def swing(self, roll: Roll, dice: Dice, stage: str) -> Swing:
        grade = roll.grade
        if not grade.succeeded:
            return Swing(roll, None)
        if self.weapon.harmless:
            return Swing(roll, Blow("", self.weapon.type, [], 0, self.guard, harmless=True))
        thrown = self.damage_dice(grade.critical)
        rolled, faces = thrown.roll(dice, f"{stage}/damage", self.attempt.who, "damage,")
        return Swing(roll, Blow(str(thrown), self.weapon.type, faces, rolled, self.guard, self.terms))


def _skill_at(who: Character, weapon: Attack) -> Terms:
    if not weapon.proficient:
        return [bonuses.unproficient(who, weapon.ability)]
    return [bonuses.ability_term(who, weapon.ability), ("proficiency", weapon.proficiency)]


def to_damage(who: Character, weapon: Attack) -> Terms:
    found = _skill_at(who, weapon)
    return found + bonuses.exhaustion(who) if who.afflictions or who.exhaustion else found


def to_hit(
    state: State,
    who: Character,
    weapon: Attack,
    target: Character | None = None,
    action: str = actions.ATTACK,
) -> Terms:
    found = _skill_at(who, weapon)
    if who.afflictions or who.exhaustion:
        found += bonuses.on_every_bonus(state, who)
        found += bonuses.on_every_d20(state, who, target) + conditions.sources(state, who, "attacks")
    return found + actions.penalty(state, who, action)


def _measured(state: State, who: Character, target: Character, weapon: Attack, options: Options) -> Options:
    """With the distance that the map gives, unless the GM has named one or overruled it."""
    if "distance" in options or options.get("force"):
        return options
    apart = positions.check_reach(state, who, target, weapon.name, weapon.extent)
    return options if apart is None else {**options, "distance": apart}


def _in_melee(weapon: Attack, options: Options) -> bool:
    if "distance" in options:
        return options["distance"] <= weapon.reach
    return not weapon.range


def _range(weapon: Attack, options: Options) -> Terms:
    """With no distance given, a ranged attack is within its range and more than 1 space away."""
    distance, long = options.get("distance"), options.get("long")
    if long and (not weapon.range or weapon.rolls_once):
        raise Refusal("out-of-range", f"{weapon.name} is no ranged weapon, so it has no long range.")
    if not weapon.range:
        return []
    farthest = weapon.range if weapon.rolls_once else terms.LONG_RANGE * weapon.range
    if distance and distance > farthest:
        raise Refusal("out-of-range", f"{weapon.name} reaches {farthest} spaces, not {distance}.")
    if long or (distance and distance > weapon.range):
        return [("long range", -terms.RANGE_PENALTY)]
    return [("within 1 space", -terms.RANGE_PENALTY)] if _in_melee(weapon, options) else []


def _openings(state: State, who: Character, target: Character, weapon: Attack, melee: bool) -> Terms:
    """What the target's conditions add to the roll."""
    found = [*conditions.sources(state, target, "to_be_hit")]
    found += [("prone", 2)] if target.suffers("prone") and melee else []
    return [*((f"target {name}", n) for name, n in found), *bonuses.charm(who, weapon.ability, target)]


def _obscurity(state: State, who: Character, target: Character, melee: bool, options: Options) -> int:
    if not (who.afflictions or target.afflictions or state.rules.darkness) and options.keys().isdisjoint(
        _SIGHT
    ):
        return 0
    lying_low = 2 if not melee and target.suffers("prone") else 0
    # A level that the GM names stands in place of the target's, so that none counts twice.
    seen: sight.Sight = {
        "obscurity": sight.cover(state, target) + lying_low,
        "darkness": state.rules.darkness,
    }
    seen.update(options)
    if who.suffers("blinded"):
        seen["obscurity"] = terms.COMPLETE
    return sight.level(state, who, seen)


def spares(who: Character, target: Character) -> bool:
    return target.id in who.causes("charmed")


def potency(state: State, who: Character, weapon: Attack) -> int:
    return terms.PASSIVE + total([*_skill_at(who, weapon), *bonuses.on_every_bonus(state, who)])


def critical_range(state: State, who: Character, weapon: Attack, target: Character) -> int:
    changed = conditions.total(state, who, "critical_range") if who.afflictions else 0
    return max(0, weapon.critical_range + changed + target.sheet.armor_critical_range)


def plan(
    state: State, who: Character, target: Character, options: Options, action: str = actions.ATTACK
) -> Plan:
    roster.check_action(state, who, [target])
    weapon = options.get("with_") or chosen(who, who.sheet.attacks, None)
    if weapon.energy:
        resources.check_energy(who, weapon.energy)
    if who.afflictions and spares(who, target):
        advice = f'"clear {who.id} charmed" ends that.'
        raise Refusal("cannot-act", f"{who.name} is charmed by {target.name}, and can't attack it. {advice}")
    if who.square:
        options = _measured(state, who, target, weapon, options)
    melee = _in_melee(weapon, options)
    obscurity = _obscurity(state, who, target, melee, options)
    parts = to_hit(state, who, weapon, target, action)
    if target.afflictions:
        parts += _openings(state, who, target, weapon, melee)
    parts += _range(weapon, options)
    if obscurity:
        parts += sight.penalty(obscurity)
    parts.append(("modifier", options.get("mod", 0)))
    score, margin = (
        bonuses.score(state, target, weapon.against, against=who),
        critical_range(state, who, weapon, target),
    )
    attempt = Attempt(who, weapon.name, parts, score, (), options.get("successes"), margin)
    dice = combining.combined(weapon.damage, options["increase"]) if "increase" in options else weapon.damage
    guard = blow.guard(state, target, weapon.type)
    multiplier = max(1, weapon.critical_multiplier + conditions.total(state, who, "critical_multiplier"))
    return Plan(target, weapon, attempt, dice, to_damage(who, weapon), guard, obscurity, multiplier, melee)
