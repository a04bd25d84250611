"""The start of play, daily focuses and daily checks in a file."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, model_validator

from srtui.dice import expression
from srtui.game.built_in import built_in
from srtui.mechanics.clock.schema import Moment
from srtui.schema.encounter import Fault, Schema, undefined
from srtui.schema.values import DiceText, Flag, Name, Positive, Prose, Ref, Whole, keyword
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.schema.parts import AttributeName, Tn


class Start(Moment):
    mode: Annotated[Literal["narrative", "strategic", "tactical"], BeforeValidator(keyword)] = "tactical"


class Focus(Schema):
    attribute: AttributeName | None = None
    skill: Ref | None = None
    tn: Tn | None = None
    task: Ref | None = None


class Check(Schema):
    name: Name
    day: Positive = 1
    roll: DiceText | None = None
    on: Whole | None = None
    once: Flag = False
    hazard: Ref | None = None
    fight: Flag = False
    text: Prose = ""

    @model_validator(mode="after")
    def _can_come_up(self) -> Self:
        if (self.roll is None) != (self.on is None):
            raise ValueError(
                'give both a roll and the total that it happens on, such as roll = "1d6", on = 5'
            )
        if self.roll and self.on is not None and self.on > expression.parse(self.roll).highest:
            raise ValueError(f"{self.roll} never reaches {self.on}")
        return self


def day_faults(book: Mapping[str, Any]) -> Iterator[Fault]:
    for key, focus in book["focuses"].items():
        yield from undefined(("focuses", key, "task"), "task", focus.get("task"), book["tasks"])
        usual = built_in(terms.NAME, "focuses")["focuses"].get(key, {})
        rolls = usual | book["tasks"].get(focus.get("task"), {}) | focus
        if focus.get("task") in book["tasks"] and "attribute" not in rolls:
            yield Fault(("focuses", key), "A focus that feeds a task needs an attribute to roll.")
    names = set()
    for at, check in enumerate(book["checks"]):
        yield from undefined(("checks", at, "hazard"), "hazard", check.get("hazard"), book["hazards"])
        if check["name"] in names:
            yield Fault(("checks", at, "name"), "Each check needs a name of its own.")
        names.add(check["name"])
