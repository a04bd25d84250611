"""Moving, and the hazards that lie underfoot."""

from dataclasses import dataclass

from srtui.errors import Refusal
from srtui.fight import roster
from srtui.fight.display import Square, square_name
from srtui.fight.events import Fact
from srtui.fight.grammar import Result
from srtui.fight.state import Turn
from srtui.fight.text import Private, Span, Told, Who
from srtui.systems.shadowrealms import ratings
from srtui.systems.shadowrealms.map import positions
from srtui.systems.shadowrealms.map.routes import Route, Routes
from srtui.systems.shadowrealms.state import Character, Scene, Step, is_simulated
from srtui.systems.shadowrealms.trials import hazards
from srtui.words import plural


@dataclass(slots=True)
class Moved(Fact):
    kind = "shadowrealms.moved"
    who: Who
    square: str
    cost: int | None
    """None if it was put there."""
    hidden_there: Who | None = None

    def told(self) -> Told:
        how = f" is now at {self.square}." if self.cost is None else f" moves to {self.square} ({self.cost})."
        there = (
            Private(" ", self.hidden_there, Span(" is hiding there.", "secret")) if self.hidden_there else ""
        )
        return [self.who, how, there]


def route_for(scene: Scene, who: Character, routes: Routes, end: Square) -> Route:
    """The way that it would walk. Refuses whatever the move would."""
    name = square_name(end)
    if other := routes.held.get(end):
        raise Refusal("occupied", f"{other.name} is on {name}.")
    if not (route := routes.to(end)):
        raise Refusal("out-of-reach", f"{who.name} has no way to {name}. force=yes allows it.")
    if not route.squares:
        raise Refusal("nothing-to-do", f"{who.name} is on {name} already.")
    if not routes.allows(route.cost):
        left = f"{who.name} has {routes.left} of {ratings.speed(scene, who)} left"
        raise Refusal(
            "out-of-reach", f"{name} takes {plural(route.cost, 'square')}; {left}. force=yes allows it."
        )
    return route


def move(step: Step, who: Character, square: Square, force: bool = False) -> Result:
    scene = step.state
    start = positions.square_of(scene, who)
    if not start and not who.present:
        raise Refusal("cannot-act", f"{who.name} is {who.status}, and has no place on the map.")
    if force or not start:
        if not force and (other := positions.standing(scene).get(square)):
            raise Refusal("occupied", f"{other.name} is on {square_name(square)}.")
        _arrive(step, who, square, None)
        return {"square": square_name(square), "distance": 0}
    roster.check_action(scene, who)
    routes, walked, told = Routes(scene, who, start), 0, 0
    for here in route_for(scene, who, routes, square).squares:
        walked += positions.board_of(scene)[here].cost
        if here == square or positions.board_of(scene)[here].hazard:
            _arrive(step, who, here, walked - told)
            told = walked
            if not scene.system.takes_turns(who) or not ratings.speed(scene, who):
                break
    if who is scene.active:
        step.set(who, moved=who.moved + walked)
    return {"square": square_name(here), "distance": walked}


def _arrive(step: Step, who: Character, square: Square, cost: int | None) -> None:
    hiding = [other for other in positions.caught(step.state, {square}) if other.hidden and other is not who]
    step.set(who, square=square)
    step.tell(Moved(who.who, square_name(square), cost, hiding[0].who if hiding else None))
    _spring(step, who)


def _spring(step: Step, who: Character) -> None:
    scene = step.state
    if not who.present or not (square := positions.square_of(scene, who)):
        return
    if hazard := positions.board_of(scene)[square].hazard:
        if who.visible and not positions.known_hazard(scene, square):
            step.set(scene, sprung=(*scene.sprung, square))
        hazards.imperil(step, who, hazards.every(scene)[hazard])


def begin_turn(step: Step, who: Character, turn: Turn) -> None:
    """A delayed turn is one turn, so it brings neither fresh movement nor a second dose of a hazard."""
    if who.square and turn.token == turn.began and not is_simulated(step):
        step.set(who, moved=0)
        _spring(step, who)
