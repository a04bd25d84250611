"""What a Shadowdark fight keeps."""

from dataclasses import dataclass, field

from srtui.engine import step
from srtui.engine.state import OF_SCENE, derived
from srtui.mechanics.health.state import HealthCombatant, HealthState
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.rulebook import Rulebook, Trait
from srtui.systems.shadowdark.sheet import CharacterSheet


@dataclass(frozen=True)
class Focus:
    """A spell that is kept going, and what ends with it."""

    spell: str
    name: str
    conditions: tuple[str, ...]
    summoned: tuple[str, ...]


@dataclass(kw_only=True)
class Character(HealthCombatant):
    luck: int = 0
    injuries: dict[str, int] = field(default_factory=dict)
    """The points lost from each ability."""
    death_timer: int | None = None
    """The death rolls that it has left, while it is Dying and not stable."""
    timer_began: int | None = field(default=None, metadata=OF_SCENE)
    """The round of its first turn since it fell, on which it makes no death roll."""
    stable: bool = False
    last_death_roll: int | None = field(default=None, metadata=OF_SCENE)
    """The round in which it was made."""
    morale_checked: bool = field(default=False, metadata=OF_SCENE)
    lost_spells: tuple[str, ...] = ()
    penance: tuple[str, ...] = ()
    """Those of the lost spells that a rest alone won't bring back."""
    focus: Focus | None = None
    spared: bool = False
    """Whether the attack under way would only knock it out."""
    sheet: CharacterSheet = derived()

    def score(self, ability: str) -> int:
        whole = self.sheet.score(ability)
        return max(min(whole, terms.LOWEST_SCORE), whole - self.injuries.get(ability, 0))

    def modifier(self, ability: str) -> int:
        score = self.score(ability)
        return terms.uncapped_modifier(score) if ability in self.sheet.mods else terms.modifier(score)


@dataclass(kw_only=True)
class State(HealthState[Character]):
    round_seconds = 360
    morale_due: bool = False
    """Whether the enemies have had a loss in this command, and must be counted at its end."""
    rules: Rulebook = derived()

    def traits(self, who: Character) -> dict[str, Trait]:
        if not who.afflictions:
            return {}
        known = self.rules.traits
        return {held.name: known[held.name] for held in who.afflictions if held.name in known}


Step = step.Step[State]
