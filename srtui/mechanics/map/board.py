"""The ground of a map, and its geometry. It knows nothing of who stands where."""

import re
from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from srtui.errors import Refusal
from srtui.text.display import Square, square_name
from srtui.text.words import quoted

FLOOR, WALL, ROUGH = "floor", "wall", "rough"
_SQUARE = re.compile(r"([A-Z]{1,2})([1-9][0-9]{0,2})")
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))


@dataclass(frozen=True)
class Ground:
    symbol: str
    kind: str = FLOOR
    name: str = ""
    hazard: str | None = None
    secret: bool = False

    @property
    def cost(self) -> int:
        """The movement that entering it takes."""
        return 2 if self.kind == ROUGH else 1


USUAL = {".": Ground("."), "#": Ground("#", WALL), "~": Ground("~", ROUGH)}


def parse_square(word: str) -> Square:
    if not (found := _SQUARE.fullmatch(word.strip().upper())):
        raise Refusal("bad-square", f"Expected a square such as C4, not {quoted(word)}.")
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(found[2]) - 1


def distance(one: Square, other: Square) -> int:
    """A diagonal step counts 1."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


@dataclass(frozen=True)
class Board:
    rows: tuple[str, ...]
    legend: tuple[Ground, ...] = ()
    party: tuple[str, ...] = ()
    enemies: tuple[str, ...] = ()
    """The squares on which each side starts."""

    @cached_property
    def grounds(self) -> dict[str, Ground]:
        return USUAL | {ground.symbol: ground for ground in self.legend}

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[1] < len(self.rows) and 0 <= square[0] < len(self.rows[square[1]])

    def __getitem__(self, square: Square) -> Ground:
        return self.grounds.get(self.rows[square[1]][square[0]], USUAL["."])

    def as_seen(self, sprung: Collection[Square]) -> "Board":
        """With plain floor for each secret square that hasn't been sprung."""

        def symbol(square: Square) -> str:
            return "." if self[square].secret and square not in sprung else self[square].symbol

        rows = ("".join(symbol((x, y)) for x in range(len(row))) for y, row in enumerate(self.rows))
        return Board(tuple(rows), self.legend)

    def squares(self) -> Iterator[Square]:
        return ((x, y) for y, row in enumerate(self.rows) for x in range(len(row)))

    def is_open(self, square: Square) -> bool:
        return square in self and self[square].kind != WALL

    def open_square(self, word: str) -> Square:
        """The square that a word names, which must be on the map and not a wall."""
        square = parse_square(word)
        if square not in self:
            last = square_name((len(self.rows[-1]) - 1, len(self.rows) - 1))
            raise Refusal(
                "bad-square", f"{square_name(square)} is off the map, which runs from A1 to {last}."
            )
        if not self.is_open(square):
            raise Refusal("bad-square", f"{square_name(square)} is a wall.")
        return square

    def _passes(self, one: Square, other: Square) -> bool:
        """Whether the way to a neighbor is open. Nothing gets between two walls that touch at a corner."""
        return self.is_open(other) and (self.is_open((one[0], other[1])) or self.is_open((other[0], one[1])))

    @cached_property
    def _neighbors(self) -> dict[Square, tuple[Square, ...]]:
        return {}

    def neighbors(self, square: Square) -> tuple[Square, ...]:
        if square not in self._neighbors:
            around = ((square[0] + across, square[1] + down) for across, down in _STEPS)
            self._neighbors[square] = tuple(other for other in around if self._passes(square, other))
        return self._neighbors[square]

    def outward(self, start: Square) -> Iterator[Square]:
        """It, and every square that can be walked to from it, the nearest first."""
        queue, seen = deque([start]), {start}
        while queue:
            yield (square := queue.popleft())
            queue += (fresh := [other for other in self.neighbors(square) if other not in seen])
            seen.update(fresh)

    def in_sight(self, one: Square, other: Square) -> bool:
        """Whether the straight line between their centers crosses no wall."""
        wide, high = abs(other[0] - one[0]), abs(other[1] - one[1])
        right, down = 1 if other[0] > one[0] else -1, 1 if other[1] > one[1] else -1
        here, columns, rows = one, 0, 0
        while here != other:
            # Which edge the line meets first; 0 where it runs through a corner.
            lean = (1 + 2 * columns) * high - (1 + 2 * rows) * wide
            columns += 1 if lean <= 0 else 0
            rows += 1 if lean >= 0 else 0
            there = (one[0] + right * columns, one[1] + down * rows)
            if not self._passes(here, there):
                return False
            here = there
        return True

    def area(self, center: Square, radius: int) -> set[Square]:
        """The squares that a burst fills. Walls shelter what is behind them."""
        near = (square for square in self.squares() if distance(center, square) <= radius)
        return {square for square in near if self.in_sight(center, square)}
