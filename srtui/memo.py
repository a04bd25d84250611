"""Answers that are worked out once. Reading one again costs no more than reading a dict."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """Works out each value when it is first asked for. Once it holds the `most`, it starts afresh."""

    def __init__(self, work_out: Callable[[K], V], most: int | None = None) -> None:
        self._work_out, self._most = work_out, most

    def __missing__(self, key: K) -> V:
        if len(self) == self._most:
            self.clear()
        value = self[key] = self._work_out(key)
        return value
