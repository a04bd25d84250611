"""What the app sends keys to. A page takes each at once, so keys typed ahead all count, in order."""

import math
from collections.abc import Callable

from textual.message import Message
from textual.widgets import Input

CANCEL = ("escape", "ctrl+c")
PAUSE = 0.7
"""Seconds without a key that end a burst of typing."""


class Act(Message):
    """Has the app do something between keys, and draw again. A click or another thread posts this."""

    def __init__(self, act: Callable[[], object]) -> None:
        super().__init__()
        self.act = act


class Page:
    """Mixed into a Textual screen. The app changes screens for it, before it takes the next key."""

    poll_seconds = 0.5
    next: "Page | None" = None
    """A page to show over it."""
    after: Callable[[], object] | None = None
    """Once set, this page is closed, and then that is done."""
    farewell: str | None = None
    """Once set, the app exits and prints it."""
    refused = False
    """Set if the last key opened no prompt after all, so that its answers mustn't be taken for keys."""
    pause = math.inf
    """The seconds between the key that is being pressed and the one before."""

    @property
    def after_a_pause(self) -> bool:
        """Whether the key that is being pressed starts a burst of typing."""
        return self.pause >= PAUSE

    def press(self, key: str) -> None:
        """A character, or a key's name such as "enter"."""

    def draw(self) -> None:
        """Bring its widgets up to date."""

    @property
    def editor(self) -> Input | None:
        """The line that is being typed."""
        return None

    def say(self, text: str) -> None:
        """Show this until the next key."""

    def attempt(self, act: Callable[[], object]) -> None:
        """Do what a key or the mouse asks for."""
        act()

    def paste(self, text: str) -> None:
        """Pasted text is never taken for keys."""

    def poll(self) -> bool:
        """Look at the world outside, and say whether anything has changed."""
        return False

    def after_crash(self) -> str:
        return ""

    def close(self) -> None:
        """The app has ended."""
