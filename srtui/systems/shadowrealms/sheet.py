"""A stat block as the rules read it, with the figures that follow from it."""

from dataclasses import dataclass
from functools import cached_property

from srtui.dice import expression
from srtui.dice.expression import Expression
from srtui.fight.encounter import Block
from srtui.systems.shadowrealms import damage_code, terms
from srtui.systems.shadowrealms.damage_code import DamageCode
from srtui.systems.shadowrealms.powers.power import ARCANE, Power, Realm, realms
from srtui.systems.shadowrealms.rulebook import HUMANOID, Anatomy, Rulebook
from srtui.words import slug


@dataclass(frozen=True)
class Attack:
    id: str
    name: str
    attribute: str
    skill: str | None
    damage: DamageCode
    reach: int = terms.REACH
    """In squares; for a ranged attack, its range."""
    ranged: bool = False

    @cached_property
    def code(self) -> str:
        return str(self.damage)


@dataclass(frozen=True)
class Sheet:
    attributes: dict[str, int]
    aspects: dict[str, int]
    saves: dict[str, int]
    """Save values, before conditions."""
    initiative: int
    speed: int
    skills: dict[str, int]
    expertise: dict[str, Expression]
    armor: dict[str, int]
    """By location."""
    resist: dict[str, int]
    immune: frozenset[str]
    anatomy: Anatomy
    attacks: dict[str, Attack]
    realm_rating: int
    realm: Realm
    powers: dict[str, Power]


def read(block: Block, rules: Rulebook) -> Sheet:
    given, modifiers, kinds = block["attributes"], block["modifiers"], rules.damage_types
    attributes = {name: given.get(name, given.get("default")) for name in terms.ATTRIBUTES}

    def sum_of(names: tuple[str, ...]) -> int:
        return sum(attributes[name] for name in names)

    aspects = {name: block["aspects"].get(name, sum_of(three)) for name, three in terms.ASPECTS.items()}
    saves = {
        save: aspects[terms.SAVE_ASPECTS[save]] if rules.five_dice else sum_of(terms.SAVE_ATTRIBUTES[save])
        for save in terms.SAVES
    }
    attacks = [
        Attack(
            slug(a["name"]),
            a["name"],
            a["attribute"],
            a.get("skill"),
            damage_code.parse(a["damage"], kinds),
            a.get("range", a.get("reach", terms.REACH)),
            "range" in a,
        )
        for a in block["attacks"]
    ]
    return Sheet(
        attributes=attributes,
        aspects=aspects,
        saves={save: value + modifiers[save] for save, value in saves.items()},
        initiative=sum_of(terms.INITIATIVE_ATTRIBUTES) + modifiers["initiative"],
        speed=terms.SPEED + modifiers["speed"],
        skills=block["skills"],
        expertise={skill: expression.parse(dice) for skill, dice in block["expertise"].items()},
        armor={place: block["armor"].get(place, block["armor"]["default"]) for place in terms.LOCATIONS},
        resist={kinds[kind].name: amount for kind, amount in block["resist"].items()},
        immune=frozenset(kinds[kind].name for kind in block["immune"]),
        anatomy=rules.anatomies.get(block.get("anatomy", ""), HUMANOID),
        attacks={attack.id: attack for attack in attacks},
        realm_rating=block.get("realm", {}).get("rating", 0),
        realm=realms(rules.book).get(block.get("realm", {}).get("name"), ARCANE),
        powers={slug(data["name"]): Power.of(data, rules) for data in block.get("powers", ())},
    )
