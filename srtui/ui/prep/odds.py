"""The simulator's verdict on a draft, and its aim for another, each worked out while keys go on."""

from collections.abc import Callable, Iterator
from functools import partial
from threading import Event, Thread
from typing import Generic, TypeVar

from srtui.engine.encounter import ENEMIES, PARTY, Encounter
from srtui.errors import SrtuiError
from srtui.simulate import forecaster
from srtui.simulate.aim import search
from srtui.simulate.aim.search import Sizing
from srtui.simulate.background import Background
from srtui.simulate.setup import Setup
from srtui.simulate.tally import Tally
from srtui.text.phrases import Line, Span, bar, dim, percent
from srtui.text.words import clean, plural, printable
from srtui.ui import cells
from srtui.ui.prep.aiming import Way

A = TypeVar("A")
Later = Callable[[Callable[[], None]], object]
"""Has something done between keys. Any thread may call it."""

_FEWEST = 20
"""Fewer fights than this would mislead."""
_QUIET = 0.25
"""Seconds without an edit before a process is started, so that a burst of keys starts one."""


class _Job(Generic[A]):
    """Nothing is told once it has been cancelled."""

    def __init__(
        self,
        job: Callable[[], Iterator[A]],
        later: Later,
        tell: Callable[[A], None],
        end: Callable[[str], None],
    ) -> None:
        self._job, self._later, self._tell, self._end = job, later, tell, end
        self._cancelled = Event()
        self._background: Background[A] | None = None
        Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        if self._cancelled.wait(_QUIET):
            return
        self._background, problem = Background(self._job), ""
        if self._cancelled.is_set():
            return
        try:
            for answer in self._background:
                self._post(partial(self._tell, answer))
        except (SrtuiError, OSError) as error:
            problem = str(error)
        self._post(partial(self._end, problem))

    def _post(self, act: Callable[[], None]) -> None:
        if not self._cancelled.is_set():
            self._later(lambda: None if self._cancelled.is_set() else act())

    def cancel(self) -> None:
        self._cancelled.set()
        if self._background:
            self._background.cancel()


class Odds:
    def __init__(self, later: Later) -> None:
        self._later = later
        self._encounter: Encounter | None = None
        self._outlook: _Job[Tally] | None = None
        self._aim: _Job[Sizing[Tally]] | None = None
        self._obstacle = ""
        self.tally: Tally | None = None
        self.stale = False
        """Whether the tally is of the encounter as it was before an edit."""
        self.aiming_for, self._tried = "", 0

    def follow(self, encounter: Encounter | None) -> None:
        """None for one that has mistakes."""
        if encounter and encounter == self._encounter:
            return
        self.stop()
        self._encounter, self.stale, self._obstacle = encounter, True, obstacle(encounter)
        if encounter and not self._obstacle:
            self._outlook = _Job(
                partial(forecaster.outlook, Setup(encounter)), self._later, self._take, self._end
            )
        else:
            self.tally = None

    def _take(self, tally: Tally) -> None:
        if tally.runs >= _FEWEST:
            self.tally, self.stale = tally, False

    def _end(self, problem: str) -> None:
        self._outlook, self._obstacle = None, problem

    def aim(self, way: Way, verdict: str, done: Callable[[Sizing[Tally]], None]) -> None:
        def take(sizing: Sizing[Tally]) -> None:
            self._tried = sum(tally.runs for tally in sizing.tallies.values())
            if sizing.done:
                self.stop_aiming()
                done(sizing)

        def fail(problem: str) -> None:
            self.stop_aiming()
            raise SrtuiError(problem)

        self.stop_aiming()
        self._aim = _Job(partial(search.aim, way.ladder, verdict), self._later, take, fail)
        self.aiming_for = f"{verdict} with {way}"

    def stop_aiming(self) -> None:
        if self._aim:
            self._aim.cancel()
        self._aim, self.aiming_for, self._tried = None, "", 0

    def stop(self) -> None:
        self.stop_aiming()
        if self._outlook:
            self._outlook.cancel()
        self._outlook = self._encounter = None

    def line(self, room: int) -> Line:
        if self.aiming_for:
            aiming = [Span(f"Aiming for {clean(self.aiming_for)}…", "accent"), *dim("  Esc stops it.")]
            return cells.apart(aiming, dim(f"{plural(self._tried, 'fight')}…"), room)
        if self._obstacle or not (tally := self.tally):
            return dim(printable(self._obstacle) or "Simulating…")
        line = [
            Span(
                tally.verdict.upper() + ("?" if len(tally.verdicts) > 1 else ""),
                forecaster.tone_of(tally.verdict),
            ),
            Span("  party wins "),
            Span(bar(tally.share(PARTY), 10), "party"),
            Span(f" {percent(tally.share(PARTY))}", "strong"),
            Span(f" · one falls {percent(tally.someone_falls)} · {tally.mean_rounds:.1f} rounds"),
        ]
        if self.stale:
            return cells.apart(cells.toned(line, "dim"), [Span("stale…", "warn")], room)
        return cells.apart(line, dim(plural(tally.runs, "fight") + ("…" if self._outlook else "")), room)


def obstacle(encounter: Encounter | None) -> str:
    """Why it can't be simulated, or ""."""
    if not encounter:
        return "There is no verdict until the mistakes are mended."
    sides = {entrant.side for entrant in encounter.entrants}
    missing = [words for side, words in ((PARTY, "a party"), (ENEMIES, "enemies")) if side not in sides]
    return f"A verdict needs {' and '.join(missing)}." if missing else ""
