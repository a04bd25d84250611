"""`srtui check`: every problem in some files, each once, and what each good one holds."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import field
from pathlib import Path

from srtui.engine.encounter import PARTY
from srtui.engine.scenes import entry_key
from srtui.errors import Problem, Refusal
from srtui.files import adventure, includes, loader, proofs
from srtui.files.document import Document, real
from srtui.files.loader import Reading
from srtui.records import mutable
from srtui.text.words import nearest, quoted


@mutable
class Report:
    lines: list[str] = field(default_factory=list)
    failed: bool = False
    _seen: set[tuple[Path, int, str]] = field(default_factory=set)

    def add(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            self.failed |= not problem.warning
            if (key := (real(Path(problem.file)), problem.line, problem.message)) not in self._seen:
                self._seen.add(key)
                self.lines.append(str(problem))


def check(paths: Sequence[Path]) -> Report:
    """A file that is named gets its stat blocks printed; one found in a folder, a line."""
    files = {real(file): file for path in paths for file in _files(path)}
    readings = {place: loader.read(file) for place, file in files.items()}
    scenes = {place: _scenes(reading) for place, reading in readings.items() if reading.adventure}
    named = set(map(real, paths))
    # In a folder, a part may rely on the file that includes it, and a scene on its adventure.
    # So each is judged there.
    within = [scene for its in scenes.values() for scene in its]
    listed = {scene.documents[-1].path for scene in within} - scenes.keys()
    parts = {document.path for scene in within for document in scene.documents[:-1]} - scenes.keys()
    for place, reading in readings.items():
        parts |= set() if place in parts else {document.path for document in reading.documents[:-1]}
    found = Report()
    for place, reading in readings.items():
        if place in scenes:
            _check_adventure(found, reading, scenes[place], place in named)
        elif place in named or not (place in listed or (place in parts and not reading.encounter)):
            proof = _proof(reading, place in named)
            found.add(reading.problems)
            found.lines += proof
    # What is checked is soon played, unless it is only a bestiary.
    for place in named & readings.keys():
        for reading in scenes.get(place, [readings[place]])[:1]:
            if reading.encounter and reading.encounter.entrants and readings[place].encounter:
                from srtui.files import validated

                validated.keep(reading.encounter, reading.documents)
    return found


def _files(path: Path) -> list[Path]:
    """A folder with no file to check stands for itself, and is reported as a folder."""
    found = []
    for root, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += [Path(root, n) for n in sorted(names) if n.lower().endswith(".toml") and n[0] != "."]
    return found or [path]


def _proof(reading: Reading, in_full: bool, shown: Iterable[str] = ()) -> list[str]:
    """Empty if it has a problem. A fight that can't begin is added to those."""
    try:
        return list(proofs.of_encounter(reading, in_full, set(shown))) if reading.encounter else []
    except Refusal as refusal:
        reading.problems.append(Problem(reading.documents[-1].label, 1, str(refusal)))
        return []


def _scenes(reading: Reading) -> list[Reading]:
    """Those that exist, each read within the adventure, and called by a path like the one given for that."""
    assert reading.adventure
    own, found = reading.documents[-1], []
    for path in map(Path, filter(os.path.lexists, reading.adventure.scenes)):
        near = Path(os.path.normpath(Path(own.label).parent / os.path.relpath(path, own.path.parent)))
        found.append(loader.read(near if real(near) == path else path, within=Path(own.label)))
    return found


def _missing(document: Document, scenes: Sequence[str]) -> Iterator[Problem]:
    key, given = includes.setting(document, "scenes")
    for at, name in enumerate(given if isinstance(given, list) else [given]):
        if isinstance(name, str) and "\0" not in name:
            path = adventure.scene_file(name.strip(), document.path.parent)
            if str(path) in scenes and not os.path.lexists(path):
                others = (
                    file for file in includes.toml_in(path.parent) if str(path.parent / file) not in scenes
                )
                hint = nearest(path.stem, [Path(file).stem for file in others])
                message = f"The scene {quoted(name)} doesn't exist: there is no such file.{hint}"
                yield Problem(document.label, document.line((key, at)), message)


def _strays(scenes: Sequence[Reading]) -> Iterator[Problem]:
    """Where the adventure names no game, its scenes may differ with no file at odds with it."""
    games = [(scene.documents[-1], scene.encounter.system) for scene in scenes if scene.encounter]
    for document, game in games[1:]:
        first, chosen = games[0]
        if game != chosen:
            line = document.line((includes.setting(document, "system")[0],))
            yield Problem(
                document.label, line, f"This file is for {game}, but {first.label} is for {chosen}."
            )


def _check_adventure(found: Report, reading: Reading, scenes: Sequence[Reading], in_full: bool) -> None:
    """Its problems and its scenes'. Stat blocks are printed only if there are none."""
    assert reading.adventure
    shown, lines = set[str](), list[str]()
    for scene in scenes:
        party = scene.encounter.entrants if scene.encounter else ()
        members = {entry_key(each) for each in party if each.side == PARTY}
        proof = _proof(scene, in_full, members if scene is scenes[0] else shown)
        lines += ["", *proof] if in_full else proof
        shown |= members
    problems = [*reading.problems, *_missing(reading.documents[-1], reading.adventure.scenes)]
    problems += [*(problem for scene in scenes for problem in scene.problems), *_strays(scenes)]
    found.add(problems)
    if all(problem.warning for problem in problems):
        found.lines += [*proofs.of_adventure(reading, loader.sound(scenes[0]), in_full), *lines]
