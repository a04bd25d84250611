"""How fast the simulator is: beside the d20 package and the first release, on a map, and with two jobs."""

import json
import os
import pty
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

import d20

from srtui.dice.source import Dice
from srtui.files import examples
from srtui.simulate.setup import Setup
from tests.support import SRTUI, encounter, srtui

ATTACKS, TRIES = 250, 40
"""Many short tries, so that a busy machine leaves some of each alone."""
FIGHTS, BATCH = 500, 10
"""From cold caches. The programs take turns at each batch, so that a busy machine slows both alike."""
SHARED_FIGHTS = 5000
"""Enough that starting up, and the odds that each job works out for its tactics, are a small part."""
RELEASED = ("ambush", "first-blood", "barrow-king", "salt-mine", "drakes-stair", "drowned-belfry")
MAPPED = ("ritual", "tar-kilns")
ROOT = Path(__file__).resolve().parents[1]
RELEASE = "0fd34aff16d5a940d048dfec0a2e5fbcf82716f2"
"""The commit of 1.0.0."""
DUEL = """
[[party]]
name = "Kara"
attributes = { default = 3, might = 4 }
skills = { blades = 9 }
attacks = [{ name = "Longsword", attribute = "might", skill = "blades", damage = "2A2/2M3/Slh" }]

[[enemies]]
name = "Raider"
attributes = { default = 3 }
"""
POOLS = ("4d20e20", "1d10", "6d20e20", "2d6")
"""The dice of that attack when it has two successes, which is the commonest hit."""


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    start = clock()
    work()
    return clock() - start


def our_attacks() -> float:
    """Whole turns, from the choice of weapon to the critical effect, each on a fresh target."""
    setup = Setup(encounter(DUEL))
    steps = [setup.begin(Dice(str(number))) for number in range(ATTACKS)]
    turns = [
        partial(step.state.system.play_turn, step, step.state.combatants["kara"], step.state.side("enemies"))
        for step in steps
    ]
    return seconds(lambda: [turn() for turn in turns])


def their_rolls() -> float:
    return seconds(lambda: sum(d20.roll(pool).total for _ in range(ATTACKS) for pool in POOLS))


def attack() -> None:
    ours, theirs = map(min, zip(*[(our_attacks(), their_rolls()) for _ in range(TRIES)], strict=True))
    each = 1e6 / ATTACKS
    print(f"A simulated attack: {ours * each:.0f} µs; d20 rolls its four pools in {theirs * each:.0f} µs")
    print(f"  {ours / theirs:.2f} of d20's time (aim: 0.5 or less)")


class Pace(NamedTuple):
    fight: float
    turn: float

    def __str__(self) -> str:
        return f"{self.fight * 1e3:.1f} ms a fight, {self.turn * 1e6:.0f} µs a turn"


class Player(NamedTuple):
    checkout: Path
    args: Sequence[object]

    def start(self) -> subprocess.Popen[str]:
        command = [sys.executable, str(ROOT / "benchmarks" / "fights.py"), *map(str, self.args)]
        env = os.environ | {"PYTHONPATH": str(self.checkout)}
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=env)


def paces(*players: Player) -> list[Pace]:
    with ExitStack() as stack:
        running = [stack.enter_context(player.start()) for player in players]
        batches = [[batch(each, first) for each in running] for first in range(0, FIGHTS, BATCH)]
    totals = (map(sum, zip(*own, strict=True)) for own in zip(*batches, strict=True))
    return [Pace(spent / FIGHTS, spent / turns) for spent, turns in totals]


def batch(player: subprocess.Popen[str], first: int) -> list[float]:
    print(json.dumps([first, first + BATCH]), file=player.stdin, flush=True)
    return json.loads(player.stdout.readline())


def beside_the_release() -> None:
    """Both play the release's own files."""
    archive = subprocess.run(["git", "archive", "--format=zip", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        print(f"No whole fights: they need a git clone with the first release, commit {RELEASE}.")
        return
    with TemporaryDirectory() as release:
        ZipFile(BytesIO(archive.stdout)).extractall(release)
        for name in RELEASED:
            path = Path(release, "encounters", f"{name}.toml")
            ours, old = paces(Player(ROOT, [path]), Player(Path(release), [path]))
            fight, turn = old.fight / ours.fight, old.turn / ours.turn
            print(f"{name}: {ours}; the first release: {old}")
            print(f"  {fight:.1f} times as fast (aim: 2); by the turn, {turn:.1f}")


def on_the_map() -> None:
    for name in MAPPED:
        path = examples.find(name)
        on, off = paces(Player(ROOT, [path]), Player(ROOT, [path, "--no-map"]))
        print(f"{name} on its map: {on}; without: {off}")
        by_turn = on.turn / off.turn
        print(f"  {on.fight / off.fight:.1f} times the cost (aim: 3 or less); by the turn, {by_turn:.1f}")


def until_the_first_figures(cache: str) -> float:
    screen, terminal = pty.openpty()
    command, env = [*SRTUI, "simulate", "ambush"], os.environ | {"TERM": "xterm", "XDG_CACHE_HOME": cache}
    start, shown = time.perf_counter(), b""
    with subprocess.Popen(command, stdout=terminal, stderr=terminal, env=env) as process:
        os.close(terminal)
        while b"Party wins" not in shown:
            shown += os.read(screen, 4096)
        waited = time.perf_counter() - start
        process.kill()
    os.close(screen)
    return waited


def first_figures() -> None:
    """For a file that has to be validated, and then for the same file again."""
    waits = []
    for _ in range(7):
        with TemporaryDirectory() as cache:
            waits.append((until_the_first_figures(cache), until_the_first_figures(cache)))
    new, again = map(median, zip(*waits, strict=True))
    print(f"srtui simulate ambush shows its first figures after {new:.2f} s (aim: 1 or less)")
    print(f"  and after {again:.2f} s the next time")


def two_jobs() -> None:
    run = partial(srtui, "simulate", "ambush", "--runs", SHARED_FIGHTS, "--seed", 1, check=True)
    one, two = (seconds(partial(run, "--jobs", jobs), time.perf_counter) for jobs in (1, 2))
    print(f"srtui simulate ambush --runs {SHARED_FIGHTS}: {one:.1f} s with one job, {two:.1f} s with two")
    print(f"  two jobs run at {one / two:.2f} times the speed of one (aim: 1.7)")


def main() -> None:
    attack()
    beside_the_release()
    on_the_map()
    first_figures()
    two_jobs()


if __name__ == "__main__":
    main()
