"""What a game supplies to `files/` and `simulate/`, which stand above the games and so can't hold these."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple, Protocol, TypeVar

from srtui import limits
from srtui.commands.deeds import MOST_DEEDS, Deeds
from srtui.dice.source import Dice
from srtui.engine import conditions, turns
from srtui.engine.state import C_contra, Combatant, S_contra
from srtui.engine.step import Step

C = TypeVar("C", bound=Combatant)
Carried = dict[tuple[str, ...], object]
"""Values by their paths in a stat block."""


class Notch(NamedTuple):
    """A figure that a tougher variant has more of, and a weaker one less."""

    label: str
    key: str
    """As `set` takes it, with `*` for every name at that place."""
    step: int | None = 1
    """None is a quarter of the creature's own."""
    least: int = -limits.NUMBER
    most: int = limits.NUMBER


HEALTH_NOTCH = Notch("Health", "health", step=None, least=1)


class Varying(Protocol):
    notches: ClassVar[Sequence[Notch]]


class Carrying(Protocol[S_contra, C_contra]):
    @abstractmethod
    def carried(self, state: S_contra, who: C_contra) -> Carried:
        """What follows a party member out of the fight."""


class Tactics(Protocol[S_contra, C]):
    simulation_omits: ClassVar[Sequence[str]] = ()
    """What `turn` leaves out, beyond what no simulation has."""

    def simulation_leaves_out(self, state: S_contra) -> list[str]:
        """That, and whatever of this encounter's it can't play."""
        return list(self.simulation_omits)

    @abstractmethod
    def foes_of(self, state: S_contra, who: C, luck: Dice) -> Sequence[C]:
        """Those that it knows of and that stand, in its tactic's order. `luck` settles ties."""

    @abstractmethod
    def turn(self, state: S_contra, who: C, foes: Sequence[C]) -> Deeds:
        """What it does when nobody is playing it."""

    def play_turn(self, step: Step[S_contra], who: C, foes: Sequence[C]) -> None:
        """Carry that out through the rules, with no command given."""
        state = step.state
        deeds, begun, result = self.turn(state, who, foes), state.begun, None
        try:
            for _ in range(MOST_DEEDS):
                result = deeds.send(result).carry_out(step)
                turns.settle(step)
                if state.begun != begun or not conditions.standing(state, who):
                    return
        except StopIteration:
            return
