"""Reading a view, from a file or a socket. Anyone who can write to its folder may have made it up."""

import json
import os
import stat
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from srtui.errors import SrtuiError
from srtui.text.words import printable
from srtui.views.players.view import FORMAT, MARK, PublicView, SeatView

_MOST_BYTES = 8_000_000
_MOST_CHARACTERS = 2_000
_VIEW = TypeAdapter(PublicView)
T = TypeVar("T")


class NoView(SrtuiError):
    pass


def read(path: Path) -> PublicView:
    try:
        # Without O_NONBLOCK, opening a pipe would wait for ever.
        descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        if not stat.S_ISREG(os.fstat(descriptor).st_mode):
            os.close(descriptor)
            raise NoView(f"{path} isn't a file.")
        with open(descriptor, "rb") as file:
            raw = file.read(_MOST_BYTES)
    except FileNotFoundError:
        raise NoView(f"Nothing is being shared at {path}.") from None
    except OSError as error:
        raise NoView(f"{path} can't be read: {error.strerror}.") from None
    try:
        data = json.loads(raw)
        if data[MARK] > FORMAT:
            raise NoView(f"{path} is from a newer srtui. Upgrade to watch it.")
        return tamed(_VIEW, data)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise NoView(f"{path} isn't a table's view.") from None


@cache
def _seat_view() -> TypeAdapter[SeatView]:
    return TypeAdapter(SeatView)


def seat_view(data: dict[str, Any]) -> SeatView:
    try:
        if data[MARK] > FORMAT:
            raise NoView("The GM has a newer srtui. Upgrade to join.")
        return tamed(_seat_view(), data)
    except (ValueError, LookupError, TypeError):
        raise NoView("The GM's srtui sent a view that this one can't read.") from None


def tamed(shape: TypeAdapter[T], data: object) -> T:
    """With no control codes in its text, and nothing vast. Raises `ValueError` if it isn't of that shape."""
    try:
        return shape.validate_python(_tame(data))
    except RecursionError:
        raise ValueError("nested too deeply") from None


def _tame(data: Any) -> Any:
    if isinstance(data, str):
        # No-break spaces hold a stat block's labels to their figures.
        return "\xa0".join(map(printable, data[:_MOST_CHARACTERS].split("\xa0")))
    if isinstance(data, list):
        return [_tame(item) for item in data]
    if isinstance(data, dict):
        return {key: _tame(item) for key, item in data.items()}
    return max(-(10**6), min(10**6, data)) if type(data) is int else data
