"""What the encounter file has scripted: waves and cues."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from srtui.engine import conditions, facts, sightings
from srtui.engine.sheet import Cue, Trigger
from srtui.engine.state import AWAY, WAITING, AnyState, Combatant
from srtui.engine.step import AnyStep

_ON_CALL = Trigger()


def named(state: AnyState, name: str) -> list[Combatant]:
    """The combatant with this id, or all the copies in this family. One who took another's id isn't meant."""
    found = [who for who in state.combatants.values() if name in (who.id, who.family, who.former_id)]
    taken = {who.former_id for who in found}
    return [who for who in found if who.id not in taken]


def is_down(state: AnyState, name: str) -> bool:
    """Whether all that the name stands for are down, have fled or were removed."""
    # A second wave of raiders may wait for the raiders, and so mustn't count among them until it comes.
    return not any(
        who.status in (WAITING, AWAY) or conditions.standing(state, who)
        for who in named(state, name)
        if who.status != WAITING or _arrival(who).down != name
    )


def is_halved(state: AnyState, who: Combatant) -> bool:
    taken, most = state.system.wounds(who)
    return 2 * taken >= most


def arrive(step: AnyStep, who: Combatant) -> None:
    state = step.state
    step.set(who, status=state.system.status_by_wounds(who), arrived=True)


def react(step: AnyStep) -> None:
    """Bring on the waves and give the cues that are due."""
    state, arrivals = step.state, []
    for who in state.combatants.values():
        if who.status == WAITING and _due(state, _arrival(who)):
            arrivals.append(who)
    if arrivals:
        _bring_on(step, arrivals)
    # A cue is only words.
    if step.records:
        _give_cues(step)


def _next_round(cue: Cue, start: int) -> int:
    """The first round, from this one on, in which a repeating cue is given."""
    every = cue.every or 1
    first = cue.round or every
    return first if start <= first else start + (first - start) % every


def repeat_cues(step: AnyStep) -> None:
    for cue in step.state.rules.cues:
        if cue.every and _next_round(cue, step.state.round) == step.state.round:
            step.tell(facts.Cued(cue.text))


class Upcoming(NamedTuple):
    when: str
    what: str
    is_cue: bool


def upcoming(state: AnyState) -> list[Upcoming]:
    """For the GM's timeline. The soonest come first."""
    waiting = (who for who in state.combatants.values() if who.status == WAITING)
    waves = Counter((_arrival(who), who.sheet.name) for who in waiting)
    found = [(trigger, f"+{count} {name}") for (trigger, name), count in waves.items()]
    again = [replace(cue, round=_next_round(cue, state.round + 1)) for cue in state.rules.cues if cue.every]
    found += [(cue, " ".join(cue.text.split())) for cue in (*_cues_left(state), *again)]
    found.sort(key=lambda item: (not item[0].round, item[0] == _ON_CALL, item[0].round or 0))
    return [Upcoming(_awaited(trigger), what, isinstance(trigger, Cue)) for trigger, what in found]


def _arrival(who: Combatant) -> Trigger:
    """A wave comes only once."""
    return who.sheet.arrives if who.sheet.arrives and not who.arrived else _ON_CALL


def _awaited(trigger: Trigger) -> str:
    """Worded so that it can't be taken for something that has happened."""
    return trigger.when if trigger.round or trigger == _ON_CALL else f"if {trigger.when}"


def _due(state: AnyState, trigger: Trigger) -> bool:
    if trigger.round:
        return state.round >= trigger.round
    if trigger.down:
        return is_down(state, trigger.down)
    if trigger.half:
        here = [who for who in named(state, trigger.half) if who.status != WAITING]
        return bool(here) and all(is_halved(state, who) for who in here)
    if trigger.arrives:
        return any(who.status != WAITING for who in named(state, trigger.arrives))
    return any(who.visible for who in named(state, trigger.revealed)) if trigger.revealed else False


def _bring_on(step: AnyStep, arrivals: list[Combatant]) -> None:
    state = step.state
    for who in arrivals:
        arrive(step, who)
    sightings.sight(step, arrivals)
    for who in arrivals:
        if step.records:
            step.tell(facts.Joined(who.mention))
        state.system.entered(step, who)
    state.system.look(step)


def _cues_left(state: AnyState) -> list[Cue]:
    return [cue for cue in state.rules.cues if not cue.every and cue.key not in state.cues_given]


def _give_cues(step: AnyStep) -> None:
    state = step.state
    for cue in _cues_left(state):
        if _due(state, cue):
            step.set(state, cues_given=(*state.cues_given, cue.key))
            step.tell(facts.Cued(cue.text))
