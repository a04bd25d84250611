"""Holding a tree up to a model, and finding all that is wrong in one go.

A model's cross-checks need a valid instance. So each bad value is noted and then taken out, or swapped for a
sound one, until what is left is valid.
"""

import copy
from collections.abc import Iterable, Iterator
from dataclasses import field
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from srtui.files.outline import KeyPath
from srtui.files.tree import Node, lookup
from srtui.records import mutable
from srtui.schema.encounter import Fault, Schema
from srtui.schema.values import explained
from srtui.text.words import clean, quoted, slug

F = TypeVar("F", bound=Schema)
_ATTEMPTS = 8
_MOST_FAULTS = 1_000
"""For one model. Each may search all its names for a hint, which would take minutes in a huge one."""


class Flaw(NamedTuple):
    node: Node
    message: str
    topic: str
    gap: bool = False
    """Whether something is only lacking, which an heir of a template could supply."""
    warning: bool = False


@mutable
class Verdict(Generic[F]):
    node: Node
    model: F | None = None
    """Valid, but with stand-ins if there are flaws."""
    flaws: list[Flaw] = field(default_factory=list)
    patched: set[KeyPath] = field(default_factory=set)

    def cross_checks(self, faults: Iterable[Fault]) -> Iterator[Flaw]:
        """The model's faults, less those that the patching may have caused."""
        # Without one of its items, a list's places have moved.
        places = {path[:-1] if isinstance(path[-1], int) else path for path in self.patched}
        names = [slug(path[-1]) for path in places if len(path) > 1 and isinstance(path[-1], str)]
        for fault in islice(faults, _MOST_FAULTS):
            node, way = self.node.find(fault.path)
            spoiled = any(path[:end] in places for path in (way, fault.path) for end in range(len(path) + 1))
            if not spoiled and slug(fault.misses) not in names:
                yield Flaw(node, fault.message, f"fault at {fault.path[len(way) :]}", warning=fault.warning)


def judge(schema: type[F], node: Node, sound: Any = None) -> Verdict[F]:
    """`sound` is valid data for the schema, from which stand-ins are taken."""
    verdict: Verdict[F] = Verdict(node)
    data = node.plain()
    for attempt in range(_ATTEMPTS):
        try:
            verdict.model = schema.model_validate(data)
            break
        except ValidationError as failure:
            errors = failure.errors(include_url=False)
        if not attempt:
            verdict.flaws = [_flaw(node, error) for error in errors]
        places = [_place(data, error) for error in errors]
        # Last first, so that taking an item out of a list moves none that is still to do.
        for place in reversed(dict.fromkeys(places)):
            if not (patched := _patch(data, place, sound)):
                return verdict
            verdict.patched.add(patched)
    return verdict


def _flaw(root: Node, error: ErrorDetails) -> Flaw:
    missing = error["type"] == "missing"
    node, way = root.find(error["loc"][:-1] if missing else error["loc"])
    # A lone value was written with no key of its own.
    written = way[:-1] if root.find(way[:-1])[0].lone else way
    keys = clean(".".join(step for step in written if isinstance(step, str)))[:80]
    in_list = any(isinstance(step, int) for step in way)
    if missing:
        key = str(error["loc"][-1])
        whose = f"This entry of {keys}" if way and isinstance(way[-1], int) else keys or "This entry"
        return Flaw(node, f"{whose} needs {quoted(key)}.", key, gap=not in_list)
    whole_table = error["type"] == "value_error" and node.schema is not None and node.schema.merges
    message = f"{keys}: {explained(error)}" if keys else explained(error)
    return Flaw(node, message, "value", gap=whole_table and not in_list)


def _place(data: Any, error: ErrorDetails) -> KeyPath:
    """An error's path, without the steps that only name a member of a union."""
    place: KeyPath = ()
    for step in error["loc"]:
        place += (step,) if lookup(data, (*place, step)) is not None else ()
    return (*place, error["loc"][-1]) if error["type"] == "missing" else place


def _patch(data: Any, place: KeyPath, sound: Any) -> KeyPath:
    """Swap or take out the value at a place, or else what holds it. Returns the place that changed."""
    while place:
        holder, old = lookup(data, place[:-1]), lookup(data, place)
        new = None if isinstance(place[-1], int) else lookup(sound, _first_items(place))
        if isinstance(holder, dict) and new is not None and new != old:
            holder[place[-1]] = copy.deepcopy(new)
            break
        if old is not None:
            del holder[place[-1]]
            break
        if holder is None:
            break  # It went with an earlier patch.
        place = place[:-1]
    return place


def _first_items(place: KeyPath) -> KeyPath:
    return tuple(0 if isinstance(step, int) else step for step in place)
