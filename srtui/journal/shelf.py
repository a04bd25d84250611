"""The user's folder of saved fights."""

import os
import re
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from srtui.journal import database
from srtui.records import frozen
from srtui.text.words import clean, slug


@frozen
class Saved:
    path: Path
    title: str = ""
    source: str = ""
    round: int = 0
    ended: bool = False
    updated: float = 0
    problem: str = ""
    """Why it can't be read, if it can't."""
    scene: str = ""
    """The title of the one that an adventure stands in."""

    @property
    def standing(self) -> str:
        if self.problem:
            return "unreadable"
        if self.ended:
            return "ended"
        return f"round {self.round}" if self.round else "begun"

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.updated))


def folder() -> Path:
    return user_data_path("srtui", appauthor=False) / "fights"


def describe(path: Path) -> Saved:
    try:
        with closing(database.connect(path)) as db:
            head = db.execute("SELECT title, source, round, ended, updated FROM fight").fetchone()
            scene = clean(database.kept(db, database.SCENE) or "")
        title, source, number, ended, updated = head
        time.localtime(updated)
        source = os.fsdecode(source)
        return Saved(path, clean(title), source, int(number), bool(ended), float(updated), scene=scene)
    except database.BadSave as error:
        problem = error
    except (*database.READ_ERRORS, OSError) as error:
        problem = database.unreadable(path, error)
    return Saved(path, updated=os.path.getmtime(path) if os.path.exists(path) else 0, problem=str(problem))


def fights() -> list[Saved]:
    """The latest played first."""
    found = (describe(path) for path in folder().glob("*.fight") if os.path.exists(path))
    return sorted(found, key=lambda saved: -saved.updated)


def latest(encounter: Path) -> Saved | None:
    """The encounter's latest fight. One that can't be read is known by its file's name."""
    named = re.compile(re.escape(_stem(encounter)) + r"-\d{4}-\d\d-\d\d(-\d+)?")
    for saved in fights():
        if saved.source == str(encounter) or (saved.problem and named.fullmatch(saved.path.stem)):
            return saved
    return None


def unfinished(encounter: Path) -> Saved | None:
    """The encounter's latest fight, unless that has ended."""
    saved = latest(encounter)
    return saved if saved and not saved.ended else None


def _stem(encounter: Path) -> str:
    return slug(encounter.stem)[:40] or "fight"


def new_path(encounter: Path) -> Path:
    stem = f"{_stem(encounter)}-{time.strftime('%Y-%m-%d')}"
    paths = (folder() / f"{stem}{f'-{n}' if n > 1 else ''}.fight" for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def link(path: Path) -> None:
    """List a fight that is saved elsewhere. The fight is safe whether or not this works."""
    with suppress(OSError):
        if path.resolve().parent != folder().resolve():
            folder().parent.mkdir(0o700, parents=True, exist_ok=True)
            folder().mkdir(0o700, exist_ok=True)
            new_path(path).symlink_to(path.resolve())
