"""Writing a draft to its file, unless that would lose someone's work."""

import os
from pathlib import Path

from srtui.errors import SrtuiError
from srtui.files import creating, enlisting, examples, replacing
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
    """Returns the files that were written for it. A scene is put in its adventure's list."""
    path, companions, originals = draft.path, draft.version.companions, draft.version.originals
    if examples.holds(real(path)):
        raise SrtuiError(f"{path} is among the bundled files. Save it in another folder.")
    if has_changed(draft):
        raise Changed(f"{path.name} has changed since it was opened, so it wasn't saved.")
    for other, text in companions.items():
        if other in originals:
            if _now(other) not in (None, text.encode(), originals[other].encode()):
                raise SrtuiError(f"Nothing was saved: {other.name} has changed. Undo your change to it.")
        elif _now(other) not in (None, text.encode()):
            raise SrtuiError(
                f"Nothing was saved: another {other.name} has been written. Undo making this one."
            )
    if (adventure := enlisting.listing(draft)) and not os.access(adventure.path, os.W_OK):
        raise SrtuiError(f"Nothing was saved: {adventure.path} is read-only, so it can't list this scene.")
    # These first, so that the file never includes one that isn't there.
    for other, text in companions.items():
        _write(other, text.encode())
    _write(path, draft.data)
    # Read again, since it may be one of those.
    if adventure := enlisting.listing(draft):
        _write(adventure.path, adventure.data)
    draft.note_saved()
    return list(dict.fromkeys([path, *companions, *([real(adventure.path)] if adventure else [])]))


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
