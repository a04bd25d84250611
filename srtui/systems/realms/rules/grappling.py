"""A grapple is an Unarmed Prowess attack by Strength, and an escape is the Overcome action."""

from srtui.dice.expression import Expression
from srtui.mechanics.effects.grappling import GRAPPLED
from srtui.systems.realms import terms
from srtui.systems.realms.rules import actions, aim, bonuses, overcoming, resources, stances
from srtui.systems.realms.rules.roll import Attempt
from srtui.systems.realms.sheet import Attack
from srtui.systems.realms.state import Character, State, Step
from srtui.systems.realms.view import roll_facts
from srtui.text.words import title


def _weaker(state: State, who: Character, target: Character) -> str:
    return min(("might", "reflexes"), key=lambda name: bonuses.score(state, target, name, against=who))


def attempt(state: State, who: Character, other: Character, escaping: bool) -> Attempt:
    if escaping:
        held = overcoming.due(state, who)["might"]
        ds = next(ds for each, ds in held.items() if each.name == GRAPPLED and each.by == other.id)
        return overcoming.attempt(state, who, "might", ds)
    prowess, against = who.sheet.unarmed_prowess, _weaker(state, who, other)
    grab = Attack(
        "Grapple", "strength", prowess or 0, Expression(), against, 0, proficient=prowess is not None
    )
    # The command has measured the reach, or been told not to.
    planned = aim.plan(state, who, other, {"with_": grab, "force": True}, actions.GRAPPLE).attempt
    planned.terms = [*planned.terms, ("target faint", other.suffers("faint"))]
    return planned


def contest(step: Step, who: Character, other: Character, escaping: bool) -> bool:
    if escaping:
        return overcoming.escape(step, who, other)
    against = _weaker(step.state, who, other)
    roll = attempt(step.state, who, other, escaping).throw(step.dice, f"grapple/{who.id}/roll")
    step.tell(roll_facts.Tested(who.mention, "grapple", [roll], 0, title(against), other.mention))
    stances.targeted(step, other, against)
    actions.note(step, who, actions.GRAPPLE)
    resources.pay(step, who, 0, terms.BASIC)
    return roll.grade.succeeded
