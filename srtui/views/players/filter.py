"""The one filter between a fight and its players. It builds up from nothing; it never strips down."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from srtui.engine import conditions, roster
from srtui.engine.encounter import PARTY
from srtui.engine.events import Move
from srtui.engine.facts import Narrated, TurnBegan
from srtui.engine.history import History
from srtui.engine.state import DEAD, DYING, UP, AnyState, Combatant, Turn
from srtui.text.display import Grid
from srtui.text.phrases import Figure, Line, Mention, Phrase, Span, Tone, named, plain
from srtui.views import log, report, rows
from srtui.views.players import moment
from srtui.views.players.view import Member, PublicView

LOG_LINES = 100
_WORDS: tuple[tuple[float, str, Tone], ...] = (
    (0, "unhurt", "dim"),
    (0.25, "scratched", ""),
    (0.5, "wounded", "warn"),
    (0.75, "badly wounded", "bad"),
    (float("inf"), "barely standing", "bad"),
)


def for_players(phrase: Phrase) -> Line | None:
    line: Line = []
    for fragment in phrase:
        if isinstance(fragment, Mention):
            if fragment.public is None:
                return None
            line.append(named(fragment.public, fragment.party))
        elif isinstance(fragment, Figure):
            allowed = fragment.about and all(who.party and who.public is not None for who in fragment.about)
            inner = for_players(fragment.fragments) if allowed else None
            line += [Span(fragment.instead)] if inner is None else inner
        else:
            line.append(Span(fragment) if isinstance(fragment, str) else fragment)
    return [span for span in line if span.text]


def public_moves(moves: Iterator[Move]) -> Iterator[Move]:
    for move in moves:
        if move.secret or any(event.secret for event in move.events):
            heard = [each for each in move.events if each.fact.evident or not (move.secret or each.secret)]
            yield Move("", [], heard) if move.secret else replace(move, events=heard)
        else:
            yield move


def _throws(moves: Iterator[Move]) -> Iterator[Move]:
    """What came as a turn passed, piece by piece. A hidden turn in between would part them all the same."""
    for move in moves:
        events, end = move.events, len(move.events)
        if any(isinstance(event.fact, TurnBegan) for event in events):
            for start in range(end - 1, 0, -1):
                if not events[start].fact.follows:
                    piece = replace(move, events=events[start:end])
                    yield replace(piece, follows=move.follows and not log.has_tray(piece, for_players))
                    end = start
        yield replace(move, events=events[:end])


def public_title(state: AnyState) -> str:
    """An encounter's own title, such as "Ambush at the Ford", may give the game away."""
    return state.rules.public_title or state.system.title


def public_view(state: AnyState, history: History) -> PublicView:
    with moment.shown(state, history, _is_told) as moves:
        seen = sorted((who for who in state.combatants.values() if who.visible), key=lambda who: who.sighting)
        slots, active = _slots(state)
        paragraphs = log.latest_first(public_moves(moves(_is_told)), for_players)
        return PublicView(
            title=public_title(state),
            clock=report.clock(state),
            timeline=rows.Timeline(slots, _agenda(state, seen)),
            party=[_member(state, who, who.id == active) for who in seen if who.side == PARTY],
            enemies=[
                _row(state, who, who.id == active, [_word(state, who)]) for who in seen if who.side != PARTY
            ],
            tray=log.latest_tray(_throws(public_moves(moves(_has_tray))), for_players),
            log=[(str(each.round or ""), each.line) for each in islice(paragraphs, LOG_LINES)][::-1],
            map=_map(grid, seen) if (grid := state.system.grid(state)) else None,
            said=_said(moves(_is_news)),
        )


def _agenda(state: AnyState, seen: list[Combatant]) -> list[Line]:
    lines = [line for phrase in state.system.agenda(state) if (line := for_players(phrase))]
    return [[report.PARTY_DOWN], *lines] if report.party_is_down(state, seen) else lines


def view_stands(state: AnyState, history: History) -> bool:
    """Whether the latest entry is known to leave the view as it was."""
    done = history.done
    return moment.held_back(state, history, done, _is_told) and len(history.entry(done - 1).moves) == 1


class Floor(NamedTuple):
    """Whose turn the players take it to be, by id."""

    now: str | None
    next: str | None
    ahead: bool
    """Whether a hidden combatant's turn must pass before it really is."""
    token: int
    """That turn's."""
    moves: moment.Moves


@contextmanager
def as_shown(state: AnyState, history: History) -> Iterator[Floor]:
    """Put the state at the moment that the players are shown, and back afterwards."""
    begun = state.begun
    with moment.shown(state, history, _is_told) as moves:
        taken, left = _turns_in_sight(state)
        now, following, *_ = [*(turn.who for turn in _to_act(state, [*left, *taken])), None, None]
        yield Floor(now, following, state.begun > begun, left[0].token if left else 0, moves)


