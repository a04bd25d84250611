"""What there is to play: saved fights, encounters under a folder, and the bundled examples."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import tomli

from srtui import limits, systems
from srtui.files import examples, glance
from srtui.journal import shelf
from srtui.records import frozen
from srtui.text.words import clean, clean_lines, plural, slug

# Started in a home folder, the picker must still open at once.
_MOST_FOLDERS, _MOST_FILES, _MOST_ENDED = 1500, 200, 10
_NOT_OURS = frozenset(("node_modules", "venv", "site-packages", "__pycache__", "target", "tests"))
_SCENE_KEYS = frozenset(("enemies", "include", "mode", "map", "read-aloud"))
_OURS = re.compile(r"enemies]|^\s*scenes\s*=", re.IGNORECASE | re.MULTILINE)
_FIRST_EXAMPLE = "first-blood"


@frozen
class Offer:
    group: str
    title: str
    detail: str
    path: Path
    about: str = ""
    other_game: bool = False
    scenes: tuple[str, ...] = ()
    """The paths of an adventure's."""
    in_adventure: bool = False
    """Then its adventure stands for it, until it is searched for."""
    source: str = ""
    """The file that a saved fight was started from."""


def offers(folder: Path) -> list[Offer]:
    saved, bundled = shelf.fights(), examples.files() | examples.parts()
    own = [path for path in islice(_toml_files(folder), _MOST_FILES) if not examples.holds(path.resolve())]
    found = [
        _fight("Unfinished fights", fight, saved) for fight in saved if not fight.ended and not fight.problem
    ]
    here = (_encounter("Encounters here", path, os.path.relpath(path, folder)) for path in own)
    found += _with_scenes_marked(here)
    shipped = _with_scenes_marked(_encounter("Examples", path, name) for name, path in bundled.items())
    found += sorted(shipped, key=lambda offer: (offer.path.stem != _FIRST_EXAMPLE, offer.other_game))
    return found + [_fight("Ended fights", fight, saved) for fight in saved if fight.ended][:_MOST_ENDED]


def beside(folders: list[Path]) -> list[Offer]:
    """The encounters in these folders themselves."""
    files = (path for folder in folders for path in sorted(folder.glob("*.[tT][oO][mM][lL]")))
    return list(filter(None, (_encounter("", path, path.stem) for path in islice(files, _MOST_FILES))))


def _with_scenes_marked(files: Iterable[Offer | None]) -> list[Offer]:
    """Scenes go last, so that a search finds their adventure first."""
    found = [offer for offer in files if offer]
    listed = {scene for offer in found for scene in offer.scenes}
    marked = (
        replace(offer, in_adventure=not offer.scenes and str(offer.path.resolve()) in listed)
        for offer in found
    )
    return sorted(marked, key=lambda offer: offer.in_adventure)


def _fight(group: str, saved: shelf.Saved, among: list[shelf.Saved]) -> Offer:
    """Several fights of one encounter are numbered by their files' names, which hold the day of starting."""
    files = [one.path.stem for one in among if one.title == saved.title]
    files.sort(key=lambda stem: [part.zfill(9) for part in stem.split("-")])
    number = files.index(saved.path.stem) + 1
    about = clean_lines(f"Saved at {saved.path}\nFrom {saved.source}")
    which = f"fight {number}, " if files[1:] else ""
    scene = f"{saved.scene}, " if saved.scene else ""
    detail = f"{which}{scene}{saved.standing}, {saved.when}"
    return Offer(group, saved.title, detail, saved.path, about, source=saved.source)


def _toml_files(folder: Path) -> Iterator[Path]:
    """The nearest first."""
    waiting = [folder]
    for place in islice(waiting, _MOST_FOLDERS):
        for root, folders, files in islice(os.walk(place), 1):
            inside = (
                Path(root, name) for name in sorted(folders) if name[0] != "." and name not in _NOT_OURS
            )
            waiting += [path for path in inside if not path.is_symlink()]
            yield from (Path(root, name) for name in sorted(files) if name.lower().endswith(".toml"))


def _encounter(group: str, path: Path, name: str) -> Offer | None:
    """From a glance at the file. Whether it is right is for the loader to say, if it is picked."""
    try:
        if not path.is_file() or path.stat().st_size > limits.FILE_BYTES:
            return None
        text = path.read_text("utf-8-sig", errors="replace")
    except OSError:
        return None
    try:
        data = {slug(key): value for key, value in tomli.loads(text).items()}
    except (ValueError, RecursionError):
        about = "This file has a mistake. Enter says where."
        return Offer(group, clean(path.stem), clean(name), path, about) if _OURS.search(text) else None
    adventure = glance.adventure_at(path) if "scenes" in data else None
    scenes = adventure.scenes if adventure else ()
    if not scenes and "enemies" not in data and not ("title" in data and _SCENE_KEYS & set(data)):
        return None
    game = slug(str(data.get("system", systems.DEFAULT)))
    other_game = game != systems.DEFAULT
    title = clean(str(data.get("title", path.stem)))
    remarks = [plural(len(scenes), "scene")] if scenes else []
    remarks += [game] if other_game else []
    detail = " · ".join([clean(name), *remarks])
    return Offer(group, title, detail, path, clean_lines(str(data.get("notes", ""))), other_game, scenes)
