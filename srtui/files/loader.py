"""From a file to an `Encounter`."""

import tomllib
from pathlib import Path
from typing import Any

from srtui import systems
from srtui.fight.encounter import SIDES, Encounter, Entrant


def load(path: Path) -> Encounter:
    data = tomllib.loads(path.read_text("utf-8-sig"))
    system = data.pop("system", systems.DEFAULT)
    book, block = systems.get(system).schema()
    creatures = data.pop("creatures", {})

    def merged(entry: dict[str, Any]) -> dict[str, Any]:
        base = dict(creatures[entry.pop("from")]) if "from" in entry else {}
        for key, value in entry.items():
            base[key] = base[key] | value if isinstance(value, dict) and key in base else value
        return block.model_validate(base).dump()

    sides = [side for side in data if side in SIDES]
    entrants = [
        Entrant(s, merged(e), str(path.resolve()), i) for s in sides for i, e in enumerate(data.pop(s))
    ]
    data.setdefault("title", path.stem)
    made = {key: merged(dict(value)) for key, value in creatures.items()}
    return Encounter(system, str(path.resolve()), book.model_validate(data).dump(), made, tuple(entrants))
