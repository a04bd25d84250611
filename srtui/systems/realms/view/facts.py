"""What happens in Realms without a roll."""

from dataclasses import field
from typing import Literal

from srtui.engine.events import Fact, Gain
from srtui.records import mutable
from srtui.systems.realms.terms import determination_dice
from srtui.text.phrases import Figure, Fragment, Mention, Phrase, Private, Span, own
from srtui.text.words import listed, plural, signed, title

Stance = Literal["evade", "brace", "focus", "dodge"]


def _figure(who: Mention, *fragments: Fragment) -> Phrase:
    return own(who, *fragments, ".")


class Rerolled(Fact, kind="realms.reroll"):
    who: Mention
    spent: int
    kept: int
    left: int
    faces: list[list[int]] = field(default_factory=list)
    """Of each result, where the roll's own fact holds only the one that is kept."""

    def sentence(self) -> Phrase:
        thrown = "".join(f"{n}: {' '.join(map(str, faces))}; " for n, faces in enumerate(self.faces, 1))
        thrown = f"dice of result {thrown}" if thrown else ""
        other = Private(Span(f' ({thrown}"keep {2 if self.kept == 1 else 1}" takes another)', "dim"))
        spent = Span(determination_dice(self.spent), "accent")
        return _figure(
            self.who, " spends ", spent, f", {self.left} left, and keeps result {self.kept}", other
        )


class Awarded(Fact, kind="realms.award"):
    who: Mention
    count: int
    held: int
    giver: Mention | None

    def sentence(self) -> Phrase:
        if not self.count:
            return _figure(self.who, f" still holds {determination_dice(self.held)}")
        giver = Figure(self.giver, " from ", self.giver) if self.giver else ""
        verb = " gains " if self.count > 0 else " gives up "
        return _figure(
            self.who,
            verb,
            Span(determination_dice(abs(self.count)), "accent"),
            giver,
            f", and holds {self.held}",
        )


class EveningBegan(Fact, kind="realms.evening"):
    def sentence(self) -> Phrase:
        return ["A new evening: each character has one Determination Die."]


class Scored(Fact, kind="realms.score"):
    who: Mention
    name: str
    score: int

    def sentence(self) -> Phrase:
        return [Private(self.who, f"'s {title(self.name)} Score is ", Span(str(self.score), "strong"), ".")]


class ChallengeOpened(Fact, kind="realms.challenge"):
    name: str
    goal: int

    def sentence(self) -> Phrase:
        needs = Private(f": {self.name} needs {plural(self.goal, 'success')}")
        return ["A skill encounter begins", needs, "."]


class ChallengeMoved(Fact, kind="realms.challenge-moved", follows=True, outcome=True):
    name: str
    progress: int
    goal: int

    def sentence(self) -> Phrase:
        return [Private(f"{self.name}: {signed(self.progress).lstrip('+')} of {self.goal}.")]


class ChallengeEnded(Fact, kind="realms.challenge-ended", alert=True, outcome=True):
    name: str
    won: bool

    def sentence(self) -> Phrase:
        outcome = Span(" is overcome.", "good") if self.won else Span(" is lost.", "bad")
        return [Private(self.name, instead="The skill encounter"), outcome]


class EnergyMoved(Fact, kind="realms.energy", follows=True):
    who: Mention
    change: int
    energy: int
    most: int

    def sentence(self) -> Phrase:
        verb = "spends" if self.change < 0 else "regains"
        return _figure(self.who, f" {verb} {abs(self.change)} Energy ({self.energy}/{self.most})")


class Acted(Fact, kind="realms.action-points"):
    who: Mention
    points: int
    left: int

    def sentence(self) -> Phrase:
        left = Span(f"overspent by {-self.left}", "warn") if self.left < 0 else f"{self.left} left"
        if not self.points:
            return _figure(self.who, "'s Action Points are unchanged: ", left)
        verb = "spends" if self.points > 0 else "takes back"
        return _figure(self.who, f" {verb} {plural(abs(self.points), 'Action Point')}: ", left)


class Overspent(Fact, kind="realms.overspent", follows=True):
    who: Mention
    by: int

    def sentence(self) -> Phrase:
        return _figure(self.who, Span(f" has overspent {plural(self.by, 'Action Point')}", "warn"))


