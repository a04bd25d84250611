"""Time between fights: crawling rounds, and minutes or hours that pass at a stroke."""

from srtui.engine import conditions
from srtui.engine.encounter import PARTY
from srtui.mechanics.clock import clock, modes
from srtui.mechanics.clock.facts import TimePassed
from srtui.mechanics.clock.times import HOUR
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.rules import dying, focus, torch, wandering
from srtui.systems.shadowdark.state import Step
from srtui.systems.shadowdark.view.crawl_facts import Crawled, CutShort


def crawl(step: Step) -> None:
    """The command: all that a round would bring, with nobody's turn in it."""
    state = step.state
    modes.check_free(state)
    step.tell(Crawled())
    for who in list(state.combatants.values()):
        focus.strain(step, who)
        dying.run_timer(step, who)
        if who.present and (bleed := conditions.bleeding(step, who)):
            state.system.bleed(step, who, bleed)
    clock.advance(step, terms.ROUND_SECONDS, keeps_ties=True)
    # What was given outside of combat runs out as a round starts, with no turn to wait for.
    conditions.expire(step, (state.round_at_hand,))
    torch.burn_a_round(step)
    if wandering.lull_passes(step, wandering.danger_now(state)):
        wandering.send(step)


def skip_ahead(step: Step, seconds: int) -> None:
    """What ends or runs down when time isn't played out, beyond what the clock sees to."""
    for who in list(step.state.combatants.values()):
        focus.end(step, who)
        conditions.run_out(step, who, lambda held: not held.lasting)
    for who in step.state.side(PARTY):
        for _ in range(max(1, seconds // terms.ROUND_SECONDS)):
            if who.death_timer is None:
                break
            dying.run_timer(step, who)
    torch.burn(step, seconds)


def pass_time(step: Step, seconds: int) -> None:
    """The command. Minutes have one check for wanderers, and hours are checked as rounds would be."""
    state, left = step.state, seconds
    modes.check_free(state)
    met, start = False, step.told
    if seconds >= HOUR:
        step.set(state, slept=0, disturbances=0)
    while left and not met:
        stretch = left if state.danger_level == "safe" else min(left, HOUR)
        left -= stretch
        skip_ahead(step, stretch)
        if seconds < HOUR:
            met = state.danger_level != "safe" and wandering.check(step, terms.WHILE_MINUTES_PASS)
        elif stretch == HOUR:
            met = wandering.lull_passes(step, wandering.danger_now(state))
    clock.advance(step, seconds - left)
    step.tell(TimePassed(state.now), at=start)
    clock.remark_dying(step)
    if met:
        wandering.send(step)
    if left:
        step.tell(CutShort(left), at=start + 1)
