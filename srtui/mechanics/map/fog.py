"""Fog: the ground that the party has seen, and the foes that it can see now.

A foe out of its sight is `fogged`, and so not `visible`. All else that keeps a secret follows from that.
"""

from collections.abc import Sequence
from dataclasses import replace

from srtui.engine import sightings
from srtui.engine.encounter import PARTY
from srtui.engine.events import Fact
from srtui.engine.state import DEAD, WAITING
from srtui.mechanics.map import positions, sight
from srtui.mechanics.map.board import UNSEEN, Board
from srtui.mechanics.map.state import AnyMapState, MapCombatant, MapStep
from srtui.text.display import Square, square_name
from srtui.text.phrases import Mention, Phrase


class Sighted(Fact, kind="map.sighted", follows=True, evident=True):
    who: Mention
    square: str
    """Empty if it is off the map."""

    def sentence(self) -> Phrase:
        return [self.who, f" comes into sight at {self.square}." if self.square else " comes into sight."]


class LostSight(Fact, kind="map.lost-sight", follows=True, evident=True):
    who: Mention

    def sentence(self) -> Phrase:
        return [self.who, " goes out of sight."]


def is_foggy(step: MapStep) -> bool:
    """A simulated fight has no players to keep anything from."""
    return step.records and bool(step.state.rules.map and step.state.rules.map.fog)


def has_seen(state: AnyMapState, square: Square) -> bool:
    return not state.explored or sight.covers(state.explored, square)


def known_board(state: AnyMapState) -> Board:
    """The map as players have it. It ends where their knowledge does, and nobody can enter the unseen."""
    board = positions.board_of(state).as_seen(state.sprung)
    if not state.explored:
        return board
    wide = max(1, *(row.bit_length() for row in state.explored))
    high = max((y + 1 for y, row in enumerate(state.explored) if row), default=1)
    rows = tuple(
        "".join(symbol if has_seen(state, (x, y)) else UNSEEN.symbol for x, symbol in enumerate(row[:wide]))
        for y, row in enumerate(board.rows[:high])
    )
    seen = (ground for ground in board.legend if any(ground.symbol in row for row in rows))
    return replace(board, rows=rows, legend=(*seen, UNSEEN))


def _is_eye(who: MapCombatant) -> bool:
    """What one whom players have never met could see would tell of it."""
    return who.side == PARTY and who.status != DEAD and bool(who.seen_as)


def _eyes(state: AnyMapState) -> list[Square]:
    squares = (positions.square_of(state, who) for who in state.combatants.values() if _is_eye(who))
    return list(filter(None, squares))


def _seen_by(board: Board, eyes: Sequence[Square], square: Square) -> bool:
    return any(board.in_sight(eye, square) for eye in eyes)


def _is_fogged(state: AnyMapState, who: MapCombatant, eyes: Sequence[Square]) -> bool:
    if who.side == PARTY:
        return False
    if who.status == WAITING:
        return True
    if not (square := positions.square_of(state, who)):
        # Nothing is measured to one that never had a square. One that has left is as it was last known.
        return who.fogged and not (who.present and who.square is None)
    if who.status == DEAD and not who.fogged and has_seen(state, square):
        return False
    return not _seen_by(positions.board_of(state), eyes, square)


def look(step: MapStep, passed: Sequence[Square] = (), quietly: bool = False) -> None:
    """From where the party stands, and from any squares that one of them has just passed through."""
    state = step.state
    if not is_foggy(step):
        if state.explored:
            step.set(state, explored=(), explored_width=0)
            _show(step, [who for who in state.combatants.values() if who.fogged], quietly)
        return
    board, eyes = positions.board_of(state), _eyes(state)
    explored, width = state.explored, len(board.rows[0])
    # On a map that has been redrawn to another size, the squares may not be the same ones.
    if (len(explored), state.explored_width) != (len(board.rows), width):
        explored = (0,) * len(board.rows)
    step.set(state, explored=sight.widened(explored, board, [*eyes, *passed]), explored_width=width)
    everyone, all_along = state.combatants.values(), [*eyes, *passed]
    _show(step, [who for who in everyone if who.fogged and not _is_fogged(state, who, all_along)], quietly)
    for who in everyone:
        if not who.fogged and _is_fogged(state, who, eyes):
            _lose(step, who)


def _show(step: MapStep, found: Sequence[MapCombatant], quietly: bool = False) -> None:
    for who in found:
        step.set(who, fogged=False)
    sightings.sight(step, found)
    for who in found:
        if who.visible and not quietly:
            square = positions.square_of(step.state, who)
            step.tell(Sighted(who.mention, square_name(square) if square else ""))


def _lose(step: MapStep, who: MapCombatant) -> None:
    if who.visible:
        step.tell(LostSight(who.mention))
    step.set(who, fogged=True)


def follow(step: MapStep, who: MapCombatant, way: Sequence[Square], told: Fact) -> None:
    """It has gone along these squares to the last. Players are `told` of that only if they saw all of it."""
    if not is_foggy(step):
        step.tell(told)
    elif who.side == PARTY:
        step.tell(told)
        look(step, way if _is_eye(who) else ())
    else:
        board, eyes = positions.board_of(step.state), _eyes(step.state)
        seen = [square for square in way if _seen_by(board, eyes, square)]
        with step.secretly(len(seen) < len(way)):
            step.tell(told)
        if seen and (who.fogged or (len(seen) < len(way) and seen[-1] == way[-1])):
            step.set(who, fogged=False)
            sightings.sight(step, [who])
            if who.visible:
                step.tell(Sighted(who.mention, square_name(seen[-1])))
        if not who.fogged and way[-1] not in seen:
            _lose(step, who)


def clear_way(state: AnyMapState, who: MapCombatant, squares: Sequence[Square]) -> int:
    """How many of these squares it walks. A foe that the party didn't know of stops a member short."""
    if who.side != PARTY or not state.explored:
        return len(squares)
    held = positions.standing(state)
    met = (at for at, square in enumerate(squares) if square in held and held[square].fogged)
    length = next(met, len(squares))
    while length and squares[length - 1] in held:
        length -= 1
    return length
