"""Rest and first aid. The game has no rule for either, so all of this is our ruling."""

from srtui.mechanics.clock import modes
from srtui.mechanics.effects import using
from srtui.systems.shadowrealms.rules import monitor
from srtui.systems.shadowrealms.state import Character, Step


def regain_uses(step: Step, who: Character) -> None:
    if who.present and step.state.system.spent(step.state, who):
        using.renew(step, who)


def pass_night(step: Step) -> None:
    step.set(step.state, uses_spent={})
    for who in step.state.combatants.values():
        regain_uses(step, who)


def rest(step: Step, who: Character, boxes: int | None = None) -> None:
    """With no number it is a full rest, which no round has room for."""
    if boxes is not None:
        monitor.rest(step, who, boxes)
        return
    modes.check_free(step.state)
    monitor.rest(step, who, who.fatigue)
    regain_uses(step, who)


def sleep(step: Step, who: Character) -> list[str]:
    gains = [f"{who.fatigue} Fatigue"] if who.fatigue else []
    step.set(who, fatigue=0, uses_spent={})
    return gains
