"""Damage on its way through armor, resistance and vulnerability."""

from dataclasses import field

from srtui.engine import conditions
from srtui.mechanics.health import health
from srtui.records import mutable
from srtui.systems.realms import terms
from srtui.systems.realms.rules import actions
from srtui.systems.realms.rules.roll import Roll
from srtui.systems.realms.state import Character, State, Step
from srtui.text.phrases import Terms, total


@mutable(slots=True)
class Guard:
    """What a target has, just now, against one type of damage."""

    armor: int = 0
    full_armor: int = 0
    """Its armor before any wear, whether or not that stops this type."""
    resists: bool = False
    vulnerable: bool = False
    resilience: int = 0
    susceptibility: int = 0
    immune: bool = False
    brace: int = 0
    shield: int = 0

    def armor_works(self, damage: int) -> bool:
        return self.armor > 0 and damage + self.susceptibility > 1

    def resilience_works(self, damage: int) -> bool:
        return self.resilience > 0 and damage + self.susceptibility - self.armor > 1

    def reduced(self, damage: int) -> int:
        return damage + self.susceptibility - self.armor - self.resilience - self.brace

    def through(self, damage: int) -> int:
        """Only a shield, or an immunity, leaves less than 1."""
        left = max(1, self.reduced(damage)) - self.shield
        return terms.by_type(left, self.immune, self.resists, self.vulnerable) if left > 0 else 0

    def of_type(self) -> "Guard":
        """Without its reductions."""
        return Guard(resists=self.resists, vulnerable=self.vulnerable, immune=self.immune)


def armor(state: State, who: Character) -> int:
    """Its value, halved for each hit that it has reduced in this turn."""
    return terms.share(who.sheet.armor, 2 ** who.hit_in.count(state.token)) if who.hit_in else who.sheet.armor


def susceptibility(state: State, who: Character) -> int:
    return sum(n for _, n in conditions.sources(state, who, "damage_taken") if n > 0)


def _resilience(state: State, who: Character) -> int:
    """It wears as armor does."""
    full = -sum(n for _, n in conditions.sources(state, who, "damage_taken") if n < 0)
    return terms.share(full, 2 ** who.shrugged_in.count(state.token))


def guard(state: State, who: Character, kind: str) -> Guard:
    sheet, stops = who.sheet, 0 if kind in terms.PAST_ARMOR else armor(state, who)
    deaf, resists = kind == "sonic" and who.suffers("deafened") > 0, kind in sheet.resist
    # Two sources of resistance make an immunity, unless a vulnerability cancels one.
    twice, vulnerable = deaf and resists, kind in sheet.vulnerable
    immune = kind in sheet.immune or (twice and not vulnerable)
    less, more = (_resilience(state, who), susceptibility(state, who)) if who.afflictions else (0, 0)
    return Guard(
        stops, sheet.armor, deaf or resists, vulnerable and not twice, less, more, immune, who.braced
    )


def fall_guard(state: State, who: Character) -> Guard:
    """Nothing reduces a fall's damage, but it can be made worse."""
    usual = guard(state, who, "bludgeoning")
    vulnerable = usual.vulnerable and not usual.resists
    return Guard(vulnerable=vulnerable, susceptibility=usual.susceptibility, immune=usual.immune)


@mutable(slots=True)
class Blow:
    dice: str
    type: str
    faces: list[int]
    rolled: int
    guard: Guard
    terms: Terms = field(default_factory=list)
    harmless: bool = False
    """Of an attack that has only effects."""
    doubled: bool = False
    """For a Body Shield."""
    blocked: int = 0
    """By a special, of what came through."""

    @property
    def force(self) -> int:
        """Its damage before the target's guard."""
        force = self.rolled + total(self.terms)
        return 2 * force if self.doubled else force

    @property
    def damage(self) -> int:
        return 0 if self.harmless else self.guard.through(self.force) - self.blocked


def land(step: Step, target: Character, struck: Blow) -> None:
    """Wear down what reduced it, and deal it."""
    guard, force = struck.guard, struck.force
    if struck.harmless or guard.immune:
        return
    if guard.armor_works(force):
        step.set(target, hit_in=actions.one_more(step.state, target, target.hit_in))
    if guard.resilience_works(force):
        step.set(target, shrugged_in=actions.one_more(step.state, target, target.shrugged_in))
    if guard.brace:
        step.set(target, braced=0)
    health.hurt(step, target, struck.damage)


@mutable(slots=True)
class Swing:
    """An attack roll, and its damage if it hit: all that a Determination Die rerolls."""

    roll: Roll
    blow: Blow | None

    @property
    def damage(self) -> int:
        return self.blow.damage if self.blow else 0
