"""Which ground can be seen from a square."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

from srtui.mechanics.map.board import Board
from srtui.text.display import Square

Patch = tuple[int, ...]
"""Some squares: a number for each row, with a bit for each column."""
_AXES = [
    axes
    for across, down in product((1, -1), repeat=2)
    for axes in (((across, 0), (0, down)), ((0, down), (across, 0)))
]
"""For each eighth of the circle: a step outward, and a step sideways."""


def covers(patch: Patch, square: Square) -> bool:
    return square[1] < len(patch) and bool(patch[square[1]] >> square[0] & 1)


def widened(patch: Patch, board: Board, eyes: Iterable[Square]) -> Patch:
    """With all that can be seen from these squares."""
    for eye in eyes:
        patch = tuple(old | new for old, new in zip(patch, _seen_from(board, eye), strict=True))
    return patch


@lru_cache(maxsize=512)
def _seen_from(board: Board, eye: Square) -> Patch:
    rows = [0] * len(board.rows)
    rows[eye[1]] = 1 << eye[0]
    for outward, sideways in _AXES:
        for x, y in _eighth(board, eye, outward, sideways):
            rows[y] |= 1 << x
    return tuple(rows)


def _eighth(board: Board, eye: Square, outward: Square, sideways: Square) -> Iterator[Square]:
    """Each square that a line from the eye's center touches, up to and including the wall that stops it.

    So what is seen depends on nothing unseen. A beam is the lines between two slopes.
    """

    def at(depth: int, side: int) -> Square:
        return (
            eye[0] + depth * outward[0] + side * sideways[0],
            eye[1] + depth * outward[1] + side * sideways[1],
        )

    beams = [(1, 0.0, 1.0)]
    while beams:
        depth, low, high = beams.pop()
        for side in range(max(0, int(low * depth) - 1), depth + 1):
            first, last = (2 * side - 1) / (2 * depth + 1), (2 * side + 1) / (2 * depth - 1)
            if first > high or low > high:
                break
            if last < low:
                continue
            if (square := at(depth, side)) in board:
                yield square
            if not board.is_open(square):
                if low <= first:
                    beams.append((depth + 1, low, first))
                # Nothing is seen between two walls that touch at a corner.
                pinched = last == high and not board.is_open(at(depth - 1, side + 1))
                low = 2.0 if pinched else last
        if low <= high:
            beams.append((depth + 1, low, high))
