"""The keys for daily focuses and days."""

from srtui.commands import prompts
from srtui.commands.prompts import Ask, Choice, Dial, Prompt, ids, names, words
from srtui.mechanics.clock import modes
from srtui.systems.shadowrealms.keys.asking import Selection, ask_roll
from srtui.systems.shadowrealms.rules import days
from srtui.text.phrases import Line, Span, dim
from srtui.text.words import slug, spaced


def focus_prompt(selection: Selection) -> Prompt:
    state, group = selection.state, selection.subjects()
    goals = [(f"for {task.name}", f"task={key}") for key, task in state.open_tasks.items()]
    dials = [Dial("", "/", [("its usual task", ""), *goals])] if goals else []
    known = days.focuses(state)

    def detail(name: str) -> Line:
        focus = days.focus_of(state, name)
        task = state.open_tasks.get(focus.task or "")
        uses = " + ".join(state.rules.word(part) for part in (focus.attribute, focus.skill) if part)
        return [*dim(f"{uses} at {focus.tn}" if uses else "no roll"), Span(f" → {task.name}" if task else "")]

    choices = [*(Choice(name, spaced(name), detail(name)) for name in known), Choice(days.NONE, "none")]
    name = yield Ask(
        f"Focus for {names(group)}", choices, free=True, hint="type to search, or anything", dials=dials
    )
    command = f"focus {ids(group)} {slug(name)}{words(dials)}"
    if words(dials) and name not in (*known, days.NONE):
        roll, _ = yield from ask_roll(state, group, f"{name} rolls")
        attribute, _, skill = roll.partition(" ")
        command += f" attribute={attribute}" + (f" skill={skill}" if skill else "")
    return command


def day_prompt(selection: Selection) -> Prompt:
    modes.check_free(selection.state)
    dials = [prompts.secret_dial("s")]
    choices = [Choice("day", "play the day", key="y")]
    yield Ask("Strategic play", choices, dials=dials, preview=lambda _: selection.preview("day"))
    return f"day{words(dials)}"
