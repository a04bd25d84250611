"""Guessing a type of damage from a name, since no stat block states one."""

import re

from srtui.systems.shadowdark import terms

_WEAPONS = {
    "piercing": (
        "antler arrow beak bite bolt crossbow dagger dart fang gore horn javelin lance longbow bow mandible "
        "needle peck pick pike rapier shortbow spear spike spine sting stinger trident tusk"
    ),
    "slashing": (
        "axe blade claw cutlass falchion glaive greataxe greatsword halberd handaxe lash longsword rend "
        "scimitar scythe shortsword sickle slash sword talon tear whip"
    ),
    "bludgeoning": (
        "boulder club fist flail greatclub hammer hoof hooves kick mace maul morningstar pummel punch ram "
        "rock scepter slam sling staff stomp tail tendril tentacle thrash warhammer"
    ),
}
_ELEMENTS = {
    "fire": "fire flame fireblast fireball inferno",
    "cold": "cold frost ice hellfrost",
    "electricity": "lightning electricity",
    "acid": "acid",
    "poison": "poison venom toxin",
}
_BY_WEAPON = {word: kind for kind, words in _WEAPONS.items() for word in words.split()}
_BY_ELEMENT = {word: kind for kind, words in _ELEMENTS.items() for word in words.split()}
STATED = {kind: kind for kind in (*_WEAPONS, *_ELEMENTS)} | {
    "lightning": "electricity",
    "stabbing": "piercing",
    "cutting": "slashing",
}
"""The words in which a stat block may name a type outright."""


def _words(name: str) -> list[str]:
    return [each for word in re.findall(r"[a-z]+", name.lower()) for each in (word, word.removesuffix("s"))]


def of_special(name: str) -> str:
    return next((_BY_ELEMENT[word] for word in _words(name) if word in _BY_ELEMENT), "")


def of_attack(name: str) -> str:
    """Its last noun decides, so a tail spike pierces, and a fire whip cuts. But a fire bolt burns."""
    weapon = next((word for word in reversed(_words(name)) if word in _BY_WEAPON), "")
    return (of_special(name) if weapon in ("", "bolt") else "") or _BY_WEAPON.get(weapon, "")


def source(name: str) -> str:
    """Magic or silver, if the name says so."""
    named = (terms.SOURCES[word] for word in _words(name) if word in terms.SOURCES)
    return terms.MAGIC if name.startswith("+") else next(named, "")
