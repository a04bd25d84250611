"""What the monkey does to any screen."""

import shutil

from textual.events import MouseDown, MouseScrollDown, MouseScrollUp, MouseUp, Paste

from srtui.files import examples
from srtui.table import catalog
from tests.ui.driver import NAMED

SIZES = [(80, 24), (80, 24), (120, 40), (200, 50), (100, 30), (60, 18), (20, 6)]
WORDS = [*"123", "12", "20", "1 20", "3s", "-1", "adv=1", "2d6", "4/10/Blg", "C4", "涧", '"', "[/]", "é"]
IN_A_PROMPT = [*["enter"] * 60, *["escape"] * 12, *NAMED[:-1], *WORDS, *"abcdefgilmswy +-[]!/"]
PASTES = [
    "3 4\n",
    "\x1b[31m[b]",
    "EEL\nAC 11, HP 5, ATK 1 bite +1 (1d4), MV near, S +0, D +1, C +0, I -3, W +0, Ch -3, AL N, LV 1",
]


def encounters():
    offers = catalog.offers(examples.folder())
    return [offer.path.stem for offer in offers if offer.group == "Examples"]


def own_copy(name, folder):
    """Of all the examples, since the monkey may write to any."""
    return next(shutil.copytree(examples.folder(), folder / "encounters").rglob(f"{name}.toml"))


def meddle(rng, screen, keys):
    """One event. `keys` chooses what to press."""
    roll, spot = rng.random(), [rng.randrange(extent) for extent in screen.size]
    if roll < 0.02:
        screen.resize(rng.choice(SIZES))
    elif roll < 0.1:
        screen.mouse([MouseDown, MouseUp], *spot)
    elif roll < 0.13:
        screen.mouse([rng.choice((MouseScrollUp, MouseScrollDown))], *spot)
    elif roll < 0.14:
        screen.send(Paste(rng.choice(PASTES)))
    else:
        screen.press(*keys(rng, screen))
    assert {strip.cell_length for strip in screen.strips} == {screen.size[0]}, screen.text
