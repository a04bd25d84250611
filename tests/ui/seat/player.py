"""Playing a seat by keys."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from textual import events

from srtui.ui.page import PAUSE
from srtui.ui.seat.link import Link
from srtui.ui.seat.screen import SeatScreen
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
