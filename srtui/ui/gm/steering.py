"""The key that proposes the active combatant's turn."""

from collections.abc import Sequence

from srtui.commands.prompts import Ask, Choice, Prompt
from srtui.errors import Refusal
from srtui.table import autoplay, proposal
from srtui.table.table import Table
from srtui.text.display import Square
from srtui.text.phrases import Line, Span


def proposing(table: Table) -> Prompt:
    state, who = table.state, autoplay.active(table.state)
    if not (proposed := proposal.propose(state, table.journal.seed)):
        raise Refusal("nothing-to-do", autoplay.why_idle(state))

    def preview(answer: str) -> list[Line]:
        return [[Span(proposal.in_words(proposed), "strong")]]

    def route(answer: str) -> Sequence[Square]:
        return [square for each in proposed for square in each.route]

    warning = " · has acted already!" if autoplay.has_acted(state, table.journal) else ""
    choices = [Choice("auto", "Play it", key="1")]
    return (yield Ask(f"{who.name}'s turn{warning}", choices, preview=preview, route=route))
