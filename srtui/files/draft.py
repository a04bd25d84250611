"""An encounter's text while it is being edited: its changes, their undo, and how it reads."""

import codecs
import copy
from collections.abc import Mapping
from dataclasses import field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import tomli

from srtui import systems
from srtui.engine.encounter import Side
from srtui.errors import BadFile, SrtuiError
from srtui.files import cutting, editing, includes, loader
from srtui.files.document import Document, Findings, Unreadable, contents, parse, real
from srtui.files.outline import KeyPath
from srtui.files.tidying import Tidier
from srtui.files.tree import Node, key_id, lookup
from srtui.records import frozen


@frozen(eq=False)
class Version:
    """What undo goes back to. `replace` gives one that reads the included files afresh."""

    path: Path
    within: Path | None
    system: str
    text: str
    companions: Mapping[Path, str] = field(default_factory=dict)
    """Other files that it relies on, by their real paths, which are written when it is saved."""
    originals: Mapping[Path, str] = field(default_factory=dict)
    """What is on disk, for each companion that isn't a new file."""

    def after_saving(self, saved: "Version") -> "Version":
        """To go back to this one, a file that saving has changed must be changed back."""
        companions, originals = dict(self.companions), dict(self.originals)
        for path, before in saved.originals.items():
            companions.setdefault(path, before)
            originals[path] = saved.companions[path]
            if companions[path] == originals[path]:
                del companions[path], originals[path]
        return replace(self, companions=companions, originals=originals)

    @cached_property
    def tree(self) -> Node:
        document = Document(real(self.path), str(self.path), self.text, tomli.loads(self.text))
        return Tidier(document, *systems.get(self.system).schemas(), Findings()).tree()

    @cached_property
    def reading(self) -> loader.Reading:
        return self._read(quick=False)

    @cached_property
    def sketch(self) -> loader.Reading:
        return self._read(quick=True)

    def _read(self, quick: bool) -> loader.Reading:
        texts = {**self.companions, self.path: self.text}
        unsaved = {real(path): text.encode() for path, text in texts.items()}
        return loader.read(self.path, self.within, unsaved, quick)


