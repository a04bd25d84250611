"""What many tests need: a fight from TOML text, and commands that must work or must be refused."""

import pickle
import signal
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from srtui.engine.history import standing_moves
from srtui.files.loader import load
from srtui.table.table import Table
from srtui.text.phrases import plain
from srtui.views import log, report

SRTUI = [sys.executable, "-m", "srtui"]


def hear_ctrl_c():
    """A `preexec_fn`. Tests started as a background job ignore Ctrl-C, and a program would inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def encounter(text):
    """Each text is loaded once, and each caller gets a copy of its own."""
    return pickle.loads(_pickled_encounter(text))


@cache
def _pickled_encounter(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scene.toml")
        path.write_text(text, encoding="utf-8")
        return pickle.dumps(load(path))


class Game:
    """A fight in memory, unless `save` is given."""

    def __init__(self, text, seed=1, save=None):
        self.table = Table.start(encounter(text) if isinstance(text, str) else text, seed, save)

    def run(self, *commands):
        """The last command's result."""
        for command in commands:
            self.reply = self.table.reply(command)
            assert self.reply["ok"], f"{command}: {self.reply['error']}"
        return self.reply["result"]

    def refuse(self, command):
        """The refusal's reply, once it is seen to have changed nothing."""
        before = self.state
        reply = self.table.reply(command)
        assert not reply["ok"], command
        assert reply["state"] == before
        return reply

    @property
    def state(self):
        return report.as_json(self.table.state)

    def __getitem__(self, who):
        return self.state["combatants"][who]

    @property
    def log(self):
        """The GM's whole log."""
        paragraphs = log.latest_first(standing_moves(self.table.journal))
        return "\n".join(reversed([plain(paragraph.line) for paragraph in paragraphs]))


def srtui(*args, stdin="", **options):
    """Run the real program."""
    command = [*SRTUI, *map(str, args)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=120, **options)
