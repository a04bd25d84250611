"""Effects, specials and items in a file. A game extends `EffectSchema`, and gives the rest that class."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import BeforeValidator, model_validator

from srtui.commands import routines
from srtui.errors import Refusal
from srtui.mechanics.effects.effect import ROLES, Moment
from srtui.schema import encounter as shared
from srtui.schema.encounter import Defined, Fault, Path, Schema, namesakes, undefined
from srtui.schema.values import (
    Count,
    DiceText,
    Flag,
    Name,
    Natural,
    Positive,
    PositiveOrDice,
    Prose,
    Ref,
    Text,
    Whole,
    dice_text,
    keyword,
    within,
)
from srtui.text.words import listed, nearest, quoted, slug

_DURATIONS = ("turns", "rounds", "until")


def _block(value: Any) -> Any:
    return slug(value) if isinstance(value, str) and slug(value) in ("all", "half") else dice_text(value)


def _names(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _of_the_lair(path: Path, top: Schema) -> bool:
    return isinstance(top, shared.EncounterSchema) and path[0] == "specials"


class EffectSchema(Schema):
    """A game narrows `save` to its own words."""

    synonyms = {"tn": "dc", "ds": "dc", "check": "save", "who": "to"}
    shorthand = "condition"
    doing: ClassVar[Sequence[str]] = (
        "damage",
        "heal",
        "fatigue",
        "condition",
        "clear",
        "push",
        "add",
        "say",
        "block",
        "ask",
    )
    """The keys that say what it does."""
    goes_with: ClassVar[Mapping[str, Sequence[str]]] = {
        **dict.fromkeys((*_DURATIONS, "level", "tied"), ("condition",)),
        **dict.fromkeys(("dc", "half", "success", "failure"), ("save",)),
        "type": ("damage",),
        "count": ("add",),
    }
    has_fatigue: ClassVar[bool] = False

    to: Ref | None = None
    damage: DiceText | None = None
    type: Ref | None = None
    heal: DiceText | None = None
    fatigue: PositiveOrDice | None = None
    condition: Ref | None = None
    level: PositiveOrDice | None = None
    turns: PositiveOrDice | None = None
    rounds: PositiveOrDice | None = None
    until: Annotated[Literal["self", "attacker", "target"], BeforeValidator(keyword)] | None = None
    tied: Flag | None = None
    clear: Annotated[list[Ref], BeforeValidator(_names, json_schema_input_type=str | list[str])] | None = None
    push: Annotated[Whole, within(1, 99)] | None = None
    block: Annotated[str, BeforeValidator(_block, json_schema_input_type=str | int)] | None = None
    add: Ref | None = None
    count: Count | None = None
    say: Name | None = None
    ask: Name | None = None
    save: Ref | None = None
    dc: Positive | None = None
    half: Flag | None = None
    success: list[Self] | None = None
    failure: list[Self] | None = None
    unless: Ref | None = None
    instead: list[Self] | None = None

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        given = [key for key, value in self if value]
        if not set(given) & {*self.doing, "save"} or (
            self.save and not set(given) & {*self.doing, "success", "failure"}
        ):
            raise ValueError(f"expected what the effect does: {listed(self.doing, most=20)}")
        for key in given:
            if key in self.goes_with and not set(given) & set(self.goes_with[key]):
                raise ValueError(f"{key} goes only with {listed(self.goes_with[key])}")
        if len(set(given) & set(_DURATIONS)) > 1:
            raise ValueError(f"give only one of {listed(_DURATIONS, 'and')}")
        if self.half and not self.damage:
            raise ValueError("half goes only with damage")
        return self

    def faults_at(self, path: Path, top: Schema, defined: Defined) -> Iterator[Fault]:
        if self.fatigue and not self.has_fatigue:
            yield Fault((*path, "fatigue"), "This game has no Fatigue. Expected damage, or a condition.")
        yield from undefined((*path, "add"), "creature", self.add, defined.creatures)
        lair = _of_the_lair(path, top)
        if self.to and not lair and self.to not in ROLES:
            yield Fault(
                (*path, "to"),
                f"to: expected {listed(ROLES)}, not {quoted(self.to)}.{nearest(self.to, ROLES)}",
            )
        if self.to in ROLES[1:] and lair:
            yield Fault(
                (*path, "to"), "to: for the encounter's own special, expected party, enemies or a name."
            )
        known = defined.conditions
        for key, name in (("condition", self.condition), *(("clear", name) for name in self.clear or ())):
            if name and name not in known and (hint := nearest(name, known)):
                yield Fault(
                    (*path, key), f"{quoted(name)} isn't defined, so it is a plain label.{hint}", True, name
                )
        if self.level and not known.get(self.condition or "", {}).get("leveled"):
            yield Fault(
                (*path, "level"),
                f"{quoted(self.condition or '')} has no levels. Define it with leveled = true.",
            )


E = TypeVar("E", bound=EffectSchema)


class WithEffectsSchema(Schema, Generic[E]):
    text: Prose = ""
    effects: list[E] = []

    def faults_at(self, path: Path, top: Schema, defined: Defined) -> Iterator[Fault]:
        if self.effects and getattr(self, "on", None) != "attacked":
            for place, effect in self.tables(path):
                if isinstance(effect, EffectSchema) and effect.block:
                    yield Fault((*place, "block"), 'block is for a reaction: a special with on = "attacked".')


class SpecialSchema(WithEffectsSchema[E], Generic[E]):
    name: Name
    on: Annotated[Moment, BeforeValidator(keyword)] = "use"
    uses: Positive | None = None
    recharge: Annotated[Whole, within(1, 6)] | None = None

    @model_validator(mode="after")
    def _one_limit(self) -> Self:
        if self.uses and self.recharge:
            raise ValueError("give uses or recharge, but not both")
        if self.on != "use" and not self.effects and not self.text:
            raise ValueError(f'on = "{self.on}" needs effects, or text to remind you with')
        return self

    def faults_at(self, path: Path, top: Schema, defined: Defined) -> Iterator[Fault]:
        yield from super().faults_at(path, top, defined)
        if self.on not in ("use", "hit") and not _of_the_lair(path, top):
            for at, effect in enumerate(self.effects):
                if effect.save and not effect.to:
                    message = f'{self.name} falls on its owner. Say whom it is for, as in to = "foes".'
                    yield Fault((*path, "effects", at), message, warning=True)


class ItemSchema(SpecialSchema[E], Generic[E]):
    shorthand = "name"
    count: Natural = 1


class StatBlockSchema(shared.StatBlockSchema, Generic[E]):
    specials: list[SpecialSchema[E]] = []
    items: list[ItemSchema[E]] = []
    loot: list[ItemSchema[E]] = []
    uses_spent: dict[Ref, Natural] = {}
    xp: Natural = 0
    routine: Text = ""
    immune: list[Ref] = []

    def attack_faults(self, names: Sequence[str]) -> Iterator[Fault]:
        yield from namesakes("attacks", names, f"{self.name}'s attacks")
        try:
            routines.read(self.routine, list(map(slug, names)))
        except Refusal as refusal:
            yield Fault(("routine",), f'routine: {refusal} Write it like "2 claw and 1 bite or 1 tail".')

    def faults(self, book: Mapping[str, Any]) -> Iterator[Fault]:
        names, whose = [each.name for each in self.specials], f"{self.name}'s specials and items"
        yield from namesakes("specials", names, whose)
        yield from namesakes("items", [each.name for each in self.items], whose, taken=names)
        yield from namesakes("loot", [each.name for each in self.loot], f"the items in {self.name}'s loot")
        limited = [slug(each.name) for each in (*self.specials, *self.items) if each.uses or each.recharge]
        for name in self.uses_spent:
            if name not in limited:
                message = (
                    f"{self.name} has no special with uses called {quoted(name)}.{nearest(name, limited)}"
                )
                yield Fault(("uses_spent", name), message, warning=True)


class EncounterSchema(shared.EncounterSchema, Generic[E]):
    specials: list[SpecialSchema[E]] = []
    loot: list[ItemSchema[E]] = []
    xp: Natural = 0

    def faults(self) -> Iterator[Fault]:
        yield from namesakes("loot", [each.name for each in self.loot], "the items in the encounter's loot")
        yield from namesakes("specials", [each.name for each in self.specials], "the encounter's specials")
        for at, special in enumerate(self.specials):
            if special.on not in ("use", "round"):
                yield Fault(
                    ("specials", at, "on"), 'on: for the encounter\'s own special, expected "round" or "use".'
                )
