"""The base class of a game with a map. Its `begin` places the counters; the game starts play."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, TypeVar

from srtui.engine.encounter import PARTY, Side
from srtui.engine.state import Status, Turn
from srtui.engine.step import Step
from srtui.game.system import GameSystem
from srtui.mechanics.map import drawing, fog, movement, positions
from srtui.mechanics.map.board import Aimed, Reach
from srtui.mechanics.map.measure import STRAIGHT, distance
from srtui.mechanics.map.state import AnyMapState, MapCombatant
from srtui.text.display import Grid, Square

S = TypeVar("S", bound=AnyMapState)
C = TypeVar("C", bound=MapCombatant)


class MapSystem(GameSystem[S, C]):
    square_word: ClassVar[str] = "square"
    diagonal: ClassVar[int] = STRAIGHT
    """What a diagonal step counts, in half squares."""
    squeezes_past: ClassVar[bool] = False
    """Whether anyone's square is crossed as rough ground. Otherwise an ally's is free, and a foe's barred."""
    moves_again: ClassVar[bool] = False
    """Whether a turn's action can be given up for a second move."""

    @abstractmethod
    def speed(self, state: S, who: C) -> int:
        """In squares a move."""

    def movement(self, state: S, who: C) -> int:
        """The most squares that it could still move and make one usual attack. Out of turn, its speed."""
        return max(0, self.speed(state, who) - (who.moved if who is state.active else 0))

    def dash(self, state: S, who: C) -> int:
        """The most that it could still move if it did nothing else."""
        if self.moves_again and who is state.active and not who.acted:
            return max(0, 2 * self.speed(state, who) - who.moved)
        return self.movement(state, who)

    def walked(self, step: Step[S], who: C, way: Sequence[Square], cost: int, speed: int) -> None:
        """It has gone along these squares, its first included, having set out at this speed."""
        if self.moves_again and who is step.state.active and who.moved - cost <= speed < who.moved:
            step.tell(movement.MovedAgain(who.mention))

    def price_of_walk(self, state: S, who: C, cost: int) -> str:
        """What it would give up to walk so far, in a few words."""
        return "no action left" if self.moves_again and cost > self.movement(state, who) else ""

    def distance(self, one: Square, other: Square) -> int:
        return distance(one, other, self.diagonal)

    def reach(self, state: S, who: C, attack: Aimed) -> Reach:
        return attack.extent

    def flanks(self, state: S, who: C, square: Square, target: C) -> bool:
        """Whether it would gain what the game gives for flanking, in melee from that square."""
        return False

    @abstractmethod
    def hazard_name(self, state: S, hazard: str) -> str: ...

    @abstractmethod
    def spring_hazard(self, step: Step[S], who: C, hazard: str) -> None:
        """It has entered, or begins its turn on, a square with this hazard."""

    def begin(self, step: Step[S]) -> None:
        positions.place_all(step)
        fog.look(step, quietly=True)

    def comes_unseen(self, step: Step[S], side: Side) -> bool:
        return side != PARTY and fog.is_foggy(step)

    def look(self, step: Step[S]) -> None:
        fog.look(step)

    def settle(self, step: Step[S]) -> None:
        super().settle(step)
        if step.records or step.state.explored:
            fog.look(step)

    def entered(self, step: Step[S], who: C) -> None:
        """Whoever is summoned comes beside its summoner."""
        summoner = step.actor if isinstance(step.actor, MapCombatant) else None
        positions.place(step, who, positions.square_of(step.state, summoner) if summoner else None)

    def status_changed(self, step: Step[S], who: C, before: Status) -> None:
        if not who.square:
            positions.place(step, who)

    def turn_began(self, step: Step[S], who: C, turn: Turn) -> None:
        if who.square:
            movement.begin_turn(step, who, turn)

    def figure_set(self, step: Step[S], who: C, path: Sequence[str]) -> None:
        super().figure_set(step, who, path)
        if path[0] == "square":
            positions.place(step, who)

    def make_known(self, state: S, known: S, real_ids: Mapping[str, str]) -> None:
        super().make_known(state, known, real_ids)
        if state.rules.map:
            known.rules.map, known.sprung = fog.known_board(state), state.sprung
            for name, who in known.combatants.items():
                who.square = state.combatants[real_ids[name]].square

    def grid(self, state: S) -> Grid | None:
        return drawing.grid(state)
