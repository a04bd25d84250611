"""The connection to the GM's srtui. It has a thread of its own, so that it can outlast the screen."""

import asyncio
from collections.abc import Callable
from dataclasses import field
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Self

from pydantic import TypeAdapter

from srtui.errors import Refusal
from srtui.records import frozen
from srtui.seats.client import Client
from srtui.seats.protocol import Question
from srtui.text.words import printable
from srtui.views.players import reading
from srtui.views.players.view import SeatView


@frozen
class Answer:
    """The parts of a reply that the view doesn't show."""

    ok: bool
    error: str = ""
    ask: Question | None = None
    completions: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.ask and not all(0 <= dial.at < len(dial.settings) for dial in self.ask.dials):
            raise ValueError("a dial stands at no setting")


@frozen
class News:
    view: SeatView | None
    """None if it can't be read."""
    problem: str = ""
    connected: bool = True
    ended: str = ""
    """Why the seat is closed for good."""


_ANSWER = TypeAdapter(Answer)


def answer_in(reply: object) -> Answer:
    try:
        return reading.tamed(_ANSWER, reply)
    except ValueError:
        return Answer(False, "The GM's srtui sent an answer that this one can't read.")


class Link:
    def __init__(self, path: Path, code: str) -> None:
        self.news = News(None)
        self.later: Callable[[Callable[[], object]], object] = lambda act: None
        """Has the screen do something between keys."""
        self.hear: Callable[[News], None] = lambda news: None
        self._client = Client(path, code, self._changed)
        self._loop, self._closing = asyncio.new_event_loop(), asyncio.Event()
        self._thread = Thread(target=self._run, daemon=True)

    def open(self) -> Self:
        """Raises `Refusal`, as for a wrong code."""
        self._thread.start()
        try:
            asyncio.run_coroutine_threadsafe(self._client.open(), self._loop).result()
        except Refusal:
            self.close()
            raise
        return self

    def send(self, then: Callable[[Answer], None], **message: object) -> None:
        async def exchange() -> None:
            self.later(partial(then, answer_in(await self._client.send_patiently(**message))))

        asyncio.run_coroutine_threadsafe(exchange(), self._loop)

    def close(self) -> None:
        """It tells the GM's srtui, so that the player's rolls go back to the GM."""
        if self._thread.is_alive():
            self.later = lambda act: None
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._stay())

    async def _stay(self) -> None:
        await self._closing.wait()
        await self._client.close(leaving=True)

    def _changed(self) -> None:
        client = self._client
        try:
            view, problem = reading.seat_view(client.view), ""
        except reading.NoView as error:
            view, problem = None, str(error)
        self.news = news = News(view, problem, client.connected, printable(str(client.ended or "")))
        self.later(lambda: self.hear(news))
