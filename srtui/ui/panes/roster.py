"""The party and the enemies: a row each."""

from collections.abc import Collection, Sequence

from rich.cells import cell_len

from srtui.text.grid import gauge_cells
from srtui.text.phrases import Line, Span, joined, named
from srtui.ui import cells
from srtui.ui.panes.pane import Drawing, Pane
from srtui.ui.selection import RowSelection
from srtui.views.rows import Row


class Roster(Pane):
    def __init__(self, title: str, selection: RowSelection) -> None:
        super().__init__(title.lower())
        self._title, self._selection = title, selection
        self._rows: Sequence[Row] = ()
        self._longest, self._start = 0, 0
        self._followed: tuple[object, ...] = ()
        self._handles: list[str] = []
        self._shown: object = None

    def show(self, rows: Sequence[Row], longest: int) -> None:
        """`longest` counts the rows of the longer roster, so that both are of one height."""
        own = [row.handle for row in rows if row.handle == self._selection.selected]
        shown = (rows, longest, own, list(self._selection.marked))
        if shown != self._shown:
            self._rows, self._longest, self._shown = rows, longest, shown
            self.redraw()

    def rows_wanted(self, width: int) -> int:
        return max(self._longest + 1, 3)

    def drawing(self, width: int, height: int) -> Drawing:
        rows = self._folded(height)
        self._scroll(rows, height)
        blocks = self._blocks(rows[self._start : self._start + height], width, height)
        if extra := max(0, sum(map(len, blocks.values())) - height):
            # The active row's conditions need more lines, which other rows give up.
            room = max(1, height - extra)
            rows = self._folded(room)
            self._scroll(rows, room)
            blocks = self._blocks(rows[self._start : self._start + room], width, height)
        self._handles = [handle for handle, lines in blocks.items() for _ in lines]
        here = [row for row in self._rows if not row.waiting]
        notes = [f"{sum(row.up for row in here)} of {len(here)} up"] if rows else []
        # A full bar is good news in some games, and bad in others.
        meaning = (
            ("bars are damage" if width > 48 else "damage")
            if any(row.gauge and row.gauge.boxes for row in rows)
            else ""
        )
        folded = f"{len(self._rows) - len(rows)} folded" if len(rows) < len(self._rows) else ""
        beyond = cells.beyond(self._start, len(blocks), len(rows))
        note = " · ".join(filter(None, [*notes, beyond or folded or meaning]))
        lines = [line for block in blocks.values() for line in block]
        return Drawing(lines or [[Span("Nobody", "dim")]], cells.titled(self._title), note)

    def _folded(self, room: int) -> Sequence[Row]:
        """Less as many of the fallen as would crowd out the living. One that is selected always shows."""
        here = [row for row in self._rows if not row.waiting]
        wanted = {self._selection.selected, *self._selection.marked}
        fallen = [
            row.handle
            for row in here
            if not (row.up or row.active or (row.dying and row.party) or row.handle in wanted)
        ]
        left_out = set(fallen[: max(0, len(here) - room)])
        return [row for row in self._rows if row.handle not in left_out]

    def _blocks(self, rows: Sequence[Row], width: int, height: int) -> dict[str, list[Line]]:
        """Each row's lines. Tags that don't fit go on under the name while there are rows to spare."""
        selection = self._selection
        heads = zip(rows, _heads(rows, width, selection.selected, selection.marked), strict=True)
        blocks: dict[str, list[Line]] = {row.handle: [] for row in rows}
        spare = height - len(rows)
        for row, head in sorted(heads, key=lambda each: not each[0].active):
            tags, room = row.tags if row.up else _fallen(row), width - cells.width(head)
            if row.timer and cells.width(joined(tags)) > room:
                tags = _timer_first(tags, row.timer)
            wraps = row.up or (row.dying and row.party)
            lines = _with_tags(head, tags, width) if wraps and (row.active or spare > 0) else []
            if not lines or not (row.active or len(lines) <= spare + 1):
                lines = [[*head, *_first_tags(tags, room)]]
            blocks[row.handle], spare = lines, spare - len(lines) + 1
        return blocks

    def clicked(self, x: int, y: int) -> None:
        if y < len(self._handles):
            self._selection.select(self._handles[y])

    def wheeled(self, by: int) -> None:
        self._start += by
        self.redraw()

    def _scroll(self, rows: Sequence[Row], room: int) -> None:
        """Bring the active row into view when the turn moves, and the selected one when that does."""
        selected = self._selection.selected
        active = next((at for at, row in enumerate(rows) if row.active), None)
        chosen = next((at for at, row in enumerate(rows) if row.handle == selected), None)
        if (active, chosen, room) != self._followed:
            self._followed = (active, chosen, room)
            for keep in (active, chosen):
                self._start = (
                    self._start if keep is None else cells.window(len(rows), room, keep, self._start)
                )
        self._start = max(0, min(self._start, len(rows) - room))


