"""The cues and reminders that stand over the tray."""

from collections.abc import Sequence

from srtui.engine.events import Move
from srtui.engine.facts import Cued, Described
from srtui.mechanics.effects.facts import Reminded
from srtui.text.phrases import Line, Span, for_gm
from srtui.views.log import facts_in


class Cues:
    def __init__(self) -> None:
        self.title = "Cue"
        self.aloud: list[Line] = []
        self._reminders: list[Line] = []

    @property
    def lines(self) -> list[Line]:
        return self.aloud + self._reminders

    def clear(self) -> None:
        self.aloud, self._reminders = [], []

    def take(self, moves: Sequence[Move]) -> None:
        """A cue outlasts being shown, and turns passed by keys typed ahead. A reminder is for its moment."""
        lingers = [move.line.partition(" ")[0] for move in moves] in (["next"], ["say"])
        if not lingers or any(isinstance(fact, Cued) for fact in facts_in(moves)):
            self.aloud = []
        self._reminders = []
        self.add(moves)

    def add(self, moves: Sequence[Move]) -> bool:
        """Keep those that are up, which the GM may not have read. Returns whether any is new."""
        facts = facts_in(moves)
        texts = (fact.text for fact in facts if isinstance(fact, Cued))
        aloud = [[Span(line, "strong")] for text in texts for line in text.splitlines()]
        reminders = [for_gm(fact.sentence()) for fact in facts if isinstance(fact, Reminded)]
        if not self.aloud:
            self.title = "Read aloud" if any(isinstance(fact, Described) for fact in facts) else "Cue"
        self.aloud = self.aloud + aloud
        self._reminders = [line for line in self._reminders if line not in reminders] + reminders
        return bool(aloud or reminders)
