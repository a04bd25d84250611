"""What effects tell. The kinds that name a game are saved under that name, and serve any."""

import re
from dataclasses import field

from srtui.dice.expression import thrown
from srtui.engine.events import Fact, Gain
from srtui.engine.facts import Afflicted, lasting_for, with_level
from srtui.text.display import Outcome, Stage
from srtui.text.phrases import Figure, Mention, Phrase, Private, Span, mentions, own
from srtui.text.words import counted, listed, plural, spaced, title


class Used(Fact, kind="effects.used", opens=True):
    """A special or an item was used, or went off by itself. With no `who`, it is the encounter's."""

    who: Mention | None
    name: str
    on: str
    targets: list[Mention]
    left: int | None

    def heading(self) -> Phrase:
        name = Span(self.name, "strong")
        if not self.who:
            return [Private(name)]
        if self.on in ("use", "attacked"):
            verb = " uses " if self.on == "use" else " reacts with "
            return (
                [self.who, Private(verb, name, instead=" acts")]
                if self.who.disguised
                else [self.who, verb, name]
            )
        return [self.who, ": ", name]

    def sentence(self) -> Phrase:
        others = [target for target in self.targets if not self.who or target.id != self.who.id]
        on = [" on ", *mentions(others)] if others and self.on == "use" else []
        left = "" if self.left is None else f" ({self.left} left)"
        if not self.who:
            return [Private(*self.heading(), *on, left, ".")]
        return [*self.heading(), *on, Figure(self.who, left), "."]


class Reminded(Fact, kind="effects.reminder", alert=True):
    """What srtui can't play, put before the GM."""

    who: Mention | None
    name: str
    text: str

    def sentence(self) -> Phrase:
        whose: Phrase = [self.who, ", "] if self.who else []
        return [
            Private(*whose, Span(f"{self.name}: ", "accent"), Span(" ".join(self.text.split()), "secret"))
        ]


class Said(Fact, kind="effects.said", evident=True, opens=True):
    text: str
    who: Mention | None

    def sentence(self) -> Phrase:
        said = Span(self.text, "story")
        return [Private(said) if self.who and self.who.public is None else said]

    def outcomes(self) -> list[Outcome]:
        return [Outcome("", story=self.sentence())]


class EffectRolled(Fact, kind="shadowdark.effect-roll", follows=True):
    who: Mention | None
    what: str
    dice: str
    faces: list[int]
    total: int
    others: list[Mention] = field(default_factory=list)
    averted: bool = False
    """Whether saves kept all of it from everyone."""

    @property
    def _known(self) -> list[Mention]:
        return [self.who, *self.others] if self.who else []

    def sentence(self) -> Phrase:
        end = ", but none lands." if self.averted else "."
        return [Figure(self._known, f"{self.dice} for the {self.what} gives {self.total}{end}")]

    def stages(self) -> list[Stage]:
        if self.averted:
            return []
        faces, total = thrown(self.dice, self.faces), Span(f"{self.total} {self.what}", "strong")
        return [Stage([title(self.what)], [self.dice], [faces], [total])]


class Inflicted(Afflicted, kind="shadowdark.inflicted", follows=True):
    meaning: str

    def outcomes(self) -> list[Outcome]:
        name = Span(with_level(self.name, self.level) + lasting_for(self.turns, self.rounds), "warn")
        meaning = Span(f": {self.meaning}" if self.meaning else "", "dim")
        return [Outcome(self.who, effects=[Figure(self.who, name, meaning)])]


class Unaffected(Fact, kind="shadowdark.immune", follows=True):
    who: Mention
    name: str

    def sentence(self) -> Phrase:
        return own(self.who, f" is immune: {spaced(self.name)}.")

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, effects=[f"immune: {spaced(self.name)}"])]


class Blocked(Fact, kind="effects.blocked", follows=True, outcome=True):
    who: Mention
    amount: int
    unit: str
    whole: bool

    def sentence(self) -> Phrase:
        if self.whole:
            return [Span("The blow is turned aside.", "good")]
        amount = plural(self.amount, "box") if self.unit == "boxes" else f"{self.amount} damage"
        return [Figure(self.who, Span(f"That blocks {amount}.", "good"))]


class CouldReact(Fact, kind="effects.could-react", alert=True):
    offers: list[str]

    def sentence(self) -> Phrase:
        commands = listed(f'"amend react={offer}"' for offer in self.offers)
        return [Private(Span("A reaction could apply: ", "accent"), commands, ".")]


class Asked(Fact, kind="shadowdark.ask", alert=True):
    """A push or a choice, which only the GM can settle."""

    text: str
    attacker: Mention | None
    target: Mention | None

    def sentence(self) -> Phrase:
        roles = {"{attacker}": self.attacker, "{target}": self.target}
        parts = (roles.get(part) or part for part in re.split(r"(\{attacker\}|\{target\})", self.text))
        return [Private(Span("Your call: ", "accent"), *parts)]


class Recharging(Fact, kind="effects.recharge"):
    who: Mention | None
    name: str
    face: int
    needs: int

    def _outcome(self) -> Span:
        return Span("is ready", "accent") if self.face >= self.needs else Span("isn't ready", "dim")

    def sentence(self) -> Phrase:
        said: Phrase = [f"{self.name} ", self._outcome(), f" (d6: {self.face}, needs {self.needs})."]
        return own(self.who, "'s ", *said) if self.who else [Private(*said)]

    def heading(self) -> Phrase:
        return [self.who, f" · {self.name}"] if self.who else [self.name]

    def stages(self) -> list[Stage]:
        return [Stage(["Recharge"], [f"d6 ≥ {self.needs}"], [str(self.face)], [self._outcome()])]

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who or "", effects=[f"{self.name} ", self._outcome()])]


class NoRoom(Fact, kind="effects.no-room", alert=True):
    creature: str
    known: bool

    def sentence(self) -> Phrase:
        why = (
            "the fight is at its limit of combatants" if self.known else "the encounter has no such creature"
        )
        return [Private(Span(f"No {spaced(self.creature)} comes: {why}.", "warn"))]


class ChainCut(Fact, kind="effects.chain-cut", alert=True):
    def sentence(self) -> Phrase:
        return [Private(Span("These specials keep setting each other off, so they stop here.", "warn"))]


class Given(Fact, kind="effects.given"):
    who: Mention
    item: str
    count: int
    held: int
    giver: Mention | None

    def sentence(self) -> Phrase:
        what = Span(counted(self.item, abs(self.count)), "strong")
        giver = Figure(self.giver, " from ", self.giver) if self.giver else ""
        total = "." if self.held == self.count else f", and has {self.held}."
        return own(self.who, " gains " if self.count > 0 else " loses ", what, giver, total)

    def gain(self) -> Gain | None:
        new = self.count > 0 and not (self.giver and self.giver.party)
        return Gain(self.who, self.count, self.item) if new else None


class Renewed(Fact, kind="effects.renewed"):
    who: Mention
    names: list[str]

    def sentence(self) -> Phrase:
        return own(self.who, f" has {listed(self.names, 'and')} back.")


class Experienced(Fact, kind="effects.xp", follows=True):
    who: Mention
    gained: int
    xp: int

    def sentence(self) -> Phrase:
        if not self.gained:
            return own(self.who, f"'s experience is unchanged ({self.xp}).")
        return own(
            self.who,
            f" {'gains' if self.gained > 0 else 'loses'} {abs(self.gained)} experience ({self.xp}).",
        )

    def gain(self) -> Gain:
        return Gain(self.who, self.gained)
