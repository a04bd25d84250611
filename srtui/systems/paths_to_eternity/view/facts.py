"""What happens in a Paths to Eternity fight."""

from dataclasses import replace

from srtui.engine.events import Fact, Harm
from srtui.mechanics.health import tray as shared
from srtui.mechanics.health.state import HealthCombatant
from srtui.records import mutable
from srtui.systems.paths_to_eternity.rules.roll import Check
from srtui.systems.paths_to_eternity.view import tray
from srtui.text.display import HIT, MISS, Outcome, Stage, Toll, save_verdict
from srtui.text.phrases import Figure, Mention, Phrase, Span, attack_heading


@mutable(slots=True)
class Blow:
    dice: str
    faces: list[int]
    rolled: int
    times: int
    amount: int = 0
    """What the target takes, after all that protects it."""
    health: int = 0
    most: int = 0

    @property
    def dealt(self) -> int:
        return max(0, self.rolled) * self.times

    def land(self, target: HealthCombatant, amount: int) -> None:
        self.amount, self.health, self.most = amount, target.health_after(amount), target.max_health

    def sentence(self, target: Mention) -> Figure:
        return shared.damage_phrase(target, self.amount, self.health, self.most)

    def toll(self) -> Toll:
        return shared.lost(self.amount, self.health, self.most)

    def stage(self, known: list[Mention]) -> Stage:
        why = f"{max(0, self.rolled)} doubled by the critical" if self.times > 1 else ""
        return shared.damage_stage(known, self.dice, self.faces, self.dealt, why)


class Tested(Fact, kind="paths-to-eternity.test"):
    who: Mention
    rating: str
    check: Check

    def heading(self) -> Phrase:
        return [self.who, f" tests {self.rating}" if self.rating else " makes a check"]

    def sentence(self) -> Phrase:
        check = self.check
        figures = Figure(self.who, f", {check.face - check.luck} against {check.need.rating}")
        return [*self.heading(), tray.spent(check, self.who), ": ", tray.outcome(check), figures, "."]

    def stages(self) -> list[Stage]:
        return [tray.check_stage("Check", self.check, self.who)]

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, [tray.outcome(self.check)], [self.rating])]


class Attacked(Fact, kind="paths-to-eternity.attack"):
    who: Mention
    target: Mention
    weapon: str
    figures: str
    check: Check
    blow: Blow | None

    def heading(self) -> Phrase:
        return attack_heading(self.who, self.target, self.weapon, self.figures)

    def sentence(self) -> Phrase:
        check, blow = self.check, self.blow
        verb, then = " hits " if check.succeeded else " misses ", blow.sentence(self.target) if blow else ""
        return [self.who, verb, self.target, tray.spent(check, self.who), then, ".", *tray.if_critical(check)]

    def stages(self) -> list[Stage]:
        # The row is from before anything reduces damage, so a party member's tells nothing of the target.
        known = [self.who] if self.who.party else [self.target, self.who]
        damage = [self.blow.stage(known)] if self.blow else []
        return [tray.check_stage("Attack", self.check, self.who, self.target), *damage]

    def harm(self) -> Harm:
        return (self.who, self.target, self.blow.amount) if self.blow else None

    def outcomes(self) -> list[Outcome]:
        critical = tray.critical(self.check)
        if self.blow:
            return [Outcome(self.target, detail=critical, toll=self.blow.toll())]
        return [Outcome(self.target, HIT if self.check.succeeded else MISS, critical)]


class Braved(Fact, kind="paths-to-eternity.hazard"):
    who: Mention
    rating: str
    check: Check
    blow: Blow | None

    def heading(self) -> Phrase:
        return [self.who, " faces a hazard", f" with {self.rating}" if self.rating else ""]

    def sentence(self) -> Phrase:
        check, blow = self.check, self.blow
        what, then = (" is caught by a hazard", blow.sentence(self.who)) if blow else (" avoids a hazard", "")
        return [self.who, what, tray.spent(check, self.who), then, ".", *tray.if_critical(check)]

    def stages(self) -> list[Stage]:
        damage = [self.blow.stage([self.who])] if self.blow else []
        return [tray.check_stage("Avoid", self.check, self.who), *damage]

    def harm(self) -> Harm:
        return (None, self.who, self.blow.amount) if self.blow else None

    def outcomes(self) -> list[Outcome]:
        if self.blow:
            return [Outcome(self.who, detail=tray.critical(self.check), toll=self.blow.toll())]
        return [Outcome(self.who, [Span("avoids", "good")], tray.critical(self.check))]


class Saved(Fact, kind="paths-to-eternity.save", follows=True):
    who: Mention
    rating: str
    check: Check
    doubles: bool

    def sentence(self) -> Phrase:
        check = self.check
        said = Span(f" {'passes' if check.succeeded else 'fails'}", tray.outcome(check).tone)
        figures = Figure(self.who, f", {check.face - check.luck} against {check.need.rating}")
        doubled = [Span(" Critical failure: double damage.", "bad")] if self.doubles else []
        return [
            self.who,
            said,
            f" the {self.rating} save",
            tray.spent(check, self.who),
            figures,
            ".",
            *doubled,
        ]

    def stages(self) -> list[Stage]:
        return [replace(tray.check_stage("", self.check, self.who), name=[self.who])]

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, save_verdict(self.check.succeeded), tray.critical(self.check))]


CHECKED = (Tested, Attacked, Braved, Saved)


class LuckGained(Fact, kind="paths-to-eternity.luck", follows=True):
    who: Mention
    luck: int

    def sentence(self) -> Phrase:
        return [
            Figure(self.who, "Natural 1: ", self.who, Span(" gains 1 Luck", "accent"), f" ({self.luck}).")
        ]

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, effects=[Span("gains 1 Luck", "accent")])]


class DayBegan(Fact, kind="paths-to-eternity.day"):
    def sentence(self) -> Phrase:
        return [Span("A new day:", "accent"), " Daily Luck and Bonds are renewed."]