def own_turn(state: AnyState, who: Combatant) -> Turn | None:
    """The one that its player takes to be under way, if that is its own."""
    turns = (state.current, *_turns_in_sight(state)[1][:1])
    return next((turn for turn in turns if turn and turn.who == who.id), None)


def unshown(state: AnyState, history: History) -> list[Move]:
    """What players will hear of only when a hidden combatant's turn is over."""
    return moment.unshown(state, history, _is_told)


def own_member(state: AnyState, who: Combatant) -> Member:
    """For its own player, who knows of it even while it is hidden."""
    member = _member(state, who, who is state.active)
    return replace(member, row=replace(member.row, name=who.seen_as or who.name, handle=""))


def _has_tray(move: Move) -> bool:
    return any(log.has_tray(heard, for_players) for heard in public_moves(iter([move])))


def _is_news(move: Move) -> bool:
    return _has_tray(move) or any(isinstance(event.fact, Narrated) for event in move.events)


def _said(moves: Iterator[Move]) -> list[str]:
    latest = next(filter(_is_news, moves), None)
    facts = (event.fact for event in latest.events) if latest else ()
    return [line for fact in facts if isinstance(fact, Narrated) for line in fact.text.splitlines()]


def _is_told(move: Move) -> bool:
    return any(log.paragraphs(heard.events, for_players) for heard in public_moves(iter([move])))


def _turns_in_sight(state: AnyState) -> tuple[list[Turn], list[Turn]]:
    taken, left = ([t for t in part if state.combatants[t.who].visible] for part in rows.in_order(state))
    if taken and not (left and left[0] in state.open_turns):
        left.insert(0, taken.pop())
    return taken, left


def _to_act(state: AnyState, turns: list[Turn]) -> list[Turn]:
    """The first, and then not those that come up only to be lost by someone who is down."""
    return [*turns[:1], *(t for t in turns[1:] if conditions.standing(state, state.combatants[t.who]))]


def _slots(state: AnyState) -> tuple[list[rows.Slot], str | None]:
    taken, left = _turns_in_sight(state)
    left = _to_act(state, left)
    slots = []
    for slot, turn in zip(rows.slots(state, taken, left), [*taken, *left], strict=True):
        # An enemy's phases are its Initiative, and a held turn takes the phase of whomever it interrupts.
        phase = slot.phase if slot.party and turn not in state.interruptions else None
        slots.append(replace(slot, name=state.combatants[turn.who].seen_as, phase=phase))
    return slots, left[0].who if left else None


def _row(state: AnyState, who: Combatant, active: bool, tags: Line) -> rows.Row:
    up = conditions.standing(state, who)
    return rows.Row(counter(who), who.seen_as, who.side == PARTY, active, up, None, tags)


def counter(who: Combatant) -> str:
    # The GM's handles have gaps where the unseen are.
    return roster.handle(who.sighting - 1)


def _member(state: AnyState, who: Combatant, active: bool) -> Member:
    row = replace(
        _row(state, who, active, report.open_tags(state, who, spelled=True)),
        gauge=state.system.gauge(state, who),
        dying=report.dying(state, who),
        timer=state.system.rounds_to_live(who),
    )
    effects = [report.condition_line(state, who, name) for name in who.conditions]
    # What the GM wrote beside an item or a weapon may be a curse.
    figures = (
        [span for span in line if span.tone != "secret"] for line in state.system.stat_block(state, who)
    )
    return Member(row, [*effects, *filter(lambda line: plain(line).strip(), figures)], who.status == DEAD)


def _word(state: AnyState, who: Combatant) -> Span:
    if not conditions.standing(state, who):
        return Span("down" if who.status in (UP, DYING) else who.status, "dim")
    taken, most = state.system.wounds(who)
    return next(Span(word, tone) for share, word, tone in _WORDS if taken <= share * most)


def _map(grid: Grid, seen: list[Combatant]) -> rows.Map:
    """Unseen squares are blank, and it ends with the last that isn't, so that its size tells nothing."""
    known = {
        (x, y) for y, row in enumerate(grid.rows) for x, each in enumerate(row) if each.public.text != " "
    }
    wide, high = (max((square[axis] + 1 for square in known), default=1) for axis in (0, 1))
    counters = [(counter(who), grid.counters[who.id]) for who in seen if grid.counters.get(who.id) in known]
    up = (who for who in seen if who.status == UP and grid.counters.get(who.id) in known)
    legend = rows.shared_squares((who.seen_as, grid.counters[who.id]) for who in up)
    legend += [line for phrase in grid.legend if (line := for_players(phrase))]
    return rows.Map([[square.public for square in row[:wide]] for row in grid.rows[:high]], counters, legend)
