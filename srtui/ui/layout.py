"""Where the panes go, for a screen of any size."""

from dataclasses import dataclass

from srtui.ui.canvas import Canvas, Rect

NOWHERE = Rect(0, 0, 0, 0)
SIDE_FROM, EXTRA_FROM = 110, 170
"""The widths from which there is room for a stat block beside the tray, and for a third column."""
_NARROWEST_TRAY = 36
_LEAST_ROWS = 4


@dataclass(frozen=True)
class Needs:
    timeline_rows: int
    roster_rows: int
    bar_rows: int
    map_size: tuple[int, int] | None = None
    """In cells, if the map is open."""
    stat_block: bool = False
    """Whether it was asked for, and so has all the lower part of the screen."""
    extra: bool = False
    """Whether there is something to put in a third column."""


@dataclass(frozen=True)
class Layout:
    header: Rect
    timeline: Rect
    party: Rect
    enemies: Rect
    stat_block: Rect
    main: Rect
    """For the tray and the log, or a prompt."""
    map: Rect
    extra: Rect
    bar: Rect


def arrange(canvas: Canvas, needs: Needs) -> Layout:
    whole, frame = canvas.whole, canvas.frame_rows
    header, rest = whole.top(1)
    rest, bar = rest.top(rest.height - needs.bar_rows)
    timeline, rest = rest.top(min(needs.timeline_rows, max(1, whole.height // 6)) + frame)
    # By the screen's height, not by what is left of it, so that a message doesn't shift the rows.
    most = max(2, (whole.height - 6) // (4 if needs.map_size else 3))
    roster, lower = rest.top(min(most, max(needs.roster_rows + 1, 3)) + frame)
    party, enemies = roster.left(whole.width // 2)
    stat_block = board = extra = NOWHERE
    side = max(40, min(54, whole.width - 70))
    if needs.stat_block:
        stat_block, lower = lower, NOWHERE
    elif whole.width >= EXTRA_FROM and (needs.extra or needs.map_size):
        stat_block, lower = lower.left(side)
        wanted = max(side, min(needs.map_size[0] + 4, lower.width - 60)) if needs.map_size else side
        lower, extra = lower.left(lower.width - wanted)
        if needs.map_size:
            board, extra = _map_over(extra, needs.map_size[1], frame) if needs.extra else (extra, NOWHERE)
    elif needs.map_size:
        wanted = max(needs.map_size[0] + 2 * frame, side if whole.width >= SIDE_FROM else 30)
        board, lower = lower.left(min(wanted, max(whole.width // 2, whole.width - _NARROWEST_TRAY)))
        if whole.width >= SIDE_FROM:
            board, stat_block = _map_over(board, needs.map_size[1], frame)
    elif whole.width >= SIDE_FROM:
        stat_block, lower = lower.left(side)
    return Layout(header, timeline, party, enemies, stat_block, lower, board, extra, bar)


def _map_over(column: Rect, rows: int, frame: int) -> tuple[Rect, Rect]:
    """The map's part of a column, and the rest if that is enough for another pane."""
    board, rest = column.top(rows + frame)
    return (board, rest) if rest.height >= frame + _LEAST_ROWS else (column, NOWHERE)


def tray_rows(canvas: Canvas, main: Rect, wanted: int, studied: bool = False) -> int:
    """How much of the main area the tray takes. It has a usual height, so that the log rarely moves.

    While a roll from the log is being `studied`, the log gives way further.
    """
    usual = 9 if canvas.boxed else 6
    least_log = 1 if studied else 3 if canvas.boxed else 2
    frame = canvas.frame_rows
    return max(frame + 1, min(max(usual, wanted) + frame, main.height - least_log - frame))


def prompt_rows(canvas: Canvas, main: Rect, wanted: int) -> tuple[Rect, Rect]:
    """A prompt's part of the main area, and the log's, which it gives up rather than keep a sliver."""
    frame = canvas.frame_rows
    rows = max(tray_rows(canvas, main, 0), wanted + frame)
    return main.top(rows if main.height - rows >= frame + 2 else main.height)
