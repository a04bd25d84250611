"""Distances. Walks are counted in half squares, since a diagonal step may cost one and a half."""

from srtui.text.display import Square

STRAIGHT = 2
"""A step, in half squares."""


def whole(halves: int) -> int:
    """In squares, rounded up."""
    return (halves + 1) // 2


def distance(one: Square, other: Square, diagonal: int = STRAIGHT) -> int:
    """Where a diagonal step counts so many half squares. All eight neighbors are at 1."""
    wide, high = abs(one[0] - other[0]), abs(one[1] - other[1])
    longer, shorter = (wide, high) if wide > high else (high, wide)
    if diagonal == STRAIGHT or longer == 1:
        return longer
    return whole(STRAIGHT * (longer - shorter) + diagonal * shorter)
