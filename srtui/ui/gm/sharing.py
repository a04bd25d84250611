"""Starting, moving and stopping the players' view."""

import os
import shlex
from pathlib import Path

from srtui.commands.prompts import Ask, Choice, Prompt
from srtui.journal import shelf
from srtui.table.publish import NotShared
from srtui.table.table import Table
from srtui.text.words import printable

WEB_KEY, WEB_HOST_KEY = "web", "web-host"
"""Under which a saved fight keeps its gateway's port and host."""


def private_view() -> Path:
    """A place to share to that only this user can reach, and so only their gateway."""
    folder = shelf.folder().with_name("views")
    try:
        folder.parent.mkdir(0o700, parents=True, exist_ok=True)
        folder.mkdir(0o700, exist_ok=True)
    except OSError as error:
        raise NotShared(f"{folder} can't be made: {error.strerror}. Use --share PATH.") from None
    return folder / os.urandom(4).hex()


class Sharing:
    def __init__(self, table: Table) -> None:
        self._table, self._last = table, ""

    def prompt(self) -> Prompt:
        """Its answer is a path, or nothing to stop."""
        if publisher := self._table.publisher:
            self._last = str(publisher.path)
            choices = [Choice("", "stop sharing", key="s"), Choice("move", "share to another file", key="f")]
            if not (yield Ask(printable(f"Shared at {self._last}"), choices)):
                return ""
        hint = printable(f"Enter for {self._last}") if self._last else "a file in a folder that they can read"
        return (yield Ask("Share the players' view to", default=self._last, free=True, hint=hint))

    def share(self, path: str) -> str:
        """Returns what to tell the GM."""
        self._table.share(Path(path) if path else None)
        if not (publisher := self._table.publisher):
            return "Nothing is being shared."
        return printable(f"Players can run: {shlex.join(['srtui', 'watch', str(publisher.path)])}")
