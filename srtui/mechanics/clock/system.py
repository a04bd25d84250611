"""The base class of a game with a clock. A game that overrides one of its hooks calls `super()`."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, TypeVar

from srtui.commands.grammar import Command, Result
from srtui.engine.step import Step
from srtui.mechanics.clock import clock, modes, times
from srtui.mechanics.clock.commands import CLOCK_COMMANDS
from srtui.mechanics.clock.state import NARRATIVE, TACTICAL, AnyClockState, ClockRulebook
from srtui.mechanics.effects.state import EffectCombatant
from srtui.mechanics.effects.system import EffectSystem

S = TypeVar("S", bound=AnyClockState)
C = TypeVar("C", bound=EffectCombatant)


class ClockSystem(EffectSystem[S, C]):
    """A game lists `clock_actions()` among its own, and its state gives `round_seconds`."""

    rulebook: ClassVar[type[ClockRulebook]] = ClockRulebook
    shared_commands: ClassVar[Sequence[Command]] = (*EffectSystem.shared_commands, *CLOCK_COMMANDS)
    modes: ClassVar[Mapping[str, str]] = {NARRATIVE: "free time", TACTICAL: "rounds"}
    """What each means, in a few words."""

    def mode(self, state: S) -> str:
        return TACTICAL if state.running else NARRATIVE

    def mode_set(self, step: Step[S], mode: str) -> None:
        """Rounds aren't being counted. If the mode is tactical, they are about to be."""

    def rounds_stopped(self, step: Step[S]) -> None:
        """The fight is left off, in mid-round."""

    def time_passed(self, step: Step[S], seconds: int) -> None:
        """Outside of rounds. The clock has moved, and conditions have run down."""

    def begin(self, step: Step[S]) -> None:
        modes.begin(step)

    def settle(self, step: Step[S]) -> None:
        super().settle(step)
        if step.state.taking:
            clock.settle(step)

    def round_ended(self, step: Step[S]) -> None:
        super().round_ended(step)
        clock.count_round(step)

    def scene_ending(self, step: Step[S]) -> None:
        super().scene_ending(step)
        step.set(step.state, origin=step.state.started)
        if step.state.running:
            clock.count_round(step)

    def clock(self, state: S) -> str:
        if state.running:
            return clock.in_rounds(state)
        return f"{'Aftermath' if state.aftermath else self.mode(state).title()} · {times.stamp(state.now)}"

    def date(self, state: S) -> str:
        return clock.date(state)

    def report_state(self, state: S) -> Result:
        now = {"mode": self.mode(state), "day": times.day(state.now), "time": times.hour(state.now)}
        return super().report_state(state) | now
