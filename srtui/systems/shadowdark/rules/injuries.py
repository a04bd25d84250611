"""Grim injuries: abilities that stay lowered until something restores them."""

from collections.abc import Sequence
from typing import cast

from srtui.engine.encounter import RawStatBlock
from srtui.engine.facts import Warned
from srtui.errors import Refusal
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.state import Character, Step
from srtui.systems.shadowdark.view.facts import ScoreChanged


def of_block(who: Character) -> dict[str, int]:
    return {ability: lost for ability, lost in who.sheet.injuries.items() if lost}


def take_from_block(step: Step, who: Character, keys: Sequence[str]) -> None:
    """The GM has set the injury to the ability in `keys`, or to all if it is empty. The others stay."""
    given = {terms.ABILITY_NAMES.get(key, key) for key in keys} or set(terms.ABILITIES)
    kept = {ability: lost for ability, lost in who.injuries.items() if ability not in given}
    step.set(who, injuries=kept | {ability: n for ability, n in of_block(who).items() if ability in given})


def drop_mods(step: Step, who: Character, keys: Sequence[str]) -> None:
    """The GM has set the score in `keys`, or all if it is empty. A stated modifier would outrank them."""
    scored = {terms.ABILITY_NAMES.get(key, key) for key in keys} or set(who.sheet.abilities)
    kept = {ability: mod for ability, mod in who.sheet.mods.items() if ability not in scored}
    if kept != who.sheet.mods:
        step.set(who, block=cast(RawStatBlock, {**who.block, "mods": kept}))


def doubt_scores(step: Step, who: Character, keys: Sequence[str]) -> None:
    """The GM has set the score in `keys`, or all if it is empty, perhaps from a printed modifier."""
    scored = {terms.ABILITY_NAMES.get(key, key) for key in keys} or set(terms.ABILITIES)
    scores = {ability: score for ability, score in who.sheet.abilities.items() if ability in scored}
    if doubt := terms.taken_for_modifiers(scores):
        step.tell(Warned(f"{doubt} For a modifier, set mods in place of abilities."))


def lower(step: Step, who: Character, ability: str, points: int) -> None:
    before = who.score(ability)
    if (lost := min(points, before - terms.LOWEST_SCORE)) > 0:
        step.set(who, injuries=who.injuries | {ability: who.injuries.get(ability, 0) + lost})
        step.tell(ScoreChanged(who.mention, ability, before, who.score(ability)))


def restore(step: Step, who: Character, ability: str | None = None) -> None:
    mended = [name for name in who.injuries if ability in (None, name)]
    if not mended:
        which = f"injury to {ability.upper()}" if ability else "grim injury"
        raise Refusal("nothing-to-do", f"{who.name} has no {which}.")
    for name in mended:
        before = who.score(name)
        step.set(who, injuries={other: lost for other, lost in who.injuries.items() if other != name})
        step.tell(ScoreChanged(who.mention, name, before, who.score(name)))
