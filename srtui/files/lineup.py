"""Who is in a draft, whether or not it has mistakes."""

from pathlib import Path
from typing import Any

from srtui.engine.encounter import SIDES, Side
from srtui.files.draft import Draft
from srtui.files.outline import KeyPath
from srtui.files.tree import Node
from srtui.records import frozen
from srtui.text.words import clean, slug


@frozen
class Entry:
    side: Side
    place: int
    """Among the encounter's entrants."""
    written: Node
    filled: Node
    """Over its template."""
    key_path: KeyPath | None
    """None if it comes from another file."""

    @property
    def name(self) -> str:
        return clean(str(self.value("name") or self.template)) or "(no name)"

    @property
    def template(self) -> str:
        return slug(str(self.written.table["from"].value)) if "from" in self.written.table else ""

    @property
    def file(self) -> Path:
        return self.written.document.path

    def value(self, key: str) -> Any:
        """Its own, or else its template's, or None."""
        return self.filled.table[key].plain() if key in self.filled.table else None


def of(draft: Draft) -> list[Entry]:
    """The party first."""
    reading, found = draft.sketch(), list[Entry]()
    places = {node.path: (side, at) for side in SIDES for at, node in enumerate(draft.entries(side))}
    for place, (side, written) in enumerate(zip(reading.sides, reading.entries, strict=True)):
        key_path = places.get(written.path) if written.document is reading.documents[-1] else None
        found.append(Entry(side, place, written, reading.filled[place], key_path))
    return sorted(found, key=lambda entry: SIDES.index(entry.side))
