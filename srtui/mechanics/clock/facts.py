"""What is told of time and of the modes of play. ShadowRealms had them first, and a kind never changes."""

from srtui.engine.events import Fact
from srtui.engine.state import DYING, AnyState
from srtui.mechanics.clock import times
from srtui.text.phrases import Mention, Phrase, Span, own


class TimePassed(Fact, kind="shadowrealms.time"):
    now: int

    def sentence(self) -> Phrase:
        return [Span(f"{times.stamp(self.now)}.", "accent")]


class ModeChanged(Fact, kind="shadowrealms.mode"):
    mode: str

    def sentence(self) -> Phrase:
        return [Span(f"{self.mode.title()} play.", "accent")]


class AftermathBegan(Fact, kind="clock.aftermath"):
    def sentence(self) -> Phrase:
        return [Span("The aftermath.", "accent")]


class LiesDying(Fact, kind="clock.dying", alert=True, follows=True):
    who: Mention
    stable: bool = False

    def sentence(self) -> Phrase:
        lies = Span(" is stable, but still down.", "warn") if self.stable else Span(" lies Dying.", "bad")
        return own(self.who, lies)

    def still_holds(self, state: AnyState) -> bool:
        who = state.combatants.get(self.who.id)
        return bool(who and who.status == DYING and state.system.is_stable(who) == self.stable)
