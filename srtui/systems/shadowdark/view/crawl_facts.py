"""The facts of light, crawling and resting."""

from srtui.engine.events import Fact
from srtui.mechanics.clock.times import spelled
from srtui.text.display import Outcome
from srtui.text.phrases import Figure, Mention, Phrase, Private, Span
from srtui.text.words import plural, spaced

GONE_OUT = "The torch has gone out."
DARKNESS = "Give in-the-dark to those who need light."


class TorchLit(Fact, kind="shadowdark.torch-lit", alert=True):
    who: Mention | None
    left: str
    rides_along: bool
    spare: int | None
    """How many more it carries, if this was one of its own."""
    unpaid: bool
    """Whether the party keeps count of its torches, and this was none of them."""

    def sentence(self) -> Phrase:
        lit: Phrase = [self.who, " lights a torch"] if self.who else ["A torch is lit"]
        spare = [Figure(self.who, f" ({self.spare} spare)")] if self.who and self.spare is not None else []
        timer = f", on the timer of the last: {self.left} left." if self.rides_along else f": {self.left}."
        return [
            *lit,
            *spare,
            timer,
            Private(Span(" There was none to mark off." if self.unpaid else "", "warn")),
        ]


class TorchSet(Fact, kind="shadowdark.torch-set"):
    left: str
    paused: bool

    def sentence(self) -> Phrase:
        return [f"The torch {'is paused' if self.paused else 'burns on'}, with {self.left} left."]


class TorchPutOut(Fact, kind="shadowdark.torch-put-out"):
    def sentence(self) -> Phrase:
        return ["The torch is put away."]


class TorchDied(Fact, kind="shadowdark.torch-died", alert=True, evident=True):
    def sentence(self) -> Phrase:
        return [Span(GONE_OUT, "alarm"), Private(Span(f" {DARKNESS}", "warn"))]


class DangerSet(Fact, kind="shadowdark.danger"):
    level: str

    def sentence(self) -> Phrase:
        return [Private(Span(f"This place is {self.level}.", "secret"))]


class Crawled(Fact, kind="shadowdark.crawled"):
    def sentence(self) -> Phrase:
        return ["A round of crawling passes."]


class WanderersChecked(Fact, kind="shadowdark.wandering-check"):
    face: int
    highest: int

    def sentence(self) -> Phrase:
        chance = f", with {self.highest} chances in 6" if self.highest > 1 else ""
        result = "an encounter" if self.face <= self.highest else "nothing"
        return [Private(Span(f"Wandering check{chance}: {self.face}, {result}.", "secret"))]


class WanderersRolled(Fact, kind="shadowdark.wanderers"):
    face: int
    sides: int
    creature: str
    count: int

    def sentence(self) -> Phrase:
        found = f"{spaced(self.creature)} ×{self.count}" if self.creature else "a cue"
        return [Private(Span(f"The wandering table's d{self.sides} is {self.face}: {found}.", "secret"))]


class CutShort(Fact, kind="shadowdark.cut-short", follows=True):
    seconds: int

    def sentence(self) -> Phrase:
        return [Private(Span(f"An encounter stops the clock, with {spelled(self.seconds)} to go.", "secret"))]


class RestUnfinished(Fact, kind="shadowdark.rest-unfinished", outcome=True):
    hours: int

    def sentence(self) -> Phrase:
        return [f"The rest needs {plural(self.hours, 'hour')} more."]


class Ate(Fact, kind="shadowdark.ate"):
    who: Mention
    giver: Mention
    left: int

    def sentence(self) -> Phrase:
        whose: Phrase = (
            ["a ration"] if self.giver.id == self.who.id else ["one of ", self.giver, "'s rations"]
        )
        return [self.who, " eats ", *whose, f" ({self.left} left)."]


class Unfed(Fact, kind="shadowdark.unfed", alert=True):
    who: Mention

    def sentence(self) -> Phrase:
        return [self.who, Span(" has no ration, and gets nothing from the rest.", "warn")]

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, [Span("no ration", "warn")])]
