"""The keys of Realms, and the attack's dials."""

from srtui.commands import prompts
from srtui.commands.actions import Action, amount_prompt, weapon_dial
from srtui.commands.prompts import Dial
from srtui.mechanics.camp.aid import AID_ACTION
from srtui.mechanics.clock.commands import clock_actions
from srtui.mechanics.health.commands import HEALTH_ACTIONS, attack_action
from srtui.mechanics.map import positions
from srtui.mechanics.map.prompts import force_dials, move_action
from srtui.systems.realms.keys import checks, hardships, spending
from srtui.systems.realms.state import Character, State
from srtui.systems.realms.view import stat_block


def _distance_dial(state: State, who: Character) -> list[Dial]:
    """Only where the distance could matter, and no map gives it."""
    if positions.square_of(state, who):
        return []
    prone = any(one.present and one.suffers("prone") for one in state.combatants.values())
    afar = [("from afar", "distance=2")] if prone else []
    if any(weapon.range for weapon in who.sheet.attacks.values()):
        return [
            Dial("", "/", [("in range", ""), ("adjacent", "distance=1"), ("long range", "long=yes"), *afar])
        ]
    return [Dial("", "/", [("in melee", ""), *afar])] if prone else []


def _attack_dials(state: State, who: Character) -> list[Dial]:
    known = list(who.sheet.attacks.values())
    # A routine may name any of them.
    usable = [each for each in known if each.energy <= who.energy or who.sheet.routine] or known
    attacks = [(each.name, ", ".join(stat_block.attack_figures(state, who, each))) for each in usable]
    levels = [(f"darkness {n}", "" if n == state.rules.darkness else f"darkness={n}") for n in range(5)]
    senses = [(name, f"sense={name}") for name in who.sheet.senses if name != "darkvision"]
    return [
        weapon_dial(who, attacks),
        checks.level_dial("obscurity", "+-", "obscurity"),
        Dial("", "l", levels, state.rules.darkness),
        *([Dial("", "f", [("by sight", ""), *senses])] if senses else []),
        *_distance_dial(state, who),
        prompts.modifier_dial(),
        prompts.secret_dial("s"),
        *force_dials(state, "*"),
    ]


_strike = amount_prompt("strike", "Strike {} for", "dice, then perhaps type=fire")

ACTIONS = (
    attack_action(_attack_dials),
    Action(
        "test",
        "t",
        "test",
        "The selected rolls a skill, a defense or an ability",
        checks.test,
        7,
        dials=checks.redial_test,
    ),
    *HEALTH_ACTIONS,
    Action(
        "determination", "R", "reroll…", "Spend, keep or award a Determination Die", spending.determination, 5
    ),
    Action(
        "maneuver", "b", "brace…", "Evade, Brace, Focus or Overcome; Dodge or Defend", spending.maneuver, 5
    ),
    Action(
        "action-points", "A", "AP", "The active combatant spends Action Points", spending.action_points, 4
    ),
    Action("energy", "s", "Energy", "The active combatant spends or regains Energy", spending.energy, 3),
    Action("feat", "f", "feat", "The active combatant uses a feat", spending.feat, 3),
    Action("score", "P", "Score", "Give a passive Score of the selected", checks.score),
    Action("strike", "D", "strike", "Damage the selected through armor, as a trap does", _strike),
    Action("hardship", "H", "hardship…", "Fall, suffocate, Exhaustion or stabilize", hardships.hardship, 1),
    Action("challenge", "c", "challenge", "Open or abandon a skill encounter", checks.challenge, 1),
    Action("recover", "z", "recover", "The party or the marked recover", hardships.recover, 1),
    Action("travel", "T", "travel", "The party or the marked travel for a day", hardships.travel),
    move_action(),
    AID_ACTION,
    *clock_actions(mode_key="B"),
)
