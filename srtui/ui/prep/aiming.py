"""The ways in which an aim may change a draft, and making the change that was found."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from srtui.engine.encounter import ENEMIES, PARTY
from srtui.errors import SrtuiError
from srtui.files import casting, lineup, loader, variants
from srtui.files.draft import Draft
from srtui.files.lineup import Entry
from srtui.simulate import vary
from srtui.simulate.aim import ladder
from srtui.simulate.aim.ladder import Ladder
from srtui.simulate.aim.search import Sizing
from srtui.simulate.tally import Tally
from srtui.text.words import listed, whole

_MOST_LADDERS = 3
"""Each is a search of some seconds."""
_STEPS = {0: "", -1: ", a step weaker", 1: ", a step tougher"}


class Way(NamedTuple):
    ladder: Ladder
    by: int = 0
    """How much tougher it first makes those whose counts change."""

    def __str__(self) -> str:
        return listed(self.ladder.names, "and") + _STEPS[self.by]


def ways(draft: Draft, selected: Entry | None) -> Iterator[Way]:
    """The plainest first. In a small fight, one more creature often jumps over a verdict."""
    ladders = _ladders(draft, selected)[:_MOST_LADDERS]
    yield from map(Way, ladders)
    for by in (-1, 1):
        trial = draft.copy()
        with suppress(SrtuiError):
            _vary(trial, Way(ladders[0], by))
            yield Way(replace(ladders[0], encounter=loader.sound(trial.sketch())), by)


def _ladders(draft: Draft, selected: Entry | None) -> list[Ladder]:
    """Its groups of enemies together, and then each enemy alone, the selected one first."""
    encounter = loader.sound(draft.sketch())
    own = [entry for entry in lineup.of(draft) if entry.side == ENEMIES and entry.key_path]
    if not own:
        raise SrtuiError("All the enemies come from other files, so their counts can't be changed here.")
    groups = ladder.of_enemies(encounter)
    found = [groups] if groups.places and set(groups.places) <= {entry.place for entry in own} else []
    for entry in sorted(own, key=lambda entry: not selected or entry.place != selected.place):
        alone = ladder.of_enemies(
            vary.with_counts(encounter, dict.fromkeys(groups.places, 1) | {entry.place: 2})
        )
        start = min(whole(str(entry.value("count"))) or 1, len(alone.rungs)) - 1
        if alone.places != groups.places:
            found.append(replace(alone, encounter=encounter, start=start))
    return found


def _vary(draft: Draft, way: Way) -> None:
    for entry in lineup.of(draft):
        if way.by and entry.place in way.ladder.places:
            variants.vary(draft, entry, way.by)


def _set_counts(draft: Draft, counts: dict[int, int]) -> None:
    for entry in lineup.of(draft):
        if entry.place in counts:
            casting.settle(draft, entry, "count", counts[entry.place], 1)


def take(draft: Draft, way: Way, sizing: Sizing[Tally]) -> str:
    """Returns what to tell the GM."""
    assert sizing.found is not None
    _vary(draft, way)
    _set_counts(draft, way.ladder.counts(sizing.found))
    return f"For {sizing.verdict}: {_counts(way.ladder, sizing.found)}{_STEPS[way.by]}."


def take_nearest(draft: Draft, sizing: Sizing[Tally]) -> str:
    """When nothing gives the verdict. It errs on the party's side."""
    rung = min(sizing.tallies) if sizing.easier is None else sizing.easier
    _set_counts(draft, sizing.ladder.counts(rung))
    told = f"Nothing tried is {sizing.verdict}, so it is {_counts(sizing.ladder, rung)}"
    told += f", which is {sizing.tallies[rung].verdict}."
    if sizing.harder is not None and sizing.harder != rung:
        told += f" {_counts(sizing.ladder, sizing.harder)} is {sizing.tallies[sizing.harder].verdict}."
    return f"{told} {_advice(sizing)}"


def _advice(sizing: Sizing[Tally]) -> str:
    party = [each.block["count"] for each in sizing.ladder.encounter.entrants if each.side == PARTY]
    if sizing.verdict == "fair" and party in ([1], [1, 1], [2]):
        return "So small a party seldom has a fair fight: when one falls, it often loses. v can aim for hard."
    return "Try another creature, or a mix."


def _counts(steps: Ladder, rung: int) -> str:
    return listed(
        (f"{name} ×{count}" for name, count in zip(steps.names, steps.rungs[rung], strict=True)), "and"
    )
