"""Climbing a ladder of counts to the rungs that give a verdict."""

from collections.abc import Generator, Iterator, Sequence
from functools import partial
from typing import Generic

from srtui.records import frozen, mutable
from srtui.simulate.aim.ladder import Ladder
from srtui.simulate.runner import Crew, Play, T, play_many
from srtui.simulate.setup import Setup
from srtui.simulate.tally import Tally
from srtui.simulate.verdicts import VERDICTS

RUNS = 200
_SCOUTING = (15, 50)
"""A few fights find about where to look, so that only the rungs there get them all."""


@frozen
class Sizing(Generic[T]):
    """How far a search has come. Its numbers are rungs of the ladder."""

    verdict: str
    ladder: Ladder
    tallies: dict[int, T]
    """All that have been tried; once it is done, only those worth showing."""
    done: bool = False
    found: int | None = None
    """Of those that give the verdict, the nearest to what is written."""
    easier: int | None = None
    harder: int | None = None
    """The nearest on each side that don't."""


def aim(ladder: Ladder, verdict: str) -> Iterator[Sizing[Tally]]:
    """For an encounter, in this process."""
    return search(ladder, plays(ladder, on_map=True), verdict, seed=0, jobs=1)


def plays(ladder: Ladder, on_map: bool) -> list[Play[Tally]]:
    rungs = range(len(ladder.rungs))
    return [partial(play_many, Setup(ladder.encounter_at(rung), on_map=on_map)) for rung in rungs]


def search(
    ladder: Ladder, plays: Sequence[Play[T]], verdict: str, seed: int, jobs: int | None, runs: int = RUNS
) -> Generator[Sizing[T], None, None]:
    """Its progress after each batch, and last its result. Closing it stops the work."""
    level, top = VERDICTS.index(verdict), len(plays)
    first = beyond = ladder.start
    with Crew(plays, seed, jobs) as crew:
        climb = _Climb(crew, Sizing[T](verdict, ladder, {}))
        for fights in (*(few for few in _SCOUTING if few < runs), runs):
            first = (yield from climb.first_of(level, 0, first, fights)) if level else 0
            # Nothing is harder than hopeless, and the largest fights are the slowest.
            if verdict == "hopeless":
                beyond = top
            else:
                beyond = yield from climb.first_of(level + 1, first, beyond, fights)
        band = range(first, beyond)
        nearest = [min(band, key=lambda rung: abs(rung - ladder.start))] if band else []
        yield from climb.play(nearest, runs)
    tallies = climb.progress.tallies
    # Each edge is shown by the rung on either side of it; and if nothing gives it, by the end of the ladder.
    edges = [edge for edge in (first, beyond) if 0 < edge < top or not band]
    shown = {*nearest, *(rung for edge in edges for rung in (edge - 1, edge) if 0 <= rung < top)}
    giving = [rung for rung in sorted(shown) if rung in band and tallies[rung].whole.verdict == verdict]
    yield Sizing(
        verdict,
        ladder,
        {rung: tallies[rung] for rung in sorted(shown)},
        done=True,
        found=min(giving, key=lambda rung: abs(rung - ladder.start), default=None),
        easier=first - 1 if first else None,
        harder=beyond if beyond < top else None,
    )


@mutable
class _Climb(Generic[T]):
    crew: Crew[T]
    progress: Sizing[T]

    def play(self, rungs: Sequence[int], runs: int) -> Iterator[Sizing[T]]:
        return (self.progress for _ in self.crew.extend(self.progress.tallies, rungs, runs))

    def first_of(self, level: int, lowest: int, guess: int, runs: int) -> Generator[Sizing[T], None, int]:
        """The first rung, from `lowest` on, whose verdict is this bad or worse. Past the top if none is."""
        below, above, stride = lowest - 1, len(self.crew.plays), 1
        rung = max(lowest, min(guess, above - 1))
        while above - below > 1:
            yield from self.play([rung], runs)
            # Longer and longer strides from the guess, and then halving once the edge has been passed.
            if VERDICTS.index(self.progress.tallies[rung].whole.verdict) >= level:
                above, rung = rung, max(rung - stride, (below + rung) // 2)
            else:
                below, rung = rung, min(rung + stride, (rung + above) // 2)
            stride *= 2
        return above
