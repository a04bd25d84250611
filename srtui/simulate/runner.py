"""Shares many fights among processes. Each fight has its own seed, so who plays it makes no difference."""

import multiprocessing.pool
import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from typing import Any, Generic, Protocol, Self, TypeVar

from srtui.simulate import bout
from srtui.simulate.setup import Setup
from srtui.simulate.tally import Tally


class Counted(Protocol):
    """The tally of an encounter, or of an adventure."""

    @property
    def runs(self) -> int: ...

    @property
    def whole(self) -> Tally: ...

    def __add__(self, other: Self) -> Self: ...


T = TypeVar("T", bound=Counted)
Play = Callable[[int, range], T]
"""From the seed and the numbers of some fights, to their tally. Another process must be able to take it."""

_LARGEST_BATCH = 25
_Batch = tuple[int, int, range]
"""Which play, the seed, and the numbers of the fights."""

_plays: list[Play[Any]] = []
"""In a worker: sent once, so that all its batches share what is worked out from them."""


def play_many(setup: Setup, seed: int, numbers: range) -> Tally:
    tally = Tally()
    for number in numbers:
        step = setup.numbered(seed, number)
        tally.count(number, bout.fight_out(step), step.harm)
    return tally


class Crew(Generic[T]):
    """Processes that can play any of some plays, each known by its place. Leaving `with` stops them."""

    def __init__(self, plays: Sequence[Play[T]], seed: int, jobs: int | None = None) -> None:
        self.plays, self._seed, self._jobs = plays, seed, min(jobs or cores(), cores())
        self._stack = ExitStack()
        self._pool: multiprocessing.pool.Pool | None = None

    def __enter__(self) -> Self:
        if self._jobs > 1:
            pool = multiprocessing.Pool(self._jobs, _start_worker, (self.plays,))
            self._pool = self._stack.enter_context(pool)
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def play(self, wanted: Mapping[int, range]) -> Iterator[tuple[int, T]]:
        """These fights of these plays, in batches. They come in the same order whatever the jobs."""
        work = _batches(wanted, self._seed)
        if self._pool:
            return self._pool.imap(_play_batch, work)
        return ((at, self.plays[at](seed, numbers)) for at, seed, numbers in work)

    def extend(self, tallies: dict[int, T], places: Sequence[int], runs: int) -> Iterator[None]:
        """Bring these tallies up to so many fights, with a pause after each batch."""
        wanted = {at: range(tallies[at].runs if at in tallies else 0, runs) for at in places}
        for at, batch in self.play(wanted):
            # Added aside, so that Ctrl-C can't leave a tally half counted.
            tallies[at] = tallies[at] + batch if at in tallies else batch
            yield


def _batches(wanted: Mapping[int, range], seed: int) -> Iterator[_Batch]:
    """The plays take turns. Batches start small, so that there are figures at once, and no job waits long."""
    done = 0
    while left := {at: numbers[done:] for at, numbers in wanted.items() if numbers[done:]}:
        size = min(_LARGEST_BATCH, 1 + done // 8)
        yield from ((at, seed, numbers[:size]) for at, numbers in left.items())
        done += size


def cores() -> int:
    return os.cpu_count() or 1


def leave_after(wait: Callable[[], object]) -> None:
    """End this process as soon as `wait` returns, whatever it is doing."""

    def watch() -> None:
        wait()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _start_worker(plays: Sequence[Play[Any]]) -> None:
    # Ctrl-C reaches every process, and is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if parent := multiprocessing.parent_process():
        leave_after(parent.join)
    _plays[:] = plays


def _play_batch(batch: _Batch) -> tuple[int, Any]:
    at, seed, numbers = batch
    return at, _plays[at](seed, numbers)
