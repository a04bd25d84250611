"""One file as it was read, and the problems found in a set of them."""

import os
import stat
from collections.abc import Iterable
from dataclasses import field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from srtui import limits
from srtui.errors import Problem, SrtuiError
from srtui.files import syntax
from srtui.files.outline import KeyPath, Spot, outline
from srtui.records import mutable
from srtui.text.words import closest, suggesting

_MOST_HINTS = 100


class Unreadable(SrtuiError):
    """Its text follows the file's name in a sentence: "is a folder, not a file"."""


@mutable(eq=False)
class Document:
    path: Path
    """Absolute, with links followed."""
    label: str
    """What messages call it."""
    text: str = ""
    data: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def _spots(self) -> dict[KeyPath, Spot]:
        return outline(self.text)

    def spot(self, path: KeyPath) -> Spot:
        """Where a key is, or else the nearest table that holds it."""
        while path not in self._spots:
            path = path[:-1]
        return self._spots[path]

    def line(self, path: KeyPath) -> int:
        return self.spot(path).line


class Findings:
    """What is wrong with an encounter's files."""

    def __init__(self) -> None:
        self.patchy = False
        """Whether something couldn't be read. If so, what seems to be missing may not be."""
        self._found: dict[object, tuple[Document, Problem]] = {}

    def on_line(self, document: Document, line: int, message: str) -> None:
        self._found[document, line, message] = document, Problem(document.label, line, message)

    def add(
        self, document: Document, path: KeyPath, message: str, warning: bool = False, topic: str = ""
    ) -> None:
        """Each topic is reported once at a key, however many combatants inherit the key."""
        key = document, path, topic or message
        if key not in self._found or (self._found[key][1].warning and not warning):
            self._found[key] = document, Problem(document.label, document.line(path), message, warning)

    def closest(self, word: str, known: Iterable[str]) -> str:
        # Each search reads all of `known`, so in a huge and very wrong file they would take minutes.
        return closest(word, known) if len(self._found) < _MOST_HINTS else ""

    def hint(self, word: str, known: Iterable[str]) -> str:
        return suggesting(self.closest(word, known))

    def take(self, other: "Findings") -> None:
        self.patchy |= other.patchy
        self._found |= other._found

    def in_order(self, documents: list[Document]) -> list[Problem]:
        rank = {document: at for at, document in enumerate(documents)}
        found = sorted(self._found.values(), key=lambda item: (rank[item[0]], item[1].line))
        return list(dict.fromkeys(problem for _, problem in found))


def real(path: Path) -> Path:
    """Unlike `Path.resolve`, it leaves a loop of links for the reading to report."""
    return Path(os.path.realpath(path))


def contents(path: Path) -> bytes:
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            raise Unreadable(f"is {'a folder' if stat.S_ISDIR(mode) else 'a device or a pipe'}, not a file")
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        raise Unreadable("doesn't exist: there is no such file") from None
    except OSError as error:
        raise Unreadable(f"can't be read: {error.strerror}") from None
    if len(data) > limits.FILE_BYTES:
        raise Unreadable(f"is too large: the limit is {limits.FILE_BYTES // 1_000_000} MB a file")
    return data


def read(path: Path, label: str, findings: Findings) -> Document:
    """Raises `Unreadable` if there is no text to point at. Other problems go to `findings`."""
    return parse(contents(path), path, label, findings)


@lru_cache(maxsize=256)
def remembered(data: bytes, path: Path, label: str) -> tuple[Document, Findings]:
    """For files that are read again after every key, and have seldom changed."""
    findings = Findings()
    return parse(data, path, label, findings), findings


def parse(data: bytes, path: Path, label: str, findings: Findings) -> Document:
    document = Document(path, label)
    try:
        parsed = syntax.parse(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        parsed = syntax.Parsed("", None, [(line, "This isn't UTF-8 text. Save the file as UTF-8.")], False)
    for line, message in parsed.mistakes:
        findings.on_line(document, line, message)
    findings.patchy |= not parsed.whole
    if parsed.data:
        document.text, document.data = parsed.text, parsed.data
    elif not parsed.mistakes:
        findings.on_line(document, 1, 'The file is empty. "srtui new NAME" writes one to start from.')
    return document
