"""A stat block as the rules read it, with the figures that follow from it."""

from dataclasses import field
from functools import cached_property

from srtui.commands import routines
from srtui.dice.expression import Expression
from srtui.engine.codec import decode
from srtui.engine.encounter import RawStatBlock
from srtui.mechanics.effects.effect import WithEffects
from srtui.mechanics.effects.state import EffectSheet
from srtui.mechanics.map.board import Reach
from srtui.mechanics.map.state import MapSheet
from srtui.records import frozen, mutable
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.rulebook import Rulebook
from srtui.systems.shadowrealms.rules import damage_code, lineage
from srtui.systems.shadowrealms.rules.damage_code import DamageCode, Formula
from srtui.systems.shadowrealms.rules.power import ARCANE, REALMS, Power
from srtui.text.phrases import Terms, total
from srtui.text.words import slug


@frozen(kw_only=True)
class Attack(WithEffects):
    name: str
    attribute: str
    damage: DamageCode | None = None
    skill: str | None = None
    reach: int = terms.REACH
    range: int | None = None

    @cached_property
    def id(self) -> str:
        return slug(self.name)

    @cached_property
    def extent(self) -> Reach:
        return Reach(self.range or self.reach, ranged=bool(self.range))

    @cached_property
    def code(self) -> str:
        return str(self.damage or "")


@frozen
class Boxes:
    damage: int
    fatigue: int


@frozen
class RealmTie:
    name: str = ""
    rating: int = 0
    points: int = 0
    full: int | None = None

    @property
    def rested(self) -> int:
        """What a rest refills a pool to."""
        return self.points if self.full is None else self.full


@mutable(kw_only=True)
class CharacterSheet(EffectSheet, MapSheet):
    bloodline: str | None = None
    scion: str | None = None
    traits: tuple[str, ...] = ()
    power_level: int | None = None
    renown: int | None = None
    resources: tuple[str, ...] = ()
    attributes: dict[str, int]
    aspects: dict[str, int]
    skills: dict[str, int]
    expertise: dict[str, Expression]
    modifiers: dict[str, int]
    armor: dict[str, int]
    resist: dict[str, int]
    anatomy: str | None = None
    boxes: Boxes
    realm: RealmTie = field(default_factory=RealmTie)
    attacks: dict[str, Attack]
    powers: dict[str, Power] = field(default_factory=dict)

    def shrugs_off(self, code: DamageCode | None) -> bool:
        """Whether a hit with this damage does nothing at all, its effects included."""
        return code is not None and code.kind.name in self.immune

    def work_out(self, rules: Rulebook) -> None:
        """Fill in the attributes and the armor that the file leaves to a default, and all that follows."""
        self.lineage = rules.lineage(self.bloodline, self.scion, self.traits)
        self.knacks = [(trait.name, knack) for trait in self.lineage.traits.values() for knack in trait.rolls]
        self.given_attributes, self.attributes = self.attributes, self.lineage.attributes(self.attributes)
        self.aspects = lineage.aspects(self.attributes, self.aspects)
        self.parts = self._parts(rules)
        self.saves = {save: total(self.parts[save]) for save in terms.SAVES}
        self.initiative, self.speed = total(self.parts["initiative"]), max(0, total(self.parts["speed"]))
        self.armor = {place: self.armor.get(place, self.armor["default"]) for place in terms.LOCATIONS}
        self.resist = {rules.damage_types[kind].name: amount for kind, amount in self.resist.items()}
        self.immune = frozenset(map(rules.in_full, self.immune))
        choices = routines.choices(self.routine, dict.fromkeys(self.attacks, 1))
        self.turn_choices = [tuple(self.attacks[key] for key in blows) for blows in choices]
        self.body = rules.anatomy(self.anatomy)
        self.armor_by_face = tuple(self.armor[part.location] for part in self.body)
        self.cost = (REALMS | rules.realms).get(self.realm.name, ARCANE)

    def _parts(self, rules: Rulebook) -> dict[str, Terms]:
        """What adds up to each save value, to initiative and to speed."""
        made_of = {
            save: (terms.SAVE_ASPECTS[save],) if rules.five_dice else terms.SAVE_ATTRIBUTES[save]
            for save in terms.SAVES
        } | {"initiative": terms.INITIATIVE_ATTRIBUTES}
        figures = self.attributes | self.aspects
        parts = {name: [(rules.word(part), figures[part]) for part in some] for name, some in made_of.items()}
        parts["speed"] = [self.lineage.speed]
        for name, modifier in self.modifiers.items():
            parts[name] += self.lineage.modifiers(name) + ([("modifier", modifier)] if modifier else [])
        return parts


def read(block: RawStatBlock, rules: Rulebook) -> CharacterSheet:
    sheet = decode(CharacterSheet, block, {DamageCode: rules.code, Formula: damage_code.parse_healing})
    sheet.work_out(rules)
    return sheet
