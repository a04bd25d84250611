"""The d20 roll against a Score, and its grade."""

from collections.abc import Sequence
from dataclasses import field
from functools import lru_cache
from typing import NamedTuple

from srtui.commands.grammar import Result
from srtui.dice.source import FIRST_ROLL, Dice
from srtui.records import mutable
from srtui.systems.realms.state import Character
from srtui.systems.realms.terms import CRITICAL, CRITICAL_RANGE
from srtui.text.phrases import Mention, Terms, total
from srtui.text.words import signed

NATURAL = {20: 2, 1: -2}


class Grade(NamedTuple):
    net: int
    """Its successes, or minus its failures. Never 0."""
    partial: bool
    critical: bool

    @classmethod
    @lru_cache(maxsize=512)
    def of(cls, margin: int, critical_range: int = CRITICAL_RANGE) -> "Grade":
        if margin >= 0:
            return cls(1 + margin // 5, margin <= 1, margin >= critical_range)
        failures = 1 + -margin // 5
        return cls(-failures, margin == -1, failures >= CRITICAL)

    @classmethod
    def called(cls, successes: int, critical_range: int) -> "Grade":
        """It is taken to have the least margin that gives so many."""
        if successes > 0:
            return cls(successes, False, 5 * (successes - 1) >= critical_range)
        return cls(successes or -1, False, -successes >= CRITICAL)

    @property
    def succeeded(self) -> bool:
        return self.net > 0


@mutable(slots=True)
class Help:
    who: Mention
    sides: int
    face: int


@mutable(slots=True)
class Roll:
    score: int
    terms: Terms
    face: int = 0
    helped: list[Help] = field(default_factory=list)
    called: int | None = None
    """The successes that a player called out in place of the dice; 0 and below are failures."""
    critical_range: int = CRITICAL_RANGE

    @property
    def total(self) -> int:
        helped = sum(each.face for each in self.helped) if self.helped else 0
        return self.face + NATURAL.get(self.face, 0) + total(self.terms) + helped

    @property
    def grade(self) -> Grade:
        if self.called is None:
            return Grade.of(self.total - self.score, self.critical_range)
        return Grade.called(self.called, self.critical_range)

    @property
    def worth(self) -> tuple[int, ...]:
        """Higher for the better of two rolls."""
        return self.grade.net, self.total

    def result(self) -> Result:
        grade = self.grade
        return ({"total": self.total} if self.called is None else {}) | {
            "successes": max(0, grade.net),
            "failures": max(0, -grade.net),
            "critical": grade.critical,
            "partial": grade.partial,
        }


@mutable(slots=True)
class Attempt:
    """A roll that is yet to be made. Rolling and the odds both start from it."""

    who: Character
    name: str
    terms: Terms
    score: int
    helpers: Sequence[tuple[Character, int]] = ()
    """Each with the sides of its Help Die."""
    called: int | None = None
    critical_range: int = CRITICAL_RANGE
    takes_focus: bool = False
    """Whether it is a skill or a defense, and so uses up a Focus."""

    def showing(self, face: int, called: int | None = None) -> Roll:
        return Roll(self.score, self.terms, face, [], called, self.critical_range)

    def throw(self, dice: Dice, stage: str, again: bool = False) -> Roll:
        d20 = f"{stage}/{FIRST_ROLL}"
        called = dice.called(d20, 20) if again or self.called is None else self.called
        if called is not None:
            return self.showing(0, called)

        def say() -> str:
            name = f"{self.name}, again" if again else self.name
            return f"{name}, d20{signed(total(self.terms))} against {self.score}"

        [face] = dice.roll(d20, 1, 20, self.who, say, calls=True)
        roll = self.showing(face)
        for helper, sides in self.helpers:
            [added] = dice.roll(f"{stage}/help/{helper.id}", 1, sides, helper, f"help, d{sides}")
            roll.helped.append(Help(helper.mention, sides, added))
        return roll