def _fallen(row: Row) -> Line:
    """Only the first tag keeps its color, since it says how the combatant fell. A Dying ally's stands out."""
    first = cells.toned(row.tags[:1], "alarm") if row.dying and row.party else row.tags[:1]
    return [*first, *cells.toned(row.tags[1:], "dim")]


def _timer_first(tags: Line, timer: int) -> Line:
    """`DYING 2`, in place of the tag that spells the rounds out."""
    first, *rest = tags
    others = (tag for tag in rest if not tag.text.startswith(f"{timer} "))
    return [first._replace(text=f"{first.text} {timer}"), *others]


def _with_tags(head: Line, tags: Line, width: int) -> list[Line]:
    lines, gap = [head], ""
    for tag in tags:
        if cells.width([*lines[-1], Span(gap), tag]) > width:
            lines, gap = [*lines, [Span(" " * 5)]], ""
        lines[-1], gap = [*lines[-1], Span(gap), tag], "  "
    return lines


def _first_tags(tags: Line, room: int) -> Line:
    """Whole tags, and then a sign that the stat block has more."""
    for count in range(len(tags), 0, -1):
        more = [Span(" …", "dim")] if count < len(tags) else []
        if cells.width(line := [*joined(tags[:count]), *more]) <= room:
            return line
    return joined(tags)


def _heads(rows: Sequence[Row], room: int, selected: str, marked: Collection[str]) -> list[Line]:
    """Each row up to its tags, in straight columns."""
    gauges = [row.gauge for row in rows if row.gauge]
    handle = max((cell_len(row.handle) for row in rows), default=1)
    name = min(max((cell_len(row.name) for row in rows), default=0), max(6, room // (3 if gauges else 2)))
    figure = max((cell_len(gauge.figure) for gauge in gauges), default=0)
    figure = max(2, figure) if gauges else 0
    left = room - handle - name - figure - 6
    # Boxes are there to be counted. A bar only echoes its figure, and leaves more room for tags.
    if any(gauge.boxes for gauge in gauges):
        bar = 19 if left >= 33 else 16 if left >= 30 else 8 if left >= 12 else 4
    else:
        bar = max(4, min(20, left // 3))
    heads = []
    for row in rows:
        called = named(row.name, row.party) if row.up else Span(row.name, "dim")
        label = [Span(f"{row.handle:>{handle}} ", "dim"), cells.name(called, name)]
        label = cells.fit(label, handle + 1 + name)
        sign = "*" if row.handle in marked else "›" if row.handle == selected else " "
        head = [Span("▶" if row.active else " ", "accent"), Span(sign, "accent")]
        head += [*(cells.toned(label, "chosen") if row.handle == selected else label), Span(" ")]
        if gauge := row.gauge:
            track = [*cells.fit(gauge_cells(gauge, bar), bar), Span(f" {gauge.figure:>{figure}}", gauge.tone)]
            head += track if row.up else cells.toned(track, "dim")
        heads.append([*head, Span(" ")] if gauge else head)
    return heads
