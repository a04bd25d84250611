"""A player's side of each exchange with the host: an action's questions, a command, a roll, a line."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from srtui.seats import protocol
from srtui.text.phrases import Span
from srtui.ui.seat.link import Answer, Link
from srtui.ui.seat.prompts import PrivateLine, SeatCommandLine
from srtui.ui.seat.question import SeatQuestion

if TYPE_CHECKING:
    from srtui.ui.seat.screen import SeatScreen

Steps = list[dict[str, object]]


class Acting:
    def __init__(self, screen: "SeatScreen", link: Link) -> None:
        self._screen, self._link = screen, link
        self.awaited: Callable[[Answer], None] | None = None
        """What will take the answer to the message that is on its way."""
        self.entered: list[str] = []
        """The faces typed for the latest command. The tray has none that an enemy's figures judge."""
        self._action = ""
        self._answered: list[tuple[protocol.Question, dict[str, object]]] = []
        self._asked: protocol.Question | None = None
        self._asked_with: tuple[list[int], str] = ([], "")
        """The dials and the revision for which the open question was put."""
        self._typed: list[str] = []

    def _send(self, then: Callable[[Answer], None], **message: object) -> None:
        if not self._screen.connected:
            then(Answer(False, "That wasn't sent. Try it when the GM is back."))
            return
        self.awaited = then
        self._link.send(partial(self._take, then), revision=self._screen.revision, **message)

    def _take(self, then: Callable[[Answer], None], answer: Answer) -> None:
        if self.awaited is then:
            self.awaited = None
            then(answer)

    def _done(self, answer: Answer) -> None:
        if answer.ok:
            self._screen.acted()
        else:
            self._screen.refuse(answer.error)

    def keep_up(self) -> None:
        """Ask for whatever the open prompt lacks."""
        modal, screen = self._screen.modal, self._screen
        if self.awaited or not screen.connected:
            return
        if isinstance(modal, SeatCommandLine) and (text := modal.unasked) is not None:
            self._send(lambda answer: modal.learn(text, answer.completions), complete=text)
        elif isinstance(modal, SeatQuestion) and self._asked_with != (modal.dials, screen.revision):
            self._asked_with = (modal.dials, screen.revision)
            steps = [*self._steps(), {"dials": modal.dials}]
            self._send(partial(self._renew, modal), action=self._action, steps=steps)

    # An action

    def begin(self, action: str) -> None:
        self._action, self._answered, self.entered = action, [], []
        self._go_on()

    def _steps(self) -> Steps:
        return [step for _, step in self._answered]

    def _go_on(self) -> None:
        self._send(self._follow, action=self._action, steps=self._steps())

    def _follow(self, answer: Answer) -> None:
        if answer.ask:
            self._put(answer.ask, self._screen.revision)
        else:
            self._done(answer)

    def _put(self, asked: protocol.Question, revision: str) -> None:
        screen = self._screen

        def finish(answer: str) -> None:
            self._answered.append((self._asked or asked, {"answer": answer, "dials": question.dials}))
            self._go_on()

        question = SeatQuestion(screen.line, asked, finish, screen.picture.map)
        # With no revision, it is asked for afresh.
        question.back = lambda: self._put(self._answered.pop()[0], "") if self._answered else None
        screen.modal, self._asked, self._asked_with = question, asked, (question.dials, revision)

    def _renew(self, question: SeatQuestion, answer: Answer) -> None:
        if answer.ask:
            self._asked = answer.ask
            question.renew(answer.ask)
        else:
            question.cancel()
            self._done(answer)

    # What is typed. If it is refused, it comes back to be corrected.

    def roll(self, command: str) -> None:
        verb, _, faces = command.partition(" ")
        owed = self._screen.you.owed if self._screen.you else None

        def rolled(answer: Answer) -> None:
            if answer.ok:
                self._screen.line.start()
            self._done(answer)
            if answer.ok and owed and verb == "faces":
                self.entered.append(f"{owed.title}: {faces}")

        self._send(rolled, command=command)

    def command_line(self, text: str = "", error: str = "") -> None:
        def given(command: str, answer: Answer) -> None:
            if answer.ok:
                self._screen.acted()
            else:
                self.command_line(command, answer.error)

        def give(command: str) -> None:
            self._send(partial(given, command), command=command)

        self._screen.modal = SeatCommandLine(self._screen.line, self._typed, give, text, error)

    def private_line(self, text: str = "") -> None:
        def told(words: str, answer: Answer) -> None:
            if answer.ok:
                self._screen.acted()
                self._screen.say("Sent to the GM.")
            else:
                self._screen.notice = [Span(answer.error, "bad")]
                self.private_line(words)

        def tell(words: str) -> None:
            self._send(partial(told, words), command=f"tell {words}")

        self._screen.modal = PrivateLine(self._screen.line, tell, text)
