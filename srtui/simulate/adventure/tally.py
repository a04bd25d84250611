"""What many parties' journeys add up to, in whole numbers."""

from dataclasses import field
from itertools import zip_longest

from srtui.engine.encounter import PARTY
from srtui.records import mutable
from srtui.simulate.adventure import journey
from srtui.simulate.adventure.journey import Leg
from srtui.simulate.adventure.route import Route
from srtui.simulate.harm import Source
from srtui.simulate.tally import Tally


@mutable
class SceneTally:
    """Of the parties that reach it."""

    outcomes: Tally = field(default_factory=Tally)
    deaths: int = 0
    camps: int = 0
    wounds_in: int = 0
    capacity_in: int = 0
    wounds_out: int = 0
    """Of those that win it, as is the next."""
    capacity_out: int = 0

    def count(self, leg: Leg) -> None:
        self.outcomes.count_outcome(leg.winner, leg.rounds, leg.someone_fell)
        self.deaths += 1 if leg.someone_died else 0
        self.camps += 1 if leg.camped else 0
        self.wounds_in += leg.entered.wounds
        self.capacity_in += leg.entered.capacity
        if leg.winner == PARTY:
            self.wounds_out += leg.left.wounds
            self.capacity_out += leg.left.capacity

    def __add__(self, other: "SceneTally") -> "SceneTally":
        return SceneTally(**{name: value + vars(other)[name] for name, value in vars(self).items()})


@mutable
class AdventureTally:
    whole: Tally = field(default_factory=Tally)
    deaths: int = 0
    """Parties of which a member died."""
    scenes: list[SceneTally] = field(default_factory=list)

    @property
    def runs(self) -> int:
        return self.whole.runs

    def count(self, legs: list[Leg], harm: dict[Source, int]) -> None:
        self.whole.harm.update(harm)
        rounds = sum(leg.rounds for leg in legs)
        self.whole.count_outcome(legs[-1].winner, rounds, any(leg.someone_fell for leg in legs))
        self.deaths += 1 if any(leg.someone_died for leg in legs) else 0
        for scene, leg in zip(self.scenes, legs, strict=False):
            scene.count(leg)

    def __add__(self, other: "AdventureTally") -> "AdventureTally":
        pairs = zip_longest(self.scenes, other.scenes, fillvalue=SceneTally())
        return AdventureTally(self.whole + other.whole, self.deaths + other.deaths, [a + b for a, b in pairs])


def play_many(route: Route, seed: int, numbers: range) -> AdventureTally:
    tally = AdventureTally(scenes=[SceneTally() for _ in route.scenes])
    # For these parties only, since a rulebook keeps every stat block that it has read.
    readings: journey.Readings = {}
    for number in numbers:
        tally.count(*journey.play(route, seed, number, readings))
    return tally
