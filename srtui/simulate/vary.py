"""The same encounter with more or fewer of one creature."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from srtui.engine.encounter import ENEMIES, Encounter, Entrant
from srtui.engine.roster import family_of
from srtui.text.words import matches, pick, slug


def creature(encounter: Encounter, word: str) -> str:
    """The entry or the template that a word means. Those in the fight come first."""
    families = _families(encounter)
    others = [name for name in encounter.creatures if name == slug(word) or not matches(word, families)]
    return pick(word, dict.fromkeys(families + others), "creature")


def with_entry(encounter: Encounter, name: str) -> tuple[Encounter, int]:
    """And the place of the creature's first entry. One that has no entry joins the enemies."""
    families = _families(encounter)
    family = name if name in families else family_of(encounter.creatures[name]["name"])
    if family in families:
        return encounter, families.index(family)
    entrants = (*encounter.entrants, Entrant(ENEMIES, encounter.creatures[name]))
    return replace(encounter, entrants=entrants), len(families)


def with_counts(encounter: Encounter, counts: Mapping[int, int]) -> Encounter:
    """By the places of its entries."""
    entrants = list(encounter.entrants)
    for at, count in counts.items():
        entrants[at] = replace(entrants[at], block=entrants[at].block | {"count": count})
    return replace(encounter, entrants=tuple(entrants))


def with_count(encounter: Encounter, name: str, count: int) -> Encounter:
    encounter, place = with_entry(encounter, name)
    return with_counts(encounter, {place: count})


def enemy(scenes: Sequence[Encounter], word: str) -> str:
    """The enemy of one of these scenes that a word means."""
    return pick(word, dict.fromkeys(name for scene in scenes for name in _enemies(scene)), "enemy")


def first_met(scenes: Sequence[Encounter], name: str) -> Encounter:
    return next(scene for scene in scenes if name in _enemies(scene))


def wherever_met(scenes: Sequence[Encounter], name: str, count: int) -> list[Encounter]:
    """With that many in each scene that has this enemy."""
    return [with_count(scene, name, count) if name in _enemies(scene) else scene for scene in scenes]


def _enemies(encounter: Encounter) -> list[str]:
    return [family_of(entrant.block["name"]) for entrant in encounter.entrants if entrant.side == ENEMIES]


def _families(encounter: Encounter) -> list[str]:
    return [family_of(entrant.block["name"]) for entrant in encounter.entrants]
