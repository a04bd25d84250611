"""`srtui simulate`, from the file to the report."""

import json
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

import click

from srtui.dice.source import fresh_seed
from srtui.errors import SrtuiError
from srtui.files import validated
from srtui.records import frozen
from srtui.simulate import deciding, live, settling, specials, study
from srtui.simulate.aim import report as aim_report
from srtui.simulate.aim import search
from srtui.simulate.runner import Crew, T
from srtui.simulate.setup import Setup
from srtui.simulate.specials import Trial
from srtui.simulate.study import Study, Varied
from srtui.table import opening
from srtui.table.table import Table

INTERRUPTED = 130
_STOPS = "Ctrl-C stops."


@frozen
class _Options:
    runs: int | None
    seed: int
    jobs: int | None
    aim: str | None
    as_json: bool


def simulate(
    target: str,
    runs: int | None,
    seed: int | None,
    jobs: int | None,
    varied: Varied,
    aim: str | None,
    camps: Sequence[str],
    no_map: bool,
    as_json: bool,
) -> int:
    """The exit status. After Ctrl-C it reports the fights that were finished."""
    setup, options = _read(target), _Options(runs, fresh_seed() if seed is None else seed, jobs, aim, as_json)
    if no_map:
        setup = replace(setup, on_map=False)
    if (varied or aim) and setup.snapshot:
        raise SrtuiError(f"{'--aim' if aim else '--vary'} needs an encounter, and not a saved fight.")
    if setup.encounter.adventure:
        if aim and not varied:
            raise SrtuiError("--aim needs one scene's file; or for a whole adventure, --vary with an enemy.")
        journeys = study.of_adventure(target, setup, options.seed, varied, bool(aim), camps)
        return _carry_out(journeys, setup, options)
    if camps:
        raise SrtuiError(f"--camp needs an adventure, and {target} is a single encounter.")
    return _carry_out(study.of_encounter(target, setup, options.seed, varied, bool(aim)), setup, options)


def _read(target: str) -> Setup:
    path = opening.locate(target)
    if opening.is_fight(path):
        return Setup.from_state(Table.read(path).state)
    return Setup(validated.load(path))


def _carry_out(study: Study[T], setup: Setup, options: _Options) -> int:
    if options.aim:
        return _aim(study, options.aim, options)
    # A script gets the same number of fights every time.
    runs = options.runs or (None if sys.stdout.isatty() else settling.MOST)
    tallies: dict[int, T] = {}
    trial, played, finished = Trial(), False, False
    weighing = not study.ladder and not setup.encounter.adventure

    def so_far(doing: str) -> str:
        return f"{doing}… {_STOPS}\n\n{_as_text(study, tallies, trial)}"

    with suppress(KeyboardInterrupt), live.showing() as show:
        with Crew(study.plays, options.seed, options.jobs) as crew:
            places = range(len(study.plays))
            doing = f"Playing {runs} {study.unit}s" if runs else "Playing until the verdict is settled"
            for _ in crew.extend(tallies, places, runs) if runs else settling.settle(crew, tallies):
                show(partial(so_far, doing))
        played = True
        for result in specials.trial(setup, tallies[0].whole, options.seed, options.jobs) if weighing else ():
            show(partial(so_far, "Trying it without each special"))
            trial = result or trial
        finished = True

    if not played:
        of = f" of {runs * len(study.plays)}" if runs else ""
        click.echo(
            f"Stopped after {sum(each.runs for each in tallies.values())}{of} {study.unit}s.", err=True
        )
    elif not finished:
        click.echo("Stopped before the specials were weighed.", err=True)
    if tallies and not options.as_json:
        click.echo(_as_text(study, tallies, trial))
    elif tallies and study.ladder:
        each = [{"count": count} | study.as_json(tally) for count, tally in _by_count(study, tallies).items()]
        click.echo(json.dumps({"vary": study.varied, "each": each}))
    elif tallies:
        special = {"special": deciding.special_json(trial)} if weighing else {}
        click.echo(json.dumps(study.as_json(tallies[0]) | special))
    return 0 if finished else INTERRUPTED


def _as_text(study: Study[T], tallies: dict[int, T], trial: Trial) -> str:
    return study.comparison(_by_count(study, tallies)) if study.ladder else study.as_text(tallies[0], trial)


def _by_count(study: Study[T], tallies: dict[int, T]) -> dict[int, T]:
    assert study.ladder
    counts = sorted((count, rung) for rung, [count] in enumerate(study.ladder.rungs))
    return {count: tallies[rung] for count, rung in counts if rung in tallies}


def _aim(study: Study[T], verdict: str, options: _Options) -> int:
    assert study.ladder
    sizing = search.Sizing[T](verdict, study.ladder, {})
    runs = options.runs or search.RUNS
    steps = search.search(study.ladder, study.plays, verdict, options.seed, options.jobs, runs)

    def text() -> str:
        return aim_report.as_text(sizing, options.seed, study.unit, study.states)

    with suppress(KeyboardInterrupt), live.showing() as show, closing(steps):
        for progress in steps:
            sizing = progress
            show(lambda: f"Aiming for {verdict}… {_STOPS}\n\n{text()}")
    if not sizing.done:
        click.echo("Stopped before the search was over.", err=True)
    if options.as_json:
        click.echo(json.dumps(aim_report.as_json(sizing, options.seed, study.as_json)))
    elif sizing.tallies:
        click.echo("\n".join([text(), "", *study.small_print]))
    return 0 if sizing.done else INTERRUPTED
