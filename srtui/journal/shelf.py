"""The user's folder of saved fights."""

import os
import sqlite3
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from srtui.journal import database
from srtui.words import clean, slug


@dataclass(frozen=True)
class Saved:
    path: Path
    title: str = ""
    source: str = ""
    round: int = 0
    ended: bool = False
    updated: float = 0
    problem: str = ""
    """Why it can't be read, if it can't."""

    @property
    def standing(self) -> str:
        return (
            "unreadable"
            if self.problem
            else "ended"
            if self.ended
            else f"round {self.round}"
            if self.round
            else "begun"
        )

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.updated))


def folder() -> Path:
    return user_data_path("srtui", appauthor=False) / "fights"


def describe(path: Path) -> Saved:
    try:
        with closing(database.connect(path)) as db:
            title, source, *rest = db.execute(
                "SELECT title, source, round, ended, updated FROM fight"
            ).fetchone()
    except (database.BadSave, sqlite3.Error, TypeError) as error:
        return Saved(path, problem=str(error))
    return Saved(path, clean(title), os.fsdecode(source), *rest)


def fights() -> list[Saved]:
    """The latest played first."""
    found = (describe(path) for path in folder().glob("*.fight") if path.exists())
    return sorted(found, key=lambda saved: -saved.updated)


def unfinished(encounter: Path) -> Saved | None:
    """The encounter's latest fight, unless that has ended."""
    latest = next((saved for saved in fights() if saved.source == str(encounter)), None)
    return latest if latest and not latest.ended else None


def new_path(encounter: Path) -> Path:
    stem = f"{slug(encounter.stem)[:40] or 'fight'}-{time.strftime('%Y-%m-%d')}"
    paths = (folder() / f"{stem}{f'-{n}' if n > 1 else ''}.fight" for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def link(path: Path) -> None:
    """List a fight that is saved elsewhere. The fight is safe whether or not this works."""
    with suppress(OSError):
        if path.resolve().parent != folder().resolve():
            folder().parent.mkdir(0o700, parents=True, exist_ok=True)
            folder().mkdir(0o700, exist_ok=True)
            new_path(path).symlink_to(path.resolve())
