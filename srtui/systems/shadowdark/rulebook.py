"""An encounter's dials, tables and conditions, laid over the built-in ones."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from functools import cache
from itertools import accumulate
from typing import Literal, TypeVar

from srtui.engine.codec import decode, saved_fields
from srtui.game.built_in import built_in
from srtui.mechanics.effects.effect import Effect
from srtui.mechanics.health.state import HealthRulebook
from srtui.records import frozen, mutable
from srtui.systems.shadowdark import terms


@frozen(kw_only=True)
class RowEffect(Effect):
    """With the kinds that only a d100 table has: see docs/shadowdark-tables.md."""

    body: int = 0
    morale: bool = False
    down: bool = False
    slay: bool = False
    lower: str = ""
    by: int = 1
    who: str = ""
    check: str = ""
    """Saved fights and the built-in tables have these two for `to` and `save`."""

    def __post_init__(self) -> None:
        vars(self).update(to=self.to or self.who, save=self.save or self.check, who="", check="")


@frozen
class Row:
    """A row of a d100 table or of a body map. It runs from `start` up to the next row's."""

    start: int
    name: str
    text: str = ""
    effects: tuple[RowEffect, ...] = ()
    multiplier: int | None = None

    @property
    def body_dice(self) -> int:
        return max((each.body for effect in self.effects for each in effect.every()), default=0)

    def times(self, result: int) -> int:
        return self.multiplier or terms.multiplier(result)


@frozen
class Mishap:
    """A row of the d12 table. It runs from `start` up to the next row's."""

    start: int
    name: str
    text: str = ""
    effects: tuple[Effect, ...] = ()


@frozen
class Wanderers:
    """A row of the table of wandering creatures."""

    roll: tuple[int, int] | None = None
    weight: int = 1
    creature: str = ""
    count: int | str = 1
    text: str = ""


Tables = dict[str, tuple[Row, ...]]
R = TypeVar("R", Row, Mishap)


def row_at(among: Sequence[R], result: int) -> R:
    return max((row for row in among if row.start <= result), key=lambda row: row.start)


@cache
def built_in_tables(file: str, key: str) -> Tables:
    """Read when first needed, so that a fight opens quickly."""
    return decode(Tables, built_in(terms.NAME, file)[key])


@cache
def _built_in_mishaps() -> tuple[Mishap, ...]:
    return decode(tuple[Mishap, ...], built_in(terms.NAME, "mishaps")["mishaps"])


@frozen
class Trait:
    """What a condition means in this game, beyond the lost turns and bleeding that any game has."""

    advantage: Sequence[str] = ()
    disadvantage: Sequence[str] = ()
    attackers: str = ""
    bonus: Mapping[str, int] = field(default_factory=dict)
    speed: str = ""
    once: bool = False
    loses_action: bool = False
    flees: bool = False
    ends_when_hurt: bool = False


@mutable(kw_only=True)
class Rulebook(HealthRulebook):
    crit_tables: Literal["named", "everyone", "none"]
    lighter: bool
    grim_injuries: bool
    crits: Tables
    bodies: Tables
    mishaps: tuple[Mishap, ...] = ()
    torch: Literal["real-time", "rounds"] = "real-time"
    danger: terms.Danger = "safe"
    wandering: tuple[Wanderers, ...] = ()

    def __post_init__(self) -> None:
        self.bodies = built_in_tables("bodies", "bodies") | self.bodies
        self.table_names = tuple(dict.fromkeys([*terms.TABLES, *self.crits]))
        self.traits = {
            name: decode(Trait, {key: data[key] for key in data if key in saved_fields(Trait)})
            for name, data in (built_in(terms.NAME, "conditions")["conditions"] | self.conditions).items()
        }

    def table(self, name: str) -> tuple[Row, ...]:
        return self.crits.get(name) or built_in_tables(name, "crits")[name]

    @property
    def mishap_table(self) -> tuple[Mishap, ...]:
        return self.mishaps or _built_in_mishaps()

    @property
    def wandering_by_face(self) -> dict[int, Wanderers]:
        """By each row's highest face."""
        tops = accumulate(row.weight for row in self.wandering)
        return {row.roll[1] if row.roll else top: row for top, row in zip(tops, self.wandering, strict=True)}

    def mishap(self, face: int) -> Mishap:
        return row_at(self.mishap_table, face)

    def look_up(self, name: str, face: int) -> tuple[int, Row]:
        """The result that a d100 counts as under the dials, and its row."""
        result = min(face, terms.HIGHEST_LIGHT) if self.lighter else face
        if name == terms.MISS and not self.grim_injuries:
            result = min(result, terms.HIGHEST_MILD_MISS)
        return result, row_at(self.table(name), result)
