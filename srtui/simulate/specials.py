"""Which special matters most, found by playing the same fights again without each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import ceil, log2, sqrt
from statistics import fmean, stdev
from typing import Any, NamedTuple, cast

from srtui.engine.encounter import RawStatBlock
from srtui.records import frozen
from srtui.simulate.runner import Crew, play_many
from srtui.simulate.setup import Setup
from srtui.simulate.tally import Score, Tally
from srtui.text.words import title

_HOLDERS = ("specials", "items", "powers", "spells", "feats")
"""Where a stat block may have them: in a list, or in a table by id."""
_DOINGS = ("effects", "damage", "heal", "conditions")
_EFFORT = 0.8
"""The fights that it may play, as a share of those that it has to compare them with."""
_FEWEST = 30
_ERRORS = 3
"""How many standard errors a difference must be, not to be taken for noise."""

_Block = Mapping[str, Any]


class Candidate(NamedTuple):
    owner: str | None
    """The name that its kind shares. None for the encounter's own."""
    name: str


@frozen
class Finding:
    special: Candidate
    runs: int
    wins: tuple[float, float]
    """The party's chance with it and without it, in the same fights."""
    wounds: tuple[float, float]
    """The same for the whole party's wounds at the end."""
    sways_wins: bool
    sways_wounds: bool


@frozen
class Trial:
    tried: int = 0
    finding: Finding | None = None


def trial(setup: Setup, tally: Tally, seed: int, jobs: int | None) -> Iterator[Trial | None]:
    """None after each batch, and then the result. `tally` is of the same setup and seed."""
    specials, effort = candidates(setup), int(len(tally.scores) * _EFFORT)
    heats = ceil(log2(len(specials))) if specials else 0
    each_heat = effort // 2 // heats if heats else 0
    if not specials or effort - heats * each_heat < _FEWEST or (heats and each_heat < len(specials)):
        yield Trial()
        return
    with Crew([partial(play_many, without(setup, each)) for each in specials], seed, jobs) as crew:
        tallies: dict[int, Tally] = {}
        running, played = list(range(len(specials))), 0
        # Each heat drops the half that have made the least difference.
        for _ in range(heats):
            played += each_heat // len(running)
            yield from crew.extend(tallies, running, played)
            running.sort(key=lambda at: -_sway(tally.scores, tallies[at].scores))
            del running[ceil(len(running) / 2) :]
        # The leader is judged on fresh fights, since luck may be what put it ahead in those.
        final = Tally()
        for _, batch in crew.play({running[0]: range(played, played + effort - heats * each_heat)}):
            final += batch
            yield None
    yield Trial(len(specials), _finding(specials[running[0]], tally.scores, final.scores))


def _sway(before: Mapping[int, Score], after: Mapping[int, Score]) -> float:
    return abs(sum(score.cost - before[number].cost for number, score in after.items()))


def _finding(special: Candidate, before: Mapping[int, Score], after: Mapping[int, Score]) -> Finding | None:
    both = [before[number] for number in after], list(after.values())
    wins = [[int(score.won) for score in scores] for scores in both]
    wounds = [[score.wounds for score in scores] for scores in both]
    sways = _differ(*wins), _differ(*wounds)
    if not any(sways):
        return None
    means = (fmean(wins[0]), fmean(wins[1])), (fmean(wounds[0]), fmean(wounds[1]))
    return Finding(special, len(after), *means, *sways)


def _differ(before: Sequence[int], after: Sequence[int]) -> bool:
    changes = [new - old for old, new in zip(before, after, strict=True)]
    return abs(fmean(changes)) > _ERRORS * stdev(changes) / sqrt(len(changes))


def candidates(setup: Setup) -> list[Candidate]:
    """All that do something, of those in the fight and of the encounter itself."""
    blocks = [who.block for who in setup.sample.combatants.values()]
    if not setup.snapshot:
        # A count by dice may have left some out of the sample.
        blocks += [entrant.block for entrant in setup.encounter.entrants if entrant.block["count"]]
    found = [Candidate(block["name"], name) for block in blocks for name in _active(block)]
    return list(dict.fromkeys([*found, *(Candidate(None, name) for name in _active(setup.encounter.book))]))


def _active(block: _Block) -> Iterator[str]:
    for key in _HOLDERS:
        yield from (name for name, thing in _named(block.get(key, [])) if any(map(thing.get, _DOINGS)))


def _named(held: Mapping[str, _Block] | Sequence[_Block]) -> list[tuple[str, _Block]]:
    if isinstance(held, Mapping):
        return [(title(key), thing) for key, thing in held.items()]
    return [(thing["name"], thing) for thing in held]


def without(setup: Setup, special: Candidate) -> Setup:
    encounter, snapshot = setup.encounter, setup.snapshot
    if special.owner is None:
        return replace(setup, encounter=replace(encounter, book=_disarmed(encounter.book, special.name)))

    def change(block: RawStatBlock) -> RawStatBlock:
        return cast(RawStatBlock, _disarmed(block, special.name)) if block["name"] == special.owner else block

    entrants = tuple(replace(entrant, block=change(entrant.block)) for entrant in encounter.entrants)
    creatures = {name: change(block) for name, block in encounter.creatures.items()}
    if snapshot:
        everyone = [who | {"block": change(who["block"])} for who in snapshot["combatants"]]
        snapshot = {**snapshot, "combatants": everyone}
    encounter = replace(encounter, entrants=entrants, creatures=creatures)
    return replace(setup, encounter=encounter, snapshot=snapshot)


def _disarmed(block: _Block, name: str) -> dict[str, Any]:
    """The special keeps its name, which the fight may refer to. It does nothing, and never goes off."""
    changed = dict(block)
    for key in block.keys() & _HOLDERS:
        held = block[key]
        things = [_idle(thing) if called == name else thing for called, thing in _named(held)]
        changed[key] = dict(zip(held, things, strict=True)) if isinstance(held, Mapping) else things
    return changed


def _idle(thing: _Block) -> _Block:
    kept = {key: value for key, value in thing.items() if key not in ("damage", "heal")}
    blanks = {"effects": [], "conditions": [], "on": "use"}
    return kept | {key: blank for key, blank in blanks.items() if key in thing}
