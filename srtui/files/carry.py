"""Writing what the party carries out of a fight back to the files that it came from."""

import codecs
import os
from collections.abc import Mapping
from dataclasses import field
from pathlib import Path
from typing import Any, Protocol

import tomli
from pydantic import ValidationError

from srtui import systems
from srtui.engine.encounter import PARTY, Encounter, Entrant, RawStatBlock
from srtui.engine.state import AnyState
from srtui.errors import Refusal, SrtuiError
from srtui.files import belongings, examples, loader, members, replacing, rewriting
from srtui.files.belongings import ITEMS
from srtui.files.document import Document, Unreadable, contents, real
from srtui.files.members import Member, Values, is_item, same, shown, value_in
from srtui.files.outline import KeyPath
from srtui.files.tree import Node, key_id, lookup
from srtui.records import mutable
from srtui.schema.encounter import StatBlockSchema
from srtui.text.words import clean, listed, slug


class Ledger(Protocol):
    """What earlier carries of a fight wrote, by member. It tells their writes from the GM's edits."""

    def carried(self) -> Mapping[str, Values]: ...

    def remember_carried(self, written: Mapping[str, Values]) -> None: ...


class _LeftAlone(Exception):
    """Its text says why."""


class Plan:
    """What carrying on would do. `write` looks at the files again, so a plan can wait."""

    def __init__(self, encounter: Encounter, party: list[Member], ledger: Ledger | None) -> None:
        self._encounter, self._party, self._ledger = encounter, party, ledger
        survey = self._survey()
        self.lines = survey.lines or ["Nobody is in the party."]
        """What changed for each member, and what will be left alone and why."""
        self.writes = bool(survey.edits)
        self.blocked = survey.blocked
        """Whether a file that should be written can't be."""

    def write(self) -> list[str]:
        """Returns what was done. If a file can't be written, the others still are."""
        survey = self._survey()
        done = [line for line in survey.lines if line not in self.lines]
        failed = False
        for path, edit in survey.edits.items():
            try:
                edit.write()
                done.append(f"Wrote {listed(edit.names, 'and')} to {path}.")
                done += self._remember(edit)
            except replacing.HalfWritten as error:
                failed = True
                done.append(str(error))
            except (OSError, Unreadable) as error:
                failed = True
                why = getattr(error, "strerror", error)
                done.append(f"{path} can't be written, and is as it was: {why}.")
        if failed:
            raise SrtuiError("\n".join(done))
        return done if survey.edits else [*done, "There is nothing to write."]

    def _survey(self) -> "_Survey":
        return _Survey(self._encounter, self._party, self._ledger.carried() if self._ledger else {})

    def _remember(self, edit: "_Edit") -> list[str]:
        try:
            if self._ledger:
                self._ledger.remember_carried(edit.written)
        except Refusal:
            return ["The saved fight can't be written, so another carry will take this for an edit of yours."]
        return []


def plan(state: AnyState, ledger: Ledger | None = None) -> Plan:
    return Plan(state.encounter, list(members.of(state)), ledger)


@mutable
class _Edit:
    document: Document
    names: list[str] = field(default_factory=list)
    values: dict[KeyPath, Any] = field(default_factory=dict)
    written: dict[str, Values] = field(default_factory=dict)
    """The fight's results among them, for the ledger."""

    def write(self) -> None:
        path, text = self.document.path, rewriting.with_values(self.document.text, self.values)
        data = contents(path)
        if data.removeprefix(codecs.BOM_UTF8) != self.document.text.encode():
            raise Unreadable("it is being changed by another program")
        try:
            tomli.loads(text)
        except tomli.TOMLDecodeError:
            raise Unreadable("its tables are laid out in a way that srtui can't add to") from None
        mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
        replacing.replace_contents(path, mark + text.encode())


