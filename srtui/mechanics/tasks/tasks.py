"""A fight's tasks: those that its file prepares, opening others, and adding rolls to them."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import TypedDict, TypeVar, Unpack

from srtui.commands import arguments
from srtui.commands.grammar import Args, Result, WordType
from srtui.engine.facts import Cued
from srtui.engine.sheet import Rulebook
from srtui.engine.state import Combatant, State, derived
from srtui.engine.step import Step
from srtui.errors import Refusal
from srtui.mechanics.clock import times
from srtui.mechanics.parts import part
from srtui.mechanics.tasks.goals import DONE, FAILED, OPEN, Progressed, Task, TaskSet, open_ones
from srtui.records import frozen, mutable
from srtui.text.words import pick, quoted, slug, title

C = TypeVar("C", bound=Combatant, covariant=True)


@frozen(kw_only=True)
class PreparedTask:
    name: str = ""
    goal: int
    failures: int | None = None
    secret: bool = False
    interval: str = ""
    done: str = ""
    failed: str = ""
    """A cue for each way that it may end."""

    def opened(self, key: str) -> Task:
        interval = times.length(self.interval) or 0
        return Task(self.name or title(key), self.goal, self.failures, self.secret, interval=interval)


@mutable(kw_only=True)
class TaskRulebook(Rulebook):
    tasks: Mapping[str, PreparedTask] = field(default_factory=dict)


@part
class TaskState(State[C]):
    tasks: dict[str, Task] = field(default_factory=dict)
    """Those that play has opened or changed."""
    rules: TaskRulebook = derived()

    @property
    def all_tasks(self) -> dict[str, Task]:
        """A prepared task follows its file until play first changes it."""
        found = {key: prepared.opened(key) for key, prepared in self.rules.tasks.items()}
        return {key: task for key, task in (found | self.tasks).items() if not task.dropped}

    @property
    def open_tasks(self) -> dict[str, Task]:
        return open_ones(self.all_tasks)


AnyTaskState = TaskState[Combatant]
TaskStep = Step[AnyTaskState]


class Figures(TypedDict, total=False):
    goal: int
    progress: int
    interval: int
    secret: bool


def report(state: AnyTaskState) -> Result:
    figures = ("progress", "goal", "failures", "status", "secret")
    return {key: {name: getattr(task, name) for name in figures} for key, task in state.all_tasks.items()}


def _keep(step: TaskStep, key: str, task: Task) -> None:
    step.set(step.state, tasks=step.state.tasks | {key: task})


def set_task(step: TaskStep, name: str, failures: int | None = None, **figures: Unpack[Figures]) -> None:
    """Open a task, or change its figures. Given a goal, one that is over starts anew."""
    key = _by_name(step.state, name) or arguments.NAME.read(name, step.state, {})
    task = step.state.all_tasks.get(key)
    if not task and "goal" not in figures:
        raise Refusal("usage", "goal= is missing. A new task needs one, such as: task cipher goal=8")
    task = task or Task(title(key) if name.islower() else name, figures["goal"])
    if task.status != OPEN and "goal" in figures and "progress" not in figures:
        task = replace(task, progress=0, failures=0)
    task = replace(task, allowed=task.allowed if failures is None else failures or None, **figures)
    _keep(step, key, task)
    step.tell(TaskSet(task))


def drop(step: TaskStep, task: str) -> None:
    dropped = replace(step.state.all_tasks[task], dropped=True)
    _keep(step, task, dropped)
    step.tell(TaskSet(dropped))


def advance(step: TaskStep, key: str, net: int) -> None:
    """Add a roll to a task, if it is still open."""
    if not (before := step.state.open_tasks.get(key)):
        return
    task, prepared = before.after_roll(net), step.state.rules.tasks.get(key)
    _keep(step, key, task)
    step.tell(Progressed(task, task.progress - before.progress))
    if prepared and (cue := {DONE: prepared.done, FAILED: prepared.failed}.get(task.status)):
        step.tell(Cued(cue))


def leave_scene(step: TaskStep) -> None:
    """Open tasks go on, touched or not. Finished ones are kept out of sight, so that no file reopens them."""
    state = step.state
    left = {key: replace(task, dropped=task.status != OPEN) for key, task in state.all_tasks.items()}
    step.set(state, tasks=state.tasks | left)


def check_open(state: AnyTaskState, key: str) -> None:
    if (task := state.all_tasks[key]).status != OPEN:
        anew = f'"task {key} goal={task.goal}" starts it anew.'
        raise Refusal("task-over", f"{task.name} is {task.status}. {anew}")


def _by_name(state: AnyTaskState, name: str) -> str | None:
    by_name = {slug(task.name): key for key, task in state.all_tasks.items()}
    return slug(name) if slug(name) in state.all_tasks else by_name.get(slug(name))


def _named(word: str, state: AnyTaskState, args: Args) -> str:
    return _by_name(state, word) or pick(word, state.all_tasks, "task")


def _interval(word: str, state: AnyTaskState, args: Args) -> int:
    if (seconds := 0 if word == "0" else times.length(word)) is None:
        raise Refusal("usage", f"Expected a length such as 10m, 2h or 1d, or 0 for none, not {quoted(word)}.")
    return seconds


INTERVAL = WordType("TIME", _interval, lambda state, args: ("10m", "1h", "8h", "1d"))
TASK = WordType("NAME", _named, lambda state, args: state.open_tasks)
NEW_TASK = WordType("NAME", arguments.TEXT.read, lambda state, args: state.all_tasks)