class Draft:
    """Keys in a path are matched however the file spells them. Values are plain data."""

    def __init__(self, version: Version, on_disk: bytes | None) -> None:
        self.version = version
        self.on_disk = on_disk
        """The file as it was opened or last saved. None if there is none yet."""
        self._undo: list[Version] = []
        self._redo: list[Version] = []

    @classmethod
    def open(cls, path: Path, within: Path | None = None) -> Self:
        """`within` is the adventure whose scene it is. Raises `BadFile` unless it is TOML for one game."""
        try:
            data = contents(path)
        except Unreadable as unreadable:
            raise SrtuiError(f"{path} {unreadable}.") from None
        syntax = Findings()
        document = parse(data, real(path), str(path), syntax)
        if not _is_toml(data):
            raise BadFile(syntax.in_order([document]))
        beneath = includes.gather(within, Findings()) if within else []
        documents, findings = includes.gather(path, Findings(), beneath), Findings()
        if not (system := includes.game(documents, findings)):
            raise BadFile(findings.in_order(documents))
        return cls(Version(path, within, system, data.decode("utf-8-sig")), data)

    @classmethod
    def new(cls, path: Path, system: str, within: Path | None = None) -> Self:
        return cls(Version(path, within, system, editing.put("", ("system",), system)), None)

    @property
    def path(self) -> Path:
        return self.version.path

    @property
    def system(self) -> str:
        return self.version.system

    @property
    def text(self) -> str:
        """Without its byte order mark."""
        return self.version.text

    @property
    def data(self) -> bytes:
        """What saving would write."""
        marked = self.on_disk is not None and self.on_disk.startswith(codecs.BOM_UTF8)
        return (codecs.BOM_UTF8 if marked else b"") + self.text.encode()

    @property
    def saved(self) -> bool:
        return self.data == self.on_disk and not self.version.companions

    def reading(self) -> loader.Reading:
        """The unsaved text, validated with its includes. Slow beside a large bestiary, but remembered."""
        return self.version.reading

    def sketch(self) -> loader.Reading:
        """The same without the included creatures that it doesn't use: quick enough for every key."""
        return self.version.sketch

    def value(self, key_path: KeyPath) -> Any:
        """As written in this file, or None."""
        node, rest = self._find(key_path)
        return copy.deepcopy(lookup(node.document.data, (*node.path, *rest)))

    def set(self, key_path: KeyPath, value: Any) -> None:
        """Missing tables on the way are made. An index just past a list's end adds to it."""
        node, rest = self._find(key_path)
        if rest and not (isinstance(node.value, (dict, list)) and not node.lone):
            # One value that stood for a table, such as `armor = 2`, has no room for another key.
            for key in reversed(rest[1:]):
                value = {key: value}
            value, rest = (node.plain() if node.lone else {}) | {rest[0]: value}, ()
        elif rest and node.items and isinstance(rest[0], int):
            # Under two spellings of a heading, the last entry's own index is the one to follow.
            *last, index = node.items[-1].path
            if isinstance(index, int):
                self._write(editing.put(self.text, (*last, index + 1, *rest[1:]), value))
                return
        self._write(editing.put(self.text, (*node.path, *rest), value))

    def remove(self, key_path: KeyPath) -> None:
        """It needn't be there."""
        node, rest = self._find(key_path)
        self._write(cutting.drop(self.text, (*node.path, *rest)))

    def append(self, side: Side, table: Mapping[str, Any]) -> KeyPath:
        """Add an entry, and return its key path."""
        key_path = side, len(self.entries(side))
        self.set(key_path, dict(table))
        return key_path

    def add_sections(self, sections: str) -> None:
        """Text that starts with a heading goes at the end, with its comments."""
        self._write(editing.extended(self.text, sections))

    def entries(self, side: Side) -> list[Node]:
        """This file's own."""
        node, rest = self._find((side,))
        return [] if rest else node.items

    def copy(self) -> "Draft":
        """For trying an edit out."""
        return Draft(self.version, self.on_disk)

    def adopt(self, other: "Draft") -> None:
        """Take a copy's edits, as one step of undo."""
        self.become(other.version)

    def become(self, version: Version) -> None:
        if (version.text, version.companions) != (self.text, self.version.companions):
            self._undo.append(replace(self.version))
            self._redo.clear()
            self.version = version

    def move_to(self, path: Path) -> None:
        """From now on it is for this file, even after an undo."""
        self.version = replace(self.version, path=path)
        self._undo = [replace(version, path=path) for version in self._undo]
        self._redo = [replace(version, path=path) for version in self._redo]

    def note_saved(self) -> None:
        saved = self.version
        self._undo = [version.after_saving(saved) for version in self._undo]
        self._redo = [version.after_saving(saved) for version in self._redo]
        self.on_disk, self.version = self.data, replace(saved, companions={}, originals={})

    def undo(self) -> bool:
        return self._step(self._undo, self._redo)

    def redo(self) -> bool:
        return self._step(self._redo, self._undo)

    def _step(self, source: list[Version], other: list[Version]) -> bool:
        if not source:
            return False
        other.append(replace(self.version))
        self.version = source.pop()
        return True

    def _write(self, text: str) -> None:
        if not _is_toml(text.encode()):
            raise SrtuiError(f"{self.path.name} is laid out in a way that srtui can't change there.")
        self.become(replace(self.version, text=text))

    def _find(self, key_path: KeyPath) -> tuple[Node, KeyPath]:
        """The deepest node on the path, and the rest of the path."""
        node = self.version.tree
        for depth, step in enumerate(key_path):
            if isinstance(step, int):
                child = node.items[step] if step < len(node.items) else None
            else:
                child = node.table.get(key_id(node.schema.key(step) if node.schema else step))
            if not child or child.guessed:
                return node, key_path[depth:]
            node = child
        return node, ()


def new_mistake(before: loader.Reading, after: loader.Reading) -> str:
    """The first that an edit has brought in, or ""."""
    known = {problem.message for problem in before.problems}
    return next(
        (each.message for each in after.problems if not each.warning and each.message not in known), ""
    )


def _is_toml(data: bytes) -> bool:
    try:
        tomli.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return False
    return True
