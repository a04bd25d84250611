"""Who stands where, and what follows: reach, range, sight and flanking.

A hidden combatant blocks nothing and flanks nobody, or the players could tell that it is there.
"""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from srtui.commands import arguments
from srtui.commands.grammar import Args, WordType
from srtui.engine.encounter import PARTY
from srtui.engine.state import AWAY, FLED, UP, WAITING
from srtui.errors import Refusal
from srtui.mechanics.map.board import Board, distance, parse_square
from srtui.mechanics.map.state import AnyMapState, MapCombatant, MapState, MapStep
from srtui.text.display import Square, square_name
from srtui.text.words import plural

C = TypeVar("C", bound=MapCombatant)
OVERRULE = "force=yes allows it."


def board_of(state: AnyMapState) -> Board:
    if not state.rules.map:
        raise Refusal("no-map", "This encounter has no map.")
    return state.rules.map


SQUARE = WordType("SQUARE", lambda word, state, args: board_of(state).open_square(word))


def _force(word: str, state: AnyMapState, args: Args) -> bool:
    board_of(state)
    return arguments.YES_NO.read(word, state, args)


FORCE = WordType("yes", _force, arguments.YES_NO.suggest)


def square_of(state: AnyMapState, who: MapCombatant) -> Square | None:
    """None if it isn't on the map, which a reload may have redrawn."""
    board = state.rules.map
    here = who.square and board and board.is_open(who.square) and who.status not in (AWAY, FLED, WAITING)
    return who.square if here else None


def counters(state: AnyMapState) -> dict[str, Square]:
    return {who.id: square for who in state.combatants.values() if (square := square_of(state, who))}


def standing(state: AnyMapState) -> dict[Square, MapCombatant]:
    """Those who are up and in sight."""
    seen = (who for who in state.combatants.values() if who.status == UP and not who.hidden)
    return {square: who for who in seen if (square := square_of(state, who))}


def known_hazard(state: AnyMapState, square: Square) -> bool:
    ground = board_of(state)[square]
    return bool(ground.hazard) and (not ground.secret or square in state.sprung)


def place(step: MapStep, who: MapCombatant, beside: Square | None = None) -> None:
    """Put it on the first free square of those that the file gives it or its side, or near the last.

    `beside` takes the place of its side's squares.
    """
    others = (other for other in step.state.combatants.values() if other is not who and other.present)
    _place_each(step, [who], {other.square for other in others if who.hidden or not other.hidden}, beside)


def place_all(step: MapStep) -> None:
    """Those with squares of their own go first, and the hidden last."""
    everyone = sorted(step.state.combatants.values(), key=lambda who: (who.hidden, not who.sheet.square))
    _place_each(step, everyone, set())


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


def check_reach(
    state: AnyMapState,
    who: MapCombatant,
    target: MapCombatant | Square,
    what: str,
    most: int | None,
    ranged: bool = True,
) -> None:
    """Refuse what can't get there. Nothing is measured unless both ends are on the map."""
    if not (start := square_of(state, who)):
        return
    if not (end := square_of(state, target) if isinstance(target, MapCombatant) else target):
        return
    name, apart = target.name if isinstance(target, MapCombatant) else square_name(end), distance(start, end)
    away = f"{name} is {plural(apart, 'square')} away"
    if most is not None and apart > most:
        limit = f"{what} has {'range' if ranged else 'reach'} {most}"
        raise Refusal("out-of-reach", f"{away}; {limit}.", OVERRULE)
    if not board_of(state).in_sight(start, end):
        raise Refusal("out-of-sight", f"{away}, behind a wall.", OVERRULE)


def flanks(state: AnyMapState, who: MapCombatant, target: MapCombatant) -> bool:
    """Whether an ally who is up stands directly opposite, across the target."""
    start, middle = square_of(state, who), square_of(state, target)
    if not start or not middle or start == middle:
        return False
    ally = standing(state).get((2 * middle[0] - start[0], 2 * middle[1] - start[1]))
    return ally is not None and ally.side == who.side


def caught(state: MapState[C], area: set[Square]) -> list[C]:
    return [who for who in state.combatants.values() if who.present and square_of(state, who) in area]
