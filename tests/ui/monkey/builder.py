"""The monkey in the picker, the builder, its form and its painter. Every file must stay TOML."""

import contextlib
import random
import tomllib
from unittest import mock

from srtui.ui import launch
from srtui.ui.config import Config
from srtui.ui.picker import PickerScreen
from srtui.ui.prep import odds
from srtui.ui.prep.screen import PrepScreen
from tests.ui.driver import Driver
from tests.ui.monkey.paws import IN_A_PROMPT, meddle, own_copy

# These would leave the builder.
_LEFT_OUT = ("Q", "g", "ctrl+c")


def _keys(rng, screen):
    page = screen.app.page
    if isinstance(page, PrepScreen) and not page.editor:
        return [rng.choice([*(key for key in page.keys.acts if key not in _LEFT_OUT), "up", "down", "down"])]
    return [
        rng.choice([*IN_A_PROMPT, *["up", "down", "left", "right", "tab"] * 6, *["ctrl+s"] * 8, *"#.xpu"])
    ]


def run(name, events, seed, folder):
    rng, file, texts = random.Random(seed), own_copy(name, folder), set()
    # With no simulator, which is a process of its own.
    with contextlib.chdir(file.parent), mock.patch.object(odds, "_Job"):
        screen = None
        for _ in range(events):
            if not screen or screen.app._exit or isinstance(screen.app.page, PickerScreen):
                Driver.close_all()
                screen = Driver(launch.picker(launch.Wishes(), Config())).press(name, "ctrl+o")
            meddle(rng, screen, _keys)
            texts |= {page.draft.text for page in screen.app.pages if isinstance(page, PrepScreen)}
        Driver.close_all()
    for text in (*texts, *(path.read_text("utf-8") for path in folder.rglob("*.toml"))):
        tomllib.loads(text)
    return len(texts)
