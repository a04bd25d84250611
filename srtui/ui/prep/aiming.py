"""Which of a draft's counts an aim may change, and giving it the ones that were found."""

from srtui.engine.encounter import ENEMIES
from srtui.errors import SrtuiError
from srtui.files import casting, lineup, loader
from srtui.files.draft import Draft
from srtui.files.lineup import Entry
from srtui.simulate import vary
from srtui.simulate.aim import ladder
from srtui.simulate.aim.ladder import Ladder
from srtui.simulate.aim.search import Sizing
from srtui.simulate.tally import Tally
from srtui.text.words import listed


def ladder_for(draft: Draft, selected: Entry | None) -> Ladder:
    """Its groups of enemies. If it has none, or any in another file, one enemy: the selected or the last."""
    encounter = loader.sound(draft.sketch())
    own = [entry.place for entry in lineup.of(draft) if entry.side == ENEMIES and entry.key_path]
    if not own:
        raise SrtuiError("All the enemies come from other files, so their counts can't be changed here.")
    groups = ladder.of_enemies(encounter)
    if groups.places and set(groups.places) <= set(own):
        return groups
    place = selected.place if selected and selected.place in own else own[-1]
    others = dict.fromkeys(groups.places, 1)
    alone = ladder.of_enemies(vary.with_counts(encounter, others | {place: 2}))
    return Ladder(encounter, alone.places, alone.rungs, 0)


def apply(draft: Draft, sizing: Sizing[Tally]) -> str:
    """Returns what to tell the GM."""
    if sizing.found is None:
        near = [rung for rung in (sizing.easier, sizing.harder) if rung in sizing.tallies] or sizing.tallies
        tried = "; ".join(
            f"{_counts(sizing.ladder, rung)} is {sizing.tallies[rung].verdict}"
            for rung in near
            if rung is not None
        )
        raise SrtuiError(f"No count makes it {sizing.verdict}: {tried}. > and < make finer steps.")
    counts = sizing.ladder.counts(sizing.found)
    for entry in lineup.of(draft):
        if entry.place in counts:
            casting.settle(draft, entry, "count", counts[entry.place], 1)
    return f"For {sizing.verdict}: {_counts(sizing.ladder, sizing.found)}."


def _counts(steps: Ladder, rung: int) -> str:
    return listed(
        (f"{name} ×{count}" for name, count in zip(steps.names, steps.rungs[rung], strict=True)), "and"
    )
