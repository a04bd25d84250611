"""The tables that every game's files have. What the engine gets is a model's `dump()`: plain, tidy data."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from inspect import get_annotations
from typing import Annotated, Any, ClassVar, NamedTuple, Self, cast

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from srtui.engine.encounter import Entrant, RawStatBlock
from srtui.engine.sheet import Tactic
from srtui.schema.values import Count, Flag, Name, NaturalOrDice, Positive, Prose, Ref, Text, keyword
from srtui.text.words import listed, nearest, quoted, slug

Path = tuple[str | int, ...]


class Fault(NamedTuple):
    """Something wrong that no single value shows, and the key at which to report it."""

    path: Path
    message: str
    warning: bool = False
    misses: str = ""
    """The name that it can't find. If that was left out for a mistake of its own, this isn't reported."""


class Defined(NamedTuple):
    """What a table may refer to, wherever in the encounter's files that is defined."""

    creatures: Collection[str]
    conditions: Mapping[str, Mapping[str, Any]]


def no_items() -> list[Any]:
    """Not `list` itself, whose signature pydantic is slow to look up."""
    return []


def no_keys() -> dict[str, Any]:
    return {}


class Schema(BaseModel):
    """A TOML table with fixed keys, in any letter case, and with spaces or hyphens for underscores."""

    model_config = ConfigDict(extra="forbid", defer_build=True)
    synonyms: ClassVar[Mapping[str, str]] = {}
    """Other spellings of its keys."""
    shorthand: ClassVar[str] = ""
    """The key that a lone value stands for, as `armor = 2` does for `armor = { default = 2 }`."""
    merges: ClassVar[bool] = True
    """Whether it is laid over a template's table key by key. If not, it replaces that table."""

    def __init_subclass__(cls) -> None:
        """pydantic would deep-copy each `[]` and `{}` for every stat block that leaves the key out."""
        super().__init_subclass__()
        for key in get_annotations(cls):
            if (default := vars(cls).get(key)) in ([], {}):
                setattr(cls, key, Field(default_factory=no_items if default == [] else no_keys))

    @classmethod
    def model_rebuild(cls, **options: Any) -> bool | None:
        """pydantic would build a generic model as a game fills it in, though only the game's is ever used."""
        return None if cls.__pydantic_generic_metadata__["parameters"] else super().model_rebuild(**options)

    @classmethod
    @lru_cache(maxsize=4096)
    def key(cls, typed: str) -> str:
        key = slug(typed).replace("-", "_")
        return cls.synonyms.get(key, key)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return {cls.shorthand: data} if cls.shorthand else data
        return dict(zip(map(cls.key, data), data.values(), strict=True))

    def dump(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True, exclude_none=True)

    @classmethod
    def blank(cls) -> dict[str, Any]:
        """The dump of one with no keys given, without the cost of building its validator."""
        given = ((key, value) for key, value in cls.model_construct() if value is not None)
        return {key: value.dump() if isinstance(value, Schema) else value for key, value in given}

    def tables(self, path: Path = ()) -> "list[tuple[Path, Schema]]":
        """Itself, and every table within it."""
        found: list[tuple[Path, Schema]] = [(path, self)]
        _gather(vars(self).items(), path, found)
        return found

    def faults_at(self, path: Path, top: "Schema", defined: Defined) -> Iterator[Fault]:
        """What is wrong with it where it stands, within a stat block or an encounter."""
        return iter(())

    def faults_within(self, defined: Defined) -> Iterator[Fault]:
        for path, table in self.tables():
            yield from table.faults_at(path, self, defined)


def _gather(parts: Iterable[tuple[str | int, Any]], path: Path, found: list[tuple[Path, Schema]]) -> None:
    for key, part in parts:
        # Most are empty or plain, and asking whether something is a model is slow.
        if not part or (kind := type(part)) in (str, int, bool):
            continue
        if kind is list:
            _gather(enumerate(part), (*path, key), found)
        elif kind is dict:
            _gather(part.items(), (*path, key), found)
        elif isinstance(part, Schema):
            found.append(((*path, key), part))
            _gather(vars(part).items(), (*path, key), found)


class Arrival(Schema):
    shorthand = "round"
    merges = False
    round: Positive | None = None
    down: Ref | None = None
    half: Ref | None = None

    @model_validator(mode="after")
    def _one_trigger(self) -> Self:
        if sum(when is not None for when in (self.round, self.down, self.half)) != 1:
            raise ValueError('expected a round, { down = "NAME" } or { half = "NAME" }')
        return self


class Cue(Schema):
    text: Prose
    round: Positive | None = None
    every: Positive | None = None
    down: Ref | None = None
    half: Ref | None = None
    arrives: Ref | None = None
    revealed: Ref | None = None

    @model_validator(mode="after")
    def _one_trigger(self) -> Self:
        moments = (self.round or self.every, self.down, self.half, self.arrives, self.revealed)
        if sum(when is not None for when in moments) != 1:
            raise ValueError("a cue needs exactly one of round, every, down, half, arrives and revealed")
        return self


class ConditionSchema(Schema):
    """A game adds its own figures as whole numbers, directly or in a `modifiers` table."""

    text: Text = ""
    loses_turns: Flag = False
    bleed: NaturalOrDice = 0
    leveled: Flag = False
    carries: Flag = True


class StatBlockSchema(Schema):
    """A combatant or a creature, after its template has been merged in."""

    name: Name
    notes: Prose = ""
    alias: Name | None = None
    count: Count = 1
    hidden: Flag = False
    surprised: Flag = False
    arrives: Arrival | None = None
    conditions: list[Ref] = []
    tactic: Annotated[Tactic, BeforeValidator(keyword)] | None = None

    def block(self) -> RawStatBlock:
        return cast(RawStatBlock, self.dump())

    def faults(self, book: Mapping[str, Any]) -> Iterator[Fault]:
        """What is wrong with it, given the dump of the encounter's `EncounterSchema`."""
        return iter(())

    @classmethod
    def faults_among(
        cls, entrants: Sequence[Entrant], book: Mapping[str, Any]
    ) -> Iterator[tuple[int | None, Fault]]:
        """What is wrong between sound stat blocks, each with its entrant's place, or None for the book."""
        return iter(())


class EncounterSchema(Schema):
    """All that an encounter holds but `system`, `include`, `creatures`, `party` and `enemies`.

    A game adds `rules`, `conditions` (a `dict[Ref, ConditionSchema]`) and tables of its own.
    """

    title: Text = ""
    public_title: Text = ""
    notes: Prose = ""
    read_aloud: Prose = ""
    cues: list[Cue] = []

    def faults(self) -> Iterator[Fault]:
        return iter(())


def undefined(path: Path, what: str, name: str | None, known: Collection[str]) -> Iterator[Fault]:
    """A fault if the name is given, and refers to nothing."""
    if name and name not in known:
        hint = nearest(name, known) or (f" Expected {listed(known)}." if known else "")
        yield Fault(path, f"There is no {what} {quoted(name)}.{hint}", misses=name)


def namesakes(
    key: str, names: Sequence[str], whose: str, field: Path = ("name",), taken: Sequence[str] = ()
) -> Iterator[Fault]:
    """Commands must be able to tell the items of a list apart. `whose` is such as "Kara's attacks"."""
    seen = {"", *map(slug, taken)}
    for at, name in enumerate(map(slug, names)):
        if name in seen:
            yield Fault((key, at, *field), f"Each of {whose} needs a name of its own.")
        seen.add(name)
