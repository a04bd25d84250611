"""Powers and Realms in a file."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, model_validator

from srtui.errors import Refusal
from srtui.mechanics.effects.schema import WithEffectsSchema
from srtui.schema.encounter import Fault, Schema, undefined
from srtui.schema.values import Name, Natural, Positive, Ref, Text
from srtui.systems.shadowrealms.rules import damage_code
from srtui.systems.shadowrealms.rules.power import MONITOR, REALMS
from srtui.systems.shadowrealms.schema.effects import Effect
from srtui.systems.shadowrealms.schema.parts import SaveName, TimedCondition
from srtui.text.words import slug


def _healing(value: Any) -> str:
    try:
        return str(damage_code.parse_healing(str(value)))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


class Power(WithEffectsSchema[Effect]):
    name: Name
    text: Text = ""
    level: Natural = 1
    tn: Natural | None = None
    skill: Ref | None = None
    against: SaveName | None = None
    save: SaveName | None = None
    damage: Text | None = None
    heal: Annotated[str, BeforeValidator(_healing, json_schema_input_type=str | int)] | None = None
    conditions: list[TimedCondition] = []
    range: Natural | None = None
    radius: Natural | None = None

    @model_validator(mode="after")
    def _aimed_or_area(self) -> Self:
        if self.against and self.radius is not None:
            raise ValueError("a power aimed against a save has one target; for an area, give it a save")
        return self


class Realm(Schema):
    """A caster's tie to a Realm."""

    name: Ref
    rating: Natural = 0
    points: Natural = 0
    full: Natural | None = None

    @model_validator(mode="after")
    def _starts_full(self) -> Self:
        if self.full is None:
            self.full = self.points
        return self


class RealmSchema(Schema):
    """What a Realm asks for each failed die."""

    pool: Name | None = None
    track: Name | None = None
    limit: Positive | None = None

    @model_validator(mode="after")
    def _one_price(self) -> Self:
        if (self.pool is None) == (self.track is None):
            raise ValueError('expected a pool that runs down or a track that fills, such as pool = "Faith"')
        if self.limit and (not self.track or slug(self.track) in MONITOR):
            raise ValueError("only a track of the Realm's own has a limit")
        return self


def realm_faults(
    name: str, realm: Realm | None, powers: Sequence[Power], book: Mapping[str, Any]
) -> Iterator[Fault]:
    if realm:
        yield from undefined(("realm", "name"), "Realm", realm.name, {**REALMS, **book.get("realms", {})})
    elif powers:
        example = 'realm = { name = "arcane", rating = 3 }'
        yield Fault(("powers",), f"{name} has powers but no Realm to pay. Add one, such as: {example}")
