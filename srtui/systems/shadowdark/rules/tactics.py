"""How a combatant fights when nobody is playing it."""

from collections.abc import Sequence
from functools import partial

from srtui.commands.deeds import Deed, Deeds
from srtui.mechanics.effects import tactics
from srtui.mechanics.effects.tactics import Course
from srtui.mechanics.tactics import striking
from srtui.mechanics.tactics.field import Field
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.rules import spells
from srtui.systems.shadowdark.rules.attack import backstab_dice
from srtui.systems.shadowdark.sheet import Attack
from srtui.systems.shadowdark.state import Character, State

OMITS = ("luck tokens", "what a table leaves to the GM")


def _worth(weapon: Attack, target: Character) -> float:
    """About the mean damage of a blow."""
    hitting_faces = max(1, min(19, 21 + weapon.bonus - target.sheet.ac))
    return hitting_faces * target.sheet.taken(weapon.damage.lowest + weapon.damage.highest, weapon.type) / 40


def _turn_worth(state: State, who: Character, target: Character, blows: Sequence[Attack]) -> float:
    total = 0.0
    for weapon in blows:
        if extra := backstab_dice(state, who, target, weapon, None):
            weapon = weapon.with_more_dice(extra)
        hit = (21 + weapon.bonus - target.sheet.ac) / 20
        total += _worth(weapon, target)
        total += tactics.rider_worth(state, who, target, weapon, hit) if weapon.effects else 0
    return total


def attack_worth(state: State, who: Character, target: Character) -> float:
    return max((_turn_worth(state, who, target, blows) for blows in who.sheet.turn_choices), default=0.0)


def spell_courses(state: State, who: Character, foes: Sequence[Character], field: Field) -> list[Course]:
    """It doesn't give up one focus for another."""
    found = []
    for key, spell in who.sheet.spells.items():
        if key not in who.lost_spells and not (spell.focus and who.focus) and tactics.can_weigh(state, spell):
            reach = field.reach(spell)
            targets = [state.combatants[one.id] for one in tactics.aim(state, who, spell, foes, field, reach)]
            aimed = tactics.is_aimed_at_foes(state, spell) or spell.needs_a_target
            if targets or not aimed:
                chance = spells.plan(state, who, spell, targets, {"force": True} if field.mapped else {})
                worth = chance.success_chance * tactics.worth(state, who, spell, targets, foes[0])
                deed = Deed("cast", {"who": who, "spell": spell, "targets": targets})
                found.append(Course(worth, deed, targets[0] if targets else None, reach))
    return found


def get_up(who: Character) -> Deeds:
    if who.level("hobbled"):
        check = yield Deed("test", {"who": who, "ability": "dex", "dc": terms.DIFFICULTIES["easy"]})
        if not check or not check["success"]:
            return
    yield Deed("clear", {"who": who, "name": terms.PRONE})


def deeds(state: State, who: Character, foes: Sequence[Character], field: Field) -> Deeds:
    """What is worth the most, if it has its action."""
    if who.afflictions and state.held_back_by(who):
        return
    if (who.has_specials or who.sheet.spells) and (course := tactics.best_course(state, who, foes, field)):
        yield from course.take(field)
    elif len(choices := who.sheet.turn_choices) == 1 and not field.mapped:
        yield from striking.strike(field, who, foes, choices[0])
    else:
        yield from striking.best_in_reach(field, who, foes, choices, partial(_turn_worth, state, who))
