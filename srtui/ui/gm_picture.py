"""What the GM's panes show of a fight."""

from collections.abc import Iterator

from srtui.fight import log, script, view
from srtui.fight.encounter import ENEMIES, PARTY
from srtui.fight.history import standing_moves
from srtui.fight.state import AnyState
from srtui.fight.text import Line, Span, for_gm
from srtui.table import Table
from srtui.ui.panes.log import Item
from srtui.ui.tabletop import Picture


def picture(table: Table) -> Picture:
    state = table.state
    agenda = [*map(for_gm, state.system.agenda(state)), *_upcoming(state)]
    return Picture(
        title=state.encounter.title,
        clock="The fight is over" if state.ended else state.system.clock(state),
        timeline=view.Timeline(view.slots(state, *view.in_order(state)), agenda),
        party=[view.row(state, who) for who in state.side(PARTY)],
        enemies=[view.row(state, who) for who in state.side(ENEMIES)],
        tray=log.latest_tray(standing_moves(table.journal)),
        map=view.gm_map(state),
    )


def log_items(table: Table) -> Iterator[Item]:
    return (
        Item(each.stamp, each.line, each.facts) for each in log.latest_first(standing_moves(table.journal))
    )


def notes(state: AnyState) -> list[Line]:
    return [[Span(line, "secret")] for line in state.encounter.book.get("notes", "").splitlines()]


def _upcoming(state: AnyState) -> list[Line]:
    line: Line = []
    for when, what, cue in [] if state.ended else script.upcoming(state)[:8]:
        text = f"cue: {what if len(what) <= 30 else what[:29] + '…'}" if cue else what
        line += [Span(f"{'   ' if line else ''}{when} → ", "dim"), Span(text, "secret" if cue else "enemy")]
    return [line] if line else []
