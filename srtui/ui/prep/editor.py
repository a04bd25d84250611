"""What the form and the painter share: each works on a copy of the draft, which is kept or dropped."""

from collections.abc import Callable
from functools import partial

from textual.screen import Screen
from textual.widgets import Static

from srtui.errors import SrtuiError
from srtui.files.draft import Draft
from srtui.text.phrases import Line
from srtui.ui.page import Page
from srtui.ui.panes.pane import Lines
from srtui.ui.theme import looks_of
from srtui.ui.typing import Typing, insert

Done = Callable[[Draft | None], object]
"""Takes the edited copy, or None if it was dropped."""


class Editor(Page, Screen[None], inherit_bindings=False):
    def __init__(self, done: Done) -> None:
        super().__init__()
        self._done = done
        self._message = self._to_repeat = ""
        self._repeated = False
        self._line, self._caption = Typing(), Static(id="caption")
        self._bar = Lines("bar", self._hints)

    def so_far(self) -> Draft:
        """The draft with what has been typed or painted, which is unsaved work too."""
        raise NotImplementedError

    def _take_key(self, key: str) -> None:
        raise NotImplementedError

    def _hints(self, room: int) -> list[Line]:
        raise NotImplementedError

    def say(self, text: str) -> None:
        self._message = text

    def attempt(self, act: Callable[[], object]) -> None:
        try:
            act()
        except SrtuiError as error:
            self.say(str(error))

    def press(self, key: str) -> None:
        self._repeated, self._to_repeat, self._message = key == self._to_repeat, "", ""
        self._take_key(key)

    def _confirmed(self, key: str, warning: str) -> bool:
        """The first press warns, and a second straight after it goes ahead."""
        if not self._repeated:
            self._to_repeat, self._message = key, warning
        return self._repeated

    def _keep(self) -> None:
        self.after = partial(self._done, self.so_far())

    def _drop(self, key: str, changed: bool) -> None:
        if not changed or self._confirmed(key, "The same key again drops your changes. Ctrl+S keeps them."):
            self.after = partial(self._done, None)

    def _offer(self, text: str) -> None:
        """It is selected, so that typing replaces it."""
        self._line.start(text)
        self._line.select_all()

    def _type(self, text: str) -> None:
        self._line.delete_selection()
        insert(self._line, text)

    def _show_caption(self, caption: Line) -> None:
        if (text := looks_of(self).text(caption)) != self._caption.content:
            self._caption.update(text)
