"""A fight as the panes draw it. The GM's is made here; the players', in `players/filter.py`."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import field
from typing import Protocol

from srtui.engine import conditions, turns
from srtui.engine.encounter import PARTY
from srtui.engine.state import UP, WAITING, AnyState, C_contra, Combatant, S_contra, Turn
from srtui.records import frozen
from srtui.text.display import Gauge, Grid, Section, Square, square_name
from srtui.text.phrases import Line, Phrase, Span, for_gm
from srtui.text.words import listed
from srtui.views import report


class Drawing(Protocol[S_contra, C_contra]):
    """What a game gives the panes."""

    @abstractmethod
    def gauge(self, state: S_contra, who: C_contra) -> Gauge: ...

    @abstractmethod
    def gm_screen(self, state: S_contra) -> list[Section]: ...

    def agenda(self, state: S_contra) -> list[Phrase]:
        """Lines for the timeline pane, under the turns or in their place: open tasks, the day's plans."""
        return []

    def grid(self, state: S_contra) -> Grid | None:
        return None


@frozen
class Row:
    handle: str
    name: str
    party: bool
    active: bool
    up: bool
    gauge: Gauge | None
    tags: Line
    waiting: bool = False
    dying: bool = False
    timer: int = 0
    """The rounds that it has to live, where a game counts them."""


@frozen
class Slot:
    """A turn on the timeline."""

    name: str
    party: bool
    phase: int | None
    when: int
    """Below 0 if taken, 0 if it is the current one, above 0 if still to come."""
    hidden: bool = False
    held: bool = False


@frozen
class Timeline:
    slots: list[Slot] = field(default_factory=list)
    agenda: list[Line] = field(default_factory=list)


@frozen
class Map:
    rows: list[Line]
    """One span of one character for each square."""
    counters: list[tuple[str, Square]]
    """By the handle of the counter's row."""
    legend: list[Line]

    @property
    def size(self) -> tuple[int, int]:
        """In columns and rows."""
        return max(map(len, self.rows), default=0), len(self.rows)


def gm_map(state: AnyState) -> Map | None:
    if not (grid := state.system.grid(state)):
        return None
    counters = [(state.combatants[name].handle, square) for name, square in grid.counters.items()]
    placed = ((state.combatants[name], square) for name, square in grid.counters.items())
    shared = shared_squares((who.name, square) for who, square in placed if who.status == UP)
    legend = [*shared, *map(for_gm, grid.legend)]
    return Map([[square.gm for square in row] for row in grid.rows], counters, legend)


def shared_squares(placed: Iterable[tuple[str, Square]]) -> list[Line]:
    """For the legend, from names and their squares, since a square has room for one counter."""
    on: dict[Square, list[str]] = {}
    for name, square in placed:
        on.setdefault(square, []).append(name)
    return [
        [Span(square_name(square), "warn"), Span(f" {listed(names, 'and', most=4)}", "dim")]
        for square, names in on.items()
        if names[1:]
    ]


def row(state: AnyState, who: Combatant) -> Row:
    gauge, active = state.system.gauge(state, who), who is state.active and not state.ended
    tags, status = report.tags(state, who), who.status
    return Row(
        who.handle,
        who.name,
        who.side == PARTY,
        active,
        conditions.standing(state, who),
        gauge,
        tags,
        status == WAITING,
        report.dying(state, who),
        state.system.rounds_to_live(who),
    )


def in_order(state: AnyState) -> tuple[list[Turn], list[Turn]]:
    """The round's turns: those taken, and those left."""
    return ([], []) if state.ended else (turns.taken(state), list(turns.left(state)))


def slots(state: AnyState, taken: Sequence[Turn], left: Sequence[Turn]) -> list[Slot]:
    found = []
    for when, turn in enumerate([*taken, *left], -len(taken)):
        who = state.combatants[turn.who]
        # A held turn is taken on the phase that it interrupts.
        phase = state.turn.phase if state.turn and turn in state.interruptions else turn.phase
        held = bool(who.held and when < 0 and who.held.key == turn.key)
        found.append(Slot(who.name, who.side == PARTY, phase, when, who.hidden or who.fogged, held))
    return found
