"""The facts that every game can tell."""

from dataclasses import field

from srtui.engine.encounter import Side
from srtui.engine.events import Fact, Pointer
from srtui.engine.state import AWAY, DEAD, DYING, FLED, SURRENDERED, UP, WAITING, AnyState, Status
from srtui.text.display import Outcome, Stage
from srtui.text.phrases import Figure, Mention, Phrase, Private, Span, own
from srtui.text.words import listed, plural, spaced, title


class Began(Fact, kind="began"):
    title: str

    def sentence(self) -> Phrase:
        return [Private(Span(self.title, "strong"), " begins.")]


class SceneBegan(Fact, kind="scene", opens=True):
    """Play has gone on to another scene. Its title and its file's name are the GM's alone."""

    name: str
    title: str
    public_title: str
    again: bool

    def sentence(self) -> Phrase:
        public = f"Scene: {self.public_title}." if self.public_title else "A new scene."
        public = "Back to an earlier scene." if self.again and not self.public_title else public
        verb = "Back to " if self.again else "Scene: "
        return [Private(Span(f"{verb}{self.title}.", "strong"), instead=public)]


class SceneLeft(Fact, kind="scene-left", passing=True):
    """All that is needed to bring a scene back, encoded. Nobody reads it."""

    path: str
    fight: dict[str, object]
    combatants: list[dict[str, object]]
    party: dict[str, dict[str, object]]
    """By id, what belonged to the scene in each of those who went on."""

    def sentence(self) -> Phrase:
        return []


def over(adventure: bool) -> str:
    return f"The {'adventure' if adventure else 'fight'} is over"


class Ended(Fact, kind="ended"):
    adventure: bool = False

    def sentence(self) -> Phrase:
        return [Span(f"{over(self.adventure)}.", "strong")]


class RoundBegan(Fact, kind="round", evident=True):
    round: int

    def sentence(self) -> Phrase:
        return [Span(f"Round {self.round}.", "accent")]


class TurnBegan(Fact, kind="turn", passing=True):
    who: Mention
    phase: int | None

    def sentence(self) -> Phrase:
        return [self.who, " has the turn", Private(f", on phase {self.phase}" if self.phase else ""), "."]


class TurnLost(Fact, kind="turn-lost", alert=True):
    who: Mention
    reasons: list[str]

    def sentence(self) -> Phrase:
        reasons = listed(map(spaced, self.reasons), "and")
        return [self.who, Span(" loses the turn", "warn"), Figure(self.who, f": {reasons}"), "."]


class BlowsLeft(Fact, kind="blows-left", alert=True):
    """A turn's attacks stopped short, since one end of them is down or has been pushed."""

    who: Mention
    attacks: list[str]

    def sentence(self) -> Phrase:
        return [Private(self.who, Span(f" still has {listed(map(spaced, self.attacks), 'and')}.", "accent"))]


class Held(Fact, kind="held"):
    who: Mention
    trigger: str

    def sentence(self) -> Phrase:
        # The GM's own words may name anything.
        return [self.who, " holds the turn", Private(f": {self.trigger}" if self.trigger else ""), "."]

    def pointer(self) -> Pointer | None:
        # The unseen hold without the GM's asking, when a seat passes to them.
        return Pointer("hold", "takes a held turn") if self.who.public is None else None

    def still_holds(self, state: AnyState) -> bool:
        return self.who.id in state.combatants and bool(state.combatants[self.who.id].held)


class HeldTaken(Fact, kind="held-taken"):
    who: Mention

    def sentence(self) -> Phrase:
        return [self.who, " takes the held turn."]


class HeldLapsed(Fact, kind="held-lapsed"):
    who: Mention

    def sentence(self) -> Phrase:
        return [self.who, "'s held turn lapses."]


class Delayed(Fact, kind="delayed"):
    who: Mention
    phase: int

    def sentence(self) -> Phrase:
        return [self.who, " delays", Figure(self.who, f" to phase {self.phase}"), "."]


class Surprised(Fact, kind="surprised"):
    side: Side
    seen: bool

    def sentence(self) -> Phrase:
        sentence = f"The {self.side} {'is' if self.side == 'party' else 'are'} surprised."
        return [sentence if self.seen else Private(sentence)]


