"""A hazard square in a game with Health: an effect that belongs to nobody."""

from srtui.engine.events import Fact
from srtui.mechanics.health.state import HealthCombatant, HealthStep
from srtui.text.phrases import Mention, Phrase, Span
from srtui.text.words import title


class Sprung(Fact, kind="health.hazard"):
    who: Mention
    hazard: str

    def sentence(self) -> Phrase:
        return [self.who, " meets ", Span(self.hazard, "warn"), "."]


def spring(step: HealthStep, who: HealthCombatant, hazard: str) -> None:
    state = step.state
    step.tell(Sprung(who.mention, title(hazard)))
    state.system.interpreter(step, None, [who]).resolve([state.rules.hazards[hazard]])
