"""A quick look at files, with no validation. Whether one is right is for the loader to say."""

from pathlib import Path

from srtui.engine.encounter import ENEMIES, Adventure
from srtui.files import adventure, includes
from srtui.files.document import Document, Findings, Unreadable, read, real
from srtui.text.words import clean


def _document(path: Path) -> Document:
    try:
        return read(real(path), str(path), Findings())
    except Unreadable:
        return Document(path, str(path))


def title(path: Path) -> str:
    return clean(str(includes.setting(_document(path), "title")[1] or path.stem))


def has_enemies(path: Path) -> bool:
    return bool(includes.setting(_document(path), ENEMIES)[1])


def adventure_at(path: Path) -> Adventure | None:
    document = _document(path)
    return adventure.read(document, Findings()) if adventure.is_adventure(document) else None


def adventures_in(folder: Path) -> list[Path]:
    files = (folder / name for name in includes.toml_in(folder) if name[0] != ".")
    return [path for path in files if adventure_at(path)]
