"""Encounters that have passed validation, kept so that opening the same files again needn't wait for it.

Each is named by a digest of all that it was made from, srtui's own files included, so none is ever stale.
"""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from srtui.engine.codec import decode
from srtui.engine.encounter import Adventure, Encounter
from srtui.files import adventure, includes
from srtui.files.document import Document, Findings

MOST_KEPT = 50


def load(path: Path) -> Encounter:
    """As `loader.load`."""
    if encounter := _recalled(path):
        return encounter
    # Validation takes a quarter of a launch, most of it to import.
    from srtui.files import loader

    reading = loader.opening(path)
    encounter = loader.sound(reading)
    keep(encounter, reading.documents)
    return encounter


def keep(encounter: Encounter, documents: Sequence[Document]) -> None:
    with suppress(OSError):
        # An encounter is full of secrets.
        _folder().mkdir(0o700, parents=True, exist_ok=True)
        _file(documents, encounter.adventure).write_text(json.dumps(encounter, default=vars))
        for old in sorted(_folder().iterdir(), key=os.path.getmtime)[:-MOST_KEPT]:
            old.unlink()


def _recalled(path: Path) -> Encounter | None:
    findings, listed = Findings(), None
    documents = includes.gather(path, findings)
    if adventure.is_adventure(documents[-1]):
        listed = adventure.read(documents[-1], findings)
        documents = includes.gather(Path(listed.scenes[0]), findings, documents) if listed.scenes else []
    if not documents or not all(problem.warning for problem in findings.in_order(documents)):
        return None
    try:
        return decode(Encounter, json.loads(_file(documents, listed).read_bytes()))
    except (OSError, ValueError):  # There is none, or it was never written to its end.
        return None


def _folder() -> Path:
    return user_cache_path("srtui", appauthor=False) / "validated"


def _file(documents: Sequence[Document], listed: Adventure | None) -> Path:
    # With no title, an encounter is called by the name that it was opened under.
    name = Path(documents[-1].label).stem
    texts = [(document.path, document.text) for document in documents]
    made_from = (name, texts, listed, sorted(_stamps(str(Path(__file__).parents[1]))))
    return _folder() / f"{hashlib.sha256(ascii(made_from).encode()).hexdigest()}.json"


def _stamps(folder: str) -> Iterator[tuple[str, int]]:
    """The version wouldn't do: a checkout changes without it."""
    for entry in os.scandir(folder):
        if not entry.is_dir():
            yield entry.path, entry.stat().st_mtime_ns
        elif entry.name != "__pycache__":
            yield from _stamps(entry.path)
