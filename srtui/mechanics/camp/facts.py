"""What is told of a night in camp."""

from srtui.engine.events import Fact
from srtui.mechanics.clock import times
from srtui.text.display import Outcome
from srtui.text.phrases import Figure, Mention, Phrase, Span, own
from srtui.text.words import plural


class Camped(Fact, kind="camp.camped", opens=True, recapped=True):
    hours: int
    until: int

    def sentence(self) -> Phrase:
        return [
            Span(f"The party camps for {plural(self.hours, 'hour')}. {times.stamp(self.until)}.", "accent")
        ]

    def heading(self) -> Phrase:
        return [Span(f"Camp · {plural(self.hours, 'hour')}, until {times.stamp(self.until)}", "strong")]


class Refreshed(Fact, kind="camp.refreshed"):
    who: Mention
    gains: list[str]

    def sentence(self) -> Phrase:
        return own(self.who, f" gets back {', '.join(self.gains) or 'nothing'}.")

    def outcomes(self) -> list[Outcome]:
        # After a failed save, a bare "1 Damage box" would read as a loss.
        gains = Span(f"gets back {', '.join(self.gains)}", "good")
        detail = gains if self.gains else Span("gets back nothing", "dim")
        return [Outcome(self.who, detail=[Figure(self.who, detail)])]


class PulledThrough(Fact, kind="camp.pulled-through", alert=True):
    who: Mention
    stable: bool = False

    def sentence(self) -> Phrase:
        lay = "" if self.stable else " lay Dying in camp, and"
        return own(self.who, Span(f"{lay} has come round.", "warn"))
