"""Where simulated fights start: an encounter from its beginning, or a fight as it stands."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypeVar

from srtui import systems
from srtui.dice.source import Dice, Roller, Say
from srtui.engine import roster, turns
from srtui.engine.changes import put, snapshot
from srtui.engine.encounter import Encounter
from srtui.engine.state import AnyState
from srtui.engine.step import AnyStep
from srtui.mechanics.map.state import MapRulebook
from srtui.records import frozen
from srtui.simulate.harm import CountingStep

T = TypeVar("T")


class _WatchedDice(Dice):
    """Notes whether any die is thrown, by itself or by dice that come from its seeds."""

    def __init__(self) -> None:
        super().__init__("")
        self.thrown = False
        self.seeds: list[str] = []

    def seed(self, stage: str) -> int:
        self.seeds.append(stage)
        return 1

    def apart(self, seed: str) -> Dice:
        return self

    def roll(
        self, stage: str, count: int, sides: int, by: Roller | None = None, say: Say = "", calls: bool = False
    ) -> list[int]:
        self.thrown = True
        return super().roll(stage, count, sides)


@frozen
class Setup:
    """Plain data, so that another process can be given it."""

    encounter: Encounter
    snapshot: Mapping[str, Any] | None = None
    fighting: bool = True
    """If not, it begins in whatever mode of play it is in."""
    on_map: bool = True
    """If not, everyone can reach everyone, even where there is a map."""

    @classmethod
    def from_state(cls, state: AnyState, on_map: bool = True) -> "Setup":
        return cls(state.encounter, snapshot(state), on_map=on_map)

    def __reduce__(self) -> tuple[type["Setup"], tuple[Any, ...]]:
        return Setup, (self.encounter, self.snapshot, self.fighting, self.on_map)

    @cached_property
    def sample(self) -> AnyState:
        """One way that it may begin, for reading only."""
        return self.begin(Dice("")).state

    def numbered(self, seed: int, number: int) -> CountingStep:
        """One of a seed's fights, whose dice are no other's."""
        return self.begin(Dice(f"{seed}/{number}"))

    def begin(self, dice: Dice) -> CountingStep:
        """A fight of its own."""
        step = CountingStep(copy_of(self._restored), dice) if self.snapshot else self._start(dice)
        if self.fighting:
            join_battle(step)
        return step

    def _start(self, dice: Dice) -> CountingStep:
        state, watched = self._gathered
        if watched.thrown:
            step = self._gather(dice)
        else:
            step = CountingStep(copy_of(state), dice)
            step.unsettled = True
            # So that the fight has the dice that it would have had.
            for stage in watched.seeds:
                dice.seed(stage)
        roster.start_play(step)
        return step

    @cached_property
    def _gathered(self) -> tuple[AnyState, _WatchedDice]:
        """If no count or Health is left to chance, every fight has the same cast, and copies it from this."""
        dice = _WatchedDice()
        return self._gather(dice).state, dice

    @cached_property
    def _restored(self) -> AnyState:
        state = systems.get(self.encounter.system).restore(self.snapshot)
        put(state, state, "encounter", self.encounter)
        if not self.on_map:
            drop_map(state)
        return state

    def _gather(self, dice: Dice) -> CountingStep:
        step = CountingStep(copy_of(self._restored), dice)
        roster.gather(step, self.encounter)
        return step


def is_on_map(state: AnyState) -> bool:
    return isinstance(state.rules, MapRulebook) and state.rules.map is not None


def drop_map(state: AnyState) -> None:
    """Without a map nothing is measured, and the rules needn't know why there is none."""
    if isinstance(state.rules, MapRulebook):
        state.rules.map = None


def join_battle(step: AnyStep) -> None:
    """Rounds are under way after this, and no turn is held."""
    if not step.state.running:
        turns.start_rounds(step)
    for who in step.state.combatants.values():
        if who.held:
            turns.take_held(step, who)
    step.unsettled = True
    turns.settle(step)


def copy_of(state: AnyState) -> AnyState:
    """Rules replace values and never change them in place, so the copy can share them all."""
    copy = _shallow(state)
    copy.combatants = {name: _shallow(who) for name, who in state.combatants.items()}
    return copy


def _shallow(original: T) -> T:
    # Several times as quick as `copy.copy`.
    copy = object.__new__(type(original))
    copy.__dict__ = vars(original).copy()
    return copy
