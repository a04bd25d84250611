"""The exact chances of each rolling command, from the same plans that the commands roll."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Unpack

from srtui.commands.grammar import Result
from srtui.commands.shared import roll_odds
from srtui.dice.distribution import Distribution, certain, mixed
from srtui.dice.expression import Expression
from srtui.errors import Refusal
from srtui.mechanics.effects.odds import with_riders
from srtui.mechanics.health.odds import attack_odds, outcome_lines
from srtui.systems.realms.rules import aim, blow, checks, combining, hazards, medicine, overcoming, recovery
from srtui.systems.realms.rules.determination import Rerolls
from srtui.systems.realms.rules.roll import Attempt, Grade
from srtui.systems.realms.state import Character, State
from srtui.systems.realms.view import tray
from srtui.text.display import Odds
from srtui.text.phrases import chance_of, percent, total
from srtui.text.words import signed, slug, spaced, title

Grades = dict[Grade, float]
_OUTCOMES = [tray.outcome(Grade.of(margin)) for margin in (10, 5, 0, -1, -5, -10)]


def grades(attempt: Attempt, options: Rerolls) -> Grades:
    if "reroll" in options or "keep" in options:
        raise Refusal("no-odds", "Odds are for one throw. Leave out reroll= and keep=.")
    if attempt.called is not None:
        return {attempt.showing(0, attempt.called).grade: 1.0}
    helped = Expression.of(*((1, sides) for _, sides in attempt.helpers)).chances()
    found: Grades = defaultdict(float)
    for face in range(1, 21):
        margin = attempt.showing(face).total - attempt.score
        for added, chance in helped.items():
            found[Grade.of(margin + added, attempt.critical_range)] += chance / 20
    return dict(sorted(found.items()))


def _chance(found: Grades, wanted: Callable[[Grade], bool]) -> float:
    return min(1.0, sum((chance for grade, chance in found.items() if wanted(grade)), 0.0))


def _success(found: Grades) -> float:
    return _chance(found, lambda grade: grade.succeeded)


def success(attempt: Attempt) -> float:
    return _success(grades(attempt, {}))


def _heading(attempt: Attempt, score: str) -> str:
    helped = "".join(f"+d{sides}" for _, sides in attempt.helpers)
    dice = f"d20{signed(total(attempt.terms))}{helped}"
    return f"{attempt.who.name}: {attempt.name}, {dice} against {score} {attempt.score}"


def _graded(attempt: Attempt, options: Rerolls, score: str = "DS") -> Odds:
    found = grades(attempt, options)
    outcomes, nets = dict.fromkeys(_OUTCOMES, 0.0), defaultdict[int, float](float)
    for grade, chance in found.items():
        outcomes[tray.outcome(grade)] += chance
        nets[grade.net] += chance
    success = _success(found)
    result: Result = {
        "success": success,
        "outcomes": {slug(name): chance for name, chance in outcomes.items()},
        "successes": {str(net): chance for net, chance in nets.items() if net > 0},
        "failures": {str(-net): chance for net, chance in reversed(nets.items()) if net < 0},
    }
    brief = chance_of("success", success, "strong") + chance_of("  critical", outcomes["critical success"])
    brief += chance_of("  critical failure", outcomes["critical failure"])
    heading = f"{_heading(attempt, score)}: {percent(success)} to succeed"
    return Odds(result, outcome_lines(heading, outcomes), brief)


def test(
    state: State, who: Character, name: str, ds: checks.Score, **options: Unpack[checks.Options]
) -> Odds:
    return _graded(checks.attempt(state, who, name, ds, options), options, ds.name)


def aid(state: State, who: Character, target: Character, **options: Unpack[medicine.Options]) -> Odds:
    return _graded(medicine.attempt(state, who, target, options), options)


def travel(state: State, who: Character, pace: str = "normal", **options: Unpack[recovery.Options]) -> Odds:
    if not (attempt := recovery.days_end(state, who, pace, options)):
        raise Refusal("no-odds", "Only a fast day on foot ends with a roll.")
    return _graded(attempt, options)


def overcome(state: State, who: Character, mod: int = 0) -> Odds:
    """Each as things stand, though one that ends may help with the next."""
    chances: dict[str, float] = {}
    for defense, held in overcoming.due(state, who).items():
        for name in dict.fromkeys(each.name for each in held):
            ds = max(ds for each, ds in held.items() if each.name == name)
            chances[name] = chances.get(name, 1.0) * success(overcoming.attempt(state, who, defense, ds, mod))
    lines = outcome_lines(f"{who.name} Overcomes", {spaced(name): chance for name, chance in chances.items()})
    brief = [span for name, chance in chances.items() for span in chance_of(f" {spaced(name)}", chance)]
    return Odds({"overcome": chances}, lines, brief)


def attack(state: State, who: Character, target: Sequence[Character], **options: Unpack[aim.Options]) -> Odds:
    if "defend" in options:
        raise Refusal("no-odds", "Defend comes after the hit. Leave out defend=.")
    each = [_attack(state, aim.plan(state, who, one, options), options) for one in target]
    if not each[1:]:
        return each[0]
    return Odds(
        {"each": [odds.result for odds in each]},
        [line for odds in each for line in odds.lines],
        each[0].brief,
    )


def _attack(state: State, plan: aim.Plan, options: Rerolls) -> Odds:
    target = plan.target
    found, added = grades(plan.attempt, options), total(plan.terms)
    critical = _chance(found, lambda grade: grade.succeeded and grade.critical)
    plain = _chance(found, lambda grade: grade.succeeded and not grade.critical)
    miss = _chance(found, lambda grade: not grade.succeeded)
    hits = [
        (chance, plan.damage_dice(doubled).chances().plus(added).mapped(plan.guard.through))
        for chance, doubled in ((plain, False), (critical, True))
        if chance
    ]
    hits = [(plain + critical, certain(0))] if plan.weapon.harmless else hits
    score = title(plan.weapon.against)
    heading, needs = _heading(plan.attempt, f"{target.name}'s {score}"), f"Score {plan.attempt.score}"
    outcomes, damage = (
        {"critical hit": critical, "hit": plain, "miss": miss},
        mixed([(miss, certain(0)), *hits]),
    )
    odds = attack_odds(heading, outcomes, _success(found), damage, target, needs, critical=critical)
    return with_riders(odds, state, plan.attempt.who, target, plan.weapon, _success(found))


def strike(state: State, target: Character, damage: Expression, type: str = "") -> Odds:
    chances = damage.chances().mapped(blow.guard(state, target, type).through)
    return attack_odds(f"{target.name} is struck for {damage}", {}, 1.0, chances, target)


def fall(state: State, who: Character, spaces: int, **options: Unpack[hazards.Options]) -> Odds:
    plan = hazards.plan(state, who, spaces, options)
    saves, rolled = _success(grades(plan.faller, options)), plan.dice.chances()
    lands = 1 - _success(grades(plan.underneath, options)) if plan.underneath else 0.0

    def case(saved: bool, shared: bool) -> tuple[float, Distribution]:
        chance = (saves if saved else 1 - saves) * (lands if shared else 1 - lands)
        return chance, rolled.mapped(lambda n: hazards.fall_damage(state, who, n, saved, shared))

    damage = mixed(case(saved, shared) for saved in (True, False) for shared in (True, False))
    prone = 1 - saves * (1 - lands)
    outcomes = {"halved": saves, "prone": prone} | ({"shared": lands} if plan.underneath else {})
    heading = f"{_heading(plan.faller, 'DS')}; {plan.dice} damage"
    return attack_odds(heading, outcomes, 1.0, damage, who, success=saves, prone=prone)


def combine(state: State, what: Expression) -> Odds:
    return roll_odds(state, combining.combined(what))
