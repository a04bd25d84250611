"""The harm in a simulated fight: who deals it, and what the party is left with."""

from functools import lru_cache
from typing import NamedTuple

from srtui.dice.source import Dice
from srtui.engine.encounter import PARTY, Side
from srtui.engine.state import AWAY, WAITING, AnyState, Combatant
from srtui.engine.step import Step


class Source(NamedTuple):
    suffered_by: Side
    dealer: str
    """The name that its kind shares. Empty for harm that no foe dealt."""


_source = lru_cache(maxsize=1024)(Source)
"""Finding one is quicker than making it."""


class CountingStep(Step[AnyState]):
    def __init__(self, state: AnyState, dice: Dice) -> None:
        super().__init__(state, dice)
        self.harm: dict[Source, int] = {}

    def wounded(self, who: Combatant, harm: int) -> None:
        if harm:
            by = self.actor
            source = _source(who.side, by.sheet.name if by and by.side != who.side else "")
            self.harm[source] = self.harm.get(source, 0) + harm


class Hurt(NamedTuple):
    """The whole party's wounds, and how many it can take."""

    wounds: int
    capacity: int


def party_hurt(state: AnyState) -> Hurt:
    each = [state.system.wounds(who) for who in state.side(PARTY) if who.status not in (AWAY, WAITING)]
    return Hurt(sum(min(harm, limit) for harm, limit in each), sum(limit for _, limit in each))
