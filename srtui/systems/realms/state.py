"""What a Realms fight keeps."""

from dataclasses import field

from srtui.engine import step
from srtui.engine.state import OF_SCENE, derived
from srtui.mechanics.health.state import HealthCombatant, HealthState
from srtui.mechanics.tasks.goals import Challenge
from srtui.records import mutable
from srtui.systems.realms.sheet import CharacterSheet, Rulebook
from srtui.systems.realms.terms import share


@mutable(kw_only=True)
class Character(HealthCombatant):
    energy_spent: int = 0
    feats_used: dict[str, int] = field(default_factory=dict)
    determination: int = 0
    exhaustion: int = 0
    travel_exhaustion: int = 0
    """How many of its levels of Exhaustion the next full recovery can't remove."""
    fast_days: int = 0
    missed_recoveries: int = 0
    experience: int = 0
    actions_spent: int = field(default=0, metadata=OF_SCENE)
    attacked_in: tuple[int, ...] = field(default=(), metadata=OF_SCENE)
    """For each attack that it made in a turn that is still open, that turn's token."""
    acted_in: dict[str, tuple[int, ...]] = field(default_factory=dict, metadata=OF_SCENE)
    """The same for each other kind of action whose repeats count."""
    free_roll_used: bool = field(default=False, metadata=OF_SCENE)
    """Whether it has made the round's one free Ability Roll."""
    evading: tuple[int, ...] = field(default=(), metadata=OF_SCENE)
    """What Evade adds to its Evasion against each of the next attacks."""
    dodges: int = field(default=0, metadata=OF_SCENE)
    """Against how many of them it has declared a Dodge."""
    braced: int = field(default=0, metadata=OF_SCENE)
    focused: int = field(default=0, metadata=OF_SCENE)
    hit_in: tuple[int, ...] = field(default=(), metadata=OF_SCENE)
    """The same for each hit that its armor reduced."""
    shrugged_in: tuple[int, ...] = field(default=(), metadata=OF_SCENE)
    """The same for each that a condition reduced."""
    drained_in: int = field(default=0, metadata=OF_SCENE)
    """The last round in which the start of its turn cost it Health or breath."""
    stable: bool = False
    dying_dice: int = 1
    """How many d4s it loses next, while Dying below 0."""
    breath: int | None = None
    """The turns that it can still hold its breath for; None while it breathes."""
    sheet: CharacterSheet = derived()

    @property
    def has_specials(self) -> bool:
        return self.sheet.has_specials or bool(self.found)

    @property
    def overheal(self) -> int:
        """Its Health above the maximum."""
        return max(0, -self.wounds)

    def _unrested(self, most: int) -> int:
        return max(min(1, most), share(most * (4 - self.missed_recoveries), 4))

    @property
    def max_health(self) -> int:
        # Asked a dozen times for each blow, so it makes no call that it can spare.
        most = self.sheet.health if isinstance(self.sheet.health, int) else self.rolled_health
        return self._unrested(most) if self.missed_recoveries else most

    @property
    def min_health(self) -> int:
        return 0 if self.sheet.owner else -self.max_health

    @property
    def health(self) -> int:
        left = self.max_health - self.wounds
        return left if left >= 0 else max(self.min_health, left)

    @property
    def max_energy(self) -> int:
        return self._unrested(self.sheet.energy) if self.missed_recoveries else self.sheet.energy

    @property
    def energy(self) -> int:
        return max(0, self.max_energy - self.energy_spent)

    def suffers(self, condition: str) -> int:
        """Its level of one of the rulebook's conditions; 0 if the file gives that name its own meaning."""
        return (
            0 if not self.afflictions or condition in self.sheet.rules.conditions else self.level(condition)
        )

    def causes(self, condition: str) -> list[str | None]:
        """The ids that `by=` gave for one of the rulebook's conditions."""
        return [held.by for held in self.afflictions if held.name == condition and self.suffers(condition)]

    @property
    def exhausted(self) -> int:
        """Its level of Exhaustion, which may also have come as a condition. The two don't stack."""
        return max(self.exhaustion, self.suffers("exhausted")) if self.afflictions else self.exhaustion

    @property
    def terminal(self) -> bool:
        return self.health <= share(self.max_health, 4)

    def uses_left(self, feat: str) -> int | None:
        uses = self.sheet.feats[feat].uses
        return None if uses is None else max(0, uses - self.feats_used.get(feat, 0))


@mutable(kw_only=True)
class State(HealthState[Character]):
    round_seconds = 10
    challenges: dict[str, Challenge] = field(default_factory=dict)
    rules: Rulebook = derived()

    @property
    def token(self) -> int:
        """What tells this turn from all others."""
        turn = self.interruptions[-1] if self.interruptions else self.turn
        return turn.token if turn else 0


Step = step.Step[State]
