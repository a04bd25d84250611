"""Drafts that aren't saved yet, kept in the user's data folder so that a lost connection loses nothing."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

import tomli
from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict

from srtui import systems
from srtui.errors import SrtuiError
from srtui.files.document import real
from srtui.files.draft import Draft, Version


class _Kept(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64", defer_build=True)
    srtui_draft: Literal[1] = 1
    path: bytes
    system: str
    text: str
    companions: dict[str, str]
    """By their paths from its folder."""
    on_disk: bytes | None
    originals: dict[str, str] = {}
    within: bytes | None = None
    """For a new scene, which its adventure doesn't list yet."""


def _folder() -> Path:
    return user_data_path("srtui", appauthor=False) / "drafts"


def _place(path: Path) -> Path:
    return _folder() / f"{hashlib.sha256(os.fsencode(real(path))).hexdigest()[:24]}.json"


def keep(draft: Draft) -> None:
    """Or forget it, if it is saved."""
    if draft.saved:
        forget(draft.path)
        return
    version, folder = draft.version, real(draft.path).parent
    kept = _Kept(
        path=os.fsencode(real(draft.path)),
        system=draft.system,
        text=draft.text,
        companions={os.path.relpath(path, folder): text for path, text in version.companions.items()},
        on_disk=draft.on_disk,
        originals={os.path.relpath(path, folder): text for path, text in version.originals.items()},
        within=os.fsencode(real(version.within)) if version.within and draft.on_disk is None else None,
    )
    place = _place(draft.path)
    partial = place.with_suffix(f".{os.getpid()}")
    try:
        place.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        partial.write_text(kept.model_dump_json(), "utf-8")
        partial.replace(place)
    except OSError as error:
        raise SrtuiError(
            f"Unsaved work can't be kept in {place.parent}: {error.strerror}. Save soon."
        ) from None


def forget(path: Path) -> None:
    with suppress(OSError):
        _place(path).unlink()


def _read(place: Path) -> _Kept | None:
    try:
        kept = _Kept.model_validate_json(place.read_bytes())
        tomli.loads(kept.text)
    except (OSError, ValueError):
        return None
    return kept if kept.system in systems.names() else None


def find(path: Path, within: Path | None) -> Draft | None:
    """As it was left, with the file as it was then."""
    if not (kept := _read(_place(path))):
        return None
    companions, originals = (
        {real(real(path).parent / name): text for name, text in texts.items()}
        for texts in (kept.companions, kept.originals)
    )
    if not within and kept.within and os.path.lexists(kept.within):
        within = Path(os.path.relpath(os.fsdecode(kept.within)))
    return Draft(Version(path, within, kept.system, kept.text, companions, originals), kept.on_disk)


def in_folder(folder: Path) -> list[Path]:
    paths = (Path(os.fsdecode(kept.path)) for kept in map(_read, _folder().glob("*.json")) if kept)
    return sorted(folder / path.name for path in paths if path.parent == real(folder))
