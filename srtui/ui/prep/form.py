"""The form for a creature or a character, beside the stat block that it makes."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from srtui.errors import Refusal
from srtui.files.draft import Draft
from srtui.files.outline import KeyPath
from srtui.files.surroundings import Mistake
from srtui.text.phrases import Line, Span, dim
from srtui.text.words import printable
from srtui.ui import cells
from srtui.ui.page import CANCEL
from srtui.ui.panes.pane import Still
from srtui.ui.panes.reader import Reader
from srtui.ui.prep import values
from srtui.ui.prep.editor import Done, Editor
from srtui.ui.prep.fields import Field
from srtui.ui.prep.filling import Filling, Spot
from srtui.ui.prep.form_pane import FormPane
from srtui.ui.typing import Typing, edit

_ADVICE = {
    "new": "Type a name to add one.",
    "pairs": "Each name and its number, with commas between.",
    "toml": "Any other key, as TOML: key = value",
}


class FormPage(Editor):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012

    def __init__(self, draft: Draft, key_path: KeyPath, done: Done) -> None:
        super().__init__(done)
        self._filling = Filling(draft, key_path)
        self._spot: Spot = (0, 0)
        self._unread = ""
        """Why the typed text can't be made out."""
        self._fields, self._proof = FormPane("fields", self._filling, self._go_to), Reader("proof", 2)

    def compose(self) -> ComposeResult:
        yield Horizontal(self._caption, self._line, id="typing")
        yield Still(self._fields, self._proof, id="filling")
        yield self._bar

    def on_mount(self) -> None:
        self._enter(self._spot)
        self.draw()

    @property
    def editor(self) -> Typing:
        return self._line

    @property
    def _field(self) -> Field:
        return self._filling.rows[self._spot[0]].fields[self._spot[1]]

    def so_far(self) -> Draft:
        return self._filling.kept()

    # Input

    def _take_key(self, key: str) -> None:
        if key in (*CANCEL, "ctrl+q"):
            self._drop(key, self._filling.touched)
        elif key == "ctrl+s":
            self._keep_if_sound(key)
        elif key == "ctrl+z":
            self._message = "" if self._unread or self._filling.undo() else "There is nothing to undo."
            self._enter(self._spot)
        elif key == "ctrl+d":
            self._remove()
        elif key in ("shift+up", "shift+down"):
            self._proof.scroll_by_key(key.removeprefix("shift+"))
        elif key in ("tab", "enter", "shift+tab", "up", "down", "pageup", "pagedown"):
            self._leave()
            self._enter(self._after(key))
        elif len(key) == 1:
            self.paste(key)
        elif edit(self._line, key):
            self._take()

    def paste(self, text: str) -> None:
        self._type(text)
        self._take()

    def _take(self) -> None:
        try:
            self._filling.type(self._field, self._line.value)
            self._unread = ""
        except Refusal as refusal:
            self._unread = str(refusal)

    def _leave(self) -> None:
        if self._unread:
            raise Refusal("bad-value", "Mend this field first, or take it back with Ctrl+Z.")
        self._filling.settle()
        self._enter(self._spot)

    def _enter(self, spot: Spot) -> None:
        rows = self._filling.rows
        y = max(0, min(spot[0], len(rows) - 1))
        self._spot, self._unread = (y, min(spot[1], len(rows[y].fields) - 1)), ""
        self._offer(self._filling.text(self._field))

    def _go_to(self, spot: Spot) -> None:
        self._leave()
        self._enter(spot)

    def _after(self, key: str) -> Spot:
        rows, (y, x) = self._filling.rows, self._spot
        if key in ("up", "down"):
            to = max(0, min(y + (1 if key == "down" else -1), len(rows) - 1))
            return to, x if rows[to].section == rows[y].section else 0
        if key in ("pageup", "pagedown"):
            firsts = [at for at, row in enumerate(rows) if not at or row.section != rows[at - 1].section]
            if key == "pageup":
                return max((at for at in firsts if at < y), default=0), 0
            return min((at for at in firsts if at > y), default=len(rows) - 1), 0
        spots = [(at, place) for at, row in enumerate(rows) for place in range(len(row.fields))]
        to = spots.index(self._spot) + (-1 if key == "shift+tab" else 1)
        return spots[max(0, min(to, len(spots) - 1))]

    def _remove(self) -> None:
        self._unread = ""
        self._leave()
        if not (item := self._filling.rows[self._spot[0]].item):
            raise Refusal(
                "usage", "Ctrl+D removes one of a list, such as an attack. Backspace clears a field."
            )
        self._filling.remove(item)
        self._enter((self._spot[0], 0))

    def _keep_if_sound(self, key: str) -> None:
        self._leave()
        wrong = [spot for spot, mistake in self._filling.mistakes() if not mistake.warning]
        if not wrong or self._confirmed(key, "It has a mistake. Ctrl+S again keeps it as it is."):
            self._keep()
        else:
            self._enter(min(wrong))

    # Drawing

    def draw(self) -> None:
        filling, section = self._filling, self._filling.rows[self._spot[0]].section
        label = "" if self._field.label in ("", section.lower()) else self._field.label
        where = label.capitalize() if label and len(self._field.path) == 1 else f"{section} {label}".strip()
        self._show_caption([Span(f" {where}", "strong"), Span(" › ", "accent")])
        mistakes = list(filling.mistakes())
        mistakes += [(self._spot, Mistake((), self._unread))] if self._unread else []
        name = filling.text(Field("name", ("name",))) or "No name"
        title = f"{name}, from {filling.template}" if filling.template else name
        self._fields.show(title, self._spot, self._line.value, mistakes)
        stale = [] if filling.judged.sound else [Span(" · before the mistake", "warn")]
        self._proof.show([*cells.titled("Stat block"), *stale], lambda: filling.stat_block)
        self._bar.redraw()

    def _advice(self) -> Line:
        if self._message:
            return [Span(printable(self._message), "warn")]
        if words := self._filling.words(self._field):
            typed = self._line.value if self._line.selection.is_empty else ""
            return dim(printable(" ".join(values.begun(typed, words) or words)))
        for (row, _), mistake in self._filling.mistakes():
            # Its own row may be out of view.
            if row != self._spot[0] and not mistake.warning:
                return [Span(printable(f"✗ {self._filling.rows[row].section}: {mistake.message}"), "bad")]
        if self._field.kind in _ADVICE:
            return dim(_ADVICE[self._field.kind])
        return dim("Typing replaces it, and ← or → edits it. Only what is bold is written.")

    def _hints(self, room: int) -> list[Line]:
        hints = [("Tab", "next"), ("↑↓", "row"), ("^S", "keep"), ("^Z", "undo")]
        hints += [("^D", "remove")] if self._filling.rows[self._spot[0]].item else []
        hints += [("Esc", "cancel"), ("PgDn", "section"), ("Shift+↑↓", "stat block")]
        while len(hints) > 1 and cells.width(cells.key_hints(hints)) > room:
            hints.pop()
        return [[Span("  "), *self._advice()], cells.key_hints(hints)]
