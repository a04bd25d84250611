"""The ground of a map, and its geometry. It knows nothing of who stands where."""

import re
from collections import deque
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from itertools import product
from typing import NamedTuple, Protocol

from srtui.errors import Refusal
from srtui.mechanics.map.search import Search
from srtui.mechanics.map.terrain import Terrain, Zone
from srtui.memo import Memo
from srtui.records import frozen
from srtui.text.display import Square, square_name
from srtui.text.words import quoted

FLOOR, WALL, ROUGH = "floor", "wall", "rough"
_SQUARE = re.compile(r"([A-Z]{1,2})([1-9][0-9]{0,2})")
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
_KEPT = 256
"""How many searches a board remembers, and how many areas."""


class Reach(NamedTuple):
    """How far an attack, a power or a spell carries."""

    most: int | None
    """None for all in sight."""
    ranged: bool = False
    best: int | None = None
    """The farthest with no penalty, if that is less than `most`."""
    least: int = 1
    """The nearest with no penalty."""


ADJACENT = Reach(1)


class Aimed(Protocol):
    """An attack, a power or a spell."""

    @property
    def extent(self) -> Reach: ...


@frozen
class Ground:
    symbol: str
    kind: str = FLOOR
    name: str = ""
    hazard: str | None = None
    secret: bool = False


USUAL = {".": Ground("."), "#": Ground("#", WALL), "~": Ground("~", ROUGH)}
UNSEEN = Ground(" ", WALL)
"""On a map that is drawn from what players know. No file can have this symbol in a row."""


def parse_square(word: str) -> Square:
    if not (found := _SQUARE.fullmatch(word.strip().upper())):
        raise Refusal("bad-square", f"Expected a square such as C4, not {quoted(word)}.")
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(found[2]) - 1


@frozen
class Board:
    rows: tuple[str, ...]
    legend: tuple[Ground, ...] = ()
    party: tuple[str, ...] = ()
    enemies: tuple[str, ...] = ()
    """The squares on which each side starts."""
    fog: bool = False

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

    @cached_property
    def open_squares(self) -> frozenset[Square]:
        return frozenset(square for square in self.squares() if self[square].kind != WALL)

    def is_open(self, square: Square) -> bool:
        return square in self.open_squares

    def open_square(self, word: str) -> Square:
        """The square that a word names, which must be on the map and not a wall."""
        square = parse_square(word)
        if UNSEEN in self.legend and (square not in self or self[square] == UNSEEN):
            raise Refusal("bad-square", f"Nobody has seen {square_name(square)}.")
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
        clear = self.open_squares
        return other in clear and ((one[0], other[1]) in clear or (other[0], one[1]) in clear)

    def neighbors(self, square: Square) -> list[Square]:
        around = ((square[0] + across, square[1] + down) for across, down in _STEPS)
        return [other for other in around if self._passes(square, other)]

    @cached_property
    def hazards(self) -> frozenset[Square]:
        return frozenset(square for square in self.squares() if self[square].hazard)

    @cached_property
    def plain_hazards(self) -> frozenset[Square]:
        """Those that are no secret."""
        return frozenset(square for square in self.hazards if not self[square].secret)

    @cached_property
    def terrains(self) -> Mapping[int, Terrain]:
        """By what a diagonal step counts, in half squares."""
        rough = {square for square in self.squares() if self[square].kind == ROUGH}
        return Memo(lambda slant: Terrain(self.open_squares, rough, slant, self.neighbors, self.in_sight))

    @cached_property
    def searches(self) -> Mapping[tuple[Terrain, Square, Zone, Zone], Search]:
        """By their arguments. A turn asks about the same ground several times."""
        return Memo(lambda key: Search(*key), _KEPT)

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

    @cached_property
    def _areas(self) -> Memo[tuple[Square, int], frozenset[Square]]:
        return Memo(lambda key: self._fill(*key), _KEPT)

    def area(self, center: Square, radius: int) -> frozenset[Square]:
        """The squares that a burst fills. Walls shelter what is behind them."""
        return self._areas[center, radius]

    def _fill(self, center: Square, radius: int) -> frozenset[Square]:
        wide, high = max(map(len, self.rows)), len(self.rows)
        columns = range(max(0, center[0] - radius), min(wide, center[0] + radius + 1))
        rows = range(max(0, center[1] - radius), min(high, center[1] + radius + 1))
        return frozenset(one for one in product(columns, rows) if one in self and self.in_sight(center, one))
