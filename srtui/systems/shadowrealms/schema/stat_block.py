"""A combatant's or a creature's stat block."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field, model_validator

from srtui.engine.encounter import PARTY, Entrant
from srtui.game.built_in import built_in
from srtui.mechanics.effects import schema as effects
from srtui.mechanics.map.schema import Reaching, Squares, square_faults
from srtui.schema import encounter as shared
from srtui.schema.encounter import Fault, Schema, namesakes, undefined
from srtui.schema.values import DiceText, Name, Ref, Text, Whole, within
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.rules import damage_code
from srtui.systems.shadowrealms.rules.damage_code import DamageType
from srtui.systems.shadowrealms.schema import parts
from srtui.systems.shadowrealms.schema.effects import Effect, effect_faults
from srtui.systems.shadowrealms.schema.lineage import character_faults
from srtui.systems.shadowrealms.schema.parts import AttributeName, Boxes, Pool
from srtui.systems.shadowrealms.schema.powers import Power, Realm, realm_faults
from srtui.systems.shadowrealms.schema.tiers import tier_faults
from srtui.text.words import listed, nearest, quoted


class Attributes(Schema):
    synonyms = terms.SYNONYMS
    default: Pool | None = None
    might: Pool | None = None
    vitality: Pool | None = None
    stamina: Pool | None = None
    agility: Pool | None = None
    finesse: Pool | None = None
    quickness: Pool | None = None
    reason: Pool | None = None
    memory: Pool | None = None
    awareness: Pool | None = None
    intuition: Pool | None = None
    willpower: Pool | None = None
    presence: Pool | None = None

    @model_validator(mode="after")
    def _all_twelve(self) -> Self:
        if self.default is None and (
            missing := [name for name in terms.ATTRIBUTES if getattr(self, name) is None]
        ):
            raise ValueError(f"give a default, or also {listed(missing, 'and')}")
        return self


class Armor(Schema):
    shorthand = "default"
    default: Whole = 0
    head: Whole | None = None
    chest: Whole | None = None
    abdomen: Whole | None = None
    arms: Whole | None = None
    legs: Whole | None = None


class Marks(Schema):
    damage: Boxes = 0
    fatigue: Boxes = 0


class Attack(effects.WithEffectsSchema[Effect], Reaching):
    model_config = ConfigDict(
        json_schema_extra={"anyOf": [{"required": [key]} for key in ("damage", "effects", "text")]}
    )
    name: Name
    attribute: AttributeName
    skill: Ref | None = None
    damage: Text | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.damage is None and not self.effects and not self.text:
            raise ValueError('an attack needs "damage", or "effects"')
        return self


class StatBlockSchema(effects.StatBlockSchema[Effect]):
    synonyms = {"armour": "armor"}
    bloodline: Ref | None = None
    scion: Ref | None = None
    traits: list[Ref] = []
    power_level: Whole | None = None
    renown: Whole | None = None
    resources: list[Name] = []
    attributes: Attributes
    aspects: parts.Aspects = Field(default_factory=parts.Aspects)
    skills: dict[Ref, Annotated[Whole, within(0, 24)]] = {}
    expertise: dict[Ref, DiceText] = {}
    modifiers: parts.Modifiers = Field(default_factory=parts.Modifiers)
    armor: Armor = Field(default_factory=Armor)
    resist: dict[Ref, Whole] = {}
    anatomy: Ref | None = None
    boxes: Marks = Field(default_factory=Marks)
    realm: Realm | None = None
    attacks: list[Attack] = []
    powers: list[Power] = []
    square: Squares = []

    def skill_faults(self, path: shared.Path, skill: str | None) -> Iterator[Fault]:
        if skill and skill not in self.skills:
            hint = nearest(skill, self.skills) or " Add it to its skills."
            yield Fault(path, f"{self.name} has no skill {quoted(skill)}.{hint}", misses=skill)

    def action_faults(
        self, key: str, actions: Sequence[Attack | Power], book: Mapping[str, Any]
    ) -> Iterator[Fault]:
        for at, action in enumerate(actions):
            yield from self.skill_faults((key, at, "skill"), action.skill)
            if action.damage is not None:
                yield from parts.code_faults((key, at, "damage"), action.damage, book)

    def faults(self, book: Mapping[str, Any]) -> Iterator[Fault]:
        kinds = parts.damage_types(book)
        yield from super().faults(book)
        yield from effect_faults(self, book)
        yield from self.attack_faults([attack.name for attack in self.attacks])
        yield from namesakes("powers", [power.name for power in self.powers], f"{self.name}'s powers")
        yield from self.action_faults("attacks", self.attacks, book)
        yield from self.action_faults("powers", self.powers, book)
        yield from realm_faults(self.name, self.realm, self.powers, book)
        for skill in self.expertise:
            yield from self.skill_faults(("expertise", skill), skill)
        for kind in self.resist:
            if kind not in kinds:
                yield Fault(("resist", kind), str(damage_code.unknown_type(kind, kinds)), misses=kind)
        yield from self._immunity_faults(kinds, book)
        yield from undefined(("anatomy",), "anatomy", self.anatomy, ["humanoid", *book["anatomies"]])
        yield from square_faults(("square",), self.square, book)
        yield from character_faults(self.dump(), book)

    def _immunity_faults(self, kinds: Mapping[str, DamageType], book: Mapping[str, Any]) -> Iterator[Fault]:
        conditions = {**built_in(terms.NAME, "conditions")["conditions"], **book["conditions"]}
        for at, word in enumerate(self.immune):
            if word not in kinds and word not in conditions:
                hint = nearest(word, [*kinds, *conditions]) or f" Define a condition as [conditions.{word}]."
                message = f"There is no damage type or condition {quoted(word)}.{hint}"
                yield Fault(("immune", at), message, misses=word)

    @classmethod
    def faults_among(
        cls, entrants: Sequence[Entrant], book: Mapping[str, Any]
    ) -> Iterator[tuple[int, Fault]]:
        for at, entrant in enumerate(entrants):
            if entrant.side == PARTY:
                yield from ((at, fault) for fault in tier_faults(entrant.block, book))
