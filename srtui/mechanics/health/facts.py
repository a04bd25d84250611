"""What happens in any fight with Health."""

from srtui.engine.events import Fact, Harm
from srtui.mechanics.health import tray
from srtui.records import mutable
from srtui.text.display import Outcome, Stage
from srtui.text.phrases import Figure, Fragment, Mention, Phrase, Private, Span, Terms, named, sum_of, total


class Damaged(Fact, kind="health.damage", opens=True):
    who: Mention
    amount: int
    health: int
    most: int
    cause: str = ""
    by: Mention | None = None
    why: str = ""
    """What made it less or more than was rolled."""

    def sentence(self) -> Phrase:
        cause = (f" from {self.cause}" if self.cause else "") + (f", {self.why}" if self.why else "")
        amount, left = Span(f"{self.amount} damage", "bad"), tray.left(self.health, self.most)
        instead = " is hurt" if self.amount else " is unharmed"
        return [self.who, Figure(self.who, " takes ", amount, cause, left, instead=instead), "."]

    def harm(self) -> Harm:
        return self.by, self.who, self.amount

    def outcomes(self) -> list[Outcome]:
        toll = tray.lost(self.amount, self.health, self.most, "hurt" if self.amount else "unharmed")
        why = ", ".join(filter(None, [self.cause, self.why]))
        return [Outcome(self.who, detail=[Figure(self.who, why)], toll=toll)]


class Softened(Fact, kind="health.softened", follows=True):
    """A blow met an immunity, a resistance or a vulnerability."""

    who: Mention
    rolled: int
    taken: int
    why: str

    def sentence(self) -> Phrase:
        return [
            Figure(self.who, Span(f"{self.why.capitalize()}: {self.rolled} counts as {self.taken}.", "dim"))
        ]

    def stages(self) -> list[Stage]:
        return [Stage(["Type"], faces=[Figure(self.who, f"{self.why}: {self.rolled} → {self.taken}")])]


class Healed(Fact, kind="health.heal", opens=True):
    who: Mention
    amount: int
    health: int
    most: int

    def sentence(self) -> Phrase:
        amount, left = Span(f"{self.amount} Health", "good"), tray.left(self.health, self.most)
        return [self.who, Figure(self.who, " regains ", amount, left, instead=" is tended"), "."]

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, toll=tray.regained(self.amount, self.health, self.most))]


class Struck(Damaged, kind="health.struck", follows=True, opens=True):
    """By an effect."""


class Mended(Healed, kind="health.mended", follows=True, opens=True):
    """By an effect."""


@mutable(slots=True)
class InitiativeRoll:
    who: Mention
    face: int
    terms: Terms
    group: str = ""
    """Those for whom it was rolled, if not for `who` alone."""

    @property
    def total(self) -> int:
        return self.face + total(self.terms)

    @property
    def roller(self) -> Fragment:
        return named(self.group, self.who.party) if self.group else self.who

    def stage(self) -> Stage:
        added = sum_of([("", self.face), *self.terms])
        return Stage.of_figures(self.who, self.roller, "d20", added, Span(str(self.total), "strong"))


class InitiativeRolled(Fact, kind="health.initiative"):
    rolls: list[InitiativeRoll]
    """Highest first."""
    next_round: bool = False

    def sentence(self) -> Phrase:
        # Those out of sight come last, so that the players' sentence has no gap.
        rolls = sorted(self.rolls, key=lambda roll: roll.who.public is None)
        # Players lack the enemies' totals, so theirs reads as an order, with the party's in brackets.
        phrase: list[Fragment] = [Private("Initiative", instead="Initiative order")]
        phrase += [", from the next round"] if self.next_round else []
        for at, roll in enumerate(rolls):
            figure = Figure(roll.who, Private(f" {roll.total}", instead=f" ({roll.total})"))
            fragments = (", " if at else ": ", roll.roller, figure)
            phrase += [Private(*fragments)] if roll.who.public is None else fragments
        return [Private(*phrase, ".")] if rolls[0].who.public is None else [*phrase, "."]

    def heading(self) -> Phrase:
        return ["Initiative"]

    def stages(self) -> list[Stage]:
        return [roll.stage() for roll in self.rolls]
