"""Which running fight a published view belongs to.

A fight locks one byte of its view, at an offset that stands for the fight. So the claim ends with the
process, a takeover can tell its own fight from another, and nothing is added to the view or its folder.
Watchers can't fake one, since such a lock needs the right to write.
"""

import fcntl
import os
from pathlib import Path
from weakref import WeakSet, finalize

_MARKS = 2**31 - 2

_held: "WeakSet[Claim]" = WeakSet()
"""The system doesn't tell a process of its own locks."""


def mark_of(saved: Path | None) -> int:
    """The same for every process that opens one saved fight, and no clue to its name or its seed."""
    return 1 + (saved.stat().st_ino if saved else int.from_bytes(os.urandom(4))) % _MARKS


class Claim:
    def __init__(self, handle: int, mark: int) -> None:
        """It owns the handle. Closing any other handle on the file in this process would drop the lock."""
        self.mark, self._file = mark, os.fstat(handle)
        self._close = finalize(self, os.close, handle)
        fcntl.lockf(handle, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, mark)
        _held.add(self)

    def is_on(self, path: Path) -> bool:
        return is_at(path, self._file)

    def release(self) -> None:
        _held.discard(self)
        self._close()


def held_here(path: Path) -> Claim | None:
    return next((claim for claim in _held if claim.is_on(path)), None)


def held_elsewhere(path: Path, handle: int, mark: int) -> bool:
    """Whether another process has claimed the file that is open at `path`, for another fight."""
    try:
        fcntl.lockf(handle, fcntl.LOCK_SH | fcntl.LOCK_NB, mark, 0)
        fcntl.lockf(handle, fcntl.LOCK_SH | fcntl.LOCK_NB, 0, mark + 1)
    except (BlockingIOError, PermissionError):
        return True
    # If it has just been replaced, somebody is publishing.
    return not is_at(path, os.fstat(handle))


def is_at(path: Path, file: os.stat_result) -> bool:
    try:
        return os.path.samestat(path.lstat(), file)
    except OSError:
        return False
