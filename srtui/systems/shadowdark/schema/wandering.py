"""The validating model for a table of wandering creatures."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, model_validator

from srtui.schema.encounter import Defined, Fault, Path, Schema, undefined
from srtui.schema.values import Count, Prose, Ref, Whole, shown, within

_LARGEST_DIE = 1000


def _faces(value: Any) -> tuple[int, int]:
    found = re.fullmatch(r" *([0-9]{1,4}) *(?:[-–] *([0-9]{1,4}) *)?", str(value))
    low, high = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not 1 <= low <= high <= _LARGEST_DIE:
        raise ValueError(
            f'expected a face or a range such as "1-3", up to {_LARGEST_DIE:,}, not {shown(value)}'
        )
    return low, high


class Wanderers(Schema):
    shorthand = "creature"
    roll: Annotated[tuple[int, int], BeforeValidator(_faces, json_schema_input_type=str | int)] | None = None
    weight: Annotated[Whole, within(1, 100)] | None = None
    creature: Ref | None = None
    count: Count | None = None
    text: Prose = ""

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.roll and self.weight:
            raise ValueError("give roll or weight, but not both")
        if not self.creature and not self.text:
            raise ValueError("expected a creature, text for a cue, or both")
        if self.count and not self.creature:
            raise ValueError("count goes only with creature")
        return self

    def faults_at(self, path: Path, top: Schema, defined: Defined) -> Iterator[Fault]:
        yield from undefined((*path, "creature"), "creature", self.creature, defined.creatures)


def wandering_faults(rows: Sequence[Wanderers]) -> Iterator[Fault]:
    ranges = sorted((row.roll, at) for at, row in enumerate(rows) if row.roll)
    if ranges and (without := [at for at, row in enumerate(rows) if not row.roll]):
        yield Fault(
            ("wandering", without[0]), "Give every row of the wandering table a roll, or none of them."
        )
        return
    covered = 0
    for (low, high), at in ranges:
        if low > covered + 1:
            yield Fault(("wandering", at, "roll"), f"The wandering table has no row for {covered + 1}.")
        elif low <= covered:
            yield Fault(("wandering", at, "roll"), f"The wandering table has two rows for {low}.")
        covered = max(covered, high)
