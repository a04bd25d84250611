"""Writing a draft to its file, unless that would lose someone's work."""

import os
from dataclasses import replace
from pathlib import Path

from srtui.errors import SrtuiError
from srtui.files import creating, examples, replacing
from srtui.files.document import Unreadable, contents, real
from srtui.files.draft import Draft


class Changed(SrtuiError):
    """Another program has written the file."""


def has_changed(draft: Draft) -> bool:
    """A file that has gone hasn't: writing it again loses nothing."""
    return _now(draft.path) not in (None, draft.on_disk, draft.data)


def _now(path: Path) -> bytes | None:
    try:
        return contents(path) if os.path.lexists(path) else None
    except Unreadable as unreadable:
        raise SrtuiError(f"{path} {unreadable}.") from None


def save(draft: Draft) -> list[Path]:
    """Returns the files that hold it."""
    path, companions = draft.path, draft.version.companions
    if examples.holds(real(path)):
        raise SrtuiError(f"{path} is among the bundled files. Save it in another folder.")
    if has_changed(draft):
        raise Changed(f"{path.name} has changed since it was opened, so it wasn't saved.")
    for other, text in companions.items():
        if _now(other) not in (None, text.encode()):
            raise SrtuiError(
                f"Nothing was saved: another {other.name} has been written. Undo making this one."
            )
    # These first, so that the file never includes one that isn't there.
    for other, text in companions.items():
        _write(other, text.encode())
    _write(path, draft.data)
    draft.on_disk, draft.version = draft.data, replace(draft.version, companions={})
    return [path, *companions]


def save_as(draft: Draft, path: Path) -> list[Path]:
    creating.refuse_if_taken(path)
    before = draft.path
    draft.move_to(path)
    try:
        return save(draft)
    except SrtuiError:
        draft.move_to(before)
        raise


def _write(path: Path, data: bytes) -> None:
    now = _now(path)
    if now is None:
        creating.create(path, data)
    elif now != data:
        if not os.access(path, os.W_OK):
            raise SrtuiError(f"{path} is read-only.")
        try:
            replacing.replace_contents(real(path), data)
        except OSError as error:
            raise SrtuiError(f"{path} can't be written, and is as it was: {error.strerror}.") from None
