"""What happens in opposed tests, tasks and hazards."""

from srtui.engine.events import Fact, Harm
from srtui.records import mutable
from srtui.systems.shadowrealms.rules.blow import Blow
from srtui.systems.shadowrealms.rules.roll import Roll
from srtui.systems.shadowrealms.view import tray
from srtui.text.display import Outcome, Stage, save_verdict, verdict
from srtui.text.phrases import Figure, Mention, Phrase, Span


@mutable(slots=True)
class Contestant:
    who: Mention
    uses: str
    roll: Roll


class Opposed(Fact, kind="shadowrealms.opposed"):
    first: Contestant
    second: Contestant
    winner: Mention | None
    tiebreak: str

    def heading(self) -> Phrase:
        return [self.first.who, f" ({self.first.uses}) against ", self.second.who, f" ({self.second.uses})"]

    def _verdict(self) -> Phrase:
        if not self.winner:
            return [Span("a tie", "warn")]
        how = f" on the {self.tiebreak}" if self.tiebreak else ""
        return [self.winner, Span(" wins", "good"), Figure((self.first.who, self.second.who), how)]

    def sentence(self) -> Phrase:
        score = f": {self.first.roll.successes} to {self.second.roll.successes}, "
        return [*self.heading(), score, *self._verdict(), "."]

    def stages(self) -> list[Stage]:
        rolls = tray.roll_stages("First", self.first.roll, self.first.who)
        return rolls + tray.roll_stages("Second", self.second.roll, self.second.who)

    def _outcome(self, each: Contestant) -> Outcome:
        won = bool(self.winner and self.winner.id == each.who.id)
        word = verdict("wins" if won else "loses", won) if self.winner else [Span("ties", "warn")]
        how = f", on the {self.tiebreak}" if won and self.tiebreak else ""
        return Outcome(
            each.who, word, [tray.successes(each.roll), Figure((self.first.who, self.second.who), how)]
        )

    def outcomes(self) -> list[Outcome]:
        return [self._outcome(self.first), self._outcome(self.second)]


class Imperiled(Fact, kind="shadowrealms.hazard"):
    target: Mention
    hazard: str
    save: Roll | None
    blow: Blow | None

    def heading(self) -> Phrase:
        return [f"{self.hazard} → ", self.target]

    def sentence(self) -> Phrase:
        if self.save and self.save.successes:
            return [f"{self.hazard}: ", self.target, Span(" saves", "good"), "."]
        if not self.blow:
            return [f"{self.hazard}: ", self.target, " is caught."]
        return [f"{self.hazard}: ", self.target, " is hit", *tray.blow_sentence(self.blow, self.target)]

    def stages(self) -> list[Stage]:
        save = tray.roll_stages("Save", self.save, self.target, [None]) if self.save else []
        return save + (tray.blow_stages(self.blow, self.target, None) if self.blow else [])

    def harm(self) -> Harm:
        return (None, self.target, self.blow.boxes) if self.blow else None

    def outcomes(self) -> list[Outcome]:
        if self.save and self.save.successes:
            return [Outcome(self.target, save_verdict(True))]
        if self.blow:
            return [tray.blow_outcome(self.blow, self.target)]
        return [Outcome(self.target, [Span("caught", "bad")])]
