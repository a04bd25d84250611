"""The players' view as plain text, for `watch --once`."""

from srtui.fight.text import joined, plain
from srtui.fight.view import Row
from srtui.share.view import PublicView


def _row(row: Row) -> str:
    gauge = f"  {row.gauge.filled}/{row.gauge.total}" if row.gauge else ""
    return f"{'>' if row.active else ' '} {row.name}{gauge}  {plain(joined(row.tags))}"


def as_text(view: PublicView) -> str:
    left = [
        f"> {slot.name}" if not slot.when else slot.name for slot in view.timeline.slots if slot.when >= 0
    ]
    sections = {
        "Timeline": [", ".join(left), *map(plain, view.timeline.agenda)],
        "Party": [_row(member.row) for member in view.party],
        "Enemies": list(map(_row, view.enemies)),
        "Dice": ["  ".join(filter(None, map(plain, vars(row).values()))) for row in view.tray],
        "Log": [f"{stamp:>2}  {plain(line)}" for stamp, line in view.log],
    }
    lines = [f"{view.title}: {view.clock}"]
    for title, section in sections.items():
        lines += ["", title, *(f"  {line}".rstrip() for line in section if line)] if any(section) else []
    return "\n".join(lines).replace("\xa0", " ")