class _Survey:
    """The fight's results against the files as they are now."""

    def __init__(self, encounter: Encounter, party: list[Member], earlier: Mapping[str, Values]) -> None:
        self.lines: list[str] = []
        self.edits: dict[Path, _Edit] = {}
        self.blocked = False
        self._encounter = encounter
        self._readings: dict[tuple[Path, Path | None], loader.Reading] = {}
        for member in party:
            written, top = earlier.get(member.id, {}), len(self.lines)
            try:
                entry, filled, block = self._entry(member, bool(member.changes(written)))
                written = written | member.taken_up(block, written)
                self._consider(member, written, entry, filled, block)
            except _LeftAlone as why:
                self.lines += [f"  Left alone: {why}."] if member.changes(written) else []
            name = f"{member.name} (dead)" if member.dead else member.name
            self.lines.insert(top, f"{name}: {'; '.join(member.changes(written)) or 'no change'}")

    def _consider(
        self, member: Member, written: Values, entry: Node, filled: Node, block: RawStatBlock
    ) -> None:
        path, wanted, edited = entry.document.path, {}, False
        specials = {slug(special["name"]) for special in lookup(block, ("specials",))}
        for key, result in member.results(written).items():
            now = value_in(block, key)
            if same(now, result) or result is None:
                continue
            if is_item(key) and key[1] in specials:
                edited = True
                self.lines.append(f"  Left alone: {member.label(key)} has the name of one of its specials.")
            elif same(now, written.get(key, value_in(member.start, key))):
                wanted[key] = result
            else:
                edited = True
                change = f"{member.label(key)} was changed to {shown(now)} in {clean(path.name)}"
                since = "it was last carried" if key in written else "the fight began"
                self.lines.append(f"  Left alone: {change} since {since}.")
        filed = members.figures(block)
        others = member.not_carried(written).items()
        if lost := [member.label(key) for key, (_, new) in others if not same(filed.get(key), new)]:
            edited = True
            what = f"srtui doesn't carry {listed(lost, 'or')}"
            self.lines.append(f"  Left alone: {what}. To keep the change, edit {clean(path.name)}.")
        if not wanted:
            already = member.changes(written) and not edited
            self.lines += [f"  Already in {clean(path.name)}."] if already else []
            return
        if not os.access(path, os.W_OK):
            self.blocked = True
            raise _LeftAlone(f"{path} is read-only")
        then = self._result(member, filled, block, wanted)
        pinned, items = _knocked_on(member, block, then, wanted), _changed_items(then, wanted)
        edit = self.edits.setdefault(path, _Edit(entry.document))
        edit.names.append(member.name)
        edit.written[member.id] = wanted
        for key, value in (wanted | pinned).items():
            if not is_item(key):
                _place(entry, key, value, edit.values)
        if items:
            edit.values |= belongings.edits(entry, filled, items)
            self._note_summons(member, entry, block, items)

    def _note_summons(
        self, member: Member, entry: Node, block: RawStatBlock, items: Mapping[str, object]
    ) -> None:
        """A new item may name a creature that the next encounter lacks."""
        for key in (key for key in items if key not in belongings.by_id(block)):
            if creatures := listed(dict.fromkeys(belongings.summoned(items[key])), "and"):
                needs = f"each encounter with {clean(entry.document.path.name)} must define {creatures}"
                self.lines.append(f"  For {member.label((ITEMS, key))}, {needs}.")

    def _entry(self, member: Member, changed: bool) -> tuple[Node, Node, RawStatBlock]:
        """Its entry as written now; the same over its template; and the stat block that they make."""
        if not (entrant := member.entrant):
            raise _LeftAlone("no file has an entry for it")
        path = real(Path(entrant.file))
        if entrant.side != PARTY:
            raise _LeftAlone("its entry is among the enemies")
        if examples.holds(path):
            raise _LeftAlone(f'{path.name} is bundled. "srtui new NAME --from EXAMPLE" makes your own copy')
        for source in self._sources(entrant):
            if source not in self._readings:
                self._readings[source] = loader.read(*source)
            reading = self._readings[source]
            if reading.encounter and any(document.path == path for document in reading.documents):
                break
        else:
            self.blocked |= changed
            raise _LeftAlone(str(next(p for p in reading.problems if not p.warning)).rstrip("."))
        then, now = _namesakes(self._encounter, entrant), _namesakes(reading.encounter, entrant)
        if len(then) != len(now) or reading.encounter.system != self._encounter.system:
            raise _LeftAlone(f"{clean(path.name)} no longer has just the entry that it came from")
        moves = zip(then, now, strict=True)
        at = next(new for old, new in moves if self._encounter.entrants[old].index == entrant.index)
        block = reading.encounter.entrants[at].block
        if entrant.block["count"] != 1 or block["count"] != 1:
            raise _LeftAlone("its entry has a count, so it stands for several")
        return reading.entries[at], reading.filled[at], block

    def _sources(self, entrant: Entrant) -> list[tuple[Path, Path | None]]:
        """What to read, and within what. An entry may need those that include it, and they may have gone."""
        scene, own = Path(entrant.source or self._encounter.path), Path(entrant.file)
        if not self._encounter.adventure:
            return [(scene, None), (own, None)]
        adventure = Path(self._encounter.adventure.path)
        return [(scene, adventure), (adventure, None), (scene, None), (own, None)]

    def _result(self, member: Member, filled: Node, block: RawStatBlock, wanted: Values) -> StatBlockSchema:
        """Its stat block as it would then be read."""
        data, items = filled.plain(), belongings.by_id(block)
        for key, value in wanted.items():
            if is_item(key):
                items[key[1]] = (items.get(key[1]) or member.items[key[1]]) | {"count": value}
                continue
            table = data
            for name in key[:-1]:
                table = table.setdefault(name, {})
            table[key[-1]] = value
        schema = systems.get(self._encounter.system).schemas().stat_block
        try:
            return schema.model_validate(data | {ITEMS: list(items.values())})
        except ValidationError:
            raise _LeftAlone("the result doesn't fit its stat block in the file") from None


