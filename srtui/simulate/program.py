"""`srtui simulate`, from the file to the report."""

import json
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, TypeVar

import click

from srtui.dice.source import fresh_seed
from srtui.engine.encounter import SIDES
from srtui.engine.state import AnyState
from srtui.errors import SrtuiError
from srtui.simulate import report, runner, vary
from srtui.simulate.adventure import report as adventure_report
from srtui.simulate.adventure import route as routes
from srtui.simulate.adventure.tally import AdventureTally, play_many
from srtui.simulate.setup import Setup
from srtui.simulate.tally import Tally
from srtui.table import opening
from srtui.table.table import Table

INTERRUPTED = 130
T = TypeVar("T", Tally, AdventureTally)
Varied = tuple[str, range] | None


@dataclass
class _Study(Generic[T]):
    """What to play, and how to report it."""

    plays: Mapping[int, runner.Play[T]]
    """By the count of the creature that is varied; or just one, under 0."""
    varied: str
    unit: str
    as_json: Callable[[T], dict[str, Any]]
    as_text: Callable[[T], str]
    comparison: Callable[[Mapping[int, T]], str]


def simulate(
    target: str,
    runs: int,
    seed: int | None,
    jobs: int | None,
    varied: Varied,
    camps: Sequence[str],
    no_map: bool,
    as_json: bool,
) -> int:
    """The exit status. After Ctrl-C it reports the fights that were finished."""
    setup, seed = _read(target), fresh_seed() if seed is None else seed
    if no_map:
        setup = replace(setup, on_map=False)
    if varied and setup.snapshot:
        raise SrtuiError("--vary needs an encounter, and not a saved fight.")
    if setup.encounter.adventure:
        return _carry_out(_of_adventure(target, setup, seed, varied, camps), runs, seed, jobs, as_json)
    if camps:
        raise SrtuiError(f"--camp needs an adventure, and {target} is a single encounter.")
    return _carry_out(_of_encounter(target, setup, seed, varied), runs, seed, jobs, as_json)


def _read(target: str) -> Setup:
    path = opening.locate(target)
    return Setup.from_state(Table.read(path).state) if opening.is_fight(path) else Setup(opening.load(path))


def _of_encounter(target: str, setup: Setup, seed: int, varied: Varied) -> _Study[Tally]:
    name, setups = "", {0: setup}
    if varied:
        name = vary.creature(setup.encounter, varied[0])
        setups = {
            count: replace(setup, encounter=vary.with_count(setup.encounter, name, count))
            for count in varied[1]
        }
    state = [one.sample for one in setups.values()][-1]
    _check_sides(target, [state])
    return _Study(
        {count: partial(runner.play_many, one) for count, one in setups.items()},
        name,
        "fights",
        lambda tally: report.as_json(tally, seed, state),
        lambda tally: report.as_text(tally, seed, state),
        lambda tallies: report.comparison(name, tallies, seed, state),
    )


def _of_adventure(
    target: str, setup: Setup, seed: int, varied: Varied, camps: Sequence[str]
) -> _Study[AdventureTally]:
    route = routes.plan(setup, camps)
    name, ways = "", {0: route}
    if varied:
        name = vary.enemy(route.scenes, varied[0])
        ways = {count: route.through(vary.wherever_met(route.scenes, name, count)) for count in varied[1]}
    states = routes.walk(ways[max(ways)])
    _check_sides(target, states)
    return _Study(
        {count: partial(play_many, way) for count, way in ways.items()},
        name,
        "runs",
        lambda tally: adventure_report.as_json(tally, seed, route, states),
        lambda tally: adventure_report.as_text(tally, seed, route, states),
        lambda tallies: adventure_report.comparison(name, tallies, seed, route, states),
    )


def _check_sides(target: str, states: Sequence[AnyState]) -> None:
    entrants = [entrant for state in states for entrant in state.encounter.entrants]
    for side in SIDES:
        if not any(state.side(side) for state in states) and not any(one.side == side for one in entrants):
            raise SrtuiError(f"{target} has no {side}, so there is no fight to simulate.")


def _carry_out(study: _Study[T], runs: int, seed: int, jobs: int | None, as_json: bool) -> int:
    tallies = _play(study.plays, seed, runs, jobs)
    played, wanted = sum(tally.runs for tally in tallies.values()), runs * len(study.plays)
    if played < wanted:
        click.echo(f"Stopped after {played} of {wanted} {study.unit}.", err=True)
    if tallies and study.varied:
        each = [{"count": count} | study.as_json(tally) for count, tally in tallies.items()]
        click.echo(json.dumps({"vary": study.varied, "each": each}) if as_json else study.comparison(tallies))
    elif tallies:
        click.echo(json.dumps(study.as_json(tallies[0])) if as_json else study.as_text(tallies[0]))
    return INTERRUPTED if played < wanted else 0


def _play(plays: Mapping[int, runner.Play[T]], seed: int, runs: int, jobs: int | None) -> dict[int, T]:
    """The tallies of those that got as far as a batch."""
    tallies: dict[int, T] = {}
    fights, unseen = runs * len(plays), not sys.stderr.isatty()
    progress = click.progressbar(
        length=fights, label="Fighting", show_pos=True, file=sys.stderr, hidden=unseen
    )
    batches = runner.batches(list(plays.values()), seed, runs, jobs)
    with suppress(KeyboardInterrupt), progress, closing(batches):
        for at, batch in batches:
            # Added aside, so that Ctrl-C can't leave a tally half counted.
            tallies[at] = tallies[at] + batch if at in tallies else batch
            progress.update(batch.runs)
    return {count: tallies[at] for at, count in enumerate(plays) if at in tallies}
