"""The facts that every game can tell."""

from dataclasses import dataclass

from srtui.fight.display import Stage
from srtui.fight.events import Fact
from srtui.fight.state import AWAY, DEAD, DYING, FLED, UP, WAITING
from srtui.fight.text import Figure, Private, Span, Told, Who
from srtui.words import listed, plural, spaced


@dataclass(slots=True)
class Began(Fact):
    kind = "began"
    title: str

    def told(self) -> Told:
        return [Private(Span(self.title, "strong"), " begins.")]


@dataclass(slots=True)
class Ended(Fact):
    kind = "ended"

    def told(self) -> Told:
        return [Span("The fight is over.", "strong")]


@dataclass(slots=True)
class RoundBegan(Fact):
    kind = "round"
    evident = True
    round: int

    def told(self) -> Told:
        return [Span(f"Round {self.round}.", "accent")]


@dataclass(slots=True)
class TurnBegan(Fact):
    kind = "turn"
    passing = True
    who: Who
    phase: int | None

    def told(self) -> Told:
        return [self.who, " has the turn", Private(f", on phase {self.phase}" if self.phase else ""), "."]


@dataclass(slots=True)
class TurnLost(Fact):
    kind = "turn-lost"
    alert = True
    who: Who
    reasons: list[str]

    def told(self) -> Told:
        reasons = listed(map(spaced, self.reasons), "and")
        return [self.who, Span(" loses the turn", "warn"), Figure(self.who, f": {reasons}"), "."]


@dataclass(slots=True)
class Held(Fact):
    kind = "held"
    who: Who
    trigger: str

    def told(self) -> Told:
        # The GM's own words may name anything.
        return [self.who, " holds the turn", Private(f": {self.trigger}" if self.trigger else ""), "."]


@dataclass(slots=True)
class HeldTaken(Fact):
    kind = "held-taken"
    who: Who

    def told(self) -> Told:
        return [self.who, " takes the held turn."]


@dataclass(slots=True)
class HeldLapsed(Fact):
    kind = "held-lapsed"
    who: Who

    def told(self) -> Told:
        return [self.who, "'s held turn lapses."]


@dataclass(slots=True)
class Delayed(Fact):
    kind = "delayed"
    who: Who
    phase: int

    def told(self) -> Told:
        return [self.who, " delays", Figure(self.who, f" to phase {self.phase}"), "."]


@dataclass(slots=True)
class Surprised(Fact):
    kind = "surprised"
    side: str
    seen: bool

    def told(self) -> Told:
        sentence = f"The {self.side} {'is' if self.side == 'party' else 'are'} surprised."
        return [sentence if self.seen else Private(sentence)]


@dataclass(slots=True)
class Joined(Fact):
    kind = "joined"
    evident = True
    who: Who

    def told(self) -> Told:
        return [self.who, " joins the fight", Private(", unseen" if self.who.public is None else ""), "."]


@dataclass(slots=True)
class Removed(Fact):
    kind = "removed"
    who: Who

    def told(self) -> Told:
        return [self.who, " leaves the fight."]


@dataclass(slots=True)
class Hid(Fact):
    kind = "hid"
    who: Who

    def told(self) -> Told:
        return [Private(self.who, " is hidden.")]


@dataclass(slots=True)
class Revealed(Fact):
    kind = "revealed"
    evident = True
    who: Who

    def told(self) -> Told:
        return [self.who, " appears."]


@dataclass(slots=True)
class Identified(Fact):
    kind = "identified"
    who: Who
    alias: str

    def told(self) -> Told:
        return [f"{self.alias} turns out to be ", self.who, "."]


_STATUS = {
    UP: Span(" is up.", "good"),
    DYING: Span(" is Dying.", "bad"),
    DEAD: Span(" is dead.", "bad"),
    FLED: Span(" has fled.", "warn"),
    AWAY: Span(" is away."),
    WAITING: Span(" is waiting to arrive."),
}


@dataclass(slots=True)
class StatusChanged(Fact):
    kind = "status"
    evident = True
    follows = True
    who: Who
    status: str

    def told(self) -> Told:
        return [self.who, _STATUS[self.status]]


@dataclass(slots=True)
class SideChanged(Fact):
    kind = "side"
    who: Who
    side: str

    def told(self) -> Told:
        return [self.who, f" goes over to the {self.side}."]


@dataclass(slots=True)
class FigureSet(Fact):
    kind = "set"
    who: Who
    key: str
    value: str

    def told(self) -> Told:
        return [Private(self.who, f": {self.key} is now {self.value}.")]


def lasting_for(turns: int | None, rounds: int | None) -> str:
    if turns:
        return f" for {plural(turns, 'turn')}"
    return f" for {plural(rounds, 'round')}" if rounds else ""


@dataclass(slots=True)
class Afflicted(Fact):
    kind = "afflicted"
    who: Who
    name: str
    turns: int | None
    rounds: int | None
    until: Who | None

    def told(self) -> Told:
        until = Private(" until ", self.until, "'s next turn") if self.until else ""
        lasts = lasting_for(self.turns, self.rounds)
        return [Figure(self.who, self.who, ": ", Span(spaced(self.name), "warn"), lasts, until, ".")]


@dataclass(slots=True)
class Recovered(Fact):
    kind = "recovered"
    who: Who
    name: str

    def told(self) -> Told:
        return [Figure(self.who, self.who, f": {spaced(self.name)} ends.")]


@dataclass(slots=True)
class SideBeaten(Fact):
    kind = "side-beaten"
    alert = True
    side: str
    waiting: int

    def told(self) -> Told:
        # Its absence would tell players that someone is still hiding.
        sentence = "The whole party is down" if self.side == "party" else "All enemies are down"
        more = f", with {self.waiting} still to arrive." if self.waiting else "."
        return [Private(Span(sentence + more, "accent"))]


@dataclass(slots=True)
class Cued(Fact):
    kind = "cue"
    alert = True
    text: str

    def told(self) -> Told:
        return [Private(Span(f"Cue: {' '.join(self.text.split())}", "secret"))]


@dataclass(slots=True)
class Noted(Fact):
    kind = "note"
    text: str

    def told(self) -> Told:
        return [Private(Span(f"Note: {self.text}", "secret"))]


@dataclass(slots=True)
class Reloaded(Fact):
    kind = "reloaded"
    changed: list[str]
    missing: list[str]

    def told(self) -> Told:
        changed = (
            f"new figures for {listed(self.changed, 'and')}" if self.changed else "no stat block changed"
        )
        missing = f" No longer in the files: {listed(self.missing, 'and')}." if self.missing else ""
        return [Private(f"Files reread: {changed}.{missing}")]


@dataclass(slots=True)
class FreeRoll(Fact):
    kind = "roll"
    expression: str
    faces: list[int]
    total: int

    def told(self) -> Told:
        faces = f" ({', '.join(map(str, self.faces))})" if 1 < len(self.faces) <= 12 else ""
        return [f"Roll {self.expression}: ", Span(str(self.total), "strong"), faces, "."]

    def stages(self) -> list[Stage]:
        faces = " ".join(map(str, self.faces))
        return [Stage(["Roll"], [self.expression], [faces], [Span(str(self.total), "strong")])]
