"""What many fights add up to. It holds only whole numbers, so the order of adding can't change it."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from srtui.engine.encounter import ENEMIES, PARTY
from srtui.simulate.bout import UNDECIDED, Ending, is_down

_Z = 1.959964
"""Standard deviations that hold 95%."""


class Member(NamedTuple):
    """Members sort in the order of a report's rows."""

    enemy: bool
    entry: float
    serial: int
    name: str


@dataclass
class Tally:
    runs: int = 0
    winners: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    losses: int = 0
    """Fights that ended with a party member down who wasn't at the start."""
    members: dict[str, Member] = field(default_factory=dict)
    fights: Counter[str] = field(default_factory=Counter)
    """By id, as are the rest. With a count by dice, some aren't in every fight."""
    down: Counter[str] = field(default_factory=Counter)
    wounds: Counter[str] = field(default_factory=Counter)
    capacity: Counter[str] = field(default_factory=Counter)

    def count(self, ending: Ending) -> None:
        state = ending.state
        self.count_outcome(ending.winner, ending.rounds, ending.someone_fell)
        for name, who in state.combatants.items():
            entry = float("inf") if who.entrant is None else who.entrant
            self._enter(name, Member(who.side != PARTY, entry, who.serial, who.name))
            harm, limit = state.system.wounds(who)
            self.fights[name] += 1
            self.wounds[name] += min(harm, limit)
            self.capacity[name] += limit
            if is_down(state, who):
                self.down[name] += 1

    def count_outcome(self, winner: str, rounds: int, someone_fell: bool) -> None:
        self.runs += 1
        self.winners[winner] += 1
        self.rounds[rounds] += 1
        self.losses += 1 if someone_fell else 0

    def __add__(self, other: "Tally") -> "Tally":
        sums = {name: value + vars(other)[name] for name, value in vars(self).items() if name != "members"}
        total = Tally(members=dict(self.members), **sums)
        for name, member in other.members.items():
            total._enter(name, member)
        return total

    def _enter(self, name: str, member: Member) -> None:
        self.members[name] = min(member, self.members.get(name, member))

    @property
    def ids(self) -> list[str]:
        return sorted(self.members, key=self.members.__getitem__)

    def share(self, winner: str) -> float:
        return self.winners[winner] / self.runs

    def interval(self, winner: str) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest for shares of 0 and 1."""
        share, spread = self.share(winner), _Z**2 / self.runs
        middle, reach = share + spread / 2, sqrt(spread * share * (1 - share) + spread**2 / 4)
        low, high = (middle - reach) / (1 + spread), (middle + reach) / (1 + spread)
        return (low if share else 0.0), (high if share < 1 else 1.0)

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * fights for rounds, fights in self.rounds.items()) / self.runs

    @property
    def someone_falls(self) -> float:
        return self.losses / self.runs

    @property
    def verdict(self) -> str:
        lost = self.share(ENEMIES)
        if self.share(UNDECIDED) >= 0.5:
            return "stalemate"
        if lost >= 0.5:
            return "hopeless"
        if lost >= 0.2:
            return "deadly"
        if lost >= 0.05 or self.someone_falls >= 0.6:
            return "hard"
        return "fair" if self.someone_falls >= 0.25 else "easy"
