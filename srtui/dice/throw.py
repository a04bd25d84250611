"""One term of a dice expression, such as `4d6dl1` or `2d6!`."""

from dataclasses import replace
from functools import cached_property, reduce
from math import comb
from typing import Literal

from srtui.dice.distribution import NEVER, Distribution, certain, mixed
from srtui.dice.source import Dice, Roller
from srtui.errors import Refusal
from srtui.records import frozen

Selector = Literal["", "kh", "kl", "dh", "dl"]
ODDS_WORK = 6_000_000
"""About how many steps the exact chances of one part may take."""


def too_many_totals(what: object) -> Refusal:
    return Refusal("limit", f"{what} has too many totals to work out the odds of.")


@frozen
class Throw:
    count: int
    sides: int
    explodes: bool = False
    """Whether each highest face adds a die, before any are kept or dropped."""
    selector: Selector = ""
    selected: int = 0

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        selection = f"{self.selector}{self.selected}" if self.selector else ""
        return f"{self.count}d{self.sides}{'!' if self.explodes else ''}{selection}"

    @property
    def throws(self) -> "list[Throw]":
        return [self]

    @property
    def lowest(self) -> int:
        return len(self._kept(self.count))

    @property
    def highest(self) -> int:
        """Without the dice that exploding adds."""
        return self.lowest * self.sides

    def times(self, factor: int) -> "Throw":
        return replace(self, count=factor * self.count, selected=factor * self.selected)

    def _kept(self, pool: int) -> range:
        """The places that count, among the faces from lowest to highest."""
        n = min(self.selected, pool)
        spans = {"": (0, pool), "kh": (pool - n, pool), "kl": (0, n), "dh": (0, pool - n), "dl": (n, pool)}
        return range(*spans[self.selector])

    def roll(self, dice: Dice, stage: str, by: Roller | None, what: str) -> tuple[int, list[int]]:
        faces = latest = dice.roll(stage, self.count, self.sides, by, f"{what} {self._text}".strip())
        while self.explodes and (more := latest.count(self.sides)):
            latest = dice.roll(
                stage, more, self.sides, by, f"{what} {more} more, for each {self.sides}".strip()
            )
            faces = faces + latest
        if not self.selector:
            return sum(faces), faces
        kept = self._kept(len(faces))
        return sum(sorted(faces)[kept.start : kept.stop]), faces

    def chances(self) -> Distribution:
        if not self.explodes:
            return self._sum_of(self.sides, self._kept(self.count), ODDS_WORK)
        # Each die ends on one face that isn't the highest, however many highest faces came before it.
        tops = certain(0)
        for _ in range(self.count):
            tops = tops.plus_run(1 / self.sides).trimmed()
        others: dict[range, Distribution] = {}
        cases = []
        for extra, chance in tops.items():
            kept = self._kept(self.count + extra)
            ends = range(min(kept.start, self.count), min(kept.stop, self.count))
            if ends not in others:
                others[ends] = self._sum_of(self.sides - 1, ends, ODDS_WORK // (self.selected + 1))
            cases.append((chance, others[ends].plus(self.sides * (len(kept) - len(ends)))))
        if sum(len(case.chances) for _, case in cases) > ODDS_WORK:
            raise too_many_totals(self)
        return mixed(cases)

    def _sum_of(self, sides: int, kept: range, most_work: int) -> Distribution:
        """Of its `count` dice with this many sides, counting only those that sort into these places."""
        count, every = self.count, len(kept) == self.count
        if (count * count * sides if every else count * count * sides * sides * len(kept) // 4) > most_work:
            raise too_many_totals(self)
        if every:
            return reduce(Distribution.plus_die, [sides] * count, certain(0))
        # Face by face from the lowest: the sum so far, by how many dice have been placed.
        placed = [certain(0), *[NEVER] * count]
        for face in range(1, sides + 1):
            share, cases = 1 / (sides - face + 1), [list[tuple[float, Distribution]]() for _ in placed]
            for before, sums in enumerate(placed):
                for shown in range(count - before + 1):
                    chance = (
                        comb(count - before, shown) * share**shown * (1 - share) ** (count - before - shown)
                    )
                    counted = max(0, min(kept.stop, before + shown) - max(kept.start, before))
                    cases[before + shown].append((chance, sums.plus(face * counted)))
            placed = list(map(mixed, cases))
        return placed[count]
