"""What `auto` would do, in words and as a route on the map."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, cast

from srtui.commands import binding
from srtui.commands.deeds import MOST_DEEDS, Deed
from srtui.commands.grammar import Result
from srtui.dice.source import Dice, Roller, Say
from srtui.engine.changes import fold, inverse
from srtui.engine.state import AnyState, Combatant
from srtui.engine.step import RecordedStep
from srtui.mechanics.map import movement, positions
from srtui.mechanics.map.routes import Routes
from srtui.mechanics.map.state import AnyMapState, MapCombatant
from srtui.table import autoplay
from srtui.text.display import Odds, Square, square_name
from srtui.text.phrases import Span, percent
from srtui.text.words import listed, plural, spaced


class Proposed(NamedTuple):
    line: str
    words: str
    chance: float | None
    route: Sequence[Square]


class _Middling(Dice):
    """Nothing goes very well or very badly."""

    def roll(
        self, stage: str, count: int, sides: int, by: Roller | None = None, say: Say = "", calls: bool = False
    ) -> list[int]:
        return [(sides + 1) // 2] * count


def propose(state: AnyState, seed: int) -> list[Proposed]:
    """The turn as it would go if nobody fell. The state is left as it was."""
    who, deeds, found = autoplay.active(state), autoplay.deeds_of(state, seed), list[Proposed]()
    step, result, on_map = RecordedStep(state, _Middling("")), None, cast(AnyMapState, state)
    try:
        while len(found) < MOST_DEEDS and state.system.takes_turns(who):
            deed = deeds.send(result)
            line = str(deed.call(state))
            found.append(Proposed(line, _words(on_map, deed), _chance(state, deed), _route(on_map, deed)))
            start = len(step.changes)
            result = deed.carry_out(step)
            others = [change for change in step.changes[start:] if change.who not in ("", who.id)]
            fold(state, inverse(others))
            step.changes[start:] = [change for change in step.changes[start:] if change.who in ("", who.id)]
    except StopIteration:
        pass
    finally:
        fold(state, inverse(step.changes))
    return found


def odds(state: AnyState, seed: int) -> Odds:
    proposed = propose(state, seed)
    said = f"{autoplay.active(state).name}: {in_words(proposed) or 'nothing'}"
    return Odds({"commands": [each.line for each in proposed]}, [[Span(said)]])


def in_words(proposed: Sequence[Proposed]) -> str:
    """Such as "to E4, and Axe at Kara: 52%"."""
    parts = []
    for words, same in groupby(proposed, lambda each: each.words):
        chances = [percent(each.chance) for each in same if each.chance is not None]
        parts.append(f"{words}: {listed(chances, 'and')}" if chances else words)
    return ", and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _route(state: AnyMapState, deed: Deed) -> Sequence[Square]:
    who = cast(MapCombatant, deed.args["who"])
    if deed.command != "move" or not who.square:
        return ()
    routes = Routes.at_a_dash(state, who, who.square)
    return movement.route_for(state, who, routes, cast(Square, deed.args["square"])).squares


def _chance(state: AnyState, deed: Deed) -> float | None:
    """That an attack hits, that a casting or a check succeeds, or that a special takes hold of another."""
    call = deed.call(state)
    if not call.command.odds:
        return None
    first = binding.each_of([call], state)[0]
    result = call.command.odds(state, **binding.bind(first, state)).result
    for key in ("hit", "success"):
        if key in result:
            return cast(float, result[key])
    if "degrees" in result:
        return sum(cast("list[float]", result["degrees"])[1:])
    holds = (cast(float, each["holds"]) for each in cast("list[Result]", result.get("effects", [])))
    return next((chance for chance in holds if chance < 1), None)


def _words(state: AnyMapState, deed: Deed) -> str:
    command, args = deed
    who = cast(Combatant, args["who"])
    if command == "move":
        return f"to {square_name(cast(Square, args['square']))}"
    if command == "clear":
        return f"no longer {spaced(str(args['name']))}"
    things = [value for value in args.values() if hasattr(value, "name") and not isinstance(value, Combatant)]
    what = things[0].name if things else command
    if pool := cast(int, args.get("pool", 0)):
        what += f" ({plural(pool, 'die', 'dice')})"
    if middle := cast("Square | None", args.get("at")):
        caught = positions.caught(
            state, positions.board_of(state).area(middle, getattr(things[0], "radius", 0))
        )
        return f"{what} at {square_name(middle)}, catching {listed((one.name for one in caught), 'and')}"
    aimed = args.get("target") or args.get("targets") or []
    targets = cast("list[Combatant]", aimed if isinstance(aimed, list | tuple) else [aimed])
    hostile = any(one.side != who.side for one in targets)
    names = listed(("itself" if one is who else one.name for one in targets), "and")
    return f"{what} {'at' if hostile else 'on'} {names}" if names else what
