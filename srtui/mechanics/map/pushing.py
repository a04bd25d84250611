"""Being pushed across the map."""

from functools import partial

from srtui.engine.events import Fact, Move
from srtui.mechanics.map import fog, movement, positions
from srtui.mechanics.map.state import AnyMapState, MapCombatant, MapStep
from srtui.text.display import Square, square_name
from srtui.text.phrases import Mention, Phrase


class Pushed(Fact, kind="map.pushed", follows=True):
    who: Mention
    start: str
    end: str
    hidden_there: Mention | None = None

    def sentence(self) -> Phrase:
        if self.start == self.end:
            return [self.who, " has no room to be pushed."]
        return [self.who, f" is pushed from {self.start} to {self.end}.", movement.lurks(self.hidden_there)]


def _heading(origin: Square, start: Square) -> Square:
    """Of the eight directions, the one nearest to straight away. 5/12 is the slope halfway between two."""
    wide, high = start[0] - origin[0], start[1] - origin[1]

    def along(main: int, other: int) -> int:
        return 0 if 12 * abs(main) <= 5 * abs(other) else 1 if main > 0 else -1

    return along(wide, high), along(high, wide)


def _landing(state: AnyMapState, origin: Square, start: Square, squares: int) -> Square:
    board, held, here = positions.board_of(state), positions.standing(state), start
    across, down = _heading(origin, start)
    while (onward := (here[0] + across, here[1] + down)) in board.neighbors(here):
        if onward in held or state.system.distance(start, onward) > squares:
            break
        here = onward
        if here in board.hazards:
            break
    return here


def push(step: MapStep, who: MapCombatant, by: MapCombatant | None, squares: int) -> bool:
    """False if the map can't say which way. It waits, so that a group's other blows find their target."""
    origin, start = positions.square_of(step.state, by) if by else None, positions.square_of(step.state, who)
    if not origin or not start or origin == start:
        return False
    step.later(partial(_slide, step, who, origin, squares))
    return True


def _slide(step: MapStep, who: MapCombatant, origin: Square, squares: int) -> None:
    state = step.state
    if not (start := positions.square_of(state, who)):
        return
    end = _landing(state, origin, start, squares)
    step.set(who, square=end)
    pushed = Pushed(who.mention, square_name(start), square_name(end), movement.hiding_under(state, who))
    fog.follow(step, who, [end], pushed)
    if end != start:
        # Scoped, so that a hazard's dice aren't taken for the attack's when that is amended.
        with step.dice.scoped(f"{who.id}/pushed"):
            movement.spring(step, who)


def moved_anyone(move: Move) -> bool:
    facts = (event.fact for event in move.events)
    return any(isinstance(fact, Pushed) and fact.start != fact.end for fact in facts)
