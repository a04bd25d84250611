"""One simulated fight: who is attacked, and when it is over."""

from typing import Final, Literal

from srtui.engine import conditions, turns
from srtui.engine.encounter import ENEMIES, PARTY, Side
from srtui.engine.state import AWAY, FLED, SURRENDERED, UP, WAITING, AnyState, Combatant
from srtui.engine.step import AnyStep
from srtui.records import frozen
from srtui.simulate.setup import Setup

ROUND_LIMIT = 50
UNDECIDED: Final = "undecided"


@frozen
class Ending:
    winner: Side | Literal["undecided"]
    rounds: int
    """Counting the one in which it started."""
    state: AnyState
    began_down: frozenset[str]

    @property
    def someone_fell(self) -> bool:
        """Whether a party member is down who wasn't at the start."""
        state = self.state
        return any(is_down(state, who) and who.id not in self.began_down for who in state.side(PARTY))


def play(setup: Setup, seed: int, number: int) -> Ending:
    return fight_out(setup.numbered(seed, number))


def fight_out(step: AnyStep) -> Ending:
    """Rounds are under way."""
    state = step.state
    first = last = state.round
    began_down = frozenset(name for name, who in state.combatants.items() if is_down(state, who))
    system, winner = state.system, winner_of(state)
    while not winner and state.round < first + ROUND_LIMIT:
        last, begun, who = state.round, state.begun, state.active
        if who and who.status == UP and not (who.afflictions and conditions.loses_turn_to(state, who)):
            system.play_turn(step, who, system.foes_of(state, who, step.dice))
        # Settling has passed the turn already if its owner left the fight.
        if state.begun == begun and not (state.beaten and winner_of(state)):
            turns.next_turn(step)
            turns.settle(step)
        winner = winner_of(state) if state.beaten else None
    return Ending(winner or UNDECIDED, last - first + 1, state, began_down)


def is_down(state: AnyState, who: Combatant) -> bool:
    return who.status not in (WAITING, AWAY, FLED, SURRENDERED) and not conditions.standing(state, who)


def winner_of(state: AnyState) -> Side | None:
    """If the last of both sides fall together, the party has lost."""
    out = [side for side in state.beaten if not any(map(_on_its_way, state.side(side)))]
    return ENEMIES if PARTY in out else PARTY if out else None


def _on_its_way(who: Combatant) -> bool:
    """Whether its wave will come though nobody on its side is left to fight. Only time does that."""
    return who.status == WAITING and not who.arrived and bool(who.sheet.arrives and who.sheet.arrives.round)
