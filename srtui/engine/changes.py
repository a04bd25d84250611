"""The state is the fold of changes, and undo is the same fold backwards. Neither runs a rule."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol

from srtui.engine.codec import decode, encode, saved_fields
from srtui.engine.encounter import RawStatBlock
from srtui.engine.sheet import CharacterSheet, Rulebook
from srtui.engine.state import AnyState, Combatant, Condition, S_contra


class Reading(Protocol[S_contra]):
    """How a game reads its files."""

    rulebook: ClassVar[type[Rulebook]] = Rulebook

    @abstractmethod
    def read_sheet(self, state: S_contra, block: RawStatBlock) -> CharacterSheet: ...

    @abstractmethod
    def built_in_conditions(self) -> Mapping[str, Mapping[str, Any]]:
        """In the form of an encounter's `[conditions]`."""


class Change(NamedTuple):
    """One field's old and new value, encoded. Applying it runs no rule, in either direction."""

    who: str
    """A combatant's id, or "" for the fight itself."""
    field: str
    """A saved field, or "" when the whole combatant joins or leaves."""
    old: Any
    new: Any


def inverse(changes: Sequence[Change]) -> list[Change]:
    return [Change(who, name, new, old) for who, name, old, new in reversed(changes)]


def fold(state: AnyState, changes: Iterable[Change]) -> None:
    for who, name, _, new in changes:
        if name:
            owner = state.combatants[who] if who else state
            kind: Any = type(owner)
            put(state, owner, name, decode(saved_fields(kind)[name], new))
        elif new is None:
            del state.combatants[who]
        else:
            seat(state, decode(state.system.combatant, new))


def put(state: AnyState, owner: object, name: str, value: Any) -> None:
    """Set a field, and renew what is derived from it."""
    renewed = name == "encounter" and value is not state.encounter
    setattr(owner, name, value)
    if name == "block" and isinstance(owner, Combatant):
        owner.sheet = sheet_of(state, value)
    elif name == "afflictions":
        state.timed = _any_timed(state.combatants.values())
    elif renewed:
        derive(state)


def _any_timed(bearers: Iterable[Combatant]) -> bool:
    for who in bearers:
        for held in who.afflictions:
            if held.ends or held.until or held.by:
                return True
    return False


def sheet_of(state: AnyState, block: RawStatBlock) -> CharacterSheet:
    """Copies share one, and so do simulated fights."""
    sheets = state.rules.sheets
    if id(block) not in sheets:
        sheets[id(block)] = block, state.system.read_sheet(state, block)
    return sheets[id(block)][1]


def derive(state: AnyState) -> None:
    book: dict[str, Any] = dict(state.encounter.book)
    settings = book.pop("rules", {})
    state.rules = decode(state.system.rulebook, book | settings)
    defined = {**state.system.built_in_conditions(), **state.rules.conditions}
    state.conditions = {name: Condition.of(data) for name, data in defined.items()}
    for who in state.combatants.values():
        who.sheet = sheet_of(state, who.block)


def seat(state: AnyState, who: Combatant) -> None:
    who.sheet = sheet_of(state, who.block)
    state.timed = state.timed or _any_timed([who])
    last = next(reversed(state.combatants.values()), None)
    state.combatants[who.id] = who
    if last and last.serial > who.serial:
        state.combatants = dict(sorted(state.combatants.items(), key=lambda item: item[1].serial))


def snapshot(state: AnyState) -> dict[str, Any]:
    return {"fight": encode(state), "combatants": encode(list(state.combatants.values()))}
