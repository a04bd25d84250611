"""Hazards that a file has prepared: a fixed harm, which a save may avoid."""

from typing import Unpack

from srtui.commands.grammar import Result
from srtui.dice.source import FIRST_ROLL
from srtui.errors import Refusal
from srtui.mechanics.effects import view
from srtui.mechanics.effects.facts import Reminded
from srtui.systems.shadowrealms.prepared import Hazard
from srtui.systems.shadowrealms.rules import checks
from srtui.systems.shadowrealms.rules.blow import strike
from srtui.systems.shadowrealms.rules.checks import SaveOptions
from srtui.systems.shadowrealms.rules.effects import Interpreter, suffer
from srtui.systems.shadowrealms.rules.roll import Plan, throw_save
from srtui.systems.shadowrealms.state import Character, State, Step
from srtui.systems.shadowrealms.view.trial_facts import Imperiled


def describe(state: State, hazard: Hazard) -> str:
    rules = state.rules
    words = [str(rules.code(hazard.damage))] if hazard.damage else []
    words += [f"{hazard.fatigue} Fatigue"] if hazard.fatigue else []
    words += map(str, hazard.conditions)
    words += [f"{rules.word(hazard.save)} save at {hazard.tn}"] if hazard.save else []
    return ", ".join(filter(None, [*words, view.summary(state, hazard.effects), hazard.text]))


def plan_save(state: State, target: Character, hazard: Hazard, given: SaveOptions) -> Plan | None:
    if hazard.save:
        return checks.plan_save(state, target, hazard.save, {"tn": hazard.tn, **given})
    if given:
        raise Refusal("unknown-option", f"{hazard.name} allows no save, so {next(iter(given))}= has no use.")
    return None


def imperil(step: Step, target: Character, hazard: Hazard, **given: Unpack[SaveOptions]) -> Result:
    state, plan = step.state, plan_save(step.state, target, hazard, given)
    save = throw_save(step.dice, FIRST_ROLL, target, plan, state.rules.word(hazard.save)) if plan else None
    caught, blow = not (save and save.successes), None
    if caught and hazard.damage:
        blow = strike(state, step.dice, None, target, state.rules.code(hazard.damage), hazard.successes)
    step.tell(Imperiled(target.mention, hazard.name, save, blow))
    step.actor = None
    if blow:
        suffer(step, None, target, blow)
    if caught and (not blow or blow.roll):
        Interpreter(step, None, [target]).resolve(hazard.aftermath)
        if hazard.text:
            step.tell(Reminded(None, hazard.name, hazard.text))
    return (checks.result_of(save) if save else {}) | {"hit": caught} | (blow.result() if blow else {})
