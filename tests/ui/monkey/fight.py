"""The monkey as the GM, and as the players too. What is saved must be what is on screen."""

import random
from types import SimpleNamespace

from srtui.engine.changes import snapshot
from srtui.table import opening
from srtui.table.table import Table
from srtui.ui.config import Config
from srtui.ui.gm.screen import GmScreen
from srtui.ui.gm.table_screen import TableScreen
from srtui.ui.watch import WatchScreen
from srtui.views.players import reading
from tests.ui.driver import Driver
from tests.ui.monkey.paws import IN_A_PROMPT, meddle, own_copy
from tests.ui.seat.player import Player

# These would leave, start a process, or write where the monkey shouldn't. The palette leads to them all.
_LEFT_OUT = ("quit", "forecast", "share", "palette")


def _gm_keys(rng, screen):
    page = screen.page
    if isinstance(screen.app.page, TableScreen):
        return [rng.choice(["enter", "up", "down", "escape", "escape", *"avr"])]
    if not page.modal and screen.app.page is page:
        usual = [action.key for action in page.keys.actions if action.id not in _LEFT_OUT]
        undo = ["u"] * (40 if page.state.ended else 0)
        return [rng.choice([*usual, *undo, *"aaaaaannnnnn::::::123456..,,==", "up", "down", "tab"])]
    if type(page.modal).__name__ == "CommandLine" and not page.line.value:
        words = (["tab"] * rng.randint(1, 4) + [" "] for _ in range(rng.randint(0, 3)))
        return [
            rng.choice(list(page.state.system.commands)) + " ",
            *(key for word in words for key in word),
            "enter",
        ]
    return [rng.choice(IN_A_PROMPT)]


def _seat_keys(rng, player):
    page = player.page
    if page.modal or page.roll or not page.you:
        return [rng.choice(IN_A_PROMPT)]
    key = rng.choice([*(action.key for action in page.you.actions * 3), *":pgim", "up", "down", "escape"])
    # As players mostly do, or few actions would get as far as the GM.
    return [key, *["enter"] * rng.randrange(2)]


class _Evening:
    """The GM's screen and a watcher's. To a `Player` it is the host."""

    def __init__(self, name, seed, folder):
        self.save, self.path = folder / "monkey.fight", folder / "view"
        self.table = opening.for_running(str(own_copy(name, folder)), seed, self.save)
        self.table.share(self.path)
        self.gm, self.watcher = Driver(GmScreen(self.table, Config())), Driver(WatchScreen(self.path))
        self.game, self._checked = SimpleNamespace(run=lambda line: self.table.reply(line)["result"]), None

    def serve(self):
        self.gm.do(lambda: None)

    def check(self):
        journal = self.table.journal
        if self._checked == (journal.done, journal.length, self.gm.size):
            return
        self._checked = (journal.done, journal.length, self.gm.size)
        saved = Table.read(self.save)
        assert snapshot(saved.state) == snapshot(self.table.state), self.gm.last_command
        saved.close()
        reading.read(self.path)
        if self.watcher.size != self.gm.size:
            self.watcher.resize(self.gm.size)
        self.watcher.poll().wait()

    def end(self):
        commands = self.table.journal.length
        Driver.close_all()
        self.table.close()
        return commands


def alone(name, events, seed, folder):
    rng, evening = random.Random(seed), _Evening(name, seed, folder)
    for _ in range(events):
        meddle(rng, evening.gm, _gm_keys)
        evening.check()
    return evening.end()


def seated(name, events, seed, folder):
    rng, evening = random.Random(seed), _Evening(name, seed, folder)
    players = [Player(evening, who.id) for who in evening.table.state.side("party")[:2]]
    for _ in range(events):
        # The GM's monkey may withdraw a code, which ends that player's srtui.
        present = [player for player in players if not player.settle().app._exit]
        if present and rng.random() < 0.6:
            meddle(rng, rng.choice(present), _seat_keys)
        else:
            meddle(rng, evening.gm, _gm_keys)
        evening.check()
    for player in players:
        player.settle().leave()
    return evening.end()
