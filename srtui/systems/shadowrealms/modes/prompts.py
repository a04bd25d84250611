"""The keys for modes, time and days."""

from srtui.fight import prompts
from srtui.fight.prompts import Ask, Choice, Dial, Prompt, ids, names, words
from srtui.fight.text import Line, Span
from srtui.systems.shadowrealms.asking import Desk, ask_roll
from srtui.systems.shadowrealms.modes import clock, days, times
from srtui.systems.shadowrealms.trials import tasks
from srtui.words import slug, spaced

_MEANINGS = {clock.NARRATIVE: "free time", clock.STRATEGIC: "day by day", clock.TACTICAL: "rounds and phases"}


def mode_prompt(desk: Desk) -> Prompt:
    now = clock.mode(desk.state)
    choices = [
        Choice(mode, mode, [Span(meaning, "dim")], mode[0])
        for mode, meaning in _MEANINGS.items()
        if mode != now
    ]
    usual = clock.NARRATIVE if now == clock.TACTICAL else clock.TACTICAL
    mode = yield Ask(f"From {now} play to", choices, usual)
    return f"mode {mode}"


def time_prompt(desk: Desk) -> Prompt:
    clock.check_free(desk.state)
    title = f"It is {times.hour(clock.now(desk.state))}. Let time pass"
    time = yield Ask(title, free=True, hint="such as 10m, 2h, or 18:30")
    return f"time {time}"


def focus_prompt(desk: Desk) -> Prompt:
    scene, group = desk.state, desk.subjects()
    goals = [(f"for {task.name}", f"task={key}") for key, task in tasks.open_ones(scene).items()]
    dials = [Dial("", "/", [("its usual task", ""), *goals])] if goals else []
    known = days.focuses(scene)

    def detail(name: str) -> Line:
        focus = days.focus_of(scene, name)
        task = tasks.open_ones(scene).get(focus.task or "")
        uses = " + ".join(scene.rules.word(part) for part in (focus.attribute, focus.skill) if part)
        return [
            Span(f"{uses} at {focus.tn}" if uses else "no roll", "dim"),
            Span(f" → {task.name}" if task else ""),
        ]

    choices = [*(Choice(name, spaced(name), detail(name)) for name in known), Choice(days.NONE, "none")]
    name = yield Ask(
        f"Focus for {names(group)}", choices, free=True, hint="type to search, or anything", dials=dials
    )
    command = f"focus {ids(group)} {slug(name)}{words(dials)}"
    if words(dials) and name not in (*known, days.NONE):
        roll, _ = yield from ask_roll(scene, group, f"{name} rolls")
        attribute, _, skill = roll.partition(" ")
        command += f" attribute={attribute}" + (f" skill={skill}" if skill else "")
    return command


def day_prompt(desk: Desk) -> Prompt:
    clock.check_free(desk.state)
    dials = [prompts.secret_dial("s")]
    choices = [Choice("day", "play the day", key="y")]
    yield Ask("Strategic play", choices, dials=dials, preview=lambda _: desk.preview("day"))
    return f"day{words(dials)}"
