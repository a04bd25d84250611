"""Obscurity, and the senses that get through it."""

from bisect import bisect_right
from typing import TypedDict

from srtui.engine import conditions
from srtui.errors import Refusal
from srtui.systems.realms import terms
from srtui.systems.realms.state import Character, State
from srtui.text.phrases import Terms


class Sight(TypedDict, total=False):
    """The options that say how well a roller can make its object out."""

    obscurity: int
    darkness: int
    distance: int
    sense: str


def by_distance(spaces: int) -> int:
    return bisect_right((32, 33, 65), spaces)


def cover(state: State, who: Character) -> int:
    """The obscurity that its conditions give it."""
    if not who.afflictions:
        return 0
    return max((level for _, level in conditions.sources(state, who, "obscurity")), default=0)


def level(state: State, who: Character, sight: Sight) -> int:
    """Obscurity from all causes. With no distance given, a sense is taken to be in range."""
    senses, distance, sense = who.sheet.senses, sight.get("distance", 0), sight.get("sense")
    if sense and sense not in senses:
        raise Refusal("unknown-sense", f"{who.name} has no {sense}.")
    if sense and distance > senses[sense]:
        raise Refusal("out-of-range", f"{who.name}'s {sense} reaches {senses[sense]} spaces, not {distance}.")
    if sense and sense != "darkvision":
        return 0
    dark = 0 if distance <= senses.get("darkvision", -1) else sight.get("darkness", 0)
    far = by_distance(distance) if state.rules.distance_obscurity else 0
    return min(terms.COMPLETE, sight.get("obscurity", 0) + dark + far)


def penalty(obscurity: int) -> Terms:
    return [(f"{terms.OBSCURITY[obscurity]} obscurity", -obscurity)] if obscurity else []
