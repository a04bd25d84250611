"""A file and all that it includes, and the game that they are for."""

import os
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from srtui import limits, systems
from srtui.files import examples
from srtui.files.document import Document, Findings, Unreadable, contents, parse, read, real, remembered
from srtui.files.outline import KeyPath
from srtui.text.words import clean, listed, quoted, slug

MOST_FILES = 1_000
Unsaved = Mapping[Path, bytes]
"""What to read in place of some files, by their real paths."""


def gather(
    path: Path, findings: Findings, beneath: Sequence[Document] = (), unsaved: Unsaved | None = None
) -> list[Document]:
    """Each file once, after those that it includes. So the one that was asked for is last."""
    done = {document.path: document for document in beneath}
    try:
        root = done.pop(real(path), None) or _read(real(path), str(path), findings, unsaved)
    except Unreadable as unreadable:
        root = Document(real(path), str(path))
        findings.on_line(root, 1, f"This {unreadable}.")
    _follow([root], done, findings, unsaved)
    return list(done.values())


def _read(path: Path, label: str, findings: Findings, unsaved: Unsaved | None) -> Document:
    if not unsaved:
        return read(path, label, findings)
    if path in unsaved:
        return parse(unsaved[path], path, label, findings)
    document, found = remembered(contents(path), path, label)
    findings.take(found)
    return document


def _follow(
    chain: list[Document], done: dict[Path, Document], findings: Findings, unsaved: Unsaved | None
) -> None:
    document = chain[-1]
    for at, name in _includes(document, findings):
        path = locate(name, document.path.parent, unsaved)
        trail = [other.path for other in chain]
        if path in done:
            continue
        try:
            if path in trail:
                loop = " → ".join(other.name for other in (*trail[trail.index(path) :], path))
                raise Unreadable(f"makes a loop of includes: {loop}")
            if len(chain) > limits.INCLUDE_DEPTH or len(done) + len(chain) >= MOST_FILES:
                findings.patchy = True
                limit = f"{limits.INCLUDE_DEPTH} includes deep, and {MOST_FILES:,} files in all"
                raise Unreadable(f"is one too many: the limit is {limit}")
            included = _read(path, _label(path, name, document), findings, unsaved)
            _follow([*chain, included], done, findings, unsaved)
        except Unreadable as unreadable:
            known = (*toml_in(path.parent), *(f"{example}.toml" for example in examples.files()))
            hint = "" if os.path.lexists(path) else findings.hint(path.name, known)
            findings.add(document, at, f"The include {quoted(name)} {unreadable}.{hint}")
    done[document.path] = document


def setting(document: Document, name: str) -> tuple[str, Any]:
    """A top-level key as it is spelled, and its value or None."""
    return next(((key, value) for key, value in document.data.items() if slug(key) == name), (name, None))


def _includes(document: Document, findings: Findings) -> Iterator[tuple[KeyPath, str]]:
    key, given = setting(document, "include")
    for at, name in enumerate(given if isinstance(given, list) else [] if given is None else [given]):
        if isinstance(name, str) and clean(name) and "\0" not in name:
            yield (key, at), name.strip()
        else:
            findings.add(document, (key, at), 'include: expected names of files, such as ["party.toml"].')


def toml_in(folder: Path) -> list[str]:
    with suppress(OSError):
        return sorted(name for name in os.listdir(folder) if name.lower().endswith(".toml"))
    return []


def _spelling(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().removesuffix(".toml")


def beside(name: str, folder: Path) -> Path | None:
    """The file as named, or else one that differs in case, accents or `.toml`."""
    path = folder / os.path.expanduser(name)
    if os.path.lexists(path):
        return path
    others = (path.parent / other for other in toml_in(path.parent))
    return next((other for other in others if _spelling(other.name) == _spelling(path.name)), None)


def locate(name: str, folder: Path, unsaved: Unsaved | None = None) -> Path:
    """The file that an include means."""
    path = folder / os.path.expanduser(name)
    if unsaved and real(path) in unsaved:
        return real(path)
    return real(beside(name, folder) or (path.name == name and examples.find(name)) or path)


def _label(path: Path, name: str, including: Document) -> str:
    near = Path(os.path.normpath(Path(including.label).parent / name)).parent / path.name
    return str(near if real(near) == path else path)


def game(documents: list[Document], findings: Findings) -> str | None:
    """The system that the files name, or None if they can't be read as one game's."""
    named: list[tuple[Document, str, str]] = []
    for document in reversed(documents):
        key, given = setting(document, "system")
        if given is None:
            continue
        # "Shadow Realms" and "pathstoeternity" are plain enough.
        spellings = {name.replace("-", ""): name for name in systems.names()}
        if not (name := spellings.get(slug(str(given)).replace("-", ""))):
            hint = findings.hint(slug(str(given)), systems.names()) or f" Expected {listed(systems.names())}."
            findings.add(document, (key,), f"There is no system {quoted(str(given))}.{hint}")
            return None
        named.append((document, key, name))
    if not named:
        return systems.DEFAULT
    first, first_key, chosen = named[0]
    strays = [(document, key, name) for document, key, name in named if name != chosen]
    for document, key, name in strays:
        findings.add(document, (key,), f"This file is for {name}, but {first.label} is for {chosen}.")
    bundled = [d for d in documents if examples.holds(d.path) and setting(d, "system")[1] is None]
    if bundled and chosen != systems.DEFAULT:
        names = listed((document.path.name for document in bundled), "and")
        message = f"This file is for {chosen}, but includes the bundled {names}, for {systems.DEFAULT}."
        findings.add(first, (first_key,), message)
        return None
    return None if strays else chosen