class Readied(Fact, kind="realms.stance"):
    who: Mention
    stance: Stance
    bonuses: list[int]
    """For each time that it will count."""

    def sentence(self) -> Phrase:
        added, times = listed(map(signed, self.bonuses), "then"), len(self.bonuses)
        attacks = f"{added} Evasion against the next {plural(times, 'attack') if times > 1 else 'attack'}"
        verb, gain = {
            "evade": (" evades", attacks),
            "dodge": (" dodges", attacks),
            "brace": (" braces", f"{self.bonuses[0]} off the next damage"),
            "focus": (" focuses", f"{added} to the next skill or defense"),
        }[self.stance]
        return [self.who, verb, Figure(self.who, ": ", Span(gain, "accent")), "."]


class FeatUsed(Fact, kind="realms.feat"):
    """Only in older saved fights. A feat is told of as any special is."""

    who: Mention
    feat: str
    left: int | None

    def sentence(self) -> Phrase:
        left = "" if self.left is None else f", {plural(self.left, 'use')} left"
        return _figure(self.who, " uses ", Span(title(self.feat), "accent"), left)


class Learned(Fact, kind="realms.experience", follows=True):
    who: Mention
    gained: int
    experience: int

    def sentence(self) -> Phrase:
        if not self.gained:
            return _figure(self.who, f"'s experience is unchanged ({self.experience})")
        verb = "gains" if self.gained > 0 else "loses"
        return _figure(self.who, f" {verb} {abs(self.gained)} experience ({self.experience})")

    def gain(self) -> Gain:
        return Gain(self.who, self.gained)


class Staunched(Fact, kind="realms.staunched", follows=True, outcome=True):
    who: Mention
    levels: int

    def sentence(self) -> Phrase:
        return _figure(self.who, f"'s bleed takes {self.levels} of the healing")


class Stabilized(Fact, kind="realms.stable", follows=True, outcome=True):
    who: Mention

    def sentence(self) -> Phrase:
        return _figure(self.who, Span(" is stable", "good"))


class Exhausted(Fact, kind="realms.exhaustion", follows=True, outcome=True):
    who: Mention
    change: int
    level: int

    def sentence(self) -> Phrase:
        verb = "rises to" if self.change > 0 else "falls to" if self.change else "stays at"
        return _figure(
            self.who, Span(f"'s Exhaustion {verb} {self.level}", "warn" if self.change > 0 else "")
        )


class Breath(Fact, kind="realms.breath"):
    who: Mention
    rounds: int | None

    def sentence(self) -> Phrase:
        if self.rounds is None:
            return _figure(self.who, " breathes again")
        held = f" has breath for {plural(self.rounds, 'round')}"
        return _figure(self.who, Span(held if self.rounds else " is out of breath", "warn"))


@mutable(slots=True)
class Levels:
    health: int
    max_health: int
    energy: int
    max_energy: int


class Rested(Fact, kind="realms.recovery"):
    who: Mention
    hours: int
    """0 for a day without a full recovery."""
    health_gained: int
    energy_gained: int
    now: Levels

    def sentence(self) -> Phrase:
        def level(name: str, change: int, left: int, most: int) -> str:
            return f"{name} {signed(change)} ({left}/{most})".replace("-", "−")

        now = self.now
        levels = [level("Health", self.health_gained, now.health, now.max_health)]
        levels += [level("Energy", self.energy_gained, now.energy, now.max_energy)] if now.max_energy else []
        how = f" recovers for {plural(self.hours, 'hour')}" if self.hours else " misses a full recovery"
        return _figure(self.who, f"{how}: {', '.join(levels)}")


class Travelled(Fact, kind="realms.travel"):
    who: Mention
    km: int
    days: int

    def sentence(self) -> Phrase:
        how = f" travels {self.km} km in" if self.km else " stays in camp for"
        return _figure(self.who, f"{how} {plural(self.days, 'day')}")


class Downtime(Fact, kind="realms.downtime"):
    who: Mention
    days: int

    def sentence(self) -> Phrase:
        return _figure(self.who, f" takes {self.days} days of downtime")


class LeftFlank(Fact, kind="realms.left-flank", follows=True):
    who: Mention
    one: Mention
    other: Mention

    def sentence(self) -> Phrase:
        reaction = Span(" may attack as a Basic Reaction, once this turn.", "warn")
        return [self.who, " was flanked: ", self.one, " or ", self.other, reaction]
