"""Action tests and saves, and what every roll that a character makes has in common."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict, Unpack

from srtui.commands.grammar import Result
from srtui.dice.expression import Expression
from srtui.dice.source import FIRST_ROLL
from srtui.engine import conditions, roster
from srtui.errors import Refusal
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.rules import ratings
from srtui.systems.shadowrealms.rules.roll import Plan, Roll, throw
from srtui.systems.shadowrealms.state import Character, State, Step
from srtui.systems.shadowrealms.view.facts import Tested
from srtui.text.phrases import Terms
from srtui.text.words import title

_DIFFICULTY_NAMES = {tn: name for name, tn in reversed(terms.DIFFICULTIES.items())}


class Circumstances(TypedDict, total=False):
    """The options of every rolling command."""

    adv: int
    dis: int
    mod: int
    adjust: Expression | None
    successes: int | None


class Rating(NamedTuple):
    """Someone's rating, standing as a difficulty."""

    who: Character
    save: str


class AttributeOptions(Circumstances, total=False):
    """The options of every roll that takes its dice from an attribute."""

    pool: int
    """Dice to add, or to take away."""


class CheckOptions(AttributeOptions, total=False):
    tn: int | Rating


class TestOptions(CheckOptions, total=False):
    help: Sequence[Character]


class SaveOptions(CheckOptions, total=False):
    attribute: str


def plan(
    state: State,
    who: Character,
    dice: int,
    base: Terms,
    skill: str | None,
    given: Circumstances,
    edges: Sequence[tuple[str, int]] = (),
    helpers: Sequence[Character] = (),
    uses: Sequence[str] = (),
) -> Plan:
    """A roll by this character, with its skill, traits, wounds, conditions and surge.

    `uses` names the attribute and the save that it is made with, for the traits that care.
    """
    sheet, tn, adjustments, levels = who.sheet, [*base], [], [*edges]
    if skill:
        tn.append((title(skill), -sheet.skills.get(skill, 0)))
        if skill in sheet.expertise:
            adjustments.append(("Expertise", sheet.expertise[skill]))
    for trait, knack in sheet.knacks:
        if knack.on == skill or knack.on in uses:
            tn += [(trait, knack.tn)] if knack.tn else []
            levels += [(trait, knack.levels)] if knack.levels else []
    tn += ratings.penalties(state, who)
    if who.afflictions:
        levels += conditions.sources(state, who, "advantage")
        for name, n in conditions.sources(state, who, "disadvantage"):
            levels.append((name, -n))
    if given:
        adjustments += [("Inspiration", inspiration)] if (inspiration := given.get("adjust")) else []
        tn += [("modifier", given["mod"])] if given.get("mod") else []
        levels += [("GM", granted)] if (granted := given.get("adv", 0) - given.get("dis", 0)) else []
    surging = ratings.surging(state, who)
    return Plan(
        dice, tn, state.rules.five_dice, adjustments, helpers, levels, surging, given.get("successes")
    )


def openings(state: State, target: Character) -> list[tuple[str, int]]:
    """The Advantage that its conditions give to whoever attacks it."""
    if not target.afflictions:
        return []
    return [(f"target {name}", n) for name, n in conditions.sources(state, target, "attackers_advantage")]


def dice_for(who: Character, attribute: str, given: AttributeOptions) -> int:
    return who.sheet.attributes[attribute] + given.get("pool", 0)


def _difficulty(state: State, tn: int | Rating) -> tuple[str, int]:
    if isinstance(tn, Rating):
        return state.rules.word(tn.save), ratings.rating(state, tn.who, tn.save)
    return _DIFFICULTY_NAMES.get(tn, "TN"), tn


def _plan_check(
    state: State,
    who: Character,
    attribute: str,
    given: CheckOptions,
    skill: str | None = None,
    save: str | None = None,
    helpers: Sequence[Character] = (),
) -> Plan:
    """An attribute against a difficulty, which a skill or a save value lowers."""
    tn = given.get("tn", terms.STANDARD)
    base, uses = [_difficulty(state, tn)], [attribute]
    if save:
        base.append((state.rules.word(save), -ratings.save_value(state, who, save)))
        uses.append(save)
    planned = plan(state, who, dice_for(who, attribute, given), base, skill, given, (), helpers, uses)
    if isinstance(tn, Rating):
        planned.rating_of = tn.who.mention
    return planned


def plan_test(state: State, who: Character, attribute: str, skill: str | None, given: TestOptions) -> Plan:
    helpers = given.get("help", ())
    for helper in helpers:
        if helper is who:
            raise Refusal("usage", f"{who.name} can't be both the lead and a helper.")
        roster.check_action(state, helper)
    return _plan_check(state, who, attribute, given, skill, helpers=helpers)


def plan_save(state: State, who: Character, save: str, given: SaveOptions) -> Plan:
    return _plan_check(state, who, given.get("attribute", terms.SAVE_ATTRIBUTES[save][0]), given, save=save)


def result_of(roll: Roll) -> Result:
    successes = roll.successes
    return {"pool": roll.pool, "tn": roll.tn, "successes": successes, "degree": terms.degree(successes)}


def test(
    step: Step,
    who: Character,
    attribute: str,
    skill: str | None = None,
    focus: str = "",
    **options: Unpack[TestOptions],
) -> Roll:
    state = step.state
    roll = throw(step.dice, FIRST_ROLL, who, plan_test(state, who, attribute, skill, options))
    word, untrained = state.rules.word(attribute), bool(skill) and skill not in who.sheet.skills
    step.tell(Tested(who.mention, word, title(skill or ""), roll, untrained=untrained, focus=focus))
    return roll


def save(step: Step, who: Character, save: str, **options: Unpack[SaveOptions]) -> Result:
    state = step.state
    roll = throw(step.dice, FIRST_ROLL, who, plan_save(state, who, save, options))
    step.tell(Tested(who.mention, state.rules.word(save), "", roll, save=True))
    return result_of(roll)
