"""A map in a file."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, model_validator

from srtui.engine.codec import decode
from srtui.engine.encounter import SIDES
from srtui.errors import Refusal
from srtui.mechanics.map.board import FLOOR, USUAL, WALL, Board, parse_square
from srtui.schema.encounter import Fault, Path, Schema, undefined
from srtui.schema.values import Flag, Positive, Ref, Text, keyword
from srtui.text.display import square_name
from srtui.text.words import quoted

LONGEST_SIDE = 99


def _square(word: str) -> str:
    try:
        return square_name(parse_square(word))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


def _symbol(text: str) -> str:
    if len(text) != 1 or unicodedata.east_asian_width(text) in "WF" or unicodedata.category(text)[0] in "MC":
        raise ValueError(f"expected one narrow character, not {quoted(text)}")
    return text


def _words(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _lines(value: Any) -> Any:
    return [line for line in value.splitlines() if line.strip()] if isinstance(value, str) else value


Squares = Annotated[
    list[Annotated[Text, AfterValidator(_square)]],
    BeforeValidator(_words, json_schema_input_type=str | list[str]),
]
Row = Annotated[Text, AfterValidator(lambda row: row.replace(" ", ""))]


class Ground(Schema):
    symbol: Annotated[Text, AfterValidator(_symbol)]
    kind: Annotated[Literal["floor", "wall", "rough"], BeforeValidator(keyword)] = "floor"
    name: Text = ""
    hazard: Ref | None = None
    secret: Flag = False

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.hazard and self.kind == WALL:
            raise ValueError("nobody enters a wall, so it can't be a hazard")
        if self.secret and not (self.hazard and self.kind == FLOOR):
            raise ValueError("only a hazard on plain floor can be secret")
        return self


class Map(Schema):
    rows: Annotated[list[Row], BeforeValidator(_lines, json_schema_input_type=str | list[str])]
    legend: list[Ground] = []
    party: Squares = []
    enemies: Squares = []
    fog: Flag = False

    def faults(self, book: Mapping[str, Any]) -> Iterator[Fault]:
        symbols: set[str] = set()
        for at, ground in enumerate(self.legend):
            yield from undefined(("map", "legend", at, "hazard"), "hazard", ground.hazard, book["hazards"])
            if ground.symbol in symbols:
                yield Fault(("map", "legend", at, "symbol"), f"The legend has {quoted(ground.symbol)} twice.")
            symbols.add(ground.symbol)
        if not self.rows or not 0 < len(self.rows[0]) <= LONGEST_SIDE or len(self.rows) > LONGEST_SIDE:
            yield Fault(("map", "rows"), f"A map has from 1 to {LONGEST_SIDE} rows, and as many columns.")
            return
        for y, row in enumerate(self.rows):
            if len(row) != len(self.rows[0]):
                widths = f"{len(row)} squares, but the first has {len(self.rows[0])}"
                yield Fault(("map", "rows", y), f"Row {y + 1} of the map has {widths}.")
            for x, symbol in enumerate(row):
                if symbol not in symbols and symbol not in USUAL:
                    symbols.add(symbol)
                    where = f"{quoted(symbol)} at {square_name((x, y))}"
                    yield Fault(("map", "rows", y), f"The map has {where}, but its legend doesn't.")
        for side in SIDES:
            yield from square_faults(("map", side), getattr(self, side), book)


def square_faults(path: Path, squares: Sequence[str], book: Mapping[str, Any]) -> Iterator[Fault]:
    """Without a map a square means nothing, so that one party file can serve every encounter."""
    rows = book.get("map", {}).get("rows", ())
    if not squares or len(set(map(len, rows))) != 1:
        return
    board = decode(Board, book["map"])
    for at, name in enumerate(squares):
        try:
            board.open_square(name)
        except Refusal as refusal:
            yield Fault((*path, at), str(refusal))


class Reaching(Schema):
    """The keys of an attack whose distances are numbers."""

    reach: Positive | None = None
    range: Positive | None = None

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if self.reach and self.range:
            raise ValueError("give a reach for a melee attack or a range for a ranged one, but not both")
        return self
