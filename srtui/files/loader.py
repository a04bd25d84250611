"""From a file to an `Encounter`."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from srtui import systems
from srtui.errors import BadFile, Problem
from srtui.fight.encounter import SIDES, Encounter, Entrant
from srtui.files import examples
from srtui.words import slug


def _merged(base: Any, over: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(over, dict)):
        return over
    old = {slug(key): (key, value) for key, value in base.items()}
    for key, value in over.items():
        old[slug(key)] = key, _merged(old.get(slug(key), ("", None))[1], value)
    return dict(old.values())


def _gather(path: Path, files: dict[Path, dict[str, Any]]) -> None:
    data = tomllib.loads(path.read_text("utf-8-sig"))
    for name in data.pop("include", []):
        near = [path.parent / name, *examples.folder().rglob(name)]
        found = next(other for other in near if other.exists()).resolve()
        if found not in files:
            _gather(found, files)
    files[path] = data


def load(path: Path) -> Encounter:
    files: dict[Path, dict[str, Any]] = {}
    _gather(path.resolve(), files)
    data: dict[str, Any] = {"title": path.stem, "system": systems.DEFAULT}
    entries = []
    for file, part in files.items():
        for side in [side for side in part if side in SIDES]:
            entries += [(side, entry, str(file), at) for at, entry in enumerate(part.pop(side))]
        data = _merged(data, part)
    system = slug(data.pop("system"))
    book, block = systems.get(system).schema()
    creatures = {slug(key): {"name": key} | raw for key, raw in data.pop("creatures", {}).items()}

    def filled(entry: dict[str, Any]) -> Any:
        own = dict(entry)
        return _merged(filled(creatures[slug(own.pop("from"))]), own) if "from" in own else own

    made = {}
    for key, raw in creatures.items():
        try:
            made[key] = block.model_validate(filled(raw)).dump()
        except ValidationError:
            continue
    try:
        entrants = [Entrant(s, block.model_validate(filled(e)).dump(), f, at) for s, e, f, at in entries]
        return Encounter(system, str(path.resolve()), book.model_validate(data).dump(), made, tuple(entrants))
    except ValidationError as error:
        raise BadFile(Problem(str(path), 1, f"{e['loc']}: {e['msg']}") for e in error.errors()) from None
