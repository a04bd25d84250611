"""One of the host's questions, drawn and answered as the GM's own are."""

from collections.abc import Callable, Collection

from srtui.commands.prompts import NO_DEFAULT, Aim, Ask, Choice, Dial, Look, Prompt
from srtui.seats import protocol
from srtui.text.display import Square, square_named
from srtui.text.phrases import Line, Span
from srtui.ui.prompts.choices import Choices
from srtui.ui.prompts.question import Question
from srtui.ui.typing import Typing
from srtui.views.rows import Map

_NEEDS_A_YES = "(asks the GM)"


def _dial(sent: protocol.Dial) -> Dial:
    labels = (f"{one.label} {_NEEDS_A_YES}" if one.needs_a_yes else one.label for one in sent.settings)
    return Dial(sent.label, sent.keys, [(label, "") for label in labels], sent.at)


def _aim(squares: list[str], start: str) -> Aim:
    allowed = {square for name in squares if (square := square_named(name))}

    def look(square: Square) -> Look:
        if square in allowed:
            return Look(allowed, [])
        return Look(allowed, [Span("Choose a marked square.", "warn")], allowed=False)

    return Aim(square_named(start) or (0, 0), look)


def _ask(sent: protocol.Question) -> Ask:
    def preview(value: str) -> list[Line]:
        return sent.preview if value == sent.default else []

    def route(value: str) -> list[Square]:
        names = (name for one in sent.choices if one.value == value.partition(",")[0] for name in one.route)
        return list(filter(None, map(square_named, names)))

    return Ask(
        sent.title,
        [Choice(one.value, one.label, one.detail, one.key) for one in sent.choices],
        NO_DEFAULT if sent.default is None else sent.default,
        sent.free,
        sent.hint,
        [_dial(one) for one in sent.dials],
        preview if sent.preview else None,
        sent.several,
        None if sent.squares is None else _aim(sent.squares, sent.start),
        route,
    )


def _only(ask: Ask) -> Prompt:
    return (yield ask)


class SeatQuestion(Question):
    def __init__(
        self, line: Typing, sent: protocol.Question, finish: Callable[[str], None], board: Map | None
    ) -> None:
        super().__init__(line, _only(_ask(sent)), finish, board)
        self._leads_somewhere = any(one.route for one in sent.choices)
        self.start()

    def needs_the_map(self, foes: Collection[str]) -> bool:
        """Whether its choices are told apart by where they stand. `foes` are names."""
        return self._leads_somewhere or any(choice.label in foes for choice in self.ask.choices)

    @property
    def dials(self) -> list[int]:
        return [dial.at for dial in self.ask.dials]

    def renew(self, sent: protocol.Question) -> None:
        """It has been put again. Enter must never fall on a choice that the player didn't highlight."""
        before, self.ask = self._choices, _ask(sent)
        self._choices, values = Choices(self.ask), [choice.value for choice in self.ask.choices]
        self._choices.marked = [value for value in before.marked if value in values]
        if len(self._dials_before) != len(self.dials):
            self._dials_before = self.dials
        if self._line.value:
            self.edited()
        self._choices.highlight(before.highlighted)
