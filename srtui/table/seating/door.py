"""The socket, on a thread of its own, so that no client can hold up the GM.

It knows codes, limits and bytes. All that it lets through is answered between the GM's keys.
"""

import asyncio
import math
import os
import socket
import stat
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Protocol

from pydantic import ValidationError

from srtui.disk import draft_beside
from srtui.seats import protocol
from srtui.seats.protocol import Hello, Message, Reply
from srtui.table.claim import is_at
from srtui.table.publish import NotShared
from srtui.table.seating import codes

Later = Callable[[Callable[[], None]], object]
"""Puts something in the table's one queue. Any thread may call it."""

_HELLO_SECONDS, _STALL_SECONDS = 5, 10
_KNOCK_SECONDS = 0.004
"""The least time between two new connections. Each has one guess, so this is what bounds guessing."""
_WRONG_SECONDS, _TOO_FAST_SECONDS = 0.25, 0.05
"""How long those refusals are held back. A right code waits for nobody's wrong one."""
_PAUSE_SECONDS = 0.05
"""After a message that came too fast, all are refused until the connection has been silent this long."""
_LOOK_SECONDS = 1
_WORK_A_MESSAGE = 0.05
"""A message that takes the GM's process longer than this many seconds counts as several."""
_WRONG_CODE = protocol.refusal("wrong-code", "That code isn't one of this table's.")
_WITHDRAWN = protocol.refusal("wrong-code", "The GM has withdrawn this seat's code.")
_BUSY = protocol.refusal("busy", "The table has too many connections just now.")
_REPLACED = protocol.refusal("replaced", f"This seat is open on {protocol.SCREENS_A_SEAT} newer screens.")
_MALFORMED = protocol.refusal("bad-message", "That isn't a message of this srtui's.")
_TOO_FAST = protocol.refusal("too-fast", f"The limit is {protocol.A_SECOND} messages a second.")


class Host(Protocol):
    def counted(self, seat: str, screens: int) -> None:
        """A seat now has this many connections."""

    def answer(self, seat: str, message: Message) -> Reply: ...

    def reopen(self, door: "Door") -> None:
        """Its socket has been deleted or replaced."""


class _Dismissed(Exception):
    def __init__(self, reply: Reply) -> None:
        self.reply = reply


class _Allowance:
    """A bucket of messages that refills."""

    def __init__(self) -> None:
        self._left, self._at = float(protocol.AT_ONCE), time.monotonic()

    def take(self) -> bool:
        before, self._at = self._at, time.monotonic()
        self._left = min(protocol.AT_ONCE, self._left + (self._at - before) * protocol.A_SECOND)
        allowed = self._left >= 1
        self._left -= 1 if allowed else 0
        return allowed

    def charge(self, seconds: float) -> None:
        self._left -= max(0, seconds / _WORK_A_MESSAGE - 1)


