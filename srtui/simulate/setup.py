"""Where simulated fights start: an encounter from its beginning, or a fight as it stands."""

from collections.abc import Mapping
from dataclasses import dataclass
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
from srtui.simulate.harm import CountingStep

T = TypeVar("T")


class _WatchedDice(Dice):
    thrown = False

    def roll(
        self, stage: str, count: int, sides: int, by: Roller | None = None, say: Say = "", calls: bool = False
    ) -> list[int]:
        self.thrown = True
        return super().roll(stage, count, sides)


@dataclass(frozen=True)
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

    @property
    def sample(self) -> AnyState:
        """One way that it may begin, for reading only."""
        return self._first[0]

    def numbered(self, seed: int, number: int) -> CountingStep:
        """One of a seed's fights, whose dice are no other's."""
        return self.begin(Dice(f"{seed}/{number}"))

    def begin(self, dice: Dice) -> CountingStep:
        """A fight of its own."""
        state, by_chance = self._first
        return self._open(dice) if by_chance else CountingStep(copy_of(state), dice)

    @cached_property
    def _first(self) -> tuple[AnyState, bool]:
        """If setting up throws no die, every fight starts alike and can be copied from this one."""
        dice = _WatchedDice("")
        return self._open(dice).state, dice.thrown

    @cached_property
    def _restored(self) -> AnyState:
        state = systems.get(self.encounter.system).restore(self.snapshot)
        put(state, state, "encounter", self.encounter)
        if not self.on_map:
            drop_map(state)
        return state

    def _open(self, dice: Dice) -> CountingStep:
        step = CountingStep(copy_of(self._restored), dice)
        if not self.snapshot:
            roster.begin(step, self.encounter)
        if self.fighting:
            join_battle(step)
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
    # Set one by one, attributes keep Python's fast layout, which `copy.copy` loses.
    copy = object.__new__(type(original))
    for name, value in vars(original).items():
        setattr(copy, name, value)
    return copy
