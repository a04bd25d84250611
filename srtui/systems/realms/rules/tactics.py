"""A simulated turn."""

from collections.abc import Iterable, Sequence

from srtui.commands.deeds import Deed, Deeds
from srtui.engine import conditions
from srtui.engine.state import UP
from srtui.mechanics.effects import tactics
from srtui.mechanics.effects.tactics import Course
from srtui.mechanics.tactics.field import Field
from srtui.systems.realms import terms
from srtui.systems.realms.rules import actions, aim, blow, bonuses, costs, moving
from srtui.systems.realms.sheet import Attack
from srtui.systems.realms.state import Character, State
from srtui.text.phrases import total


def _promise(state: State, who: Character, target: Character, weapon: Attack) -> float:
    """Roughly its mean damage. The exact odds would take longer than the rest of the fight."""
    needs = bonuses.score(state, target, weapon.against) - total(aim.to_hit(state, who, weapon))
    hit, dice = min(20, max(0.5, 21 - needs)) / 20, weapon.damage
    average = terms.share(dice.lowest + dice.highest, 2) + total(aim.to_damage(who, weapon))
    own = 0 if weapon.harmless else hit * blow.guard(state, target, weapon.type).through(average)
    return own + (tactics.rider_worth(state, who, target, weapon, hit) if weapon.effects else 0)


def _rate(worth: float, points: int) -> float:
    """What a whole turn of such actions would be worth. A free one is as good as half a point."""
    return worth * terms.ACTION_POINTS / (points or 0.5)


def _worth(state: State, who: Character, caught: Sequence[Character], weapon: Attack) -> float:
    worth = 0.0
    for foe in caught:
        worth += _promise(state, who, foe, weapon)
    return _rate(worth, actions.cost(state, who, weapon.action_points))


def _caught(weapon: Attack, foes: Sequence[Character], field: Field) -> list[Character]:
    reach = field.reach(weapon)
    return list(field.bunched(field.within(foes, reach)) if weapon.area else field.first_within(foes, reach))


def attack_worth(state: State, who: Character, foe: Character) -> float:
    weapons = (weapon for weapon in who.sheet.attacks.values() if weapon.energy <= who.energy)
    return max((_worth(state, who, [foe], weapon) for weapon in weapons), default=0.0)


def by_the_turn(state: State, who: Character, courses: Iterable[Course]) -> list[Course]:
    """Weighed as its attacks are. It uses each special once a turn at most."""
    return [
        course._replace(worth=_rate(course.worth, costs.action_points(state, who, course.special)))
        for course in courses
        if course.special and not costs.used_this_turn(state, who, course.special)
    ]


def _payable(state: State, who: Character, weapons: Iterable[Attack]) -> list[Attack]:
    points, found = bonuses.action_points(state, who), []
    for weapon in weapons:
        cost = weapon.action_points or actions.cost(state, who, 0)
        if cost <= points and (not weapon.energy or weapon.energy <= who.energy):
            found.append(weapon)
    return found


def _routine(state: State, who: Character, foe: Character) -> list[Attack]:
    def worth(blows: list[Attack]) -> float:
        return sum(_promise(state, who, foe, weapon) for weapon in _payable(state, who, blows))

    return list(max(who.sheet.routines, key=worth))


def _fair_game(state: State, who: Character, foes: Sequence[Character]) -> list[Character]:
    found = []
    for foe in foes:
        standing = conditions.standing(state, foe) if foe.afflictions else foe.status == UP
        if standing and not (who.afflictions and aim.spares(who, foe)):
            found.append(foe)
    return found


def get_up(state: State, who: Character) -> Deeds:
    if moving.price_of_standing(state, who) <= bonuses.action_points(state, who):
        yield Deed("stand", {"who": who})


def deeds(state: State, who: Character, foes: Sequence[Character], field: Field) -> Deeds:
    """While Action Points last: what does the most for them, or its routine's blows; then it closes in."""
    routine = _routine(state, who, foes[0]) if who.sheet.routine else None
    struck = False
    while who.status == UP:
        weapons = _payable(state, who, who.sheet.attacks.values() if routine is None else routine)
        if not weapons and not who.has_specials and not field.mapped:
            return
        foes = _fair_game(state, who, foes)
        if foes and who.has_specials and (course := tactics.best_course(state, who, foes, field)):
            yield from course.take(field)
            continue
        able = [(weapon, caught) for weapon in weapons if (caught := _caught(weapon, foes, field))]
        if not able:
            if struck or not (weapons or field.acted):
                yield from field.follow_up(foes)
            return
        if routine:
            routine.remove(able[0][0])
        elif able[1:]:
            able = [max(able, key=lambda each: _worth(state, who, each[1], each[0]))]
        best, caught = able[0]
        deed = Deed("attack", {"who": who, "target": caught, "with_": best})
        yield from field.act(deed, caught[0], field.reach(best))
        struck = True
