"""The game's fixed words and figures."""

from typing import NamedTuple


class Tier(NamedTuple):
    powers: int
    highest_skill: int


NAME = "shadowrealms"
ASPECTS = {
    "body": ("might", "vitality", "stamina"),
    "grace": ("agility", "finesse", "quickness"),
    "mind": ("reason", "memory", "awareness"),
    "soul": ("intuition", "willpower", "presence"),
}
ATTRIBUTES = tuple(attribute for three in ASPECTS.values() for attribute in three)

SAVES = ("toughness", "reflexes", "insight", "resolve")
SAVE_ATTRIBUTES = {
    "toughness": ("vitality", "stamina", "willpower"),
    "reflexes": ("quickness", "agility", "awareness"),
    "insight": ("awareness", "reason", "intuition"),
    "resolve": ("willpower", "presence", "stamina"),
}
"""What each save adds up in `full-pool`. The first of each is the one that is rolled for it."""
SAVE_ASPECTS = dict(zip(SAVES, ASPECTS, strict=True))
RATING_BASE = 12
INITIATIVE_ATTRIBUTES = ("quickness", "awareness", "intuition")

FIVE_DICE_WORDS = {"stamina": "endurance", "reflexes": "evasion"}
SYNONYMS = {other: word for word, other in FIVE_DICE_WORDS.items()}

DIFFICULTIES = {
    "routine": 15,
    "easy": 18,
    "standard": 21,
    "challenging": 24,
    "difficult": 27,
    "severe": 30,
    "extreme": 33,
    "heroic": 36,
    "legendary": 39,
    "mythic": 42,
    "transcendent": 45,
    "impossible": 48,
}
STANDARD = DIFFICULTIES["standard"]
DEGREES = ("failure", "minimal", "standard", "strong", "powerful", "exceptional")

DICE_CAP = 5
TN_PER_DIE = 3
CALLED_SHOT = 3
GRAPPLING_SKILLS = ("athletics", "brawling", "grappling")

LOCATIONS = ("head", "chest", "abdomen", "arms", "legs")
LADDER = (0, 1, 2, 4, 8, 16)
BOXES = 16
CRIT_CAPS = {0: 7, 1: 13, 2: 13}
"""For `crit_effects = "capped"`: the most that a critical sum counts as, by the boxes of its blow."""
PAINLESS_BOXES = 4
EXHAUSTION = 3

STRATEGIC = "strategic"

PHASES = 24
PINNED = -99
"""A condition with this change of speed, or a lower one, stops all movement."""
SPEED = 6
REACH = 1

POWER_TN = 12
TN_PER_LEVEL = 3

TIERS = {
    "adolescent": Tier(0, 2),
    "acolyte": Tier(1, 3),
    "adept": Tier(3, 4),
    "professional": Tier(6, 6),
    "veteran": Tier(10, 8),
    "heroic": Tier(15, 10),
    "champion": Tier(21, 13),
    "legendary": Tier(28, 18),
    "epic": Tier(36, 24),
}


def degree(successes: int) -> str:
    return DEGREES[min(successes, len(DEGREES) - 1)]


def boxes_for(successes: int) -> int:
    return LADDER[successes] if successes < len(LADDER) else LADDER[-1]
