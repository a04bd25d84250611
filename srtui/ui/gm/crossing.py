"""A key of the GM's may cross with what a seat does: it was meant for the fight as it stood before."""

import time
from collections.abc import Callable

from srtui.commands.grammar import verb_of
from srtui.errors import Refusal

REACTION_SECONDS, READING_SECONDS = 0.5, 3.0
_FOR_THE_TURN, _FOR_THE_LATEST = ("next", "hold", "delay", "auto", "play-on"), ("undo", "amend")
"""These commands name nobody, so they would fall on whatever has come since."""
LONG_AGO = float("-inf")


class Crossing:
    def __init__(self) -> None:
        self.now: Callable[[], float] = time.monotonic
        self._begun = self._acted = self._passed = LONG_AGO

    def begin(self) -> None:
        """The GM has pressed the first key of a command."""
        self._begun = self.now()

    def seat_acted(self, passed_the_turn: bool) -> None:
        self._acted = self.now()
        if passed_the_turn:
            self._passed = self._acted

    def could_see(self, shown: float) -> bool:
        return self._begun - shown >= REACTION_SECONDS

    def could_read(self, shown: float) -> bool:
        return self._begun - shown >= READING_SECONDS

    def check(self, command: str) -> None:
        verb = verb_of(command)
        if verb in _FOR_THE_TURN and not self.could_see(self._passed):
            raise Refusal("stale", "A player has just passed the turn, so that wasn't done. Again, if meant.")
        if verb in _FOR_THE_LATEST and not self.could_see(self._acted):
            raise Refusal("stale", "A player has just acted, so that wasn't done. Again, if meant.")
