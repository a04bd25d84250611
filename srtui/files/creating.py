"""Naming and writing a new file. It never takes the place of one that is there."""

import os
from pathlib import Path

from srtui.errors import SrtuiError
from srtui.text.words import quoted


def target(name: str) -> Path:
    path = Path(os.path.expanduser(name))
    if path.name in ("", "..") or name.endswith("/") or not path.name.strip():
        raise SrtuiError(f'Expected a name for the new file, such as "bridge", not {quoted(name)}.')
    return path if path.suffix.lower() == ".toml" else path.with_name(f"{path.name}.toml")


def refuse_if_taken(path: Path) -> None:
    if os.path.lexists(path):
        raise SrtuiError(f"{path} already exists, and srtui never overwrites. Choose another name.")


def create(path: Path, data: bytes) -> str:
    refuse_if_taken(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(exist_ok=False)
        try:
            path.write_bytes(data)
        except OSError:
            # Half a file would stand in the way of the next try.
            path.unlink()
            raise
    except OSError as error:
        raise SrtuiError(f"{path} can't be written: {error.strerror}.") from None
    return f"Wrote {path}."
