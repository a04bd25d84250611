"""A power and a Realm as the rules read them."""

from collections.abc import Callable
from functools import cached_property

from srtui.mechanics.effects.effect import Effect, TimedCondition, WithEffects
from srtui.mechanics.map.board import Reach
from srtui.records import frozen
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.rules.damage_code import DamageCode, Formula
from srtui.text.words import slug, title

MONITOR = ("fatigue", "damage")


@frozen
class Realm:
    """What a failed die costs one of: a pool that runs down, or a track that fills, perhaps the Monitor's."""

    pool: str = ""
    track: str = ""
    limit: int | None = None

    @cached_property
    def counted(self) -> bool:
        """Whether the caster's `points` mean anything."""
        return slug(self.track) not in MONITOR and self is not ARCANE

    @property
    def price(self) -> str:
        return title(slug(self.track)) if slug(self.track) in MONITOR else self.pool or self.track

    @property
    def wounds(self) -> bool:
        return slug(self.track) == "damage"

    def room(self, points: int, owed: int) -> int:
        """How much of what is owed its pool or track can take. The rest is marked on the Monitor."""
        if not self.counted:
            return 0
        if self.pool:
            return min(owed, points)
        return owed if self.limit is None else max(0, min(owed, self.limit - points))


ARCANE = Realm(track="Drain")
"""Its Drain is marked as Fatigue."""
REALMS = {"arcane": ARCANE, "divine": Realm(pool="Faith")}


@frozen(kw_only=True)
class Power(WithEffects):
    name: str
    level: int
    tn: int | None = None
    skill: str | None = None
    against: str | None = None
    save: str | None = None
    damage: DamageCode | None = None
    heal: Formula | None = None
    conditions: tuple[TimedCondition, ...]
    range: int | None = None
    """In squares; None for as far as the caster can see."""
    radius: int | None = None

    @property
    def id(self) -> str:
        return slug(self.name)

    @property
    def base_tn(self) -> int:
        return terms.POWER_TN + terms.TN_PER_LEVEL * self.level if self.tn is None else self.tn

    @property
    def hostile(self) -> bool:
        return bool(self.against or self.save or self.damage) or any(effect.hostile for effect in self.aimed)

    @property
    def needs_target(self) -> bool:
        return (
            self.hostile or bool(self.heal or self.conditions) or any(e.to == "target" for e in self.effects)
        )

    @cached_property
    def riders(self) -> WithEffects:
        """All that it does besides its own `damage` and `heal`."""
        return WithEffects(effects=(*(condition.effect for condition in self.conditions), *self.effects))

    def healing(self, successes: int) -> int:
        return max(0, self.heal.at(successes)) if self.heal and successes else 0

    def aftermath(self, successes: int) -> list[Effect]:
        """Its `heal` and its `conditions`, which follow its damage on each target."""
        healing = [Effect(heal=str(self.healing(successes)))] if self.heal else []
        return [*healing, *(condition.effect for condition in self.conditions)]

    @property
    def extent(self) -> Reach:
        """To its target, or to the center of its area."""
        return Reach(self.range, ranged=True)

    def describe(self, word: Callable[[str], str], effects: str) -> str:
        """`word` gives a save's label, and `effects` has its effects in words."""
        words = [f"TN {self.base_tn}" + (f" vs {word(self.against)}" if self.against else "")]
        words += [f"{word(self.save)} save"] if self.save else []
        words += [str(self.damage)] if self.damage else []
        words += [f"heals {self.heal}"] if self.heal else []
        words += map(str, self.conditions)
        words += [effects] if effects else []
        reaches = (("range", self.range), ("radius", self.radius))
        words += [f"{name} {n}" for name, n in reaches if n is not None]
        return ", ".join(words + ([self.text] if self.text else []))