class _Screen:
    """One connection."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer
        self.seat = self.code = ""
        self.refused_at = -math.inf
        self._shown = b""

    def send(self, line: bytes) -> None:
        # Views would pile up for one that has stopped reading. If it is alive, it comes back.
        if self.writer.transport.get_write_buffer_size() > protocol.MOST_VIEW_BYTES // 8:
            self.writer.transport.abort()
        elif not self.writer.is_closing():
            self.writer.write(line)

    def show(self, view: bytes) -> None:
        if view and view != self._shown:
            self._shown = view
            self.send(view)

    def dismiss(self, why: Reply) -> None:
        self.send(protocol.line_of(why))
        self.writer.close()
        asyncio.get_running_loop().call_later(1, self.writer.transport.abort)


class Door:
    def __init__(self, view: Path, host: Host, later: Later, seats: Mapping[str, str]) -> None:
        """`seats` has each one's code. Raises `NotShared` if the socket can't be made."""
        self.view, self._path = view, protocol.socket_of(view)
        self._host, self._later, self._codes = host, later, dict(seats)
        self._socket, self._file = _listening(self._path)
        self._strangers: list[_Screen] = []
        self._seated: list[_Screen] = []
        self._views: Mapping[str, bytes] = {}
        self._allowances: dict[str, _Allowance] = {}
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    # From the table's thread

    def admit(self, seats: Mapping[str, str]) -> None:
        self._loop.call_soon_threadsafe(self._admit, dict(seats))

    def show(self, views: Mapping[str, bytes]) -> None:
        """By seat, each a whole line."""
        self._loop.call_soon_threadsafe(self._show, views)

    def close(self) -> None:
        # After a takeover, the socket there is the new owner's.
        if is_at(self._path, self._file):
            with suppress(OSError):
                self._path.unlink()
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    # On its own

    def _run(self) -> None:
        with self._socket, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        accepting = asyncio.create_task(self._accept())
        self._look()
        await self._closing.wait()
        accepting.cancel()
        for screen in (*self._strangers, *self._seated):
            screen.writer.transport.abort()

    def _look(self) -> None:
        if not is_at(self._path, self._file):
            self._later(partial(self._host.reopen, self))
        self._loop.call_later(_LOOK_SECONDS, self._look)

    def _admit(self, seats: dict[str, str]) -> None:
        self._codes = seats
        for screen in self._seated:
            if seats.get(screen.seat) != screen.code:
                screen.dismiss(_WITHDRAWN)

    def _show(self, views: Mapping[str, bytes]) -> None:
        self._views = views
        for screen in self._seated:
            screen.show(views.get(screen.seat, b""))

    async def _accept(self) -> None:
        attending = set[asyncio.Task[None]]()
        while True:
            with suppress(OSError):
                connection, _ = await self._loop.sock_accept(self._socket)
                screen = _Screen(
                    *await asyncio.open_unix_connection(sock=connection, limit=protocol.MOST_BYTES)
                )
                # Strangers mustn't keep a player out, so it is the oldest of them that goes.
                if len(self._strangers) >= protocol.MOST_STRANGERS:
                    self._strangers.pop(0).dismiss(_BUSY)
                self._strangers.append(screen)
                attending.add(task := asyncio.create_task(self._attend(screen)))
                task.add_done_callback(attending.discard)
            await asyncio.sleep(_KNOCK_SECONDS)

    async def _attend(self, screen: _Screen) -> None:
        try:
            await self._seat(screen)
            while True:
                reply = await self._answer(screen, await _line(screen))
                screen.send(protocol.line_of(reply))
                await asyncio.wait_for(screen.writer.drain(), _STALL_SECONDS)
        except _Dismissed as dismissed:
            screen.dismiss(dismissed.reply)
        except (OSError, EOFError, TimeoutError):
            screen.writer.transport.abort()
        finally:
            if screen in self._strangers:
                self._strangers.remove(screen)
            if screen in self._seated:
                self._seated.remove(screen)
                self._count(screen.seat)

    async def _seat(self, screen: _Screen) -> None:
        line = await asyncio.wait_for(_line(screen), _HELLO_SECONDS)
        try:
            seat = codes.seat_of(Hello.model_validate_json(line).code, self._codes)
        except ValidationError:
            seat = None
        if seat is None:
            await asyncio.sleep(_WRONG_SECONDS)
            raise _Dismissed(_WRONG_CODE)
        # Coming and going costs the GM's process a view, so it counts as a message.
        if screen not in self._strangers or not self._allowances.setdefault(seat, _Allowance()).take():
            raise _Dismissed(_BUSY)
        staying = [other for other in self._seated if not other.writer.is_closing()]
        own = [other for other in staying if other.seat == seat]
        if len(own) >= protocol.SCREENS_A_SEAT:
            own[0].dismiss(_REPLACED)
        elif len(staying) >= protocol.MOST_SCREENS:
            raise _Dismissed(_BUSY)
        self._strangers.remove(screen)
        screen.seat, screen.code = seat, self._codes[seat]
        self._seated.append(screen)
        self._count(seat)

    def _count(self, seat: str) -> None:
        self._later(partial(self._host.counted, seat, sum(each.seat == seat for each in self._seated)))

    async def _answer(self, screen: _Screen, line: bytes) -> Reply:
        try:
            message = Message.model_validate_json(line)
        except ValidationError:
            raise _Dismissed(_MALFORMED) from None
        if self._codes.get(screen.seat) != screen.code:
            raise _Dismissed(_WITHDRAWN)
        allowance, flooding = (
            self._allowances[screen.seat],
            time.monotonic() < screen.refused_at + _PAUSE_SECONDS,
        )
        if flooding or not allowance.take():
            await asyncio.sleep(_TOO_FAST_SECONDS)
            screen.refused_at = time.monotonic()
            return {"id": message.id, **_TOO_FAST}
        answered: asyncio.Future[Reply] = self._loop.create_future()

        def answer() -> None:
            start = time.thread_time()
            reply = self._host.answer(screen.seat, message)
            with suppress(RuntimeError):  # The door has closed meanwhile.
                self._loop.call_soon_threadsafe(allowance.charge, time.thread_time() - start)
                self._loop.call_soon_threadsafe(_settle, answered, reply)

        self._later(answer)
        reply = await answered
        if reply.get("code") == "moved":
            # It will send this again, to the fight's new owner.
            raise EOFError
        return {"id": message.id, **reply}


def _settle(answered: asyncio.Future[Reply], reply: Reply) -> None:
    if not answered.cancelled():
        answered.set_result(reply)


async def _line(screen: _Screen) -> bytes:
    try:
        return await screen.reader.readuntil()
    except asyncio.LimitOverrunError:
        raise _Dismissed(protocol.TOO_LONG) from None


def _listening(path: Path) -> tuple[socket.socket, os.stat_result]:
    """It takes the place of an earlier socket in one step, and of nothing else."""
    draft = draft_beside(path)
    try:
        if os.path.lexists(path) and not stat.S_ISSOCK(path.lstat().st_mode):
            raise NotShared(f"{path} is in the way of the seats' socket. Move it, or share to another file.")
        with ExitStack() as on_failure, protocol.address(draft) as address:
            listener = on_failure.enter_context(socket.socket(socket.AF_UNIX))
            # Whoever can enter the folder may knock. Set afterwards, the mode could be led through a link.
            usual = os.umask(0o111)
            try:
                listener.bind(address)
            finally:
                os.umask(usual)
            on_failure.callback(draft.unlink, missing_ok=True)
            listener.listen(128)
            listener.setblocking(False)
            made = draft.lstat()
            draft.replace(path)
            on_failure.pop_all()
    except OSError as error:
        raise NotShared(f"The seats' socket can't be made at {path}: {error.strerror or error}.") from None
    return listener, made
