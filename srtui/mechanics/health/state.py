"""What a fight with Health keeps. A game extends both classes, as `@mutable(kw_only=True)`."""

from collections.abc import Mapping
from dataclasses import field
from typing import TYPE_CHECKING, Self, TypeVar

from srtui.engine.state import OF_SCENE, derived
from srtui.engine.step import Step
from srtui.mechanics.camp.state import CampCombatant, CampState
from srtui.mechanics.clock.state import ClockRulebook
from srtui.mechanics.effects.effect import Effect
from srtui.mechanics.effects.state import EffectSheet
from srtui.mechanics.map.state import MapCombatant, MapRulebook, MapSheet, MapState
from srtui.mechanics.parts import part
from srtui.records import mutable
from srtui.text.words import spaced

if TYPE_CHECKING:
    from srtui.mechanics.health.system import HealthSystem


@mutable(kw_only=True)
class HealthRulebook(ClockRulebook, MapRulebook):
    hazards: Mapping[str, Effect] = field(default_factory=dict)


@part
class HealthSheet(EffectSheet, MapSheet):
    health: int | str
    """A number, or dice that each copy rolls."""
    wounds: int = 0
    initiative: int | None = None
    resist: frozenset[str] = frozenset()
    vulnerable: frozenset[str] = frozenset()

    def taken(self, damage: int, kind: str) -> int:
        """Of this much damage of a type: none if immune, half if it resists, and twice if vulnerable."""
        if kind in self.immune:
            return 0
        if (kind in self.resist) == (kind in self.vulnerable):
            return damage
        return damage // 2 if kind in self.resist else 2 * damage

    def protection(self, kind: str) -> str:
        """In words, why `taken` differs from the damage."""
        if kind in self.immune:
            return f"immune to {spaced(kind)}"
        if (kind in self.resist) == (kind in self.vulnerable):
            return ""
        return f"{'resists' if kind in self.resist else 'vulnerable to'} {spaced(kind)}"


@part
class HealthCombatant(CampCombatant, MapCombatant):
    wounds: int = 0
    """The Health that it has lost. This is what is saved, so a higher maximum leaves the wounds alone."""
    rolled_health: int = 0
    sheet: HealthSheet = derived()

    @property
    def max_health(self) -> int:
        """Override it if play can lower the maximum."""
        return self.sheet.health if isinstance(self.sheet.health, int) else self.rolled_health

    @property
    def min_health(self) -> int:
        """Where damage stops. Override it if Health can go below 0."""
        return 0

    @property
    def health(self) -> int:
        left = self.max_health - self.wounds
        return left if left > 0 else max(self.min_health, left)

    def health_after(self, damage: int) -> int:
        left = self.health - damage
        return left if left > 0 else max(self.min_health, left)


C = TypeVar("C", bound=HealthCombatant, covariant=True)


@part
class HealthState(CampState[C], MapState[C]):
    initiative_seed: int = field(default=0, metadata=OF_SCENE)
    """Thrown once. Each initiative die comes from it and the roller, so that no roll moves another."""
    places: dict[str, tuple[int, ...]] = field(default_factory=dict, metadata=OF_SCENE)
    """The key of each combatant's turn, as last planned."""
    first_round: int = field(default=1, metadata=OF_SCENE)
    """Of this fight. Rounds are numbered on through a scene's later fights."""
    system: "HealthSystem[Self, C]" = derived()
    rules: HealthRulebook = derived()


AnyHealthState = HealthState[HealthCombatant]
HealthStep = Step[AnyHealthState]
