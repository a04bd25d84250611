"""A rest: eight hours and a ration, which may be broken off and taken up again."""

from srtui.commands.grammar import Result
from srtui.engine.encounter import PARTY
from srtui.mechanics.camp import camping
from srtui.mechanics.clock.times import HOUR
from srtui.mechanics.effects import triggers
from srtui.mechanics.health import health
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.rules import checks as ability_checks
from srtui.systems.shadowdark.rules import crawling, wandering
from srtui.systems.shadowdark.state import Character, State, Step
from srtui.systems.shadowdark.view.crawl_facts import Ate, RestUnfinished, Unfed
from srtui.text.words import plural


def camp(step: Step, hours: int | None = None, checks: int | None = None) -> Result:
    """The command. By default it takes the hours that a rest still lacks."""
    state = step.state
    if not state.slept:
        step.set(state, lull=0)
    if checks is not None:
        step.set(state, disturbances=checks)
    result = camping.camp(step, hours or terms.REST_HOURS - state.slept)
    if state.slept >= terms.REST_HOURS:
        step.set(state, slept=0, disturbances=0, uses_spent={})
    else:
        step.tell(RestUnfinished(terms.REST_HOURS - state.slept))
    return result


def peril(who: Character) -> str:
    if who.death_timer is None:
        return ""
    return f'{who.name} is Dying. "aid WHO {who.id}" stabilizes, and "crawl" lets a round pass.'


def keep_watch(step: Step, hours: int) -> int:
    """A camp is taken to have a fire, so darkness doesn't raise the danger."""
    state, passed, met = step.state, 0, False
    while passed < hours and not met:
        passed += 1
        met = wandering.lull_passes(step, state.danger_level)
    crawling.skip_ahead(step, passed * HOUR)
    step.set(state, slept=state.slept + passed)
    if met:
        wandering.send(step)
    return passed


def disturb(step: Step) -> None:
    """A fight begins."""
    if step.state.slept:
        step.set(step.state, disturbances=step.state.disturbances + 1)


def rest(step: Step, who: Character) -> list[str] | None:
    state = step.state
    if state.slept < terms.REST_HOURS:
        return []
    if not _eat(step, who):
        return None
    for number in range(state.disturbances):
        if not ability_checks.compel(step, who, "con", terms.NORMAL_DC, [f"broken rest {number + 1}"]):
            return []
    state.system.renew(step, who, list(state.system.spent(state, who)))
    return health.restore(step, who)


def _is_ration(item: str) -> bool:
    return any(word in terms.RATIONS for word in item.split("-"))


def _rations(state: State, who: Character) -> dict[str, int]:
    return {item: who.holds(item) for item in state.items_of(who) if _is_ration(item) and who.holds(item)}


def _keeps_count(state: State) -> bool:
    return any(_is_ration(item) for who in state.side(PARTY) for item in who.sheet.items)


def shortage(state: State) -> str:
    party = state.party_present
    held = sum(count for who in party for count in _rations(state, who).values())
    if held >= len(party) or not _keeps_count(state):
        return ""
    return f"Only {plural(held, 'ration')} for a party of {len(party)}" if held else "Nobody has a ration"


def _eat(step: Step, who: Character) -> bool:
    state = step.state

    def spare(other: Character) -> int:
        held = sum(_rations(state, other).values())
        # They eat in the roster's order, and each keeps one back until it has.
        return held - 1 if other.serial > who.serial else held

    giver = who if spare(who) else max(state.party_present, key=spare)
    if spare(giver) > 0:
        triggers.count_item(step, giver, next(iter(_rations(state, giver))), -1)
        step.tell(Ate(who.mention, giver.mention, sum(_rations(state, giver).values())))
        return True
    if keeps_count := _keeps_count(state):
        step.tell(Unfed(who.mention))
    return not keeps_count
