"""The game's words and fixed figures."""

from srtui.text.words import plural

ABILITIES = ("strength", "vitality", "agility", "acuity", "intelligence", "charisma")
DEFENSES = dict(
    zip(
        ("might", "fortitude", "reflexes", "discernment", "mental-fortitude", "resolve"),
        ABILITIES,
        strict=True,
    )
)
"""Each with its ability."""
EVASION = "evasion"
DIFFICULTIES = {
    "trivial": (0, 4),
    "easy": (5, 9),
    "moderate": (10, 14),
    "difficult": (15, 19),
    "formidable": (20, 24),
    "strenuous": (25, 29),
    "overwhelming": (30, 34),
    "insurmountable": (35, 40),
}
OBSCURITY = ("none", "light", "moderate", "heavy", "complete")
"""By level."""
COMPLETE = 4
SENSES = ("darkvision", "blindsense", "lifesense", "earthsense", "liquidsense")
BALANCE_SKILLS = ("acrobatics", "climb", "dance")
PAST_ARMOR = ("psychic", "spiritual", "sonic")
DAMAGE_TYPES = (
    *PAST_ARMOR,
    "bludgeoning",
    "piercing",
    "slashing",
    "fire",
    "cold",
    "ice",
    "lightning",
    "acid",
    "poison",
)
"""Any other word is a type too. These are here to catch misspellings."""

PASSIVE = 10
"""What a bonus gains in becoming a Score."""
CRITICAL = 3
CRITICAL_RANGE, CRITICAL_MULTIPLIER = 10, 2
BASE_SPEED = 6
MELEE_RANGE = 1
LONG_RANGE, RANGE_PENALTY = 4, 5
"""How many times its range a weapon reaches, and what that costs, as does a target within 1 space."""
ACTION_POINTS, DYING_ACTION_POINTS = 4, 1
BASIC, QUICK = 2, 1
"""What those actions cost."""
USUAL_DS = 10
REPEAT_PENALTY = 5
MOST_DETERMINATION = 3
MOST_EXHAUSTION = 10
SKILL_POINTS_A_LEVEL = 3
ROUNDS_A_MINUTE = 6


def share(amount: int, parts: int) -> int:
    """A half, a quarter or the like. Fractions round up."""
    return -(-amount // parts)


def determination_dice(count: int) -> str:
    return plural(count, "Determination Die", "Determination Dice")


def by_type(damage: int, immune: bool, resists: bool, vulnerable: bool) -> int:
    if immune:
        return 0
    if resists == vulnerable:
        return damage
    return share(damage, 2) if resists else 2 * damage
