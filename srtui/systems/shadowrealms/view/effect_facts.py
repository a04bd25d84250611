"""What an effect does to one target. Its figures come from a stat block, so they are about `by` too."""

from srtui.engine.events import Fact, Harm
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.rules.blow import Blow
from srtui.systems.shadowrealms.rules.roll import Roll
from srtui.systems.shadowrealms.view import tray
from srtui.text.display import Outcome, Stage, save_verdict
from srtui.text.phrases import Figure, Mention, Phrase, Span
from srtui.text.words import plural, spaced


class Resisted(Fact, kind="shadowrealms.effect-save", follows=True):
    who: Mention
    by: Mention | None
    save: str
    roll: Roll

    def sentence(self) -> Phrase:
        tn = Figure(tray.owners(self.who, self.by), f" at TN {self.roll.tn}")
        outcome = Span("passes", "good") if self.roll.successes else Span("fails", "bad")
        return [self.who, " ", outcome, f" the {self.save} save", tn, "."]

    def heading(self) -> Phrase:
        return ["→ ", self.who, Span(f" · {self.save}", "dim")]

    def stages(self) -> list[Stage]:
        return tray.roll_stages("Save", self.roll, self.who, [self.by])

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, save_verdict(bool(self.roll.successes)), [self.save])]


class Harmed(Fact, kind="shadowrealms.effect-blow", follows=True):
    """By a damage code."""

    target: Mention
    by: Mention | None
    blow: Blow
    halved: bool

    def sentence(self) -> Phrase:
        how = " is grazed" if self.halved else " is hit"
        return [self.target, how, *tray.blow_sentence(self.blow, self.target)]

    def heading(self) -> Phrase:
        return ["→ ", self.target, Span(" · halved" if self.halved else "", "dim")]

    def stages(self) -> list[Stage]:
        return tray.blow_stages(self.blow, self.target, self.by)

    def harm(self) -> Harm:
        return self.by, self.target, self.blow.boxes

    def outcomes(self) -> list[Outcome]:
        halved = [Outcome(self.target, detail=["halved"])] if self.halved else []
        return [tray.blow_outcome(self.blow, self.target), *halved]


class Stung(Fact, kind="shadowrealms.effect-boxes", follows=True, opens=True):
    """By a number of boxes."""

    target: Mention
    by: Mention | None
    boxes: int
    filled: int
    type: str
    halved: bool

    def sentence(self) -> Phrase:
        how = (f" of {spaced(self.type)}" if self.type else "") + (", halved" if self.halved else "")
        taken: Phrase = [
            " takes ",
            Span(plural(self.boxes, "box"), "bad"),
            f"{how} ({self.filled}/{terms.BOXES}).",
        ]
        return [
            self.target,
            Figure(self.target, *taken, instead=" is hurt." if self.boxes else " is unhurt."),
        ]

    def harm(self) -> Harm:
        return self.by, self.target, self.boxes

    def outcomes(self) -> list[Outcome]:
        how = ", ".join(filter(None, [spaced(self.type), "halved" if self.halved else ""]))
        toll = tray.marked(self.boxes, self.filled, "hurt" if self.boxes else "unhurt")
        return [Outcome(self.target, detail=[Figure(self.target, how)], toll=toll)]
