"""An encounter's rules and definitions."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from srtui.mechanics.effects import schema as effects
from srtui.mechanics.map.schema import Map
from srtui.schema import encounter as shared
from srtui.schema.encounter import Fault, Schema
from srtui.schema.values import Flag, Name, Natural, Positive, Ref, Text, Whole, keyword, within
from srtui.systems.shadowrealms import rulebook, terms
from srtui.systems.shadowrealms.rules import damage_code
from srtui.systems.shadowrealms.schema.effects import Effect, effect_faults
from srtui.systems.shadowrealms.schema.lineage import Bloodline, Scion, Trait, definition_faults
from srtui.systems.shadowrealms.schema.modes import Check, Focus, Start, day_faults
from srtui.systems.shadowrealms.schema.parts import (
    LocationName,
    Modifiers,
    SaveName,
    TierName,
    TimedCondition,
    damage_types,
)
from srtui.systems.shadowrealms.schema.powers import RealmSchema
from srtui.systems.shadowrealms.schema.trials import Hazard, Task
from srtui.text.words import listed, quoted, slug


class Rules(Schema):
    edition: Annotated[Literal["full-pool", "five-dice"], BeforeValidator(keyword)] = "full-pool"
    limit_breaks: list[Annotated[Whole, within(1, terms.BOXES)]] = [4, 8, 12]
    phase_step: Annotated[Whole, within(1, terms.PHASES)] = 6
    crit_effects: Annotated[Literal["apply", "describe", "capped"], BeforeValidator(keyword)] = "apply"
    carry_phases: Flag = False
    power_level: Whole | None = None
    tier: TierName | None = None


class Condition(shared.ConditionSchema):
    tn: Whole = 0
    advantage: Natural = 0
    disadvantage: Natural = 0
    attackers_advantage: Whole = 0
    modifiers: Modifiers = Field(default_factory=Modifiers)


class Crit(effects.WithEffectsSchema[Effect]):
    start: Positive = Field(alias="from")
    name: Name
    text: Text = ""
    conditions: list[TimedCondition] = []
    fatigue: Natural = 0


class CritTables(Schema):
    """By location; or, for a damage type that has none, just the entries."""

    shorthand = rulebook.NO_LOCATION
    any: list[Crit] | None = None
    head: list[Crit] | None = None
    chest: list[Crit] | None = None
    abdomen: list[Crit] | None = None
    arms: list[Crit] | None = None
    legs: list[Crit] | None = None


class DamageType(Schema):
    short: Name | None = None
    rating: SaveName = "toughness"
    located: Flag = True


class BodyPart(Schema):
    start: Annotated[Whole, within(1, 10)] = Field(alias="from")
    name: Name
    location: LocationName


def _band_faults(path: shared.Path, starts: list[int], table: str, unit: str) -> Iterator[Fault]:
    if min(starts, default=0) != 1:
        first = (starts.index(min(starts)), "from") if starts else ()
        yield Fault((*path, *first), f"{table} leaves a {unit} of 1 uncovered: one entry needs from = 1.")
    seen = set()
    for at, start in enumerate(starts):
        if start in seen:
            yield Fault((*path, at, "from"), f"{table} has two entries from {start}.")
        seen.add(start)


class EncounterSchema(effects.EncounterSchema[Effect]):
    rules: Rules = Field(default_factory=Rules)
    conditions: dict[Ref, Condition] = {}
    damage_types: dict[Ref, DamageType] = {}
    crits: dict[Ref, CritTables] = {}
    anatomies: dict[Ref, list[BodyPart]] = {}
    realms: dict[Ref, RealmSchema] = {}
    bloodlines: dict[Ref, Bloodline] = {}
    scions: dict[Ref, Scion] = {}
    traits: dict[Ref, Trait] = {}
    tasks: dict[Ref, Task] = {}
    hazards: dict[Ref, Hazard] = {}
    start: Start | None = None
    focuses: dict[Ref, Focus] = {}
    checks: list[Check] = []
    map: Map | None = None

    def faults(self) -> Iterator[Fault]:
        book = self.dump()
        yield from super().faults()
        yield from effect_faults(self, book)
        yield from self._damage_faults(book)
        yield from definition_faults(book)
        yield from day_faults(book)
        yield from self.map.faults(book) if self.map else ()
        for name, hazard in self.hazards.items():
            yield from hazard.faults(("hazards", name), book)

    def _short_form_faults(self, kinds: Mapping[str, damage_code.DamageType]) -> Iterator[Fault]:
        """Only warnings, since a file that has been played this way must still open."""

        def clash(path: shared.Path, word: str, what: str) -> Fault:
            message = f"In a damage code, {quoted(word)} {what}. Choose another."
            return Fault(("damage_types", *path), message, warning=True)

        shorts = {slug(kind.short): kind.name for kind in rulebook.DAMAGE_TYPES}
        for name, kind in self.damage_types.items():
            if name in shorts:
                yield clash((name,), name, f"now means {name}, and no longer {shorts[name]}")
            if not kind.short or (short := slug(kind.short)) == name:
                continue
            if kinds[short].name == short:
                yield clash((name, "short"), kind.short, f"means {short}, and never {name}")
            elif shorts.get(short, name) != name:
                yield clash((name, "short"), kind.short, f"now means {name}, and no longer {shorts[short]}")
            else:
                shorts[short] = name

    def _damage_faults(self, book: Mapping[str, Any]) -> Iterator[Fault]:
        kinds = damage_types(book)
        for name, tables in self.crits.items():
            if name not in kinds:
                yield Fault(("crits", name), str(damage_code.unknown_type(name, kinds)), misses=name)
            elif kinds[name].name != name:
                yield Fault(("crits", name), f"Name the damage type in full here: crits.{kinds[name].name}.")
            else:
                yield from _table_faults(kinds[name], tables)
        yield from self._short_form_faults(kinds)
        built_in = {(kind.name, kind.located) for kind in rulebook.DAMAGE_TYPES}
        for name, kind in self.damage_types.items():
            if (name, kind.located) in built_in:
                continue
            if name not in self.crits:
                message = f"The damage type {quoted(name)} has no critical table."
                yield Fault(("damage_types", name), message, misses=name)
            elif not kind.located and self.crits[name] == CritTables():
                # Only a warning, since an effect's boxes of this type roll no critical.
                message = f"The critical table for {name} is empty. An attack needs [[crits.{name}]] entries."
                yield Fault(("crits", name), message, warning=True)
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


def _table_faults(kind: damage_code.DamageType, tables: CritTables) -> Iterator[Fault]:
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
