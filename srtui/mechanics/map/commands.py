"""The commands that come with a map."""

from dataclasses import replace
from typing import cast

from srtui.commands import arguments
from srtui.commands.grammar import Command, Param, Result
from srtui.mechanics.effects import grappling
from srtui.mechanics.effects.state import AnyEffectState, EffectCombatant, EffectStep
from srtui.mechanics.map import movement, positions
from srtui.mechanics.map.board import ADJACENT
from srtui.mechanics.map.state import AnyMapState, MapCombatant, MapStep
from srtui.text.display import Odds


def _check_grapple(state: AnyEffectState, who: EffectCombatant, target: EffectCombatant) -> None:
    """Every game has both mechanics, but no type says so."""
    ends = cast(MapCombatant, who), cast(MapCombatant, target)
    positions.check_reach(cast(AnyMapState, state), *ends, "a grapple", ADJACENT)


def _grapple(step: EffectStep, who: EffectCombatant, target: EffectCombatant, force: bool = False) -> Result:
    if not force:
        _check_grapple(step.state, who, target)
    movement.note_action(cast(MapStep, step), cast(MapCombatant, who))
    return grappling.grapple(step, who, target)


def _grapple_odds(
    state: AnyEffectState, who: EffectCombatant, target: EffectCombatant, force: bool = False
) -> Odds:
    if not force:
        _check_grapple(state, who, target)
    return grappling.grapple_odds(state, who, target)


_GRAPPLE = next(command for command in grappling.GRAPPLING_COMMANDS if command.name == "grapple")

MAP_COMMANDS = (
    replace(_GRAPPLE, run=_grapple, odds=_grapple_odds, options={"force": positions.FORCE}),
    Command(
        "move",
        "Walk to a square of the map. With force=yes, the counter is simply put there.",
        movement.move,
        (Param("who", arguments.ONE), Param("square", positions.SQUARE)),
        {"force": positions.FORCE},
    ),
)
