"""What happens in a ShadowRealms fight."""

from srtui.engine.events import Fact, Harm
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.rules.blow import Blow
from srtui.systems.shadowrealms.rules.roll import Roll
from srtui.systems.shadowrealms.view import tray
from srtui.text.display import HIT, MISS, Outcome, Stage, save_verdict
from srtui.text.phrases import Figure, Mention, Phrase, Private, Span, attack_heading, own
from srtui.text.words import plural


class Tested(Fact, kind="shadowrealms.test"):
    who: Mention
    attribute: str
    skill: str
    roll: Roll
    save: bool = False
    untrained: bool = False
    focus: str = ""

    def heading(self) -> Phrase:
        skill = f" + {self.skill}" if self.skill else ""
        untrained = Figure(self.who, " (untrained)" if self.untrained else "")
        focus = Figure(self.who, f", {self.focus}," if self.focus else "")
        verb = "saves with" if self.save else "tests"
        return [self.who, focus, f" {verb} {self.attribute}{skill}", untrained]

    def sentence(self) -> Phrase:
        successes = self.roll.successes
        outcome = Span(f"{tray.successes(self.roll)}, {terms.degree(successes)}", "good")
        tn = Figure(tray.privy(self.roll, self.who), f" at TN {self.roll.tn}")
        return [*self.heading(), tn, ": ", outcome if successes else Span("failure", "bad"), "."]

    def stages(self) -> list[Stage]:
        return tray.roll_stages("Save" if self.save else "Test", self.roll, self.who)

    def outcomes(self) -> list[Outcome]:
        if self.save:
            passed = bool(self.roll.successes)
            return [Outcome(self.who, save_verdict(passed), [tray.successes(self.roll)] if passed else ())]
        degree = [terms.degree(self.roll.successes)] if self.roll.successes else []
        return [Outcome(self.who, tray.roll_verdict(self.roll), degree)]


class Attacked(Fact, kind="shadowrealms.attack"):
    who: Mention
    target: Mention
    weapon: str
    code: str
    roll: Roll
    blow: Blow | None

    def sentence(self) -> Phrase:
        if not self.blow:
            return [self.who, " hits " if self.roll.successes else " misses ", self.target, "."]
        return [self.who, " hits ", self.target, *tray.blow_sentence(self.blow, self.target)]

    def heading(self) -> Phrase:
        return attack_heading(self.who, self.target, self.weapon, self.code)

    def stages(self) -> list[Stage]:
        to_hit = tray.roll_stages("Attack", self.roll, self.who, [self.target])
        return to_hit + (tray.blow_stages(self.blow, self.target, self.who) if self.blow else [])

    def harm(self) -> Harm:
        return (self.who, self.target, self.blow.boxes) if self.blow else None

    def outcomes(self) -> list[Outcome]:
        if self.blow:
            return [tray.blow_outcome(self.blow, self.target)]
        return [Outcome(self.target, HIT if self.roll.successes else MISS)]


class Struck(Fact, kind="shadowrealms.hit", opens=True):
    target: Mention
    by: Mention | None
    code: str
    blow: Blow

    def sentence(self) -> Phrase:
        return [self.target, " is hit", *tray.blow_sentence(self.blow, self.target)]

    def heading(self) -> Phrase:
        source = Private(self.by, " → ") if self.by else ""
        return [source, self.target, Private(Span(f" · {self.code}", "dim"), instead=" is hit")]

    def stages(self) -> list[Stage]:
        return tray.blow_stages(self.blow, self.target, self.by)

    def harm(self) -> Harm:
        return self.by, self.target, self.blow.boxes

    def outcomes(self) -> list[Outcome]:
        return [tray.blow_outcome(self.blow, self.target)]


class Marked(Fact, kind="shadowrealms.marked", opens=True):
    """Boxes marked, or cleared if negative, other than by a blow."""

    who: Mention
    track: str
    boxes: int
    filled: int
    cause: str = ""

    def sentence(self) -> Phrase:
        count, filled = abs(self.boxes), f" ({self.filled}/{terms.BOXES})."
        if self.track == "fatigue" and not self.boxes:
            return own(self.who, f"'s Fatigue is unchanged{filled}")
        if self.track == "fatigue":
            return own(self.who, f" {'marks' if self.boxes > 0 else 'clears'} {count} Fatigue{filled}")
        if not self.boxes:
            return own(self.who, f" is unchanged{filled}")
        if self.boxes < 0:
            healed = Span(plural(count, "box"), "good")
            return [self.who, Figure(self.who, " heals ", healed, filled, instead=" is tended.")]
        cause = f" from {self.cause}" if self.cause else ""
        taken = Span(plural(count, "box"), "bad")
        return [self.who, Figure(self.who, " takes ", taken, cause, filled, instead=" is hurt.")]

    def harm(self) -> Harm:
        return (None, self.who, self.boxes) if self.track == "damage" and self.boxes > 0 else None

    def outcomes(self) -> list[Outcome]:
        toll = (
            tray.tired(self.boxes)
            if self.track == "fatigue"
            else tray.marked(self.boxes, self.filled, "hurt")
        )
        return [Outcome(self.who, detail=[Figure(self.who, self.cause)], toll=toll)]


class Overflowed(Fact, kind="shadowrealms.overflow", follows=True):
    who: Mention
    boxes: int
    filled: int

    def sentence(self) -> Phrase:
        return [
            Figure(self.who, f"{self.boxes} Fatigue overflows into Damage ({self.filled}/{terms.BOXES}).")
        ]

    def harm(self) -> Harm:
        return None, self.who, self.boxes

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, detail=["overflow"], toll=tray.marked(self.boxes, self.filled, ""))]


class LimitBroken(Fact, kind="shadowrealms.limit-break", follows=True):
    who: Mention

    def sentence(self) -> Phrase:
        return [Figure(self.who, Span("Limit Break", "accent"), ": a surge next turn.")]

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, effects=[Span("Limit Break", "accent")])]


class Surging(Fact, kind="shadowrealms.surge"):
    who: Mention
    turn_lost: bool = False

    def sentence(self) -> Phrase:
        if self.turn_lost:
            return own(self.who, "'s surge is spent on a lost turn.")
        return own(self.who, Span(" surges", "accent"), ": Full Advantage this turn.")
