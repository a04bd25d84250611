"""The validating models for scores, modifiers and injuries."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator, Field

from srtui.schema.encounter import Fault, Schema
from srtui.schema.values import Natural, Whole, within
from srtui.systems.shadowdark import terms
from srtui.text.words import signed


def _no_modifier(score: int) -> int:
    if score < 1:
        raise ValueError(f"expected a score from 1 to 30, not {score}. A modifier goes under mods")
    return score


Score = Annotated[Whole, AfterValidator(_no_modifier), within(1, 30)]


class Injuries(Schema):
    synonyms = terms.ABILITY_NAMES
    str_: Natural | None = Field(None, alias="str")
    dex: Natural | None = None
    con: Natural | None = None
    int_: Natural | None = Field(None, alias="int")
    wis: Natural | None = None
    cha: Natural | None = None


class Abilities(Schema):
    synonyms = terms.ABILITY_NAMES
    shorthand = "default"
    default: Score = 10
    str_: Score | None = Field(None, alias="str")
    dex: Score | None = None
    con: Score | None = None
    int_: Score | None = Field(None, alias="int")
    wis: Score | None = None
    cha: Score | None = None


class Mods(Schema):
    synonyms = terms.ABILITY_NAMES
    str_: Whole | None = Field(None, alias="str")
    dex: Whole | None = None
    con: Whole | None = None
    int_: Whole | None = Field(None, alias="int")
    wis: Whole | None = None
    cha: Whole | None = None


def ability_faults(abilities: Abilities, mods: Mods | None) -> Iterator[Fault]:
    scores: dict[str, int] = abilities.model_dump(by_alias=True, exclude_unset=True, exclude_none=True)
    if doubt := terms.taken_for_modifiers(scores):
        advice = "Write mods in place of abilities, or add default = 10 if they are scores."
        yield Fault(("abilities",), f"{doubt} {advice}", warning=True)
    for ability, mod in (mods.dump() if mods else {}).items():
        if ability in scores and terms.uncapped_modifier(scores[ability]) != mod:
            message = (
                f"{ability.upper()} is {signed(mod)} in mods, so its score of {scores[ability]} is unused."
            )
            yield Fault(("abilities", ability), message, warning=True)