class Joined(Fact, kind="joined", evident=True):
    who: Mention

    def sentence(self) -> Phrase:
        return [self.who, " joins the fight", Private(", unseen" if self.who.public is None else ""), "."]

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, [Span("joins", "accent")])]


class Removed(Fact, kind="removed"):
    who: Mention

    def sentence(self) -> Phrase:
        return [self.who, " leaves the fight."]


class Hid(Fact, kind="hid"):
    who: Mention

    def sentence(self) -> Phrase:
        return [Private(self.who, " is hidden.")]


class Revealed(Fact, kind="revealed", evident=True):
    who: Mention

    def sentence(self) -> Phrase:
        return [self.who, " appears."]


class Identified(Fact, kind="identified"):
    who: Mention
    alias: str

    def sentence(self) -> Phrase:
        return [f"{self.alias} turns out to be ", self.who, "."]


_STATUS = {
    UP: Span(" is up.", "good"),
    DYING: Span(" is Dying.", "bad"),
    DEAD: Span(" is dead.", "bad"),
    FLED: Span(" has fled.", "warn"),
    SURRENDERED: Span(" surrenders.", "warn"),
    AWAY: Span(" is away."),
    WAITING: Span(" is waiting to arrive."),
}
_FALLS = {DYING: "DOWN", DEAD: "DEAD", FLED: "FLED", SURRENDERED: "YIELDS"}


class StatusChanged(Fact, kind="status", evident=True, follows=True):
    who: Mention
    status: Status

    def sentence(self) -> Phrase:
        return [self.who, _STATUS[self.status]]

    def outcomes(self) -> list[Outcome]:
        if self.status in _FALLS:
            return [Outcome(self.who, fall=_FALLS[self.status])]
        return [Outcome(self.who, detail=[Span(self.status, _STATUS[self.status].tone)], fall="")]


class SideChanged(Fact, kind="side"):
    who: Mention
    side: Side

    def sentence(self) -> Phrase:
        return [self.who, f" goes over to the {self.side}."]


class FigureSet(Fact, kind="set"):
    who: Mention
    key: str
    value: str

    def sentence(self) -> Phrase:
        return [Private(self.who, f": {self.key} is now {self.value}.")]


def lasting_for(turns: int | None, rounds: int | None) -> str:
    if turns:
        return f" for {plural(turns, 'turn')}"
    return f" for {plural(rounds, 'round')}" if rounds else ""


def with_level(name: str, level: int) -> str:
    return f"{spaced(name)} {level}" if level else spaced(name)


class Afflicted(Fact, kind="afflicted"):
    who: Mention
    name: str
    turns: int | None
    rounds: int | None
    until: Mention | None
    level: int = field(default=0, kw_only=True)
    by: Mention | None = field(default=None, kw_only=True)

    def sentence(self) -> Phrase:
        until = Private(" until ", self.until, "'s next turn") if self.until else ""
        name, by = (
            Span(with_level(self.name, self.level), "warn"),
            Private(" by ", self.by) if self.by else "",
        )
        return own(self.who, ": ", name, by, lasting_for(self.turns, self.rounds), until, ".")

    def outcomes(self) -> list[Outcome]:
        name = Span(with_level(self.name, self.level) + lasting_for(self.turns, self.rounds), "warn")
        return [Outcome(self.who, effects=[Figure(self.who, name)])]


class Disabled(Afflicted, kind="disabled", passing=True, evident=True):
    """For the recap: a condition that takes its turns, of which a blow's own sentence has told."""

    def sentence(self) -> Phrase:
        return []

    def outcomes(self) -> list[Outcome]:
        return []


class Outweighed(Fact, kind="outweighed"):
    """A weaker condition met a stronger one of the same name."""

    who: Mention
    name: str
    level: int

    def sentence(self) -> Phrase:
        return own(self.who, f" stays {with_level(self.name, self.level)}, which is stronger.")


class Recovered(Fact, kind="recovered"):
    who: Mention
    name: str

    def sentence(self) -> Phrase:
        return own(self.who, f": {spaced(self.name)} ends.")

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, effects=[f"{spaced(self.name)} ends"])]


