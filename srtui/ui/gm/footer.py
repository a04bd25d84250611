"""Which keys the footer offers at this moment of play, and which of them come first."""

from collections.abc import Sequence
from dataclasses import replace

from srtui.commands.actions import Action
from srtui.engine.conditions import standing
from srtui.engine.encounter import ENEMIES, PARTY
from srtui.engine.state import WAITING, AnyState
from srtui.table import autoplay

_FIRST = 9
_AFTER_THE_END = ("end", "undo", "log", "stat-block", "map", "command", "palette", "help", "quit")
_IN_THE_TIMELINE = ("aid", "camp")
"""The aftermath lists these there."""


def offered(state: AnyState, actions: Sequence[Action]) -> tuple[Action, ...]:
    if state.ended:
        return tuple(
            replace(one, label="carry on", footer=_FIRST) if one.id == "end" else one
            for one in actions
            if one.id in _AFTER_THE_END
        )
    first, needless = _called_for(state), _needless(state)
    return tuple(
        replace(one, footer=_FIRST) if one.id in first or one.pressing(state) else one
        for one in actions
        if one.useful(state) and one.id not in needless
    )


def _no_foe_left(state: AnyState) -> bool:
    return not any(who.status == WAITING or standing(state, who) for who in state.side(ENEMIES))


def _called_for(state: AnyState) -> tuple[str, ...]:
    """The ids of the keys that lead on from here."""
    if state.aftermath:
        return "heal", "use"
    if state.running:
        return ("end",) if PARTY in state.beaten or _no_foe_left(state) else ()
    return ("camp", "scene") if state.has_scenes and _no_foe_left(state) else ()


def _needless(state: AnyState) -> tuple[str, ...]:
    listed: tuple[str, ...] = _IN_THE_TIMELINE if state.aftermath else ()
    if not state.active or state.active.side == PARTY or state.beaten:
        listed = (*listed, *autoplay.COMMANDS)
    return (*listed, "attack") if not state.running and _no_foe_left(state) else listed
