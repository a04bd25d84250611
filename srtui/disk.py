"""What a file needs in order to appear whole, and to outlast a power cut."""

import os
from contextlib import suppress
from pathlib import Path


def draft_beside(path: Path) -> Path:
    """A name to make a file under, so that it can then take its own whole."""
    return path.parent / f".srtui-{os.urandom(6).hex()}"


def sync_folder(folder: Path) -> None:
    """A new name is on the disk only once its folder is. Not every file system can be asked."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
