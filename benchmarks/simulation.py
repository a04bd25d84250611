"""How fast the simulator is: one attack beside the d20 package, and two jobs beside one."""

import time
from collections.abc import Callable
from functools import partial

import d20

from srtui.dice.source import Dice
from srtui.simulate.setup import Setup
from tests.support import encounter, srtui

ATTACKS = 2000
FIGHTS = 5000
"""Enough that starting up, and the odds that each job works out for its tactics, are a small part."""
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


def main() -> None:
    ours, theirs = map(min, zip(*[(our_attacks(), their_rolls()) for _ in range(5)], strict=True))
    each = 1e6 / ATTACKS
    print(f"A simulated attack: {ours * each:.0f} µs; d20 rolls its four pools in {theirs * each:.0f} µs")
    print(f"  {ours / theirs:.2f} of d20's time (aim: 1 or less)")
    run = partial(srtui, "simulate", "ambush", "--runs", FIGHTS, "--seed", 1, check=True)
    one, two = (seconds(partial(run, "--jobs", jobs), time.perf_counter) for jobs in (1, 2))
    print(f"srtui simulate ambush --runs {FIGHTS}: {one:.1f} s with one job, {two:.1f} s with two")
    print(f"  two jobs run at {one / two:.2f} times the speed of one (aim: 1.7)")


if __name__ == "__main__":
    main()
