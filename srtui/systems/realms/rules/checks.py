"""Ability, defense and skill rolls; passive Scores; skill encounters."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Unpack

from srtui.commands.grammar import Result
from srtui.dice.expression import Expression
from srtui.engine import roster
from srtui.engine.encounter import PARTY
from srtui.engine.state import UP
from srtui.errors import Refusal
from srtui.mechanics.tasks.goals import DONE, FAILED, Challenge, open_ones
from srtui.systems.realms import terms
from srtui.systems.realms.rules import actions, bonuses, combining, determination, resources, sight, stances
from srtui.systems.realms.rules.roll import Attempt, Roll
from srtui.systems.realms.state import Character, State, Step
from srtui.systems.realms.view import facts, roll_facts
from srtui.text.phrases import total
from srtui.text.words import slug, spaced, title


class Score(NamedTuple):
    """What a test is rolled against: a Difficulty Score, or someone's passive Score."""

    value: int
    name: str = "DS"
    of: Character | None = None


class Options(sight.Sight, determination.Rerolls, total=False):
    ability: str
    base: str
    help: Sequence[Character]
    concealment: int
    mod: int
    successes: int
    challenge: str
    action: bool


def _help_die(state: State, helper: Character, who: Character, name: str, base: str | None) -> int:
    if helper is who:
        raise Refusal("usage", f"{who.name} can't be both the roller and a helper.")
    roster.check_action(state, helper)
    if name in terms.ABILITIES or name in terms.DEFENSES:
        raise Refusal("usage", f"Help is for skills, and {title(name)} is none.")
    known = [skill for skill in (name, base) if skill and skill in helper.sheet.skills]
    if not known:
        raise Refusal("unproficient", f"{helper.name} isn't proficient in {spaced(name)}, so can't help.")
    return combining.help_die(total(bonuses.bonus(state, helper, known[0])))


def _action(options: Options) -> str:
    return actions.SKILL_ENCOUNTER if "challenge" in options else actions.ABILITY_ROLL


def _pay(step: Step, who: Character, options: Options) -> None:
    """For a roll that is an action in combat. Help is then a reaction."""
    action = _action(options)
    actions.note(step, who, action)
    if action == actions.SKILL_ENCOUNTER:
        resources.pay(step, who, 0, terms.BASIC)
    elif who.free_roll_used:
        resources.pay(step, who, 0, terms.QUICK)
    else:
        step.set(who, free_roll_used=True)
    for helper in options.get("help", ()):
        actions.check_reaction(helper)
        resources.pay(step, helper, 0, terms.QUICK)


def attempt(state: State, who: Character, name: str, ds: Score, options: Options) -> Attempt:
    roster.check_action(state, who)
    base = options.get("base")
    parts = [
        *bonuses.to_roll(state, who, name, options.get("ability"), base, ds.of),
        *(actions.penalty(state, who, _action(options)) if options.get("action") else ()),
        *sight.penalty(sight.level(state, who, options)),
        ("concealment", options.get("concealment", 0)),
        ("modifier", options.get("mod", 0)),
    ]
    dice = [(helper, _help_die(state, helper, who, name, base)) for helper in options.get("help", ())]
    helpers = [(helper, sides) for helper, sides in dice if sides]
    called, focus = options.get("successes"), bonuses.takes_focus(name)
    return Attempt(who, title(name), parts, ds.value, helpers, called, takes_focus=focus)


def defense(
    state: State,
    who: Character,
    name: str,
    ds: int,
    against: Character | None = None,
    mod: int = 0,
    called: int | None = None,
) -> Attempt:
    parts = bonuses.to_roll(state, who, name, against=against) + ([("modifier", mod)] if mod else [])
    return Attempt(who, title(name), parts, ds, called=called, takes_focus=True)


def make(step: Step, attempt: Attempt, name: str, stage: str, options: determination.Rerolls) -> Roll:
    """Make a command's own roll against a DS, and tell of it. Gives the result that is kept."""
    rolls, kept = determination.rolled(step, attempt, stage, options)
    step.tell(roll_facts.Tested(attempt.who.mention, name, rolls, kept))
    return rolls[kept]


def compel(step: Step, attempt: Attempt, name: str, purpose: str) -> Roll:
    """Make a defense roll within another command. A Determination Die finds it by its stage."""
    who = attempt.who
    stage = step.dice.numbered(f"{purpose}/{who.id}/{name}")
    [roll], _ = determination.rolled(step, attempt, stage, {})
    step.tell(roll_facts.Resisted(who.mention, name, roll, step.dice.scope + stage))
    return roll


def test(step: Step, who: Character, name: str, ds: Score, **options: Unpack[Options]) -> Result:
    rolls, kept = determination.rolled(step, attempt(step.state, who, name, ds, options), "test", options)
    step.tell(roll_facts.Tested(who.mention, name, rolls, kept, ds.name, ds.of.mention if ds.of else None))
    if ds.of:
        stances.targeted(step, ds.of, slug(ds.name))
    if options.get("action"):
        _pay(step, who, options)
    if "challenge" in options:
        _count(step, options["challenge"], rolls[kept].grade.net)
    return rolls[kept].result()


def score(
    step: Step, who: Character, name: str, ability: str | None = None, base: str | None = None
) -> Result:
    value = bonuses.score(step.state, who, name, ability, base)
    step.tell(facts.Scored(who.mention, name, value))
    return {"score": value}


def combine(step: Step, what: Expression) -> Result:
    dice = combining.combined(what)
    total, faces = dice.roll(step.dice, "roll")
    step.tell(roll_facts.Combined(str(what), str(dice), faces, total))
    return {"combined": str(dice), "total": total}


def challenge(
    step: Step, name: str, goal: int | None = None, participants: Sequence[Character] | None = None
) -> Result:
    """Open a skill encounter."""
    state = step.state
    if not slug(name):
        raise Refusal("usage", "Expected a name with a letter or a digit in it.")
    if known := open_ones(state.challenges).get(slug(name)):
        raise Refusal("nothing-to-do", f"{known.name} is open already.")
    if goal and participants:
        raise Refusal("usage", "Expected only one of goal= and participants=.")
    party = [who for who in state.side(PARTY) if who.status == UP and who.visible and not who.sheet.owner]
    opened = Challenge(name, goal or len(participants or party) + 1)
    _record(step, opened)
    step.tell(facts.ChallengeOpened(name, opened.goal))
    return {"goal": opened.goal}


def abandon(step: Step, challenge: str) -> None:
    lost = replace(step.state.challenges[challenge], status=FAILED)
    _record(step, lost)
    step.tell(facts.ChallengeEnded(lost.name, won=False))


def _count(step: Step, name: str, net: int) -> None:
    now = step.state.challenges[name].after_roll(net)
    _record(step, now)
    step.tell(facts.ChallengeMoved(now.name, now.progress, now.goal))
    if now.status == DONE:
        step.tell(facts.ChallengeEnded(now.name, won=True))


def _record(step: Step, challenge: Challenge) -> None:
    step.set(step.state, challenges=step.state.challenges | {slug(challenge.name): challenge})
