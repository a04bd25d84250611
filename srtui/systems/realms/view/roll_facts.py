"""What happens in Realms with a roll. Where a Determination Die was spent, a fact holds every result."""

from dataclasses import field

from srtui.engine.events import Fact, Harm
from srtui.mechanics.health.tray import damage_phrase, damage_stage, lost
from srtui.records import mutable
from srtui.systems.realms.rules.blow import Blow, Guard, Swing
from srtui.systems.realms.rules.roll import Roll
from srtui.systems.realms.view import tray
from srtui.text.display import HIT, MISS, Outcome, Stage, save_verdict
from srtui.text.phrases import Figure, Fragment, Mention, Phrase, Private, Span, own, sum_of, telltale, total
from srtui.text.words import plural, signed, title


class Tested(Fact, kind="realms.test"):
    who: Mention
    name: str
    rolls: list[Roll]
    kept: int
    score: str = "DS"
    against: Mention | None = None

    @property
    def _known(self) -> list[Mention]:
        return [self.who, self.against] if self.against else [self.who]

    def _verdict(self, roll: Roll) -> Figure:
        # How far a roll passed an enemy's Score would tell the Score.
        grade = roll.grade
        bare = "success" if grade.succeeded else "failure"
        return Figure(self._known, tray.toned(tray.graded(grade), grade), instead=bare)

    def heading(self) -> Phrase:
        against = Private(" against ", self.against) if self.against else ""
        return [self.who, f" rolls {title(self.name)}", against]

    def sentence(self) -> Phrase:
        roll = self.rolls[self.kept]
        known = [self.who, *(each.who for each in roll.helped), *filter(None, [self.against])]
        rolled = "" if roll.called is not None else f"{tray.number(roll.total)} against "
        figures = Figure(known, f" ({rolled}{self.score} {tray.number(roll.score)})")
        return [*self.heading(), ": ", self._verdict(roll), figures, "."]

    def stages(self) -> list[Stage]:
        count = len(self.rolls)
        stages = []
        for at, roll in enumerate(self.rolls):
            name, verdict = (
                tray.numbered("Roll", at, count),
                [self._verdict(roll), *tray.kept_mark(at, self.kept, count)],
            )
            stages.append(tray.roll_stage(name, roll, self.who, self.score, self._known, verdict))
        return stages

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, [self._verdict(self.rolls[self.kept])], [title(self.name)])]


class Resisted(Fact, kind="realms.resist", follows=True):
    """A defense roll against an effect or a condition. Its Score is for the GM alone."""

    who: Mention
    name: str
    roll: Roll
    stage: str

    def _verdict(self) -> Span:
        grade = self.roll.grade
        return tray.toned("success" if grade.succeeded else "failure", grade)

    def sentence(self) -> Phrase:
        roll = self.roll
        rolled = "" if roll.called is not None else f"{tray.number(roll.total)} against "
        return [
            self.who,
            f" rolls {title(self.name)}: ",
            self._verdict(),
            Private(f" ({rolled}DS {roll.score})"),
            ".",
        ]

    def stages(self) -> list[Stage]:
        verdict: Phrase = [self._verdict(), " · ", self.who]
        return [tray.roll_stage(title(self.name).split()[0], self.roll, self.who, "DS", (), verdict)]

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, save_verdict(self.roll.grade.succeeded), [title(self.name)])]


class Defended(Fact, kind="realms.defend", follows=True):
    who: Mention
    ally: Mention
    way: str
    roll: Roll | None = None
    """Of a weapon's block."""
    dice: str = ""
    faces: list[int] = field(default_factory=list)
    blocked: int = 0

    def sentence(self) -> Phrase:
        whom: Phrase = [] if self.ally.id == self.who.id else [" ", self.ally]
        how = {"shield": " with a shield", "block": " with a weapon", "body": " bodily"}[self.way]
        figure = (
            f": {self.blocked} off" if self.dice else f": {tray.number(self.roll.total)}" if self.roll else ""
        )
        return [self.who, " defends", *whom, how, Figure(self.who, figure), "."]

    def stages(self) -> list[Stage]:
        if roll := self.roll:
            face, result = (
                str(roll.face),
                Span(f"Evasion {tray.number(roll.total)}", "strong"),
            )
            asked = f"d20{signed(total(roll.terms))}"
            return [Stage.of_figures(self.who, "Block", asked, face, result, sum_of(roll.terms))]
        faces, result = " + ".join(map(str, self.faces)), Span(f"{self.blocked} off", "good")
        return [Stage.of_figures(self.who, "Shield", self.dice, faces, result)] if self.dice else []


