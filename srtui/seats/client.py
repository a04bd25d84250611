"""A seat's end of the socket. It comes back by itself, and sends again what wasn't answered."""

import asyncio
import json
import os
import secrets
import socket
import struct
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from srtui.errors import Refusal
from srtui.seats import protocol
from srtui.seats.protocol import Reply

RETRY_SECONDS = 0.25
_KNOCK_SECONDS, _GREETING_SECONDS, _LOOK_SECONDS = 3, 10, 0.5
_PASSING = ("away", "busy", "impostor")
"""The refusals after which it tries again. Another user may have made a socket while the GM is away."""


class Client:
    def __init__(self, view_path: Path, code: str, changed: Callable[[], None] = lambda: None) -> None:
        """`changed` is called whenever `view`, `connected` or `ended` has."""
        self._path, self._code, self._changed = view_path, code, changed
        self.view: dict[str, Any] = {}
        """The latest, as it was sent. It stays while the GM is away."""
        self.connected = False
        self.ended: Refusal | None = None
        """Why it will never connect again, such as that its code has been withdrawn."""
        self.owner: int | None = None
        """The user whose view it first was. Whoever takes the path afterwards never gets the code."""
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
            return dict(protocol.TOO_LONG)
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
        # It may have counted before the GM's srtui was killed, so every try has the one id.
        message.setdefault("id", secrets.token_hex(8))
        pause = 1 / protocol.A_SECOND
        while (reply := await self.send(**message)).get("code") == "too-fast":
            await asyncio.sleep(pause)
            # Several that wait together must leave the silence that the host asks for.
            pause *= 2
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
            file = protocol.socket_of(self._path).lstat()
            reader, self._writer = await asyncio.open_unix_connection(
                sock=await asyncio.to_thread(_knock, self._path), limit=protocol.MOST_VIEW_BYTES
            )
            owner = self._path.stat().st_uid if self.owner is None else self.owner
            if _listener(self._writer, file) != owner:
                why = "The socket beside the view isn't its owner's, so the code hasn't been sent."
                raise Refusal("impostor", why)
            self.owner = owner
            self._writer.write(protocol.line_of({"code": self._code}))
            self._look(self._writer, file)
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

    def _look(self, writer: asyncio.StreamWriter, file: os.stat_result) -> None:
        """An srtui that is suspended can't hang up when its fight is taken over."""
        if writer.is_closing():
            return
        with suppress(OSError):
            if not os.path.samestat(protocol.socket_of(self._path).lstat(), file):
                writer.transport.abort()
        asyncio.get_running_loop().call_later(_LOOK_SECONDS, self._look, writer, file)

    async def _listen(self, reader: asyncio.StreamReader | None) -> None:
        while not self.ended:
            try:
                reader = reader or await self._connect()
                while True:
                    self._take(await _read(reader))
            except Refusal as refusal:
                self.ended = None if refusal.code in _PASSING else refusal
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


def _knock(view: Path) -> socket.socket:
    """It blocks, to keep its place in a full queue. asyncio's own connect would be turned away."""
    with ExitStack() as on_failure, protocol.address(protocol.socket_of(view)) as address:
        connection = on_failure.enter_context(socket.socket(socket.AF_UNIX))
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, struct.pack("ll", _KNOCK_SECONDS, 0))
        connection.connect(address)
        on_failure.pop_all()
    return connection


def _listener(writer: asyncio.StreamWriter, file: os.stat_result) -> int:
    """The user at the other end. Only Linux says; elsewhere it is the owner of the socket's file."""
    if not hasattr(socket, "SO_PEERCRED"):
        return file.st_uid
    credentials = writer.get_extra_info("socket").getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
    return int(struct.unpack("iII", credentials)[1])
