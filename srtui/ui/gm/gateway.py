"""The gateway for phones, as a child process; and finding the address of one that was started by hand."""

import os
import re
import stat
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock, Thread

from srtui.journal.journal import Journal
from srtui.ui.gm.sharing import WEB_HOST_KEY, WEB_KEY

_ABOVE_THE_PACKAGE = Path(__file__).parents[3]
_ADDRESS = re.compile(r"https?://[!-~]{1,200}")
_TRIES_AFTER_A_TAKEOVER, _RETRY_SECONDS, _LEAVING_SECONDS = 4, 0.5, 2


class Gateway:
    def __init__(self, journal: Journal, host: str, port: int, resumed: bool) -> None:
        """Port 0 is any free one. The fight's earlier owner may hold its port a moment longer."""
        self._journal, self.host, self.port = journal, host, port
        self._tries = _TRIES_AFTER_A_TAKEOVER if resumed else 1
        self.on_change: Callable[[str], object] = lambda problem: None
        """Called from another thread once it is up, or with why it isn't."""
        self._child: _Child | None = None
        self._kept = False
        self.asked_for = True
        """If not, it only knows where the fight's last one listened."""

    @classmethod
    def as_before(cls, journal: Journal) -> "Gateway | None":
        if (port := port_before(journal)) is None:
            return None
        host = journal.kept(WEB_HOST_KEY)
        gateway = cls(journal, host if isinstance(host, str) else "127.0.0.1", port, resumed=True)
        gateway.asked_for = False
        return gateway

    @property
    def address(self) -> str:
        return self._child.address if self._child else ""

    @property
    def problem(self) -> str:
        return self._child.problem if self._child else ""

    @property
    def option(self) -> str:
        """What `--web` needs, to have it where it is."""
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def serve(self, view: Path | None) -> None:
        """Start it, move it, stop it, or try again."""
        if self._child and (self._child.view != view or self._child.problem):
            self._child.stop()
            self._child, self._tries = None, 1
        if view and not self._child:
            self._child = _Child(view, self.host, self.port, self._tries, self.on_change)

    def keep_the_address(self) -> None:
        """So that the links stay good, whoever opens the fight next."""
        if self.address and not self._kept:
            self.port = int(self.address.rpartition(":")[2])
            self._journal.keep(WEB_KEY, self.port)
            self._journal.keep(WEB_HOST_KEY, self.host)
            self._kept = True


class _Child:
    """It ends when its input does, and so with this process, however that ends."""

    def __init__(self, view: Path, host: str, port: int, tries: int, tell: Callable[[str], object]) -> None:
        self.view, self.address, self.problem = view, "", ""
        self._arguments = ["serve", str(view), f"--host={host}", f"--port={port}", "--until-eof"]
        self._tell, self._stopped, self._starting = tell, Event(), Lock()
        self._process: subprocess.Popen[str] | None = None
        Thread(target=self._attend, args=(tries,), daemon=True).start()

    def stop(self) -> None:
        """Once this returns, the port is free."""
        with self._starting:
            self._stopped.set()
        if process := self._process:
            process.terminate()
            try:
                process.wait(_LEAVING_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()

    def _attend(self, tries: int) -> None:
        for left in reversed(range(tries)):
            try:
                last_words = self._run()
            except OSError as error:
                last_words = f"The gateway for phones can't be started: {error.strerror}."
            if self.address or not left or self._stopped.wait(_RETRY_SECONDS):
                break
        if not self._stopped.is_set():
            stopped = "The gateway for phones has stopped."
            self.address, self.problem = "", stopped if self.address else last_words or stopped
            self._tell(f"{self.problem} The fight goes on, and opening the table tries again.")

    def _run(self) -> str:
        """Until it ends. Returns the last line that it wrote."""
        with self._starting:
            if self._stopped.is_set():
                return ""
            self._process = process = subprocess.Popen(
                [sys.executable, "-m", "srtui", *self._arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                # `-m` imports from the working folder first, and others may write to the GM's.
                cwd=_ABOVE_THE_PACKAGE,
                start_new_session=True,
            )
        line = ""
        with process:
            for line in map(str.strip, process.stdout or ()):
                if not self.address and _ADDRESS.fullmatch(line):
                    self.address = line
                    self._tell("")
        return line


def port_before(journal: Journal) -> int | None:
    port = journal.kept(WEB_KEY)
    return port if isinstance(port, int) else None


def posted_address(view: Path) -> str:
    """What `srtui serve` has left beside the view. Anyone else's file could send the codes to them."""
    with suppress(OSError):
        handle = os.open(view.with_name(f"{view.name}.url"), os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
        try:
            file = os.fstat(handle)
            own = file.st_uid == os.geteuid() and not file.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
            if own and stat.S_ISREG(file.st_mode):
                text = os.read(handle, 256).decode("ascii", "replace").strip()
                return text.rstrip("/") if _ADDRESS.fullmatch(text) else ""
        finally:
            os.close(handle)
    return ""
