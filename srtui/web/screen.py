"""One open page: a seat's client, whose views go out as server-sent events."""

import asyncio
import json
import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path

from srtui.errors import Refusal
from srtui.seats import protocol
from srtui.seats.client import Client
from srtui.seats.protocol import Message, Reply

HEARTBEAT_SECONDS, STALL_SECONDS, ANSWER_SECONDS = 15, 10, 10
MOST_UNANSWERED = 4
_HEARTBEAT = b":\n\n"


class Screen:
    def __init__(self, view_path: Path, code: str) -> None:
        self._changed, self._closed = asyncio.Event(), False
        self.client = Client(view_path, code, self._changed.set)
        self.token = secrets.token_urlsafe(16)
        """What the page's messages carry in place of the code. It ends with the stream."""
        self._unanswered = 0

    def close(self) -> None:
        self._closed = True
        self._changed.set()

    async def stream(self, write: Callable[[bytes], Awaitable[None]]) -> None:
        """Until it is closed. Only the latest view is ever sent, so none piles up for a slow reader."""

        async def send(data: bytes) -> None:
            await asyncio.wait_for(write(data), STALL_SECONDS)

        await send(_event({"screen": self.token}))
        shown = b""
        while not self._closed:
            self._changed.clear()
            if ended := self.client.ended:
                await send(_event(protocol.refusal(ended.code, str(ended))))
                return
            news = _event({"view": self.client.view} if self.client.connected else {"away": True})
            if news != shown:
                await send(shown := news)
            while not await self._wakes():
                await send(_HEARTBEAT)

    async def _wakes(self) -> bool:
        try:
            return await asyncio.wait_for(self._changed.wait(), HEARTBEAT_SECONDS)
        except TimeoutError:
            return False

    async def say(self, message: Message) -> Reply:
        """Raises `Refusal` if the table gave no answer. The page then sends it again, with the same id."""
        if self._unanswered >= MOST_UNANSWERED:
            raise Refusal("busy", f"The limit is {MOST_UNANSWERED} messages that wait for an answer.")
        away = Refusal("away", "The GM is away.")
        if not self.client.connected:
            raise away
        self._unanswered += 1
        try:
            sending = self.client.send(**message.model_dump(exclude_unset=True))
            return await asyncio.wait_for(sending, ANSWER_SECONDS)
        except TimeoutError:
            raise away from None
        finally:
            self._unanswered -= 1


def _event(data: object) -> bytes:
    return b"data: " + json.dumps(data, separators=(",", ":")).encode() + b"\n\n"
