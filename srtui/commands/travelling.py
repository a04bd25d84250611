"""Taking the party to another scene, whose files may know all of it, some of it or none."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from srtui.commands import reloading
from srtui.commands.own_writes import Written
from srtui.engine import scenes
from srtui.engine.encounter import PARTY, Encounter, Entrant, RawStatBlock
from srtui.engine.facts import SceneLeft
from srtui.engine.roster import family_of
from srtui.engine.state import AnyState
from srtui.engine.step import AnyStep
from srtui.text.words import slug

Read = Callable[[str], Encounter | None]
"""An encounter as its files are now, or None if they can't be read."""

_PLACING = ("square", "surprised")
"""The keys of a member's entry that speak only of the scene that it is written for."""
_NOT_DEFINITIONS = ("rules", "map", "start")


def go_on(
    step: AnyStep,
    scene: Encounter,
    entry: int = 0,
    read: Read = lambda path: None,
    written: Written | None = None,
) -> None:
    """To a scene that hasn't been played. `entry` is for `scenes.put_away`."""
    _move(step, scene, entry, read, written or {}, fresh=True)
    scenes.open_scene(step)


def go_back(
    step: AnyStep, left: SceneLeft, scene: Encounter, entry: int, read: Read, written: Written
) -> None:
    _move(step, scene, entry, read, written, fresh=False)
    scenes.bring_back(step, left)


def _move(step: AnyStep, scene: Encounter, entry: int, read: Read, written: Written, fresh: bool) -> None:
    state = step.state
    scenes.put_away(step, entry)
    for who in state.combatants.values():
        # Or a turncoat would be taken for the next scene's enemy of that name.
        if who.entrant is not None and state.encounter.entrants[who.entrant].side != PARTY:
            step.set(who, entrant=None)
    used = sorted({who.entrant for who in state.combatants.values() if who.entrant is not None})
    party = [state.encounter.entrants[at] for at in used]
    reloaded = reloading.take_up(step, with_party(state, scene, party, read, fresh), written, creatures=False)
    if reloaded.changed:
        step.tell(replace(reloaded, missing=[]))


def with_party(
    state: AnyState, scene: Encounter, party: Sequence[Entrant], read: Read, fresh: bool = True
) -> Encounter:
    """The scene with an entry for each of these, and with every definition that the party relies on."""
    entrants, sources = list(scene.entrants), [state.encounter]
    free = [at for at, each in enumerate(entrants) if each.side == PARTY]
    for member in party:
        at = next((at for at in free if _family(entrants[at]) == _family(member)), None)
        there = entrants[at] if at is not None else None
        own = bool(there and there.file == member.file and not there.source)
        free = [other for other in free if other != at]
        if own and fresh:
            continue
        origin = scene.path if own else member.source or state.encounter.path
        if source := read(origin):
            sources.insert(0, source)
            alike = (each for each in source.entrants if scenes.entry_key(each) == scenes.entry_key(member))
            member = next((each for each in alike if each.side == PARTY), member)
        guest = replace(member, block=_placed(member.block, there), source="" if own else origin, first=None)
        if at is None:
            entrants.append(guest)
        else:
            entrants[at] = guest
    guests = [each.block for each in entrants if each not in scene.entrants]
    scene = replace(scene, entrants=tuple(entrants))
    return _with_definitions(scene, sources, {*_words(guests), *_words(_in_play(state))})


def _family(entrant: Entrant) -> str:
    return family_of(entrant.block["name"])


def _placed(block: RawStatBlock, there: Entrant | None) -> RawStatBlock:
    placing: Mapping[str, object] = there.block if there else {"surprised": False}
    kept = {key: value for key, value in block.items() if key not in _PLACING}
    return cast(RawStatBlock, kept | {key: placing[key] for key in _PLACING if key in placing})


def _in_play(state: AnyState) -> list[object]:
    """All that goes on from scene to scene, but for stat blocks that have an entry."""
    found: list[object] = [scenes.going_on(state, but=("encounter", "visits", "enlisted"))]
    for who in scenes.travellers(state):
        found.append(scenes.going_on(who, but=() if who.entrant is None else ("block",)))
    return found


def _words(data: object) -> Iterator[str]:
    """Whatever in it could name a definition. A damage code ends with its type."""
    if isinstance(data, str):
        yield slug(data.rpartition("/")[2])
    elif isinstance(data, dict):
        yield from (word for item in data.items() for word in _words(list(item)))
    elif isinstance(data, list):
        yield from (word for item in data for word in _words(item))


def _with_definitions(scene: Encounter, sources: Sequence[Encounter], wanted: set[str]) -> Encounter:
    """The scene's own come first. One that is taken may name more."""
    tables = {kind: dict(table) for kind, table in _tables(scene).items()}
    while more := [
        (kind, name, definition)
        for source in sources
        for kind, table in _tables(source).items()
        for name, definition in table.items()
        if name not in tables.get(kind, ()) and not wanted.isdisjoint(_names(name, definition))
    ]:
        for kind, name, definition in more:
            tables.setdefault(kind, {}).setdefault(name, definition)
            wanted |= {name, *_words(definition)}
    creatures = tables.pop("creatures")
    return replace(scene, book=scene.book | tables, creatures=creatures)


def _tables(encounter: Encounter) -> dict[str, Mapping[str, Any]]:
    parts = {**encounter.book, "creatures": encounter.creatures}.items()
    return {kind: part for kind, part in parts if isinstance(part, dict) and kind not in _NOT_DEFINITIONS}


def _names(name: str, definition: object) -> list[str]:
    short = definition.get("short") if isinstance(definition, dict) else None
    return [name, slug(short)] if short else [name]