class SideBeaten(Fact, kind="side-beaten", alert=True):
    side: Side
    waiting: int

    def sentence(self) -> Phrase:
        # Its absence would tell players that someone is still hiding.
        sentence = "The whole party is down" if self.side == "party" else "All enemies are down"
        more = f", with {self.waiting} still to arrive." if self.waiting else "."
        return [Private(Span(sentence + more, "accent"))]

    def still_holds(self, state: AnyState) -> bool:
        return self.side in state.beaten


class Cued(Fact, kind="cue", alert=True):
    text: str

    def sentence(self) -> Phrase:
        return [Private(Span(f"Cue: {' '.join(self.text.split())}", "secret"))]


class Described(Cued, kind="read-aloud", alert=True, passing=True):
    def sentence(self) -> Phrase:
        return [Private(Span(f"Read aloud: {' '.join(self.text.split())}", "secret"))]


class Narrated(Fact, kind="said", recapped=True):
    """The GM's words to the players."""

    text: str

    def sentence(self) -> Phrase:
        return [Span(f"“{' '.join(self.text.split())}”", "story")]


class Noted(Fact, kind="note"):
    text: str

    def sentence(self) -> Phrase:
        return [Private(Span(f"Note: {self.text}", "secret"))]


class Warned(Fact, kind="warning", alert=True):
    """Of something in a stat block that may be a slip."""

    text: str

    def sentence(self) -> Phrase:
        return [Private(Span(self.text, "warn"))]


class Signed(Fact, kind="signed", follows=True):
    """A player gave the command. Its `line` is for when nothing else in the log tells of it."""

    author: str
    line: str = ""

    def sentence(self) -> Phrase:
        deed = f"{self.author} ends the turn." if self.line == "next" else self.line
        return [Private(Span(f"{deed} [{self.author}'s seat]".strip(), "dim"))]


class Reloaded(Fact, kind="reloaded"):
    changed: list[str]
    missing: list[str]
    figures: dict[str, list[str]] = field(default_factory=dict)
    """By name, what is new, such as "bows 9 → 11"."""

    def _whose(self, name: str) -> str:
        figures = self.figures.get(name) if len(self.changed) <= 6 else None
        return f"{name} ({listed(figures, 'and', most=3)})" if figures else name

    def sentence(self) -> Phrase:
        whose = listed(map(self._whose, self.changed), "and")
        changed = f"new figures for {whose}" if self.changed else "no stat block changed"
        missing = f" No longer in the files: {listed(self.missing, 'and')}." if self.missing else ""
        return [Private(f"Files reread: {changed}.{missing}")]


class FreeRoll(Fact, kind="roll"):
    expression: str
    faces: list[int]
    total: int

    def sentence(self) -> Phrase:
        faces = f" ({', '.join(map(str, self.faces))})" if 1 < len(self.faces) <= 12 else ""
        return [f"Roll {self.expression}: ", Span(str(self.total), "strong"), faces, "."]

    def stages(self) -> list[Stage]:
        faces = " ".join(map(str, self.faces))
        return [Stage(["Roll"], [self.expression], [faces], [Span(str(self.total), "strong")])]

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.expression, [Span(str(self.total), "strong")])]


class AmountRolled(Fact, kind="amount"):
    about: list[Mention]
    what: str
    dice: str
    faces: list[int]
    total: int

    def sentence(self) -> Phrase:
        return [Figure(self.about, f"{self.dice} for the {self.what} gives {self.total}.")]

    def stages(self) -> list[Stage]:
        faces, total = " ".join(map(str, self.faces)), Span(str(self.total), "strong")
        return [Stage.of_figures(self.about, title(self.what), self.dice, faces, total)]


class BeyondHealing(Fact, kind="beyond-healing", alert=True, opens=True):
    who: Mention

    def sentence(self) -> Phrase:
        revive = Private(f' "set {self.who.id} status up" brings it back.')
        return [self.who, Span(" is dead, and healing does nothing.", "warn"), revive]

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, detail=["healing does nothing"], fall=_FALLS[DEAD])]
