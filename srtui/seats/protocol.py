"""Lines of JSON over a socket beside the shared view.

A client's first line is a `Hello`, and the rest are `Message`s. The host sends `{"view": …}` whenever the
seat's view changes, and answers each message with its `id`, after any view that it led to. An answer has
`ok`, and then `log` and perhaps `waiting`; or `ask`; or `completions`; or `error` and `code`. A refusal with
no `id` ends the connection.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from srtui.records import frozen
from srtui.text.phrases import Line

MOST_BYTES = 4_096
"""In a line from a client."""
MOST_VIEW_BYTES = 8_000_000
A_SECOND, AT_ONCE = 5, 20
"""How many messages a seat may send: in the long run, and in a burst."""
SCREENS_A_SEAT, MOST_SCREENS, MOST_STRANGERS = 8, 64, 32
"""Connections: with one code, with any, and yet to give one."""
_LONGEST_ADDRESS = 100

Reply = dict[str, Any]
Text = Annotated[str, Field(max_length=1_000)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class Hello(_Strict):
    code: Text


class Step(_Strict):
    """One question of an action, as the player has left it."""

    answer: Text | None = None
    """None in the last step, to have that question put again with its dials as they now stand."""
    dials: list[int] = []
    """Where each dial stands. Empty leaves them as they were."""


class Message(_Strict):
    """It has one of `command`, `action`, `complete` and `leaving`."""

    id: Annotated[str, Field(min_length=1, max_length=64)]
    """The client's own, and never used twice. A message that is sent again counts once."""
    revision: Text | None = None
    """That of the view which the player saw. If it is given and no longer stands, a command is refused."""
    command: Text | None = None
    """As typed. Besides a game's own there are `roll` and `faces 12 4` for a roll owed, and `tell TEXT`."""
    action: Text | None = None
    steps: Annotated[list[Step], Field(max_length=12)] = []
    """All the action's answers so far, since the host remembers none."""
    complete: Text | None = None
    leaving: bool = False


@frozen
class Option:
    value: str
    label: str
    detail: Line
    key: str
    route: tuple[str, ...] = ()
    """The squares that choosing it would have the character walk."""
    counter: str = ""
    """The handle of the combatant that it names, if it names one."""


@frozen
class Setting:
    label: str
    needs_a_yes: bool


@frozen
class Dial:
    label: str
    keys: str
    settings: list[Setting]
    at: int


@frozen
class Question:
    """An `Ask`, as it is sent."""

    title: str
    choices: list[Option]
    default: str | None
    free: bool
    hint: str
    several: bool
    """Whether several values may be given, with commas between."""
    dials: list[Dial]
    preview: list[Line]
    """About the default."""
    squares: list[str] | None
    """If the answer is a square of the map: those that may be chosen."""
    start: str
    asks: bool = False
    """Whether any answer waits for the GM's yes."""


def refusal(code: str, error: str) -> Reply:
    return {"ok": False, "error": error, "code": code}


TOO_LONG = refusal("limit", f"The limit is {MOST_BYTES:,} bytes in a message.")


def line_of(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"


def socket_of(view: Path) -> Path:
    return view.with_name(f"{view.name}.sock")


@contextmanager
def address(path: Path) -> Iterator[str]:
    """A socket's address holds about 100 bytes, so a deep folder is named by a handle on it."""
    if len(os.fsencode(path)) <= _LONGEST_ADDRESS:
        yield str(path)
        return
    folder = os.open(path.parent, getattr(os, "O_PATH", os.O_RDONLY))
    try:
        yield f"/proc/self/fd/{folder}/{path.name}"
    finally:
        os.close(folder)
