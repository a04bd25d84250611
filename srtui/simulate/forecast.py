"""The rest of a live fight, simulated in a process of its own so that keys stay quick."""

import os
import pickle
import subprocess
import sys
from contextlib import suppress

from srtui.engine.state import AnyState
from srtui.simulate.setup import ON_MAP, Setup
from srtui.text.phrases import Line, Span


class Forecast:
    """Takes the state as it is now. Later changes to the fight don't reach it, and it makes none."""

    def __init__(self, state: AnyState, on_map: bool = ON_MAP) -> None:
        self._question = pickle.dumps(Setup.from_state(state, on_map))
        self._cancelled = False
        self._process: subprocess.Popen[bytes] | None = None

    def wait(self) -> list[Line] | None:
        """Blocks until there is an answer; None if it was cancelled."""
        # Its own process group keeps the terminal's signals from it, and it has no stream to the screen.
        with subprocess.Popen(
            [sys.executable, "-P", "-m", "srtui.simulate.forecaster"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            process_group=0,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        ) as process:
            assert process.stdin
            self._process = process
            if self._cancelled:
                process.kill()
            # The second handle keeps its input open, and it leaves when that closes, as when the app dies.
            with suppress(ProcessLookupError), open(os.dup(process.stdin.fileno()), "wb"):
                os.setpriority(os.PRIO_PROCESS, process.pid, 19)
                answer, _ = process.communicate(self._question)
        if self._cancelled:
            return None
        if process.returncode:
            return [[Span("The forecast stopped before it had an answer.", "warn")]]
        lines: list[Line] = pickle.loads(answer)
        return lines

    def cancel(self) -> None:
        self._cancelled = True
        if self._process:
            self._process.kill()
