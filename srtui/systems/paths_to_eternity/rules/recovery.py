"""A night's sleep and first aid. The game has a rule for neither, so these are our rulings."""

from typing import Unpack

from srtui.commands.grammar import Result
from srtui.dice import expression
from srtui.engine import roster
from srtui.engine.facts import AmountRolled
from srtui.mechanics.camp import aid
from srtui.mechanics.health import health
from srtui.systems.paths_to_eternity.rules import checks, effects, roll
from srtui.systems.paths_to_eternity.rules.spending import Options
from srtui.systems.paths_to_eternity.sheet import Rating
from srtui.systems.paths_to_eternity.state import Character, State, Step
from srtui.systems.paths_to_eternity.view.facts import Tested

_AID_RATINGS = ("medicine", "first-aid", "healing")
_HEALING = "1d6"


def sleep(step: Step, who: Character) -> list[str]:
    """All its Health, and all that a new day brings."""
    gains = health.restore(step, who)
    gains += [f"{who.sheet.daily_luck - who.luck} Luck"] if who.luck < who.sheet.daily_luck else []
    gains += [f"the Bond with {name}" for bond, name in who.sheet.bond_names.items() if bond in who.invoked]
    step.set(who, luck=who.sheet.daily_luck, invoked=(), uses_spent={})
    return gains


def aid_rating(state: State, who: Character, patient: Character) -> Rating:
    roster.check_action(state, who)
    aid.check_patient(state, patient)
    return effects.rating_for(who, *_AID_RATINGS)


def first_aid(step: Step, who: Character, target: Character, **given: Unpack[Options]) -> Result:
    rating = aid_rating(step.state, who, target)
    check = checks.make(step, who, checks.plan(step.state, who, rating, given), given)
    step.tell(Tested(who.mention, rating.name, check))
    step.set(target, tended=True)
    if check.succeeded:
        rolled, faces = expression.parse(_HEALING).roll(step.dice, "healing", who, "healing,")
        step.tell(AmountRolled([target.mention], "healing", _HEALING, faces, rolled))
        health.heal(step, target, 2 * rolled if check.outcome == roll.CRITICAL_SUCCESS else rolled)
    checks.earn_luck(step, who, check)
    return {"outcome": check.outcome}
