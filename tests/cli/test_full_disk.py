"""The subcommands that make something, or show a shared view, when their output has nowhere to go."""

import os
import subprocess

import pytest

from tests.scenes import duel
from tests.support import SRTUI

RAT = "Rat\nAC 10, HP 1, ATK 1 bite +0 (1), MV near, S -3, D +0, C +1, I -3, W +1, Ch -3, AL N, LV 0\n"


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.parametrize(
    "line",
    ["new ford", "odds 4 21", "schema", "simulate first-blood --runs 2", "import -", "watch view --once"],
)
def test_it_gets_one_line(line, tmp_path):
    table = duel().table
    table.share(tmp_path / "view")
    table.close()
    with open("/dev/full", "w") as full:
        command = [*SRTUI, *line.split()]
        done = subprocess.run(
            command, input=RAT, stdout=full, stderr=subprocess.PIPE, text=True, cwd=tmp_path
        )
    assert (done.returncode, done.stderr) == (1, "The output can't be written: No space left on device.\n")
