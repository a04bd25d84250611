"""What many fights add up to. It holds only whole numbers, so the order of adding can't change it."""

from collections import Counter
from dataclasses import field
from math import sqrt
from typing import NamedTuple

from srtui.engine.encounter import ENEMIES, PARTY
from srtui.records import mutable
from srtui.simulate.bout import UNDECIDED, Ending, is_down
from srtui.simulate.harm import Source, party_hurt
from srtui.simulate.verdicts import VERDICTS, verdict_for

_Z = 1.959964
"""Standard deviations that hold 95%."""
_SURE = 2.575829
"""And 99%."""
_SCORED = 1000
"""How many fights have a score of their own. Memory mustn't grow with the runs."""


class Score(NamedTuple):
    """How the party came out of one fight."""

    won: bool
    wounds: int
    capacity: int

    @property
    def cost(self) -> float:
        """From 0 for a win without a scratch, to 2 for a loss with every wound."""
        return self.wounds / max(1, self.capacity) + (0 if self.won else 1)


class Member(NamedTuple):
    """Members sort in the order of a report's rows."""

    enemy: bool
    entry: float
    serial: int
    name: str


@mutable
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
    harm: Counter[Source] = field(default_factory=Counter)
    scores: dict[int, Score] = field(default_factory=dict)
    """By the fight's number."""

    def count(self, number: int, ending: Ending, dealt: dict[Source, int]) -> None:
        state = ending.state
        self.harm.update(dealt)
        if number < _SCORED:
            self.scores[number] = Score(ending.winner == PARTY, *party_hurt(state))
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
        apart = ("members", "scores")
        sums = {name: value + vars(other)[name] for name, value in vars(self).items() if name not in apart}
        total = Tally(members=dict(self.members), scores=self.scores | other.scores, **sums)
        for name, member in other.members.items():
            total._enter(name, member)
        return total

    def _enter(self, name: str, member: Member) -> None:
        self.members[name] = min(member, self.members.get(name, member))

    @property
    def whole(self) -> "Tally":
        """An adventure's tally has parts too."""
        return self

    @property
    def ids(self) -> list[str]:
        return sorted(self.members, key=self.members.__getitem__)

    def share(self, winner: str) -> float:
        return self.winners[winner] / self.runs

    def interval(self, winner: str) -> tuple[float, float]:
        """At 95%."""
        return self._bounds(self.share(winner), _Z)

    def _bounds(self, share: float, deviations: float) -> tuple[float, float]:
        """Wilson's interval, which stays honest for shares of 0 and 1."""
        spread = deviations**2 / self.runs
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
        return verdict_for(*self._deciding)

    @property
    def verdicts(self) -> tuple[str, ...]:
        """All that it could be, with each share that decides it anywhere in its 99% interval."""
        lows, highs = zip(*(self._bounds(share, _SURE) for share in self._deciding), strict=True)
        best, worst = (VERDICTS.index(verdict_for(lost, falls, 0)) for lost, falls, _ in (lows, highs))
        decided = VERDICTS[best : worst + 1] if verdict_for(*lows) != "stalemate" else ()
        return (*decided, "stalemate") if verdict_for(*highs) == "stalemate" else decided

    @property
    def settled(self) -> bool:
        return len(self.verdicts) == 1

    @property
    def _deciding(self) -> tuple[float, float, float]:
        return self.share(ENEMIES), self.someone_falls, self.share(UNDECIDED)
