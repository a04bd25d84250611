"""A fight's past, wherever it is kept."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from srtui.dice.source import Answers, TableDice
from srtui.engine import roster
from srtui.engine.encounter import Encounter
from srtui.engine.events import Entry, Move
from srtui.engine.state import AnyState
from srtui.engine.step import RecordedStep

Sought = Callable[[Move], bool]
"""It must depend on the move alone, and be the same function each time: its answers are remembered."""


class Place(NamedTuple):
    """Where a walk back through the entries stands."""

    done: int
    retracted: int
    """How many of the next moves that it meets were taken back by corrections that it has passed."""


Shortcuts = dict[int, dict[tuple[Sought, int], Place]]
"""By a place's `done`, then what is sought and its `retracted`: where the next find is."""


class History(Protocol):
    """Entries by number. The first sets the fight up. A write that fails raises, and changes nothing."""

    seed: int
    draws: int
    """How many commands have drawn on the seed. Undo doesn't lower it."""
    done: int
    """How many entries are in force. Those from here to `length` can be redone."""
    length: int
    shortcuts: Shortcuts
    """Kept for `moves_with`. Dropping an entry drops those from every place after it."""

    def entry(self, number: int) -> Entry: ...

    def append(self, entry: Entry, state: AnyState, drew: bool) -> None:
        """Put an entry at `done`, and drop what could be redone. `state` is as the entry leaves it."""

    def move_to(self, done: int, state: AnyState) -> None: ...

    def carried(self, after: int = 0) -> Mapping[str, Mapping[tuple[str, ...], object]]:
        """What carrying on has written, by combatant and key, since `last_carried` gave `after`."""

    def last_carried(self) -> int: ...


def standing_moves(history: History, done: int | None = None, since: int = 0) -> Iterator[Move]:
    """The moves that are neither undone nor corrected, the latest first, back to the entry `since`."""
    place = Place(done or history.done, 0)
    while place.done > since:
        moves, place = _step_back(history, place)
        yield from moves


def moves_with(history: History, sought: Sought, done: int | None = None) -> Iterator[Move]:
    """As `standing_moves`, less the entries that have nothing sought. Those are read only once."""
    place = Place(done or history.done, 0)
    while (place := _next_find(history, sought, place)).done:
        moves, place = _step_back(history, place)
        yield from moves


def _next_find(history: History, sought: Sought, place: Place) -> Place:
    passed = []
    while place.done:
        if known := history.shortcuts.get(place.done, {}).get((sought, place.retracted)):
            place = known
            break
        passed.append(place)
        moves, before = _step_back(history, place)
        if any(map(sought, moves)):
            break
        place = before
    for done, retracted in passed:
        history.shortcuts.setdefault(done, {})[sought, retracted] = place
    return place


def _step_back(history: History, place: Place) -> tuple[list[Move], Place]:
    """One entry's standing moves, the latest first, and the place before it."""
    entry = history.entry(place.done - 1)
    still_retracted = max(0, place.retracted - len(entry.moves))
    return entry.moves[::-1][place.retracted :], Place(place.done - 1, still_retracted + entry.retracts)


def opening_dice(seed: int) -> TableDice:
    return TableDice(f"{seed}:start", Answers())


def first_entry(state: AnyState, encounter: Encounter, seed: int, without: Sequence[str] = ()) -> Entry:
    """Set a fight up in an empty state."""
    dice = opening_dice(seed)
    step = RecordedStep(state, dice)
    roster.begin(step, encounter, without)
    return Entry("", [Move("", step.changes, step.events, dice.faces)])
