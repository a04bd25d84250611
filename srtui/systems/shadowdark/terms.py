"""The fixed words and numbers of the game."""

from functools import lru_cache
from math import ceil
from typing import Literal, get_args

from srtui.mechanics.clock.times import HOUR, MINUTE
from srtui.text.words import signed

NAME = "shadowdark"
ABILITY_NAMES = {
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "wis",
    "charisma": "cha",
}
ABILITIES = tuple(ABILITY_NAMES.values())
DIFFICULTIES = {"easy": 9, "normal": 12, "hard": 15, "extreme": 18}
NORMAL_DC = DIFFICULTIES["normal"]
MORALE_DC = STABILIZE_DC = DIFFICULTIES["hard"]
LOWEST_SCORE = 3
MOST_LUCK = 1
LARGE_GROUP = 5
"""This many who must check morale make one check between them."""
PRONE = "prone"
UNCONSCIOUS = "unconscious"
UNAWARE = ("asleep", UNCONSCIOUS)
"""The conditions that leave it open to a backstab."""

TORCH_SECONDS = HOUR
ROUND_SECONDS = HOUR // 10
GUTTERING = 10 * MINUTE
"""With no more than this left on the timer, a new torch starts it afresh."""
REST_HOURS = 8
TORCHES = ("torch", "torches")
RATIONS = ("ration", "rations")
Danger = Literal["safe", "unsafe", "risky", "deadly"]
DANGERS: tuple[Danger, ...] = get_args(Danger)
CHECK_EVERY = {"unsafe": 3, "risky": 2, "deadly": 1}
"""In crawling rounds, or in hours where hours pass."""
WHILE_MINUTES_PASS = 3
"""The highest face of the d6 that then means an encounter."""

SPELL_DC = 10
"""Before the tier is added."""
MISHAP_DIE = 12
SACRIFICES = {1: 5, 2: 20, 3: 40, 4: 90, 5: 150}
"""What penance costs in gold pieces, by tier."""

MISS = "miss"
"""The name of the one d100 table that is no damage type's."""
TABLES = ("slashing", "piercing", "bludgeoning", MISS)
ELEMENTS = ("fire", "cold", "electricity", "acid", "poison", "magic")
"""Common types of damage that have no table. Any other word will do too."""
MAGIC, MUNDANE = "magic", "mundane"
SOURCES = {MAGIC: MAGIC, "magical": MAGIC, "silver": "silver", "silvered": "silver"}
"""The words that may stand before a type, as in "silver piercing", and what each counts as."""
HUMANOID = "humanoid"
MULTIPLIERS = {1: 1, 26: 2, 51: 3, 86: 4, 96: 5}
"""By the lowest d100 result that has each."""
HIGHEST_LIGHT = 75
HIGHEST_MILD_MISS = 97


@lru_cache(maxsize=256)
def type_words(kind: str) -> tuple[str, ...]:
    """Its sources, and last its plain type."""
    first, _, rest = kind.partition("-")
    if rest and first in SOURCES:
        return SOURCES[first], *type_words(rest)
    return (SOURCES.get(kind, kind),)


def plain_type(kind: str) -> str:
    return type_words(kind)[-1]


def uncapped_modifier(score: int) -> int:
    return (score - 10) // 2


def modifier(score: int) -> int:
    return max(-4, min(4, uncapped_modifier(score)))


def taken_for_modifiers(scores: dict[str, int]) -> str:
    """Printed modifiers reach +7. But one poor score is common, and so is a beast's low INT and CHA."""
    if not scores or max(scores.values()) > (7 if len(scores) > 1 else 4):
        return ""
    lowest = min(scores.values())
    if set(scores) <= {"int", "cha"} and lowest >= LOWEST_SCORE:
        return ""
    played = signed(modifier(lowest))
    return f"These look like modifiers, but abilities are scores: {lowest} plays as {played}."


def multiplier(result: int) -> int:
    return max(times for start, times in MULTIPLIERS.items() if start <= result)


def minutes(seconds: int) -> int:
    """Rounded up, so that a torch never reads 0 while it burns."""
    return ceil(seconds / MINUTE)


def distance(face: int) -> str:
    """At which wanderers start, by a d6."""
    return "close" if face == 1 else "near" if face <= 4 else "far"
