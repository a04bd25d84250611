"""A list beside a page of text, with a line to type on: the shape of the builder and of its questions."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import field
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import Static

from srtui.errors import SrtuiError
from srtui.records import frozen, mutable
from srtui.text.phrases import Line, Span, Tone, dim
from srtui.text.words import printable, slug
from srtui.ui import cells
from srtui.ui.page import CANCEL, Page
from srtui.ui.panes.pane import Drawing, Lines, Pane, Still
from srtui.ui.panes.reader import Reader
from srtui.ui.theme import looks_of
from srtui.ui.typing import Typing, edit, insert

STEPS = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1}
_MOST_NOTICE_ROWS = 5


@frozen
class Choice:
    label: str
    take: Callable[[], object]
    detail: str = ""
    about: Callable[[], Iterable[Line]] = list


@mutable
class Question:
    caption: str
    choices: Callable[[str], Sequence[Choice]]
    """For what has been typed."""
    verb: str = "choose"
    advice: str = "Nothing matches."
    """Shown when there is no choice."""
    start: str = ""
    at: int = 0
    heading: str = ""
    """Of the list, if not the caption."""
    found: Sequence[Choice] = field(default=(), init=False)


def among(choices: Sequence[Choice]) -> Callable[[str], list[Choice]]:
    """Those with a word that starts as each typed one does."""

    def narrowed(typed: str) -> list[Choice]:
        words = [f"-{word}" for word in slug(typed).split("-")]
        fitting = (c for c in choices if all(word in f"-{slug(f'{c.label} {c.detail}')}" for word in words))
        return sorted(fitting, key=lambda choice: not slug(choice.label).startswith(slug(typed)))

    return narrowed


def said(text: str, tone: Tone = "") -> list[Line]:
    return [[Span(printable(line), tone)] for line in text.split("\n") if line]


class Listing(Pane):
    """It keeps one row in view. Unlike an `OptionList`, it costs no more for hundreds of rows."""

    def __init__(self, id: str, point: Callable[[int], object]) -> None:
        super().__init__(id, "framed -live")
        self._point, self._title = point, ""
        self._rows: Sequence[Line] = ()
        self._keep: int | None = None

    @property
    def room(self) -> int:
        return self._room(self.size.width)

    def show(self, title: str, rows: Sequence[Line], keep: int) -> None:
        if (title, rows) != (self._title, self._rows):
            self._keep = keep
        self._title, self._rows = title, rows
        self.redraw()

    def drawing(self, width: int, height: int) -> Drawing:
        if self._keep is not None:
            # A row above it too, which may be its heading.
            start = min(self.top, self._keep - 1)
            self.top, self._keep = cells.window(len(self._rows), height, self._keep, start), None
        return Drawing(self._rows, cells.titled(self._title))

    def clicked(self, x: int, y: int) -> None:
        self._point(y)


def pointer(here: bool) -> Span:
    return Span("› " if here else "  ", "accent")


class Choosing(Page, Screen[None], inherit_bindings=False):
    """By itself it asks one question. The builder shows its cast whenever there is none."""

    def __init__(self, heading: str = "") -> None:
        super().__init__()
        self.question: Question | None = None
        self.notice: list[Line] = []
        self._heading_text = heading
        self.line, self._caption = Typing(), Static(id="caption")
        self._top, self._bar = Lines("heading", self.heading), Lines("bar", self._footer)
        self.listing, self.reader = Listing("listing", self.point), Reader("about", 2)

    def compose(self) -> ComposeResult:
        yield self._top
        yield Still(self.listing, self.reader, id="lower")
        yield Horizontal(self._caption, self.line, id="typing")
        yield self._bar

    def on_mount(self) -> None:
        if self.question:
            self.line.start(self.question.start)
        self.attempt(self.draw)

    def on_resize(self) -> None:
        self.call_after_refresh(self.attempt, self.draw)

    # Input

    @property
    def editor(self) -> Typing | None:
        return self.line if self.question else None

    def say(self, text: str) -> None:
        self.notice = said(text)

    def attempt(self, act: Callable[[], object]) -> None:
        try:
            act()
        except SrtuiError as error:
            self.notice = said(str(error), "bad")

    def ask(self, question: Question) -> None:
        self.question, question.found = question, question.choices(question.start)
        if self.is_attached:
            self.line.start(question.start)

    def press(self, key: str) -> None:
        self.notice = []
        if key in ("pageup", "pagedown"):
            self.reader.scroll_by_key(key)
        elif key == "ctrl+q":
            self.leave(for_good=True)
        elif self.question:
            self._answer(self.question, key)
        else:
            self.command(key)

    def _answer(self, question: Question, key: str) -> None:
        if key in CANCEL:
            self.cancel()
        elif key in STEPS and question.found:
            question.at = (question.at + STEPS[key]) % len(question.found)
        elif key == "enter" and question.found:
            # A refusal leaves the question open, so the keys that follow aren't taken for commands.
            question.found[question.at].take()
            if self.question is question:
                self.answered()
        elif edit(self.line, key):
            self.retyped(question)

    def retyped(self, question: Question) -> None:
        question.found, question.at = question.choices(self.line.value), 0

    def paste(self, text: str) -> None:
        if self.question:
            insert(self.line, text.strip())
            self.retyped(self.question)

    def point(self, row: int) -> None:
        if self.question and row < len(self.question.found):
            self.question.at = row

    def command(self, key: str) -> None:
        """A key, while there is no question."""

    def answered(self) -> None:
        """A choice has been taken."""

    def cancel(self) -> None:
        self.leave()

    def leave(self, for_good: bool = False) -> None:
        """Back to the page beneath, if there is one."""
        if for_good or self.app.screen_stack[0] is self:
            self.farewell = ""
        else:
            self.after = lambda: None

    # Drawing

    def heading(self, room: int) -> list[Line]:
        return [[Span(" srtui", "strong"), Span(f" · {self._heading_text}")]]

    def hints(self, room: int) -> list[Line]:
        verb = self.question.verb if self.question else ""
        return [cells.key_hints([("↑↓", "move"), ("Enter", verb), ("PgDn", "read on"), ("Esc", "back")])]

    def _footer(self, room: int) -> list[Line]:
        notice = [[Span(" "), *line] for line in cells.wrap_all(self.notice, room - 2)]
        if len(notice) > _MOST_NOTICE_ROWS:
            notice[_MOST_NOTICE_ROWS - 1 :] = [dim(f" and {len(notice) - _MOST_NOTICE_ROWS + 1} more lines")]
        return [*notice, *self.hints(room)]

    def draw(self) -> None:
        question = self.question
        caption = [Span(f" {question.caption}", "strong"), Span(" › ", "accent")] if question else []
        if (text := looks_of(self).text(caption)) != self._caption.content:
            self._caption.update(text)
        self.set_class(not question, "-no-question")
        if question:
            self._draw_question(question)
        self._top.redraw()
        self._bar.redraw()

    def _draw_question(self, question: Question) -> None:
        found = question.found
        column = min(
            self.listing.room * 3 // 5,
            max((cells.width([Span(each.label)]) for each in found if each.detail), default=0),
        )
        rows = [_row(choice, column, at == question.at) for at, choice in enumerate(found)]
        advice = cells.wrap(dim(question.advice), self.listing.room)
        self.listing.show(question.heading or question.caption, rows or advice, question.at)
        chosen = found[question.at] if found else Choice("", list)
        title = cells.titled(chosen.label) if chosen.about is not list else []
        self.reader.show(title, partial(safely, chosen.about))


def _row(choice: Choice, column: int, here: bool) -> Line:
    label = [Span(choice.label, "lit" if here else "")]
    if not choice.detail:
        return [pointer(here), *label]
    return [pointer(here), *cells.fit(label, column), *dim(f"  {choice.detail}")]


def safely(about: Callable[[], Iterable[Line]]) -> Iterable[Line]:
    try:
        return about()
    except SrtuiError as error:
        return said(str(error), "bad")
