"""A GM on a thread of its own, the gateway as a process, and a browser."""

import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from srtui.dice.source import Answers
from srtui.table.table import Table
from tests.seats import PATIENCE
from tests.support import SRTUI, encounter

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
TV = {"viewport": {"width": 1280, "height": 720}}


def until(condition):
    give_up = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.002)


class Gm:
    """It answers seats by itself, as the app does. `fight` is an encounter, or its text."""

    def __init__(self, fight, path, folder, real_dice=False, seed=1):
        self.path, self._save = path, folder / "saved.fight"
        self._rolling = Answers(frozenset(["party"] if real_dice else []), asks=True)
        self._thread = ThreadPoolExecutor(1)
        loaded = encounter(fight) if isinstance(fight, str) else fight
        self.do(lambda: self._host(Table.start(loaded, seed, self._save)))

    def do(self, work):
        return self._thread.submit(work).result()

    def _host(self, table):
        self.table = table
        table.share(self.path)
        table.rolling = self._rolling
        assert not table.host(self._thread.submit)

    def run(self, *commands):
        """The last one's result."""
        for command in commands:
            answers = Answers(self._rolling.sides, asks=True)
            outcome = self._thread.submit(self.table.run, command, answers).result()
        return outcome.result

    def invite(self, who):
        return self.run(f"invite {who}")["code"]

    def harm(self, who):
        state = self.table.state
        return self.do(lambda: state.system.wounds(state.combatants[who])[0])

    def go_away(self):
        self.do(self.table.close)
        self.table = None

    def come_back(self):
        self.do(lambda: self._host(Table.resume(self._save)))

    def close(self):
        if self.table:
            self.go_away()
        self._thread.shutdown()


@contextmanager
def served(path, *options):
    """`srtui serve`, with the first line that it printed in `address`."""
    command = [*SRTUI, "serve", str(path), *(options or ("--port", "0", "--until-eof"))]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            process.path, process.address = path, process.stdout.readline().strip()
            yield process
        finally:
            process.terminate()


class Browser:
    def __init__(self, chromium):
        self._chromium = chromium
        self.complaints, self.requested = [], []

    def open(self, url, **device):
        """In a browser of its own, as on another phone."""
        page = self._chromium.new_context(**device or PHONE).new_page()
        page.on("pageerror", lambda error: self.complaints.append(error))
        page.on(
            "console", lambda said: said.type in ("error", "warning") and self.complaints.append(said.text)
        )
        page.on("request", lambda request: self.requested.append(request.url))
        page.goto(url)
        return page

    def close_pages(self):
        """What they complained of, and what they requested."""
        for context in self._chromium.contexts:
            context.close()
        seen, self.complaints, self.requested = (self.complaints, self.requested), [], []
        return seen


@contextmanager
def browser():
    with sync_playwright() as playwright:
        yield Browser(playwright.chromium.launch(executable_path=CHROMIUM))
