"""Lines of spans, measured in terminal cells."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size

from srtui.text.phrases import Line, Span, Tone, plain

_PIECES = re.compile("( *)([^ ]*)")
_NO_GAP = Span("")


_cell_len = lru_cache(maxsize=4096)(cell_len)


def width(line: Line) -> int:
    # The most called function of all, and a loop is quicker than `sum`.
    total = 0
    for span in line:
        total += _cell_len(span.text)
    return total


def self_contained(text: str) -> str:
    """At the same width, without a joiner or selector that would reach into the text beside it."""
    if "\u200d" not in text and "\ufe0f" not in text:
        return text
    start = next((at for at in range(len(text)) if cell_len(text[: at + 1])), len(text))
    return text[start:].rstrip("\u200d")


def cut(line: Line, room: int) -> Line:
    """The line, ending in an ellipsis if it doesn't fit."""
    if width(line) <= room:
        return line
    kept, left = Line(), room - 1
    for span in line:
        if cell_len(span.text) > left:
            return [*kept, Span(_start_of(span.text, left) + "…", span.tone)] if room > 0 else []
        kept.append(span)
        left -= cell_len(span.text)
    return kept


def _start_of(text: str, room: int) -> str:
    return self_contained(set_cell_size(self_contained(text), room))


def name(span: Span, room: int) -> Span:
    """A name that doesn't fit loses its middle, so that copies keep their numbers."""
    start, space, number = span.text.rpartition(" ")
    ending = f" {number}" if space and number.rstrip(")").isdigit() else ""
    if not ending or cell_len(span.text) <= room:
        return next(iter(cut([span], room)), Span(""))
    kept = cut([Span(start)], room - len(ending))
    return Span(kept[0].text + ending if kept else number[-room:] if room > 0 else "", span.tone)


def trimmed_width(line: Line) -> int:
    """Without the spaces at its end, unless those are drawn."""
    if line and line[-1].tone in ("chosen", "lit"):
        return width(line)
    return _cell_len(plain(line).rstrip(" "))


def fit(line: Line, room: int) -> Line:
    """The line at exactly this width."""
    spare = room - width(line)
    return cut(line, room) if spare < 0 else [*line, Span(" " * spare)] if spare else line


def apart(left: Line, right: Line, room: int) -> Line:
    """Two texts at either end of a line. The right one is kept whole if it can be."""
    right = cut(right, room)
    return [*fit(left, max(0, room - width(right) - 1)), Span(" " if room > width(right) else ""), *right]


def toned(line: Line, tone: Tone) -> Line:
    return [Span(span.text, tone) for span in line]


def unbreakable(line: Line) -> Line:
    return [Span(span.text.replace(" ", "\xa0"), span.tone) for span in line]


def wrap(line: Line, room: int, indent: int = 0) -> list[Line]:
    """Break at spaces. Lines after the first are indented."""
    if width(line) <= room or room < 4:
        return [line]
    indent = indent if indent < room // 2 else 0
    lines: list[Line] = [[]]
    used = 0
    for gap, word, length in _words(line, room - indent):
        if used and used + len(gap.text) + length > room:
            lines.append([Span(" " * indent), *word])
            used = indent + length
        else:
            lines[-1] += [gap, *word]
            used += len(gap.text) + length
    return lines


def wrap_all(lines: Iterable[Line], room: int, indent: int = 0) -> list[Line]:
    return [part for line in lines for part in wrap(line, room, indent)]


def _words(line: Line, longest: int) -> Iterator[tuple[Span, Line, int]]:
    """Each word, which may change tone part way: the spaces before it, the word, and its width."""
    gap, word, length = _NO_GAP, Line(), 0
    for text, tone in line:
        for spaces, piece in _PIECES.findall(text):
            if spaces:
                if word:
                    yield gap, word, length
                    gap, word, length = _NO_GAP, [], 0
                gap = Span(gap.text + spaces, tone)
            for part in (
                chop_cells(piece, longest) if _cell_len(piece) > longest else [piece] if piece else []
            ):
                if word and length + _cell_len(part) > longest:
                    yield gap, word, length
                    gap, word, length = _NO_GAP, [], 0
                word.append(Span(part, tone))
                length += _cell_len(part)
    if word:
        yield gap, word, length


def window(count: int, room: int, keep: int, start: int = 0) -> int:
    """Where a list's view starts: as near `start` as has row `keep` in it."""
    start = min(max(start, keep - room + 1), keep)
    return max(0, min(start, count - room))


def titled(text: str) -> Line:
    return [Span(text, "strong")]


def beyond(start: int, room: int, count: int) -> str:
    """A pane's note for a list that runs past it."""
    unseen = {"↑": start, "↓": count - start - room}
    return " ".join(f"{arrow}{rows}" for arrow, rows in unseen.items() if rows > 0)


def key_hints(hints: Iterable[tuple[str, str]], gap: str = "  ") -> Line:
    pairs = ((Span(f"{gap}{key}\xa0", "accent"), Span(label.replace(" ", "\xa0"))) for key, label in hints)
    return [span for pair in pairs for span in pair]
