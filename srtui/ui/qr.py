"""A QR code in a terminal's cells."""

from functools import lru_cache
from itertools import zip_longest
from typing import Literal

import segno
from rich.style import Style
from rich.text import Text

from srtui.records import frozen

Ink = Literal["black on white", "for a dark background", "for a light background"]
"""Without colors, only the user knows what the background is."""

_QUIET_ZONES = (4, 3, 2)
"""In modules. The standard asks for the first, and phones do with the last."""
_BLACK, _WHITE = "#000000", "#ffffff"
_HALVES = ((False, False), (False, True), (True, False), (True, True))
_PAINTED = {
    # A background fills its cell, where a block may leave a gap between lines.
    (upper, lower): (
        " " if upper == lower else "▄",
        Style(color=_BLACK if lower else _WHITE, bgcolor=_BLACK if upper else _WHITE),
    )
    for upper, lower in _HALVES
}
_IN_THE_TEXTS_COLOR = dict(
    zip(_HALVES, ((" ", Style()), ("▄", Style()), ("▀", Style()), (" ", Style(reverse=True))), strict=True)
)


@lru_cache(maxsize=16)
def _modules(text: str) -> list[list[bool]]:
    """True is dark."""
    return [[bool(module) for module in row] for row in segno.make_qr(text, error="L").matrix]


@frozen
class Code:
    text: str
    ascii_only: bool
    """With no half blocks, a module takes two whole cells."""
    quiet: int = _QUIET_ZONES[0]

    @property
    def size(self) -> tuple[int, int]:
        """In columns and rows."""
        side = len(_modules(self.text)) + 2 * self.quiet
        return (2 * side, side) if self.ascii_only else (side, (side + 1) // 2)

    def within(self, columns: int, rows: int) -> "Code | None":
        codes = (Code(self.text, self.ascii_only, quiet) for quiet in _QUIET_ZONES)
        return next((code for code in codes if code.size[0] <= columns and code.size[1] <= rows), None)

    def drawn(self, ink: Ink) -> Text:
        margin = [False] * self.quiet
        rows = [[*margin, *row, *margin] for row in _modules(self.text)]
        blank = [False] * len(rows[0])
        rows = [*[blank] * self.quiet, *rows, *[blank] * self.quiet]
        if self.ascii_only:
            halves = [[(dark, dark) for dark in row for _ in range(2)] for row in rows]
        else:
            pairs = zip_longest(rows[::2], rows[1::2], fillvalue=blank)
            halves = [list(zip(upper, lower, strict=True)) for upper, lower in pairs]
        lines = (Text.assemble(*(_cell(upper, lower, ink) for upper, lower in line)) for line in halves)
        return Text("\n").join(lines)


def _cell(upper: bool, lower: bool, ink: Ink) -> tuple[str, Style]:
    if ink == "black on white":
        return _PAINTED[upper, lower]
    return _IN_THE_TEXTS_COLOR[(not upper, not lower) if ink == "for a dark background" else (upper, lower)]
