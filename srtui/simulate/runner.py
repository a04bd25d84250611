"""Shares many fights among processes. Each fight has its own seed, so who plays it makes no difference."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Sequence
from typing import Any, TypeVar

from srtui.simulate import bout
from srtui.simulate.setup import Setup
from srtui.simulate.tally import Tally

T = TypeVar("T")
Play = Callable[[int, range], T]
"""From the seed and the numbers of some fights, to their tally. Another process must be able to take it."""

_BATCH = 25
_Batch = tuple[int, int, range]
"""Which play, the seed, and the numbers of the fights."""

_plays: list[Play[Any]] = []
"""In a worker: sent once, so that all its batches share what is worked out from them."""


def play_many(setup: Setup, seed: int, numbers: range) -> Tally:
    tally = Tally()
    for number in numbers:
        tally.count(bout.play(setup, seed, number))
    return tally


def batches(
    plays: Sequence[Play[T]], seed: int, runs: int, jobs: int | None = None
) -> Generator[tuple[int, T], None, None]:
    """Tallies as they are finished, each with the place of its play. Closing it stops the work."""
    starts = range(0, runs, _BATCH)
    work = ((at, seed, range(n, min(runs, n + _BATCH))) for n in starts for at in range(len(plays)))
    jobs = min(jobs or cores(), cores(), len(starts) * len(plays))
    if jobs == 1:
        yield from ((at, plays[at](seed, numbers)) for at, seed, numbers in work)
        return
    with multiprocessing.Pool(jobs, _start_worker, (plays,)) as pool:
        yield from pool.imap_unordered(_play_batch, work)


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
