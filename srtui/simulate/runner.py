"""Shares many fights among processes. Each fight has its own seed, so who plays it makes no difference."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Sequence

from srtui.simulate import bout
from srtui.simulate.setup import Setup
from srtui.simulate.tally import Tally

_BATCH = 25
_Batch = tuple[int, int, range]
"""Which setup, the seed, and the numbers of the fights."""

_setups: list[Setup] = []
"""In a worker: sent once, so that all its batches share what is worked out from them."""


def play_many(setup: Setup, seed: int, numbers: range) -> Tally:
    tally = Tally()
    for number in numbers:
        tally.count(bout.play(setup, seed, number))
    return tally


def batches(
    setups: Sequence[Setup], seed: int, runs: int, jobs: int | None = None
) -> Generator[tuple[int, Tally], None, None]:
    """Tallies as they are finished, each with the place of its setup. Closing it stops the work."""
    starts = range(0, runs, _BATCH)
    work = ((at, seed, range(n, min(runs, n + _BATCH))) for n in starts for at in range(len(setups)))
    jobs = min(jobs or cores(), cores(), len(starts) * len(setups))
    if jobs == 1:
        yield from ((at, play_many(setups[at], seed, numbers)) for at, seed, numbers in work)
        return
    with multiprocessing.Pool(jobs, _start_worker, (setups,)) as pool:
        yield from pool.imap_unordered(_play_batch, work)


def cores() -> int:
    return os.cpu_count() or 1


def leave_after(wait: Callable[[], object]) -> None:
    """End this process as soon as `wait` returns, whatever it is doing."""

    def watch() -> None:
        wait()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _start_worker(setups: Sequence[Setup]) -> None:
    # Ctrl-C reaches every process, and is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if parent := multiprocessing.parent_process():
        leave_after(parent.join)
    _setups[:] = setups


def _play_batch(batch: _Batch) -> tuple[int, Tally]:
    at, seed, numbers = batch
    return at, play_many(_setups[at], seed, numbers)
