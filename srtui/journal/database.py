"""The file's layout, and opening it without harming one that isn't ours."""

import json
import sqlite3
import stat
import struct
import zlib
from contextlib import closing
from pathlib import Path
from typing import Any

from srtui.disk import draft_beside, sync_folder
from srtui.errors import SrtuiError

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"srtu")

_TABLES = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE fight (
    system TEXT NOT NULL, title TEXT NOT NULL, source BLOB NOT NULL, seed TEXT NOT NULL,
    draws INTEGER NOT NULL, done INTEGER NOT NULL, length INTEGER NOT NULL,
    round INTEGER NOT NULL, ended INTEGER NOT NULL, updated REAL NOT NULL,
    owner TEXT NOT NULL, revision INTEGER NOT NULL, share BLOB, rollers TEXT
);
CREATE TABLE entries (number INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE snapshots (done INTEGER PRIMARY KEY, data BLOB NOT NULL);
"""
CARRIED = """
CREATE TABLE IF NOT EXISTS carried (
    who TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (who, key)
)
"""
"""Made by a fight's first carry. A fight opens with it or without, in every release."""

KEPT = "CREATE TABLE IF NOT EXISTS kept (key TEXT PRIMARY KEY, value TEXT NOT NULL)"
"""What undo mustn't touch, as JSON. It too is made when first needed."""

SCENE = "scene"
"""The key in `kept` of the title of an adventure's present scene, so that a list needn't load each fight."""

READ_ERRORS = (sqlite3.Error, zlib.error, AttributeError, LookupError, OverflowError, TypeError, ValueError)
"""What a damaged file can make SQLite, or the decoding of its rows, raise."""
_PASSING = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_READONLY")


class BadSave(SrtuiError):
    """A saved fight that can't be made or opened. The file is left as it was."""


def damaged(path: Path | None, detail: object) -> BadSave:
    return BadSave(f"{path} is damaged ({detail}). It has been left as it was.")


def unreadable(path: Path | None, error: Exception) -> BadSave:
    """Why reading failed: something that will pass, or damage."""
    if error_name(error).startswith(_PASSING):
        return BadSave(f"{path} can't be read just now: {error}.")
    if isinstance(error, KeyError):  # A field or a fact that this version lacks.
        return BadSave(f"{path} is damaged, or is from a newer srtui ({error}). It has been left as it was.")
    return damaged(path, error)


def error_name(error: Exception) -> str:
    return str(getattr(error, "sqlite_errorname", ""))


def pack(data: Any) -> bytes:
    # zlib's checksum also catches damage that SQLite can't see.
    return zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 1)


def unpack(blob: bytes) -> Any:
    return json.loads(zlib.decompress(blob))


def kept(db: sqlite3.Connection, key: str) -> Any:
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'kept'").fetchall():
        return None
    rows = db.execute("SELECT value FROM kept WHERE key = ?", (key,)).fetchall()
    return json.loads(rows[0][0]) if rows else None


def keep(db: sqlite3.Connection, key: str, value: object) -> None:
    db.execute(KEPT)
    db.execute("INSERT OR REPLACE INTO kept VALUES (?, ?)", (key, json.dumps(value)))


def _header(path: Path) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise BadSave(f"{path} isn't a file.")
        with path.open("rb") as file:
            return file.read(100)
    except FileNotFoundError:
        raise BadSave(f"There is no saved fight at {path}.") from None
    except OSError as error:
        raise BadSave(f"{path} can't be read: {error.strerror}.") from None


def _is_ours(header: bytes) -> bool:
    return header.startswith(b"SQLite format 3\0") and header[68:72] == APPLICATION_ID.to_bytes(4)


def is_saved_fight(path: Path) -> bool:
    try:
        return _is_ours(_header(path))
    except BadSave:
        return False


def connect(path: Path) -> sqlite3.Connection:
    # SQLite may write to a database merely by opening it, so look first.
    header = _header(path)
    if not _is_ours(header):
        raise BadSave(
            f"{path} isn't a saved srtui fight, or its start is damaged. It has been left as it was."
        )
    if (version := struct.unpack_from(">I", header, 60)[0]) > FORMAT:
        raise BadSave(
            f"{path} is from a newer srtui (format {version}; this one reads {FORMAT}). Upgrade to open it."
        )
    try:
        return _open(f"{path.absolute().as_uri()}?mode=rw")
    except READ_ERRORS as error:
        raise unreadable(path, error) from None


def in_memory() -> sqlite3.Connection:
    db = _open("file::memory:")
    db.executescript(_TABLES)
    return db


def _open(uri: str) -> sqlite3.Connection:
    # The default rollback journal stays: WAL isn't safe on NFS, where many home folders live.
    db = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=3)
    db.row_factory = sqlite3.Row
    # A commit is the journal's deletion, and only EXTRA waits for that to reach the disk.
    db.execute("PRAGMA synchronous = EXTRA")
    return db


def write_new(db: sqlite3.Connection, path: Path) -> None:
    """Copy a database to a new private file. It appears whole, and never in another's place."""
    draft = draft_beside(path)
    try:
        for folder in reversed([folder for folder in path.absolute().parents if not folder.exists()]):
            folder.mkdir(0o700, exist_ok=True)
            sync_folder(folder.parent)
        draft.touch(0o600, exist_ok=False)
        try:
            with closing(_open(f"{draft.absolute().as_uri()}?mode=rw")) as copy:
                db.backup(copy)
            path.touch(0o600, exist_ok=False)
            # SQLite would roll an earlier fight's journal, left by a kill, back into this one.
            Path(f"{path}-journal").unlink(missing_ok=True)
            sync_folder(path.parent)
            draft.replace(path)
            sync_folder(path.parent)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError:
        raise BadSave(
            f"{path} exists, and srtui never saves over a file. To resume it, give it as the target."
        ) from None
    except (OSError, sqlite3.Error) as error:
        raise BadSave(f"The fight can't be saved at {path}: {getattr(error, 'strerror', error)}.") from None
