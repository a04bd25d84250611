"""Who stands where, and what follows: reach, range, sight and flanking.

A hidden combatant blocks nothing and flanks nobody, or the players could tell that it is there.
"""

from collections.abc import Container, Iterator, Sequence
from typing import TypeVar

from srtui.commands import arguments
from srtui.commands.grammar import Args, Result, WordType
from srtui.engine.encounter import PARTY
from srtui.engine.state import AWAY, FLED, UP, WAITING
from srtui.errors import Refusal
from srtui.mechanics.map.board import Board, Reach, parse_square
from srtui.mechanics.map.state import AnyMapState, MapCombatant, MapState, MapStep
from srtui.mechanics.map.terrain import Terrain
from srtui.text.display import Square, square_name
from srtui.text.words import plural

C = TypeVar("C", bound=MapCombatant)
OVERRULE = "force=yes allows it."
_ELSEWHERE = frozenset((AWAY, FLED, WAITING))


def board_of(state: AnyMapState) -> Board:
    if not state.rules.map:
        raise Refusal("no-map", "This encounter has no map.")
    return state.rules.map


def terrain_of(state: AnyMapState) -> Terrain:
    return board_of(state).terrains[state.system.diagonal]


SQUARE = WordType("SQUARE", lambda word, state, args: board_of(state).open_square(word))


def _force(word: str, state: AnyMapState, args: Args) -> bool:
    board_of(state)
    return arguments.YES_NO.read(word, state, args)


FORCE = WordType("yes", _force, arguments.YES_NO.suggest)


def square_of(state: AnyMapState, who: MapCombatant) -> Square | None:
    """None if it isn't on the map, which a reload may have redrawn."""
    board, square = state.rules.map, who.square
    return square if board and square in board.open_squares and who.status not in _ELSEWHERE else None


def counters(state: AnyMapState) -> dict[str, Square]:
    return {who.id: square for who in state.combatants.values() if (square := square_of(state, who))}


def standing(state: AnyMapState, but: MapCombatant | None = None) -> dict[Square, MapCombatant]:
    """Those who are up and in sight."""
    clear, found = state.rules.map.open_squares if state.rules.map else (), {}
    for who in state.combatants.values():
        if who.status == UP and not who.hidden and who is not but and who.square and who.square in clear:
            found[who.square] = who
    return found


def known_hazard(state: AnyMapState, square: Square) -> bool:
    ground = board_of(state)[square]
    return bool(ground.hazard) and (not ground.secret or square in state.sprung)


def hazards_known_to(state: AnyMapState, who: MapCombatant) -> frozenset[Square]:
    """Enemies know their own ground's secrets."""
    board = board_of(state)
    if who.side != PARTY:
        return board.hazards
    return board.plain_hazards | board.hazards.intersection(state.sprung)


def place(step: MapStep, who: MapCombatant, beside: Square | None = None) -> None:
    """Put it on the first free square of those that the file gives it or its side, or near the last.

    `beside` takes the place of its side's squares.
    """
    if not step.state.rules.map:
        return
    others = (other for other in step.state.combatants.values() if other is not who and other.present)
    _place_each(step, [who], {other.square for other in others if who.hidden or not other.hidden}, beside)


def place_all(step: MapStep) -> None:
    """Those with squares of their own go first, and the hidden last."""
    if step.state.rules.map:
        everyone = step.state.combatants.values()
        _place_each(step, sorted(everyone, key=lambda who: (who.hidden, not who.sheet.square)), set())


def _place_each(
    step: MapStep, coming: Sequence[MapCombatant], taken: set[Square | None], beside: Square | None = None
) -> None:
    if not (board := step.state.rules.map):
        return
    # No square is freed meanwhile, so each search goes on from where the last like it stopped.
    searches: dict[tuple[str, ...], Iterator[Square]] = {}
    for who in (who for who in coming if who.present):
        usual = (square_name(beside),) if beside else board.party if who.side == PARTY else board.enemies
        named = who.sheet.square or usual
        search = searches.setdefault(named, _starting_squares(board, named))
        if square := next((square for square in search if square not in taken), None):
            step.set(who, square=square)
            taken.add(square)


def _starting_squares(board: Board, named: Sequence[str]) -> Iterator[Square]:
    wanted = [square for square in map(parse_square, named) if board.is_open(square)]
    yield from wanted
    if wanted:
        yield from (square for square in board.outward(wanted[-1]) if not board[square].hazard)


def within(state: AnyMapState, start: Square, end: Square, reach: Reach) -> bool:
    """Near enough, and in sight."""
    terrain = terrain_of(state)
    return terrain.any_bears_on(end, reach.most, terrain.bits[start])


def remoteness(state: AnyMapState, who: MapCombatant, other: MapCombatant) -> tuple[bool, int]:
    """Whether a wall is between them, and how far apart they are. Nothing, unless both are on the map."""
    here, there = square_of(state, who), square_of(state, other)
    if not here or not there:
        return False, 0
    return not board_of(state).in_sight(here, there), state.system.distance(here, there)


def check_reach(
    state: AnyMapState, who: MapCombatant, target: MapCombatant | Square, what: str, reach: Reach
) -> int | None:
    """Refuse what can't get there, or give the distance. Nothing is measured unless both are on the map."""
    if not (start := square_of(state, who)):
        return None
    if not (end := square_of(state, target) if isinstance(target, MapCombatant) else target):
        return None
    apart = state.system.distance(start, end)
    if within(state, start, end, reach):
        return apart
    name = target.name if isinstance(target, MapCombatant) else square_name(end)
    away = f"{name} is {plural(apart, state.system.square_word)} away"
    if reach.most is not None and apart > reach.most:
        kind = "long range" if reach.best else "range" if reach.ranged else "reach"
        raise Refusal("out-of-reach", f"{away}; {what} has {kind} {reach.most}.", OVERRULE)
    raise Refusal("out-of-sight", f"{away}, behind a wall.", OVERRULE)


def opposite_an_ally(state: AnyMapState, who: MapCombatant, square: Square, target: MapCombatant) -> bool:
    """Whether an ally who is up stands directly opposite that square, across the target."""
    middle = square_of(state, target)
    if not middle or square == middle:
        return False
    ally = standing(state).get((2 * middle[0] - square[0], 2 * middle[1] - square[1]))
    return ally is not None and ally is not who and ally.side == who.side and not ally.fogged


def report(state: AnyMapState, who: MapCombatant) -> Result:
    return {"square": square_name(square) if (square := square_of(state, who)) else None}


def figures(state: AnyMapState, who: MapCombatant) -> list[tuple[str, object]]:
    """Its square, for `text.figures` in a stat block."""
    if not (square := square_of(state, who)):
        return []
    moved = f" (moved {who.moved})" if who is state.active and who.moved else ""
    return [("At", square_name(square) + moved)]


def caught(state: MapState[C], area: Container[Square]) -> list[C]:
    return [who for who in state.combatants.values() if who.present and square_of(state, who) in area]
