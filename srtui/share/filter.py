"""The one filter between a fight and its players. It builds up from nothing; it never strips down."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from srtui.fight import conditions, log, report, roster, view
from srtui.fight.display import Grid
from srtui.fight.encounter import PARTY
from srtui.fight.events import Move
from srtui.fight.history import History
from srtui.fight.state import DYING, UP, AnyState, Combatant
from srtui.fight.text import Figure, Line, Span, Told, Tone, Who, named
from srtui.share import moment
from srtui.share.view import Member, PublicView
from srtui.words import spaced

LOG_LINES = 100
_WORDS: tuple[tuple[float, str, Tone], ...] = (
    (0, "unhurt", "dim"),
    (0.25, "scratched", ""),
    (0.5, "wounded", "warn"),
    (0.75, "badly wounded", "bad"),
    (float("inf"), "barely standing", "bad"),
)


def for_players(told: Told) -> Line | None:
    line: Line = []
    for bit in told:
        if isinstance(bit, Who):
            if bit.public is None:
                return None
            line.append(named(bit.public, bit.party))
        elif isinstance(bit, Figure):
            allowed = bit.about and all(who.party and who.public is not None for who in bit.about)
            inner = for_players(bit.bits) if allowed else None
            line += [Span(bit.instead)] if inner is None else inner
        else:
            line.append(Span(bit) if isinstance(bit, str) else bit)
    return [span for span in line if span.text]


def public_moves(moves: Iterator[Move]) -> Iterator[Move]:
    for move in moves:
        yield Move("", [], [event for event in move.events if event.fact.evident]) if move.secret else move


def public_title(state: AnyState) -> str:
    """An encounter's own title, such as "Ambush at the Ford", may give the game away."""
    return str(state.encounter.book.get("public_title") or state.system.title)


def public_view(state: AnyState, history: History) -> PublicView:
    with moment.shown(state, history, _is_told) as moves:
        seen = sorted((who for who in state.combatants.values() if who.visible), key=lambda who: who.sighting)
        slots, active = _slots(state)
        paragraphs = log.latest_first(public_moves(moves()), for_players)
        return PublicView(
            title=public_title(state),
            clock="The fight is over" if state.ended else state.system.clock(state),
            timeline=view.Timeline(
                slots, [line for told in state.system.agenda(state) if (line := for_players(told))]
            ),
            party=[_member(state, who, who.id == active) for who in seen if who.side == PARTY],
            enemies=[_row(who, who.id == active, [_word(state, who)]) for who in seen if who.side != PARTY],
            tray=log.latest_tray(public_moves(moves()), for_players),
            log=[(str(each.round or ""), each.line) for each in islice(paragraphs, LOG_LINES)][::-1],
            map=_map(grid, seen) if (grid := state.system.grid(state)) else None,
        )


def _is_told(move: Move) -> bool:
    return any(log.paragraphs(heard.events, for_players) for heard in public_moves(iter([move])))


def _slots(state: AnyState) -> tuple[list[view.Slot], str | None]:
    taken, left = ([t for t in part if state.combatants[t.who].visible] for part in view.in_order(state))
    if taken and not (left and left[0] in state.open_turns):
        left.insert(0, taken.pop())
    slots = []
    for slot, turn in zip(view.slots(state, taken, left), [*taken, *left], strict=True):
        # An enemy's phases are its Initiative, and a held turn takes the phase of whomever it interrupts.
        phase = slot.phase if slot.party and turn not in state.interruptions else None
        slots.append(replace(slot, name=state.combatants[turn.who].seen_as, phase=phase))
    return slots, left[0].who if left else None


def _row(who: Combatant, active: bool, tags: Line) -> view.Row:
    return view.Row(_counter(who), who.seen_as, who.side == PARTY, active, who.status == UP, None, tags)


def _counter(who: Combatant) -> str:
    # The GM's handles have gaps where the unseen are.
    return roster.handle(who.sighting - 1)


def _member(state: AnyState, who: Combatant, active: bool) -> Member:
    row = replace(_row(who, active, report.open_tags(state, who)), gauge=state.system.gauge(state, who))
    effects = [
        [Span(spaced(name), "warn"), Span(f": {conditions.describe(state, name)}")] for name in who.conditions
    ]
    return Member(row, effects + state.system.stat_block(state, who))


def _word(state: AnyState, who: Combatant) -> Span:
    if not conditions.standing(state, who):
        return Span("down" if who.status in (UP, DYING) else who.status, "dim")
    taken, most = state.system.wounds(who)
    return next(Span(word, tone) for share, word, tone in _WORDS if taken <= share * most)


def _map(grid: Grid, seen: list[Combatant]) -> view.Map:
    counters = [(_counter(who), grid.counters[who.id]) for who in seen if who.id in grid.counters]
    legend = [line for told in grid.legend if (line := for_players(told))]
    return view.Map([[square.public for square in row] for row in grid.rows], counters, legend)
