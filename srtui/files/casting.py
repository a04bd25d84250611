"""Bringing creatures and a party into a draft, and settling how they enter the fight."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from srtui.engine.encounter import ENEMIES, PARTY
from srtui.errors import SrtuiError
from srtui.files import cutting, editing, enlisting, includes, library, lineup
from srtui.files.document import real
from srtui.files.draft import Draft
from srtui.files.library import Creature, Party
from srtui.files.lineup import Entry
from srtui.files.outline import KeyPath, outline
from srtui.files.tree import inherited
from srtui.text.words import whole

_PARTY_FILE = "heroes"
"""Not "party", which would take the bundled party's place in every other encounter of the folder."""
_BYTE_ORDER_MARK = "\ufeff"


def _numbered(stem: str) -> Iterator[str]:
    return (stem if number == 1 else f"{stem}-{number}" for number in count(1))


def free_key(stem: str, taken: Collection[str]) -> str:
    return next(key for key in _numbered(stem) if key not in taken)


def free_path(folder: Path, stem: str) -> Path:
    return next(
        folder / f"{name}.toml" for name in _numbered(stem) if not includes.beside(f"{name}.toml", folder)
    )


def template_of(draft: Draft, entry: Entry) -> dict[str, Any]:
    """What it would have with no keys of its own."""
    templates, chain, key = draft.sketch().templates, list[str](), entry.template
    while key in templates and key not in chain:
        chain.append(key)
        key = replace(entry, written=templates[key]).template
    base = None
    for key in reversed(chain):
        base = inherited(base, templates[key])
    return base.plain() if base else {}


def settle(draft: Draft, entry: Entry, key: str, value: Any, default: Any) -> None:
    """Give an entry this value, and write it only if it wouldn't have it anyway."""
    assert entry.key_path
    if value == template_of(draft, entry).get(key, default):
        draft.remove((*entry.key_path, key))
    else:
        draft.set((*entry.key_path, key), value)


def _includes(draft: Draft) -> list[Any]:
    given = draft.value(("include",))
    return given if isinstance(given, list) else [] if given is None else [given]


def _include(draft: Draft, name: str) -> None:
    folder = real(draft.path).parent
    if all(document.path != includes.locate(name, folder) for document in draft.sketch().documents):
        draft.set(("include",), [*_includes(draft), name])


def add(draft: Draft, creature: Creature) -> KeyPath:
    """One more of it, in its plain entry if it has one."""
    wanted = lineup.of(library.showing(draft, creature))[-1].filled
    for entry in lineup.of(draft):
        plain = (
            entry.side == ENEMIES and entry.filled.without("count").plain() == wanted.without("count").plain()
        )
        if plain and entry.key_path and (copies := whole(str(entry.value("count") or 1))):
            draft.set((*entry.key_path, "count"), copies + 1)
            return entry.key_path
    trial = draft.copy()
    if creature.source:
        _include(trial, creature.source.include)
    key_path = trial.append(ENEMIES, {"from": creature.key})
    if _blocks(lineup.of(trial)) != [*_blocks(lineup.of(draft)), wanted.plain()]:
        # Two files use one key, so including this one would give the wrong creature, or change another.
        return define(draft, creature.key, wanted.plain())
    draft.adopt(trial)
    return key_path


def _blocks(entries: Iterable[Entry]) -> list[Any]:
    return [entry.filled.plain() for entry in entries]


def define(draft: Draft, key: str, table: dict[str, Any]) -> KeyPath:
    """A creature of the draft's own, and an entry for it."""
    key = free_key(key, draft.sketch().templates)
    draft.set(("creatures", key), table)
    return draft.append(ENEMIES, {"from": key})


def dismiss_party(draft: Draft) -> None:
    """Stop including the files that hold a party and no enemies."""
    entries, folder = lineup.of(draft), real(draft.path).parent
    parties = {each.file for each in entries} - {each.file for each in entries if each.side == ENEMIES}
    unsaved = dict.fromkeys(map(real, draft.version.companions), b"")
    kept = [name for name in _includes(draft) if includes.locate(str(name), folder, unsaved) not in parties]
    if kept:
        draft.set(("include",), kept)
    else:
        draft.remove(("include",))
    dropped = parties - set(draft.version.originals)
    companions = {path: text for path, text in draft.version.companions.items() if real(path) not in dropped}
    draft.become(replace(draft.version, companions=companions))


def choose_party(draft: Draft, party: Party) -> Path:
    """In place of any that it includes. Returns the file that holds it."""
    dismiss_party(draft)
    if party.copied:
        return _accompany(draft, library.party_alone(draft, party.source).text)
    _include(draft, party.source.include)
    return party.source.path


def file_party(draft: Draft, first: int = 0) -> Path:
    """Move its own characters from the `first` on, with their comments, to a party file.

    That is its adventure's, or else a new one that it includes.
    """
    entries, before = draft.entries(PARTY)[first:], draft.version
    if not entries:
        raise SrtuiError("This file has no characters of its own.")
    if not before.within:
        new = _new_file(draft)
        text = before.companions[new] if new else editing.put("", ("system",), draft.system)
        return _accompany(draft, _moved(draft, first, text))
    if any("square" in entry.table for entry in entries):
        raise SrtuiError("A square is for this scene alone. In m, lift the party's counters with x first.")
    path = enlisting.party_file(before.within)
    filed = Draft.open(path)
    original = before.originals.get(path, filed.data.decode())
    text = before.companions.get(path, original)
    mark = _BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else ""
    companions = {**before.companions, path: mark + _moved(draft, first, text.removeprefix(mark))}
    draft.become(
        replace(draft.version, companions=companions, originals={**before.originals, path: original})
    )
    enlisting.refuse_if_it_spoils(before, draft.version)
    return path


def _moved(draft: Draft, first: int, text: str) -> str:
    """Take the characters out of the draft, and return the text with them."""
    entries, spots = draft.entries(PARTY), outline(draft.text)
    other = Draft(replace(draft.version, text=text), None)
    party = outline(text).get((PARTY,))
    takes_headings = not party or party.kind == "implied"
    for entry in entries[first:]:
        if spots[entry.path].kind == "header" and takes_headings:
            other.add_sections(cutting.section(draft.text, entry.path))
        else:
            other.append(PARTY, entry.plain())
    for at in reversed(range(first, len(entries))):
        draft.remove((PARTY, at))
    if not first:
        draft.remove((PARTY,))
    return other.text


def _new_file(draft: Draft) -> Path | None:
    return next((path for path in draft.version.companions if path not in draft.version.originals), None)


def _accompany(draft: Draft, text: str) -> Path:
    path = _new_file(draft) or free_path(real(draft.path).parent, _PARTY_FILE)
    if path == real(draft.path):
        path = free_path(path.parent, f"{_PARTY_FILE}-party")
    draft.become(replace(draft.version, companions={**draft.version.companions, path: text}))
    _include(draft, path.name)
    return path
