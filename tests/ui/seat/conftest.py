import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from textual import events

from srtui.ui.keyboard import PAUSE
from srtui.ui.seat.link import Link
from srtui.ui.seat.screen import SeatScreen
from tests.games import fight
from tests.seats import Hosted
from tests.ui.driver import NAMED, Driver


def serving(hosted, act):
    """`act` waits for the host, which answers only while it is served."""
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(act)
        while not result.done():
            hosted.serve()
        return result.result()


class Player(Driver):
    """A seat's real screen, on a real socket. The host answers only in `settle`."""

    def __init__(self, hosted, who, **options):
        self.hosted, self.bells = hosted, []
        code = hosted.game.run(f"invite {who}")["code"]
        self.link = serving(hosted, Link(hosted.path, code).open)
        super().__init__(SeatScreen(self.link), **options)
        self.app.bell = lambda: self.bells.append(True)

    def settle(self):
        """Until it has heard all that the host has to say."""
        for _ in range(3):
            heard = []
            self.link.send(heard.append, complete="")
            while not self.app._exit and (not heard or self.page.acting.awaited):
                self.hosted.serve()
                self._call(lambda: asyncio.sleep(0.002))
            self._settled = False
            if not self.app._exit and not self.wait().page.acting.awaited:
                break
        return self

    def play(self, *words):
        """Each word is a burst, in which ⏎ is Enter. The host answers only after the whole of it."""
        for word in words:
            self.burst(word).settle()
        return self

    def burst(self, word, pause=True):
        self._time += 2 * PAUSE if pause else 0
        names = [word] if word in NAMED else [{"⏎": "enter", "⇥": "tab"}.get(key, key) for key in word]
        keys = [events.Key(name, None if name in NAMED else name) for name in names]
        for key in keys:
            key.time = self._time
        return self.send(*keys)

    def gm(self, *commands):
        for command in commands:
            self.hosted.gm(command)
        return self.settle()

    def leave(self):
        serving(self.hosted, self.link.close)


@pytest.fixture
def seat(tmp_path_factory):
    """Takes a seat at a `Game`, or else at the usual fight of a game by its name."""
    players = []

    def seat(game="shadowdark", who="ann", real_dice=False, size=(80, 24), **options):
        game = fight(game) if isinstance(game, str) else game
        hosted = Hosted(game, tmp_path_factory.mktemp("share"), real_dice)
        players.append(Player(hosted, who, size=size, **options))
        return players[-1]

    yield seat
    for player in players:
        player.leave()
        player.hosted.close()
