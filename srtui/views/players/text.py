"""The players' view as plain text, for `watch --once`."""

from srtui.text.phrases import joined, plain
from srtui.views.players.view import Member, PublicView
from srtui.views.rows import Map, Row


def _row(row: Row) -> str:
    gauge = f"  {row.gauge.filled}/{row.gauge.total}" if row.gauge else ""
    return f"{'>' if row.active else ' '} {row.handle} {row.name}{gauge}  {plain(joined(row.tags))}"


def _member(member: Member) -> list[str]:
    return [_row(member.row), *(f"    {plain(line)}" for line in member.stat_block if line)]


def _map(grid: Map) -> list[str]:
    counters = {square: handle for handle, square in grid.counters}
    rows = [
        " ".join(counters.get((x, y), square.text) for x, square in enumerate(row))
        for y, row in enumerate(grid.rows)
    ]
    return [*rows, *map(plain, grid.legend)]


def as_text(view: PublicView) -> str:
    left = [
        f"> {slot.name}" if not slot.when else slot.name for slot in view.timeline.slots if slot.when >= 0
    ]
    sections = {
        "The GM says": view.said,
        "Timeline": [", ".join(left), *map(plain, view.timeline.agenda)],
        "Party": [line for member in view.party for line in _member(member)],
        "Enemies": list(map(_row, view.enemies)),
        "Map": _map(view.map) if view.map else [],
        "Dice": ["  ".join(filter(None, map(plain, row.cells))) for row in view.tray],
        "Log": [f"{stamp:>2}  {plain(line)}" for stamp, line in view.log],
    }
    lines = [f"{view.title}: {view.clock}"]
    for title, section in sections.items():
        lines += ["", title, *(f"  {line}".rstrip() for line in section if line)] if any(section) else []
    return "\n".join(lines).replace("\xa0", " ")
