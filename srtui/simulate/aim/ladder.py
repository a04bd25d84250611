"""The counts that an encounter could have, from the easiest to the hardest."""

from collections.abc import Sequence

from srtui import limits
from srtui.dice import expression
from srtui.engine.encounter import ENEMIES, PARTY, Encounter, Entrant
from srtui.records import frozen
from srtui.simulate import vary

_MOST = 40
"""The most that it tries, unless twice as many as are written is more."""


@frozen
class Ladder:
    encounter: Encounter
    places: tuple[int, ...]
    """Of the entrants whose counts change."""
    rungs: tuple[tuple[int, ...], ...]
    """Each has a count for each of those."""
    start: int
    """The rung that is nearest to what is written."""

    @property
    def names(self) -> list[str]:
        return [self.encounter.entrants[place].block["name"] for place in self.places]

    def counts(self, rung: int) -> dict[int, int]:
        """By the entrant's place."""
        return dict(zip(self.places, self.rungs[rung], strict=True))

    def encounter_at(self, rung: int) -> Encounter:
        return vary.with_counts(self.encounter, self.counts(rung))


def of_creature(encounter: Encounter, name: str, counts: range | None = None) -> Ladder:
    """One more of this creature at each step; or one fewer, if it is in the party."""
    grown, place = vary.with_entry(encounter, name)
    entrant = grown.entrants[place]
    written = _usual(entrant) if grown is encounter else 0
    if counts is None:
        others = [each for at, each in enumerate(grown.entrants) if at != place and _usual(each)]
        fewest = 0 if any(each.side == entrant.side for each in others) else 1
        counts = range(fewest, max(fewest, _most(encounter, written)) + 1)
    steps = counts[::-1] if entrant.side == PARTY else counts
    start = steps.index(min(steps, key=lambda count: abs(count - written)))
    return Ladder(grown, (place,), tuple((count,) for count in steps), start)


def of_enemies(encounter: Encounter) -> Ladder:
    """One more enemy at each step, in the written proportions. An entry of one stays one; none vanishes."""
    groups = {
        place: max(1, _usual(entrant))
        for place, entrant in enumerate(encounter.entrants)
        if entrant.side == ENEMIES and _count(entrant).highest > 1
    }
    written = list(groups.values())
    rungs = [(1,) * len(groups)]
    while groups and sum(rungs[-1]) < _most(encounter, sum(written)):
        rungs.append(_one_more(rungs[-1], written))
    return Ladder(encounter, tuple(groups), tuple(rungs), min(sum(written) - len(groups), len(rungs) - 1))


def _one_more(counts: tuple[int, ...], written: Sequence[int]) -> tuple[int, ...]:
    """For the group that is furthest below its share. This passes through the written counts."""
    at = min(range(len(counts)), key=lambda at: (counts[at] + 0.5) / written[at])
    return (*counts[:at], counts[at] + 1, *counts[at + 1 :])


def _most(encounter: Encounter, written: int) -> int:
    room = limits.COMBATANTS - sum(_count(entrant).highest for entrant in encounter.entrants)
    return min(max(_MOST, 2 * written), written + max(0, room))


def _count(entrant: Entrant) -> expression.Expression:
    return expression.parse(str(entrant.block["count"]))


def _usual(entrant: Entrant) -> int:
    return max(0, round(_count(entrant).chances().mean))
