"""A file's `start`. Import this only from a game's own `schema` module."""

from typing import Annotated, Any, Generic, Literal

from pydantic import BeforeValidator

from srtui.mechanics.clock import times
from srtui.mechanics.effects import schema as effects
from srtui.mechanics.effects.schema import E
from srtui.schema.encounter import Schema
from srtui.schema.values import Positive, keyword, shown


def _time(value: Any) -> str:
    if (seconds := times.of_day(str(value))) is None:
        raise ValueError(f'expected a time such as "18:30", not {shown(value)}')
    return times.hour(seconds)


class Moment(Schema):
    """A `start` without its mode, for a game that has modes of its own."""

    shorthand = "mode"
    day: Positive = 1
    time: Annotated[str, BeforeValidator(_time)] = times.MORNING


class Start(Moment):
    mode: Annotated[Literal["narrative", "tactical"], BeforeValidator(keyword)] = "tactical"


class EncounterSchema(effects.EncounterSchema[E], Generic[E]):
    start: Start | None = None
