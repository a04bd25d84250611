"""What an entry of the picker holds: its game, its cast, its scenes, and where a fight stands."""

import os
from collections import Counter
from contextlib import closing
from functools import lru_cache
from itertools import islice
from pathlib import Path

from srtui import systems
from srtui.engine.encounter import PARTY, SIDES, Encounter
from srtui.engine.history import standing_moves
from srtui.engine.state import AnyState
from srtui.errors import Refusal, SrtuiError
from srtui.files import glance, loader
from srtui.table import scenes
from srtui.table.catalog import Offer
from srtui.table.table import Table
from srtui.text.phrases import Line, Span, dim, joined, lines_of, named
from srtui.text.words import counted, title
from srtui.views import log, report

_MOST_ROWS, _MOST_SCENES, _LAST_LINES = 12, 5, 3


@lru_cache(maxsize=64)
def of(offer: Offer) -> list[Line]:
    about = [[Span(line)] for line in offer.about.splitlines()]
    try:
        if offer.path.suffix != ".fight":
            return [*_encounter(loader.load(offer.path)), [], *about]
        with closing(Table.read(offer.path)) as table:
            last = [
                each.line for each in islice(log.latest_first(standing_moves(table.journal)), _LAST_LINES)
            ]
            return [*_fight(table.state), [], *reversed(last), [], *(dim(line[0].text) for line in about)]
    except SrtuiError as error:
        return lines_of(str(error), "bad")


def _encounter(encounter: Encounter) -> list[Line]:
    """Of an adventure, this is the first scene."""
    adventure = encounter.adventure
    name = adventure.title if adventure else encounter.title
    lines = [[Span(name, "strong"), Span(f" · {systems.get(encounter.system).title}")]]
    for side in (PARTY,) if adventure else SIDES:
        blocks = [entrant.block for entrant in encounter.entrants if entrant.side == side]
        copies = Counter(
            block["name"] + (f" ×{block['count']}" if block["count"] != 1 else "") for block in blocks
        )
        cast = (named(counted(name, times), side == PARTY) for name, times in copies.items())
        lines += [[Span(f"{title(side):<9}", "dim"), *joined(cast, ", ")]] if blocks else []
    return [*lines, *_route([scenes.Stop(path) for path in adventure.scenes])] if adventure else lines


def _route(stops: list[scenes.Stop]) -> list[Line]:
    """Of a long one, those about the present scene."""
    now = next((at for at, stop in enumerate(stops) if stop.current), 0)
    start = max(0, min(now - _MOST_SCENES // 2, len(stops) - _MOST_SCENES))
    rows = [dim(f"{start} before")] if start else []
    rows += map(_stop, stops[start : start + _MOST_SCENES])
    rows += [dim(f"and {rest} more")] if (rest := len(stops[start + _MOST_SCENES :])) else []
    return [[Span(f"{'' if at else 'Scenes':<9}", "dim"), *row] for at, row in enumerate(rows)]


def _stop(stop: scenes.Stop) -> Line:
    if stop.current:
        return [Span("▶ ", "accent"), Span(stop.title, "strong")]
    if stop.title:
        return dim(f"✓ {stop.title}")
    if not os.path.exists(stop.path):
        return [Span(f"· {stop.name}"), Span("  not written yet", "dim")]
    return [Span(f"· {glance.title(Path(stop.path))}")]


def _route_so_far(state: AnyState) -> list[Line]:
    try:
        adventure = scenes.adventure_now(state)
    except Refusal:
        # A mistake in its file doesn't keep the fight from being resumed.
        adventure = state.encounter.adventure
    return _route(scenes.route(state, adventure))


def _fight(state: AnyState) -> list[Line]:
    standing, *rows = report.summary(state)
    more = [dim(f"and {len(rows) - _MOST_ROWS} more")] if len(rows) > _MOST_ROWS else []
    heading = [Span(state.title, "strong"), Span(f" · {state.system.title}")]
    route = _route_so_far(state) if state.has_scenes else []
    # Without the handles, which mean nothing here.
    return [heading, *route, standing, *(row[2:] for row in rows[:_MOST_ROWS]), *more]
