"""`approach=yes`: the walk that brings an attack's target within reach."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import dist

from srtui.commands import arguments, binding, routines
from srtui.commands.grammar import Call
from srtui.errors import Refusal
from srtui.mechanics.map import positions
from srtui.mechanics.map.board import Reach
from srtui.mechanics.map.routes import Route, Routes
from srtui.mechanics.map.state import AnyMapState, MapCombatant
from srtui.text.display import Square


def route(state: AnyMapState, who: MapCombatant, target: MapCombatant, reach: Reach) -> Route | None:
    """To the nearest square from which it could attack, clear of known hazards if any is. It may be empty."""
    here, there = positions.square_of(state, who), positions.square_of(state, target)
    if not here or not there or positions.within(state, here, there, reach):
        return Route([], [])

    def drawbacks(way: Route) -> tuple[float, ...]:
        end = way.squares[-1]
        return way.cost, not state.system.flanks(state, who, end, target), dist(end, there)

    every = Routes(state, who, here)
    for routes in filter(None, (every.as_seen, every)):
        for squares in (routes.safe, routes.reachable):
            ends = (square for square in sorted(squares()) if routes.within(square, there, reach))
            if ways := list(filter(None, map(routes.to, ends))):
                return min(ways, key=drawbacks)
    return None


def routes_for(state: AnyMapState, call: Call) -> Iterator[tuple[MapCombatant, Route]]:
    """For each attacker in turn. Each is found only once the one before has been walked."""
    blows = routines.blows(call, state)
    aimed = call.command.params[1].name
    target = state.combatants[arguments.members(blows[0].words[aimed], state)[0].id]
    for one in arguments.members(call.words["who"], state):
        who = state.combatants[one.id]
        singles = (blow.but({"who": who.id, aimed: target.id}) for blow in blows)
        weapons = (binding.bind(single, state).get("with_") for single in singles)
        reaches = [state.system.reach(state, who, arguments.attack_or_first(who, each)) for each in weapons]
        nearest = min(reaches, key=lambda reach: (reach.most is None, reach.most))
        if not (way := route(state, who, target, nearest)):
            raise Refusal(
                "out-of-reach", f"{who.name} can't get to {target.name} this turn.", positions.OVERRULE
            )
        yield who, way


def walks(state: AnyMapState, call: Call) -> Iterator[tuple[MapCombatant, Square]]:
    """Who must walk, and to where."""
    if state.rules.map and "force" not in call.options:
        yield from ((who, way.squares[-1]) for who, way in routes_for(state, call) if way.squares)


@contextmanager
def as_if_walked(state: AnyMapState, call: Call) -> Iterator[Call]:
    """For odds: the call less its `approach=`. Nothing is recorded, and everyone is put back."""
    before = []
    try:
        for who, square in walks(state, call) if is_wanted(call, state) else ():
            before.append((who, who.square))
            who.square = square
        yield call.but(approach=None)
    finally:
        for who, was in before:
            who.square = was


def is_wanted(call: Call, state: AnyMapState) -> bool:
    return arguments.YES_NO.read(call.options.get("approach", "no"), state, {})
