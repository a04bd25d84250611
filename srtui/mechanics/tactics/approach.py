"""`approach=yes`: the walk that brings an attack's target within reach."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import dist

from srtui.commands import arguments, binding, routines
from srtui.commands.grammar import Call
from srtui.errors import Refusal
from srtui.mechanics.map import positions
from srtui.mechanics.map.board import Reach
from srtui.mechanics.map.routes import Route, Routes, straightest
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
    if reach.most is not None and not every.allows(state.system.distance(here, there) - reach.most - 1):
        return None
    for routes in filter(None, (every.as_seen, every)):
        ends = routes.nearest_within(there, reach)
        ends = ends or [end for end in routes.reachable() if routes.within(end, there, reach)]
        if ways := list(filter(None, map(routes.to, sorted(ends)))):
            return min(ways, key=drawbacks)
    return None


def nearer(
    state: AnyMapState, who: MapCombatant, goals: Sequence[MapCombatant], reach: Reach
) -> Square | None:
    """Where a whole turn's walk toward one of them ends: as soon as it has one within this reach."""
    if not (here := positions.square_of(state, who)):
        return None
    system, routes = state.system, Routes.at_a_dash(state, who, here)
    squares = [square for goal in goals if (square := positions.square_of(state, goal))]
    squares.sort(key=partial(system.distance, here))
    if squares and not reach.ranged and (end := _poised(state, who, here, squares[0], reach)):
        return end
    terrain = positions.terrain_of(state)
    for goal in squares:
        bears = positions.within(state, here, goal, reach)
        if not bears and (ends := terrain.bearing_on(goal, reach.most, routes.safe())):
            return straightest(routes.cheapest(ends), goal)
        if (end := routes.closest_to(goal)[0]) != here:
            return end
        if bears and system.distance(here, goal) == 1:
            return None
    # Hazards cut it off from them all, so it comes as near as it can.
    end = routes.closest_to(squares[0], over_hazards=True)[0] if squares else here
    return None if end == here else end


def _poised(state: AnyMapState, who: MapCombatant, here: Square, goal: Square, reach: Reach) -> Square | None:
    """The end of one move, if next turn's would get it there. A second would give its foes the first blow."""
    if not state.system.moves_again:
        return None
    end, left = Routes(state, who, here).closest_to(goal)
    return end if end != here and left <= state.system.speed(state, who) + (reach.most or 0) else None


def _way(state: AnyMapState, call: Call, who: MapCombatant) -> tuple[MapCombatant, Route | None]:
    """The call's first target, and this attacker's route to it."""
    blows = routines.blows(call, state)
    aimed = call.command.params[1].name
    target = state.combatants[arguments.members(blows[0].words[aimed], state)[0].id]
    if "force" in call.options:
        return target, Route([], [])
    singles = (blow.but({"who": who.id, aimed: target.id}) for blow in blows)
    weapons = (binding.bind(single, state).get("with_") for single in singles)
    reaches = [state.system.reach(state, who, arguments.attack_or_first(who, each)) for each in weapons]
    return target, route(state, who, target, min(reaches, key=lambda reach: (reach.most is None, reach.most)))


def _attackers(state: AnyMapState, call: Call) -> list[MapCombatant]:
    return [state.combatants[one.id] for one in arguments.members(call.words["who"], state)]


def plan(state: AnyMapState, call: Call) -> list[tuple[MapCombatant, Route]]:
    """Each attacker who could get there, once those before it have, and its route."""
    found = []
    with _put_back(state, call):
        for who in _attackers(state, call):
            if way := _way(state, call, who)[1]:
                found.append((who, way))
                who.square = way.squares[-1] if way.squares else who.square
    return found


def walks(state: AnyMapState, call: Call) -> Iterator[tuple[MapCombatant, Square]]:
    """Who must walk, and to where. Each is found only once the one before has walked."""
    for who in _attackers(state, call) if state.rules.map else ():
        target, way = _way(state, call, who)
        if not way:
            raise Refusal(
                "out-of-reach", f"{who.name} can't get to {target.name} this turn.", positions.OVERRULE
            )
        if way.squares:
            yield who, way.squares[-1]


@contextmanager
def _put_back(state: AnyMapState, call: Call) -> Iterator[None]:
    before = [(who, who.square) for who in _attackers(state, call)]
    try:
        yield
    finally:
        for who, was in before:
            who.square = was


@contextmanager
def as_if_walked(state: AnyMapState, call: Call) -> Iterator[Call]:
    """For odds: the call less its `approach=`. Nothing is recorded, and everyone is put back."""
    if not is_wanted(call, state):
        yield call.but(approach=None)
        return
    with _put_back(state, call):
        for who, square in walks(state, call):
            who.square = square
        yield call.but(approach=None)


def is_wanted(call: Call, state: AnyMapState) -> bool:
    return arguments.YES_NO.read(call.options.get("approach", "no"), state, {})
