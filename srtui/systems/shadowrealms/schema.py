"""What a ShadowRealms file may hold."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from srtui import limits
from srtui.errors import Refusal
from srtui.fight import schema
from srtui.fight.schema import (
    DiceText,
    Fault,
    Flag,
    Form,
    Name,
    Natural,
    Positive,
    Ref,
    Text,
    Whole,
    keyword,
    within,
)
from srtui.systems.shadowrealms import damage_code, rulebook, terms
from srtui.words import listed, nearest, quoted, slug


def _game_word(word: Any) -> str:
    name = keyword(word)
    return terms.SYNONYMS.get(name, name)


AttributeName = Annotated[
    Literal[
        "might", "vitality", "stamina", "agility", "finesse", "quickness",
        "reason", "memory", "awareness", "intuition", "willpower", "presence",
    ],
    BeforeValidator(_game_word),
]  # fmt: skip
SaveName = Annotated[Literal["toughness", "reflexes", "insight", "resolve"], BeforeValidator(_game_word)]
LocationName = Annotated[Literal["head", "chest", "abdomen", "arms", "legs"], BeforeValidator(keyword)]
Pool = Annotated[Whole, within(0, limits.DICE)]
Boxes = Annotated[Whole, within(0, terms.BOXES)]


class Attributes(Form):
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


class Aspects(Form):
    body: Natural | None = None
    grace: Natural | None = None
    mind: Natural | None = None
    soul: Natural | None = None


class Modifiers(Form):
    synonyms = terms.SYNONYMS
    toughness: Whole = 0
    reflexes: Whole = 0
    insight: Whole = 0
    resolve: Whole = 0
    initiative: Whole = 0
    speed: Whole = 0


class Armor(Form):
    shorthand = "default"
    default: Whole = 0
    head: Whole | None = None
    chest: Whole | None = None
    abdomen: Whole | None = None
    arms: Whole | None = None
    legs: Whole | None = None


class Marks(Form):
    damage: Boxes = 0
    fatigue: Boxes = 0


class Attack(Form):
    name: Name
    attribute: AttributeName
    skill: Ref | None = None
    damage: Text


class Realm(Form):
    name: Ref
    rating: Natural = 0
    points: Natural = 0


def code_faults(path: schema.Path, code: str, book: Mapping[str, Any]) -> Iterator[Fault]:
    try:
        damage_code.parse(code, rulebook.damage_types(book))
    except Refusal as refusal:
        yield Fault(path, str(refusal))


class StatBlock(schema.StatBlock):
    synonyms = {"armour": "armor"}
    attributes: Attributes
    aspects: Aspects = Field(default_factory=Aspects)
    skills: dict[Ref, Annotated[Whole, within(0, 24)]] = {}
    expertise: dict[Ref, DiceText] = {}
    modifiers: Modifiers = Field(default_factory=Modifiers)
    armor: Armor = Field(default_factory=Armor)
    resist: dict[Ref, Whole] = {}
    immune: list[Ref] = []
    anatomy: Ref | None = None
    boxes: Marks = Field(default_factory=Marks)
    realm: Realm | None = None
    attacks: list[Attack] = []

    def skill_faults(self, path: schema.Path, skill: str | None) -> Iterator[Fault]:
        if skill and skill not in self.skills:
            hint = nearest(skill, self.skills) or " Add it to its skills."
            yield Fault(path, f"{self.name} has no skill {quoted(skill)}.{hint}")

    def faults(self, book: Mapping[str, Any]) -> Iterator[Fault]:
        kinds, names = rulebook.damage_types(book), set()
        for at, attack in enumerate(self.attacks):
            yield from self.skill_faults(("attacks", at, "skill"), attack.skill)
            yield from code_faults(("attacks", at, "damage"), attack.damage, book)
            if slug(attack.name) in names or not slug(attack.name):
                yield Fault(
                    ("attacks", at, "name"), f"Each of {self.name}'s attacks needs a name of its own."
                )
            names.add(slug(attack.name))
        for skill in self.expertise:
            yield from self.skill_faults(("expertise", skill), skill)
        typed: list[tuple[schema.Path, str]] = [(("resist", kind), kind) for kind in self.resist]
        for path, kind in typed + [(("immune", at), kind) for at, kind in enumerate(self.immune)]:
            if kind not in kinds:
                yield Fault(path, str(damage_code.unknown_type(kind, kinds)))
        anatomies = ["humanoid", *book["anatomies"]]
        if self.anatomy and self.anatomy not in anatomies:
            yield Fault(
                ("anatomy",), f"There is no anatomy {quoted(self.anatomy)}.{nearest(self.anatomy, anatomies)}"
            )


class Rules(Form):
    edition: Annotated[Literal["full-pool", "five-dice"], BeforeValidator(keyword)] = "full-pool"
    limit_breaks: list[Annotated[Whole, within(1, terms.BOXES)]] = [4, 8, 12]
    phase_step: Annotated[Whole, within(1, terms.PHASES)] = 6
    crit_effects: Annotated[Literal["apply", "describe"], BeforeValidator(keyword)] = "apply"


class Condition(schema.ConditionForm):
    tn: Whole = 0
    advantage: Natural = 0
    disadvantage: Natural = 0
    attackers_advantage: Whole = 0
    modifiers: Modifiers = Field(default_factory=Modifiers)


class TimedCondition(Form):
    shorthand = "name"
    name: Ref
    turns: Positive | None = None
    rounds: Positive | None = None

    @model_validator(mode="after")
    def _one_duration(self) -> Self:
        if self.turns and self.rounds:
            raise ValueError("give turns or rounds, but not both")
        return self


class Crit(Form):
    start: Positive = Field(alias="from")
    name: Name
    text: Text = ""
    conditions: list[TimedCondition] = []
    fatigue: Natural = 0


class CritTables(Form):
    """By location; or, for a damage type that has none, just the entries."""

    shorthand = rulebook.NO_LOCATION
    any: list[Crit] | None = None
    head: list[Crit] | None = None
    chest: list[Crit] | None = None
    abdomen: list[Crit] | None = None
    arms: list[Crit] | None = None
    legs: list[Crit] | None = None


class DamageType(Form):
    short: Name | None = None
    rating: SaveName = "toughness"
    located: Flag = True


class BodyPart(Form):
    start: Annotated[Whole, within(1, 10)] = Field(alias="from")
    name: Name
    location: LocationName


def _band_faults(path: schema.Path, starts: list[int], table: str, unit: str) -> Iterator[Fault]:
    if min(starts, default=0) != 1:
        first = (starts.index(min(starts)), "from") if starts else ()
        yield Fault((*path, *first), f"{table} leaves a {unit} of 1 uncovered: one entry needs from = 1.")
    seen = set()
    for at, start in enumerate(starts):
        if start in seen:
            yield Fault((*path, at, "from"), f"{table} has two entries from {start}.")
        seen.add(start)


class Book(schema.Book):
    rules: Rules = Field(default_factory=Rules)
    conditions: dict[Ref, Condition] = {}
    damage_types: dict[Ref, DamageType] = {}
    crits: dict[Ref, CritTables] = {}
    anatomies: dict[Ref, list[BodyPart]] = {}

    def faults(self) -> Iterator[Fault]:
        kinds = rulebook.damage_types(
            {"damage_types": {name: k.dump() for name, k in self.damage_types.items()}}
        )
        for name, tables in self.crits.items():
            if name not in kinds:
                yield Fault(("crits", name), str(damage_code.unknown_type(name, kinds)))
            elif kinds[name].name != name:
                yield Fault(("crits", name), f"Name the damage type in full here: crits.{kinds[name].name}.")
            else:
                yield from _table_faults(kinds[name], tables)
        built_in = {(kind.name, kind.located) for kind in rulebook.DAMAGE_TYPES}
        for name, kind in self.damage_types.items():
            if (name, kind.located) in built_in:
                continue
            if name not in self.crits:
                yield Fault(("damage_types", name), f"The damage type {quoted(name)} has no critical table.")
            elif kind.located and (
                bare := [p for p in terms.LOCATIONS if getattr(self.crits[name], p) is None]
            ):
                yield Fault(
                    ("crits", name), f"The critical tables for {name} leave {listed(bare, 'and')} uncovered."
                )
        for name, parts in self.anatomies.items():
            yield from _band_faults(
                ("anatomies", name), [p.start for p in parts], f"The anatomy {name}", "roll"
            )


def _table_faults(kind: rulebook.DamageType, tables: CritTables) -> Iterator[Fault]:
    for place in (rulebook.NO_LOCATION, *terms.LOCATIONS):
        if (entries := getattr(tables, place)) is None:
            continue
        path, located = ("crits", kind.name, place), place != rulebook.NO_LOCATION
        if located != kind.located:
            right = f"crits.{kind.name}.head and so on" if kind.located else f"crits.{kind.name}"
            yield Fault(
                path, f"{kind.name} damage has {'a' if kind.located else 'no'} location. Write [[{right}]]."
            )
        else:
            table = f"The critical table for {kind.name}" + (f" to the {place}" if located else "")
            yield from _band_faults(path, [entry.start for entry in entries], table, "sum")
