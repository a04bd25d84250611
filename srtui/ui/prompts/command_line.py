"""The command line, with completion, history and a line on what the command takes."""

from abc import abstractmethod
from collections.abc import Callable
from itertools import takewhile

from srtui.commands import completion
from srtui.engine.state import AnyState
from srtui.text.phrases import Line, Span, joined
from srtui.text.words import is_skipped
from srtui.ui import cells
from srtui.ui.panes.pane import Drawing
from srtui.ui.prompts.modal import Modal
from srtui.ui.typing import Typing, edit


def _shared_start(words: list[str]) -> str:
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*words, strict=False))
    return "".join(letters[0] for letters in alike)


class CompletingLine(Modal):
    """The GM's and a seat's differ in where their completions come from."""

    caption = ":"
    placeholder = "Tab completes, ↑ recalls, Esc cancels"

    def __init__(
        self, line: Typing, history: list[str], submit: Callable[[str], None], text: str, error: str
    ) -> None:
        self._history, self._submit = history, submit
        self._line, self._back = line, len(history)
        line.start(text)
        self.edited()
        self.error = error

    @abstractmethod
    def completions(self, text: str) -> list[str]: ...

    def usage(self, text: str) -> str:
        return ""

    def edited(self) -> None:
        text = self._line.value
        self._offers = self.completions(text)
        self._stem, self._offered = text[: text.rfind(" ") + 1], -1
        self.error = ""

    def key(self, key: str) -> None:
        text = self._line.value
        if key == "enter":
            self.done = True
            if not is_skipped(text):
                self._history += [text] if text not in self._history[-1:] else []
                self._submit(text)
        elif key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
        elif key in ("up", "down"):
            self._back = max(0, min(len(self._history), self._back + (1 if key == "down" else -1)))
            self._line.start(self._history[self._back] if self._back < len(self._history) else "")
            self.edited()
        elif key == "backspace" and not text:
            self.cancel()
        elif edit(self._line, key):
            self.edited()

    def _complete(self, by: int) -> None:
        offers, shared = self._offers, _shared_start(self._offers)
        if len(offers) == 1 or (self._offered < 0 and len(self._stem + shared) > len(self._line.value)):
            whole = len(offers) == 1 and not shared.endswith("=")
            self._line.start(self._stem + shared + (" " if whole else ""))
            self.edited()
        elif offers:
            self._offered = (max(self._offered, 0 if by < 0 else -1) + by) % len(offers)
            self._line.start(self._stem + offers[self._offered])

    def bar(self, room: int) -> list[Line]:
        lines: list[Line] = []
        if self.error:
            errors = ([Span(f" {line}", "bad")] for line in self.error.split("\n"))
            lines += cells.wrap_all(errors, room, 1)[:5]
        elif not self.uses_main:
            if usage := self.usage(self._line.value):
                lines += cells.wrap([Span(f" {usage}", "dim")], room, 3)[:3]
            start = max(0, self._offered - 2)
            offers = (
                Span(word, "chosen" if at == self._offered else "")
                for at, word in enumerate(self._offers[start : start + 40], start)
            )
            lines.append([Span(" Tab ", "accent"), *joined(offers)] if self._offers else [])
        return lines


class CommandLine(CompletingLine):
    def __init__(
        self,
        line: Typing,
        state: AnyState,
        history: list[str],
        submit: Callable[[str], None],
        text: str = "",
        error: str = "",
    ) -> None:
        self._state = state
        super().__init__(line, history, submit, text, error)

    def completions(self, text: str) -> list[str]:
        return completion.complete(text, self._state)

    def usage(self, text: str) -> str:
        command = completion.usage(text, self._state)
        return command.usage if command else ""

    def edited(self) -> None:
        super().edited()
        # Until the command is known, the main area lists them all.
        self.uses_main = " " not in self._line.value.lstrip() and bool(self._offers)

    def drawing(self, width: int, height: int) -> Drawing:
        commands = self._state.system.commands
        start = cells.window(len(self._offers), height, max(0, self._offered))
        lines = []
        for at, name in enumerate(self._offers[start : start + height], start):
            label = Span(f"{name:<10}", "chosen" if at == self._offered else "strong")
            lines.append([label, Span(f" {commands[name].summary}")])
        return Drawing(lines, cells.titled("Commands"), cells.beyond(start, height, len(self._offers)))
