"""The bestiaries and parties that a draft can draw on: those in its folder, and the bundled ones."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from srtui import systems
from srtui.engine.encounter import ENEMIES, PARTY
from srtui.files import adventure, editing, examples, includes, lineup
from srtui.files.document import Document, Findings, Unreadable, contents, real, remembered
from srtui.files.draft import Draft
from srtui.files.tree import Node
from srtui.records import frozen
from srtui.text.words import clean, slug, title

_MOST_FILES = 200


@frozen
class Source:
    path: Path
    include: str
    """What an include calls it."""

    @property
    def label(self) -> str:
        return clean(self.path.name) + (" (bundled)" if examples.holds(self.path) else "")


@frozen
class Creature:
    key: str
    name: str
    level: str
    source: Source | None
    """None for one of the draft's own."""


@frozen
class Party:
    source: Source
    names: tuple[str, ...]
    copied: bool
    """Whether it is an encounter's, whose file can't be included without its enemies."""


class Library:
    """It looks at the folder once."""

    def __init__(self, draft: Draft) -> None:
        self.parties: list[Party] = []
        self._creatures: list[Creature] = []
        for source, document in _files(draft):
            has_party, is_fight = (includes.setting(document, side)[1] for side in (PARTY, ENEMIES))
            if not has_party and (is_fight or not includes.setting(document, "creatures")[1]):
                continue
            alone = including(draft, source)
            if not _suits(draft.system, document, alone):
                continue
            if not has_party:
                own = (
                    each for each in alone.sketch().templates.items() if each[1].document.path == source.path
                )
                self._creatures += [_creature(key, node, source) for key, node in own]
            elif not is_fight or party_alone(draft, source).sketch().encounter:
                names = tuple(
                    entry.name
                    for entry in lineup.of(alone)
                    if entry.file == source.path and entry.side == PARTY
                )
                self.parties.append(Party(source, names, copied=bool(is_fight)))
        self.parties.sort(key=lambda party: party.copied)

    def creatures(self, draft: Draft) -> list[Creature]:
        """The draft's own come first, with those of any other file that it includes."""
        reading, listed = draft.sketch(), {each.source.path for each in self._creatures if each.source}
        near = []
        for key, node in reading.templates.items():
            path = node.document.path
            if node.document is reading.documents[-1]:
                near.append(_creature(key, node, None))
            elif path not in listed:
                near.append(
                    _creature(key, node, Source(path, os.path.relpath(path, real(draft.path).parent)))
                )
        return near + self._creatures


def _files(draft: Draft) -> Iterator[tuple[Source, Document]]:
    folder = real(draft.path).parent
    names = [name for name in includes.toml_in(folder) if name[0] != "."][:_MOST_FILES]
    bundled = [path.name for path in examples.files().values() if not includes.beside(path.name, folder)]
    for name in (*names, *bundled):
        path = includes.locate(name, folder)
        try:
            document, _ = remembered(contents(path), path, str(draft.path.with_name(name)))
        except Unreadable:
            continue
        if path != real(draft.path) and not adventure.is_adventure(document):
            yield Source(path, name), document


def _suits(system: str, document: Document, alone: Draft) -> bool:
    """A file that names no game is for the default one, or for any that can read it."""
    if includes.setting(document, "system")[1] is not None or examples.holds(document.path):
        return includes.game([document], Findings()) == system
    return system == systems.DEFAULT or alone.sketch().encounter is not None


def _creature(key: str, node: Node, source: Source | None) -> Creature:
    name, level = (node.table[each].value if each in node.table else "" for each in ("name", "level"))
    return Creature(key, clean(str(name)) or title(key), clean(str(level)), source)


def _holding(draft: Draft, settings: dict[str, Any]) -> Draft:
    """Another encounter in the same place."""
    text = ""
    for key, value in {"system": draft.system, **settings}.items():
        text = editing.put(text, (key,), value)
    return Draft(replace(draft.version, text=text), None)


def including(draft: Draft, source: Source) -> Draft:
    return _holding(draft, {"include": [source.include]})


def party_alone(draft: Draft, source: Source) -> Draft:
    """An encounter's own party, with each template written out."""
    entries = (entry for entry in lineup.of(including(draft, source)) if entry.file == source.path)
    party = [entry.filled.without("square").plain() for entry in entries if entry.side == PARTY]
    return _holding(draft, {PARTY: party})


def showing(draft: Draft, creature: Creature) -> Draft:
    """An encounter whose last entry is this creature, as its own file has it."""
    alone = including(draft, creature.source) if creature.source else draft.copy()
    alone.append(ENEMIES, {"from": creature.key})
    return alone


def search(creatures: list[Creature], typed: str) -> list[Creature]:
    """Every word must be in its name, its file's or its level. The closest names come first."""
    wanted = slug(typed)

    def fits(creature: Creature) -> bool:
        file = creature.source.path.stem if creature.source else ""
        name, others = f"{slug(creature.name)}-{creature.key}", (slug(file), creature.level)
        return all(word in name or word in others for word in wanted.split("-"))

    def distance(creature: Creature) -> tuple[bool, bool, bool]:
        name = slug(creature.name)
        return name != wanted, not name.startswith(wanted), f"-{wanted}" not in name

    return sorted(filter(fits, creatures), key=distance) if wanted else creatures
