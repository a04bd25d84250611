"""What happens between fights."""

from srtui.engine.events import Fact
from srtui.mechanics.tasks.goals import Task
from srtui.text.phrases import Mention, Phrase, Private, Span, own
from srtui.text.words import spaced


class Focused(Fact, kind="shadowrealms.focus"):
    who: Mention
    focus: str
    task: Task | None

    def sentence(self) -> Phrase:
        toward = self.task.kept(f", for {self.task.name}") if self.task else []
        what = f"'s focus is {spaced(self.focus)}" if self.focus else " has no focus"
        return own(self.who, what, *toward, ".")


class Checked(Fact, kind="shadowrealms.check"):
    name: str
    roll: str
    total: int
    on: int
    happens: bool

    def sentence(self) -> Phrase:
        rolled = f" ({self.roll}: {self.total}, needs {self.on})" if self.roll else ""
        return [
            Private(Span(f"{self.name}{rolled}: {'it happens' if self.happens else 'nothing'}.", "secret"))
        ]
