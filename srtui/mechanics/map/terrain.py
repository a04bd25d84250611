"""A map as a game measures it. It answers for many squares at once, and remembers its answers."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Set
from functools import partial
from typing import NamedTuple

from srtui.mechanics.map.measure import STRAIGHT, distance
from srtui.memo import Memo
from srtui.text.display import Square

Zone = int
"""Some squares of one terrain, with a bit for each, so that `&`, `|` and `& ~` combine them in one step."""
_KEPT = 2048
"""How many answers of each kind it remembers."""


class Stride(NamedTuple):
    """A step to a neighbor, or from it."""

    to: Square
    cost: int
    """In half squares. Entering rough ground costs double."""
    slant: int
    """1 for a diagonal."""


class Terrain:
    def __init__(
        self,
        clear: Set[Square],
        rough: Set[Square],
        diagonal: int,
        neighbors: Callable[[Square], Iterable[Square]],
        in_sight: Callable[[Square, Square], bool],
    ) -> None:
        self.diagonal, self._neighbors = diagonal, neighbors
        # The spare column keeps a step sideways from wrapping round to the next row.
        self._width = max((x for x, _ in clear), default=0) + 2
        self._height = max((y for _, y in clear), default=0) + 1
        self.clear, self.rough = sum(map(self._bit, clear)), sum(map(self._bit, rough))
        self.bits = Memo[Square, Zone](lambda square: self._bit(square) if square in clear else 0)
        """The zone of one square. A wall's is empty."""
        self.steps = Memo(self._strides)
        self._views = Memo(partial(_View, self, in_sight), _KEPT)
        self._discs = Memo[tuple[Square, int], Zone](lambda key: self._disc(*key), _KEPT)
        self._spans = Memo(self._half_widths)

    def _bit(self, square: Square) -> Zone:
        return 1 << (square[1] * self._width + square[0])

    def zone(self, squares: Iterable[Square]) -> Zone:
        zone, bits = 0, self.bits
        for square in squares:
            zone |= bits[square]
        return zone

    def squares(self, zone: Zone) -> Iterator[Square]:
        while zone:
            place = zone.bit_length() - 1
            zone ^= 1 << place
            yield place % self._width, place // self._width

    def beside(self, zone: Zone) -> tuple[Zone, Zone]:
        """Where one straight step from it leads, and one diagonal."""
        row, clear = self._width, self.clear
        across, along = (zone << 1 | zone >> 1) & clear, (zone << row | zone >> row) & clear
        # A diagonal step needs a way round one of its two corners.
        return across | along, (across << row | across >> row | along << 1 | along >> 1) & clear

    def _strides(self, square: Square) -> tuple[Stride, ...]:
        slants = {to: int(to[0] != square[0] and to[1] != square[1]) for to in self._neighbors(square)}
        return tuple(Stride(to, self.diagonal if slant else STRAIGHT, slant) for to, slant in slants.items())

    def near(self, centers: Iterable[Square], most: int) -> Zone:
        """What is no further than this from one of them, walls or no walls."""
        zone = 0
        for center in centers:
            zone |= self._discs[center, most]
        return zone

    def in_range(self, end: Square, most: int | None) -> Zone:
        return self.clear if most is None else self._discs[end, most]

    def bearing_on(self, end: Square, most: int | None, among: Zone) -> Zone:
        """Those that have it in range and in sight."""
        return self._views[end].among(among & self.in_range(end, most))

    def any_bears_on(self, end: Square, most: int | None, among: Zone) -> bool:
        return self._views[end].any_of(among & self.in_range(end, most))

    def _disc(self, center: Square, radius: int) -> Zone:
        if not self.bits[center]:
            return 0
        (x, y), spans, zone = center, self._spans[radius], 0
        for row in range(max(0, y - radius), min(self._height, y + radius + 1)):
            first, last = max(0, x - spans[abs(row - y)]), min(self._width - 1, x + spans[abs(row - y)])
            zone |= self._bit((last + 1, row)) - self._bit((first, row))
        return zone & self.clear

    def _half_widths(self, radius: int) -> list[int]:
        """How far a disc reaches sideways, in each row from its middle one outward."""

        def apart(down: int, across: int) -> int:
            return distance((0, 0), (across, down), self.diagonal)

        rows = range(min(radius + 1, self._height))
        return [bisect_right(range(self._width), radius, key=partial(apart, down)) - 1 for down in rows]


class _View:
    """Which squares have one in sight. Each is tried when it is first asked about."""

    def __init__(self, terrain: Terrain, in_sight: Callable[[Square, Square], bool], end: Square) -> None:
        self._terrain, self._in_sight, self._end = terrain, in_sight, end
        self._untried, self._seeing = terrain.clear, 0

    def among(self, zone: Zone) -> Zone:
        if untried := zone & self._untried:
            for square in self._terrain.squares(untried):
                self._try(square)
        return zone & self._seeing

    def any_of(self, zone: Zone) -> bool:
        return bool(zone & self._seeing) or (
            bool(untried := zone & self._untried) and any(map(self._try, self._terrain.squares(untried)))
        )

    def _try(self, square: Square) -> bool:
        bit, sees = self._terrain.bits[square], self._in_sight(square, self._end)
        self._untried &= ~bit
        self._seeing |= bit if sees else 0
        return sees
