"""`reload`: taking corrected files into a running fight."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from srtui.commands import editing, introducing, own_writes
from srtui.engine import facts
from srtui.engine.encounter import Encounter, RawStatBlock
from srtui.engine.state import AnyState
from srtui.engine.step import AnyStep
from srtui.errors import Refusal
from srtui.text.words import slug, spaced


def reload(step: AnyStep, new: Encounter, written: own_writes.Written) -> None:
    """Take in the files as they are now. A figure that they haven't changed keeps what the GM has `set`."""
    if new.system != step.state.encounter.system:
        title = step.state.system.title
        raise Refusal("other-game", f"The file now names another game. This fight is {title}.")
    step.tell(take_up(step, new, written))


def take_up(
    step: AnyStep, new: Encounter, written: own_writes.Written, creatures: bool = True
) -> facts.Reloaded:
    """Put this encounter in the old one's place. With `creatures`, those added in play follow theirs."""
    state, old = step.state, step.state.encounter
    places = _matching_entrants(old, new)
    new = introducing.kept(old, _remembering(old, new, places))
    blocks, missing = {}, []
    for who in state.combatants.values():
        if who.entrant is not None and who.entrant in places:
            before, now = old.entrants[who.entrant].block, new.entrants[places[who.entrant]].block
            before = own_writes.with_writes(state, who, before, now, written.get(who.id, {}))
        elif creatures and who.creature in new.creatures and who.creature in old.creatures:
            before, now = old.creatures[who.creature], new.creatures[who.creature]
        else:
            missing += [who.name] if who.entrant is not None or who.creature else []
            continue
        if now != before:
            blocks[who.id] = _merged(before, now, who.block)
    if not step.vetted:
        for who in state.combatants.values():
            _check_fit(state, new, who.name, blocks.get(who.id, who.block))
    was = {name: state.combatants[name].block for name in blocks}
    sheets = {name: state.combatants[name].sheet for name in blocks}
    if blocks:
        # Old and new stat blocks stand side by side for a moment, so both books' definitions must too.
        step.set(state, encounter=replace(new, book=_both_books(old.book, new.book)))
    for who in state.combatants.values():
        step.set(who, entrant=None if who.entrant is None else places.get(who.entrant))
        if who.id in blocks:
            editing.replace_block(step, who, blocks[who.id])
    step.set(state, encounter=new)
    step.unsettled = True
    # A block that an earlier release saved lacks the keys added since, which alone is no change.
    changed = [who for who in state.combatants.values() if sheets.get(who.id, who.sheet) != who.sheet]
    figures = {who.name: list(_news(was[who.id], who.block)) for who in changed}
    return facts.Reloaded([who.name for who in changed], missing, figures)


def _news(before: Any, now: Any, path: tuple[str, ...] = ()) -> Iterator[str]:
    """Each value that differs, by the end of its path, and with both figures if it is short."""
    old, new, name = editing.by_key(before), editing.by_key(now), spaced(" ".join(path[-2:]))
    if old is not None and new is not None:
        # Every stat block has all its own keys, unless an earlier release saved it.
        for key in old | new if path else (key for key in new if key in old):
            yield from _news(old.get(key), new.get(key), (*path, key))
    elif before != now:
        short = all(type(each) in (int, str) and 0 < len(str(each)) <= 16 for each in (before, now))
        yield f"{name} {before} → {now}" if short else name


def _remembering(old: Encounter, new: Encounter, places: dict[int, int]) -> Encounter:
    """Carrying on must still tell which values were edited since the fight began."""
    entrants = list(new.entrants)
    for was, now in places.items():
        if (first := old.entrants[was].first or old.entrants[was].block) != entrants[now].block:
            entrants[now] = replace(entrants[now], first=first)
    return replace(new, entrants=tuple(entrants))


def _both_books(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {key: old.get(key, {}) | part if isinstance(part, dict) else part for key, part in new.items()}


def _merged(before: Any, now: Any, played: Any) -> Any:
    """The files' changes on top of the GM's. Where both changed one value, the files win. None is absent."""
    if played == before:
        return now
    if now == before:
        return played
    was, files, table = editing.by_key(before) or {}, editing.by_key(now), editing.by_key(played)
    if files is None or table is None:
        return now
    values = {key: _merged(was.get(key), files.get(key), table.get(key)) for key in files | table}
    kept = {key: value for key, value in values.items() if value is not None}
    return kept if isinstance(now, dict) else list(kept.values())


def _check_fit(state: AnyState, new: Encounter, name: str, block: RawStatBlock) -> None:
    """What the files haven't changed may rely on something that they have dropped."""
    from srtui.schema import revising

    try:
        revising.read_block(state, block, new)
    except Refusal as refusal:
        raise Refusal("bad-file", f"{name} no longer fits the files: {refusal}") from None


def _matching_entrants(old: Encounter, new: Encounter) -> dict[int, int]:
    """Where each old entry is now, by its side and name; entries that share both are matched in order."""
    free: dict[tuple[str, str], list[int]] = {}
    for at, entrant in enumerate(new.entrants):
        free.setdefault((entrant.side, slug(entrant.block["name"])), []).append(at)
    places = {}
    for at, entrant in enumerate(old.entrants):
        if same := free.get((entrant.side, slug(entrant.block["name"]))):
            places[at] = same.pop(0)
    return places
