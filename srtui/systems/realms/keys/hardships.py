"""The keys for recovery, travel, falls and the like."""

from srtui.commands import prompts
from srtui.commands.prompts import Ask, Choice, Dial, Prompt, ids, names, words
from srtui.engine.state import DYING
from srtui.errors import Refusal
from srtui.systems.realms.state import Character, State
from srtui.text.words import title

Selection = prompts.Selection[State, Character]


def _party(selection: Selection) -> tuple[str, str]:
    """The marked rows, or else the whole party: as a command names them, and as a prompt does."""
    group = selection.marked or selection.state.party_present
    if not group:
        raise Refusal("unknown-combatant", "Nobody of the party is here.")
    return ids(group), names(group) if selection.marked else "the party"


def recover(selection: Selection) -> Prompt:
    them, label = _party(selection)
    halves = [(f"half of {title(name)}", f"focus={name}") for name in ("health", "energy")]
    focus = Dial("each 2 hours:", "/", [("a quarter of both", ""), *halves])
    choices = [Choice(str(hours), f"{hours} hours", key=str(hours)) for hours in (2, 4, 6)]
    choices += [Choice("full", "full recovery", key="8"), Choice("missed", "a day without one", key="m")]
    choices.append(Choice("downtime", "five days of downtime", key="d"))
    hours = yield Ask(f"Recovery for {label}", choices, dials=[focus])
    if hours == "downtime":
        return f"downtime {them}"
    return f"recover {them} {hours}{words([focus]) if hours.isdigit() else ''}"


def travel(selection: Selection) -> Prompt:
    them, label = _party(selection)
    choices = [
        Choice("normal", "8 km", key="n"),
        Choice("fast", "10 km on foot, and a roll", key="f"),
        Choice("fast vehicle=yes", "10 km by vehicle", key="v"),
        Choice("camp", "a day in camp", key="c"),
    ]
    return f"travel {them} {(yield Ask(f'A day of travel for {label}', choices))}"


def hardship(selection: Selection) -> Prompt:
    group = selection.subjects()
    who, them = group[0], ids(group)
    verb, label = ("suffocate", "has no air") if who.breath is None else ("breathe", "breathes again")
    choices = [Choice(f"stabilize {them}", "is stabilized", key="s")] if who.status == DYING else []
    choices += [
        Choice("fall", "falls", key="f"),
        Choice(f"{verb} {them}", label, key="a"),
        Choice(f"exhaust {them}", "gains 1 Exhaustion", key="e"),
        Choice(f"exhaust {them} -1", "loses 1 Exhaustion", key="r"),
    ]
    if (chosen := (yield Ask(names(group), choices))) != "fall":
        return chosen
    spaces = yield Ask(
        f"{names(group)} falls",
        free=True,
        hint="spaces, then perhaps onto=WHO",
        preview=lambda said: selection.preview(f"fall {who.id} {said}") if said else [],
    )
    return f"fall {them} {spaces}"
