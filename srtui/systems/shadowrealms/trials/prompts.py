"""The keys for opposed tests, tasks and hazards."""

from collections.abc import Generator
from functools import partial

from srtui.errors import Refusal
from srtui.fight import prompts, roster
from srtui.fight.actions import target_choice, targets_for
from srtui.fight.grammar import quote
from srtui.fight.prompts import Ask, Choice, Dial, Prompt, ids, names, words
from srtui.fight.text import Line, Span
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.asking import Desk, ask_difficulty, ask_roll, roll_dials
from srtui.systems.shadowrealms.state import Character
from srtui.systems.shadowrealms.trials import hazards, tasks
from srtui.words import slug


def oppose_prompt(desk: Desk) -> Prompt:
    who, dials = desk.subjects()[0], roll_dials()
    ours, heading = yield from ask_roll(desk.state, [who], f"{who.name} opposes with")
    others, suggested = targets_for(desk, who)
    chosen = yield Ask(f"{heading} against", [target_choice(other, []) for other in others], suggested)
    rival = desk.state.combatants[chosen]
    theirs, _ = yield from ask_roll(desk.state, [rival], f"{rival.name} answers with", ours.split()[0])

    def command(tn: str) -> str:
        return f"oppose {who.id} {ours} tn={slug(tn)}{words(dials)} vs {rival.id} {theirs}"

    return command((yield ask_difficulty(desk, f"{heading} against {rival.name}", command, dials)))


def task_choices(desk: Desk) -> list[Choice]:
    return [
        Choice(key, task.name, task.standing(), roster.handle(place))
        for place, (key, task) in enumerate(tasks.open_ones(desk.state).items())
    ]


def task_prompt(desk: Desk) -> Prompt:
    choices, key = task_choices(desk), ""
    if choices:
        key = yield Ask(f"{names(desk.subjects())} works on", [*choices, Choice("", "a new task", key="0")])
    if not key:
        return (yield from _new_task())
    group, usual = desk.subjects(), tasks.prepared(desk.state, key)
    task = tasks.every(desk.state)[key]
    roll, heading = yield from ask_roll(
        desk.state,
        group,
        f"{task.name}: {names(group)} rolls",
        usual.get("attribute", ""),
        usual.get("skill", ""),
    )
    return (
        yield from finish_test(
            desk, group, f"{roll} task={key}", heading, tasks.usual_tn(desk.state, key), task.secret
        )
    )


def finish_test(
    desk: Desk,
    group: list[Character],
    roll: str,
    heading: str,
    usual: int = terms.STANDARD,
    secret: bool = False,
) -> Generator[Ask, str, str]:
    """Ask for the difficulty. A lone roller may have helpers."""
    dials = [*roll_dials(secret=secret), *_help_dial(desk, group)]

    def command(rollers: list[Character], tn: str) -> str:
        return f"test {ids(rollers)} {roll} tn={slug(tn)}{words(dials)}"

    return command(group, (yield ask_difficulty(desk, heading, partial(command, group[:1]), dials, usual)))


def _help_dial(desk: Desk, group: list[Character]) -> list[Dial]:
    allies = [
        other
        for other in desk.state.side(group[0].side)
        if other is not group[0] and desk.state.system.takes_turns(other)
    ]
    if group[1:] or not allies:
        return []
    settings = [("alone", ""), *((f"{ally.name} helps", f"help={ally.id}") for ally in allies)]
    return [Dial("", "&", settings + ([("all help", f"help={ids(allies)}")] if allies[1:] else []))]


def _new_task() -> Prompt:
    secret = [prompts.secret_dial()]
    name = yield Ask("New task", free=True, hint="its name", dials=secret)
    figures = yield Ask(name, free=True, hint="the goal, then any failures allowed: 8 3", dials=secret)
    goal, _, failures = figures.strip().partition(" ")
    return (
        f"task {quote(name)} goal={goal}{f' failures={failures.strip()}' if failures else ''}{words(secret)}"
    )


def hazard_prompt(desk: Desk) -> Prompt:
    group, known = desk.subjects(), hazards.every(desk.state)
    if not known:
        raise Refusal(
            "unknown-hazard", 'This encounter has prepared no hazard. "hit" deals damage by any code.'
        )
    dials = roll_dials("s")

    def detail(key: str) -> Line:
        return desk.brief(f"hazard {group[0].id} {key}{words(dials)}")

    choices = [
        Choice(key, hazard.name, partial(detail, key), roster.handle(place))
        for place, (key, hazard) in enumerate(known.items())
    ]
    key = yield Ask(
        f"Hazard for {names(group)}",
        choices,
        dials=dials,
        preview=lambda key: [[Span(known[key].describe(desk.state.rules), "dim")]] if key in known else [],
    )
    return f"hazard {ids(group)} {key}{words(dials)}"
