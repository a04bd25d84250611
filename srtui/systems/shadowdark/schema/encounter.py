"""The validating models for a Shadowdark encounter."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from srtui.engine.codec import decode
from srtui.game.built_in import built_in
from srtui.mechanics.effects import schema as effects
from srtui.mechanics.health import schema as health
from srtui.schema import encounter as shared
from srtui.schema.encounter import Fault, Schema, namesakes, undefined
from srtui.schema.values import Flag, Name, Natural, Ref, Whole, keyword, within
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.rulebook import Tables, built_in_tables
from srtui.systems.shadowdark.schema.abilities import Abilities, Injuries, Mods, ability_faults
from srtui.systems.shadowdark.schema.damage import misspelled, one_word, type_faults
from srtui.systems.shadowdark.schema.tables import (
    BodyPart,
    Effect,
    Mishap,
    TableRow,
    short_name,
    table_faults,
)
from srtui.systems.shadowdark.schema.wandering import Wanderers, wandering_faults
from srtui.text.words import listed, nearest, quoted, signed, slug, whole

_KEYWORD = BeforeValidator(keyword)
RollName = Annotated[
    Literal[
        "attacks",
        "melee",
        "ranged",
        "left",
        "right",
        "checks",
        "spells",
        "str",
        "dex",
        "con",
        "int",
        "wis",
        "cha",
    ],
    BeforeValidator(short_name),
]


def _alignment(word: Any) -> str:
    """Stat blocks print only its initial."""
    return {"l": "lawful", "n": "neutral", "c": "chaotic"}.get(keyword(word), keyword(word))


def _backstab(value: Any) -> Any:
    word = str(value).strip().lower()
    if word in ("true", "yes", "false", "no"):
        return word in ("true", "yes")
    if not 1 <= (dice := whole(word) or 0) <= 20:
        raise ValueError("expected true, or a number of extra dice from 1 to 20")
    return dice


Source = Annotated[Ref, AfterValidator(one_word)]


class Spell(effects.WithEffectsSchema[Effect]):
    name: Name
    tier: Annotated[Whole, within(1, 10)] = 1
    ability: Annotated[Literal["int", "wis", "cha"], BeforeValidator(short_name)] = "int"
    bonus: Whole | None = None
    focus: Flag = False
    range: Annotated[Literal["self", "close", "near", "far"], _KEYWORD] | None = None


class Attack(health.Attack[Effect]):
    bonus: Whole = 0
    type: Ref = "bludgeoning"
    range: Annotated[Literal["close", "near", "far"], _KEYWORD] = "close"
    hand: Annotated[Literal["right", "left", "both", "none"], _KEYWORD] = "right"
    per_turn: Annotated[Whole, within(1, 20)] = 1


class StatBlockSchema(health.StatBlockSchema[Effect]):
    synonyms = {"hp": "health"}
    level: Natural | None = None
    alignment: Annotated[Literal["lawful", "neutral", "chaotic"], BeforeValidator(_alignment)] | None = None
    ac: Natural = 10
    named: Flag = False
    luck: Natural = 0
    speed: Name = "near"
    abilities: Abilities = Field(default_factory=lambda: Abilities.model_validate({}))
    mods: Mods | None = None
    injuries: Injuries = Field(default_factory=lambda: Injuries.model_validate({}))
    attacks: list[Attack] = []
    body: Ref = terms.HUMANOID
    parts: dict[Ref, Name] = {}
    spells: list[Spell] = []
    lost_spells: list[Ref] = []
    penance: list[Ref] = []
    spell_dc: Natural = 0
    backstab: Annotated[bool | int, BeforeValidator(_backstab)] = False
    resist: list[Source] = []
    vulnerable: list[Source] = []
    only_damaged_by: list[Source] = []

    def faults(self, book: Mapping[str, Any]) -> Iterator[Fault]:
        yield from ability_faults(self.abilities, self.mods)
        yield from super().faults(book)
        yield from self.attack_faults([each.name for each in self.attacks])
        yield from self._spell_faults()
        yield from self._damage_faults(book)
        yield from self._body_faults(book)

    def _spell_faults(self) -> Iterator[Fault]:
        names, taken = [each.name for each in self.spells], [e.name for e in (*self.specials, *self.items)]
        yield from namesakes("spells", names, f"{self.name}'s spells, specials and items", taken=taken)
        known = list(map(slug, names))
        for key, lost in (("lost_spells", self.lost_spells), ("penance", self.penance)):
            for at, name in enumerate(lost):
                if name not in known:
                    message = f"{self.name} has no spell {quoted(name)}.{nearest(name, known)}"
                    yield Fault((key, at), message, warning=True)

    def _damage_faults(self, book: Mapping[str, Any]) -> Iterator[Fault]:
        tabled = [name for name in (*terms.TABLES, *book["crits"]) if name != terms.MISS]
        types = [*tabled, *terms.ELEMENTS, *terms.SOURCES.values(), terms.MUNDANE]
        for path, table in self.tables():
            if isinstance(table, Attack) and terms.plain_type(table.type) == terms.MISS:
                yield Fault((*path, "type"), '"miss" is the table of critical misses, and no damage type.')
            elif isinstance(table, Attack | Effect) and table.type:
                yield from type_faults((*path, "type"), table.type, types)
        defined = built_in(terms.NAME, "conditions")["conditions"] | book["conditions"]
        known = ["morale", "bleeding", "concussion", *defined, *types]
        for at, name in enumerate(self.immune):
            yield from misspelled(("immune", at), name, known, "condition or damage type")
        for key in ("resist", "vulnerable", "only_damaged_by"):
            for at, name in enumerate(getattr(self, key)):
                yield from misspelled((key, at), name, types)

    def _body_faults(self, book: Mapping[str, Any]) -> Iterator[Fault]:
        bodies = built_in_tables("bodies", "bodies") | decode(Tables, book["bodies"])
        if self.body not in bodies:
            yield from undefined(("body",), "body map", self.body, bodies)
            return
        parts = [slug(part.name) for part in bodies[self.body]]
        for part in self.parts:
            if part not in parts:
                hint = nearest(part, parts) or f" Expected {listed(parts)}."
                yield Fault(("parts", part), f"There is no body part {quoted(part)} to rename.{hint}")


class Rules(Schema):
    crit_tables: Annotated[Literal["named", "everyone", "none"], _KEYWORD] = "named"
    lighter: Flag = False
    grim_injuries: Flag = False
    torch: Annotated[Literal["real-time", "rounds"], _KEYWORD] = "real-time"


class Bonus(Schema):
    ac: Whole = 0
    attack: Whole = 0


class Condition(shared.ConditionSchema):
    advantage: list[RollName] = []
    disadvantage: list[RollName] = []
    attackers: Annotated[Literal["advantage", "disadvantage"], _KEYWORD] | None = None
    bonus: Bonus = Field(default_factory=Bonus)
    speed: Annotated[Literal["close", "none"], _KEYWORD] | None = None
    once: Flag = False
    loses_action: Flag = False
    flees: Flag = False
    ends_when_hurt: Flag = False

    @model_validator(mode="after")
    def _describe_itself(self) -> Self:
        """The screen shows a condition's text, so one that has none gets its figures in words."""
        words = (
            (self.advantage, f"advantage: {listed(self.advantage, 'and')}"),
            (self.disadvantage, f"disadvantage: {listed(self.disadvantage, 'and')}"),
            (self.attackers, f"attackers have {self.attackers}"),
            (self.once, "for one roll"),
            (self.bonus.ac, f"{signed(self.bonus.ac)} AC"),
            (self.bonus.attack, f"{signed(self.bonus.attack)} to hit"),
            (self.speed, f"speed {self.speed}"),
            (self.loses_action, "takes no action"),
            (self.flees, "flees when its turn comes"),
            (self.ends_when_hurt, "ends with damage"),
        )
        self.text = self.text or ", ".join(said for given, said in words if given)
        return self


class EncounterSchema(health.EncounterSchema[Effect]):
    rules: Rules = Field(default_factory=Rules)
    conditions: dict[Ref, Condition] = {}
    crits: dict[Ref, list[TableRow]] = {}
    bodies: dict[Ref, list[BodyPart]] = {}
    mishaps: list[Mishap] = []
    danger: Annotated[terms.Danger, _KEYWORD] = "safe"
    wandering: list[Wanderers] = []

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        for name, rows in self.crits.items():
            yield from table_faults(("crits", name), rows, f"The {name} table")
        for name, parts in self.bodies.items():
            yield from table_faults(("bodies", name), parts, f"The body map {name}")
        yield from wandering_faults(self.wandering)
        if self.mishaps:
            yield from table_faults(("mishaps",), self.mishaps, "The table of mishaps")
