"""Figures on the terminal while they are still being worked out."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.live import Live
from rich.text import Text

_PAUSE = 0.2
"""Seconds between drawings."""

Show = Callable[[Callable[[], str]], None]
"""Takes a function, so that text is built only when it will be drawn."""


@contextmanager
def showing() -> Iterator[Show]:
    """On standard error, if that is a terminal. It leaves nothing behind."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    due = 0.0

    def show(text: Callable[[], str]) -> None:
        nonlocal due
        if time.monotonic() >= due:
            live.update(Text(text(), no_wrap=True, overflow="crop"), refresh=True)
            due = time.monotonic() + _PAUSE

    # It has no thread of its own, because workers are forked while it is open.
    with Live(
        console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False
    ) as live:
        try:
            yield show
        finally:
            # Closing draws it once more, uncropped, and what scrolls away can't be erased.
            live.update(Text())
