"""A stretch of history, parted where the scene changes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from srtui.engine.events import Move
from srtui.engine.facts import SceneBegan, SceneLeft
from srtui.engine.scenes import encounter_in
from srtui.engine.state import AnyState
from srtui.records import frozen
from srtui.views.players.filter import public_moves


@frozen
class Chapter:
    """One stay in a scene."""

    heading: str
    moves: list[Move]
    whole: list[Move]
    """With the secret ones too, whose wounds the party has felt."""


def chapters(state: AnyState, moves: Iterable[Move], players: bool) -> Iterator[Chapter]:
    """`moves` come oldest first, and lead up to the state. Players get only what they heard of them."""
    numbers: dict[str, int] = {}
    for path, book, stay in _stays(state, moves):
        again = ", again" if path in numbers else ""
        number = numbers.setdefault(path, len(numbers) + 1)
        name = (book.get("public_title") or f"Scene {number}") if players else book["title"]
        yield Chapter(f"{name}{again}", list(public_moves(iter(stay))) if players else stay, stay)


def _stays(state: AnyState, moves: Iterable[Move]) -> Iterator[tuple[str, Mapping[str, object], list[Move]]]:
    """A scene is known by how it ends, since the stretch may begin in the middle of one."""
    stay: list[Move] = []
    for move in moves:
        start = 0
        for at, event in enumerate(move.events):
            if isinstance(event.fact, SceneLeft):
                left = encounter_in(event.fact)
            elif isinstance(event.fact, SceneBegan):
                yield left.path, left.book, [*stay, replace(move, events=move.events[start:at])]
                stay, start = [], at + 1
        stay.append(replace(move, events=move.events[start:]) if start else move)
    yield state.encounter.path, state.encounter.book, stay
