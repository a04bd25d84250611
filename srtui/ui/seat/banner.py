"""The first lines of a player's screen: whose turn it is, their character, and what the GM has to answer."""

from srtui.text.grid import gauge_cells
from srtui.text.phrases import Line, Span, joined, named
from srtui.ui import cells
from srtui.views.players.view import You

_GAUGE, _MOST_WAITING = 10, 2
_OWED = Span(" You owe a roll ", "alarm")
_TURNS = {"now": Span(" ▶ Your turn ", "chosen"), "next": Span("You're next", "accent")}


def _turn(you: You) -> Line:
    if you.lost:
        return [Span(f" {you.lost} ", "alarm")]
    return [_TURNS[you.turn]] if you.turn else []


def lines(you: You, room: int) -> list[Line]:
    row = you.member.row
    calls = [*_turn(you), *([_OWED] if you.owed else [])]
    first = joined([*calls, cells.name(named(row.name, True), room // 4)])
    if gauge := row.gauge:
        first += [Span(" "), *gauge_cells(gauge, _GAUGE), Span(f" {gauge.figure}", gauge.tone)]
    shown = [[*first, Span("  "), *joined(row.tags)]]
    shown += [[Span(you.answer, "bad")]] if you.answer else []
    shown += [[Span(f"Waiting for {you.held_up_by} to roll.", "warn")]] if you.held_up_by else []
    asked = you.waiting[-_MOST_WAITING:]
    shown += [[Span("Waiting for the GM: ", "warn"), Span(each)] for each in asked]
    if earlier := len(you.waiting) - len(asked):
        shown[-1].append(Span(f" (and {earlier} more)", "dim"))
    return [cells.cut([Span(" "), *line], room) for line in shown]


def buttons(you: You) -> Line:
    """The usual first choice needs no light."""
    line: Line = []
    for action in you.actions:
        key, label = cells.key_hints([(action.key, action.label)])
        lit = action.id == you.leading and action.id in ("next", "aid")
        line += [key, Span(label.text, "chosen") if lit else label]
    return line
