"""Telling what a carry wrote to a member's file from what the GM has edited there."""

from collections.abc import Mapping
from typing import Any

from srtui.commands.editing import by_key
from srtui.engine.encounter import RawStatBlock
from srtui.engine.history import History
from srtui.engine.state import AnyState, Combatant
from srtui.engine.step import AnyStep

Values = Mapping[tuple[str, ...], object]
Written = Mapping[str, Values]
"""By combatant."""
_ITEMS = "items"


def unread(step: AnyStep, history: History) -> Written:
    """What carries have written since the files were last read. They are about to be read again."""
    written = history.carried(after=step.state.carries_read)
    step.set(step.state, carries_read=history.last_carried())
    return written


def with_writes(
    state: AnyState, who: Combatant, before: RawStatBlock, now: RawStatBlock, written: Values
) -> RawStatBlock:
    """Its entry as last read, with the writes that still stand in `now`. The rest of `now` is the GM's."""
    for key, value in written.items():
        if key[0] == _ITEMS:
            # What it found and still has can join its stat block, since play's count outranks the file's.
            if not _at(before, key) and _at(state.system.carried(state, who)[(_ITEMS,)], key[1:]):
                continue
            key = (*key, "count")
        if _at(now, key) == value:
            before = _copied(before, now, key)
    return before


def _at(data: object, key: tuple[str, ...]) -> object:
    for name in key:
        data = (by_key(data) or {}).get(name)
    return data


def _copied(before: Any, now: Any, key: tuple[str, ...]) -> Any:
    if not key or (table := by_key(before)) is None:
        return now
    table = table | {key[0]: _copied(table.get(key[0]), _at(now, key[:1]), key[1:])}
    return table if isinstance(before, dict) else list(table.values())
