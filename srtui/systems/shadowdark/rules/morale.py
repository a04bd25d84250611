"""Morale. Only enemies in sight are counted, so that no check tells the players of a hidden one."""

from typing import Unpack

from srtui.commands.grammar import Result
from srtui.engine import conditions, roster
from srtui.engine.encounter import ENEMIES
from srtui.engine.state import AWAY, FLED, UP
from srtui.errors import Refusal
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.rules import checks
from srtui.systems.shadowdark.rules.d20 import Options
from srtui.systems.shadowdark.state import Character, State, Step
from srtui.systems.shadowdark.view.facts import Routed, Wavered


def can_break(state: State, who: Character) -> bool:
    return who.side == ENEMIES and "morale" not in who.sheet.immune and conditions.standing(state, who)


def holds(step: Step, who: Character, dc: int | None = None) -> bool:
    return checks.compel(step, who, "wis", dc or terms.MORALE_DC, [f"morale/{who.id}"], "morale")


def flee(step: Step, who: Character) -> None:
    roster.set_status(step, who, FLED, routed=True)


def _counted(state: State) -> list[Character]:
    return [
        who
        for who in state.combatants.values()
        if who.side == ENEMIES
        and who.visible
        and who.status != AWAY
        and (not who.lost_earlier or conditions.standing(state, who))
    ]


def note_harm(step: Step, who: Character) -> None:
    if who.side == ENEMIES and 2 * who.health <= who.max_health and len(_counted(step.state)) == 1:
        note_loss(step, who)


def note_loss(step: Step, who: Character) -> None:
    if who.side == ENEMIES and who.visible:
        step.set(step.state, morale_due=True)
        step.unsettled = True


def check_if_due(step: Step) -> None:
    """Enemies at half their number check, as does a lone one at half Health. Each does so once a fight."""
    state = step.state
    if not state.morale_due:
        return
    step.set(state, morale_due=False)
    band = _counted(state)
    left = [who for who in band if conditions.standing(state, who)]
    if len(band) > 1 and 2 * len(left) > len(band):
        return
    tried = [who for who in left if can_break(state, who) and not who.morale_checked]
    if not tried:
        return
    large = len(tried) >= terms.LARGE_GROUP
    step.tell(Wavered(tried[0].mention, len(left), len(band), large))
    for group in [tried] if large else [[who] for who in tried]:
        leader = max(group, key=lambda who: (who.sheet.named, who.modifier("wis")))
        held = holds(step, leader)
        for who in group:
            step.set(who, morale_checked=True)
            if not held:
                flee(step, who)


def run_if_routed(step: Step, who: Character) -> None:
    """Its turn has begun."""
    routed = [name for name, trait in step.state.traits(who).items() if trait.flees]
    if routed and not conditions.loses_turn_to(step.state, who):
        step.tell(Routed(who.mention))
        roster.set_status(step, who, FLED)
        step.set(who, afflictions=tuple(held for held in who.afflictions if held.name not in routed))


def refuse_unless_up(who: Character) -> None:
    if who.status != UP:
        raise Refusal("cannot-act", f"{who.name} is {who.status}, and has no morale to check.")


def morale(step: Step, who: Character, dc: int = terms.MORALE_DC, **given: Unpack[Options]) -> Result:
    """The command, for any reason that the GM sees."""
    refuse_unless_up(who)
    result = checks.test(step, who, "wis", dc, what="morale", **given)
    if not result["success"]:
        flee(step, who)
    return result
