"""The base class of a game with a map. Its `begin` places the counters; the game starts play."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import TypeVar

from srtui.engine.state import Status, Turn
from srtui.engine.step import Step
from srtui.game.system import GameSystem
from srtui.mechanics.map import drawing, movement, positions
from srtui.mechanics.map.state import AnyMapState, MapCombatant
from srtui.text.display import Grid

S = TypeVar("S", bound=AnyMapState)
C = TypeVar("C", bound=MapCombatant)


class MapSystem(GameSystem[S, C]):
    @abstractmethod
    def speed(self, state: S, who: C) -> int:
        """In squares a turn."""

    @abstractmethod
    def hazard_name(self, state: S, hazard: str) -> str: ...

    @abstractmethod
    def spring_hazard(self, step: Step[S], who: C, hazard: str) -> None:
        """It has entered, or begins its turn on, a square with this hazard."""

    def begin(self, step: Step[S]) -> None:
        positions.place_all(step)

    def entered(self, step: Step[S], who: C) -> None:
        """Whoever is summoned comes beside its summoner."""
        summoner = step.actor if isinstance(step.actor, MapCombatant) else None
        positions.place(step, who, positions.square_of(step.state, summoner) if summoner else None)

    def status_changed(self, step: Step[S], who: C, before: Status) -> None:
        if not who.square:
            positions.place(step, who)

    def turn_began(self, step: Step[S], who: C, turn: Turn) -> None:
        movement.begin_turn(step, who, turn)

    def figure_set(self, step: Step[S], who: C, path: Sequence[str]) -> None:
        super().figure_set(step, who, path)
        if path[0] == "square":
            positions.place(step, who)

    def make_known(self, state: S, known: S, real_ids: Mapping[str, str]) -> None:
        super().make_known(state, known, real_ids)
        if state.rules.map:
            known.rules.map, known.sprung = state.rules.map.as_seen(state.sprung), state.sprung
            for name, who in known.combatants.items():
                who.square = state.combatants[real_ids[name]].square

    def grid(self, state: S) -> Grid | None:
        return drawing.grid(state)
