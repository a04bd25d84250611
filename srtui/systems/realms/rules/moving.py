"""What moving and standing up cost, and flanking."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, pairwise

from srtui.engine import conditions
from srtui.engine.state import UP
from srtui.errors import Refusal
from srtui.mechanics.map import positions
from srtui.mechanics.map.measure import distance
from srtui.systems.realms import terms
from srtui.systems.realms.rules import bonuses, resources
from srtui.systems.realms.state import Character, State, Step
from srtui.systems.realms.view import facts
from srtui.text.display import Square

_PARTS = (1, 1, 2, 4)
"""A turn's first two moves give the whole Speed, the third half of it and the fourth a quarter."""
_SPACES_TO_STAND = 2


@lru_cache(maxsize=256)
def _spaces(speed: int, moves: int) -> int:
    return sum(terms.share(speed, parts) for parts in _PARTS[:moves])


@lru_cache(maxsize=1024)
def _moves(speed: int, spaces: int) -> int:
    """How many it takes to cover so many spaces."""
    return next((moves for moves in range(len(_PARTS)) if _spaces(speed, moves) >= spaces), len(_PARTS))


def spaces_left(state: State, who: Character, kept: int) -> int:
    """What remains of the moves that it has paid for, and what all but `kept` Action Points would buy."""
    speed = bonuses.speed(state, who)
    if who is not state.active:
        return speed
    affordable = max(0, bonuses.action_points(state, who) - kept)
    return max(0, _spaces(speed, _moves(speed, who.moved) + affordable) - who.moved)


def price(speed: int, moved: int, more: int) -> int:
    """In Action Points."""
    return terms.QUICK * (_moves(speed, moved + more) - _moves(speed, moved))


def pay(step: Step, who: Character, spaces: int, speed: int) -> None:
    """For the spaces that it has just added to `moved`."""
    if points := price(speed, who.moved - spaces, spaces):
        resources.ap(step, who, points)


def price_of_standing(state: State, who: Character) -> int:
    """In Action Points. Out of turn it is free, as a move is."""
    if who is not state.active:
        return 0
    return price(bonuses.upright_speed(state, who), who.moved, _SPACES_TO_STAND)


def stand(step: Step, who: Character) -> None:
    state = step.state
    if not who.level("prone"):
        raise Refusal("nothing-to-do", f"{who.name} isn't prone.")
    if who.status != UP or not bonuses.speed(state, who):
        why = "has no Speed" if who.status == UP else f"is {who.status}"
        advice = f'"clear {who.id} prone" overrules that.'
        raise Refusal("cannot-act", f"{who.name} {why}, and can't stand. {advice}")
    points = price_of_standing(state, who)
    conditions.clear(step, who, "prone")
    # Spaces are counted only on a map.
    if who.square and who is state.active:
        step.set(who, moved=who.moved + _SPACES_TO_STAND)
    if points:
        resources.ap(step, who, points)


def _flank(one: Square, middle: Square, other: Square) -> bool:
    """Both are next to the middle, and not along one side of it."""
    same_side = one[0] == other[0] != middle[0] or one[1] == other[1] != middle[1]
    return not same_side and distance(other, middle) == distance(one, middle) == 1


def flanks(state: State, who: Character, square: Square, target: Character) -> bool:
    middle = positions.square_of(state, target)
    if not middle or distance(square, middle) != 1:
        return False
    for there, ally in positions.standing(state).items():
        if ally.side == who.side and ally is not who and not ally.fogged and _flank(square, middle, there):
            return True
    return False


def note_flankers(step: Step, who: Character, way: Sequence[Square]) -> None:
    """Those who flank it may react when it steps away from either of them."""
    if not step.records or not step.state.running or not who.visible:
        return
    foes = {there: foe for there, foe in positions.standing(step.state).items() if foe.side != who.side}
    for here, onward in pairwise(way):
        for pair in combinations([there for there in foes if distance(there, here) == 1], 2):
            if _flank(pair[0], here, pair[1]) and any(distance(there, onward) > 1 for there in pair):
                step.tell(facts.LeftFlank(who.mention, foes[pair[0]].mention, foes[pair[1]].mention))
                return
