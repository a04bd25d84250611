"""The kinds of value that a file may hold, each read as forgivingly as is safe."""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator, GetPydanticSchema
from pydantic_core.core_schema import (
    CoreSchema,
    bool_schema,
    int_schema,
    no_info_after_validator_function,
    no_info_before_validator_function,
    str_schema,
    union_schema,
)

from srtui import limits
from srtui.dice import expression
from srtui.errors import Refusal
from srtui.records import frozen
from srtui.text.words import clean, clean_lines, listed, nearest, quoted, slug, whole

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails


def _whole(value: Any) -> int:
    number = whole(value) if isinstance(value, str) else value
    if type(number) is not int:
        raise ValueError(f"expected a whole number, not {shown(value)}")
    return number


def _flag(value: Any) -> bool:
    words = {"true": True, "yes": True, "false": False, "no": False}
    flag = words.get(value.strip().lower()) if isinstance(value, str) else value
    if not isinstance(flag, bool):
        raise ValueError(f"expected true or false, not {shown(value)}")
    return flag


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(f"expected text in quotes, not {shown(value)}")
    return value


def _filled(text: str) -> str:
    if not text:
        raise ValueError("expected a name, but this is blank")
    return text


def dice_text(value: Any) -> str:
    try:
        return str(expression.parse(value if isinstance(value, str) else str(_whole(value))))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


def _amount(value: Any, least: int) -> int | str:
    """A number as a number, and dice as text."""
    if not isinstance(value, str) or whole(value) is not None:
        return Range(least, limits.NUMBER)(_whole(value))
    dice = expression.parse(dice_text(value))
    Range(least, limits.NUMBER)(dice.highest)
    return str(dice) if dice.terms else dice.bonus


def _count(value: Any) -> int | str:
    if type(value) not in (int, str):
        raise ValueError(f'expected a whole number, or dice such as "1d4+1", not {shown(value)}')
    huge = type(value) is int and value > limits.COMBATANTS
    count = None if huge else expression.parse(dice_text(value))
    if not count or count.explodes or count.highest > limits.COMBATANTS:
        raise ValueError(f"the limit is {limits.COMBATANTS:,} combatants")
    if count.lowest < 0 or count.highest < 1:
        raise ValueError(f"expected a count of 1 or more, not {shown(value)}")
    return str(count) if count.terms else count.bonus


def shown(value: Any) -> str:
    """A value as the file has it, for a message."""
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return quoted(value) if isinstance(value, str) else str(value).lower()[:40]


def explained(error: "ErrorDetails") -> str:
    """What is wrong with a value, in words that can follow its key and a colon."""
    kind, facts, given = error["type"], error.get("ctx", {}), shown(error["input"])
    if kind == "literal_error":
        choices = re.findall(r"'([^']*)'", facts["expected"])
        hint = nearest(str(error["input"]), choices)
        return f"expected {listed(choices) or facts['expected']}, not {given}.{hint}"
    if kind == "list_type":
        return f"expected a list in [ ], not {given}."
    if kind in ("dict_type", "model_type"):
        return f"expected a table in {{ }}, not {given}."
    if kind == "greater_than_equal":
        return f"expected {facts['ge']:,} or more, not {given}."
    if kind == "less_than_equal":
        return f"{given} is over the limit of {facts['le']:,}."
    message = "this is missing" if kind == "missing" else error["msg"].removeprefix("Value error, ")
    return message if message.endswith((".", "?")) else f"{message}."


def keyword(word: Any) -> str:
    """For `Annotated[Literal[...], BeforeValidator(keyword)]`."""
    return slug(_text(word))


def _read_by(read: Callable[[Any], Any], result: Callable[[], CoreSchema]) -> GetPydanticSchema:
    """As `BeforeValidator`, which would inspect the function and the type again for each key that uses it."""
    return GetPydanticSchema(lambda kind, build: no_info_before_validator_function(read, result()))


def _number(least: int) -> GetPydanticSchema:
    return _read_by(_whole, partial(int_schema, ge=least, le=limits.NUMBER))


def _number_or_dice() -> CoreSchema:
    return union_schema([int_schema(), str_schema()])


Whole = Annotated[int, _number(least=-limits.NUMBER)]

Natural = Annotated[int, _number(least=0)]

Positive = Annotated[int, _number(least=1)]

Flag = Annotated[bool, _read_by(_flag, bool_schema)]

Text = Annotated[str, _read_by(lambda value: clean(_text(value)), str_schema)]

Name = Annotated[str, _read_by(lambda value: _filled(clean(_text(value))), str_schema)]

Prose = Annotated[str, _read_by(lambda value: clean_lines(_text(value)), str_schema)]

Ref = Annotated[str, _read_by(lambda value: _filled(keyword(value)), str_schema)]
"""An id, or a reference to one. As a `dict`'s key type, it makes the keys ids."""

DiceText = Annotated[str, BeforeValidator(dice_text, json_schema_input_type=str | int)]
Count = Annotated[int | str, _read_by(_count, _number_or_dice)]
NaturalOrDice = Annotated[int | str, _read_by(partial(_amount, least=0), _number_or_dice)]
PositiveOrDice = Annotated[int | str, _read_by(partial(_amount, least=1), _number_or_dice)]


@frozen
class Range:
    low: int
    high: int

    def __call__(self, number: int) -> int:
        if not self.low <= number <= self.high:
            raise ValueError(f"expected a number from {self.low:,} to {self.high:,}, not {number}")
        return number


def within(low: int, high: int) -> Any:
    """For `Annotated[Whole, within(1, 24)]`."""
    check = Range(low, high)
    return GetPydanticSchema(lambda kind, build: no_info_after_validator_function(check, build(kind)))
