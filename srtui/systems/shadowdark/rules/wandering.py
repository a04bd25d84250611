"""Danger levels, and the check for wandering creatures. Players hear only of those who come."""

from functools import partial

from srtui import limits
from srtui.commands import editing
from srtui.dice import expression
from srtui.engine import conditions, roster
from srtui.engine.encounter import ENEMIES
from srtui.engine.facts import Cued
from srtui.engine.roster import Recruit
from srtui.mechanics.clock import modes
from srtui.mechanics.clock.state import TACTICAL
from srtui.mechanics.effects.facts import NoRoom
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.rulebook import Wanderers
from srtui.systems.shadowdark.state import State, Step
from srtui.systems.shadowdark.terms import Danger
from srtui.systems.shadowdark.view.crawl_facts import DangerSet, WanderersChecked, WanderersRolled


def set_danger(step: Step, level: Danger) -> None:
    """The command."""
    step.set(step.state, danger=level)
    step.tell(DangerSet(level))


def danger_now(state: State) -> Danger:
    """Total darkness is deadly. That leaves a safe place safe."""
    return "deadly" if state.dark and state.danger_level != "safe" else state.danger_level


def lull_passes(step: Step, danger: Danger) -> bool:
    """One more crawling round or hour has gone by. Says whether it ends in an encounter."""
    state = step.state
    if danger == "safe":
        return False
    due = state.lull + 1 >= terms.CHECK_EVERY[danger]
    step.set(state, lull=0 if due else state.lull + 1)
    return due and check(step)


def check(step: Step, highest: int = 1) -> bool:
    """A d6, which means an encounter up to the `highest` face. The caller must `send` it."""
    face = step.dice.roll("wandering", 1, 6, say="wandering creatures, d6")[0]
    step.tell(WanderersChecked(face, highest))
    return face <= highest


def wander(step: Step) -> None:
    """The command: a check out of turn, as for a loud noise."""
    if check(step):
        send(step)


def send(step: Step) -> None:
    """They come once the command has done all else."""
    step.later(partial(_come, step))


def _come(step: Step) -> None:
    table, dice = step.state.rules.wandering_by_face, step.dice
    if not table:
        step.tell(Cued(f"Wandering creatures, of your choice. {_circumstances(step)}"))
        return
    sides = max(table)
    face = dice.roll("wanderers", 1, sides, say=f"which wanderers, d{sides}")[0] if sides > 1 else 1
    row = table[min(top for top in table if top >= face)]
    count = expression.parse(str(row.count)).roll(dice, "wanderer count", what="how many,")[0]
    step.tell(WanderersRolled(face, sides, row.creature, count))
    if row.text:
        step.tell(Cued(row.text))
    if row.creature and count:
        step.tell(Cued(_circumstances(step)))
        _bring_in(step, row, count)
    elif not row.text:
        step.tell(Cued("The wanderers' count came to 0: there are only signs of them."))


def _circumstances(step: Step) -> str:
    face = step.dice.roll("wanderer distance", 1, 6, say="their distance, d6")[0]
    doing = sum(step.dice.roll("wanderer activity", 2, 6, say="their activity, 2d6"))
    reaction = sum(step.dice.roll("wanderer reaction", 2, 6, say="their reaction, 2d6"))
    return f"Distance: {terms.distance(face)}. For the book's tables: activity {doing}, reaction {reaction}."


def _bring_in(step: Step, row: Wanderers, count: int) -> None:
    state = step.state
    block = state.encounter.creatures.get(row.creature)
    if not block or len(state.combatants) + count > limits.COMBATANTS:
        step.tell(NoRoom(row.creature, known=bool(block)))
        return
    if not state.running:
        _new_fight(step)
    roster.add(step, Recruit(ENEMIES, editing.as_newcomer(block, hidden=False), creature=row.creature), count)
    if not state.running:
        modes.set_mode(step, TACTICAL)


def _new_fight(step: Step) -> None:
    """Its morale owes nothing to the losses of the last."""
    state = step.state
    for who in state.combatants.values():
        step.set(who, morale_checked=False)
        if who.side == ENEMIES and who.visible and not conditions.standing(state, who):
            step.set(who, lost_earlier=True)
