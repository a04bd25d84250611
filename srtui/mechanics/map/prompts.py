"""The key that moves, and what the map adds to other questions."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from srtui.commands.actions import Action
from srtui.commands.prompts import Aim, Ask, Dial, Look, Prompt, Selection, words
from srtui.commands.seating import SeatAction
from srtui.errors import Refusal
from srtui.mechanics.map import movement, positions
from srtui.mechanics.map.routes import Routes
from srtui.mechanics.map.state import AnyMapState, MapCombatant
from srtui.text.display import Square, square_name
from srtui.text.phrases import Line, Span
from srtui.text.words import listed, plural


def force_dials(state: AnyMapState, key: str = "f") -> list[Dial]:
    settings = [("obey the map", ""), ("overrule the map", "force=yes")]
    return [Dial("", key, settings)] if state.rules.map else []


def within_reach(
    selection: Selection[AnyMapState, MapCombatant],
    who: MapCombatant,
    ask: Ask,
    command: Callable[[str], str],
) -> Ask:
    """If the suggested target is out of reach, suggest the nearest foe instead."""
    state = selection.state
    if selection.marked or not positions.square_of(state, who):
        return ask
    try:
        selection.odds(command(ask.default))
    except Refusal:
        if foes := [foe for foe in positions.standing(state).values() if foe.side != who.side]:
            return replace(ask, default=min(foes, key=partial(positions.remoteness, state, who)).id)
    return ask


def _mover(selection: Selection[AnyMapState, MapCombatant]) -> MapCombatant:
    """Whoever has the turn, unless only others are marked. After a blow, the selection is on its victim."""
    active = selection.state.active
    if active and (not selection.marked or active in selection.marked):
        return active
    return selection.subjects()[0]


def move_prompt(selection: Selection[AnyMapState, MapCombatant]) -> Prompt:
    state, board = selection.state, positions.board_of(selection.state)
    who, dials = _mover(selection), force_dials(selection.state)
    start = positions.square_of(state, who)
    routes = Routes.at_a_dash(state, who, start) if start else None
    # Lit are the squares that leave it an attack; once those are spent, all that it can still reach.
    reachable = (Routes(state, who, start).reachable() or routes.reachable()) if start and routes else set()
    unit = state.system.square_word

    def look(square: Square) -> Look:
        walks = routes is not None and not words(dials)
        try:
            board.open_square(square_name(square))
            if not routes or not walks:
                return Look(set(), [Span("put it here"), *perils(state, [square])])
            if square == start:
                left = "" if routes.left is None else f"{plural(routes.left, unit)} left"
                return Look(reachable, [Span(left)])
            route = movement.route_for(state, who, routes, square)
        except Refusal as refusal:
            return Look(reachable if walks else set(), [Span(str(refusal), "warn")], allowed=False)
        of = "" if routes.left is None else f" of {routes.left}"
        price = state.system.price_of_walk(state, who, route.cost) if state.running else ""
        said = [Span(f"{plural(route.cost, unit)}{of}"), *([Span(f" · {price}", "accent")] if price else [])]
        return Look(reachable, [*said, *perils(state, route.squares)])

    middle = (len(board.rows[0]) // 2, len(board.rows) // 2)
    square = yield Ask(f"Move {who.name}", dials=dials, aim=Aim(start or middle, look))
    return f"move {who.id} {square}{words(dials)}"


def perils(state: AnyMapState, squares: list[Square]) -> Line:
    hazards = ((positions.board_of(state)[square].hazard, square_name(square)) for square in squares)
    met = [f"{state.system.hazard_name(state, hazard)} at {name}" for hazard, name in hazards if hazard]
    return [Span(f" · {listed(met, 'and', most=3)}", "bad")] if met else []


def _mapped(state: AnyMapState) -> bool:
    return bool(state.rules.map)


def move_action(key: str = "M") -> Action:
    what = "Move the active combatant on the map, or a marked one"
    return Action("move", key, "move", what, move_prompt, 8, _mapped)


def move_from_seat(key: str = "M") -> SeatAction:
    return SeatAction("move", key, "Move", move_prompt, lambda state, who: state.rules.map)
