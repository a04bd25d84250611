"""The commands and keys that come with Health and initiative, and parts for a game's own."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from srtui.commands import amounts, arguments
from srtui.commands.actions import Action, amount_prompt
from srtui.commands.arguments import SUBJECT
from srtui.commands.grammar import Command, Param, WordType
from srtui.commands.prompts import AnySelection, Ask, Dial, Prompt, ids, names
from srtui.mechanics.health import health, initiative
from srtui.mechanics.health.state import AnyHealthState, HealthCombatant, HealthStep
from srtui.mechanics.map.commands import MAP_COMMANDS
from srtui.mechanics.tactics.prompts import attack_on_map

S = TypeVar("S", bound=AnyHealthState)
C = TypeVar("C", bound=HealthCombatant)
_AMOUNT = Param("amount", amounts.AMOUNT, takes="words")
_TYPE = WordType(
    "TYPE",
    arguments.NAME.read,
    lambda state, args: args["who"].sheet.immune | args["who"].sheet.resist | args["who"].sheet.vulnerable,
)


def _damage(step: HealthStep, who: HealthCombatant, amount: int, type: str = "") -> None:
    health.typed_damage(step, who, amount, type)


HEALTH_COMMANDS = (
    Command(
        "damage",
        "Take Health away. With a type, immunity and resistance count.",
        _damage,
        (SUBJECT, _AMOUNT),
        {"type": _TYPE},
        example="damage wolf 4",
    ),
    Command(
        "heal", "Give Health back, up to the maximum.", health.heal, (SUBJECT, _AMOUNT), example="heal wolf 4"
    ),
    Command(
        "initiative",
        "Roll initiative again. Before the first attack or passed turn it reorders round 1; "
        "later it counts from the next round.",
        initiative.roll_again,
        (Param("who", arguments.SEVERAL, takes="words", label="WHO"),),
        {"mod": arguments.MODIFIER},
        rolls_dice=True,
        example="initiative party",
    ),
    *MAP_COMMANDS,
)


def attack_action(dials: Callable[[S, C], list[Dial]]) -> Action:
    """The attack key, with a game's own dials for an attacker."""
    return Action(
        "attack",
        "a",
        "attack",
        "The active combatant attacks",
        lambda selection: attack_on_map(selection, partial(dials, selection.state)),
        9,
        dials=lambda selection, rollers, call: dials(selection.state, rollers[0]),
    )


def _initiative(selection: AnySelection) -> Prompt:
    group = selection.subjects()
    said = yield Ask(f"Initiative for {names(group)}", free=True, hint="each d20's face, or Enter to roll")
    faces = ",".join(map(str, arguments.faces(said)))
    return f"initiative {ids(group)}" + (f" dice={faces}" if faces else "")


HEALTH_ACTIONS = (
    Action(
        "damage",
        "d",
        "damage",
        "Damage the selected",
        amount_prompt("damage", "Damage to {}", "Health, or dice: 2d6 type=fire"),
        7,
    ),
    Action("heal", "h", "heal", "Heal the selected", amount_prompt("heal", "Heal {}", "Health, or dice"), 6),
    Action("initiative", "I", "initiative", "Roll initiative again for the selected", _initiative, 1),
)
