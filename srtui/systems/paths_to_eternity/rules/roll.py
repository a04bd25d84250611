"""The check: what a d20 needs, and what its face comes to."""

from collections import Counter

from srtui.records import mutable
from srtui.text.phrases import Terms, total

CRITICAL_SUCCESS, SUCCESS, FAILURE, CRITICAL_FAILURE = OUTCOMES = (
    "critical-success",
    "success",
    "failure",
    "critical-failure",
)
SUCCESSES = (CRITICAL_SUCCESS, SUCCESS)
ATTACK_DAMAGE = {CRITICAL_SUCCESS: 2, SUCCESS: 1}
"""How many times an attack deals its damage."""
HAZARD_DAMAGE = {FAILURE: 1, CRITICAL_FAILURE: 2}
"""The same for a hazard, and for an effect that a save avoids."""
UNRATED = 10
"""Our ruling: the Success Rating of one who must roll under a rating that it lacks."""


def critical_rating(rating: int, stated: int | None) -> int:
    return max(0, rating // 4 if stated is None else min(stated, rating))


def most_luck(face: int) -> int:
    """The Luck that can bear on a die: none on a natural 20, and none past a roll of 1."""
    return 0 if face == 20 else face - 1


@mutable(slots=True)
class Need:
    terms: Terms
    """The parts of the Success Rating."""
    critical: int
    feasible: bool = True

    @property
    def rating(self) -> int:
        return total(self.terms)

    def outcome(self, face: int, luck: int = 0) -> str:
        if face == 20:
            return CRITICAL_FAILURE
        if not self.feasible:
            return FAILURE
        roll = face - luck
        if roll <= self.critical:
            return CRITICAL_SUCCESS
        return SUCCESS if roll <= self.rating or face == 1 else FAILURE

    def chances(self, luck: int = 0) -> dict[str, float]:
        faces = Counter(self.outcome(face, min(luck, most_luck(face))) for face in range(1, 21))
        return {outcome: faces[outcome] / 20 for outcome in OUTCOMES}


@mutable(slots=True)
class Check:
    """A check as it was rolled."""

    who: str
    target: str
    need: Need
    faces: list[int]
    """The first die, then one for each Bond. The last stands."""
    bonds: list[str]
    luck: int
    outcome: str
    place: str = ""
    """Only for a save or a grapple, which no option reaches: its stage, with the scope."""

    @property
    def face(self) -> int:
        return self.faces[-1]

    @property
    def succeeded(self) -> bool:
        return self.outcome in SUCCESSES
