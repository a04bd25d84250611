"""A tougher or a weaker variant of an entry, by its game's notches."""

from collections.abc import Iterator, Sequence
from typing import Any

from srtui import systems
from srtui.dice import expression
from srtui.dice.expression import Expression
from srtui.errors import SrtuiError
from srtui.files import casting, loader
from srtui.files.draft import Draft
from srtui.files.lineup import Entry
from srtui.files.outline import KeyPath
from srtui.files.tree import key_id, lookup
from srtui.game.protocols import Notch
from srtui.text.words import listed


def rule(notches: Sequence[Notch]) -> str:
    return listed((f"{notch.label} by {notch.step or 'a quarter'}" for notch in notches), "and")


def vary(draft: Draft, entry: Entry, by: int) -> None:
    """`by` is 1 for tougher and -1 for weaker. A figure that is back at its template's isn't written."""
    assert entry.key_path
    encounter = loader.sound(draft.sketch())
    block = encounter.entrants[entry.place].block
    system, template, before = systems.get(draft.system), casting.template_of(draft, entry), draft.version
    usual = encounter.creatures.get(entry.template, block)
    for notch in system.notches:
        for path in _paths(block, tuple(notch.key.split("."))):
            old, base = _figure(block, path), _figure(usual, path)
            new = _moved(old, by * (notch.step or _quarter(base)), notch)
            if new != old:
                _write(draft, entry, path, new, template, inherits=usual is not block and new == base)
    if draft.version is before:
        raise SrtuiError(f"{entry.name} is as {'tough' if by > 0 else 'weak'} as this rule makes it.")


def _paths(data: Any, pattern: tuple[str, ...]) -> Iterator[KeyPath]:
    if not pattern:
        yield ()
        return
    everything = range(len(data)) if isinstance(data, list) else data or ()
    for key in everything if pattern[0] == "*" else pattern[:1]:
        yield from ((key, *rest) for rest in _paths(lookup(data, (key,)), pattern[1:]))


def _figure(block: Any, path: KeyPath) -> Any:
    given = lookup(block, path)
    return lookup(block, (*path[:-1], "default")) if given is None else given


def _quarter(amount: int | str) -> int:
    return max(1, round(expression.parse(str(amount)).chances().mean / 4))


def _moved(old: int | str, by: int, notch: Notch) -> int | str:
    if isinstance(old, int):
        return min(max(old + by, min(old, notch.least)), max(old, notch.most))
    dice = expression.parse(old) + Expression(bonus=by)
    return str(dice) if dice.lowest >= notch.least else max(notch.least, round(dice.chances().mean))


def _write(
    draft: Draft, entry: Entry, path: KeyPath, new: int | str, template: dict[str, Any], inherits: bool
) -> None:
    assert entry.key_path
    top = (*entry.key_path, path[0])
    if any(isinstance(step, int) for step in path):
        # A list replaces its template's whole, so all of it is written.
        if draft.value(top) is None:
            draft.set(top, entry.value(key_id(str(path[0]))))
        draft.set((*entry.key_path, *path), new)
        if inherits and lookup(template, path) is None:
            draft.remove((*entry.key_path, *path))
        if draft.value(top) == template.get(str(path[0])):
            draft.remove(top)
    elif (
        inherits
        and draft.value((*top, "default")) is None
        and isinstance(draft.value(top), dict if path[1:] else object)
    ):
        draft.remove((*entry.key_path, *path))
        if draft.value(top) == {}:
            draft.remove(top)
    else:
        draft.set((*entry.key_path, *path), new)
