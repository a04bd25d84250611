"""Who deals the harm in a simulated fight."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from srtui.dice.source import Dice
from srtui.engine.encounter import Side
from srtui.engine.state import AnyState, Combatant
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
        self.harm: Counter[Source] = Counter()

    def wounded(self, who: Combatant, harm: int) -> None:
        if harm:
            by = self.actor
            source = _source(who.side, by.sheet.name if by and by.side != who.side else "")
            self.harm[source] = self.harm.get(source, 0) + harm
