"""The dice tray's lines: first what came of a command, and under a rule each die, what it needed and why."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from srtui.text.phrases import Line, Span, Tone, parted, plain
from srtui.ui import cells
from srtui.views.log import TrayRow

_COLUMNS_FROM = 52
_GAP = 2
_SHORT_NAMES = (12, 9, 7)
_VERB = 10
"""The cells for a verb after its subject, and for the ellipsis."""
_FALLEN: Tone = "alarm"
"""Reversed, so that it outshines all else with or without color."""


class Layout(NamedTuple):
    heading: Line
    outcomes: list[Line]
    dice: list[Line]
    """With the rule above them, if there are outcomes."""
    abridged: bool

    @property
    def lines(self) -> list[Line]:
        return self.outcomes + self.dice


class _Told(NamedTuple):
    """One combatant's rows."""

    name: Line
    verdict: Line
    detail: Line
    criticals: list[TrayRow]
    effects: list[Line]


def layout(rows: Sequence[TrayRow], room: int, height: float = math.inf) -> Layout:
    """Where it won't all fit, the reasons give way first, and then the dice sink out of sight."""
    heading = rows[0].name if rows and rows[0].is_heading else []
    rows = rows[1:] if heading else rows
    outcomes = _outcomes(_told(rows), room, height)
    thrown = [row for row in rows if row.part == "dice"]
    rule = [[Span("─" * room, "frame")]] if outcomes and thrown else []
    dice, squeezed = _dice(thrown, room, height - len(outcomes) - len(rule), quiet=bool(outcomes))
    return Layout(heading, outcomes, rule + dice, squeezed or len(outcomes + rule + dice) > height)


def _told(rows: Sequence[TrayRow]) -> list[_Told]:
    told: list[_Told] = []
    for row in rows:
        if row.part in ("verdict", "fall"):
            verdict = cells.toned(row.outcome, _FALLEN) if row.part == "fall" else row.outcome
            told.append(_Told(row.name if plain(row.name) else [], verdict, row.why, [], []))
        elif told and row.part == "critical":
            told[-1].criticals.append(row)
        elif told and row.part == "effects":
            told[-1].effects.append(row.why)
    return told


