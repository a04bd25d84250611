"""A fight's history in SQLite. Each write is one durable transaction, and only the fight's owner may play."""

import json
import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from srtui.engine.changes import fold, inverse, snapshot
from srtui.engine.events import Entry
from srtui.engine.history import Shortcuts
from srtui.engine.state import AnyState
from srtui.errors import Refusal
from srtui.game.system import AnySystem
from srtui.journal import database
from srtui.journal.database import BadSave, pack, unpack

SNAPSHOT_EVERY = 100
_CLAIM = "UPDATE fight SET owner = ?, revision = revision + 1 WHERE owner = ? AND revision = ?"


class Moved(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "moved", "This fight has moved to another srtui, which has all of it. This one stops here."
        )


class Journal:
    """Implements `History`. With no path, it lives in memory."""

    seed: int
    draws: int
    done: int
    length: int
    _snapshot: int

    def __init__(self, db: sqlite3.Connection, path: Path | None) -> None:
        self.path, self._db = path, db
        self._opened_read_only = False
        self._token = os.urandom(12).hex()
        self._cached = lru_cache(maxsize=1024)(self._read_entry)
        self.shortcuts: Shortcuts = {}
        self._along: dict[str, object] = {}

    @classmethod
    def create(cls, path: Path | None, state: AnyState, seed: int, first: Entry) -> "Journal":
        db, encounter = database.in_memory(), state.encounter
        head = (
            encounter.system,
            state.title,
            os.fsencode(encounter.opened_as),
            str(seed),
            state.round,
            time.time(),
        )
        db.execute("INSERT INTO fight VALUES (?, ?, ?, ?, 0, 1, 1, ?, 0, ?, '', 0, NULL, NULL)", head)
        db.execute("INSERT INTO entries VALUES (0, ?)", (pack(first.encoded()),))
        if encounter.adventure:
            database.keep(db, database.SCENE, encounter.title)
        if path:
            database.write_new(db, path)
            db.close()
        journal = cls.open(path) if path else cls(db, None)
        journal._read_head()
        journal.take_over()
        return journal

    @classmethod
    def open(cls, path: Path) -> "Journal":
        """Follow with `load`. Nothing is written before `take_over`."""
        return cls(database.connect(path), path)

    def load(self, game: Callable[[str], AnySystem]) -> AnyState:
        """Fold the state from the snapshot, forwards or back. No rule runs."""
        with self._reading():
            self._db.execute("BEGIN")
            try:
                if (verdict := self._db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                    raise database.damaged(self.path, " ".join(verdict.split()))
                self._cached.cache_clear()
                self.shortcuts.clear()
                system = game(self._read_head()["system"])
                saved = self._db.execute("SELECT done, data FROM snapshots").fetchone()
                state: AnyState = system.restore(unpack(saved["data"]) if saved else None)
                for number in range(self._snapshot, self.done):
                    fold(state, self._read_entry(number).changes)
                for number in range(self._snapshot - 1, self.done - 1, -1):
                    fold(state, inverse(self._read_entry(number).changes))
            except Refusal as refusal:
                raise database.damaged(self.path, refusal) from None
            finally:
                self._db.rollback()
        return state

    def take_over(self) -> None:
        """Become the only writer. Raises `Moved` if the fight has changed since it was loaded."""
        with self._writing():
            pass

    def has_moved(self) -> bool:
        try:
            head = tuple(self._db.execute("SELECT owner, revision FROM fight").fetchone())
        except database.READ_ERRORS:
            # Busy or unreachable for now. The next write checks again.
            return False
        return head != (self._owner, self._revision)

    def entry(self, number: int) -> Entry:
        try:
            with self._reading():
                return self._cached(number)
        except BadSave:
            # A new owner may have undone this entry, and dropped it.
            if self.has_moved():
                raise Moved from None
            raise

    def append(self, entry: Entry, state: AnyState, drew: bool) -> None:
        number = self.done
        draws = self.draws + 1 if drew else self.draws
        with self._writing() as db:
            db.execute("DELETE FROM entries WHERE number >= ?", (number,))
            db.execute("INSERT INTO entries VALUES (?, ?)", (number, pack(entry.encoded())))
            db.execute("UPDATE fight SET length = ?, draws = ?", (number + 1, draws))
            for key, value in self._along.items():
                database.keep(db, key, value)
            taken = self._record(number + 1, state, stale=self._snapshot > number)
        if self.length > number:
            self._cached.cache_clear()
        for done in range(number + 1, self.length + 1):
            self.shortcuts.pop(done, None)
        self.done = self.length = number + 1
        self.draws, self._snapshot = draws, taken

    def move_to(self, done: int, state: AnyState) -> None:
        with self._writing():
            taken = self._record(done, state)
        self.done, self._snapshot = done, taken

    def remember_share(self, path: Path | None) -> None:
        with self._writing() as db:
            db.execute("UPDATE fight SET share = ?", (os.fsencode(path) if path else None,))
        self.share = path

    def remember_rollers(self, rollers: str) -> None:
        with self._writing() as db:
            db.execute("UPDATE fight SET rollers = ?", (rollers,))
        self.rollers: str | None = rollers

    def kept(self, key: str) -> Any:
        """What `keep` last saved under this key, or None."""
        with self._reading():
            return database.kept(self._db, key)

    def keep(self, key: str, value: object, drew: bool = False) -> None:
        """Save something that undo must leave alone. With `drew`, it has taken the seed's next stream."""
        draws = self.draws + 1 if drew else self.draws
        with self._writing() as db:
            database.keep(db, key, value)
            db.execute("UPDATE fight SET draws = ?", (draws,))
        self.draws = draws

    @contextmanager
    def keeping(self, key: str, value: object) -> Iterator[None]:
        """Keep it in the same transaction as any entry that is appended meanwhile."""
        outer, self._along = self._along, {key: value}
        try:
            yield
        finally:
            self._along = outer

    def carried(self, after: int = 0) -> dict[str, dict[tuple[str, ...], Any]]:
        """What carrying on last wrote, by combatant and key. Undo doesn't unwrite a file, so it stays."""
        found: dict[str, dict[tuple[str, ...], Any]] = {}
        with self._reading():
            for number, who, key, value in self._carried_rows():
                if number > after:
                    found.setdefault(who, {})[tuple(json.loads(key))] = json.loads(value)
        return found

    def last_carried(self) -> int:
        with self._reading():
            return max((row[0] for row in self._carried_rows()), default=0)

    def _carried_rows(self) -> list[Any]:
        """A row that replaces another gets a higher `rowid` than any before, so those number the writes."""
        if not self._db.execute("SELECT 1 FROM sqlite_master WHERE name = 'carried'").fetchall():
            return []
        return self._db.execute("SELECT rowid, who, key, value FROM carried").fetchall()

    def remember_carried(self, written: Mapping[str, Mapping[tuple[str, ...], Any]]) -> None:
        """It is no part of play, so the fight stays with its owner."""
        with self._transaction() as db:
            db.execute(database.CARRIED)
            for who, values in written.items():
                rows = [(who, json.dumps(key), json.dumps(value)) for key, value in values.items()]
                db.executemany("INSERT OR REPLACE INTO carried VALUES (?, ?, ?)", rows)

    def close(self) -> None:
        self._db.close()

    def _read_head(self) -> Any:
        head = self._db.execute("SELECT * FROM fight").fetchone()
        self.seed, self.draws = int(head["seed"]), int(head["draws"])
        self.done, self.length = int(head["done"]), int(head["length"])
        if not 1 <= self.done <= self.length:
            raise database.damaged(self.path, "its count of commands is impossible")
        self.share = Path(os.fsdecode(head["share"])) if head["share"] else None
        self.rollers = head["rollers"]
        self.last_played = float(head["updated"])
        """When its last command was given, as of its opening."""
        self._owner, self._revision = head["owner"], int(head["revision"])
        self._snapshot = self._db.execute("SELECT coalesce(max(done), 0) FROM snapshots").fetchone()[0]
        return head

    def _read_entry(self, number: int) -> Entry:
        row = self._db.execute("SELECT data FROM entries WHERE number = ?", (number,)).fetchone()
        return Entry.decoded(unpack(row["data"]))

    def _record(self, done: int, state: AnyState, stale: bool = False) -> int:
        """Note where play stands, and return where the snapshot does."""
        values = (done, state.round, state.ended, state.title, time.time())
        self._db.execute("UPDATE fight SET done = ?, round = ?, ended = ?, title = ?, updated = ?", values)
        scene = state.encounter.title if state.encounter.adventure else None
        if scene != self.kept(database.SCENE):
            database.keep(self._db, database.SCENE, scene)
        if not stale and abs(done - self._snapshot) < SNAPSHOT_EVERY:
            return self._snapshot
        self._db.execute("DELETE FROM snapshots")
        self._db.execute("INSERT INTO snapshots VALUES (?, ?)", (done, pack(snapshot(state))))
        return done

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except database.READ_ERRORS as error:
            raise database.unreadable(self.path, error) from None

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._transaction() as db:
            if not db.execute(_CLAIM, (self._token, self._owner, self._revision)).rowcount:
                raise Moved
            yield db
        self._owner, self._revision = self._token, self._revision + 1

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        if self._opened_read_only and self.path:
            # SQLite never looks again at whether a file that it has opened may be written.
            with suppress(BadSave):
                old, self._db = self._db, database.connect(self.path)
                self._opened_read_only = False
                old.close()
        db = self._db
        try:
            db.execute("BEGIN IMMEDIATE")
            yield db
            db.execute("COMMIT")
        except sqlite3.Error as error:
            self._opened_read_only = database.error_name(error) == "SQLITE_READONLY"
            raise Refusal(
                "not-saved", f"Not done, because it couldn't be saved: {self._reason(error)}."
            ) from None
        finally:
            # If this fails too, SQLite finishes it from its rollback journal when the file is next used.
            with suppress(sqlite3.Error):
                db.rollback()

    def _reason(self, error: sqlite3.Error) -> str:
        name, folder = database.error_name(error), self.path.parent if self.path else "memory"
        if name == "SQLITE_FULL":
            return f"the disk that holds {folder} is full"
        if name.startswith("SQLITE_BUSY"):
            return f"another program has {self.path} locked"
        if name == "SQLITE_READONLY_DBMOVED":
            return f"{self.path} has been moved or deleted"
        if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
            return f"{folder} or the fight's file is read-only"
        return f"{error} (a full disk or quota?)" if name.startswith("SQLITE_IOERR") else str(error)
