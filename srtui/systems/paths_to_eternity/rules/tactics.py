"""How a combatant fights when nobody is playing it."""

from collections.abc import Sequence
from functools import partial

from srtui.commands.deeds import Deeds
from srtui.mechanics.effects import tactics
from srtui.mechanics.tactics import striking
from srtui.mechanics.tactics.field import Field
from srtui.systems.paths_to_eternity.sheet import Attack
from srtui.systems.paths_to_eternity.state import Character, State

OMITS = ("Luck", "Bonds", "hazards that are on no map")


def worth(state: State, who: Character, foe: Character, blows: Sequence[Attack]) -> float:
    """About their mean damage."""
    total = 0.0
    for weapon in blows:
        total += weapon.promise * foe.sheet.taken(2, weapon.type) / 2
        total += tactics.rider_worth(state, who, foe, weapon, weapon.hit_chance) if weapon.effects else 0.0
    return total


def best_blows(state: State, who: Character, foe: Character) -> Sequence[Attack]:
    """The best that its attacks can do with a turn."""
    if (best := who.sheet.best_against_all) is not None:
        return best
    return max(who.sheet.turn_choices, key=lambda blows: worth(state, who, foe, blows))


def deeds(state: State, who: Character, foes: Sequence[Character], field: Field) -> Deeds:
    if who.has_specials and (course := tactics.best_course(state, who, foes, field)):
        return course.take(field)
    if field.mapped:
        return striking.best_in_reach(field, who, foes, who.sheet.turn_choices, partial(worth, state, who))
    return striking.strike(field, who, foes, best_blows(state, who, foes[0]))
