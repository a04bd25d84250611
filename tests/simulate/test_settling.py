"""Stopping once the verdict is settled, and the figures that a terminal gets meanwhile."""

import os
import pty
import subprocess
from collections import Counter
from functools import partial

import pytest

from srtui.simulate import forecaster, settling
from srtui.simulate.background import Background
from srtui.simulate.runner import Crew
from srtui.simulate.setup import Setup
from srtui.simulate.tally import Tally
from tests.simulate.test_simulator import CAST, POST, SLAYER
from tests.support import SRTUI, encounter, srtui


@pytest.mark.parametrize(
    ("runs", "lost", "undecided", "could_be"),
    [
        # With no loss, the 99% interval ends at 6.635 / (runs + 6.635), which passes 5% after 126.
        (126, 0, 0, ("easy", "fair", "hard")),
        (127, 0, 0, ("easy",)),
        # Of 100, it clears a half from 63 on.
        (100, 62, 0, ("deadly", "hopeless")),
        (100, 63, 0, ("hopeless",)),
        (100, 0, 63, ("stalemate",)),
        (1000, 100, 500, ("hard", "stalemate")),
    ],
)
def test_a_verdict_is_settled_when_the_intervals_clear_its_thresholds(runs, lost, undecided, could_be):
    tally = Tally(
        runs, Counter(party=runs - lost - undecided, enemies=lost, undecided=undecided), losses=lost
    )
    assert (tally.verdicts, tally.settled) == (could_be, len(could_be) == 1)


def losing_every(nth, seed, numbers):
    return Tally(len(numbers), Counter("party" if (n + 1) % nth else "enemies" for n in numbers))


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_play_stops_at_its_own_first_settled_look_whatever_the_jobs(jobs):
    tallies = {}
    with Crew([partial(losing_every, nth) for nth in (1, 10**6, 5)], 0, jobs) as crew:
        list(settling.settle(crew, tallies))
    found = [(tallies[at].runs, tallies[at].verdict) for at in range(3)]
    assert found == [(100, "hopeless"), (150, "easy"), (1000, "deadly")]


def test_a_terminal_sees_figures_early_and_gets_the_report_that_runs_would_give(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(CAST + SLAYER + POST)
    screen, terminal = pty.openpty()
    command, shown = [*SRTUI, "simulate", path, "--seed=3"], b""
    with subprocess.Popen(command, stdout=terminal, stderr=terminal, env=os.environ | {"TERM": "xterm"}):
        while b"GM's rulings" not in shown.partition(b"\x1b[?25h")[2]:
            shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"1 fight, seed 3" in shown
    report = srtui("simulate", path, "--seed=3", "--runs=150").stdout
    assert report.strip() in shown.decode().replace("\r\n", "\n")
    assert "1000 fights" in srtui("simulate", path).stdout


def test_a_screen_gets_ever_finer_figures_from_the_background():
    first, *_, last = Background(partial(forecaster.outlook, Setup(encounter(CAST + SLAYER + POST))))
    assert (first.runs, last.runs, last.verdict, last.share("party")) == (1, 150, "easy", 1)
