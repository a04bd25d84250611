"""A character's figures as they stand now, with wounds and conditions."""

from srtui.engine import conditions
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.state import Character, State


def save_value(state: State, who: Character, save: str) -> int:
    return who.sheet.saves[save] + conditions.total(state, who, save)


def rating(state: State, who: Character, save: str) -> int:
    return (save_value(state, who, save) if who.afflictions else who.sheet.saves[save]) + terms.RATING_BASE


def initiative(state: State, who: Character) -> int:
    base = who.sheet.initiative if who.initiative is None else who.initiative
    return max(1, min(terms.PHASES, base + conditions.total(state, who, "initiative")))


def speed(state: State, who: Character) -> int:
    """In squares a turn. Only a condition that pins it outright takes the last one."""
    if pinned_by(state, who):
        return 0
    return max(min(1, who.sheet.speed), who.sheet.speed + conditions.total(state, who, "speed"))


def pinned_by(state: State, who: Character) -> list[str]:
    return [name for name, change in conditions.sources(state, who, "speed") if change <= terms.PINNED]


def penalties(state: State, who: Character) -> list[tuple[str, int]]:
    """All that it adds to its TNs, by source."""
    found = conditions.sources(state, who, "tn") if who.afflictions else []
    if who.fatigue >= terms.BOXES:
        found.insert(0, ("exhaustion", terms.EXHAUSTION))
    if who.damage > terms.PAINLESS_BOXES:
        found.insert(0, ("pain", who.damage - terms.PAINLESS_BOXES))
    return found


def penalty(state: State, who: Character) -> int:
    return sum(amount for _, amount in penalties(state, who))


def has_surge(who: Character) -> bool:
    return who.surge_waiting or bool(who.surge_turns)


def surging(state: State, who: Character) -> bool:
    """Whether a roll that it makes now has Full Advantage."""
    if who.surge_turns:
        for turn in state.open_turns:
            if turn.token in who.surge_turns:
                return True
    return False
