"""Where a prompt shows, and how keys reach it: the same on the GM's screen and on a seat's."""

from collections.abc import Sequence

from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Static

from srtui.text.phrases import Span
from srtui.ui import typing
from srtui.ui.page import CANCEL
from srtui.ui.prompts.modal import Modal, PromptPane
from srtui.ui.theme import looks_of

REST_IGNORED = "The first letter was enough, so the rest of that word is ignored."
_LONGEST_PAUSE_IN_A_WORD = 2.0
"""Seconds. It is long, since the GM is talking, and a stray `a` begins an attack."""


class Prompting:
    """Make it in `compose`, since an `Input` needs a running app."""

    def __init__(self, screen: Widget) -> None:
        self._screen = screen
        self.over_tray, self.under_map = PromptPane("prompt"), PromptPane("wide-prompt")
        self.line, self._caption, self._captioned = typing.Typing(), Static(id="caption"), ""
        self.bottom_line = Horizontal(self._caption, self.line, id="typing")
        self.bottom_line.display = False
        self.words_begun: Sequence[str] = ()

    @property
    def _pane(self) -> PromptPane:
        return self.under_map if self._screen.has_class("-under-map") else self.over_tray

    def press(self, modal: Modal, key: str) -> None:
        if key in CANCEL:
            modal.cancel()
        elif not (modal.scrolls and self._pane.scroll_by_key(key)):
            modal.key(key)
            self.words_begun = modal.words_begun

    def paste(self, modal: Modal | None, text: str) -> None:
        if modal and modal.caption:
            typing.insert(self.line, text)
            modal.edited()

    def goes_on_with_a_word(self, key: str, pause: float = 0) -> bool:
        """Whether a key that came after a prompt spells more of the choice that its first letter made."""
        begun = self.words_begun if len(key) == 1 and pause < _LONGEST_PAUSE_IN_A_WORD else ()
        self.words_begun = [rest[1:] for rest in begun if rest.startswith(key)]
        return bool(self.words_begun)

    def draw(self, modal: Modal | None) -> None:
        for pane in (self.over_tray, self.under_map):
            pane.show(modal if modal and modal.uses_main and pane is self._pane else None)
        self.bottom_line.display = bool(modal and modal.caption)
        if modal and modal.caption:
            self.line.placeholder = modal.placeholder
            if modal.caption != self._captioned:
                self._captioned = modal.caption
                self._caption.update(looks_of(self._screen).text([Span(f" {modal.caption}", "accent")]))
