"""The keys of a stat block with Health. Import this only from a game's own `schema` module."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Generic, Self

from pydantic import model_validator

from srtui.mechanics.clock import schema as clock
from srtui.mechanics.effects import schema as effects
from srtui.mechanics.effects.schema import E, WithEffectsSchema
from srtui.mechanics.map.schema import Map, Squares, square_faults
from srtui.schema.encounter import Fault
from srtui.schema.values import DiceText, Name, Natural, PositiveOrDice, Ref, Whole, within


class Attack(WithEffectsSchema[E], Generic[E]):
    name: Name
    damage: DiceText = "0"

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not {"damage", "effects", "text"} & self.model_fields_set:
            raise ValueError('an attack needs "damage", or "effects"')
        return self


class StatBlockSchema(effects.StatBlockSchema[E], Generic[E]):
    health: PositiveOrDice
    wounds: Natural = 0
    initiative: Annotated[Whole, within(-99, 99)] | None = None
    resist: list[Ref] = []
    vulnerable: list[Ref] = []
    square: Squares = []

    def faults(self, book: Mapping[str, Any]) -> Iterator[Fault]:
        yield from super().faults(book)
        yield from square_faults(("square",), self.square, book)


class EncounterSchema(clock.EncounterSchema[E], Generic[E]):
    hazards: dict[Ref, E] = {}
    map: Map | None = None

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        for name, hazard in self.hazards.items():
            if hazard.condition and hazard.condition[0].isdigit():
                message = (
                    f'A lone word is a condition. For damage, write {{ damage = "{hazard.condition}" }}.'
                )
                yield Fault(("hazards", name), message)
        if self.map:
            yield from self.map.faults(self.dump())
