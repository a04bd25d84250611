"""Damage codes such as `2A2/2M3/Slh`: dice, penetration and type."""

import re
from collections.abc import Mapping

from srtui import limits
from srtui.errors import Refusal
from srtui.records import frozen
from srtui.text.words import listed, nearest, quoted, slug

_FORMULA = re.compile(r"([0-9]{0,6}) ?([A-Z]) ?([+-]? ?[0-9]{1,6})?|([0-9]{1,6})")


@frozen
class DamageType:
    name: str = ""
    short: str = ""
    rating: str = "toughness"
    located: bool = True


@frozen
class Formula:
    """`multiplier × letter + extra`. With no letter it is the fixed number `extra`."""

    multiplier: int
    letter: str
    extra: int

    def __str__(self) -> str:
        if not self.letter:
            return str(self.extra)
        return f"{self.multiplier if self.multiplier != 1 else ''}{self.letter}{self.extra or ''}"

    def at(self, value: int) -> int:
        return self.multiplier * value + self.extra


@frozen
class DamageCode:
    dice: Formula
    penetration: Formula
    kind: DamageType

    def __str__(self) -> str:
        return f"{self.dice}/{self.penetration}/{self.kind.short}"


def is_code(damage: str) -> bool:
    """Whether an effect's damage is meant as a code, and not as boxes."""
    return "/" in damage


def parse(text: str, kinds: Mapping[str, DamageType]) -> DamageCode:
    parts = [" ".join(part.split()) for part in text.split("/")]
    if len(parts) != 3:
        raise _bad(text, "it needs dice, penetration and type, with / between")
    dice = _formula(text, parts[0], "AR", "the dice are a number, or like 2A2 or R1")
    penetration = _formula(text, parts[1], "MR", "the penetration is a number, or like 2M3 or 2R")
    if dice.at(1) > limits.DICE:
        raise Refusal(
            "limit", f"The damage code {quoted(text)} is over the limit of {limits.DICE:,} dice in a pool."
        )
    if not (kind := kinds.get(slug(parts[2]))):
        raise unknown_type(parts[2], kinds)
    return DamageCode(dice, penetration, kind)


def parse_healing(text: str) -> Formula:
    """The boxes that a power heals: a number, or so many for each Realm success."""
    try:
        return _formula(text, " ".join(text.split()), "R", "")
    except Refusal:
        message = f"{quoted(text)} isn't an amount of healing: expected a number, or like 2R or R1."
        raise Refusal("bad-value", message) from None


def unknown_type(word: str, kinds: Mapping[str, DamageType]) -> Refusal:
    names = list(dict.fromkeys(kind.name for kind in kinds.values()))
    hint = nearest(slug(word), [*names, *kinds]) or f" Expected {listed(names)}."
    return Refusal("unknown-damage-type", f"There is no damage type {quoted(word)}.{hint}")


def _formula(text: str, part: str, letters: str, expected: str) -> Formula:
    found = _FORMULA.fullmatch(part.upper().replace("−", "-").replace("–", "-"))
    if not found or (found[2] and found[2] not in letters):
        raise _bad(text, expected)
    if found[4]:
        return Formula(0, "", int(found[4]))
    return Formula(int(found[1] or 1), found[2], int((found[3] or "0").replace(" ", "")))


def _bad(text: str, why: str) -> Refusal:
    return Refusal("bad-damage-code", f"{quoted(text)} isn't a damage code such as 2A2/2M3/Slh: {why}.")
