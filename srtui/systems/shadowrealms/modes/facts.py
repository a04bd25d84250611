"""What happens between fights."""

from dataclasses import dataclass

from srtui.fight.events import Fact
from srtui.fight.text import Figure, Private, Span, Told, Who
from srtui.systems.shadowrealms.modes import times
from srtui.systems.shadowrealms.trials.task import Task
from srtui.words import spaced


@dataclass(slots=True)
class ModeChanged(Fact):
    kind = "shadowrealms.mode"
    mode: str

    def told(self) -> Told:
        return [Span(f"{self.mode.title()} play.", "accent")]


@dataclass(slots=True)
class TimePassed(Fact):
    kind = "shadowrealms.time"
    now: int

    def told(self) -> Told:
        return [Span(f"{times.stamp(self.now)}.", "accent")]


@dataclass(slots=True)
class Focused(Fact):
    kind = "shadowrealms.focus"
    who: Who
    focus: str
    task: Task | None

    def told(self) -> Told:
        toward = self.task.kept(f", for {self.task.name}") if self.task else []
        what = f"'s focus is {spaced(self.focus)}" if self.focus else " has no focus"
        return [Figure(self.who, self.who, what, *toward, ".")]


@dataclass(slots=True)
class Checked(Fact):
    kind = "shadowrealms.check"
    name: str
    roll: str
    total: int
    on: int
    happens: bool

    def told(self) -> Told:
        rolled = f" ({self.roll}: {self.total}, needs {self.on})" if self.roll else ""
        return [
            Private(Span(f"{self.name}{rolled}: {'it happens' if self.happens else 'nothing'}.", "secret"))
        ]
