"""The key that proposes the active combatant's turn."""

from collections.abc import Sequence
from typing import cast

from srtui.commands.prompts import Ask, Choice, Prompt
from srtui.engine.state import AnyState, Combatant
from srtui.errors import Refusal
from srtui.mechanics.map.state import AnyMapState, MapCombatant
from srtui.mechanics.tactics import targets
from srtui.table import autoplay, proposal
from srtui.table.table import Table
from srtui.text.display import Square
from srtui.text.phrases import Line, Span
from srtui.text.words import listed


def why_waiting(state: AnyState, idle: Sequence[Combatant]) -> str:
    """For those of them who did nothing for want of a foe in sight."""
    able = (who for who in idle if not state.system.loses_action_to(state, who))
    names = [who.name for who in able if targets.waits(cast(AnyMapState, state), cast(MapCombatant, who))]
    if not names:
        return ""
    words = "wait: they see" if names[1:] else "waits: it sees"
    return f"{listed(names, 'and', most=3)} {words} nobody."


def why_idle(state: AnyState) -> str:
    return why_waiting(state, [autoplay.active(state)]) or autoplay.why_idle(state)


def proposing(table: Table) -> Prompt:
    state, who = table.state, autoplay.active(table.state)
    if not (proposed := proposal.propose(state, table.journal.seed)):
        raise Refusal("nothing-to-do", why_idle(state))

    def preview(answer: str) -> list[Line]:
        return [[Span(proposal.in_words(proposed), "strong")]]

    def route(answer: str) -> Sequence[Square]:
        return [square for each in proposed for square in each.route]

    warning = " · has acted already!" if autoplay.has_acted(state, table.journal) else ""
    choices = [Choice("auto", "Play it", key="1")]
    return (yield Ask(f"{who.name}'s turn{warning}", choices, preview=preview, route=route))
