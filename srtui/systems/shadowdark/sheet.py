"""A stat block as the rules read it."""

from collections.abc import Callable, Sequence
from dataclasses import field, replace
from functools import cached_property

from srtui.commands import routines
from srtui.dice.expression import Expression
from srtui.dice.throw import Throw
from srtui.mechanics.effects.effect import Effect, WithEffects
from srtui.mechanics.health.state import HealthSheet
from srtui.mechanics.map.board import Reach
from srtui.records import frozen, mutable
from srtui.systems.shadowdark import distances, terms
from srtui.systems.shadowdark.rulebook import Row, Rulebook, row_at
from srtui.text.words import listed, signed, slug, spaced

_LIMBS = {"both": ("left", "right"), "none": ()}


def _each(effects: Sequence[Effect], change: Callable[[Effect], Effect]) -> tuple[Effect, ...]:
    return tuple(
        replace(
            change(effect),
            success=_each(effect.success, change),
            failure=_each(effect.failure, change),
            instead=_each(effect.instead, change),
        )
        for effect in effects
    )


def _from_magic(effects: Sequence[Effect]) -> tuple[Effect, ...]:
    def enchant(effect: Effect) -> Effect:
        if not effect.damage or terms.MAGIC in terms.type_words(effect.type):
            return effect
        return replace(effect, type=f"{terms.MAGIC}-{effect.type}".strip("-"))

    return _each(effects, enchant)


@frozen
class Spell(WithEffects):
    name: str
    tier: int
    ability: str
    bonus: int | None = None
    focus: bool = False
    range: str = ""

    def __post_init__(self) -> None:
        vars(self).update(effects=_from_magic(self.effects))

    @property
    def id(self) -> str:
        return slug(self.name)

    @property
    def extent(self) -> Reach:
        return distances.RANGES[self.range or "far"]

    @property
    def dc(self) -> int:
        return terms.SPELL_DC + self.tier

    @property
    def priestly(self) -> bool:
        return self.ability == "wis"

    @property
    def counts_as(self) -> tuple[str, ...]:
        return "checks", "spells", self.ability

    @property
    def every_effect(self) -> list[Effect]:
        return [each for effect in self.effects for each in effect.every()]

    def with_each(self, change: Callable[[Effect], Effect]) -> "Spell":
        return replace(self, effects=_each(self.effects, change))


@frozen
class Attack(WithEffects):
    name: str
    bonus: int
    damage: Expression
    type: str
    range: str
    hand: str
    per_turn: int

    def __post_init__(self) -> None:
        if terms.MAGIC in terms.type_words(self.type):
            vars(self).update(effects=_from_magic(self.effects))

    @cached_property
    def counts_as(self) -> tuple[str, ...]:
        """The words by which a condition can give it advantage or disadvantage."""
        return "attacks", "melee" if self.range == "close" else "ranged", *_LIMBS.get(self.hand, (self.hand,))

    @property
    def extent(self) -> Reach:
        return distances.RANGES[self.range]

    @cached_property
    def figures(self) -> str:
        return signed(self.bonus) if self.harmless else f"{signed(self.bonus)} {self.damage}"

    @cached_property
    def damage_text(self) -> str:
        return str(self.damage)

    @cached_property
    def harmless(self) -> bool:
        return bool(self.effects or self.text) and not self.damage.highest

    @cached_property
    def is_plain(self) -> bool:
        """Whether its damage is all its faces added up, and the modifier."""
        return all(sign > 0 and isinstance(t, Throw) and not t.selector for sign, t in self.damage.terms)

    @property
    def maximum(self) -> int:
        """Of its dice alone, if it is plain."""
        return self.damage.highest - self.damage.bonus

    def multiplied(self, times: int) -> int:
        """Only the dice are multiplied, even where the modifier stands in brackets with them."""
        return self.dealt(self.damage.times(times).highest)

    def with_more_dice(self, count: int) -> "Attack":
        """Of the kind that its damage starts with."""
        return replace(self, damage=self.damage + Expression.of((count, self.damage.throws[0].sides)))

    def dealt(self, total: int) -> int:
        return max(1 if self.damage.terms else 0, total)


@mutable(kw_only=True)
class CharacterSheet(HealthSheet):
    ac: int
    named: bool
    luck: int
    speed: str
    abilities: dict[str, int]
    injuries: dict[str, int]
    attacks: dict[str, Attack]
    body: str
    parts: dict[str, str]
    mods: dict[str, int] = field(default_factory=dict)
    level: int | None = None
    alignment: str | None = None
    spells: dict[str, Spell] = field(default_factory=dict)
    lost_spells: tuple[str, ...] = ()
    penance: tuple[str, ...] = ()
    spell_dc: int = 0
    backstab: bool | int = False
    """True for a thief's, which grows with its level; or else the number of dice."""
    only_damaged_by: frozenset[str] = frozenset()

    @property
    def backstab_dice(self) -> int:
        return 1 + (self.level or 1) // 2 if isinstance(self.backstab, bool) else self.backstab

    def _proof_against(self, kind: str) -> bool:
        """Damage with no type is the GM's own, and lands."""
        return bool(self.only_damaged_by and kind) and self.only_damaged_by.isdisjoint(terms.type_words(kind))

    def _listed_as(self, kind: str) -> str:
        """The word that decides, for a type such as "magic fire"."""
        words = (kind, *terms.type_words(kind))
        lists = (self.immune, self.vulnerable, self.resist)
        return next((word for names in lists for word in words if word in names), kind)

    def taken(self, damage: int, kind: str) -> int:
        if not (self.immune or self.resist or self.vulnerable or self.only_damaged_by):
            return damage
        return 0 if self._proof_against(kind) else super().taken(damage, self._listed_as(kind))

    def protection(self, kind: str) -> str:
        if self._proof_against(kind):
            return f"only damaged by {listed(map(spaced, sorted(self.only_damaged_by)))}"
        return super().protection(self._listed_as(kind))

    def unharmed_by(self, kind: str) -> bool:
        return self._proof_against(kind) or self._listed_as(kind) in self.immune

    @cached_property
    def turn_choices(self) -> list[list[Attack]]:
        choices = routines.choices(self.routine, {key: each.per_turn for key, each in self.attacks.items()})
        return [[self.attacks[key] for key in blows] for blows in choices]

    def score(self, ability: str) -> int:
        """A stated modifier stands for a score, so that an injury has something to lower."""
        score = self.abilities.get(ability, self.abilities["default"])
        if ability in self.mods and self.mods[ability] != terms.uncapped_modifier(score):
            return 10 + 2 * self.mods[ability]
        return score

    def body_part(self, rules: Rulebook, face: int) -> Row:
        # A reload may take away the body map of a creature that was made up in play.
        part = row_at(rules.bodies.get(self.body, rules.bodies[terms.HUMANOID]), face)
        return replace(part, name=self.parts.get(slug(part.name), part.name))
