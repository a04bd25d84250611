"""A seat's end of the socket. It comes back by itself, and sends again what wasn't answered."""

import asyncio
import json
import os
import secrets
import socket
import struct
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from srtui.errors import Refusal
from srtui.seats import protocol
from srtui.seats.protocol import Reply

RETRY_SECONDS = 0.25
_GREETING_SECONDS = 10
_PASSING = ("away", "busy")
"""The refusals after which it tries again."""


class Client:
    def __init__(self, view_path: Path, code: str, changed: Callable[[], None] = lambda: None) -> None:
        """`changed` is called whenever `view`, `connected` or `ended` has."""
        self._path, self._code, self._changed = view_path, code, changed
        self.view: dict[str, Any] = {}
        """The latest, as it was sent. It stays while the GM is away."""
        self.connected = False
        self.ended: Refusal | None = None
        """Why it will never connect again, such as that its code has been withdrawn."""
        self._writer: asyncio.StreamWriter | None = None
        self._listening: asyncio.Task[None] | None = None
        self._unanswered: dict[str, tuple[bytes, asyncio.Future[Reply]]] = {}

    async def open(self) -> None:
        """Raises `Refusal`, with the code `wrong-code`, `away`, `busy` or `impostor`."""
        self._listening = asyncio.create_task(self._listen(await self._connect()))

    async def send(self, **message: object) -> Reply:
        """The fields of a `Message`, whose `id` may be left out. It waits for as long as the GM is away."""
        name = str(message.setdefault("id", secrets.token_hex(8)))
        line = protocol.line_of(message)
        if self.ended:
            return protocol.refusal(self.ended.code, str(self.ended))
        if len(line) > protocol.MOST_BYTES:
            return protocol.refusal("limit", f"The limit is {protocol.MOST_BYTES:,} bytes in a message.")
        if name not in self._unanswered:
            self._unanswered[name] = line, asyncio.get_running_loop().create_future()
            if self.connected and self._writer:
                self._writer.write(line)
        waited_for = self._unanswered[name][1]
        try:
            return await asyncio.shield(waited_for)
        finally:
            # One that has been given up on mustn't be played when the GM comes back.
            self._unanswered.pop(name, None)

    async def send_patiently(self, **message: object) -> Reply:
        """As `send`, but it keeps within the limit on messages, in place of being refused."""
        while (reply := await self.send(**message)).get("code") == "too-fast":
            await asyncio.sleep(1 / protocol.A_SECOND)
        return reply

    async def close(self, leaving: bool = False) -> None:
        """A seat that goes without `leaving`, as a locked phone does, is still asked for its rolls."""
        if leaving and self.connected:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.send_patiently(leaving=True), 2)
        if self._listening:
            self._listening.cancel()
        self._hang_up()

    async def _connect(self) -> asyncio.StreamReader:
        try:
            with protocol.address(protocol.socket_of(self._path)) as address:
                reader, self._writer = await asyncio.open_unix_connection(
                    address, limit=protocol.MOST_VIEW_BYTES
                )
            if _listener(self._writer, self._path) != self._path.stat().st_uid:
                why = "The socket beside the view isn't its owner's, so the code hasn't been sent."
                raise Refusal("impostor", why)
            self._writer.write(protocol.line_of({"code": self._code}))
            greeting = await asyncio.wait_for(_read(reader), _GREETING_SECONDS)
            self.connected = True
            self._take(greeting)
        except BaseException as error:
            self._hang_up()
            if isinstance(error, OSError | ValueError | TimeoutError):
                raise Refusal("away", "The GM isn't there, or hasn't invited anyone yet.") from None
            raise
        for line, _ in self._unanswered.values():
            self._writer.write(line)
        return reader

    async def _listen(self, reader: asyncio.StreamReader | None) -> None:
        while not self.ended:
            try:
                reader = reader or await self._connect()
                while True:
                    self._take(await _read(reader))
            except Refusal as refusal:
                # Another user may have made a socket while the GM is away.
                self.ended = None if refusal.code in (*_PASSING, "impostor") else refusal
            except (OSError, ValueError):
                pass
            was_connected, reader = self.connected, None
            self._hang_up()
            if was_connected or self.ended:
                self._changed()
            await asyncio.sleep(0 if self.ended else RETRY_SECONDS)
        for _, waited_for in self._unanswered.values():
            if not waited_for.done():
                waited_for.set_result(protocol.refusal(self.ended.code, str(self.ended)))

    def _take(self, message: dict[str, Any]) -> None:
        if isinstance(message.get("view"), dict):
            self.view = message["view"]
            self._changed()
        elif "id" not in message:
            raise Refusal(str(message.get("code")), str(message.get("error")))
        elif (sent := self._unanswered.get(str(message.pop("id")))) and not sent[1].done():
            sent[1].set_result(message)

    def _hang_up(self) -> None:
        if self._writer:
            self._writer.close()
        self._writer, self.connected = None, False


async def _read(reader: asyncio.StreamReader) -> dict[str, Any]:
    message = json.loads(await reader.readline())
    if not isinstance(message, dict):
        raise ValueError(message)
    return message


def _listener(writer: asyncio.StreamWriter, view: Path) -> int:
    """The user at the other end. Only Linux says; elsewhere it is the owner of the socket's file."""
    if not hasattr(socket, "SO_PEERCRED"):
        return os.lstat(protocol.socket_of(view)).st_uid
    credentials = writer.get_extra_info("socket").getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
    return int(struct.unpack("iII", credentials)[1])
