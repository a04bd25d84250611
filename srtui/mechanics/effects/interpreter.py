"""Carrying effects out. A game supplies what only it knows: how to save, to wound and to heal.

The dice come effect by effect: its amounts, once; then for each target the save, and after a failure the
level and the duration.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import field
from typing import Generic, NamedTuple, TypeVar, cast

from srtui import limits
from srtui.commands import editing
from srtui.dice import expression
from srtui.dice.source import NeedFaces
from srtui.engine import conditions, roster
from srtui.engine.encounter import ENEMIES
from srtui.engine.events import Fact
from srtui.engine.roster import Recruit
from srtui.engine.state import DEAD, UP, WAITING, Combatant
from srtui.engine.step import Step
from srtui.mechanics.effects.effect import Effect
from srtui.mechanics.effects.facts import Asked, Blocked, EffectRolled, Inflicted, NoRoom, Said, Unaffected
from srtui.mechanics.effects.state import AnyEffectState, EffectCombatant, EffectState
from srtui.records import mutable

S = TypeVar("S", bound=AnyEffectState)
C = TypeVar("C", bound=EffectCombatant)


class Duration(NamedTuple):
    """How long a condition lasts. With nothing given, until it is cleared."""

    turns: int | None = None
    rounds: int | None = None
    until: Combatant | None = None


UNTIL_CLEARED = Duration()


class Amounts(NamedTuple):
    damage: int
    healing: int
    fatigue: int


@mutable
class Wound:
    """What a hit is about to do, while a reaction may still lessen it."""

    amount: int
    told: int
    """How many facts came before the reaction's. The attack's own goes there."""
    blocked: int = 0
    turned_aside: bool = False
    """If so, nothing follows from the hit."""

    def block(self, amount: int) -> int:
        amount = min(amount, self.amount)
        self.amount, self.blocked = self.amount - amount, self.blocked + amount
        return amount


def recipients(state: EffectState[C], effect: Effect, owner: C | None, named: Sequence[C]) -> list[C]:
    """Whom an effect's `to` picks, where that doesn't depend on an attack. Only those in sight are foes."""
    everyone = state.combatants.values()
    if effect.to in ("", "target"):
        return list(named)
    if effect.to in ("self", "attacker"):
        return [owner] if owner else []
    if effect.to == "allies":
        return [
            who for who in everyone if owner and who.side == owner.side and who is not owner and who.present
        ]
    if effect.to == "foes":
        return [
            who for who in everyone if owner and who.side != owner.side and who.status == UP and who.visible
        ]
    return [who for who in everyone if who.present and effect.to in (who.side, who.id, who.family)]


def _mark_averted(effect: Effect, rolls: Sequence[Fact]) -> None:
    """Amounts are rolled before the saves, and would otherwise read as dealt."""
    for roll in rolls:
        if isinstance(roll, EffectRolled):
            roll.averted = not (effect.half and roll.what == "damage")


@mutable
class Interpreter(ABC, Generic[S, C]):
    step: Step[S]
    owner: C | None
    """Whose effects these are. None for a lair's or a hazard's."""
    targets: Sequence[C] = ()
    attacker: C | None = field(default=None, kw_only=True)
    """Who has just hit or hurt the owner, if that is what set these off."""
    wound: Wound | None = field(default=None, kw_only=True)
    """For a reaction."""
    successes: int = field(default=1, kw_only=True)
    """Of the roll that delivered them."""
    revives: bool = field(default=False, kw_only=True)
    """Whether healing raises the owner, who has just fallen, even from the dead."""
    from_table: bool = field(default=False, kw_only=True)
    """Whether they are a table's row, whose own words tell of any push."""
    questions: list[Fact] = field(default_factory=list, init=False)
    """For the GM, who gets them once all else is told."""

    def resolve(self, effects: Sequence[Effect], subjects: Sequence[C] | None = None) -> None:
        """An effect that doesn't say otherwise falls on the subjects: the targets, or else the owner."""
        before, self.step.actor = self.step.actor, self.owner
        own = [self.owner] if self.owner else []
        self.apply(effects, subjects or self.targets or own)
        self.step.actor = before
        for question in self.questions:
            self.step.tell(question)

    def apply(
        self, effects: Sequence[Effect], subjects: Sequence[C], lasts: Duration = UNTIL_CLEARED
    ) -> None:
        for effect in effects:
            reached = [who for who in self._whom(effect, subjects) if self._reaches(effect, who, lasts)]
            before = self.step.told
            amounts = self._amounts(effect, reached) if reached else Amounts(0, 0, 0)
            rolls = self.step.told_since(before) if self.step.records else ()
            caught = [who for who in reached if self._fall_on(effect, who, amounts, lasts)]
            if rolls and not caught:
                _mark_averted(effect, rolls)
            if caught or not effect.touches:
                self._once(effect)

    def _whom(self, effect: Effect, subjects: Sequence[C]) -> list[C]:
        if effect.to == "attacker" and self.attacker:
            return [self.attacker]
        if effect.to == "attacker" and not self.targets:
            return []
        named = self.targets if effect.to == "target" else subjects
        return recipients(cast("EffectState[C]", self.step.state), effect, self.owner, named)

    def _reaches(self, effect: Effect, who: C, lasts: Duration) -> bool:
        if who.status == DEAD and not effect.heal:
            return False
        if immunity := effect.barred_by(who.sheet.immune):
            self.step.tell(Unaffected(who.mention, immunity))
            self.apply(effect.instead, [who], lasts)
        return not immunity

    def _amounts(self, effect: Effect, reached: Sequence[C]) -> Amounts:
        damage = self.roll_damage(effect, reached) if effect.damage else 0
        healing = self.roll(effect.heal, reached, "healing") if effect.heal else 0
        return Amounts(
            damage, healing, self.roll(effect.fatigue, reached, "fatigue") if effect.fatigue else 0
        )

    def _fall_on(self, effect: Effect, who: C, amounts: Amounts, lasts: Duration) -> bool:
        """Whether it took hold."""
        if effect.save and self.saves(effect, who):
            if effect.half and effect.damage:
                self.deal(effect, who, amounts.damage, halved=True)
            self.apply(effect.success, [who], lasts)
            return False
        self.carry_out(effect, who, amounts, lasts)
        return True

    def carry_out(self, effect: Effect, who: C, amounts: Amounts, lasts: Duration) -> None:
        if effect.block:
            self._block(effect.block, who)
        if effect.damage:
            self.deal(effect, who, amounts.damage, halved=False)
        if effect.heal:
            if self.revives and who is self.owner and who.status == DEAD and amounts.healing:
                roster.set_status(self.step, who, UP)
            self.heal(who, amounts.healing)
        if effect.fatigue:
            self.tire(who, amounts.fatigue)
        for name in effect.clear:
            conditions.clear(self.step, who, name)
        if effect.condition in who.sheet.immune:
            self.step.tell(Unaffected(who.mention, effect.condition))
        elif effect.condition and who.status != DEAD:
            level = max(1, self.roll(effect.level, [who], "level")) if effect.level else 0
            self.inflict(effect, who, level, self.duration(effect, who) or lasts)
        if effect.push and not self.push(who, effect.push) and not self.from_table:
            self.questions.append(Asked(f"{{target}} is pushed {5 * effect.push} feet.", None, who.mention))
        self.apply(effect.failure, [who], lasts)

    def _once(self, effect: Effect) -> None:
        """What an effect does once, however many it falls on."""
        owner = self.owner.mention if self.owner else None
        if effect.say:
            # Words about none but the unseen would tell of them.
            unseen = self.targets and not any(who.visible for who in self.targets)
            self.step.tell(Said(effect.say, self.targets[0].mention if unseen else owner))
        if effect.add:
            self._summon(effect)
        if effect.ask:
            other = self.attacker or next(iter(self.targets), None)
            roles = [owner, other.mention if other else owner]
            self.questions.append(Asked(effect.ask, *(reversed(roles) if self.attacker else roles)))

    def _summon(self, effect: Effect) -> None:
        state, owner = self.step.state, self.owner
        count = self.roll(effect.count, [], "count")
        block = state.encounter.creatures.get(effect.add)
        if not block or len(state.combatants) + count > limits.COMBATANTS:
            self.step.tell(NoRoom(effect.add, known=bool(block)))
        elif count:
            # Or their coming would tell of a summoner that the players can't see.
            block = editing.as_newcomer(
                block, hidden=bool(owner and (owner.hidden or owner.status == WAITING))
            )
            roster.add(
                self.step, Recruit(owner.side if owner else ENEMIES, block, creature=effect.add), count
            )

    def _block(self, amount: str, who: C) -> None:
        if wound := self.wound:
            wound.turned_aside |= amount == "all"
            shares = {"all": wound.amount, "half": wound.amount - self.step.state.system.half(wound.amount)}
            blocked = wound.block(shares[amount] if amount in shares else self.roll(amount, [who], "block"))
            self.step.tell(Blocked(who.mention, blocked, self.step.state.system.harm, wound.turned_aside))

    def roll(self, dice: int | str, whom: Sequence[C], what: str) -> int:
        try:
            total, faces = expression.parse(str(dice)).roll(
                self.step.dice, f"effect {what}", self.owner, f"{what},"
            )
        except NeedFaces as need:
            need.at = [who.id for who in whom]
            raise
        if faces:
            # The total tells of the owner's dice, and of what each target takes. A lair's are the GM's.
            known = [who.mention for who in (*whom, self.owner)] if self.owner else []
            self.step.tell(
                EffectRolled(known[0] if known else None, what, str(dice), faces, total, known[1:])
            )
        return max(0, min(limits.NUMBER, total))

    def duration(self, effect: Effect, who: C) -> Duration | None:
        if effect.rounds:
            return Duration(rounds=max(1, self.roll(effect.rounds, [who], "rounds")))
        if effect.turns:
            return Duration(turns=max(1, self.roll(effect.turns, [who], "turns")))
        awaited = self._whom(Effect(to=effect.until), [who]) if effect.until else []
        return Duration(until=awaited[0]) if awaited else None

    def cause(self, effect: Effect, who: C) -> C | None:
        """Whom its condition is tied to."""
        return self.owner if effect.tied and self.owner is not who else None

    def inflict(self, effect: Effect, who: C, level: int, lasts: Duration) -> None:
        name, cause = effect.condition, self.cause(effect, who)
        if conditions.afflict(self.step, who, name, *lasts, quietly=True, level=level, by=cause):
            until, by = (other.mention if other else None for other in (lasts.until, cause))
            meaning = conditions.describe(self.step.state, name, who.level(name))
            level = max(held.level for held in who.afflictions if held.name == name)
            self.step.tell(
                Inflicted(who.mention, name, lasts.turns, lasts.rounds, until, meaning, level=level, by=by)
            )

    # For a game to supply

    def roll_damage(self, effect: Effect, whom: Sequence[C]) -> int:
        return self.roll(effect.damage, whom, "damage")

    @abstractmethod
    def saves(self, effect: Effect, who: C) -> bool:
        """Roll its save, and tell of it. The stage must name who rolls."""

    @abstractmethod
    def deal(self, effect: Effect, who: C, rolled: int, halved: bool) -> None: ...

    @abstractmethod
    def heal(self, who: C, amount: int) -> None: ...

    @abstractmethod
    def push(self, who: C, squares: int) -> bool:
        """Away from the owner. False if there is no map to say where to."""

    def tire(self, who: C, amount: int) -> None:
        """Only where a game has Fatigue, or the like, do its files allow this."""
        return
