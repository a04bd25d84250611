"""What a player types, other than answers: a command, a line to the GM, and the faces of real dice."""

import re
from collections.abc import Callable

from srtui.text.phrases import Line, Span
from srtui.ui import cells
from srtui.ui.panes.pane import Drawing
from srtui.ui.prompts.command_line import CompletingLine
from srtui.ui.prompts.modal import Modal
from srtui.ui.typing import Typing, edit
from srtui.views.players.view import Owed

_LAST_WORD = re.compile(r"[^ =,]*$")


class SeatCommandLine(CompletingLine):
    """The host is asked once for each word and at Tab, since a message for each key would pass its limit."""

    uses_main = False

    def __init__(
        self, line: Typing, history: list[str], submit: Callable[[str], None], text: str, error: str
    ) -> None:
        self._known: dict[str, list[str]] = {}
        self._tab = ""
        """A Tab that waits for the completions of just what has been typed."""
        super().__init__(line, history, submit, text, error)

    def key(self, key: str) -> None:
        unknown = self._offered < 0 and self._line.value not in self._known
        self._tab = key if unknown and key in ("tab", "shift+tab") else ""
        if not self._tab:
            super().key(key)

    @property
    def unasked(self) -> str | None:
        """The text whose completions it needs now."""
        text = self._line.value if self._tab else _LAST_WORD.sub("", self._line.value)
        return None if text in self._known or self._offered >= 0 else text

    def learn(self, text: str, words: list[str]) -> None:
        self._known[text] = words
        self._offers = self.completions(self._line.value)
        if self._tab:
            self.key(self._tab)

    def completions(self, text: str) -> list[str]:
        if text in self._known:
            return self._known[text]
        begun = text.rpartition(" ")[2].lower()
        return [word for word in self._known.get(_LAST_WORD.sub("", text), ()) if word.startswith(begun)]


class PrivateLine(Modal):
    caption = "To the GM: "
    placeholder = "nobody else sees it; Enter sends, Esc cancels"
    uses_main = False

    def __init__(self, line: Typing, send: Callable[[str], None], text: str) -> None:
        self._line, self._send = line, send
        line.start(text)

    def key(self, key: str) -> None:
        text = self._line.value
        if key == "enter" and text.strip():
            self.done = True
            self._send(text)
        elif key in ("enter", "backspace") and not text.strip():
            self.cancel()
        else:
            edit(self._line, key)

    def bar(self, room: int) -> list[Line]:
        return []


class OwedRoll(Modal):
    """It shows while no other prompt is open, and leaves other keys to do what they usually do."""

    def __init__(self, line: Typing, owed: Owed, send: Callable[[str], None]) -> None:
        self.owed, self._line, self._send = owed, line, send
        self.caption = "Faces: " if owed.takes_faces else None
        self.placeholder = f"{owed.count}d{owed.sides}{', with spaces between' if owed.count > 1 else ''}"

    def takes(self, key: str) -> bool:
        return key == "enter" or (self.owed.takes_faces and (key.isdigit() or bool(self._line.value)))

    def key(self, key: str) -> None:
        if key == "enter":
            faces = self._line.value.strip() if self.owed.takes_faces else ""
            self._send(f"faces {faces}" if faces else "roll")
        else:
            edit(self._line, key)

    def bar(self, room: int) -> list[Line]:
        return []

    def drawing(self, width: int, height: int) -> Drawing:
        owed = self.owed
        lines = [[Span(f" Roll {owed.count}d{owed.sides} ", "chosen")], [Span(owed.title, "strong")]]
        lines += [[Span(line)] for line in owed.lead_up] or [[]]
        if owed.takes_faces:
            lines.append([Span("Type the faces, and then "), Span("Enter", "accent"), Span(".")])
        lines.append(
            [Span("Enter", "accent"), Span(" alone rolls for you." if owed.takes_faces else " rolls.")]
        )
        return Drawing(cells.wrap_all(lines, width), cells.titled("Your roll"))
