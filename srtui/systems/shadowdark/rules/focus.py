"""Keeping a spell going, and what ends with it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Unpack

from srtui.commands.grammar import Result
from srtui.engine import conditions, roster
from srtui.engine.state import UP
from srtui.errors import Refusal
from srtui.systems.shadowdark.rules import casting, d20
from srtui.systems.shadowdark.rules.d20 import Options
from srtui.systems.shadowdark.rules.luck import Luck
from srtui.systems.shadowdark.sheet import Spell
from srtui.systems.shadowdark.state import Character, State, Step
from srtui.systems.shadowdark.view.spell_facts import FocusChecked, FocusEnded, MayDouble


def held(who: Character) -> Spell:
    if not who.focus or who.focus.spell not in who.sheet.spells:
        raise Refusal("nothing-to-do", f"{who.name} isn't focusing on a spell.")
    return who.sheet.spells[who.focus.spell]


def end(step: Step, who: Character) -> None:
    if not (focus := who.focus):
        return
    step.set(who, focus=None)
    step.tell(FocusEnded(who.mention, focus.name))
    for other in list(step.state.combatants.values()):
        if other.id in focus.summoned:
            roster.remove(step, other)
        else:
            conditions.lift(step, other, lambda each: each.by == who.id and each.name in focus.conditions)


def follow_summoned(step: Step, who: Character, ids: Mapping[str, str]) -> None:
    """`ids` has the new by the old."""
    if who.focus:
        summoned = tuple(ids.get(name, name) for name in who.focus.summoned)
        step.set(who, focus=replace(who.focus, summoned=summoned))


def unfocus(step: Step, who: Character) -> None:
    """The command."""
    held(who)
    end(step, who)


def check(step: Step, who: Character, **given: Unpack[Options]) -> Result:
    """Also the command, for a distraction."""
    spell, spent = held(who), Luck(step, given.get("luck", ()), who)
    stages = spent.stages("d20", step.dice.numbered(f"focus/{who.id}"))
    with step.secretly(not who.visible):
        plan = casting.plan(step.state, who, spell, (), given)
        roll = d20.throw(step, who, plan, f"focus on {spell.name}", stages)
        step.tell(FocusChecked(who.mention, "focus", roll, spell.name, stage=step.dice.scope + stages[-1]))
        casting.use_up(step, who, spell)
        if not roll.success:
            end(step, who)
        if roll.natural == 1:
            casting.fail_critically(step, who, spell, (), spent)
        elif roll.natural == 20:
            step.tell(MayDouble(spell.name))
    spent.refuse_if_unused()
    return {"total": roll.total, "success": roll.success}


def _can_hold(state: State, who: Character) -> bool:
    known = who.focus and who.focus.spell in who.sheet.spells
    return bool(known) and who.status == UP and not conditions.loses_turn_to(state, who)


def strain(step: Step, who: Character) -> None:
    """Its turn has begun, or it has been hurt."""
    if who.id in step.state.combatants and _can_hold(step.state, who):
        check(step, who)


def end_the_lapsed(step: Step) -> None:
    for who in list(step.state.combatants.values()):
        if who.focus and not _can_hold(step.state, who):
            with step.secretly(not who.visible):
                end(step, who)
