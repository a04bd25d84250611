"""Progress toward a goal, in its two forms: failures are counted against a limit, or cancel successes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Final, Literal, TypeVar

from srtui.engine.events import Fact
from srtui.mechanics.clock import times
from srtui.records import frozen
from srtui.text.display import Stage
from srtui.text.phrases import Fragment, Phrase, Private, Span, Tone, bar
from srtui.text.words import signed

Standing = Literal["open", "done", "failed"]
OPEN: Final = "open"
DONE: Final = "done"
FAILED: Final = "failed"
_TONES: dict[Standing, Tone] = {OPEN: "accent", DONE: "good", FAILED: "bad"}
_LONGEST_BAR = 12


@frozen
class Challenge:
    """Failures cancel successes, so its progress may go below 0."""

    name: str
    goal: int
    progress: int = 0
    status: Standing = OPEN

    def after_roll(self, net: int) -> "Challenge":
        progress = self.progress + net
        return replace(self, progress=progress, status=DONE if progress >= self.goal else OPEN)


@frozen
class Task:
    name: str
    goal: int
    allowed: int | None = None
    """The number of failures at which it fails."""
    secret: bool = False
    progress: int = 0
    failures: int = 0
    dropped: bool = False
    interval: int = 0
    """The seconds that each roll takes."""

    def after_roll(self, net: int) -> "Task":
        """What a roll adds isn't floored, so it can undo progress. One that adds nothing is a failure."""
        failures = self.failures if net > 0 else self.failures + 1
        return replace(self, progress=max(0, self.progress + net), failures=failures)

    @property
    def status(self) -> Standing:
        if self.progress >= self.goal:
            return DONE
        return FAILED if self.allowed and self.failures >= self.allowed else OPEN

    def standing(self) -> list[Span]:
        """Such as "3/4, failures 1/2"."""
        failures = f", failures {self.failures}/{self.allowed}" if self.allowed else ""
        ended = [] if self.status == OPEN else [Span(": "), Span(self.status, _TONES[self.status])]
        return [Span(f"{self.progress}/{self.goal}{failures}"), *ended]

    def kept(self, *fragments: Fragment) -> Phrase:
        """Text about it, which players get only if it is public."""
        return [Private(*fragments)] if self.secret else fragments

    def progress_bar(self) -> Phrase:
        filled = Span(bar(self.progress / self.goal, min(self.goal, _LONGEST_BAR)), _TONES[self.status])
        secret = Span(" (secret)" if self.secret else "", "secret")
        return self.kept(Span(self.name, "strong"), " ", filled, " ", *self.standing(), secret)


Goal = TypeVar("Goal", Task, Challenge)


def open_ones(goals: Mapping[str, Goal]) -> dict[str, Goal]:
    return {key: goal for key, goal in goals.items() if goal.status == OPEN}


class TaskSet(Fact, kind="shadowrealms.task"):
    task: Task

    def sentence(self) -> Phrase:
        task = self.task
        if task.dropped:
            return task.kept(Span(task.name, "strong"), ": dropped.")
        pace = f", {times.spelled(task.interval)} a roll" if task.interval else ""
        return task.kept(Span(task.name, "strong"), ": ", *task.standing(), pace, ".")


class Progressed(Fact, kind="shadowrealms.progress", follows=True, outcome=True):
    task: Task
    by: int

    def sentence(self) -> Phrase:
        change = f"{signed(self.by)}, to" if self.by else "stays at"
        return self.task.kept(f"{self.task.name} {change} ", *self.task.standing(), ".")

    def stages(self) -> list[Stage]:
        return [Stage(["Task"], [signed(self.by)], self.task.progress_bar())]
