"""For a game in which something runs out in real time. Its rules read `state.real_seconds`, never a clock."""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple

from srtui.engine.state import AnyState, S_contra
from srtui.engine.step import Step


class Countdown(NamedTuple):
    """All that the screens show of it, so that they are drawn again only when this changes."""

    minutes: int = 0
    running: bool = False
    alarm: str = ""
    """What to tell the GM, once it has run out."""


class CountingDown(ABC, Generic[S_contra]):
    @abstractmethod
    def countdown(self, state: S_contra) -> Countdown: ...

    @abstractmethod
    def real_time_passed(self, step: Step[S_contra]) -> None:
        """Before each command: record what has run out since the last.

        Running out is no entry of its own, which undo would take back only for it to come again.
        """


def countdown(state: AnyState) -> Countdown:
    if isinstance(state.system, CountingDown) and not state.ended:
        return state.system.countdown(state)
    return Countdown()
