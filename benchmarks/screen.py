"""The real program on a pseudo-terminal at 120×40, beside a one-widget Textual app."""

import compileall
import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from srtui.journal import database
from srtui.table import opening
from tests.support import SRTUI
from tests.terminal import Terminal

LAUNCHES, PRESSES, QUIET = 9, 21, 0.12
ONE_WIDGET = [sys.executable, "-m", "benchmarks.one_widget"]
READY = {False: b"Ready", True: b"help"}
STAT_BLOCK = (
    b"EEL\nAC 11, HP 5, ATK 1 bite +1 (1d4), MV near, S +0, D +1, C +0, I -3, W +0, Ch -3, AL N, LV 1"
)
DOWN = "\x1b[B"


def launch(command):
    """Seconds until the last line of the first frame has come, and the terminal."""
    start, terminal = time.perf_counter(), Terminal(command)
    while READY[command is not ONE_WIDGET] not in terminal.raw:
        assert terminal.read(30), terminal.text
    return time.perf_counter() - start, terminal


def launches(*commands):
    """The median for each. They take turns, so that a busy moment falls on all alike."""
    times = [[] for _ in commands]
    for _, (command, taken) in itertools.product(range(LAUNCHES), zip(commands, times, strict=True)):
        seconds, terminal = launch(command)
        with terminal:
            taken.append(seconds)
    return [median(taken) for taken in times]


def press(terminal, keys):
    """Seconds until the last byte before a silence, and the bytes."""
    start, before = time.perf_counter(), len(terminal.raw)
    terminal.send(keys)
    assert terminal.read(30), terminal.text
    last = time.perf_counter()
    while terminal.read(QUIET):
        last = time.perf_counter()
    return last - start, len(terminal.raw) - before


def session(command, steps):
    """For each step, the median seconds and bytes of its keys; then idle bytes, and megabytes of memory."""
    _, terminal = launch(command)
    with terminal:
        while terminal.read(1):
            pass
        samples = {name: [] for name in steps}
        for _, (name, keys) in itertools.product(range(PRESSES), steps.items()):
            samples[name].append(
                [sum(parts) for parts in zip(*(press(terminal, k) for k in keys), strict=True)]
            )
        figures = {
            name: [median(column) for column in zip(*rows, strict=True)] for name, rows in samples.items()
        }
        idle = len(terminal.read(3))
        resident = subprocess.check_output(["ps", "-o", "rss=", "-p", str(terminal.process.pid)])
        return figures, idle, int(resident) / 1024


def long_fight(folder, combatants, commands):
    """A saved fight of attacks, healing and turns, in which nobody stays down."""
    sides = "".join(
        f'[[{side}]]\nfrom = "{name}"\ncount = {combatants // 2}\n'
        for side, name in (("party", "chief"), ("enemies", "raider"))
    )
    file = folder / f"{combatants}.toml"
    file.write_text(f'include = ["bestiary.toml"]\n[rules]\ncrit_effects = "describe"\n{sides}')
    table = opening.for_running(str(file), seed=1)
    for turn in range(commands // 3):
        target = (
            f"{'raider' if table.state.active.side == 'party' else 'chief'}-{turn % (combatants // 2) + 1}"
        )
        for line in (f"attack . {target}", f"heal {target} 16", "next"):
            table.run(line)
    # Played in memory and then copied, to spare the disk a flush for each command.
    database.write_new(table.journal._db, file.with_suffix(".fight"))
    return [*SRTUI, file.with_suffix(".fight")]


def heavy_imports(*args):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *SRTUI[1:], *args],
        input=STAT_BLOCK if "import" in args else b"next",
        capture_output=True,
        check=True,
    )
    return [name for name in ("textual", "aiohttp") if name.encode() in done.stderr]


def show(measure, value, base, unit, most):
    scale = 1000 if unit == "ms" else 1
    verdict = "ok" if value / base <= most else "OVER"
    print(
        f"{measure:<44}{value * scale:7.1f} {unit} / {base * scale:6.1f} {unit}"
        f" = {value / base:4.2f}  (at most {most}) {verdict}"
    )


def main(folder):
    # As an installed package is, and as Textual is already.
    compileall.compile_dir(Path(opening.__file__).parents[1], quiet=1)
    os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_CACHE_HOME"] = str(folder)
    new = [*SRTUI, "ambush", "--new", "--seed", "1"]
    unchecked = ["env", f"XDG_CACHE_HOME={os.devnull}", *new]
    bare, fresh, resumed, validating = launches(ONE_WIDGET, new, [*SRTUI, "ambush"], unchecked)
    show("Launch to a new fight", fresh, bare, "ms", 1.7)
    show("Launch to a resumed fight", resumed, bare, "ms", 1.7)
    show("Launch to a file never checked or played", validating, bare, "ms", 1.7)

    yardstick, _, least_memory = session(ONE_WIDGET, {"key": ["j"]})
    steps = {
        "select": [DOWN],
        "attack": ["a\r"],
        "undo": ["u"],
        "slowly": ["a", "\r"],
        "again": ["u"],
        "next": ["n"],
    }
    usual, idle, memory = session(new, steps)
    show("Moving the selection", usual["select"][0], yardstick["key"][0], "ms", 2.5)
    show("A whole attack, saved", usual["attack"][0], yardstick["key"][0], "ms", 5)
    show("Memory in a usual fight", memory, least_memory, "MB", 2)
    sent = {
        "idle": (idle, 0),
        "moving the selection": (usual["select"][1], 2500),
        "next turn": (usual["next"][1], 4000),
        "an attack, with its prompt": (usual["slowly"][1], 10000),
    }
    for name, (count, most) in sent.items():
        print(f"{'Bytes: ' + name:<44}{count:7.0f}  (at most {most}) {'ok' if count <= most else 'OVER'}")

    fights = [long_fight(folder, 20, 2_000), long_fight(folder, 200, 20_000)]
    short, long = launches(*fights)
    print("200 combatants and 20,000 commands / 20 and 2,000")
    show("  Resuming", long, short, "ms", 2)
    (few, _, small), (many, _, large) = (session(fight, steps) for fight in fights)
    for name, label in (
        ("select", "Moving the selection"),
        ("next", "Next turn"),
        ("attack", "An attack"),
        ("undo", "Undo"),
    ):
        show(f"  {label}", many[name][0], few[name][0], "ms", 2)
    show("  Memory", large, small, "MB", 2)

    for args in (("check", opening.locate("ambush")), ("roll", "3d6"), ("run", "ambush"), ("import", "-")):
        print(f"srtui {args[0]} imports of Textual and aiohttp: {heavy_imports(*args) or 'neither'}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
