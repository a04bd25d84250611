"""What a simulated party does once it has won: first aid for the Dying, and a camp."""

from typing import cast

from srtui.engine import conditions, turns
from srtui.engine.encounter import PARTY
from srtui.engine.state import DYING, AnyState, Combatant
from srtui.engine.step import AnyStep
from srtui.errors import Refusal
from srtui.mechanics.camp.state import AnyCampState, CampCombatant
from srtui.mechanics.camp.system import CampSystem
from srtui.simulate.bout import ROUND_LIMIT
from srtui.simulate.setup import join_battle


def _camping(state: AnyState) -> CampSystem[AnyCampState, CampCombatant]:
    return cast(CampSystem[AnyCampState, CampCombatant], state.system)


def tend(step: AnyStep) -> None:
    """The Dying who can wait get one try from the best helper. Then rounds go on for those who can't."""
    state = step.state
    for who in state.side(PARTY):
        for name, condition in conditions.in_force(state, who).items():
            if condition.bleed or not condition.carries:
                conditions.clear(step, who, name)
    turns.settle(step)
    if not state.aftermath:
        _give(step, "aftermath")
    for patient in [who for who in state.side(PARTY) if who.status == DYING and who not in _slipping(state)]:
        if able := [(chance, who) for who in _helpers(state) if (chance := _chance(state, who, patient))]:
            _give(step, "aid", who=max(able, key=lambda pair: pair[0])[1], target=patient)
    if _slipping(state):
        _race(step)


def _race(step: AnyStep) -> None:
    state = step.state
    join_battle(step)
    last = state.round + ROUND_LIMIT
    while (patients := _slipping(state)) and state.active and state.round < last:
        begun, who = state.begun, state.active
        able = who in _helpers(state) and not conditions.loses_turn_to(state, who)
        if able and (patient := next((each for each in patients if _chance(state, who, each)), None)):
            _give(step, "aid", who=who, target=patient)
        if state.begun == begun:
            turns.next_turn(step)
            turns.settle(step)
    _give(step, "aftermath")


def _slipping(state: AnyState) -> list[Combatant]:
    party = cast(AnyCampState, state).side(PARTY)
    return [
        who for who in party if who.status == DYING and _camping(state).peril(cast(AnyCampState, state), who)
    ]


def _helpers(state: AnyState) -> list[Combatant]:
    return [who for who in state.side(PARTY) if conditions.standing(state, who)]


def _chance(state: AnyState, who: Combatant, patient: Combatant) -> float:
    """Of first aid. It is 0 where the game doesn't allow it."""
    odds = state.system.commands["aid"].odds
    assert odds
    try:
        return cast(float, odds(state, who=who, target=patient).result["success"])
    except Refusal:
        return 0


def rest_hours(state: AnyState) -> int:
    return _camping(state).rest_hours


def camp(step: AnyStep) -> int:
    """The hours that pass before the rest is over or broken off; 0 if the party can't camp."""
    try:
        return cast(int, _give(step, "camp")["hours"])
    except Refusal:
        return 0


def _give(step: AnyStep, command: str, **words: Combatant) -> dict[str, object]:
    result = step.state.system.commands[command].run(step, **words)
    turns.settle(step)
    return result or {}
