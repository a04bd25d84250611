"""The first screen: unfinished fights, encounters under this folder, and the bundled examples."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from srtui.errors import SrtuiError
from srtui.table import preview
from srtui.table.catalog import Offer
from srtui.text.phrases import Line, Span, lines_of
from srtui.text.words import slug
from srtui.ui import cells
from srtui.ui.page import CANCEL, Act, Page
from srtui.ui.panes.pane import Lines
from srtui.ui.theme import looks_of
from srtui.ui.typing import Typing, edit, insert

_HINTS = (
    ("↑↓", "choose"),
    ("Enter", "play"),
    ("Ctrl+N", "new encounter"),
    ("Ctrl+O", "change it"),
    ("Esc", "quit"),
)


class PickerScreen(Page, Screen[None], inherit_bindings=False):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012

    def __init__(
        self, offers: Sequence[Offer], open_: Callable[[Offer], Page], build: Callable[[Path | None], Page]
    ) -> None:
        """`build` gives the builder for a file, or for a new encounter."""
        super().__init__()
        self._all, self._open, self._problem = offers, open_, ""
        self._build, self._refusal = build, ""
        self._rows: dict[str, Line] = {}
        self._pointed = ""
        self._line, self._about = Typing("type to search"), Static()
        self._list = OptionList(id="offers", classes="framed -live")
        self._list.can_focus, self._list.border_title = False, "Pick a fight"
        self._preview = VerticalScroll(self._about, id="preview", classes="framed", can_focus=False)

    def compose(self) -> ComposeResult:
        name = looks_of(self).text([Span(" srtui", "strong"), Span("   › ", "accent")])
        yield Horizontal(Static(name, id="caption"), self._line, id="typing")
        yield Horizontal(self._list, self._preview, id="choosing")
        yield Lines("bar", lambda room: [cells.key_hints(_HINTS)])

    def on_mount(self) -> None:
        self._narrow()

    @property
    def editor(self) -> Typing:
        return self._line

    @property
    def _offer(self) -> Offer | None:
        option = self._list.highlighted_option
        return self._all[int(option.id)] if option and option.id else None

    def press(self, key: str) -> None:
        self._problem = ""
        if key in (*CANCEL, "ctrl+q") or (key == "Q" and not self._line.value):
            self.farewell = ""
        elif key == "up":
            self._list.action_cursor_up()
        elif key in ("down", "tab"):
            self._list.action_cursor_down()
        elif key == "enter" and self._offer:
            self._go(partial(self._open, self._offer), "It can't be played")
        elif key == "ctrl+n":
            self._go(partial(self._build, None), "It can't be started")
        elif key == "ctrl+o" and self._offer:
            self._go(partial(self._change, self._offer), "It can't be changed")
        elif edit(self._line, key):
            self._narrow()

    def _go(self, page: Callable[[], Page], refusal: str) -> None:
        try:
            self.next = page()
        except SrtuiError as error:
            self._problem, self._refusal = str(error), refusal

    def _change(self, offer: Offer) -> Page:
        if offer.path.suffix != ".fight":
            return self._build(offer.path)
        if not os.path.isfile(offer.source):
            raise SrtuiError(f"This fight's encounter is no longer at {offer.source}.")
        return self._build(Path(os.path.relpath(offer.source)))

    def paste(self, text: str) -> None:
        insert(self._line, text)
        self._narrow()

    def _narrow(self) -> None:
        wanted, looks = slug(self._line.value), looks_of(self)
        listed = ((at, offer) for at, offer in enumerate(self._all) if wanted or not offer.in_adventure)
        found = {at: o for at, o in listed if wanted in slug(f"{o.title} {o.detail} {o.path.stem}")}
        column = min(28, max((cell_len(offer.title) for offer in found.values()), default=0)) + 2
        options, group, self._rows, self._pointed = list[Option](), "", {}, ""
        for at, offer in found.items():
            if offer.group != group:
                options.append(Option(group := offer.group, disabled=True))
            self._rows[str(at)] = [
                *cells.fit([Span(offer.title)], column - 2),
                Span(f"  {offer.detail}", "dim"),
            ]
            options.append(Option(looks.text([Span("  "), *self._rows[str(at)]]), id=str(at)))
        self._list.set_options(options or [Option("Nothing matches.", disabled=True)])
        self._list.action_first()

    def draw(self) -> None:
        if self._problem:
            lines = lines_of(self._problem, "bad")
        else:
            lines = preview.of(self._offer) if self._offer else []
        self._preview.border_title = self._refusal if self._problem else "Preview"
        self._about.update(looks_of(self).text(*lines))

    def on_option_list_option_highlighted(self) -> None:
        # A pointer, so that color doesn't stand alone.
        option = self._list.highlighted_option
        before, self._pointed = self._pointed, option.id or "" if option else ""
        for row, sign in ((before, "  "), (self._pointed, "› ")):
            if row:
                self._list.replace_option_prompt(
                    row, looks_of(self).text([Span(sign, "accent"), *self._rows[row]])
                )
        # The list is drawn first, since a preview reads files.
        self.call_after_refresh(self.draw)

    def on_option_list_option_selected(self) -> None:
        self.post_message(Act(partial(self.press, "enter")))
