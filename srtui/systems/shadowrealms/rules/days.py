"""Strategic play: daily focuses, and the day that rolls them with the file's checks."""

from dataclasses import replace
from functools import cache
from typing import TypedDict, Unpack

from srtui.commands import arguments
from srtui.commands.grammar import Args, Result, WordType
from srtui.dice import expression
from srtui.engine.codec import decode
from srtui.engine.encounter import PARTY
from srtui.engine.facts import Cued
from srtui.engine.state import UP
from srtui.errors import Refusal
from srtui.game.built_in import built_in
from srtui.mechanics.clock import clock, modes, times
from srtui.mechanics.clock.facts import TimePassed
from srtui.mechanics.clock.state import TACTICAL
from srtui.mechanics.tasks import tasks
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.prepared import DailyCheck, PreparedFocus, UsualRoll
from srtui.systems.shadowrealms.rules import checks, hazards, recovery
from srtui.systems.shadowrealms.rules.tasks import usual_roll
from srtui.systems.shadowrealms.state import Character, Focus, State, Step
from srtui.systems.shadowrealms.view.day_facts import Checked, Focused
from srtui.text.words import matches, spaced

NONE = "none"


@cache
def _built_in_focuses() -> dict[str, UsualRoll]:
    return decode(dict[str, UsualRoll], built_in(terms.NAME, "focuses")["focuses"])


def focuses(state: State) -> list[str]:
    """The file's own come first."""
    return list({**state.rules.focuses, **_built_in_focuses()})


def _focus_name(word: str, state: State, args: Args) -> str:
    found = matches(word, [*focuses(state), NONE])
    return found[0] if len(found) == 1 else str(arguments.NAME.read(word, state, args))


FOCUS = WordType("FOCUS", _focus_name, lambda state, args: [*focuses(state), NONE])


class FocusOptions(TypedDict, total=False):
    task: str
    attribute: str
    skill: str
    tn: int


def focus_of(state: State, name: str, **given: Unpack[FocusOptions]) -> Focus:
    """The command's figures come first; then the file's focus, the task's roll, and the built-in focus."""
    own = replace(state.rules.focuses.get(name, PreparedFocus()), **given)
    roll = own.over(usual_roll(state, own.task)).over(_built_in_focuses().get(name, UsualRoll()))
    if not roll.attribute and (own.task or given):
        raise Refusal("usage", f"Nothing says what {spaced(name)} rolls. Add attribute=NAME.")
    return Focus(name, roll.attribute, roll.skill, roll.difficulty, own.task)


def set_focus(step: Step, who: Character, name: str, **given: Unpack[FocusOptions]) -> None:
    state = step.state
    if "task" in given:
        tasks.check_open(state, given["task"])
    focus = None if name == NONE else focus_of(state, name, **given)
    step.set(who, focus=focus)
    task = state.open_tasks.get(focus.task or "") if focus else None
    step.tell(Focused(who.mention, name if focus else "", task))


def rolling(state: State) -> list[tuple[Character, Focus, str]]:
    up = (who for who in state.combatants.values() if who.status == UP)
    return [(who, who.focus, who.focus.attribute) for who in up if who.focus and who.focus.attribute]


def due(state: State) -> list[DailyCheck]:
    today = times.day(state.now)
    return [check for check in state.rules.checks if check.day <= today and check.name not in state.happened]


def day(step: Step) -> Result:
    state, dice = step.state, step.dice
    modes.check_free(state)
    if not state.strategic:
        modes.set_mode(step, terms.STRATEGIC)
    todays, rolled = due(state), {}
    for who, focus, attribute in rolling(state):
        dice.scope = f"{who.id}/"
        roll = checks.test(step, who, attribute, focus.skill, focus=spaced(focus.name), tn=focus.tn)
        if focus.task:
            tasks.advance(step, focus.task, roll.net)
        rolled[who.id] = checks.result_of(roll)
    # What a hazard leaves behind must still be there when the next day begins.
    clock.advance(step, times.DAY)
    recovery.pass_night(step)
    happened = {check.name: _check(step, check) for check in todays}
    dice.scope = ""
    step.tell(TimePassed(state.now))
    clock.remark_dying(step)
    if any(check.fight and happened[check.name] for check in todays):
        modes.set_mode(step, TACTICAL)
    return {"focuses": rolled, "checks": happened}


def _check(step: Step, check: DailyCheck) -> bool:
    state, dice, name = step.state, step.dice, check.name
    dice.scope, roll, on = f"{name}/", check.roll, check.on
    total = expression.parse(roll).roll(dice, "check", what=f"{name}:")[0] if roll else 0
    step.tell(Checked(name, roll, total, on, total >= on))
    if total < on:
        return False
    if check.once:
        step.set(state, happened=(*state.happened, name))
    if check.text:
        step.tell(Cued(check.text))
    for who in state.side(PARTY):
        if check.hazard and who.present:
            dice.scope = f"{name}/{who.id}/"
            hazards.imperil(step, who, state.rules.hazards[check.hazard])
    return True
