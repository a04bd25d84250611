"""The real app, with seats on its real socket."""

from tests.seats import Line
from tests.ui.driver import SCENE, gm

TWO = SCENE.replace(
    "[[enemies]]",
    """[[party]]
name = "Wren"
attributes = { default = 2 }
skills = { blades = 5 }
attacks = [{ name = "Knife", attribute = "might", skill = "blades", damage = "2A2/2M3/Slh" }]

[[enemies]]""",
)


class Seated:
    """Kara has the first turn. The screen's clock moves only when `wait` is called."""

    def __init__(self, folder, scene=TWO, size=(80, 24), **options):
        self.screen, self.path, self.lines = gm(scene, size, **options), folder / "view", []
        self.page, self.table, self._now = self.screen.page, self.screen.page.table, 0.0
        self.page.crossing.now = lambda: self._now
        self.screen.press("S", str(self.path), "enter")

    def wait(self, seconds=10):
        self._now += seconds

    def serve(self):
        self.screen.do(lambda: None)

    @property
    def ledger(self):
        return self.table.seats.pending.ledger

    def seat(self, who):
        self.screen.press(f":invite {who}", "enter", "escape")
        return self.connect(self.ledger.codes[who])

    def connect(self, code):
        self.lines.append(line := Line(self))
        line.write({"code": code})
        assert "view" in line.read()
        self.serve()
        return line

    def press(self, *words):
        return self.screen.press(*words)

    @property
    def text(self):
        self.serve()
        return self.screen.text.replace("\xa0", " ")

    def close(self):
        for line in self.lines:
            line.socket.close()
        self.table.close()
