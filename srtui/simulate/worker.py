"""The process behind a `Background`: a job comes in, and its answers go out."""

import os
import pickle
import sys
import time

from srtui.errors import SrtuiError
from srtui.simulate import runner

_PAUSE = 0.2
"""Seconds between answers, but for the last. More would only keep the screen busy."""


def main() -> None:
    job = pickle.load(sys.stdin.buffer)
    runner.leave_after(lambda: os.read(sys.stdin.fileno(), 1))
    due, unsent = 0.0, []
    try:
        for answer in job():
            unsent = [answer]
            if time.monotonic() >= due:
                _send(unsent.pop())
                due = time.monotonic() + _PAUSE
    except SrtuiError as error:
        unsent = [SrtuiError(str(error))]
    for answer in unsent:
        _send(answer)


def _send(answer: object) -> None:
    pickle.dump(answer, sys.stdout.buffer)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
