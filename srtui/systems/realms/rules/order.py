"""The order of play."""

from collections.abc import Iterable
from functools import partial
from itertools import zip_longest

from srtui.systems.realms.state import Character, State


def _turns(side: Iterable[Character]) -> list[list[Character]]:
    """One list for each turn of a side. The dead and the fled use none up, but keep a place to return to."""
    turns: list[list[Character]] = [[]]
    for who in side:
        turns[-1].append(who)
        if who.present:
            turns.append([])
    return turns


def _alternating(ranked: list[Character]) -> list[Character]:
    """The sides alternate, from the side of the highest roll."""
    if not ranked:
        return []
    first = _turns([who for who in ranked if who.side == ranked[0].side])
    second = _turns([who for who in ranked if who.side != ranked[0].side])
    return [who for pair in zip_longest(first, second, fillvalue=()) for turn in pair for who in turn]


def lateness(state: State, who: Character) -> tuple[bool, bool]:
    """The surprised act after the others, and companions after them all."""
    return bool(who.sheet.owner), who.surprised == state.round


def line_up(state: State, ranked: list[Character]) -> list[Character]:
    ready: list[Character] = []
    surprised: list[Character] = []
    companions: list[Character] = []
    for who in ranked:
        (companions if who.sheet.owner else surprised if who.surprised == state.round else ready).append(who)
    return [*_alternating(ready), *_alternating(surprised), *sorted(companions, key=partial(lateness, state))]
