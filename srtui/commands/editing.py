"""Changing stat blocks in a running fight: `set`, and combatants made up on the spot."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol

from srtui.commands import arguments
from srtui.commands.grammar import Args, WordType
from srtui.engine import facts, roster, sightings
from srtui.engine.encounter import SIDES, RawStatBlock
from srtui.engine.state import DYING, STATUSES, UP, AnyState, C_contra, Combatant, S_contra
from srtui.engine.step import AnyStep, Step
from srtui.errors import Refusal
from srtui.text.words import clean, nearest, quoted, slug

if TYPE_CHECKING:
    from srtui.schema.encounter import EncounterSchema, StatBlockSchema
_STATUS = arguments.one_of("STATUS", "status", STATUSES)
_INITIATIVE = arguments.number(-99, 99)
# These only say how a combatant enters the fight. A command changes what they stand for.
_OPENING = {
    "count": "add and remove",
    "hidden": "hide and reveal",
    "surprised": "surprise",
    "conditions": "condition and clear",
    "from": "add",
}


class Schemas(NamedTuple):
    encounter: "type[EncounterSchema]"
    stat_block: "type[StatBlockSchema]"


class Editing(Protocol[S_contra, C_contra]):
    """How a game's stat blocks are checked, made up and changed."""

    thug_figures: ClassVar[Mapping[str, str]]
    """The few numbers that `improvise` takes, each with a plain thug's value."""

    @abstractmethod
    def schemas(self) -> Schemas:
        """Import them here: a saved fight opens without pydantic."""

    @abstractmethod
    def thug(self, *figures: str) -> dict[str, object]:
        """A stat block, as a file would give it, from values for `thug_figures`."""

    def take_block(self, step: Step[S_contra], who: C_contra, block: RawStatBlock) -> None:
        """Its stat block has been `set` or reloaded."""
        step.set(who, block=block)

    def figure_set(self, step: Step[S_contra], who: C_contra, path: Sequence[str]) -> None:
        """The GM has `set` this key. If it is a starting value, such as wounds, make it the present one."""
        return


def by_key(value: Any) -> dict[str, Any] | None:
    """A table, or a list whose items go by their names, such as attacks."""
    if isinstance(value, list) and all(isinstance(item, dict) and "name" in item for item in value):
        named = {slug(item["name"]): item for item in value}
        return named if len(named) == len(value) else None
    return value if isinstance(value, dict) else None


def _paths(block: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in block.items():
        if value != [] and (table := by_key(value)) is not None:
            yield from _paths(table, f"{prefix}{key}.")
        elif key not in _OPENING:
            yield prefix + key


def _values(state: AnyState, args: Args) -> Iterable[str]:
    if args["key"] == "status":
        return STATUSES
    return SIDES if args["key"] == "side" else ()


KEY = WordType(
    "KEY",
    lambda word, state, args: ".".join(map(slug, word.split("."))),
    lambda state, args: ["status", "side", "initiative", *_paths(args["who"].block)],
)
VALUE = WordType("VALUE", arguments.TEXT.read, _values)


def set_figure(step: AnyStep, who: Combatant, key: str, value: str) -> None:
    state = step.state
    if key == "status":
        roster.set_status(step, who, _STATUS.read(value, state, {}))
    elif key == "side":
        step.set(who, side=arguments.SIDE.read(value, state, {}))
        step.tell(facts.SideChanged(who.mention, who.side))
    elif key == "name":
        _rename(step, who, value)
    elif key == "initiative":
        step.set(who, initiative=_INITIATIVE.read(value, state, {}))
        step.tell(facts.FigureSet(who.mention, key, value))
    elif key in _OPENING:
        raise Refusal("usage", f"{key} only says how {who.name} enters the fight. Use {_OPENING[key]}.")
    else:
        from srtui.schema import revising

        path, known = key.split("."), revising.warnings(state, who.block)
        replace_block(step, who, revising.edited(state, who.block, path, value))
        step.tell(facts.FigureSet(who.mention, key, value))
        state.system.figure_set(step, who, path)
        for warning in revising.warnings(state, who.block):
            if warning not in known:
                step.tell(facts.Warned(warning))


def check_named(who: Combatant, what: str, names: Iterable[str], known: Collection[str]) -> None:
    """A file only gets a warning for a name that matches nothing, since it may outlive what it named."""
    for name in names:
        if name not in known:
            raise Refusal(
                "unknown-key", f"{who.name} has no {what} called {quoted(name)}.{nearest(name, known)}"
            )


def _rename(step: AnyStep, who: Combatant, name: str) -> None:
    if not name:
        raise Refusal("usage", "Expected a name.")
    step.tell(facts.FigureSet(who.mention, "name", name))
    step.set(who, name=name, renamed=True)
    if not who.disguised:
        sightings.rename(step, who)


def replace_block(step: AnyStep, who: Combatant, block: RawStatBlock) -> None:
    alias, wounded = who.sheet.alias, step.state.system.status_by_wounds(who)
    step.state.system.take_block(step, who, block)
    if who.sheet.alias != alias:
        step.set(who, identified=False)
        sightings.rename(step, who)
    if who.status in (UP, DYING) and (status := step.state.system.status_by_wounds(who)) != wounded:
        roster.set_status(step, who, status)


def as_newcomer(block: RawStatBlock, hidden: bool) -> RawStatBlock:
    """A template's stat block for a copy that joins now."""
    newcomer = block | {"hidden": hidden or block["hidden"]}
    newcomer.pop("arrives", None)
    return newcomer


def made_up(state: AnyState, name: str, figures: str) -> RawStatBlock:
    from srtui.schema import revising

    thug = state.system.thug_figures
    given = figures.split()
    if len(given) > len(thug):
        raise Refusal("usage", f"Expected at most {len(thug)} figures: {', '.join(thug)}.")
    values = [*given, *list(thug.values())[len(given) :]]
    return revising.read_block(state, {"name": clean(name), **state.system.thug(*values)})
