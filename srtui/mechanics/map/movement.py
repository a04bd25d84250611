"""Moving, and the hazards that lie underfoot."""

from collections.abc import Sequence

from srtui.commands.grammar import Result
from srtui.engine import roster
from srtui.engine.encounter import PARTY
from srtui.engine.events import Fact
from srtui.engine.state import Turn
from srtui.errors import Refusal
from srtui.mechanics.map import fog, positions
from srtui.mechanics.map.routes import Route, Routes
from srtui.mechanics.map.state import AnyMapState, MapCombatant, MapStep
from srtui.text.display import Square, square_name
from srtui.text.phrases import Mention, Phrase, Private, Span
from srtui.text.words import plural


def hiding_under(state: AnyMapState, who: MapCombatant) -> Mention | None:
    hidden = (other for other in state.combatants.values() if other.hidden and other is not who)
    return next((other.mention for other in hidden if other.present and other.square == who.square), None)


def lurks(hidden: Mention | None) -> Private | str:
    return Private(" ", hidden, Span(" is hiding there.", "secret")) if hidden else ""


class Moved(Fact, kind="shadowrealms.moved"):
    who: Mention
    square: str
    cost: int | None
    """None if it was put there."""
    hidden_there: Mention | None = None

    def sentence(self) -> Phrase:
        how = f" is now at {self.square}." if self.cost is None else f" moves to {self.square} ({self.cost})."
        return [self.who, how, lurks(self.hidden_there)]


class MovedAgain(Fact, kind="map.moved-again", follows=True):
    who: Mention

    def sentence(self) -> Phrase:
        return [self.who, Span(" moves again in place of an action.", "warn")]


class Halted(Fact, kind="map.halted", follows=True):
    who: Mention

    def sentence(self) -> Phrase:
        return [self.who, Span(" stops short, with a foe in the way.", "warn")]


def route_for(state: AnyMapState, who: MapCombatant, routes: Routes, end: Square) -> Route:
    """The way that it would walk. Refuses whatever the move would."""
    name, seen = square_name(end), routes.as_seen
    if (
        seen
        and end not in seen.held
        and (route := seen.to(end))
        and route.squares
        and seen.allows(route.cost)
    ):
        return route
    if other := routes.held.get(end):
        raise Refusal("occupied", f"{other.name} is on {name}.")
    if not (route := routes.to(end)):
        raise Refusal("out-of-reach", f"{who.name} has no way to {name}.", positions.OVERRULE)
    if not route.squares:
        raise Refusal("nothing-to-do", f"{who.name} is on {name} already.")
    if not routes.allows(route.cost):
        speed, takes = state.system.speed(state, who), plural(route.cost, state.system.square_word)
        of = f" of {speed}" if routes.left is not None and routes.left <= speed else ""
        raise Refusal(
            "out-of-reach",
            f"{name} takes {takes}; {who.name} has {routes.left}{of} left.",
            positions.OVERRULE,
        )
    return route


def move(step: MapStep, who: MapCombatant, square: Square, force: bool = False) -> Result:
    state = step.state
    start = positions.square_of(state, who)
    if not start and not who.present:
        raise Refusal("cannot-act", f"{who.name} is {who.status}, and has no place on the map.")
    if force or not start:
        other = None if force else positions.standing(state).get(square)
        if other and not (other.fogged and who.side == PARTY):
            raise Refusal("occupied", f"{other.name} is on {square_name(square)}.")
        _arrive(step, who, [square], None)
        return {"square": square_name(square), "distance": 0}
    roster.check_action(state, who)
    route, told = route_for(state, who, Routes.at_a_dash(state, who, start), square), 0
    system, hazards = state.system, positions.board_of(state).hazards
    speed, way, leg, walked = system.speed(state, who), [start], 1, 0
    squares = route.squares[: fog.clear_way(state, who, route.squares)]
    for here, walked in zip(squares, route.costs, strict=False):
        way.append(here)
        if here == squares[-1] or here in hazards:
            _arrive(step, who, way[leg:], walked - told)
            told, leg = walked, len(way)
            if who.square != here or not system.takes_turns(who) or not system.speed(state, who):
                break
    else:
        if way[-1] != square:
            step.tell(Halted(who.mention))
    if who is state.active:
        step.set(who, moved=who.moved + walked)
    system.walked(step, who, way, walked, speed)
    return {"square": square_name(who.square or way[-1]), "distance": walked}


def note_action(step: MapStep, who: MapCombatant) -> None:
    if who.square and step.state.system.moves_again and who is step.state.active:
        step.set(who, acted=True)


def _arrive(step: MapStep, who: MapCombatant, way: Sequence[Square], cost: int | None) -> None:
    step.set(who, square=way[-1])
    if step.records:
        fog.follow(
            step, who, way, Moved(who.mention, square_name(way[-1]), cost, hiding_under(step.state, who))
        )
    spring(step, who)


def spring(step: MapStep, who: MapCombatant) -> None:
    state = step.state
    if not who.present or not (square := positions.square_of(state, who)):
        return
    if hazard := positions.board_of(state)[square].hazard:
        if who.visible and not positions.known_hazard(state, square):
            step.set(state, sprung=(*state.sprung, square))
        state.system.spring_hazard(step, who, hazard)


def begin_turn(step: MapStep, who: MapCombatant, turn: Turn) -> None:
    """A delayed turn is one turn, so it brings neither fresh movement nor a second dose of a hazard."""
    if not turn.resumed:
        step.set(who, moved=0, acted=False)
        spring(step, who)
