"""Asking the table for its dice, stage by stage. Nothing changes until the last has been answered."""

import re
from collections.abc import Callable
from copy import deepcopy

from srtui import limits
from srtui.commands import arguments
from srtui.dice.source import Answers, NeedFaces
from srtui.errors import Refusal
from srtui.text.phrases import Line, Span
from srtui.ui import cells
from srtui.ui.panes.pane import Drawing
from srtui.ui.prompts.modal import Modal
from srtui.ui.typing import Typing, edit

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_CALL = re.compile(rf"(zero|{'|'.join(_NUMBERS)}|[0-9]{{1,4}}) ?(s|succ\w*)", re.IGNORECASE)


def called_successes(text: str) -> int | None:
    """From "3s", "3 successes" or "three successes"."""
    if not (call := _CALL.fullmatch(text.strip())):
        return None
    word = call[1].lower().replace("zero", "no")
    return min(limits.DICE, int(word)) if word.isdigit() else _NUMBERS.index(word)


class RealDice(Modal):
    caption = "▶ "

    def __init__(
        self,
        line: Typing,
        name_it: Callable[[NeedFaces], str],
        answers: Answers,
        need: NeedFaces,
        retry: Callable[["RealDice"], None],
    ) -> None:
        self._name_it, self.answers, self._line, self._retry = name_it, answers, line, retry
        self._said: list[Line] = []
        self._earlier: list[Answers] = []
        """The answers as they were before each that was given."""
        self._left: NeedFaces | None = None
        """The last stage, if it was left to srtui."""
        self.ask(need)

    def ask(self, need: NeedFaces) -> None:
        if self._left and (faces := need.before[len(self._left.before) :][: self._left.count]):
            self._said[-1].append(Span(f": {' '.join(map(str, faces))}"))
        self._need, self._error, self.done = need, "", False
        self._title = self._name_it(need)
        self._line.start()

    def key(self, key: str) -> None:
        if key == "enter":
            self._answer(self._line.value.strip())
        elif key != "backspace" or self._line.value:
            edit(self._line, key)
        elif self._earlier:
            self.step_back()
        else:
            self.cancel()

    def step_back(self) -> None:
        self._said.pop()
        self.answers, self._left, self.done = self._earlier.pop(), None, True
        self._retry(self)

    def _answer(self, text: str) -> None:
        need, before = self._need, deepcopy(self.answers)
        try:
            if (successes := called_successes(text)) is None:
                self.answers.give(need, arguments.faces(text))
            elif need.calls:
                self.answers.called[need.stage] = successes
            else:
                raise Refusal("bad-dice", "This stage needs the faces themselves.")
        except Refusal as refusal:
            self._error = str(refusal)
            return
        self._earlier.append(before)
        self._said.append([Span(f"{need}  ", "dim"), Span(text or "rolled by srtui")])
        self._left, self.done = None if text else need, True
        self._retry(self)

    def bar(self, room: int) -> list[Line]:
        calls = [("3s", "three successes")] if self._need.calls else []
        back = ("Backspace", "a stage back") if self._earlier else ("Esc", "cancel")
        return [cells.key_hints([("faces", "then Enter"), ("Enter", "srtui rolls it"), *calls, back])]

    def drawing(self, width: int, height: int) -> Drawing:
        lines = cells.wrap_all([*self._said, [Span(str(self._need), "strong")]], width)
        lines += cells.wrap([Span(self._error, "bad")], width) if self._error else []
        return Drawing(lines[-height:], [*cells.titled("Dice tray"), Span(f" · {self._title}")])
