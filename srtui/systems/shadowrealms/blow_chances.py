"""The exact chances of what a blow does: its boxes, and the band of its critical effect."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from srtui.systems.shadowrealms import chances, terms
from srtui.systems.shadowrealms.blow import plan_damage
from srtui.systems.shadowrealms.damage_code import DamageCode
from srtui.systems.shadowrealms.roll import lowest_success
from srtui.systems.shadowrealms.rulebook import Part
from srtui.systems.shadowrealms.spread import Pools, plus_d6
from srtui.systems.shadowrealms.state import Character, Scene

_UNLIKELY = 1e-13


@dataclass(frozen=True)
class BlowChances:
    boxes: dict[int, float]
    """For each rung of the ladder. A miss is 0."""
    crits: dict[int, float]
    """For each band, by the sum at which it starts. A miss is in none."""
    dying: float
    """From the boxes alone."""

    @property
    def expected(self) -> float:
        return sum(boxes * chance for boxes, chance in self.boxes.items())

    def result(self) -> dict[str, object]:
        return {
            "boxes": {str(boxes): chance for boxes, chance in self.boxes.items()},
            "dying": self.dying,
            "crits": {str(start): chance for start, chance in self.crits.items()},
        }


def blow_chances(
    scene: Scene,
    by: Character | None,
    target: Character,
    code: DamageCode,
    landing: Mapping[int, float],
    part: Part | None = None,
) -> BlowChances:
    """`landing` has the chance that the blow lands with each number of successes; the rest is a miss."""
    boxes = box_chances(scene, by, target, code, landing, part)
    crits: dict[int, float] = defaultdict(float)
    tables: dict[tuple[int, ...], float] = defaultdict(float)
    for location, share in _locations(target, code, part).items():
        tables[tuple(crit.start for crit in scene.rules.crit_table(code.kind.name, location))] += share
    for starts, share in tables.items():
        for successes, chance in landing.items():
            for start, band in zip(starts, _bands(successes, starts), strict=True):
                crits[start] += share * chance * band
    dying = sum((chance for marked, chance in boxes.items() if target.damage + marked >= terms.BOXES), 0.0)
    return BlowChances(boxes, dict(sorted(crits.items())), min(1.0, dying))


def box_chances(
    scene: Scene,
    by: Character | None,
    target: Character,
    code: DamageCode,
    landing: Mapping[int, float],
    part: Part | None = None,
) -> dict[int, float]:
    """The boxes of `blow_chances`, for those who need no more."""
    # Locations differ only in their armor.
    alike: dict[int, tuple[str | None, float]] = {}
    for location, share in _locations(target, code, part).items():
        armor = target.sheet.armor[location] if location else 0
        alike[armor] = (location, share + alike.get(armor, (None, 0.0))[1])
    rolls: dict[tuple[int, int], float] = defaultdict(float)
    for successes, chance in landing.items():
        for location, share in alike.values() if chance > _UNLIKELY else ():
            plan = plan_damage(scene, by, target, code, successes, location)
            rolls[plan.pool, lowest_success(plan.tn)] += chance * share
    rungs = [0.0] * len(terms.LADDER)
    for roll, chance in rolls.items():
        rungs = [so_far + chance * rung for so_far, rung in zip(rungs, _rungs(*roll), strict=True)]
    rungs[0] = max(0.0, 1 - sum(rungs[1:]))
    return dict(zip(terms.LADDER, rungs, strict=True))


def _locations(target: Character, code: DamageCode, part: Part | None) -> dict[str | None, float]:
    """Where a blow may do harm: nowhere, if the target is immune."""
    if code.kind.name in target.sheet.immune:
        return {}
    if part or not code.kind.located:
        return {part.location if part else None: 1.0}
    faces = Counter(face.location for face in target.sheet.anatomy)
    return {location: count / faces.total() for location, count in faces.items()}


@lru_cache(maxsize=4096)
def _rungs(pool: int, need: int) -> list[float]:
    return chances.degrees(chances.plain(pool, need))


@lru_cache(maxsize=1)
def _d6_sums() -> Pools:
    return Pools(plus_d6)


@lru_cache(maxsize=1024)
def _bands(dice: int, starts: tuple[int, ...]) -> list[float]:
    if dice >= starts[-1]:
        return [0.0] * (len(starts) - 1) + [1.0]
    sums = _d6_sums()[dice]
    return [*map(sums.between, starts, starts[1:]), sums.from_(starts[-1])]
