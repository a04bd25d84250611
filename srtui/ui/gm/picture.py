"""What the GM's panes show of a fight."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from srtui.engine import waves
from srtui.engine.encounter import ENEMIES, PARTY, Side
from srtui.engine.history import moves_with, standing_moves
from srtui.engine.state import UP, WAITING, AnyState, Combatant
from srtui.table.table import Table
from srtui.text.phrases import Line, Span, for_gm, joined, named
from srtui.ui.fight import Picture
from srtui.ui.gm import scenes
from srtui.ui.panes.log import Item
from srtui.views import log, report, rows
from srtui.views.players.filter import counter

_MOST_KINDS = 6


def picture(table: Table, keys: Mapping[str, str]) -> Picture:
    """`keys` are by action id."""
    state = table.state
    to_come = scenes.aftermath(state, keys) if state.aftermath and not state.ended else _upcoming(state)
    down = [[report.PARTY_DOWN]] if report.party_is_down(state, state.side(PARTY)) else []
    agenda = [*down, *map(for_gm, state.system.agenda(state)), *to_come]
    board = rows.gm_map(state)
    two_maps = bool(board and table.publisher)
    return Picture(
        title=state.encounter.title,
        clock=report.clock(state),
        timeline=rows.Timeline(rows.slots(state, *rows.in_order(state)), agenda),
        party=_roster(state, PARTY, two_maps),
        enemies=_roster(state, ENEMIES, two_maps),
        tray=log.latest_tray(moves_with(table.journal, log.has_tray)),
        map=board,
    )


def _roster(state: AnyState, side: Side, two_maps: bool) -> list[rows.Row]:
    """Those still to arrive come last, so that they never crowd out those who are here."""
    return sorted((_row(state, who, two_maps) for who in state.side(side)), key=lambda row: row.waiting)


def _row(state: AnyState, who: Combatant, two_maps: bool) -> rows.Row:
    """The players' counters are numbered as they are first seen, which "I hit number 4" goes by."""
    row = rows.row(state, who)
    if not two_maps or not who.visible or counter(who) == who.handle:
        return row
    # How a combatant fell has to come first.
    at = 0 if row.up else 1
    return replace(row, tags=[*row.tags[:at], Span(f"their {counter(who)}", "secret"), *row.tags[at:]])


def log_items(table: Table) -> Iterator[Item]:
    rolls = 0
    for move in standing_moves(table.journal):
        rolls += 1 if move.rolled else 0
        for each in reversed(log.paragraphs(move.events)):
            yield Item(each.stamp, each.line, each.facts, rolls if move.rolled else 0)


def notes(state: AnyState) -> list[Line]:
    return [[Span(line, "secret")] for line in state.rules.notes.splitlines()]


def all_notes(state: AnyState) -> list[Line]:
    """The text to read aloud, the scene's notes, what is to come in it, and the adventure's notes."""
    adventure = state.encounter.adventure
    aloud = [[Span(line, "story")] for line in state.rules.read_aloud.splitlines()]
    behind = [[Span(line, "secret")] for line in adventure.notes.splitlines()] if adventure else []
    parts = (aloud, [*notes(state), *coming(state)], behind)
    return [line for part in parts if part for line in ([], *part)][1:]


def _upcoming(state: AnyState) -> list[Line]:
    line: Line = []
    for when, due in groupby([] if state.ended else waves.upcoming(state)[:12], lambda item: item[0]):
        # Waves come first: they matter more than reminders if the line is cut.
        items = sorted(due, key=lambda item: item[2])
        spans = (Span(f"cue: {what}", "secret") if cue else Span(what, "enemy") for _, what, cue in items)
        # In spans of their own, the gap and the arrow outlast a cut.
        line += [Span("   " if line else ""), Span(when, "dim"), Span(" → ", "dim"), *joined(spans, ", ")]
    return [line] if line else []


def at_hand(state: AnyState, with_notes: bool) -> Iterator[Line]:
    """The encounter's notes, and then the stat block of each kind of enemy that is still in the fight."""
    yield from [*notes(state), []] if with_notes and state.rules.notes else ()
    kinds = {who.family: who for who in reversed(state.side(ENEMIES)) if who.status in (UP, WAITING)}
    for who in list(reversed(kinds.values()))[:_MOST_KINDS]:
        yield from ([named(who.name, party=False)], *state.system.stat_block(state, who), [])


def coming(state: AnyState) -> list[Line]:
    return [[Span(f"{when} → ", "dim"), Span(what)] for when, what, _ in waves.upcoming(state)]
