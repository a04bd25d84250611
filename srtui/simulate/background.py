"""Simulating for a screen, in a process of its own so that keys stay quick."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Generic, TypeVar

from srtui.errors import SrtuiError

A = TypeVar("A")


class Background(Generic[A]):
    """A job's answers, each better than the one before. Loop over it on a thread, and cancel it from any.

    The job must be fit to pickle: a `partial` of `forecaster.outlook` or of `aim.search.aim`, for instance.
    """

    def __init__(self, job: Callable[[], Iterator[A]]) -> None:
        self._question = pickle.dumps(job)
        self.cancelled = False
        self._process: subprocess.Popen[bytes] | None = None

    def __iter__(self) -> Iterator[A]:
        """Ends early if it is cancelled. Raises `SrtuiError` if the job fails."""
        # Its own process group keeps the terminal's signals from it, and it has no stream to the screen.
        with subprocess.Popen(
            [sys.executable, "-P", "-m", "srtui.simulate.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            process_group=0,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        ) as process:
            assert process.stdin
            assert process.stdout
            self._process = process
            if self.cancelled:
                process.kill()
            # The second handle keeps its input open, and it leaves when that closes, as when the app dies.
            with open(os.dup(process.stdin.fileno()), "wb"):
                with suppress(ProcessLookupError, BrokenPipeError), process.stdin:
                    os.setpriority(os.PRIO_PROCESS, process.pid, 19)
                    process.stdin.write(self._question)
                with suppress(EOFError, pickle.UnpicklingError):
                    while not self.cancelled:
                        answer = pickle.load(process.stdout)
                        if isinstance(answer, SrtuiError):
                            raise answer
                        yield answer
                process.wait()
        if process.returncode and not self.cancelled:
            raise SrtuiError("The forecast stopped before it had an answer.")

    def cancel(self) -> None:
        self.cancelled = True
        if self._process:
            self._process.kill()
