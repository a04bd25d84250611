"""Playing the app by keys and clicks, with no terminal."""

import asyncio
import inspect
from functools import partial
from typing import ClassVar

from textual import events

from srtui.ui.app import Srtui
from srtui.ui.config import Config
from srtui.ui.fight import FightScreen
from srtui.ui.gm.screen import GmScreen
from srtui.ui.page import PAUSE, Act
from srtui.views import report
from tests.support import Game

NAMED = (
    "enter",
    "escape",
    "tab",
    "up",
    "down",
    "left",
    "right",
    "backspace",
    "pageup",
    "pagedown",
    "delete",
    "ctrl+o",
    "ctrl+s",
    "ctrl+u",
    "ctrl+p",
)

SCENE = """
title = "The Mill"
notes = "The miller is lying."

[creatures.raider]
attributes = { default = 3 }
skills = { axes = 8 }
attacks = [{ name = "Axe", attribute = "might", skill = "axes", damage = "2A2/2M4/Slh" }]

[[party]]
name = "Kara"
attributes = { default = 3, might = 4, quickness = 4 }
skills = { blades = 9, athletics = 9 }
attacks = [
  { name = "Longsword", attribute = "might", skill = "blades", damage = "2A2/2M3/Slh" },
  { name = "Torch", attribute = "finesse", skill = "blades", damage = "A/8/Fir" },
]

[[enemies]]
from = "raider"
count = 2
"""


class Driver:
    """The real app, with no terminal. It runs only while a test is waiting on it."""

    running: ClassVar[list["Driver"]] = []

    def __init__(self, page, size=(120, 40), theme="auto", ascii_only=False):
        self.app, self.size = Srtui(page, theme, ascii_only, on_terminal=False), size
        self._loop, self._time, self._settled = asyncio.new_event_loop(), 0.0, False
        self._requests = asyncio.Queue()
        self._serving = self._loop.create_task(self._serve())
        Driver.running.append(self)
        self.do(lambda: None)

    async def _serve(self):
        async with self.app.run_test(size=self.size) as self._pilot:
            while request := await self._requests.get():
                act, reply = request
                result = act()
                reply.set_result(await result if inspect.isawaitable(result) else result)

    def _call(self, act):
        reply = self._loop.create_future()
        self._requests.put_nowait((act, reply))
        self._loop.run_until_complete(
            asyncio.wait([reply, self._serving], return_when=asyncio.FIRST_COMPLETED)
        )
        if self.app._exception:
            raise self.app._exception
        return reply.result() if reply.done() else self._serving.result()

    def close(self):
        self._requests.put_nowait(None)
        self._loop.run_until_complete(asyncio.wait([self._serving]))
        self._loop.close()

    @classmethod
    def close_all(cls):
        while cls.running:
            cls.running.pop().close()

    def do(self, act):
        """As the app does what a key asks for."""
        return self.send(Act(act))

    def send(self, *inputs):
        def send():
            for event in inputs:
                self.app.post_message(event)
            taken = self._loop.create_future()
            self.app.call_later(taken.set_result, None)
            return asyncio.wait([taken, self.app._task], return_when=asyncio.FIRST_COMPLETED)

        self._settled = False
        self._call(send)
        return self

    def press(self, *words):
        """Each is a key's name, or text that is typed in one burst. A pause comes before each."""
        keys = []
        for word in words:
            self._time += 2 * PAUSE
            for key in [word] if word in NAMED else word:
                keys.append(events.Key(key, None if key in NAMED else key))
                keys[-1].time = self._time
        return self.send(*keys)

    def talk(self, seconds):
        """A longer pause before the next key."""
        self._time += seconds
        return self

    def wait(self, seconds=0):
        """Until the screen has been laid out and drawn."""
        for pause in () if self._settled and not seconds else (seconds, 0, 0):
            self._call(partial(self._pilot.pause, pause))
        self._settled = True
        return self

    def until(self, shown):
        """For the palette, which fills its list in its own time. `shown` gets the screen's text."""
        for _ in range(600):
            if shown(self.wait(0.05).text):
                return self
        raise AssertionError(self.text)

    def resize(self, size):
        self.size, self._settled = size, False
        self._call(lambda: self._pilot.resize_terminal(*size))
        self._call(self.app._check_resize)
        return self

    @property
    def page(self):
        """The topmost that isn't the help or the palette."""
        return next((page for page in self.app.pages if isinstance(page, FightScreen)), self.app.page)

    @property
    def strips(self):
        return self.wait()._call(self.app.screen._compositor.render_strips)

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    def where(self, text):
        """The column and row at which it first shows."""
        return next((line.index(text), y) for y, line in enumerate(self.text.split("\n")) if text in line)

    def mouse(self, kinds, x, y):
        self.wait().send(*(kind(None, x, y, 0, 0, 1, False, False, False, x, y) for kind in kinds)).wait()
        self._settled = False
        return self.wait()

    def click(self, text):
        return self.mouse([events.MouseDown, events.MouseUp], *self.where(text))

    def wheel(self, text, by):
        return self.mouse([events.MouseScrollDown if by > 0 else events.MouseScrollUp], *self.where(text))

    def poll(self):
        self.do(self.page.poll)
        return self

    @property
    def state(self):
        return report.as_json(self.page.state)

    def __getitem__(self, who):
        return self.state["combatants"][who]

    @property
    def last_command(self):
        journal = self.page.table.journal
        return journal.entry(journal.done - 1).line


def gm(scene=SCENE, size=(120, 40), config=None, ascii_only=False, **options):
    config = config or Config()
    return Driver(GmScreen(Game(scene, **options).table, config), size, config.theme, ascii_only)
