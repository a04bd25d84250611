"""Strategic play: daily focuses, and the day that rolls them with the file's checks."""

from typing import Any

from srtui.dice import expression
from srtui.errors import Refusal
from srtui.fight import kinds
from srtui.fight.display import Odds
from srtui.fight.encounter import PARTY
from srtui.fight.facts import Cued
from srtui.fight.grammar import Args, Kind, Result
from srtui.fight.state import UP
from srtui.fight.text import Span, for_gm, percent
from srtui.systems.shadowrealms import checks, odds, terms
from srtui.systems.shadowrealms.modes import clock, times
from srtui.systems.shadowrealms.modes.facts import Checked, Focused, TimePassed
from srtui.systems.shadowrealms.modes.focus import Focus
from srtui.systems.shadowrealms.rulebook import built_in
from srtui.systems.shadowrealms.state import Character, Scene, Step
from srtui.systems.shadowrealms.trials import hazards, tasks
from srtui.words import matches, spaced

NONE = "none"


def focuses(scene: Scene) -> dict[str, dict[str, Any]]:
    """The file's own come first."""
    usual, own = built_in("focuses")["focuses"], scene.rules.book.get("focuses", {})
    return {key: usual.get(key, {}) | own.get(key, {}) for key in own | usual}


def _focus_name(word: str, scene: Scene, args: Args) -> str:
    found = matches(word, [*focuses(scene), NONE])
    return found[0] if len(found) == 1 else str(kinds.NAME.read(word, scene, args))


FOCUS = Kind("FOCUS", _focus_name, lambda scene, args: [*focuses(scene), NONE])


def focus_of(scene: Scene, name: str, **given: Any) -> Focus:
    """The command's figures come first; then the file's focus, the task's roll, and the built-in focus."""
    own = scene.rules.book.get("focuses", {}).get(name, {}) | given
    task = own.get("task")
    figures = focuses(scene).get(name, {}) | (tasks.prepared(scene, task) if task else {}) | own
    if "attribute" not in figures and (task or given):
        raise Refusal("usage", f"Nothing says what {spaced(name)} rolls. Add attribute=NAME.")
    return Focus(
        name, figures.get("attribute"), figures.get("skill"), figures.get("tn", terms.STANDARD), task
    )


def set_focus(step: Step, who: Character, name: str, **given: Any) -> None:
    scene = step.state
    if "task" in given:
        tasks.check_open(scene, given["task"])
    focus = None if name == NONE else focus_of(scene, name, **given)
    step.set(who, focus=focus)
    task = tasks.open_ones(scene).get(focus.task or "") if focus else None
    step.tell(Focused(who.who, name if focus else "", task))


def _rolling(scene: Scene) -> list[tuple[Character, Focus, str]]:
    up = (who for who in scene.combatants.values() if who.status == UP)
    return [(who, who.focus, who.focus.attribute) for who in up if who.focus and who.focus.attribute]


def _due(scene: Scene) -> list[dict[str, Any]]:
    today = times.day(clock.now(scene))
    prepared = scene.rules.book.get("checks", ())
    return [check for check in prepared if check["day"] <= today and check["name"] not in scene.happened]


def day(step: Step) -> Result:
    scene, dice = step.state, step.dice
    clock.check_free(scene)
    if clock.mode(scene) != clock.STRATEGIC:
        clock.set_mode(step, clock.STRATEGIC)
    due, rolls = _due(scene), {}
    for who, focus, attribute in _rolling(scene):
        dice.scope = f"{who.id}/"
        roll = checks.test(step, who, attribute, focus.skill, focus=spaced(focus.name), tn=focus.tn)
        if focus.task:
            tasks.advance(step, focus.task, roll.net)
        rolls[who.id] = checks.result_of(roll)
    # What a hazard leaves behind must still be there when the next day begins.
    clock.advance(step, times.DAY)
    happened = {check["name"]: _check(step, check) for check in due}
    dice.scope = ""
    step.tell(TimePassed(clock.now(scene)))
    if any(check["fight"] and happened[check["name"]] for check in due):
        clock.set_mode(step, clock.TACTICAL)
    return {"focuses": rolls, "checks": happened}


def _check(step: Step, check: dict[str, Any]) -> bool:
    scene, dice, name = step.state, step.dice, check["name"]
    dice.scope, roll, on = f"{name}/", check.get("roll", ""), check.get("on", 0)
    total = expression.parse(roll).roll(dice, "check", what=f"{name}:")[0] if roll else 0
    step.tell(Checked(name, roll, total, on, total >= on))
    if total < on:
        return False
    if check["once"]:
        step.set(scene, happened=(*scene.happened, name))
    if check["text"]:
        step.tell(Cued(check["text"]))
    for who in scene.side(PARTY) if "hazard" in check else ():
        if who.present:
            dice.scope = f"{name}/{who.id}/"
            hazards.imperil(step, who, hazards.every(scene)[check["hazard"]])
    return True


def day_odds(scene: Scene) -> Odds:
    clock.check_free(scene)
    rolls, happens = {}, {}
    lines = [[Span(f"Day {times.day(clock.now(scene))}", "strong")]]
    for who, focus, attribute in _rolling(scene):
        test = odds.test(scene, who, attribute, focus.skill, tn=focus.tn)
        rolls[who.id] = test.result
        lines.append(for_gm([who.who, f", {spaced(focus.name)}: ", *test.brief]))
    for check in _due(scene):
        totals = expression.parse(check.get("roll", "0")).chances()
        happens[check["name"]] = sum((p for total, p in totals.items() if total >= check.get("on", 0)), 0.0)
        lines.append([Span(f"{check['name']}: {percent(happens[check['name']])}", "secret")])
    return Odds({"focuses": rolls, "checks": happens}, lines)
