"""Morale. Only enemies in sight are counted, so that no check tells the players of a hidden one."""

from typing import Any

from srtui.errors import Refusal
from srtui.fight import conditions, roster
from srtui.fight.encounter import ENEMIES
from srtui.fight.grammar import Result
from srtui.fight.state import AWAY, FLED, UP
from srtui.systems.shadowdark import checks, terms
from srtui.systems.shadowdark.facts import Routed, Wavered
from srtui.systems.shadowdark.state import Crawl, Crawler, Step


def can_break(crawl: Crawl, who: Crawler) -> bool:
    return who.side == ENEMIES and "morale" not in who.sheet.immune and conditions.standing(crawl, who)


def holds(step: Step, who: Crawler, dc: int | None = None) -> bool:
    return checks.compel(step, who, "wis", dc or terms.MORALE_DC, [f"morale/{who.id}"], "morale")


def flee(step: Step, who: Crawler) -> None:
    roster.set_status(step, who, FLED, routed=True)


def _counted(crawl: Crawl) -> list[Crawler]:
    return [who for who in crawl.side(ENEMIES) if who.visible and who.status != AWAY]


def note_harm(step: Step, who: Crawler) -> None:
    if who.side == ENEMIES and 2 * who.health <= who.max_health and len(_counted(step.state)) == 1:
        note_loss(step, who)


def note_loss(step: Step, who: Crawler) -> None:
    if who.side == ENEMIES and who.visible:
        step.set(step.state, morale_due=True)
        step.unsettled = True


def check_if_due(step: Step) -> None:
    """Enemies at half their number check, as does a lone one at half Health. Each does so once a fight."""
    crawl = step.state
    if not crawl.morale_due:
        return
    step.set(crawl, morale_due=False)
    band = _counted(crawl)
    left = [who for who in band if conditions.standing(crawl, who)]
    if len(band) > 1 and 2 * len(left) > len(band):
        return
    if tried := [who for who in left if can_break(crawl, who) and not who.morale_checked]:
        step.tell(Wavered(tried[0].who, len(left), len(band)))
    for who in tried:
        step.set(who, morale_checked=True)
        if not holds(step, who):
            flee(step, who)


def run_if_routed(step: Step, who: Crawler) -> None:
    """Its turn has begun."""
    routed = [name for name, trait in step.state.traits(who).items() if trait.flees]
    if routed and not conditions.loses_turn_to(step.state, who):
        step.tell(Routed(who.who))
        roster.set_status(step, who, FLED)
        step.set(who, afflictions=tuple(held for held in who.afflictions if held.name not in routed))


def refuse_unless_up(who: Crawler) -> None:
    if who.status != UP:
        raise Refusal("cannot-act", f"{who.name} is {who.status}, and has no morale to check.")


def morale(step: Step, who: Crawler, dc: int = terms.MORALE_DC, **given: Any) -> Result:
    """The command, for any reason that the GM sees."""
    refuse_unless_up(who)
    result = checks.test(step, who, "wis", dc, what="morale", **given)
    if not result["success"]:
        flee(step, who)
    return result
