"""The main screens, as text. After a change that is meant: `make snapshots`, and read the difference."""

import os
from pathlib import Path

import pytest

from srtui.table import opening
from srtui.ui import launch
from srtui.ui.config import Config
from srtui.ui.gm.screen import GmScreen
from srtui.ui.watch import WatchScreen
from tests.ui.driver import Driver, gm

FOLDER = Path(__file__).parent / "snapshots"
WRECK = (FOLDER / "wreck.toml").read_text("utf-8")
ATTACK = ":attack captain maelis dice=15,16,3,4,5,9,15,10,10,4,13,3,5"
FIREBALL = (
    ":cast maelis fireball drowned-sailor* pool=4 "
    "dice=12,15,3,2,15,19,2,14,14,6,9,1,3,2,6,18,2,4,7,11,17,16,10,17,5,1,5,16,8,11,17,20,8,12,19,9,5,6"
)


def example(name):
    return Driver(GmScreen(opening.for_running(name, seed=1), Config()))


def players(folder):
    gm(WRECK).press("S", str(folder / "view"), "enter", FIREBALL, "enter")
    return Driver(WatchScreen(folder / "view"))


SCREENS = {
    "attack": lambda folder: gm(WRECK).press("nn", ATTACK, "enter"),
    "targets": lambda folder: gm(WRECK).press("nna"),
    "fireball": lambda folder: gm(WRECK).press(FIREBALL, "enter"),
    "cue": lambda folder: gm(WRECK).press("n" * 10),
    "map": lambda folder: example("ritual").press("M"),
    "players": players,
    "help": lambda folder: gm(WRECK).press("?"),
    "picker": lambda folder: Driver(launch.picker(launch.Wishes(), Config())).press("down"),
}


@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_looks_as_it_did(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    compare(SCREENS[name](tmp_path), name)


def compare(screen, name):
    for width, height in ((120, 40), (80, 24)):
        lines = screen.resize((width, height)).text.split("\n")
        drawn, kept = "".join(f"{line.rstrip()}\n" for line in lines), FOLDER / f"{name}-{width}x{height}.txt"
        if os.environ.get("NEW_SNAPSHOTS"):
            kept.write_text(drawn, "utf-8")
        assert drawn == kept.read_text("utf-8")
