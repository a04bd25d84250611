"""Effects, on the Condition Monitor."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import field

from srtui.engine import conditions
from srtui.engine.facts import Disabled
from srtui.mechanics.effects import interpreter
from srtui.mechanics.effects.effect import Effect
from srtui.mechanics.effects.facts import Unaffected
from srtui.mechanics.map import pushing
from srtui.records import mutable
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.rules import checks, monitor
from srtui.systems.shadowrealms.rules.blow import Blow, roll_boxes
from srtui.systems.shadowrealms.rules.damage_code import is_code
from srtui.systems.shadowrealms.rules.roll import Plan, throw_save
from srtui.systems.shadowrealms.state import Character, State, Step
from srtui.systems.shadowrealms.view.effect_facts import Harmed, Resisted, Stung


def plan_save(state: State, who: Character, effect: Effect) -> Plan:
    return checks.plan_save(state, who, effect.save, {"tn": effect.dc or terms.STANDARD})


@mutable
class Interpreter(interpreter.Interpreter[State, Character]):
    left: Mapping[str, int] = field(default_factory=dict, kw_only=True)
    """By target, the successes of a power that its save didn't cancel."""
    _saves: Counter[str] = field(default_factory=Counter, init=False)

    def saves(self, effect: Effect, who: Character) -> bool:
        state, by = self.step.state, self.owner.mention if self.owner else None
        # Numbered, since a result that is called at the table stands for its whole stage.
        self._saves[who.id] += 1
        stage, word = f"{who.id}/effect save {self._saves[who.id]}", state.rules.word(effect.save)
        roll = throw_save(self.step.dice, stage, who, plan_save(state, who, effect), word)
        self.step.tell(Resisted(who.mention, by, word, roll))
        return roll.successes > 0

    def roll_damage(self, effect: Effect, whom: Sequence[Character]) -> int:
        """A code waits for each target."""
        return 0 if is_code(effect.damage) else super().roll_damage(effect, whom)

    def deal(self, effect: Effect, who: Character, rolled: int, halved: bool) -> None:
        step, by = self.step, self.owner.mention if self.owner and self.owner is not who else None
        if is_code(effect.damage):
            code, successes = step.state.rules.code(effect.damage), self.left.get(who.id, self.successes)
            blow = roll_boxes(
                step.state, step.dice, self.owner, who, code, successes, stage=f"{who.id}/effect "
            )
            if halved:
                blow.set_boxes(step.state.system.half(blow.boxes), who)
            step.tell(Harmed(who.mention, by, blow, halved))
            monitor.mark(step, who, blow.boxes)
        elif (kind := step.state.rules.in_full(effect.type)) in who.sheet.immune:
            step.tell(Unaffected(who.mention, kind))
        else:
            boxes = step.state.system.half(rolled) if halved else rolled
            step.tell(Stung(who.mention, by, boxes, min(terms.BOXES, who.damage + boxes), kind, halved))
            monitor.mark(step, who, boxes)

    def heal(self, who: Character, amount: int) -> None:
        monitor.heal(self.step, who, amount)

    def push(self, who: Character, squares: int) -> bool:
        return pushing.push(self.step, who, self.owner, squares)

    def tire(self, who: Character, amount: int) -> None:
        monitor.fatigue(self.step, who, amount)


def suffer(step: Step, by: Character | None, who: Character, blow: Blow) -> None:
    """Take a blow: its boxes, and all that its critical entry does."""
    if not (crit := blow.crit if blow.crit_applied else None):
        monitor.mark(step, who, blow.boxes)
        return
    for condition in crit.conditions:
        if condition.name in who.sheet.immune:
            step.tell(Unaffected(who.mention, condition.name))
        else:
            conditions.afflict(step, who, condition.name, condition.turns, condition.rounds, quietly=True)
            if step.records and condition.name in conditions.loses_turn_to(step.state, who):
                step.tell(Disabled(who.mention, condition.name, condition.turns, condition.rounds, None))
    monitor.mark(step, who, blow.boxes, crit.fatigue)
    if crit.effects:
        # Scoped, so that another entry leaves the dice of the attack's own effects alone.
        with step.dice.scoped("crit"):
            Interpreter(step, by, [who], from_table=True).resolve(crit.effects)
