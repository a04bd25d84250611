"""Effects, against which the save is an ability check."""

from dataclasses import field, replace

from srtui.mechanics.effects.effect import Effect
from srtui.mechanics.health.effects import HealthInterpreter
from srtui.records import mutable
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.rules import checks
from srtui.systems.shadowdark.rules.luck import Luck
from srtui.systems.shadowdark.state import Character, State


def dc(effect: Effect) -> int:
    return effect.dc or terms.NORMAL_DC


def save_words(effect: Effect) -> str:
    return f"DC {dc(effect)} {effect.save.upper()}"


def typed_for(who: Character, effect: Effect) -> Effect:
    """Only the GM's own damage gets past `only_damaged_by` without a type."""
    return replace(effect, type=terms.MUNDANE) if who.sheet.only_damaged_by and not effect.type else effect


@mutable
class Interpreter(HealthInterpreter[State, Character]):
    luck: Luck | None = field(default=None, kw_only=True)

    def saves(self, effect: Effect, who: Character) -> bool:
        stage = self.save_stage(effect, who)
        stages = self.luck.stages("check", stage) if self.luck else [stage]
        return checks.compel(self.step, who, effect.save, dc(effect), stages)

    def save_stage(self, effect: Effect, who: Character) -> str:
        return self.step.dice.numbered(f"{who.id}/{effect.save} check")

    def deal(self, effect: Effect, who: Character, rolled: int, halved: bool) -> None:
        super().deal(typed_for(who, effect), who, rolled, halved)
