"""An action's questions, one after another, until they make a command."""

from collections.abc import Callable

from srtui.commands.prompts import NO_DEFAULT, Ask, Choice, Prompt
from srtui.text.display import Square, square_name, square_named
from srtui.text.phrases import Line, Span
from srtui.text.words import matches, slug
from srtui.ui import cells
from srtui.ui.panes.board import Cursor
from srtui.ui.panes.pane import Drawing
from srtui.ui.prompts.choices import AS_TYPED, Choices
from srtui.ui.prompts.modal import Modal
from srtui.ui.typing import Typing, edit
from srtui.views.rows import Map

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Question(Modal):
    """One that is answered by single keys turns to typing at a key that means nothing else.

    So a name or a square can be typed there too, and Enter never falls on a choice that wasn't meant.
    """

    def __init__(
        self, line: Typing, prompt: Prompt, finish: Callable[[str], None], board: Map | None
    ) -> None:
        self._line, self._prompt, self._finish = line, prompt, finish
        self._map_size = board.size if board else (0, 0)
        self._head_rows = 0
        self.back: Callable[[], None] | None = None

    def start(self) -> None:
        self._answer(None)

    def _answer(self, answer: str | None) -> None:
        # If the prompt refuses, this question is over.
        self.done = True
        try:
            self.ask: Ask = next(self._prompt) if answer is None else self._prompt.send(answer)
        except StopIteration as finished:
            self._finish(finished.value)
            return
        ask, self.done, self.words_begun = self.ask, False, []
        self.uses_main = bool(ask.choices or ask.preview) and not ask.aim
        self._square = ask.aim.start if ask.aim else (0, 0)
        self._choices = Choices(ask)
        self._letters, self._dials_before = "", [dial.at for dial in ask.dials]
        self.caption, self.placeholder = None, ask.hint
        self._line.start()
        if ask.typed:
            self._start_typing()

    def _start_typing(self) -> None:
        self.caption = "› " if self.uses_main else f"{self.ask.title}: "

    def key(self, key: str) -> None:
        ask, text, choices = self.ask, self._line.value, self._choices
        letters, self._letters = self._letters, ""
        keyed = [choice.value for choice in ask.choices if choice.key == key and not self.caption]
        if dial := next((dial for dial in ask.dials if key in dial.keys and self._turns_dials(key)), None):
            self._dials_before = self._dials_before if letters else [each.at for each in ask.dials]
            self._letters = letters + key if key.isalpha() else ""
            dial.turn(key)
            choices.forget_details()
        elif key == "enter":
            if (answer := self._value()) is not None:
                self._answer(answer)
        elif ask.aim and key in _ARROWS:
            self._line.start()
            self._aim((self._square[0] + _ARROWS[key][0], self._square[1] + _ARROWS[key][1]))
        elif key in ("up", "down", "tab"):
            choices.move(-1 if key == "up" else 1)
        elif ask.several and key == " " and not text:
            choices.mark(choices.highlighted)
        elif keyed and choices.marked:
            choices.mark(keyed[0])
        elif keyed:
            words = [word for choice in ask.choices for word in slug(choice.label).split("-")]
            self.words_begun = [word[1:] for word in words if key.isalpha() and word.startswith(key.lower())]
            self._answer(keyed[0])
        elif key == "backspace" and not text:
            self.cancel()
            if self.back:
                self.back()
        elif not self.caption and len(key) == 1 and key.isalnum():
            self._type_instead(letters + key)
        elif self.caption and edit(self._line, key):
            self.edited()

    def _turns_dials(self, key: str) -> bool:
        text = self._line.value
        is_square = self.ask.aim and square_named(text)
        if len(key) > 1 or (self.caption and key.isalpha() and not is_square):
            return False
        # A sign inside a word or an option is part of it.
        return not (text and ("=" in text or (key == "-" and not self._found())))

    def _type_instead(self, letters: str) -> None:
        """The letters before this one turned dials, but were the start of a word."""
        if letters[1:]:
            for dial, at in zip(self.ask.dials, self._dials_before, strict=True):
                dial.at = at
            self._choices.forget_details()
        self._start_typing()
        self._line.start(letters)
        self.edited()

    def edited(self) -> None:
        ask, text = self.ask, self._line.value.strip()
        if ask.aim:
            self._aim(square_named(text) or self._square)
            return
        if not text:
            self._choices.list_all()
            return
        found = self._found()
        if ask.free and ask.choices:
            # "2" is the number, not the start of "21 standard".
            found.insert(
                0 if text.isdigit() else len(found), Choice(AS_TYPED, text, [Span("as typed", "dim")])
            )
        self._choices.narrow(found)

    def _found(self) -> list[Choice]:
        """The choices that the typed text starts, or starts a word of; the closest first."""
        text, wanted = self._line.value, slug(self._line.value)
        found = [
            c for c in self.ask.choices if "=" not in text and matches(text, [slug(c.label), slug(c.value)])
        ]
        return sorted(found, key=lambda c: (slug(c.label) != wanted, not slug(c.label).startswith(wanted)))

    def _aim(self, square: Square) -> None:
        wide, high = self._map_size
        self._square = (max(0, min(wide - 1, square[0])), max(0, min(high - 1, square[1])))

    def _value(self) -> str | None:
        """What Enter would answer."""
        ask, text, choices = self.ask, self._line.value.strip(), self._choices
        if ask.aim:
            meant = not text or square_named(text) == self._square
            return square_name(self._square) if meant and ask.aim.look(self._square).allowed else None
        if choices.marked and choices.highlighted != AS_TYPED:
            return ",".join(choices.marked)
        if choices.highlighted not in (None, AS_TYPED):
            return choices.highlighted
        return text or ask.default if ask.free and (text or ask.default != NO_DEFAULT) else None

    def cursor(self) -> Cursor | None:
        def click(square: Square) -> None:
            self._line.start()
            if square == self._square:
                self.key("enter")
            else:
                self._aim(square)

        if self.ask.aim:
            return Cursor(self._square, self.ask.aim.look(self._square).lit, click)
        value = self._value()
        route = self.ask.route(value) if self.ask.route and value is not None else ()
        return Cursor(route[-1], route) if route else None

    def bar(self, room: int) -> list[Line]:
        ask = self.ask
        if ask.aim:
            heading = [Span(f" {ask.title}: ", "strong"), Span(f"{square_name(self._square)}  ", "accent")]
            hints = [
                ("arrows", "aim, or type a square"),
                ("Enter", "choose"),
                *self._dial_hints(),
                ("Esc", "cancel"),
            ]
            return [
                *cells.wrap([*heading, *ask.aim.look(self._square).line], room, 1),
                cells.key_hints(hints),
            ]
        if not self.uses_main:
            return [cells.key_hints(self._dial_hints())] if ask.dials else []
        if self.caption:
            return []
        marking = [("Space", "mark several")] if ask.several else []
        typing = [("or type", ask.hint)] if ask.free else [("or press", "a row's key")]
        return [cells.key_hints([("Enter", "choose"), *typing, *marking, ("Esc", "cancel")])]

    def _dial_hints(self) -> list[tuple[str, str]]:
        return [
            ("/".join(sorted(dial.keys)), f"{dial.label} {dial.settings[dial.at][0]}".strip())
            for dial in self.ask.dials
            if len(dial.settings) > 1 or dial.settings[0][0]
        ]

    def _head_and_preview(self, width: int) -> tuple[list[Line], list[Line]]:
        head = cells.wrap(cells.key_hints(self._dial_hints()), width + 2) if self._dial_hints() else []
        value = self._value()
        preview = self.ask.preview(value) if self.ask.preview and value is not None else []
        return [[Span(line[0].text.lstrip(), line[0].tone), *line[1:]] for line in head], preview

    def rows_wanted(self, width: int) -> int:
        head, preview = self._head_and_preview(width)
        return len(head) + self._choices.rows_wanted(preview, width)

    def drawing(self, width: int, height: int) -> Drawing:
        head, preview = self._head_and_preview(width)
        self._head_rows = len(head)
        rows, note = self._choices.lines(preview, width, height - len(head), keyed=not self.caption)
        return Drawing([*head, *rows][:height], cells.titled(self.ask.title), note)

    def clicked(self, y: int) -> None:
        if self._choices.click(y - self._head_rows):
            self.key("enter")

    def wheeled(self, by: int) -> None:
        self._choices.move(by)
