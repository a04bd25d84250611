"""The Condition Monitor: Damage, Fatigue, overflow and Limit Breaks."""

from srtui.engine import roster
from srtui.engine.facts import BeyondHealing
from srtui.engine.state import DEAD, DYING, UP, Status
from srtui.mechanics.effects import triggers
from srtui.systems.shadowrealms.state import Character, Step
from srtui.systems.shadowrealms.terms import BOXES
from srtui.systems.shadowrealms.view.facts import LimitBroken, Marked, Overflowed


def status_by_wounds(who: Character) -> Status:
    return DYING if who.damage >= BOXES else UP


def mark(step: Step, who: Character, damage: int = 0, fatigue: int = 0, surges: bool = True) -> None:
    """Mark boxes on either track. The caller has told why; this tells what follows."""
    if not damage and not fatigue:
        return
    tired, overflow = who.fatigue + fatigue, 0
    if tired > BOXES:
        tired, overflow = BOXES, tired - BOXES
    hurt = min(BOXES, who.damage + damage + overflow)
    broke = surges and _breaks_a_limit(step, who, hurt, tired)
    step.wounded(who, hurt - who.damage)
    step.set(who, damage=hurt, fatigue=tired)
    if overflow:
        step.tell(Overflowed(who.mention, overflow, hurt))
    if broke:
        step.set(who, surge_waiting=True)
    if hurt >= BOXES and who.status == UP and (damage or overflow):
        roster.set_status(step, who, DYING)
    elif broke and who.status == UP and step.records:
        step.tell(LimitBroken(who.mention))
    if damage or overflow:
        triggers.hurt(step, who)


def _breaks_a_limit(step: Step, who: Character, hurt: int, tired: int) -> bool:
    for box in step.state.rules.limit_breaks:
        if who.damage < box <= hurt or who.fatigue < box <= tired:
            return True
    return False


def damage(step: Step, who: Character, boxes: int, cause: str = "") -> None:
    step.tell(Marked(who.mention, "damage", boxes, min(BOXES, who.damage + boxes), cause))
    mark(step, who, damage=boxes)


def fatigue(step: Step, who: Character, boxes: int) -> None:
    step.tell(Marked(who.mention, "fatigue", boxes, min(BOXES, who.fatigue + boxes)))
    mark(step, who, fatigue=boxes)


def healable(who: Character) -> int:
    """The Damage boxes that healing could clear."""
    return 0 if who.status == DEAD else who.damage


def heal(step: Step, who: Character, boxes: int) -> None:
    if who.status == DEAD:
        step.tell(BeyondHealing(who.mention))
        return
    cleared = min(boxes, who.damage)
    step.tell(Marked(who.mention, "damage", -cleared, who.damage - cleared))
    clear_damage(step, who, boxes)


def clear_damage(step: Step, who: Character, boxes: int) -> None:
    """The caller tells of it."""
    step.set(who, damage=max(0, who.damage - boxes))
    if who.status == DYING and boxes and who.damage < BOXES:
        roster.set_status(step, who, UP)


def rest(step: Step, who: Character, boxes: int) -> None:
    if who.status == DEAD:
        step.tell(BeyondHealing(who.mention))
        return
    cleared = min(boxes, who.fatigue)
    step.set(who, fatigue=who.fatigue - cleared)
    step.tell(Marked(who.mention, "fatigue", -cleared, who.fatigue))
