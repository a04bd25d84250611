"""What a Shadowdark fight keeps."""

from dataclasses import field
from math import ceil

from srtui.engine import step
from srtui.engine.state import DEAD, DYING, OF_SCENE, derived
from srtui.mechanics.health.state import HealthCombatant, HealthState
from srtui.records import frozen, mutable
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.rulebook import Rulebook, Trait
from srtui.systems.shadowdark.sheet import CharacterSheet
from srtui.text.words import plural


@frozen
class Focus:
    """A spell that is kept going, and what ends with it."""

    spell: str
    name: str
    conditions: tuple[str, ...]
    summoned: tuple[str, ...]


@frozen
class Torch:
    left: int
    """In seconds."""
    since: int | None
    """What the stopwatch read when that much was left; None while it is paused, and once it has gone out."""


@mutable(kw_only=True)
class Character(HealthCombatant):
    luck: int = 0
    injuries: dict[str, int] = field(default_factory=dict)
    """The points lost from each ability."""
    death_timer: int | None = None
    """The death rolls that it has left, while it is Dying and not stable."""
    timer_began: int | None = None
    """The round of its first turn since it fell, on which it makes no death roll; 0 in an earlier scene."""
    stable: bool = False
    last_death_roll: int | None = None
    """The round in which it was made."""
    morale_checked: bool = field(default=False, metadata=OF_SCENE)
    lost_earlier: bool = field(default=False, metadata=OF_SCENE)
    """Whether it was out of the fight before wanderers came, and so is no loss of theirs."""
    lost_spells: tuple[str, ...] = ()
    penance: tuple[str, ...] = ()
    """Those of the lost spells that a rest alone won't bring back."""
    focus: Focus | None = None
    spared: bool = False
    """Whether the attack under way would only knock it out."""
    sheet: CharacterSheet = derived()

    @property
    def failed_to_rise(self) -> bool:
        return self.last_death_roll is not None and self.status in (DYING, DEAD)

    def score(self, ability: str) -> int:
        whole = self.sheet.score(ability)
        if not self.injuries:
            return whole
        return max(min(whole, terms.LOWEST_SCORE), whole - self.injuries.get(ability, 0))

    def modifier(self, ability: str) -> int:
        score = self.score(ability)
        return terms.uncapped_modifier(score) if ability in self.sheet.mods else terms.modifier(score)


@mutable(kw_only=True)
class State(HealthState[Character]):
    round_seconds = terms.ROUND_SECONDS
    morale_due: bool = False
    """Whether the enemies have had a loss in this command, and must be counted at its end."""
    torch: Torch | None = None
    danger: terms.Danger | None = field(default=None, metadata=OF_SCENE)
    """As the GM has set it, in place of the file's."""
    lull: int = field(default=0, metadata=OF_SCENE)
    """The crawling rounds and hours since the last check for wanderers."""
    slept: int = field(default=0, metadata=OF_SCENE)
    """The hours of a rest that isn't finished."""
    disturbances: int = field(default=0, metadata=OF_SCENE)
    """How many stressful interruptions that rest has had."""
    rules: Rulebook = derived()

    @property
    def danger_level(self) -> terms.Danger:
        return self.danger or self.rules.danger

    @property
    def light_left(self) -> int:
        """In seconds."""
        if not self.torch or self.torch.since is None:
            return self.torch.left if self.torch else 0
        # A kill may have cost the stopwatch its last few seconds.
        return max(0, self.torch.left - max(0, self.real_seconds - self.torch.since))

    @property
    def light_in_words(self) -> str:
        if self.rules.torch == "rounds":
            return plural(ceil(self.light_left / terms.ROUND_SECONDS), "round")
        return plural(terms.minutes(self.light_left), "minute")

    @property
    def torch_paused(self) -> bool:
        return bool(self.torch and self.torch.left and self.torch.since is None)

    @property
    def torch_burns(self) -> bool:
        return self.light_left > 0 and not self.torch_paused

    @property
    def dark(self) -> bool:
        """Whether a torch has gone out, with no other lit since."""
        return self.torch is not None and not self.light_left

    def traits(self, who: Character) -> dict[str, Trait]:
        if not who.afflictions:
            return {}
        known = self.rules.traits
        return {held.name: known[held.name] for held in who.afflictions if held.name in known}

    def speed_of(self, who: Character) -> str:
        limits = {trait.speed for trait in self.traits(who).values()}
        return next((limit for limit in ("none", "close") if limit in limits), who.sheet.speed)

    def held_back_by(self, who: Character) -> list[str]:
        """The conditions that leave it its turn, but no action."""
        return [name for name, trait in self.traits(who).items() if trait.loses_action]


Step = step.Step[State]
