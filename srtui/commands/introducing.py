"""`introduce`: a creature that no file has, from the stat block in the command itself."""

from dataclasses import replace
from typing import Any

from srtui.commands import arguments, editing
from srtui.commands.grammar import Result
from srtui.dice import expression
from srtui.engine import facts, roster
from srtui.engine.encounter import ENEMIES, Encounter, RawStatBlock
from srtui.engine.step import AnyStep
from srtui.errors import Refusal
from srtui.text import toml


def introduce(step: AnyStep, text: str) -> Result:
    from srtui.schema import revising

    added, keys = [], []
    for table in _tables(text):
        side = arguments.SIDE.read(str(table.pop("side", ENEMIES)), step.state, {})
        block = revising.read_block(step.state, table)
        # How these copies join is no part of the creature.
        creature = editing.as_newcomer(block | {"count": 1, "hidden": False}, hidden=False)
        keys.append(_define(step, creature))
        recruit = roster.Recruit(side, editing.as_newcomer(creature, block["hidden"]), creature=keys[-1])
        copies, _ = expression.parse(str(block["count"])).roll(step.dice, "count", what="how many:")
        added += roster.add(step, recruit, max(1, copies))
        for warning in revising.warnings(step.state, table):
            step.tell(facts.Warned(warning))
        if keys[-1] != roster.family_of(block["name"]):
            step.tell(facts.Noted(f"Another creature has that name, so to add this one is {keys[-1]}."))
    return {"added": [who.id for who in added], "creatures": keys}


def _tables(text: str) -> list[dict[str, Any]]:
    given: Any = (toml.typed(f"given = {text}") or {}).get("given")
    tables = given if isinstance(given, list) else [given]
    if not tables or not all(isinstance(table, dict) for table in tables):
        raise Refusal(
            "usage", 'Expected a stat block as a TOML table, such as { name = "Rat", … }, or a list of them.'
        )
    return tables


def _define(step: AnyStep, block: RawStatBlock) -> str:
    """Returns its id. A different creature of that name keeps its own."""
    encounter, family = step.state.encounter, roster.family_of(block["name"])
    known = encounter.creatures
    keys = [family, *(f"{family}-{n}" for n in range(2, len(known) + 2))]
    key = next(key for key in keys if known.get(key, block) == block)
    if key not in known:
        wider = replace(encounter, creatures=known | {key: block}, introduced=(*encounter.introduced, key))
        step.set(step.state, encounter=wider)
    return key


def kept(old: Encounter, new: Encounter) -> Encounter:
    """The new encounter, with those introduced to the old. A creature of its own with that id wins."""
    known = {key: old.creatures[key] for key in old.introduced}
    staying = {key: block for key, block in known.items() if new.creatures.get(key, block) == block}
    if not staying:
        return new
    introduced = tuple(dict.fromkeys([*new.introduced, *staying]))
    return replace(new, creatures=new.creatures | staying, introduced=introduced)
