"""What an attack, a special, an item or a table's row does. The fields are the keys of the file."""

from collections.abc import Collection, Iterator
from typing import Literal, Self

from srtui.engine.facts import lasting_for
from srtui.records import frozen
from srtui.text.words import slug, spaced

Moment = Literal["use", "turn", "turn-end", "round", "hit", "hurt", "half", "down", "attacked"]
ROLES = ("target", "self", "attacker", "allies", "foes")


@frozen(kw_only=True)
class Effect:
    """A game's tables may extend it with kinds of their own, which its `Interpreter` carries out."""

    to: str = ""
    damage: str = ""
    type: str = ""
    heal: str = ""
    fatigue: int | str = 0
    condition: str = ""
    level: int | str = 0
    turns: int | str | None = None
    rounds: int | str | None = None
    until: str = ""
    tied: bool = False
    clear: tuple[str, ...] = ()
    push: int = 0
    block: str = ""
    add: str = ""
    count: int | str = 1
    say: str = ""
    ask: str = ""
    save: str = ""
    dc: int | None = None
    half: bool = False
    success: tuple[Self, ...] = ()
    failure: tuple[Self, ...] = ()
    unless: str = ""
    instead: tuple[Self, ...] = ()

    @property
    def touches(self) -> bool:
        """Whether it does anything to a combatant."""
        return self != type(self)(to=self.to, add=self.add, count=self.count, say=self.say, ask=self.ask)

    @property
    def hostile(self) -> bool:
        return bool(self.save or self.damage or self.fatigue or self.push)

    def barred_by(self, immune: Collection[str]) -> str:
        """The immunity, if any, by which it passes over someone altogether."""
        if self.unless in immune:
            return self.unless
        does_more = self.damage or self.heal or self.fatigue or self.push or self.failure
        return self.condition if self.condition in immune and not does_more else ""

    def every(self) -> Iterator[Self]:
        """Itself, and all that could follow from it."""
        yield self
        for effect in (*self.success, *self.failure, *self.instead):
            yield from effect.every()


@frozen(kw_only=True)
class WithEffects:
    """An attack, a spell or the like."""

    text: str = ""
    effects: tuple[Effect, ...] = ()

    @property
    def aimed(self) -> list[Effect]:
        """The effects that fall on whoever is named."""
        return [effect for effect in self.effects if effect.touches and effect.to in ("", "target")]

    @property
    def needs_a_target(self) -> bool:
        return any(effect.to == "target" for effect in self.effects)

    @property
    def sweeps(self) -> bool:
        """Whether it falls on all foes, named or not."""
        return any(effect.to == "foes" for effect in self.effects)


@frozen(kw_only=True)
class Special(WithEffects):
    name: str
    on: Moment = "use"
    uses: int | None = None
    recharge: int | None = None

    @property
    def id(self) -> str:
        return slug(self.name)

    @property
    def limit(self) -> int | None:
        return 1 if self.recharge else self.uses

    @property
    def text_is_open(self) -> bool:
        """Whether players may read it of a party member. An item's, or a trigger's, may be a curse."""
        return self.on in ("use", "attacked") and not isinstance(self, Item)


@frozen(kw_only=True)
class Item(Special):
    count: int = 1

    @property
    def used_up(self) -> bool:
        """Whether using it takes one away. One with uses of its own, or that works by itself, stays."""
        return self.limit is None and self.on in ("use", "attacked")


@frozen
class TimedCondition:
    """An entry of `conditions = [...]`, the short way to list effects that only give conditions."""

    name: str
    turns: int | None = None
    rounds: int | None = None

    def __str__(self) -> str:
        return spaced(self.name) + lasting_for(self.turns, self.rounds)

    @property
    def effect(self) -> Effect:
        return Effect(condition=self.name, turns=self.turns, rounds=self.rounds)