def _knocked_on(member: Member, block: RawStatBlock, then: StatBlockSchema, wanted: Values) -> Values:
    """A value that is left out may follow from one that changes. Then it must be written to stay put."""
    others, after = {key: lookup(block, key) for key in member.carried if key not in wanted}, then.dump()
    return {key: now for key, now in others.items() if now is not None and lookup(after, key) != now}


def _changed_items(then: StatBlockSchema, wanted: Values) -> dict[str, belongings.RawItem]:
    """With only the keys that a file needs, and the name and the count first."""
    lean = then.model_dump(mode="json", by_alias=True, exclude_defaults=True, exclude_none=True)
    return {
        key: {first: item[first] for first in ("name", "count") if first in item} | item
        for key, item in belongings.by_id(lean).items()
        if (ITEMS, key) in wanted
    }


def _namesakes(encounter: Encounter, entrant: Entrant) -> list[int]:
    """Entries are known by name, since their places shift as a file is edited."""
    name, file = slug(entrant.block["name"]), real(Path(entrant.file))
    return [
        at
        for at, other in enumerate(encounter.entrants)
        if (other.side, slug(other.block["name"])) == (entrant.side, name) and real(Path(other.file)) == file
    ]


def _place(entry: Node, key: tuple[str, ...], value: Any, values: dict[KeyPath, Any]) -> None:
    """Note a value to be written, under the path as the entry spells it."""
    node, rest = entry, list(key)
    while rest and not node.lone and key_id(rest[0]) in node.table:
        node = node.table[key_id(rest.pop(0))]
    if node.lone and rest:
        # A lone value has no room for another key, so it is written out as a table.
        table = values.setdefault(node.path, node.plain())
        table[rest[0]] = value
    else:
        values[(*node.path, *rest)] = value
