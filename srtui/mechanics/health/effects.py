"""Effects in a game with Health. The game adds how to save."""

from typing import TypeVar

from srtui.mechanics.effects.effect import Effect
from srtui.mechanics.effects.interpreter import Interpreter
from srtui.mechanics.health import health
from srtui.mechanics.health.facts import Mended, Struck
from srtui.mechanics.health.state import AnyHealthState, HealthCombatant
from srtui.mechanics.map import pushing

S = TypeVar("S", bound=AnyHealthState)
C = TypeVar("C", bound=HealthCombatant)


class HealthInterpreter(Interpreter[S, C]):
    def deal(self, effect: Effect, who: C, rolled: int, halved: bool) -> None:
        health.typed_damage(self.step, who, rolled, effect.type, halved, Struck)

    def heal(self, who: C, amount: int) -> None:
        health.heal(self.step, who, amount, Mended)

    def push(self, who: C, squares: int) -> bool:
        return pushing.push(self.step, who, self.owner, squares)
