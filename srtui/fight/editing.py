"""Changing stat blocks in a running fight: `set`, `reload`, and combatants made up on the spot."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from srtui.errors import Refusal
from srtui.fight import facts, kinds, roster, sightings
from srtui.fight.encounter import Block, Encounter
from srtui.fight.grammar import Args, Kind
from srtui.fight.state import DYING, STATUSES, UP, AnyState, Combatant
from srtui.fight.step import AnyStep
from srtui.words import clean, slug

_STATUS = kinds.one_of("STATUS", "status", STATUSES)
_INITIATIVE = kinds.number(-99, 99)
# These only say how a combatant enters the fight. A command changes what they stand for.
_OPENING = {
    "count": "add and remove",
    "hidden": "hide and reveal",
    "surprised": "surprise",
    "conditions": "condition and clear",
    "from": "add",
}


def _paths(block: Any, prefix: str = "") -> Iterator[str]:
    items = block.items() if isinstance(block, dict) else [(slug(item["name"]), item) for item in block]
    for key, value in items:
        if isinstance(value, dict) or (isinstance(value, list) and value and isinstance(value[0], dict)):
            yield from _paths(value, f"{prefix}{key}.")
        elif key not in _OPENING:
            yield prefix + key


def _values(state: AnyState, args: Args) -> Any:
    return {"status": _STATUS, "side": kinds.SIDE}.get(args["key"], kinds.TEXT).suggest(state, args)


KEY = Kind(
    "KEY",
    lambda word, state, args: ".".join(map(slug, word.split("."))),
    lambda state, args: ["status", "side", "initiative", *_paths(args["who"].block)],
)
VALUE = Kind("VALUE", kinds.TEXT.read, _values)


def set_figure(step: AnyStep, who: Combatant, key: str, value: str) -> None:
    state = step.state
    if key == "status":
        roster.set_status(step, who, _STATUS.read(value, state, {}))
    elif key == "side":
        step.set(who, side=kinds.SIDE.read(value, state, {}))
        step.tell(facts.SideChanged(who.who, who.side))
    elif key == "name":
        _rename(step, who, value)
    elif key == "initiative":
        step.set(who, initiative=_INITIATIVE.read(value, state, {}))
        step.tell(facts.FigureSet(who.who, key, value))
    elif key in _OPENING:
        raise Refusal("usage", f"{key} only says how {who.name} enters the fight. Use {_OPENING[key]}.")
    else:
        from srtui.fight import schema

        path = key.split(".")
        _replace_block(step, who, schema.edited(state, who.block, path, value))
        step.tell(facts.FigureSet(who.who, key, value))
        state.system.figure_set(step, who, path)


def _rename(step: AnyStep, who: Combatant, name: str) -> None:
    if not name:
        raise Refusal("usage", "Expected a name.")
    step.tell(facts.FigureSet(who.who, "name", name))
    step.set(who, name=name, renamed=True)
    if not who.disguised:
        sightings.rename(step, who)


def _replace_block(step: AnyStep, who: Combatant, block: Block) -> None:
    new_alias = block.get("alias") != who.block.get("alias")
    wounded = step.state.system.status_by_wounds(who)
    step.set(who, block=block)
    if new_alias:
        step.set(who, identified=False)
        sightings.rename(step, who)
    if who.status in (UP, DYING) and (status := step.state.system.status_by_wounds(who)) != wounded:
        roster.set_status(step, who, status)


def as_newcomer(block: Block, hidden: bool) -> Block:
    """A template's stat block for a copy that joins now."""
    return {key: value for key, value in block.items() if key != "arrives"} | (
        {"hidden": True} if hidden else {}
    )


def made_up(state: AnyState, name: str, figures: str) -> Block:
    from srtui.fight import schema

    thug: dict[str, str] = state.system.thug_figures
    given = figures.split()
    if len(given) > len(thug):
        raise Refusal("usage", f"Expected at most {len(thug)} figures: {', '.join(thug)}.")
    values = [*given, *list(thug.values())[len(given) :]]
    return schema.read_block(state, {"name": clean(name), **state.system.thug(*values)})


def reload(step: AnyStep, new: Encounter) -> None:
    """Take in the files as they are now. A block that they haven't changed keeps what the GM has `set`."""
    state, old = step.state, step.state.encounter
    if new.system != old.system:
        raise Refusal("other-game", f"The file now names another game. This fight is {state.system.title}.")
    places = _matching_entrants(old, new)
    new = _remembering(old, new, places)
    blocks, missing = {}, []
    for who in state.combatants.values():
        if who.entrant is not None and who.entrant in places:
            before, now = old.entrants[who.entrant].block, new.entrants[places[who.entrant]].block
        elif who.creature in new.creatures and who.creature in old.creatures:
            before, now = old.creatures[who.creature], new.creatures[who.creature]
        else:
            missing += [who.name] if who.entrant is not None or who.creature else []
            continue
        if now != before:
            blocks[who.id] = now
    _check_unchanged(state, new, blocks)
    # Old and new stat blocks stand side by side for a moment, so both books' definitions must too.
    step.set(state, encounter=replace(new, book=_both_books(old.book, new.book)))
    for who in state.combatants.values():
        step.set(who, entrant=None if who.entrant is None else places.get(who.entrant))
        if who.id in blocks:
            _replace_block(step, who, blocks[who.id])
    step.set(state, encounter=new)
    step.unsettled = True
    step.tell(facts.Reloaded([state.combatants[name].name for name in blocks], missing))


def _remembering(old: Encounter, new: Encounter, places: dict[int, int]) -> Encounter:
    """Carrying on must still tell which values were edited since the fight began."""
    entrants = list(new.entrants)
    for was, now in places.items():
        if (first := old.entrants[was].first or old.entrants[was].block) != entrants[now].block:
            entrants[now] = replace(entrants[now], first=first)
    return replace(new, entrants=tuple(entrants))


def _both_books(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {key: old.get(key, {}) | part if isinstance(part, dict) else part for key, part in new.items()}


def _check_unchanged(state: AnyState, new: Encounter, changed: dict[str, Block]) -> None:
    """A stat block that stays as it is may rely on a definition that the files have dropped."""
    model = state.system.schema()[1]
    for who in state.combatants.values():
        if who.id not in changed:
            for fault in model.model_validate(who.block).faults(new.book):
                if not fault.warning:
                    raise Refusal("bad-file", f"{who.name} no longer fits the files: {fault.message}")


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
