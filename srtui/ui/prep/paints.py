"""What the map painter shows: the map itself, and beside it the grounds and the counters to put on it."""

from collections.abc import Callable, Container
from dataclasses import replace
from functools import partial

from srtui.engine.encounter import ENEMIES, PARTY, Side
from srtui.mechanics.map.board import Ground
from srtui.text.display import Square, square_name
from srtui.text.phrases import Line, Span, Tone, dim, named
from srtui.text.words import spaced
from srtui.ui import cells
from srtui.ui.panes.pane import Drawing, Pane
from srtui.ui.prep.counters import Counters
from srtui.views import rows

DIGITS = tuple("123456789")
_SPARE: dict[Side, Span] = {PARTY: Span("p", "party"), ENEMIES: Span("e", "enemy")}


def map_of(counters: Counters) -> rows.Map:
    shown = rows.gm_map(counters.state)
    assert shown
    for side, mark in _SPARE.items():
        for x, y in counters.spare(side):
            shown.rows[y][x] = mark
    return replace(shown, legend=[])


def sketched(shown: rows.Map, squares: Container[Square], symbol: str) -> rows.Map:
    """With a shape that is still being drawn."""
    lines = [
        [Span(symbol) if (x, y) in squares else ground for x, ground in enumerate(row)]
        for y, row in enumerate(shown.rows)
    ]
    return replace(shown, rows=lines)


def _meaning(ground: Ground) -> str:
    name = ground.name or spaced(ground.hazard or ground.kind)
    if ground.hazard:
        return f"{name} ({'secret' if ground.secret else 'hazard'})"
    return name if name == ground.kind else f"{name} ({ground.kind})"


def about(counters: Counters, square: Square) -> Line:
    board = counters.painting.board
    line = [
        Span(square_name(square), "strong"),
        Span(f" {_meaning(board[square])}" if square in board else ""),
    ]
    if who := counters.at(square):
        near = [] if counters.is_named(who) else dim(", for want of a square of its own")
        return [*line, Span(", "), named(who.name, who.side == PARTY), *near]
    return [*line, *dim(", a spare starting square")] if square in counters.painting.named else line


class Paints(Pane):
    def __init__(self, id: str, take_up: Callable[[str], None], choose: Callable[[str], None]) -> None:
        super().__init__(id)
        self._take_up, self._choose = take_up, choose
        self._shown: tuple[Counters, str, str] | None = None
        self._clicks: dict[int, Callable[[], None]] = {}
        self._followed = ""

    def show(self, counters: Counters, brush: str, chosen: str) -> None:
        self._shown = counters, brush, chosen
        self.redraw()

    def clicked(self, x: int, y: int) -> None:
        if y in self._clicks:
            self._clicks[y]()

    def drawing(self, width: int, height: int) -> Drawing:
        if not self._shown:
            return Drawing(())
        counters, brush, chosen = self._shown
        lines, self._clicks = list[Line](), {}
        for at, (symbol, ground) in enumerate(counters.painting.board.grounds.items()):
            self._clicks[at] = partial(self._take_up, symbol)
            key = DIGITS[at] if at < len(DIGITS) else " "
            pointer = "›" if symbol == brush else " "
            lines.append(
                [Span(f"{pointer}{key} ", "accent"), Span(symbol, "strong"), Span(f" {_meaning(ground)}")]
            )
        lines += [[], cells.titled("Counters")] if counters.everyone else []
        for who in counters.everyone:
            self._clicks[len(lines)] = partial(self._choose, who.handle)
            if who.handle == chosen != self._followed:
                self._followed, self.top = chosen, cells.window(len(lines) + 1, height, len(lines), self.top)
            tone: Tone = "party-counter" if who.side == PARTY else "enemy-counter"
            square = square_name(who.square) if who.square else "off"
            place = square if counters.is_named(who) or not who.square else f"({square})"
            remark = "later " if who in counters.waves else "hidden " if who.hidden else ""
            right = [Span(remark, "dim"), Span(place)]
            name = cells.name(Span(who.name), width - 4 - len(who.handle) - cells.width(right))
            left = [Span("›" if who.handle == chosen else " ", "accent"), Span(f"{who.handle} ", tone)]
            lines.append(cells.apart([*left, Span(" "), name], right, width))
        return Drawing(lines, cells.titled("Ground"))
