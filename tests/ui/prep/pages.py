"""A page of `srtui prep` by itself, on a file of the test's own."""

from textual import events
from textual.screen import Screen

from srtui.files.draft import Draft
from srtui.ui.page import Page
from srtui.ui.prep.form import FormPage
from srtui.ui.prep.painter import PainterPage
from tests.ui.driver import Driver

OPEN = "still open"


class Beneath(Page, Screen):
    pass


class Opened(Driver):
    def __init__(self, folder, text, make, size=(80, 24)):
        (folder / "fight.toml").write_text(text, "utf-8")
        self.draft, self.result, beneath = Draft.open(folder / "fight.toml"), OPEN, Beneath()
        super().__init__(beneath, size)
        self.do(lambda: setattr(beneath, "next", make(self.draft, self._done)))

    def _done(self, draft):
        self.result = draft

    def keys(self, script):
        """All in one burst. Text is typed, and <this> is a key's name."""
        keys = []
        for part in script.split("<"):
            name, named, text = part.rpartition(">")
            keys += [events.Key(name, None)] if named else []
            keys += [events.Key(character, character) for character in text]
        self.count = len(keys)
        return self.send(*keys)

    def kept(self):
        """The file's text, which must be sound."""
        self.keys("<ctrl+s>")
        assert isinstance(self.result, Draft), self.text
        assert [problem for problem in self.result.reading().problems if not problem.warning] == []
        return self.result.text


def form(folder, text, *key_path, **options):
    return Opened(folder, text, lambda draft, done: FormPage(draft, key_path, done), **options)


def painter(folder, text, **options):
    return Opened(folder, text, PainterPage, **options)
