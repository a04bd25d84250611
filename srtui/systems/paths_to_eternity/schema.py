"""What a Paths to Eternity file may hold."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from srtui.engine.encounter import Entrant
from srtui.mechanics.effects import schema as effects
from srtui.mechanics.health import schema as health
from srtui.mechanics.map.schema import Reaching
from srtui.schema import encounter as shared
from srtui.schema.encounter import Fault, Path, Schema, namesakes
from srtui.schema.values import Name, Natural, Ref, Whole
from srtui.systems.paths_to_eternity.rules.roll import UNRATED
from srtui.text.words import nearest, quoted, slug, whole


class Rating(Schema):
    shorthand = "rating"
    rating: Whole
    critical: Natural | None = None


def _rating_name(word: Any) -> Any:
    if whole(str(word)) is not None:
        raise ValueError(f'expected the name of a rating, such as "dodge", not {word}')
    return word


def _no_dc(value: object) -> None:
    raise ValueError("this game has none. A save is a check under the target's own rating, so leave it out")


def _saves(data: object, path: Path) -> Iterator[tuple[Path, str]]:
    """Where each save is in some attacks, specials or effects, and the rating that it names."""
    if isinstance(data, list):
        for at, each in enumerate(data):
            yield from _saves(each, (*path, at))
    elif isinstance(data, dict):
        yield from [((*path, "save"), data["save"])] if "save" in data else ()
        for key in ("attacks", "specials", "items", "loot", "effects", "success", "failure", "instead"):
            yield from _saves(data.get(key), (*path, key))


class Effect(effects.EffectSchema):
    save: Annotated[Ref, BeforeValidator(_rating_name)] | None = None
    dc: SkipJsonSchema[Annotated[None, BeforeValidator(_no_dc)]] = None


class Attack(health.Attack[Effect], Reaching):
    rating: Whole
    critical: Natural | None = None
    type: Ref | None = None


class StatBlockSchema(health.StatBlockSchema[Effect]):
    speed: Natural | None = None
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
        yield from super().faults(book)
        yield from self.attack_faults([each.name for each in self.attacks])
        yield from namesakes("bonds", self.bonds, f"{self.name}'s Bonds", field=())
        for at, name in enumerate(self.invoked):
            if slug(name) not in map(slug, self.bonds):
                hint = nearest(name, self.bonds)
                yield Fault(("invoked", at), f"{self.name} has no Bond {quoted(name)}.{hint}", warning=True)
        for name in self.ratings:
            if whole(name) is not None:
                yield Fault(("ratings", name), f"A rating needs a name, and {name} is a number.")

    @classmethod
    def faults_among(
        cls, entrants: Sequence[Entrant], book: Mapping[str, Any]
    ) -> Iterator[tuple[int | None, Fault]]:
        blocks: list[Mapping[str, Any]] = [entrant.block for entrant in entrants]
        rated = {name for block in blocks for name in block["ratings"]}
        for at, owner in [*enumerate(blocks), (None, book)] if blocks else ():
            for path, name in _saves(owner, ()):
                if name not in rated:
                    message = f"Nobody has a rating {quoted(name)}, so all would save under {UNRATED}."
                    yield at, Fault(path, message + nearest(name, sorted(rated)), warning=True)


class Rules(Schema):
    """The game has no optional rules."""


class Condition(shared.ConditionSchema):
    rating: Whole = 0
    attackers_rating: Whole = 0
    speed: Whole = 0


class EncounterSchema(health.EncounterSchema[Effect]):
    rules: Rules = Field(default_factory=Rules)
    conditions: dict[Ref, Condition] = {}
