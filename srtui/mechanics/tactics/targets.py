"""Which foes a combatant knows of, and which it would go for first."""

from collections import Counter

from srtui.dice.source import Dice
from srtui.engine import conditions
from srtui.engine.state import UP
from srtui.mechanics.map import positions
from srtui.mechanics.map.state import AnyMapState, MapCombatant


def standing_foes(state: AnyMapState, who: MapCombatant) -> list[MapCombatant]:
    everyone = state.combatants.values()
    return [
        one for one in everyone if one.side != who.side and not one.hidden and conditions.standing(state, one)
    ]


def known_foes(state: AnyMapState, who: MapCombatant) -> list[MapCombatant]:
    """On a map: those whom anyone on its side can see, and the one that it was fighting."""
    foes = standing_foes(state, who)
    if not (here := positions.square_of(state, who)):
        return foes
    board = positions.board_of(state)
    friends = (positions.square_of(state, one) for one in state.side(who.side) if one.status == UP)
    eyes = [here, *filter(None, friends)]

    def is_known(foe: MapCombatant) -> bool:
        there = positions.square_of(state, foe)
        return not there or foe.id == who.last_target or any(board.in_sight(eye, there) for eye in eyes)

    return list(filter(is_known, foes))


def foes_of(state: AnyMapState, who: MapCombatant, luck: Dice) -> list[MapCombatant]:
    """Those that it knows of, in the order of its tactic."""
    foes, tactic = known_foes(state, who), who.sheet.tactic
    if len(foes) < 2:
        return foes
    here = positions.square_of(state, who)

    def apart(foe: MapCombatant) -> int:
        there = here and positions.square_of(state, foe)
        return state.system.distance(here, there) if here and there else 0

    if tactic != "focus":
        for place, foe in enumerate(foes):
            if foe.id == who.last_target and apart(foe) <= 1:
                return foes[place:] + foes[:place]
    allies = (
        one for one in state.combatants.values() if one.side == who.side and conditions.standing(state, one)
    )
    taken = Counter(ally.last_target for ally in allies)
    # Ties fall by chance, or whoever is listed first would draw every first blow.
    lots = luck.roll("target", len(foes), 1000)

    def rank(place: int) -> tuple[float, ...]:
        foe = foes[place]
        if tactic == "focus":
            harm, limit = state.system.wounds(foe)
            return -harm / max(1, limit), -taken[foe.id], apart(foe), lots[place]
        if tactic == "spread":
            # It doesn't turn its back on a foe who is beside it.
            return apart(foe) > 1, foe.id != who.last_target, taken[foe.id], apart(foe), lots[place]
        return apart(foe), lots[place]

    return [foes[place] for place in sorted(range(len(foes)), key=rank)]
