"""How a character fights when nobody is playing it."""

from collections.abc import Sequence

from srtui.commands.deeds import Deeds
from srtui.mechanics.effects import tactics
from srtui.mechanics.tactics import striking
from srtui.mechanics.tactics.field import Field
from srtui.systems.shadowrealms.odds import chances
from srtui.systems.shadowrealms.odds.blow_chances import UNLIKELY, mean_boxes
from srtui.systems.shadowrealms.odds.effects import delivered
from srtui.systems.shadowrealms.rules import ratings
from srtui.systems.shadowrealms.rules.attack import plan_attack
from srtui.systems.shadowrealms.rules.casting_tactics import best_cast, can_weigh
from srtui.systems.shadowrealms.rules.damage_code import DamageCode
from srtui.systems.shadowrealms.rules.roll import Plan
from srtui.systems.shadowrealms.sheet import Attack
from srtui.systems.shadowrealms.state import Character, State

_FEEBLE = 0.5
"""In boxes, less the price."""
_REMEMBERED = 10_000
_worths: dict[tuple[object, ...], tuple[float, object]] = {}
"""Keys name sheets and codes by `id`, so each entry holds on to them."""


def deeds(state: State, who: Character, foes: Sequence[Character], field: Field) -> Deeds:
    """The special, power or attacks that are worth the most boxes, at the first foe that it can harm."""
    if who.has_specials and (course := tactics.best_course(state, who, foes, field)):
        yield from course.take(field)
        return
    for place, foe in enumerate(foes):
        choices = striking.in_reach(field, foe, _choices(who, foe))
        casting = best_cast(state, who, foes[place:], field) if who.sheet.powers else None
        blows = choices[0] if choices else ()
        if len(choices) > 1 or (casting and choices):
            worths = [_turn_worth(state, who, foe, each) for each in choices]
            blows = choices[worths.index(max(worths))]
            casting = casting if casting and casting.worth > max(worths) else None
        if casting and (blows or casting.worth > _least_worth(who, field)):
            yield from casting.take(field)
            return
        if blows:
            yield from striking.strike(field, who, foes[place:], blows)
            return


def _least_worth(who: Character, field: Field) -> float:
    """One with a weapon would rather close in than spend a turn on a feeble casting."""
    return _FEEBLE if field.mapped and who.sheet.attacks and who.sheet.tactic != "guard" else 0.0


def _choices(who: Character, foe: Character) -> list[tuple[Attack, ...]]:
    if not foe.sheet.immune:
        return who.sheet.turn_choices
    useless = foe.sheet.shrugs_off
    return [blows for blows in who.sheet.turn_choices if not all(useless(one.damage) for one in blows)]


def attack_worth(state: State, who: Character, foe: Character) -> float:
    return max((_turn_worth(state, who, foe, blows) for blows in _choices(who, foe)), default=0.0)


def _turn_worth(state: State, who: Character, foe: Character, blows: Sequence[Attack]) -> float:
    boxes = 0.0
    for weapon in blows:
        boxes += worth(state, who, foe, weapon)
    return boxes


def worth(state: State, who: Character, foe: Character, weapon: Attack) -> float:
    """The boxes that an attack and its effects are expected to mark."""
    plan = plan_attack(state, who, foe, weapon, {"force": True})
    boxes = _blow_worth(state, who, foe, weapon.damage, plan) if weapon.damage else 0.0
    if weapon.effects and not foe.sheet.shrugs_off(weapon.damage):
        landing = chances.landing(plan)
        boxes += tactics.rider_worth(
            state, who, foe, delivered(weapon.effects, landing), sum(landing.values())
        )
    return boxes


def _blow_worth(state: State, who: Character, foe: Character, code: DamageCode, plan: Plan) -> float:
    rating = ratings.rating(state, foe, code.kind.rating)
    key = (
        id(who.sheet),
        id(foe.sheet),
        id(code),
        plan.dice,
        plan.tn,
        plan.levels,
        plan.full_advantage,
        rating,
    )
    if not (found := _worths.get(key)):
        if len(_worths) >= _REMEMBERED:
            _worths.clear()
        boxes, landing = mean_boxes(state, who, foe, code), chances.landing(plan).items()
        mean = sum([boxes[n] * chance for n, chance in landing if chance > UNLIKELY], 0.0)
        found = _worths[key] = mean, (who.sheet, foe.sheet, code)
    return found[0]


def unweighed(state: State) -> list[str]:
    """The powers and attacks that it never finds worth a turn."""
    names = []
    for sheet in (who.sheet for who in state.combatants.values()):
        idle = [power.name for power in sheet.powers.values() if not can_weigh(state, power)]
        if not sheet.routine and len(sheet.attacks) > 1:
            idle += [one.name for one in sheet.attacks.values() if not _wounds(one)]
        names += [f"{sheet.name}'s {name}" for name in idle]
    return list(dict.fromkeys(names))


def _wounds(weapon: Attack) -> bool:
    return bool(weapon.damage) or any(each.damage for effect in weapon.effects for each in effect.every())
