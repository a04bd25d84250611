"""Effects, by defense rolls and through armor."""

from dataclasses import field

from srtui.mechanics.effects import interpreter
from srtui.mechanics.effects.effect import Effect
from srtui.mechanics.effects.interpreter import Amounts, Duration
from srtui.mechanics.health.facts import Mended, Struck
from srtui.mechanics.map import pushing
from srtui.records import mutable
from srtui.systems.realms import sheet, terms
from srtui.systems.realms.rules import afflictions, blow, checks, dying
from srtui.systems.realms.rules.afflictions import Resistance
from srtui.systems.realms.rules.blow import Blow
from srtui.systems.realms.state import Character, State
from srtui.systems.realms.view import tray
from srtui.text.words import spaced


def ds(effect: Effect) -> int:
    return effect.dc or terms.USUAL_DS


def overheals(effect: Effect) -> bool:
    return isinstance(effect, sheet.Effect) and effect.overheal


def _rides_a_blow(owner: Character, effect: Effect) -> bool:
    """Whether it comes with an attack whose own damage has met the target's armor."""
    weapons = owner.sheet.attacks.values()
    blows = (each for each in weapons if not each.harmless and each.type not in terms.PAST_ARMOR)
    return any(effect is each for weapon in blows for rider in weapon.aimed for each in rider.every())


def guard(state: State, owner: Character | None, who: Character, effect: Effect) -> blow.Guard:
    """Reductions count once in an instance of damage, however many types it has."""
    found = blow.guard(state, who, effect.type)
    return found.of_type() if owner and _rides_a_blow(owner, effect) else found


def struck(effect: Effect, rolled: int, halved: bool, guard: blow.Guard) -> Blow:
    force = terms.share(rolled, 2) if halved else rolled
    return Blow(effect.damage, effect.type, [], force, guard, harmless=not force)


@mutable
class Interpreter(interpreter.Interpreter[State, Character]):
    resistance: Resistance | None = field(default=None, kw_only=True)
    """What will Overcome a condition that is given now: the save that failed, or the defense that was hit."""
    _overhealing: bool = field(default=False, init=False)

    def push(self, who: Character, squares: int) -> bool:
        return pushing.push(self.step, who, self.owner, squares)

    def saves(self, effect: Effect, who: Character) -> bool:
        owner = self.owner if self.owner is not who else None
        attempt = checks.defense(self.step.state, who, effect.save, ds(effect), owner)
        return checks.compel(self.step, attempt, effect.save, "save").grade.succeeded

    def carry_out(self, effect: Effect, who: Character, amounts: Amounts, lasts: Duration) -> None:
        outer, self._overhealing = self.resistance, overheals(effect)
        self.resistance = Resistance(effect.save, ds(effect)) if effect.save else outer
        super().carry_out(effect, who, amounts, lasts)
        self.resistance = outer

    def deal(self, effect: Effect, who: Character, rolled: int, halved: bool) -> None:
        dealt = struck(effect, rolled, halved, guard(self.step.state, self.owner, who, effect))
        why = " ".join(filter(None, ["halved" if halved else "", tray.reduction(dealt).strip(" ·")]))
        by, left = (
            self.owner.mention if self.owner and self.owner is not who else None,
            who.health_after(dealt.damage),
        )
        self.step.tell(Struck(who.mention, dealt.damage, left, who.max_health, spaced(effect.type), by, why))
        blow.land(self.step, who, dealt)

    def heal(self, who: Character, amount: int) -> None:
        afflictions.heal(self.step, who, amount, self._overhealing, Mended)

    def tire(self, who: Character, amount: int) -> None:
        dying.exhaust(self.step, who, amount)

    def inflict(self, effect: Effect, who: Character, level: int, lasts: Duration) -> None:
        if not (any(lasts) or effect.tied) and afflictions.fells(self.step, who, effect.condition):
            return
        # Nobody shakes off its own boon, and the prone must stand.
        resisted = who is not self.owner and effect.condition != "prone"
        with afflictions.coming(self.step, who, self.resistance if resisted else None):
            super().inflict(effect, who, level, lasts)
