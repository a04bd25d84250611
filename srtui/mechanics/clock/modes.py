"""Play in rounds and outside them, and the aftermath of a fight."""

from srtui.engine import turns
from srtui.engine.waves import is_halved
from srtui.errors import Refusal
from srtui.mechanics.clock import clock
from srtui.mechanics.clock.facts import AftermathBegan, ModeChanged, TimePassed
from srtui.mechanics.clock.state import NARRATIVE, TACTICAL, AnyClockState, ClockStep
from srtui.text.words import listed


def begin(step: ClockStep) -> None:
    state = step.state
    first = state.rules.start.mode if state.rules.start else TACTICAL
    state.system.mode_set(step, first)
    if first == TACTICAL:
        turns.start_rounds(step)
    else:
        step.tell(TimePassed(state.now))


def stop_rounds(step: ClockStep) -> None:
    """A round that is broken off takes its time all the same."""
    if step.state.running:
        turns.stop_rounds(step)
        step.state.system.rounds_stopped(step)
        clock.count_round(step)


def set_mode(step: ClockStep, wanted: str) -> None:
    state = step.state
    if wanted == state.system.mode(state) and not state.aftermath:
        raise Refusal("nothing-to-do", f"This is {wanted} play already.")
    stop_rounds(step)
    step.tell(ModeChanged(wanted))
    step.set(state, aftermath=False)
    state.system.mode_set(step, wanted)
    if wanted == TACTICAL:
        # Whoever has been healed since the last fight may reach half its wounds again.
        for who in state.combatants.values():
            step.set(who, halved=is_halved(state, who))
        turns.start_rounds(step)


def aftermath(step: ClockStep) -> None:
    state = step.state
    if state.aftermath:
        raise Refusal("nothing-to-do", "This is the aftermath already.")
    stop_rounds(step)
    state.system.mode_set(step, NARRATIVE)
    step.set(state, aftermath=True)
    step.tell(AftermathBegan())
    clock.remark_dying(step)


def check_free(state: AnyClockState) -> None:
    if state.running:
        ways = listed(f'"mode {mode}"' for mode in state.system.modes if mode != TACTICAL)
        raise Refusal("wrong-mode", f"Rounds are being counted. {ways} ends them.")


def pass_time(step: ClockStep, seconds: int) -> None:
    check_free(step.state)
    clock.spend(step, seconds)
