"""A stat block as the rules read it."""

from dataclasses import replace
from functools import cached_property

from srtui.commands import routines
from srtui.dice.expression import Expression
from srtui.mechanics.effects.effect import WithEffects
from srtui.mechanics.health.state import HealthSheet
from srtui.mechanics.map.board import Reach
from srtui.records import frozen, mutable
from srtui.systems.paths_to_eternity.rules.roll import ATTACK_DAMAGE, Need, critical_rating
from srtui.text.words import slug, title


@frozen
class Rating:
    rating: int
    critical: int | None = None
    name: str = ""
    """Empty for a number that the GM has named."""

    @cached_property
    def need(self) -> Need:
        """With nothing to modify it."""
        return Need([(self.name or "rating", self.rating)], critical_rating(self.rating, self.critical))

    def __str__(self) -> str:
        return f"{self.rating}/{self.need.critical}"


@frozen(kw_only=True)
class Attack(Rating, WithEffects):
    damage: Expression
    type: str = ""
    reach: int = 1
    range: int | None = None

    @cached_property
    def extent(self) -> Reach:
        return Reach(self.range or self.reach, ranged=bool(self.range))

    @cached_property
    def id(self) -> str:
        return slug(self.name)

    @cached_property
    def harmless(self) -> bool:
        return bool(self.effects or self.text) and not self.damage.highest

    @cached_property
    def damage_text(self) -> str:
        return str(self.damage)

    @cached_property
    def figures(self) -> str:
        return str(self) if self.harmless else f"{self} {self.damage}"

    @cached_property
    def _chances(self) -> dict[str, float]:
        return self.need.chances()

    @property
    def hit_chance(self) -> float:
        return sum(self._chances[outcome] for outcome in ATTACK_DAMAGE)

    @cached_property
    def promise(self) -> float:
        """Its average damage, by which a simulated combatant chooses."""
        average = (self.damage.lowest + self.damage.highest) / 2
        return average * sum(self._chances[outcome] * times for outcome, times in ATTACK_DAMAGE.items())


@mutable(kw_only=True)
class CharacterSheet(HealthSheet):
    luck: int
    daily_luck: int
    bonds: tuple[str, ...]
    invoked: tuple[str, ...]
    ratings: dict[str, Rating]
    attacks: dict[str, Attack]
    speed: int = 6

    def __post_init__(self) -> None:
        self.ratings = {key: replace(rating, name=title(key)) for key, rating in self.ratings.items()}
        self.invoked = tuple(map(slug, self.invoked))
        self.bond_names = {slug(name): name for name in self.bonds}

    @cached_property
    def turn_choices(self) -> list[list[Attack]]:
        choices = routines.choices(self.routine, dict.fromkeys(self.attacks, 1))
        return [[self.attacks[key] for key in blows] for blows in choices]

    @cached_property
    def best_against_all(self) -> list[Attack] | None:
        """Its best turn, if no attack has a type or effects that would make that depend on the foe."""
        if any(attack.type or attack.effects for attack in self.attacks.values()):
            return None
        return max(self.turn_choices, key=lambda blows: sum(blow.promise for blow in blows), default=[])
