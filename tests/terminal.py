"""A real program on a pseudo-terminal, for the tests and benchmarks that need one."""

import fcntl
import os
import select
import struct
import subprocess
import termios
import time

import pyte


def _own_the_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY)


class Terminal:
    def __init__(self, command, size=(120, 40), env=None, **options):
        self.fd, self.inner = os.openpty()
        self.screen = pyte.Screen(*size)
        self._stream, self._unread, self.raw = pyte.ByteStream(self.screen), 0, b""
        self.resize(*size)
        kept = {k: v for k, v in os.environ.items() if k not in ("COLORTERM", "COLUMNS", "LINES", "NO_COLOR")}
        usual = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "LC_ALL": "", "LC_CTYPE": ""}
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=self.inner,
            stdout=self.inner,
            stderr=self.inner,
            env=kept | usual | (env or {}),
            start_new_session=True,
            preexec_fn=_own_the_terminal,
            **options,
        )

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        for descriptor in (self.fd, self.inner) if self.fd else ():
            os.close(descriptor)
        self.fd = None

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def send(self, keys):
        os.write(self.fd, keys if isinstance(keys, bytes) else keys.encode())

    def read(self, seconds):
        """What comes within this time, which may be nothing."""
        chunk = os.read(self.fd, 1 << 16) if select.select([self.fd], [], [], seconds)[0] else b""
        self.raw += chunk
        return chunk

    @property
    def text(self):
        self._stream.feed(self.raw[self._unread :])
        self._unread = len(self.raw)
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def wait_for(self, text, patience=60):
        give_up = time.monotonic() + patience
        while text not in self.text:
            assert time.monotonic() < give_up, f"{text!r} never came:\n{self.text}"
            self.read(0.05)

    def wait_for_exit(self, patience=60):
        give_up = time.monotonic() + patience
        while self.read(0.05) or self.process.poll() is None:
            assert time.monotonic() < give_up, self.text
        return self.process.returncode
