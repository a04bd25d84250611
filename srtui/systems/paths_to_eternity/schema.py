"""What a Paths to Eternity file may hold."""

from collections.abc import Iterator, Mapping
from typing import Any, Self

from pydantic import Field, model_validator

from srtui.fight import schema
from srtui.fight.schema import Fault, Form, Name, Natural, Ref, Whole
from srtui.systems._health import schema as health
from srtui.words import nearest, quoted, slug, whole


class Rating(Form):
    shorthand = "rating"
    rating: Whole
    critical: Natural | None = None


class Attack(health.Attack):
    rating: Whole
    critical: Natural | None = None


class StatBlock(health.StatBlock):
    luck: Natural = 0
    daily_luck: Natural | None = None
    bonds: list[Name] = []
    invoked: list[Name] = []
    ratings: dict[Ref, Rating] = {}
    attacks: list[Attack] = []

    @model_validator(mode="after")
    def _each_day_starts_like_this_one(self) -> Self:
        if self.daily_luck is None:
            self.daily_luck = self.luck
        return self

    def faults(self, book: Mapping[str, Any]) -> Iterator[Fault]:
        yield from self.attack_faults(self.attacks)
        bonds = list(map(slug, self.bonds))
        for at, bond in enumerate(bonds):
            if not bond or bond in bonds[:at]:
                yield Fault(("bonds", at), f"Each of {self.name}'s Bonds needs a name of its own.")
        for at, name in enumerate(self.invoked):
            if slug(name) not in bonds:
                hint = nearest(name, self.bonds)
                yield Fault(("invoked", at), f"{self.name} has no Bond {quoted(name)}.{hint}", warning=True)
        for name in self.ratings:
            if whole(name) is not None:
                yield Fault(("ratings", name), f"A rating needs a name, and {name} is a number.")


class Rules(Form):
    """The game has no optional rules."""


class Condition(schema.ConditionForm):
    rating: Whole = 0
    attackers_rating: Whole = 0


class Book(schema.Book):
    rules: Rules = Field(default_factory=Rules)
    conditions: dict[Ref, Condition] = {}
