"""Plays batches of simulated fights for `simulation.py`, with this checkout's code or the first release's.

Each line of its input asks for a batch, and each line of its output has the CPU time and the turns.
"""

import json
import sys
import time
from pathlib import Path

from srtui.files.loader import load
from srtui.simulate import bout
from srtui.simulate.setup import Setup


def main(path: str, *flags: str) -> None:
    encounter = load(Path(path))
    setup = Setup(encounter, on_map=False) if "--no-map" in flags else Setup(encounter)
    for line in sys.stdin:
        numbers, start = range(*json.loads(line)), time.process_time()
        turns = sum(bout.play(setup, 1, number).state.begun for number in numbers)
        print(json.dumps([time.process_time() - start, turns]), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
