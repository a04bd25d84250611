"""What `srtui simulate` is to play, and how to report it: an encounter or an adventure."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic

from srtui.engine.encounter import SIDES
from srtui.engine.state import AnyState
from srtui.errors import SrtuiError
from srtui.records import mutable
from srtui.simulate import report, runner, vary
from srtui.simulate.adventure import report as adventure_report
from srtui.simulate.adventure import route as routes
from srtui.simulate.adventure.tally import AdventureTally, play_many
from srtui.simulate.aim import ladder as ladders
from srtui.simulate.aim import search
from srtui.simulate.runner import T
from srtui.simulate.setup import Setup
from srtui.simulate.specials import Trial
from srtui.simulate.tally import Tally

Varied = tuple[str, range | None] | None
"""A word for a creature, and its counts if they are given."""


@mutable
class Study(Generic[T]):
    plays: Sequence[runner.Play[T]]
    """One for each rung of the ladder, or else just one."""
    ladder: ladders.Ladder | None
    varied: str
    unit: str
    states: Sequence[AnyState]
    as_json: Callable[[T], dict[str, Any]]
    as_text: Callable[[T, Trial], str]
    comparison: Callable[[Mapping[int, T]], str]
    small_print: list[str]


def of_encounter(target: str, setup: Setup, seed: int, varied: Varied, aiming: bool) -> Study[Tally]:
    name, ladder, fullest = "", None, setup
    if varied:
        name = vary.creature(setup.encounter, varied[0])
        ladder = ladders.of_creature(setup.encounter, name, varied[1])
    elif aiming:
        ladder = ladders.of_enemies(setup.encounter)
    if ladder:
        fullest = replace(setup, encounter=ladder.encounter_at(_described(ladder, aiming)))
    state = fullest.sample
    _check_sides(target, [state])
    return Study(
        search.plays(ladder, setup.on_map) if ladder else [partial(runner.play_many, setup)],
        ladder,
        name,
        "fight",
        [state],
        lambda tally: report.as_json(tally, seed, state),
        lambda tally, trial: report.as_text(tally, seed, state, trial),
        lambda tallies: report.comparison(name, tallies, seed, state),
        report.small_print([state], report.omissions(state)),
    )


def of_adventure(
    target: str, setup: Setup, seed: int, varied: Varied, aiming: bool, camps: Sequence[str]
) -> Study[AdventureTally]:
    route = routes.plan(setup, camps)
    name, ladder, ways = "", None, [route]
    if varied:
        name = vary.enemy(route.scenes, varied[0])
        ladder = ladders.of_creature(vary.first_met(route.scenes, name), name, varied[1])
        ways = [route.through(vary.wherever_met(route.scenes, name, count)) for [count] in ladder.rungs]
    states = routes.walk(ways[_described(ladder, aiming) if ladder else 0])
    _check_sides(target, states)
    return Study(
        [partial(play_many, way) for way in ways],
        ladder,
        name,
        "run",
        states,
        lambda tally: adventure_report.as_json(tally, seed, route, states),
        lambda tally, _: adventure_report.as_text(tally, seed, route, states),
        lambda tallies: adventure_report.comparison(name, tallies, seed, route, states),
        adventure_report.small_print(route, states),
    )


def _described(ladder: ladders.Ladder, aiming: bool) -> int:
    """The rung that the small print is about: the fullest of those that are likely to be played."""
    rungs = [rung for rung in range(len(ladder.rungs)) if not aiming or abs(rung - ladder.start) <= 1]
    return max(rungs, key=lambda rung: ladder.rungs[rung])


def _check_sides(target: str, states: Sequence[AnyState]) -> None:
    entrants = [entrant for state in states for entrant in state.encounter.entrants]
    for side in SIDES:
        if not any(state.side(side) for state in states) and not any(one.side == side for one in entrants):
            raise SrtuiError(f"{target} has no {side}, so there is no fight to simulate.")