class Attacked(Fact, kind="realms.attack"):
    who: Mention
    target: Mention
    weapon: str
    against: str
    swings: list[Swing]
    kept: int
    health: int
    most: int
    unseen: bool = False

    def heading(self) -> Phrase:
        return [self.who, " → ", self.target, telltale(self.who, f" · {self.weapon}")]

    def sentence(self) -> Phrase:
        swing = self.swings[self.kept]
        grade = swing.roll.grade
        both = [self.who, self.target]
        notes = [
            Figure(both, f", a {tray.outcome(grade)}" if grade.partial else ""),
            Private(Span(" (completely obscured: normally no target)", "warn") if self.unseen else ""),
        ]
        if not swing.blow:
            badly = Figure(both, ", critically" if grade.critical else "")
            return [self.who, " misses ", self.target, badly, *notes, "."]
        verb = Span(" critically hits ", "strong") if grade.critical else " hits "
        damage = (
            "" if swing.blow.harmless else damage_phrase(self.target, swing.damage, self.health, self.most)
        )
        return [self.who, verb, self.target, damage, *notes, "."]

    def stages(self) -> list[Stage]:
        stages, count = [], len(self.swings)
        for at, swing in enumerate(self.swings):
            grade = swing.roll.grade
            word = ("critical hit" if grade.critical else "hit") if grade.succeeded else "miss"
            detail = " · partial" if grade.partial else f" · {tray.count(grade)}"
            verdict: list[Fragment] = [tray.toned(word, grade), Figure([self.who, self.target], detail)]
            verdict += tray.kept_mark(at, self.kept, count)
            name = tray.numbered("Attack", at, count)
            stages.append(
                tray.roll_stage(
                    name, swing.roll, self.who, title(self.against), [self.who, self.target], verdict
                )
            )
            if swing.blow and not swing.blow.harmless:
                name = tray.numbered("Damage", at, count)
                stages.append(tray.blow_stage(name, swing.blow, self.target, self.who))
        return stages

    def harm(self) -> Harm:
        damage = self.swings[self.kept].damage
        return (self.who, self.target, damage) if damage else None

    def outcomes(self) -> list[Outcome]:
        swing, both = self.swings[self.kept], [self.who, self.target]
        grade = swing.roll.grade
        partial = Figure(both, tray.outcome(grade) if grade.partial else "")
        if not swing.blow:
            return [Outcome(self.target, MISS, [Figure(both, "critical" if grade.critical else ""), partial])]
        toll = None if swing.blow.harmless else lost(swing.damage, self.health, self.most)
        word = [Span("critical hit", "bad")] if grade.critical else () if toll else HIT
        return [Outcome(self.target, word, [partial], toll)]


class Struck(Fact, kind="realms.strike", opens=True):
    target: Mention
    blow: Blow
    health: int
    most: int

    def heading(self) -> Phrase:
        return [self.target, " is struck"]

    def sentence(self) -> Phrase:
        return [*self.heading(), damage_phrase(self.target, self.blow.damage, self.health, self.most), "."]

    def stages(self) -> list[Stage]:
        return [tray.blow_stage("Damage", self.blow, self.target, None)]

    def harm(self) -> Harm:
        return None, self.target, self.blow.damage

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.target, toll=lost(self.blow.damage, self.health, self.most))]


@mutable(slots=True)
class Landing:
    spaces: int
    faces: list[int]
    halved: bool
    shared: bool
    underneath: bool
    guard: Guard = field(default_factory=Guard)


class Fell(Fact, kind="realms.fall"):
    who: Mention
    faller: Mention
    landing: Landing
    damage: int
    prone: bool
    health: int
    most: int

    def sentence(self) -> Phrase:
        what = (
            " is landed on" if self.landing.underneath else f" falls {plural(self.landing.spaces, 'space')}"
        )
        damage = damage_phrase(self.who, self.damage, self.health, self.most)
        return [self.who, what, damage, Figure(self.who, ", and is prone" if self.prone else ""), "."]

    def stages(self) -> list[Stage]:
        landing = self.landing
        why = f"rolled {sum(landing.faces)}" + (" · shared" if landing.shared else "")
        why += " · halved" if landing.halved else ""
        why += tray.susceptible(landing.guard.susceptibility)
        why += " · vulnerable: doubled" if landing.guard.vulnerable else ""
        why += " · immune" if landing.guard.immune else ""
        name = "Beneath" if landing.underneath else "Fall"
        dice = f"{len(landing.faces)}d4"
        return [damage_stage([self.who, self.faller], dice, landing.faces, self.damage, why, name)]

    def harm(self) -> Harm:
        return None, self.who, self.damage

    def outcomes(self) -> list[Outcome]:
        prone = Figure(self.who, Span("prone" if self.prone else "", "warn"))
        return [Outcome(self.who, toll=lost(self.damage, self.health, self.most, "hurt"), effects=[prone])]


class Drained(Fact, kind="realms.drain", alert=True):
    """Health lost as a turn begins, which nothing reduces."""

    who: Mention
    cause: str
    sides: int
    faces: list[int]
    health: int
    most: int
    susceptibility: int = 0

    @property
    def damage(self) -> int:
        return sum(self.faces) + self.susceptibility

    def heading(self) -> Phrase:
        return own(self.who, f" is {self.cause}")

    def sentence(self) -> Phrase:
        damage = damage_phrase(self.who, self.damage, self.health, self.most)
        return [Figure(self.who, *self.heading(), damage, ".")]

    def stages(self) -> list[Stage]:
        dice, why = f"{len(self.faces)}d{self.sides}", tray.susceptible(self.susceptibility).strip()
        return [damage_stage([self.who], dice, self.faces, self.damage, why)]

    def harm(self) -> Harm:
        return None, self.who, self.damage

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, detail=[self.cause], toll=lost(self.damage, self.health, self.most, ""))]


class Combined(Fact, kind="realms.combine"):
    given: str
    dice: str
    faces: list[int]
    total: int

    def sentence(self) -> Phrase:
        return [f"{self.given} combine into {self.dice}: ", Span(str(self.total), "strong"), "."]

    def stages(self) -> list[Stage]:
        faces, total = " + ".join(map(str, self.faces)), Span(str(self.total), "strong")
        return [Stage(["Roll"], [self.dice], [faces], [total], [f"combined from {self.given}"])]

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.dice, [Span(str(self.total), "strong")])]
