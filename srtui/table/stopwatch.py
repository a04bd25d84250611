"""Counts the real seconds for which a fight has been in play with a countdown running."""

import time
from collections.abc import Callable
from contextlib import suppress

from srtui.engine.state import AnyState
from srtui.errors import Refusal
from srtui.journal.journal import Journal
from srtui.mechanics.real_time import countdown

_KEY = "real seconds"


class Stopwatch:
    """It starts at its first tick, so a fight that is only read neither runs down nor is written to."""

    def __init__(self, state: AnyState, journal: Journal) -> None:
        self.clock: Callable[[], float] = time.monotonic
        self._state, self._journal = state, journal
        self._seconds: float = journal.kept(_KEY) or 0
        self._kept = state.real_seconds = int(self._seconds)
        self._running_since: float | None = None
        self._shown = countdown(state)

    def tick(self) -> bool:
        """Bring the state up to now, and say whether its countdown reads otherwise than at the last tick."""
        now = self.clock()
        if self._running_since is not None:
            self._seconds += now - self._running_since
            self._state.real_seconds = int(self._seconds)
        before, self._shown = self._shown, countdown(self._state)
        self._running_since = now if self._shown.running else None
        if self._shown != before:
            self._keep()
        return self._shown != before

    def stop(self) -> None:
        if self._running_since is not None:
            self.tick()
            self._keep()
            self._running_since = None

    def _keep(self) -> None:
        # A full disk or a new owner is reported by the next command.
        with suppress(Refusal):
            if self._state.real_seconds != self._kept:
                self._journal.keep(_KEY, self._state.real_seconds)
                self._kept = self._state.real_seconds
