"""Validating a stat block that a command has made or changed."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from srtui.engine.encounter import Encounter, RawStatBlock
from srtui.engine.state import AnyState
from srtui.errors import Refusal
from srtui.schema.encounter import Defined, Fault, StatBlockSchema
from srtui.schema.values import explained
from srtui.text import toml
from srtui.text.words import nearest, pick, quoted, slug


def read_block(state: AnyState, raw: Mapping[str, Any], newer: Encounter | None = None) -> RawStatBlock:
    """Validate a stat block that was given in a command, by the fight's encounter or a newer one."""
    model = state.system.schemas().stat_block
    try:
        block = model.model_validate(raw)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        if first["type"] == "extra_forbidden":
            hint = nearest(str(first["loc"][-1]), model.model_fields)
            raise Refusal("unknown-key", f"A stat block has no key {quoted(key)}.{hint}") from None
        raise Refusal("bad-value", f"{key}: {explained(first)}") from None
    for fault in _faults(state, block, newer or state.encounter):
        if not fault.warning:
            raise Refusal("bad-value", fault.message)
    return block.block()


def warnings(state: AnyState, raw: Mapping[str, Any]) -> list[str]:
    """Those that a file would get for this stat block."""
    try:
        block = state.system.schemas().stat_block.model_validate(raw)
    except ValidationError:
        return []
    return [fault.message for fault in _faults(state, block, state.encounter) if fault.warning]


def _faults(state: AnyState, block: StatBlockSchema, encounter: Encounter) -> list[Fault]:
    book: dict[str, Any] = dict(encounter.book)
    defined = Defined(
        encounter.creatures, {**state.system.built_in_conditions(), **book.get("conditions", {})}
    )
    return [*block.faults(book), *block.faults_within(defined)]


def edited(state: AnyState, block: RawStatBlock, path: Sequence[str], text: str) -> RawStatBlock:
    """A stat block with one value replaced. An item of a list, such as an attack, goes by its name."""
    raw: Any = copy.deepcopy(block)
    place, path = raw, [slug(state.system.schemas().stat_block.key(path[0])), *path[1:]]
    for depth, key in enumerate(path):
        if isinstance(place, list) and place and isinstance(place[0], dict):
            named = {slug(item.get("name", "")): item for item in place}
            place = named[pick(key, named, path[depth - 1].removesuffix("s"))]
            if depth == len(path) - 1:
                raise Refusal("usage", f"Expected a key after {'.'.join(path)}, such as .name.")
            continue
        if not isinstance(place, dict):
            raise Refusal("unknown-key", f"{'.'.join(path[:depth])} has no key {quoted(key)}.")
        key = next((known for known in place if slug(known) == key), key)
        # Under another spelling, the later key wins.
        old = place.pop(key, {})
        place[key] = _typed_value(text, old) if depth == len(path) - 1 else old
        place = place[key]
    return read_block(state, raw)


def _typed_value(text: str, old: Any) -> Any:
    if text.startswith(("{", "[")):
        # Double quotes may only be the command's own, which hold words together.
        bare = toml.unquoted(text)
        read = toml.typed(f"value = {bare}") or toml.typed(f"value = {text}")
        return read["value"] if read else bare
    if isinstance(old, list):
        return [] if text.lower() == "none" else [word for word in text.split(",") if word.strip()]
    return text
