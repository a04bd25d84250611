"""What a fight has changed about each member of the party."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from srtui.engine.encounter import PARTY, Entrant, RawStatBlock
from srtui.engine.state import DEAD, AnyState, Combatant
from srtui.files.belongings import ITEMS, RawItem, by_id
from srtui.files.tree import lookup
from srtui.records import frozen
from srtui.text.words import slug, spaced

Key = tuple[str, ...]
Values = dict[Key, Any]


@frozen
class Member:
    id: str
    name: str
    dead: bool
    entrant: Entrant | None
    start: object
    """Its stat block when the fight began."""
    carried: Values
    """What its game carries on."""
    uncarried: dict[Key, tuple[Any, Any]]
    """What else was changed in the fight, as with `set`: from and to."""
    items: dict[str, RawItem]
    """What each of its items is, by id. Their counts are among `carried`."""
    came_with: object
    """Its stat block as read at the latest change of scene or since. None before the first."""

    def taken_up(self, block: RawStatBlock, written: Values) -> Values:
        """The edits in its file that play has gone on from. Left alone, they would bar every later carry."""
        if self.came_with is None:
            return {}
        found = {}
        for key, result in self.carried.items():
            now, before = value_in(block, key), written.get(key, value_in(self.start, key))
            # Where play has nothing new to say, the edit stands.
            both_moved = now is not None and not same(now, before) and not same(result, before)
            if both_moved and same(now, value_in(self.came_with, key)):
                found[key] = now
        return found

    def results(self, written: Values) -> Values:
        """What its file should hold. A value that was written and has since gone must be taken back."""
        gone = {key: value_in(self.start, key) or type(value)() for key, value in written.items()}
        return self.carried | {key: value for key, value in gone.items() if key not in self.carried}

    def not_carried(self, written: Values) -> dict[Key, tuple[Any, Any]]:
        """Its stat block in play lacks what carries wrote, which is no change."""
        return {key: pair for key, pair in self.uncarried.items() if key not in written}

    def changes(self, written: Values) -> list[str]:
        """Each from where the last carry left it, if it has moved since, or else from the fight's start."""
        moves = {}
        for key, result in self.results(written).items():
            moved = key in written and not same(written[key], result)
            moves[key] = written[key] if moved else value_in(self.start, key), result
        pairs = (moves | self.not_carried(written)).items()
        return [
            f"{self.label(key)} {shown(old)} → {shown(new)}"
            for key, (old, new) in pairs
            if not same(old, new)
        ]

    def label(self, key: Key) -> str:
        if not is_item(key):
            return " ".join(key).replace("_", " ")
        name: str = self.items[key[1]]["name"] if key[1] in self.items else spaced(key[1])
        return name[0].upper() + name[1:]


def is_item(key: Key) -> bool:
    return key[:-1] == (ITEMS,)


def value_in(block: object, key: Key) -> Any:
    """A carried value as a stat block has it. Of an item or a use that it doesn't list, there are 0."""
    if is_item(key):
        return by_id(block).get(key[1], {"count": 0})["count"]
    return (lookup(block, key) or 0) if key[0] == "uses_spent" else lookup(block, key)


def of(state: AnyState) -> Iterator[Member]:
    who: Combatant
    for who in state.combatants.values():
        entrant = None if who.entrant is None else state.encounter.entrants[who.entrant]
        if who.side == PARTY or (entrant and entrant.side == PARTY):
            carried: Values = state.system.carried(state, who)
            played = _up_to_date(state, who.block)
            filed = _up_to_date(state, entrant.block) if entrant else played
            start = _up_to_date(state, entrant.first) if entrant and entrant.first else filed
            # One that `set` has taken off the list has gone.
            items = {key: item | {"count": 0} for key, item in by_id(filed).items()}
            items |= by_id({ITEMS: carried.pop((ITEMS,))})
            carried |= {(ITEMS, key): item["count"] for key, item in items.items()}
            uncarried = _uncarried(who, filed, played, carried) if entrant else {}
            dead, came_with = who.status == DEAD, filed if state.visits else None
            yield Member(who.id, who.name, dead, entrant, start, carried, uncarried, items, came_with)


def _up_to_date(state: AnyState, block: RawStatBlock) -> RawStatBlock:
    """One that an earlier release saved lacks the newer keys, and their defaults are no changes."""
    try:
        return state.system.schemas().stat_block.model_validate(block).block()
    except ValidationError:
        return block


def _uncarried(
    who: Combatant, before: RawStatBlock, now: RawStatBlock, carried: Values
) -> dict[Key, tuple[Any, Any]]:
    filed, played = figures(before), figures(now)
    if who.renamed:
        played["name",] = who.name
    kept = by_id(before).keys() & by_id(now).keys()

    def is_carried(key: Key) -> bool:
        """An item's count is, and so is all of a new one."""
        return key in carried or (key[0] == ITEMS and (key[1] not in kept or key[2:] == ("count",)))

    pairs = {key: (filed.get(key), played.get(key)) for key in filed | played if not is_carried(key)}
    return {key: pair for key, pair in pairs.items() if not same(*pair)}


def figures(data: Any, key: Key = ()) -> Values:
    """A stat block's values by the keys that `set` takes: an attack or the like goes by its name."""
    if data and isinstance(data, list) and all(isinstance(item, dict) for item in data):
        data = {slug(str(item.get("name", at))): item for at, item in enumerate(data, 1)}
    if not isinstance(data, dict):
        return {} if data == [] else {key: data}
    return {path: value for name, item in data.items() for path, value in figures(item, (*key, name)).items()}


def same(one: Any, other: Any) -> bool:
    if isinstance(one, list) and isinstance(other, list):
        return {slug(str(item)) for item in one} == {slug(str(item)) for item in other}
    return bool(one == other)


def shown(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(spaced(str(item)) for item in value) or "none"
    if isinstance(value, bool):
        return str(value).lower()
    return "none" if value is None else str(value)
