"""What a Realms file may hold."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from srtui.engine.encounter import PARTY, Entrant
from srtui.engine.roster import family_of
from srtui.mechanics.effects import schema as effects
from srtui.mechanics.effects.effect import Moment
from srtui.mechanics.health import schema as health
from srtui.mechanics.map.schema import Reaching
from srtui.schema import encounter as shared
from srtui.schema.encounter import Defined, Fault, Path, Schema
from srtui.schema.values import DiceText, Flag, Natural, Positive, Ref, Whole, keyword, within
from srtui.systems.realms import terms
from srtui.text.words import nearest, quoted, slug, spaced

AbilityName = Annotated[
    Literal["strength", "vitality", "agility", "acuity", "intelligence", "charisma"], BeforeValidator(keyword)
]
ScoreName = Annotated[
    Literal["evasion", "might", "fortitude", "reflexes", "discernment", "mental-fortitude", "resolve"],
    BeforeValidator(keyword),
]
DefenseName = Annotated[
    Literal["might", "fortitude", "reflexes", "discernment", "mental-fortitude", "resolve"],
    BeforeValidator(keyword),
]
Ability = Annotated[Whole, within(-5, 10)]
Recovery = Annotated[Literal["partial", "full"], BeforeValidator(keyword)]
Obscurity = Annotated[Whole, within(0, terms.COMPLETE)]


class Abilities(Schema):
    shorthand = "default"
    default: Ability = 0
    strength: Ability | None = None
    vitality: Ability | None = None
    agility: Ability | None = None
    acuity: Ability | None = None
    intelligence: Ability | None = None
    charisma: Ability | None = None


class Defenses(Schema):
    """Bought increases."""

    might: Natural = 0
    fortitude: Natural = 0
    reflexes: Natural = 0
    discernment: Natural = 0
    mental_fortitude: Natural = 0
    resolve: Natural = 0


class Senses(Schema):
    """Ranges, in spaces."""

    darkvision: Positive | None = None
    blindsense: Positive | None = None
    lifesense: Positive | None = None
    earthsense: Positive | None = None
    liquidsense: Positive | None = None


class Skill(Schema):
    ability: AbilityName
    value: Natural = 0
    base: Ref | None = None

    @model_validator(mode="after")
    def _first_point(self) -> Self:
        # Proficiency in a sub-skill is its first point of value.
        self.value = max(self.value, 1 if self.base else 0)
        return self


def _type_faults(path: Path, kind: str | None) -> Iterator[Fault]:
    if kind and kind not in terms.DAMAGE_TYPES and (hint := nearest(kind, terms.DAMAGE_TYPES)):
        yield Fault(path, f"{quoted(kind)} isn't a usual damage type.{hint}", warning=True)


class Effect(effects.EffectSchema):
    synonyms = {**effects.EffectSchema.synonyms, "exhaustion": "fatigue"}
    goes_with = {**effects.EffectSchema.goes_with, "overheal": ("heal",)}
    has_fatigue = True
    save: DefenseName | None = None
    overheal: Flag | None = None

    def faults_at(self, path: Path, top: Schema, defined: Defined) -> Iterator[Fault]:
        yield from super().faults_at(path, top, defined)
        yield from _type_faults((*path, "type"), self.type)
        if self.save and not self.dc:
            message = f"With no ds, this save is at {terms.USUAL_DS}. A Potency is 10 + the attack's bonus."
            yield Fault((*path, "save"), message, warning=True)


class Price(Schema):
    recovery: Recovery = "full"
    energy: Natural = 0
    action_points: Natural | None = None


class Special(effects.SpecialSchema[Effect], Price):
    pass


class Item(effects.ItemSchema[Effect], Price):
    pass


class Attack(health.Attack[Effect], Reaching):
    ability: AbilityName
    proficiency: Whole = 0
    proficient: Flag = True
    type: Ref | None = None
    against: ScoreName = "evasion"
    energy: Natural = 0
    action_points: Natural = terms.BASIC
    critical_range: Natural = terms.CRITICAL_RANGE
    critical_multiplier: Annotated[Whole, within(1, 10)] = terms.CRITICAL_MULTIPLIER
    power: Flag = False
    area: Flag = False
    block: Flag = False

    @model_validator(mode="after")
    def _no_evading_an_area(self) -> Self:
        if self.area and self.against == terms.EVASION:
            self.against = "reflexes"
        return self


class Feat(effects.WithEffectsSchema[Effect]):
    uses: Positive | None = None
    recovery: Recovery = "full"
    energy: Natural = 0
    action_points: Natural = 0
    on: Annotated[Moment, BeforeValidator(keyword)] = "use"


def _companion_faults(block: Mapping[str, Any], blocks: Mapping[str, Mapping[str, Any]]) -> Iterator[Fault]:
    name = block["owner"]
    owner = blocks.get(name) or blocks.get(re.sub(r"-[0-9]+$", "", name))
    if not owner:
        # A companion may be lent to a scene without its owner.
        message = f"Nobody in this encounter is called {quoted(name)}.{nearest(name, blocks)}"
        yield Fault(("owner",), message, warning=True)
    elif owner is block:
        yield Fault(("owner",), f"{block['name']} can't be its own companion.")
    elif "level" in owner and block.get("level", 0) > (most := terms.share(owner["level"], 2)):
        yield Fault(
            ("level",), f"{owner['name']} is level {owner['level']}, so a companion is at most {most}."
        )


class StatBlockSchema(health.StatBlockSchema[Effect]):
    synonyms = {"armour": "armor", "xp": "experience"}
    level: Positive | None = None
    energy: Natural = 0
    speed: Natural | None = None
    weight: Positive = 200
    armor: Natural = 0
    armor_critical_range: Natural = 0
    shield: DiceText | None = None
    unarmed_prowess: Natural | None = None
    abilities: Abilities = Field(default_factory=Abilities)
    defenses: Defenses = Field(default_factory=Defenses)
    skills: dict[Ref, Skill] = {}
    senses: Senses = Field(default_factory=Senses)
    attacks: list[Attack] = []
    feats: dict[Ref, Feat] = {}
    # A list of a subclass is no subtype, but these are only read.
    specials: list[Special] = []  # type: ignore[assignment]
    items: list[Item] = []  # type: ignore[assignment]
    loot: list[Item] = []  # type: ignore[assignment]
    owner: Ref | None = None

    # Where it stands as the fight begins
    energy_spent: Natural = 0
    feats_used: dict[Ref, Natural] = {}
    determination: Annotated[Whole, within(0, terms.MOST_DETERMINATION)] = 1
    exhaustion: Annotated[Whole, within(0, terms.MOST_EXHAUSTION + 1)] = 0
    travel_exhaustion: Natural = 0
    fast_days: Natural = 0
    missed_recoveries: Natural = 0
    stable: Flag = False
    experience: Natural = 0
    xp: Natural = Field(default=0, exclude=True)
    overheal: Natural = 0

    @model_validator(mode="after")
    def _no_die_for_a_companion(self) -> Self:
        if self.owner and "determination" not in self.model_fields_set:
            self.determination = 0
        return self

    @classmethod
    def faults_among(
        cls, entrants: Sequence[Entrant], book: Mapping[str, Any]
    ) -> Iterator[tuple[int, Fault]]:
        blocks = {family_of(entrant.block["name"]): entrant.block for entrant in entrants}
        for at, entrant in enumerate(entrants):
            block: Mapping[str, Any] = entrant.block
            if entrant.side != PARTY and block["determination"] > 1:
                message = 'Enemies start with no Determination Dice. "award" gives them one in play.'
                yield at, Fault(("determination",), message, warning=True)
            if "owner" in entrant.block:
                yield from ((at, fault) for fault in _companion_faults(entrant.block, blocks))

    def faults(self, book: Mapping[str, Any]) -> Iterator[Fault]:
        yield from super().faults(book)
        yield from self.attack_faults([each.name for each in self.attacks])
        yield from self._skill_faults()
        for path, kind in self._types():
            yield from _type_faults(path, kind)
        for key, things in (("specials", self.specials), ("items", self.items)):
            for at, thing in enumerate(things):
                if slug(thing.name) in self.feats:
                    yield Fault((key, at, "name"), f"{self.name} has a feat called {quoted(thing.name)} too.")
        for name, bought in self.defenses.dump().items():
            if self.level and bought > self.level:
                defense = spaced(slug(name))
                message = f"{self.name} is level {self.level}, so only {self.level} of its {defense} counts."
                yield Fault(("defenses", name), message, warning=True)
        for name in self.feats_used:
            if name not in self.feats:
                message = f"{self.name} has no feat {quoted(name)}.{nearest(name, self.feats)}"
                yield Fault(("feats_used", name), message, warning=True, misses=name)

    def _types(self) -> Iterator[tuple[Path, str | None]]:
        yield from ((("attacks", at, "type"), each.type) for at, each in enumerate(self.attacks))
        for key, kinds in (("immune", self.immune), ("resist", self.resist), ("vulnerable", self.vulnerable)):
            yield from (((key, at), kind) for at, kind in enumerate(kinds))

    def _skill_faults(self) -> Iterator[Fault]:
        for name, skill in self.skills.items():
            at = ("skills", name, "base")
            if name in (*terms.ABILITIES, *terms.DEFENSES, terms.EVASION):
                yield Fault(at[:2], f"A skill can't be named {quoted(name)}: the game has a use for that.")
            elif skill.base and skill.base not in self.skills:
                hint = nearest(skill.base, set(self.skills) - {name})
                message = f"{self.name}'s {name} needs its base skill, {quoted(skill.base)}.{hint}"
                yield Fault(at, message, misses=skill.base)
            elif skill.base and self.skills[skill.base].base:
                yield Fault(at, f"{quoted(skill.base)} is a sub-skill, so it can't be the base of {name}.")


class Rules(Schema):
    darkness: Obscurity = 0
    distance_obscurity: Flag = False
    enemies_die_at_zero: Flag = False


class Condition(shared.ConditionSchema):
    rolls: Whole = 0
    d20: Whole = 0
    attacks: Whole = 0
    evasion: Whole = 0
    defenses: Whole = 0
    to_be_hit: Whole = 0
    damage_taken: Whole = 0
    speed: Whole = 0
    action_points: Whole = 0
    obscurity: Obscurity = 0
    critical_range: Whole = 0
    critical_multiplier: Whole = 0


class EncounterSchema(health.EncounterSchema[Effect]):
    synonyms = {"experience": "xp"}
    rules: Rules = Field(default_factory=Rules)
    conditions: dict[Ref, Condition] = {}
    specials: list[Special] = []  # type: ignore[assignment]
    loot: list[Item] = []  # type: ignore[assignment]

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        for at, special in enumerate(self.specials):
            if special.energy or special.action_points:
                yield Fault(("specials", at), "The encounter has no Energy or Action Points to pay with.")
