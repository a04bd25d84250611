"""Terminals over SSH: refusing those that won't do, noticing one that is lost, and reading their bytes."""

import codecs
import os
import re
import select
import sys
import threading
import time
from collections.abc import Callable

from srtui.errors import SrtuiError
from srtui.ui import theme

_OLD_MOUSE_REPORT = re.compile(rb"\x1b\[M...", re.DOTALL)
_ESCAPE_THEN_KEY = re.compile(rb"\x1b(?=[^\[O])")
_ESCAPE_KEY = b"\x1b[27u"


def require(instead: str) -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        raise SrtuiError(f"This needs a terminal (over SSH, use ssh -t). Without one, use {instead}.")
    if os.environ.get("TERM", "dumb") in ("dumb", "", "unknown"):
        raise SrtuiError(f"This terminal (TERM=dumb) can't draw a full screen. Use {instead}.")


def prepare() -> None:
    """Call before Textual is imported, which is when it reads its settings."""
    os.environ.setdefault("TEXTUAL_COLOR_SYSTEM", theme.colors(os.environ))
    os.environ.setdefault("ESCDELAY", "50")
    from textual.drivers import linux_driver

    # An internal: the driver offers no other way to choose how input is decoded.
    linux_driver.getincrementaldecoder = lambda encoding: KeyDecoder  # type: ignore[attr-defined, assignment]


class KeyDecoder(codecs.getincrementaldecoder("utf-8")):  # type: ignore[misc]
    """Drops what isn't UTF-8, and old-style mouse reports (after a tmux reattach), which would pass for keys.

    It also keeps Esc apart from a key that follows it quickly, or the two would arrive as Alt and that key.
    """

    def __init__(self) -> None:
        super().__init__(errors="ignore")

    def decode(self, data: bytes, final: bool = False) -> str:
        keys = _ESCAPE_THEN_KEY.sub(_ESCAPE_KEY, _OLD_MOUSE_REPORT.sub(b"", data))
        return str(super().decode(keys, final))


def when_lost(leave: Callable[[], object]) -> None:
    """Leave once the terminal has gone, even if SIGHUP is ignored. Every command is saved already."""

    def watch() -> None:
        poll = select.poll()
        poll.register(sys.stdin, select.POLLHUP)
        poll.poll()
        leave()
        # Tidying up writes to the terminal, and may never return.
        time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
