"""The exact chances of opposed tests, tasks, hazards and days."""

from typing import Unpack

from srtui.commands.grammar import Result
from srtui.dice import expression
from srtui.mechanics.clock import modes, times
from srtui.mechanics.effects.odds import of_effects
from srtui.mechanics.tasks.goals import DONE, FAILED
from srtui.mechanics.tasks.tasks import check_open
from srtui.systems.shadowrealms.odds import chances, rolls
from srtui.systems.shadowrealms.odds.blow_chances import blow_chances
from srtui.systems.shadowrealms.odds.highest_face import scores
from srtui.systems.shadowrealms.odds.rolls import describe
from srtui.systems.shadowrealms.prepared import Hazard
from srtui.systems.shadowrealms.rules import checks, days, hazards, recovery
from srtui.systems.shadowrealms.rules.checks import SaveOptions, TestOptions
from srtui.systems.shadowrealms.rules.opposed import Contest, Rival, rivals
from srtui.systems.shadowrealms.rules.tasks import usual_roll
from srtui.systems.shadowrealms.state import Character, State
from srtui.text.display import Odds
from srtui.text.phrases import Span, bar, for_gm, percent
from srtui.text.words import spaced


def test(
    state: State,
    who: Character,
    attribute: str,
    skill: str | None = None,
    task: str | None = None,
    **options: Unpack[TestOptions],
) -> Odds:
    options.setdefault("tn", usual_roll(state, task).difficulty)
    plan = checks.plan_test(state, who, attribute, skill, options)
    plain = rolls.of_plan(plan, who)
    if not task:
        return plain
    check_open(state, task)
    now = state.all_tasks[task]
    then = [(now.after_roll(net), chance) for net, chance in chances.net_successes(plan).items()]
    ends = {
        end: sum((chance for after, chance in then if after.status == end), 0.0) for end in (DONE, FAILED)
    }
    gain = sum(chance * (after.progress - now.progress) for after, chance in then)
    line = f"{now.name}: {gain:+.1f} expected · done {percent(ends[DONE])} · failed {percent(ends[FAILED])}"
    result = plain.result | {"task": ends | {"expected_progress": gain}}
    return Odds(result, [plain.lines[0], [Span(line, "accent")], *plain.lines[1:]], plain.brief)


def hazard(state: State, target: Character, hazard: Hazard, **given: Unpack[SaveOptions]) -> Odds:
    plan = hazards.plan_save(state, target, hazard, given)
    caught = chances.degrees(chances.net_successes(plan))[0] if plan else 1.0
    result: Result = {"hit": caught}
    brief, tables = [Span(f"caught {percent(caught):>4}", "strong")], []
    if code := state.rules.code(hazard.damage) if hazard.damage else None:
        blow = blow_chances(state, None, target, code, {hazard.successes: caught})
        result, tables = result | blow.result(), rolls.blow_lines(blow)
        brief.append(Span(f" · {blow.expected:.1f} boxes · down {percent(blow.dying)}"))
    if hazard.effects and not target.sheet.shrugs_off(code):
        riders = of_effects(state, None, hazard.effects, [target], caught)
        result, tables = result | riders.result, [*tables, *riders.lines]
    save = f" · save {describe(plan)}" if plan else ""
    return Odds(result, [for_gm([f"{hazard.name} → ", target.mention, f"{save} · ", *brief]), *tables], brief)


def day(state: State) -> Odds:
    modes.check_free(state)
    rolled, happens = {}, {}
    lines = [[Span(f"Day {times.day(state.now)}", "strong")]]
    for who, focus, attribute in days.rolling(state):
        odds = test(state, who, attribute, focus.skill, tn=focus.tn)
        rolled[who.id] = odds.result
        lines.append(for_gm([who.mention, f", {spaced(focus.name)}: ", *odds.brief]))
    for check in days.due(state):
        happens[check.name] = expression.parse(check.roll or "0").chances().at_least(check.on)
        lines.append([Span(f"{check.name}: {percent(happens[check.name])}", "secret")])
    return Odds({"focuses": rolled, "checks": happens}, lines)


def contest_chances(one: Rival, other: Rival) -> tuple[float, float, float]:
    """That the first wins, that it loses, and of a tie."""
    by_faces = one.plan.called is None and other.plan.called is None
    ours, theirs = scores(one.plan, by_faces), scores(other.plan, by_faces)
    wins = loses = tie = 0.0
    for score, chance in ours.items():
        for rival, share in theirs.items():
            mine, its = (*score, one.attribute), (*rival, other.attribute)
            if mine > its:
                wins += chance * share
            elif mine < its:
                loses += chance * share
            else:
                tie += chance * share
    return wins, loses, tie


def opposed(state: State, **contest: Unpack[Contest]) -> Odds:
    one, other = rivals(state, contest)
    wins, loses, tie = contest_chances(one, other)
    lines = []
    for side, won in ((one, wins), (other, loses)):
        drawn = [Span(bar(won, 20), "accent"), Span(f" {percent(won):>4} ")]
        lines.append(for_gm([*drawn, side.who.mention, f" · {describe(side.plan)}"]))
    lines += [[Span(bar(tie, 20), "dim"), Span(f" {percent(tie):>4} a tie")]] if tie else []
    brief = [Span(f"{percent(wins):>4} to win", "strong")]
    return Odds({"wins": [wins, loses], "tie": tie}, lines, brief)


def aid(state: State, who: Character, target: Character, **options: Unpack[TestOptions]) -> Odds:
    plan = recovery.plan_aid(state, who, target, options)
    plain = rolls.of_plan(plan, who)
    success = sum(chance for net, chance in chances.net_successes(plan).items() if net > 0)
    return Odds(plain.result | {"success": success}, plain.lines, plain.brief)
