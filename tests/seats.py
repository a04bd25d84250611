"""A shared fight with seats, all in one thread but for the door."""

import itertools
import json
import select
import socket
import time
from contextlib import suppress
from queue import Empty, SimpleQueue

from srtui.dice.source import Answers
from srtui.seats import protocol

PATIENCE = 60
_IDS = itertools.count()


class Hosted:
    """`game` is a `Game`. What seats send is answered while a `Line` waits for it."""

    def __init__(self, game, folder, real_dice=False):
        self.game, self.table, self.path = game, game.table, folder / "view"
        self.queue, self.lines = SimpleQueue(), []
        self.table.share(self.path)
        self.table.rolling = Answers(frozenset(["party"] if real_dice else []), asks=True)
        self._bell, self._rope = socket.socketpair()
        assert not self.table.host(self._later)

    def _later(self, work):
        self.queue.put(work)
        with suppress(BlockingIOError):
            self._rope.send(b".", socket.MSG_DONTWAIT)

    def seat(self, who):
        code = self.game.run(f"invite {who}")["code"]
        line = self.knock()
        line.write({"code": code})
        assert "view" in line.read()
        return line

    def knock(self):
        self.lines.append(Line(self, self._bell))
        return self.lines[-1]

    def gm(self, command, **answers):
        """As the app gives it."""
        return self.table.run(command, Answers(self.table.rolling.sides, asks=True, **answers))

    def serve(self, seconds=0.0):
        try:
            while True:
                self.queue.get(timeout=seconds)()
        except Empty:
            pass

    def until(self, condition):
        give_up = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < give_up
            self.serve(0.002)

    def close(self):
        for line in self.lines:
            line.socket.close()
        self.table.close()
        self._bell.close()
        self._rope.close()

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self.close()


class Line:
    """One connection. `received` has every byte that it was sent."""

    def __init__(self, hosted, bell=None):
        """`bell` is a socket that can be read when the host has work. Without one, it keeps looking."""
        self._bells = [bell] if bell else []
        self._hosted, self._unread, self.received, self.shown = hosted, b"", b"", None
        self.socket = socket.socket(socket.AF_UNIX)
        with protocol.address(protocol.socket_of(hosted.path)) as address:
            self.socket.connect(address)
        self.socket.settimeout(PATIENCE)

    def write(self, data):
        self.socket.sendall(data if isinstance(data, bytes) else protocol.line_of(data))

    def read(self):
        """The next message, or None once the host has hung up."""
        give_up = time.monotonic() + PATIENCE
        while True:
            if b"\n" in self._unread:
                line, _, self._unread = self._unread.partition(b"\n")
                message = json.loads(line)
                self.shown = message.get("view", self.shown)
                return message
            self._hosted.serve()
            assert time.monotonic() < give_up, "the host says nothing"
            ready, _, _ = select.select([self.socket, *self._bells], [], [], 0.002)
            for bell in set(ready) & set(self._bells):
                bell.recv(1 << 10)
            if self.socket not in ready:
                continue
            try:
                if not (data := self.socket.recv(1 << 20)):
                    return None
            except ConnectionResetError:
                return None
            self._unread, self.received = self._unread + data, self.received + data

    def send(self, **message):
        """The reply, without its id. It is sent again if it comes too fast."""
        message.setdefault("id", f"m{next(_IDS)}")
        self.write(message)
        while "view" in (reply := self.read()):
            pass
        reply.pop("id", None)
        if reply.get("code") != "too-fast":
            return reply
        time.sleep(0.2)
        return self.send(**message)

    def run(self, command, **message):
        return self.send(command=command, **message)

    @property
    def view(self):
        """Once all that has been pushed to it has arrived."""
        self.send(complete="")
        return self.shown

    @property
    def you(self):
        return self.view["you"]
