"""The `M` key, and the dial that overrides the map."""

from collections.abc import Callable
from dataclasses import replace

from srtui.errors import Refusal
from srtui.fight.display import Square, square_name
from srtui.fight.prompts import Aim, Ask, Dial, Prompt, words
from srtui.fight.text import Line, Span
from srtui.systems.shadowrealms.asking import Desk
from srtui.systems.shadowrealms.map import movement, positions
from srtui.systems.shadowrealms.map.board import distance
from srtui.systems.shadowrealms.map.routes import Routes
from srtui.systems.shadowrealms.state import Character, Scene
from srtui.systems.shadowrealms.trials import hazards
from srtui.words import listed, plural


def force_dials(scene: Scene) -> list[Dial]:
    return (
        [Dial("", "f", [("obey the map", ""), ("overrule the map", "force=yes")])]
        if scene.rules.board
        else []
    )


def within_reach(desk: Desk, who: Character, ask: Ask, command: Callable[[str], str]) -> Ask:
    """If the suggested target is out of reach, suggest the nearest foe instead."""
    scene = desk.state
    if desk.marked or not (here := positions.square_of(scene, who)):
        return ask
    try:
        desk.odds(command(ask.default))
    except Refusal:
        foes = [(square, foe) for square, foe in positions.standing(scene).items() if foe.side != who.side]
        board = positions.board_of(scene)
        foes.sort(key=lambda foe: (not board.in_sight(here, foe[0]), distance(here, foe[0])))
        return replace(ask, default=foes[0][1].id) if foes else ask
    return ask


def move_prompt(desk: Desk) -> Prompt:
    scene, board = desk.state, positions.board_of(desk.state)
    who, dials = desk.selected or desk.actors()[0], force_dials(desk.state)
    start = positions.square_of(scene, who)
    routes = Routes(scene, who, start) if start else None
    reachable = routes.reachable() if routes else set()

    def look(square: Square) -> tuple[set[Square], Line]:
        walks = routes is not None and not words(dials)
        try:
            board.open_square(square_name(square))
            if not routes or not walks:
                return set(), [Span("put it here"), *_perils(scene, [square])]
            if square == start:
                return reachable, [
                    Span("" if routes.left is None else f"{plural(routes.left, 'square')} left")
                ]
            route = movement.route_for(scene, who, routes, square)
        except Refusal as refusal:
            return reachable if walks else set(), [Span(str(refusal), "warn")]
        of = "" if routes.left is None else f" of {routes.left}"
        return reachable, [Span(f"{plural(route.cost, 'square')}{of}"), *_perils(scene, route.squares)]

    middle = (len(board.rows[0]) // 2, len(board.rows) // 2)
    square = yield Ask(f"Move {who.name}", dials=dials, aim=Aim(start or middle, look))
    return f"move {who.id} {square}{words(dials)}"


def _perils(scene: Scene, squares: list[Square]) -> Line:
    board, known = positions.board_of(scene), hazards.every(scene)
    met = [
        f"{known[key].name} at {square_name(square)}" for square in squares if (key := board[square].hazard)
    ]
    return [Span(f" · {listed(met, 'and', most=3)}", "bad")] if met else []
