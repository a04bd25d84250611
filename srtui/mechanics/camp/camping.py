"""The `camp` command: the party rests, and the clock moves on."""

from srtui.commands import arguments
from srtui.commands.actions import Action
from srtui.commands.grammar import Command, Param, Result
from srtui.commands.prompts import Ask, Choice, Prompt, Selection
from srtui.engine import conditions
from srtui.engine.encounter import ENEMIES
from srtui.engine.state import DYING, UP
from srtui.errors import Refusal
from srtui.mechanics.camp.facts import Camped, PulledThrough, Refreshed
from srtui.mechanics.camp.state import AnyCampState, CampCombatant, CampStep
from srtui.mechanics.clock import clock, modes, times
from srtui.mechanics.clock.commands import at_leisure
from srtui.text.phrases import dim
from srtui.text.words import listed


def _check_safe(state: AnyCampState) -> None:
    if foes := [who.name for who in state.side(ENEMIES) if who.visible and conditions.standing(state, who)]:
        standing = f"{listed(foes, 'and', most=4)} {'are' if foes[1:] else 'is'} still standing"
        raise Refusal("cannot-act", f"The party can't camp: {standing}.")
    if not state.party_present:
        raise Refusal("nothing-to-do", "None of the party is here to camp.")
    if perils := [peril for who in state.party_present if (peril := state.system.peril(state, who))]:
        raise Refusal("cannot-act", f"The party can't camp yet. {' '.join(perils)}")


def can_camp(state: AnyCampState) -> bool:
    try:
        _check_safe(state)
    except Refusal:
        return False
    return True


def camp(step: CampStep, hours: int | None = None) -> Result:
    state, system = step.state, step.state.system
    _check_safe(state)
    modes.stop_rounds(step)
    spent = {who.id: system.spent(state, who) for who in state.party_present}
    start = step.told
    hours = system.keep_watch(step, hours or system.rest_hours)
    step.tell(Camped(hours, state.now + hours * times.HOUR), at=start)
    fallen = [(who, system.is_stable(who)) for who in state.party_present if who.status == DYING]
    clock.advance(step, hours * times.HOUR)
    if hours >= system.rest_hours:
        step.set(state, uses_spent={})
        for who in state.party_present:
            step.set(who, tended=False)
    for who in state.party_present:
        step.dice.scope = f"{who.id}/"
        start = step.told
        if (gains := system.rest(step, who, hours)) is None:
            continue
        still = system.spent(state, who)
        gains += [name for key, name in spent.get(who.id, {}).items() if key not in still]
        step.tell(Refreshed(who.mention, gains), at=start)
    step.dice.scope = ""
    for who, stable in fallen:
        if who.status == UP:
            step.tell(PulledThrough(who.mention, stable))
    clock.remark_dying(step)
    return {"hours": hours}


CAMP_COMMAND = Command(
    "camp",
    "The party rests, for its game's full rest by default, and the clock moves on.",
    camp,
    (Param("hours", arguments.number(1, 24, "HOURS"), optional=True),),
    rolls_dice=True,
)


def _prompt(selection: Selection[AnyCampState, CampCombatant]) -> Prompt:
    state = selection.state
    if lack := state.system.camp_lacks(state):
        _check_safe(state)
        yield Ask(
            lack, [Choice("camp", "camp anyway", dim("a rest does nothing for those who go without"))], "camp"
        )
    return "camp"


CAMP_ACTION = Action(
    "camp",
    "Z",
    "camp",
    "The party takes a full rest",
    _prompt,
    5,
    lambda state: at_leisure(state) and can_camp(state),
)
