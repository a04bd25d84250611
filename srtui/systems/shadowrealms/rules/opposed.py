"""Opposed tests: more successes win, then the highest face, then the higher attribute."""

from typing import Required, Unpack, cast

from srtui.commands.grammar import Result
from srtui.dice.expression import Expression
from srtui.dice.source import FIRST_ROLL
from srtui.errors import Refusal
from srtui.records import frozen
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.rules import checks
from srtui.systems.shadowrealms.rules.checks import CheckOptions, TestOptions
from srtui.systems.shadowrealms.rules.roll import Plan, Roll, throw
from srtui.systems.shadowrealms.state import Character, State, Step
from srtui.systems.shadowrealms.view.trial_facts import Contestant, Opposed
from srtui.text.words import title

_TIEBREAKS = ("", "highest die", "higher attribute")


class Contest(CheckOptions, total=False):
    """The second side's words and options start with `vs_`."""

    who: Required[Character]
    attribute: Required[str]
    skill: str
    vs_who: Required[Character]
    vs_attribute: Required[str]
    vs_skill: str
    vs_pool: int
    vs_adv: int
    vs_dis: int
    vs_mod: int
    vs_adjust: Expression
    vs_successes: int


@frozen
class Rival:
    who: Character
    uses: str
    attribute: int
    """The last tie-break, which `pool=` leaves as it is."""
    plan: Plan


def rivals(state: State, contest: Contest) -> tuple[Rival, Rival]:
    if contest["who"] is contest["vs_who"]:
        raise Refusal("usage", f"{contest['who'].name} can't be on both sides.")

    def rival(own: Contest) -> Rival:
        who, attribute, skill = own["who"], own["attribute"], own.get("skill")
        uses = state.rules.word(attribute) + (f" + {title(skill)}" if skill else "")
        given = cast(TestOptions, {**own, "tn": contest.get("tn", terms.STANDARD)})
        plan = checks.plan_test(state, who, attribute, skill, given)
        return Rival(who, uses, who.sheet.attributes[attribute], plan)

    second = {name.removeprefix("vs_"): value for name, value in contest.items() if name.startswith("vs_")}
    return rival(contest), rival(cast(Contest, second))


def _score(side: Rival, roll: Roll, by_faces: bool) -> tuple[int, int, int]:
    return roll.successes, max(roll.showing) if by_faces else 0, side.attribute


def oppose(step: Step, **contest: Unpack[Contest]) -> Result:
    one, other = rivals(step.state, contest)
    first = throw(step.dice, FIRST_ROLL, one.who, one.plan)
    second = throw(step.dice, "versus", other.who, other.plan)
    # A called result shows no faces to compare.
    by_faces = bool(first.faces and second.faces)
    ours, theirs = _score(one, first, by_faces), _score(other, second, by_faces)
    winner = None if ours == theirs else one.who if ours > theirs else other.who
    tiebreak = next((how for how, a, b in zip(_TIEBREAKS, ours, theirs, strict=True) if a != b), "")
    contestants = [Contestant(s.who.mention, s.uses, roll) for s, roll in ((one, first), (other, second))]
    step.tell(Opposed(contestants[0], contestants[1], winner.mention if winner else None, tiebreak))
    result = {"successes": [first.successes, second.successes], "tie": not winner}
    return result | ({"winner": winner.id} if winner else {})
