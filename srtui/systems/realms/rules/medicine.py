"""First aid, by the Medicine skill's own entry. Whether there are supplies for it is the GM's to say."""

from typing import Unpack

from srtui.commands.grammar import Result
from srtui.dice import expression
from srtui.engine.facts import AmountRolled
from srtui.mechanics.camp import aid
from srtui.mechanics.health import health
from srtui.systems.realms import terms
from srtui.systems.realms.rules import checks, effects, resources
from srtui.systems.realms.rules.roll import Attempt
from srtui.systems.realms.state import Character, State, Step

MEDICINE = "medicine"
_BASE_DS, _PARTIAL_HEALING = 10, 1
_HEALING = ("1d4", "1d4+1d8", "1d4+1d8+1d10")
"""By successes, from 1."""
_HARM = ("", "1d4", "1d8", "2d8", "3d8", "4d8")
"""By failures, from 1."""


class Options(checks.Options, total=False):
    ds: checks.Score


def attempt(state: State, who: Character, patient: Character, options: Options) -> Attempt:
    aid.check_patient(state, patient)
    quarters_lost = 4 * (patient.max_health - patient.health) // patient.max_health
    given = options.copy()
    if MEDICINE not in who.sheet.skills:
        given.setdefault("ability", "intelligence")
    return checks.attempt(
        state, who, MEDICINE, options.get("ds", checks.Score(_BASE_DS + quarters_lost)), given
    )


def _rolled(
    step: Step, who: Character, patient: Character, table: tuple[str, ...], row: int, what: str
) -> int:
    if not (dice := table[min(row, len(table)) - 1]):
        return 0
    total, faces = expression.parse(dice).roll(step.dice, what, who, f"{what},")
    step.tell(AmountRolled([patient.mention], what, dice, faces, total))
    return total


def first_aid(step: Step, who: Character, target: Character, **options: Unpack[Options]) -> Result:
    roll = checks.make(step, attempt(step.state, who, target, options), MEDICINE, "test", options)
    resources.pay(step, who, 0, terms.BASIC)
    grade = roll.grade
    if grade.succeeded:
        healing = (
            _PARTIAL_HEALING if grade.partial else _rolled(step, who, target, _HEALING, grade.net, "healing")
        )
        effects.Interpreter(step, who, [target]).heal(target, healing)
    elif harm := _rolled(step, who, target, _HARM, -grade.net, "harm"):
        health.damage(step, target, harm, "the treatment")
    return roll.result()
