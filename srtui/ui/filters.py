"""Filters on all that is drawn, for terminals that can show little and links that can carry little."""

import re
import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

_STAND_INS = {
    "-": "─━╸╺✓−–—", "|": "│▐", "+": "╭╮╰╯┌±", "#": "■█▁▂▃▄▅▆▇", "?": "░",
    ":": "▪", ".": "·", ">": "▶›→≥", "<": "←≤", "^": "↑", "v": "↓", "x": "✗×", "~": "…",
    "*": "◆", " ": "\xa0", "'": "’", '"': "“”",
}  # fmt: skip
_PLAINLY = {ord(glyph): plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs}
# A joiner makes one sign of the characters on both sides of it, and a selector makes an emoji of a sign.
_GRAPHEME = re.compile("\u200d?.(?:\u200d.?|\ufe0f)*", re.DOTALL)


def in_ascii(text: str) -> str:
    """The same number of cells, in ASCII."""
    if text.isascii():
        return text
    text = re.sub(r"(?<=\d)·(?=\d)", ":", text).replace(" ≥ ", " >=").replace(" ≤ ", " <=")
    plain = "".join(map(_stand_in, _GRAPHEME.findall(text)))
    return plain.ljust(cell_len(text))


@lru_cache(maxsize=1024)
def _stand_in(grapheme: str) -> str:
    letter, width = unicodedata.normalize("NFD", grapheme.translate(_PLAINLY))[0], cell_len(grapheme)
    return letter.ljust(width)[:width] if letter.isascii() else "?" * width


class InAscii(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(in_ascii(text), style) for text, style, _ in segments]


@lru_cache(maxsize=1024)
def _without_defaults(style: Style) -> Style:
    color, background = (
        each if each and not each.is_default else None for each in (style.color, style.bgcolor)
    )
    # A stock widget knows by the meta what was clicked.
    return style.without_color + Style(color=color, bgcolor=background, meta=style.meta or None)


class WithoutDefaultColors(LineFilter):
    """Each piece of text starts from the terminal's own colors anyway, so naming them only costs bytes."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and _without_defaults(style)) for text, style, _ in segments]