def _outcomes(told: Sequence[_Told], room: int, height: float) -> list[Line]:
    if not told:
        return []
    name = min(max(cells.width(each.name) for each in told), max(room // 3, 4))
    verdict = min(max(cells.width(each.verdict) for each in told), room // 3)
    heads = [_head(each, name, verdict) for each in told]
    details = [each.detail for each in told if each.criticals]
    detail = max(map(cells.width, details), default=0)
    indent = name + _GAP if room >= _COLUMNS_FROM else _GAP
    blocks = [_whole(each, head, detail, indent, room) for each, head in zip(told, heads, strict=True)]
    if sum(map(len, blocks)) <= height or len(told) == 1:
        return [line for block in blocks for line in block]
    # One's critical mustn't push another's fall out of sight: each gets a line, and the texts follow.
    firsts, texts = list[Line](), list[Line]()
    for each, head in zip(told, heads, strict=True):
        line = [*head, *parted([each.detail, *each.effects], " · ")]
        firsts += [cells.cut(line, room)] if line else []
        cut_off = each.effects if cells.width(line) > room else []
        if text := parted([*map(_critical, each.criticals), *cut_off], " "):
            texts += cells.wrap(parted([each.name, text], ": "), room, _GAP)
    return firsts + texts


def _head(told: _Told, name: int, verdict: int) -> Line:
    """The columns for who, and for the verdict."""
    if not told.name:
        return []
    who = cells.fit([cells.name(told.name[0], name), *told.name[1:]], name + _GAP)
    return [*who, *_padded(told.verdict, verdict)] if told.verdict else who


def _padded(line: Line, column: int) -> Line:
    return cells.fit(line, max(column, cells.width(line)) + _GAP) if column or line else []


def _whole(told: _Told, head: Line, detail: int, indent: int, room: int) -> list[Line]:
    beside, texts = told.detail, [*map(_critical, told.criticals), *told.effects]
    if len(told.criticals) == 1 and (critical := told.criticals[0]).outcome:
        named = [*_padded(told.detail, detail), *critical.outcome]
        if cells.width(head + named) <= room:
            beside, texts = named, [critical.why, *told.effects]
    if not told.verdict and not beside and texts:
        beside, *texts = texts
    below = cells.wrap_all(filter(None, texts), room - indent)
    return [*_hanging(head, beside, room), *([Span(" " * indent), *line] for line in below)]


def _critical(row: TrayRow) -> Line:
    return parted([row.outcome, row.why], ". ")


def _hanging(head: Line, text: Line, room: int) -> list[Line]:
    """The text wraps in its own column, if that is wide enough."""
    indent = cells.width(head)
    if room - indent < 16:
        return cells.wrap([*head, *text], room, _GAP) if text else cells.wrap(head[:-1], room, _GAP)
    first, *more = cells.wrap(text, room - indent)
    return [[*head, *first], *([Span(" " * indent), *line] for line in more)]


def _dice(rows: Sequence[TrayRow], room: int, height: float, quiet: bool) -> tuple[list[Line], bool]:
    """Their lines, and whether any reason was left out or cut."""
    rows = [_toned(row, quiet) for row in rows]
    stages = [row for row in rows if not row.is_heading]
    name = max((cells.width(row.name) for row in stages), default=0) + _GAP
    asked = min(room // 3, max((cells.width(row.asked) for row in stages), default=0))
    # Faces too long to share a line with their outcome don't set the column.
    free = room - name - asked - 2 * _GAP
    fitting = [row for row in stages if row.outcome and cells.width(row.faces + row.outcome) <= free]
    faces = max((cells.width(row.faces) for row in fitting), default=0)
    throws = [[row.name] if row.is_heading else _throw(row, name, asked, faces, room) for row in rows]
    indent = name if room >= 60 else _GAP
    reasons = [_reason(row.why, indent, room) for row in rows]
    if sum(map(len, throws + reasons)) <= height:
        return [line for both in zip(throws, reasons, strict=True) for part in both for line in part], False
    lines, cut = list[Line](), False
    for row, (*first, last) in zip(rows, throws, strict=True):
        beside = [*last, Span(" " * _GAP), *cells.toned(row.why, "dim")]
        shown = bool(row.why) and (cells.width(beside) <= room or cells.width(last) + 16 <= room)
        lines += [*first, cells.cut(beside, room) if shown else last]
        cut = cut or (bool(row.why) and cells.width(beside) > room)
    return lines, cut


def _toned(row: TrayRow, quiet: bool) -> TrayRow:
    """Under outcomes, only the dice themselves keep their weight."""
    if not quiet:
        name = [Span(span.text, span.tone or "strong") for span in row.name]
        return row if row.is_heading else TrayRow(name, row.asked, row.faces, row.outcome, row.why)
    name, asked = cells.toned(row.name, "dim"), cells.toned(row.asked, "dim")
    return TrayRow(name, asked, row.faces, cells.toned(row.outcome, ""), row.why)


def _throw(row: TrayRow, name: int, asked: int, faces: int, room: int) -> list[Line]:
    head, outcome = cells.fit(row.name, name) + _padded(row.asked, asked), cells.unbreakable(row.outcome)
    for line in ([*head, *_padded(row.faces, faces), *outcome], [*head, *_padded(row.faces, 0), *outcome]):
        if cells.width(line) <= room:
            return [line]
    thrown = parted([row.faces, outcome], " " * _GAP)
    if room < _COLUMNS_FROM or room - cells.width(head) < cells.width(outcome):
        return cells.wrap([*head, *thrown], room, _GAP)
    return _hanging(head, thrown, room)


def _reason(why: Line, indent: int, room: int) -> list[Line]:
    text = [Span(span.text, span.tone or "dim") for span in why if span.text]
    return [[Span(" " * indent), *line] for line in cells.wrap(text, room - indent)] if text else []


def in_brief(sentence: Line, rows: Sequence[TrayRow], room: int, height: int) -> list[Line]:
    """A log's entry that has too few lines. What was done always stays, and then who fell."""
    told = [each for each in _told(rows) if each.name and each.verdict]
    heading = rows[0].name if rows and rows[0].is_heading else []
    # A heading has the verb only if the sentence starts with it: an attack's has an arrow.
    if told[1:] and heading and plain(sentence).startswith(plain(heading)):
        for name in (room, *_SHORT_NAMES):
            lines = cells.wrap(parted([heading, _verdicts(told, name)], ": "), room)
            if len(lines) <= height:
                return lines
    *start, last = cells.wrap(sentence, room)[:height]
    spare = room - 2 if start else room - cells.width(sentence[:1]) - _VERB
    falls = _falls([row for row in rows if row.part == "fall"], spare)
    left = room - cells.width(falls) - 1 if falls else room
    return [*start, parted([cells.cut([*last, Span(" …", "dim")], left), falls], " ")]


def _falls(rows: Sequence[TrayRow], room: int) -> Line:
    """By name if there is room, and otherwise counted."""
    for name in (room, *_SHORT_NAMES):
        if cells.width(line := _verdicts(_told(rows), max(name, _SHORT_NAMES[-1]))) <= room:
            return line
    counts = Counter(plain(row.outcome) for row in rows)
    return parted(([Span(fall, _FALLEN), Span(f" ×{count}")] for fall, count in counts.items()), ", ")


def _verdicts(told: Sequence[_Told], name: int) -> Line:
    return parted(([cells.name(each.name[0], name), Span(" "), *each.verdict] for each in told), ", ")
