"""What a screen asks of the simulator, as jobs for a `Background`."""

import time
from collections.abc import Iterator
from functools import partial

from rich.cells import cell_len

from srtui.engine import conditions
from srtui.engine.encounter import ENEMIES, PARTY
from srtui.engine.state import WAITING, AnyState
from srtui.simulate import bout, report, runner, settling
from srtui.simulate.bout import UNDECIDED
from srtui.simulate.setup import Setup
from srtui.simulate.tally import Tally
from srtui.text.phrases import Line, Span, Tone, bar, named, percent, plain
from srtui.text.words import listed, plural

RUNS = 1000
SECONDS = 3
"""A large fight or a busy machine gets fewer runs, and not a longer wait."""
_WIDTH = 64
_NAME = 16
_TONES: dict[str, Tone] = {"easy": "good", "fair": "good", "hard": "warn", "stalemate": "warn"}


def tone_of(verdict: str) -> Tone:
    return _TONES.get(verdict, "bad")


def outlook(setup: Setup) -> Iterator[Tally]:
    """Its figures, ever finer, until the verdict is settled."""
    tallies: dict[int, Tally] = {}
    with runner.Crew([partial(runner.play_many, setup)], seed=0, jobs=1) as crew:
        for _ in settling.settle(crew, tallies):
            yield tallies[0]


def answer(setup: Setup) -> Iterator[list[Line]]:
    yield forecast(setup)


def forecast(setup: Setup) -> list[Line]:
    state = setup.sample
    if state.ended or bout.winner_of(state):
        return [[Span("There is nothing to forecast: this fight is over.", "dim")]]
    tally, deadline = Tally(), time.monotonic() + SECONDS
    while tally.runs < RUNS and (not tally.runs or time.monotonic() < deadline):
        tally += runner.play_many(setup, 0, range(tally.runs, tally.runs + 1))
    undecided = f" · undecided {percent(tally.share(UNDECIDED))}" if tally.winners[UNDECIDED] else ""
    lines = [
        [
            Span("From here: "),
            Span(tally.verdict.upper(), tone_of(tally.verdict)),
            Span(f" · {tally.mean_rounds:.1f} rounds, with this one"),
            Span(f" · {plural(tally.runs, 'fight')}", "dim"),
        ],
        [
            Span("Party wins "),
            Span(bar(tally.share(PARTY), 10), "party"),
            Span(f" {percent(tally.share(PARTY))}", "strong"),
            Span(f" ({report.span(tally, PARTY)})", "dim"),
            Span(f" · enemies {percent(tally.share(ENEMIES))}{undecided}"),
        ],
        [Span(f"One of the party falls: {percent(tally.someone_falls)}. Likeliest to end down:")],
        *(_most_at_risk(tally, state, enemy) for enemy in (False, True)),
    ]
    return [*lines, [Span(f"Left out: {listed(report.omissions(state), 'and')}.", "dim")]]


def _most_at_risk(tally: Tally, state: AnyState, enemy: bool) -> Line:
    """As many of a side as fit, the likeliest to fall first."""
    fighting = (
        who for who in state.combatants.values() if who.status == WAITING or conditions.standing(state, who)
    )
    ids = [who.id for who in fighting if tally.members[who.id].enemy == enemy]
    line: Line = []
    for at, name in enumerate(sorted(ids, key=lambda name: -tally.down[name])):
        label = report.shortened(tally.members[name].name, _NAME)
        item = [Span("  "), named(label, not enemy), Span(f" {percent(tally.down[name] / tally.runs)}")]
        if cell_len(plain(line + item)) > _WIDTH - len("  +999"):
            return [*line, Span(f"  +{len(ids) - at}", "dim")]
        line += item
    return line
