"""Random keys, clicks and resizes. For a long run: python -m tests.ui.monkey EVENTS SEED"""

import random
import shutil
import sys
import tempfile
from pathlib import Path

from textual.events import MouseDown, MouseScrollDown, MouseScrollUp, MouseUp

from srtui.engine.changes import snapshot
from srtui.files import examples
from srtui.table import catalog, opening
from srtui.table.table import Table
from srtui.ui.config import Config
from srtui.ui.gm.screen import GmScreen
from srtui.ui.watch import WatchScreen
from srtui.views.players import reading
from tests.ui.driver import NAMED, Driver

SIZES = [(80, 24), (80, 24), (120, 40), (200, 50), (100, 30), (60, 18), (20, 6)]
# These would leave, start a process, or write where the monkey shouldn't. The palette leads to them all.
_LEFT_OUT = ("quit", "forecast", "share", "table", "palette")
WORDS = [
    "1",
    "2",
    "3",
    "12",
    "20",
    "1 20",
    "3s",
    "-1",
    "adv=1",
    "2d6",
    "4/10/Blg",
    "C4",
    "涧",
    '"',
    "[/]",
    "é",
]


def encounters():
    offers = catalog.offers(examples.folder())
    return [offer.path.stem for offer in offers if offer.group == "Examples"]


def _keys(rng, screen):
    page = screen.page
    if not page.modal and screen.app.page is page:
        usual = [action.key for action in page.keys.actions if action.id not in _LEFT_OUT]
        undo = ["u"] * (40 if page.state.ended else 0)
        return [rng.choice([*usual, *undo, *"aaaaaannnnnn::::::123456", "up", "down", "tab"])]
    if type(page.modal).__name__ == "CommandLine" and not page.line.value:
        words = (["tab"] * rng.randint(1, 4) + [" "] for _ in range(rng.randint(0, 3)))
        return [
            rng.choice(list(page.state.system.commands)) + " ",
            *(key for word in words for key in word),
            "enter",
        ]
    return [rng.choice([*["enter"] * 60, *["escape"] * 12, *NAMED[:-1], *WORDS, *"abcdefgilmswy +-[]!/"])]


def run(name, events, seed, folder):
    rng, save, view = random.Random(seed), folder / "monkey.fight", folder / "view"
    # A copy, since the monkey may carry wounds back to the files.
    files = shutil.copytree(examples.folder(), folder / "encounters")
    table = opening.for_running(str(next(files.rglob(f"{name}.toml"))), seed, save)
    table.share(view)
    screen, players = Driver(GmScreen(table, Config())), Driver(WatchScreen(view))
    for event in range(events):
        roll, done = rng.random(), (table.journal.done, table.journal.length)
        spot = [rng.randrange(extent) for extent in screen.size]
        if roll < 0.02:
            players.resize(screen.resize(rng.choice(SIZES)).size)
        elif roll < 0.1:
            screen.mouse([MouseDown, MouseUp], *spot)
        elif roll < 0.13:
            screen.mouse([rng.choice((MouseScrollUp, MouseScrollDown))], *spot)
        else:
            screen.press(*_keys(rng, screen))
        assert {strip.cell_length for strip in screen.strips} == {screen.size[0]}, screen.text
        if done != (table.journal.done, table.journal.length) or event % 50 == 0:
            saved = Table.read(save)
            assert snapshot(saved.state) == snapshot(table.state), screen.last_command
            saved.close()
            reading.read(view)
            players.poll().wait()
    Driver.close_all()
    return table.journal.length


if __name__ == "__main__":
    events, seed = map(int, sys.argv[1:])
    for name in encounters():
        with tempfile.TemporaryDirectory() as folder:
            print(f"{name}: {events} events, {run(name, events, seed, Path(folder))} commands", flush=True)
