"""An encounter's rules and definitions, laid over the built-in ones."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import field, replace
from functools import cache, partial
from operator import attrgetter
from typing import Literal

from srtui.engine.codec import decode
from srtui.errors import Refusal
from srtui.game.built_in import built_in
from srtui.mechanics.clock.state import ClockRulebook
from srtui.mechanics.effects.effect import Effect, TimedCondition
from srtui.mechanics.map.state import MapRulebook
from srtui.mechanics.tasks.tasks import TaskRulebook
from srtui.records import frozen, mutable
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.prepared import DailyCheck, Hazard, PreparedFocus, ProlongedTest
from srtui.systems.shadowrealms.rules import damage_code
from srtui.systems.shadowrealms.rules.damage_code import DamageCode, DamageType
from srtui.systems.shadowrealms.rules.lineage import Heritage
from srtui.systems.shadowrealms.rules.power import Realm
from srtui.systems.shadowrealms.terms import FIVE_DICE_WORDS
from srtui.text.words import slug, title

NO_LOCATION = "any"
"""The key of the one critical table of a damage type that has no location."""
_start = attrgetter("start")


DAMAGE_TYPES = (
    DamageType("impaling", "Imp"),
    DamageType("piercing", "Pct"),
    DamageType("fire", "Fir"),
    DamageType("slashing", "Slh"),
    DamageType("bludgeoning", "Blg"),
    DamageType("cold", "Cld"),
    DamageType("lightning", "Ltn"),
    DamageType("acid", "Acd"),
    DamageType("psychic", "Psy", "insight", located=False),
    DamageType("spiritual", "Spr", "resolve", located=False),
)


@frozen
class Part:
    """A part of a body, and the location whose armor and critical table it uses."""

    name: str
    location: str


Anatomy = tuple[Part, ...]
"""The part for each face of the location die."""

HUMANOID: Anatomy = (
    Part("left leg", "legs"),
    Part("right leg", "legs"),
    *[Part("abdomen", "abdomen")] * 2,
    *[Part("chest", "chest")] * 3,
    Part("left arm", "arms"),
    Part("right arm", "arms"),
    Part("head", "head"),
)


@frozen
class Crit:
    """An entry of a critical table. It runs from `start` up to the next entry's."""

    start: int
    name: str
    text: str
    conditions: tuple[TimedCondition, ...] = ()
    fatigue: int = 0
    effects: tuple[Effect, ...] = ()


def damage_types(defined: Mapping[str, DamageType]) -> dict[str, DamageType]:
    """The built-in ones and a file's own, by name and by short form."""
    own = [replace(kind, name=name, short=kind.short or title(name)) for name, kind in defined.items()]
    by_name = {kind.name: kind for kind in (*DAMAGE_TYPES, *own)}
    return {slug(kind.short): by_name[kind.name] for kind in (*DAMAGE_TYPES, *own)} | by_name


@cache
def _built_in_crits(kind: str) -> dict[str, tuple[Crit, ...]]:
    try:
        tables = built_in(terms.NAME, f"crits/{kind}")["crits"][kind]
    except FileNotFoundError:
        why = f"The critical table for {kind} is empty. Add [[crits.{kind}]] entries, and reload."
        raise Refusal("bad-file", why) from None
    return decode(dict[str, tuple[Crit, ...]], {NO_LOCATION: tables} if isinstance(tables, list) else tables)


def _word(five_dice: bool, name: str) -> str:
    return title(FIVE_DICE_WORDS.get(name, name) if five_dice else name)


@frozen
class AnatomyRow(Part):
    start: int


@mutable(kw_only=True)
class Rulebook(ClockRulebook, MapRulebook, TaskRulebook, Heritage):
    edition: Literal["full-pool", "five-dice"]
    limit_breaks: tuple[int, ...]
    phase_step: int
    crit_effects: Literal["apply", "describe", "capped"]
    carry_phases: bool = False
    power_level: int | None = None
    tier: str | None = None
    damage_types: dict[str, DamageType]
    crits: dict[str, dict[str, tuple[Crit, ...]]]
    anatomies: dict[str, tuple[AnatomyRow, ...]]
    realms: dict[str, Realm] = field(default_factory=dict)
    tasks: Mapping[str, ProlongedTest] = field(default_factory=dict)
    hazards: dict[str, Hazard] = field(default_factory=dict)
    focuses: dict[str, PreparedFocus] = field(default_factory=dict)
    checks: tuple[DailyCheck, ...] = ()

    def __post_init__(self) -> None:
        self.five_dice = self.edition == "five-dice"
        self.word = cache(partial(_word, self.five_dice))
        """An attribute's or a save's label in this edition."""
        self.damage_types = damage_types(self.damage_types)
        self.hazards = {
            key: replace(each, name=each.name or title(key)) for key, each in self.hazards.items()
        }
        for tables in self.crits.values():
            tables |= {
                place: tuple(sorted(rows, key=lambda crit: crit.start)) for place, rows in tables.items()
            }

    def in_full(self, word: str) -> str:
        """A damage type's name, from its short form too. Any other word stays as it is."""
        return self.damage_types[word].name if word in self.damage_types else word

    def code(self, text: str) -> DamageCode:
        return damage_code.parse(text, self.damage_types)

    def anatomy(self, name: str | None) -> Anatomy:
        if not (rows := self.anatomies.get(name or "")):
            return HUMANOID
        reached = ([row for row in rows if row.start <= face] for face in range(1, len(HUMANOID) + 1))
        by_face = (max(some, key=lambda row: row.start) for some in reached)
        return tuple(Part(row.name, row.location) for row in by_face)

    def crit_table(self, kind: str, location: str | None) -> tuple[Crit, ...]:
        place = location or NO_LOCATION
        return self.crits.get(kind, {}).get(place) or _built_in_crits(kind)[place]

    def crit_cap(self, boxes: int) -> int | None:
        """The most that the critical sum counts as, after a blow of so many boxes."""
        return terms.CRIT_CAPS.get(boxes) if self.crit_effects == "capped" else None

    def crit(self, kind: str, location: str | None, total: int) -> Crit:
        table = self.crit_table(kind, location)
        return table[bisect_right(table, total, key=_start) - 1]
