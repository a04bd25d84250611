"""A character's figures as they stand now, with wounds and conditions."""

from srtui.fight import conditions
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.state import Character, Scene


def save_value(scene: Scene, who: Character, save: str) -> int:
    return who.sheet.saves[save] + conditions.total(scene, who, save)


def rating(scene: Scene, who: Character, save: str) -> int:
    return save_value(scene, who, save) + terms.RATING_BASE


def initiative(scene: Scene, who: Character) -> int:
    base = who.sheet.initiative if who.initiative is None else who.initiative
    return max(1, min(terms.PHASES, base + conditions.total(scene, who, "initiative")))


def speed(scene: Scene, who: Character) -> int:
    """In squares a turn. Only a condition that pins it outright takes the last one."""
    change = conditions.total(scene, who, "speed")
    return 0 if change <= -99 else max(min(1, who.sheet.speed), who.sheet.speed + change)


def penalties(scene: Scene, who: Character) -> list[tuple[str, int]]:
    """All that it adds to its TNs, by source."""
    found = conditions.sources(scene, who, "tn")
    if who.fatigue >= terms.BOXES:
        found.insert(0, ("exhaustion", terms.EXHAUSTION))
    if who.damage > terms.PAINLESS_BOXES:
        found.insert(0, ("pain", who.damage - terms.PAINLESS_BOXES))
    return found


def penalty(scene: Scene, who: Character) -> int:
    return sum(amount for _, amount in penalties(scene, who))


def has_surge(who: Character) -> bool:
    return who.surge_waiting or bool(who.surge_turns)


def surging(scene: Scene, who: Character) -> bool:
    """Whether a roll that it makes now has Full Advantage."""
    return bool(who.surge_turns) and any(turn.token in who.surge_turns for turn in scene.open_turns)
