import os
import sys
import tempfile
from pathlib import Path

from tests.ui.monkey import builder, fight, paws

events, seed = map(int, sys.argv[1:])
for name in paws.encounters():
    for place, run in (("alone", fight.alone), ("with seats", fight.seated), ("in the builder", builder.run)):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["XDG_DATA_HOME"] = os.environ["XDG_CACHE_HOME"] = folder
            changes = run(name, events, seed, Path(folder))
            print(f"{name}, {place}: {events} events, {changes} changes", flush=True)
