"""A search for a verdict, in words and as JSON."""

from collections.abc import Callable, Sequence
from typing import Any

from srtui.engine.encounter import PARTY
from srtui.engine.roster import family_of
from srtui.engine.state import AnyState
from srtui.simulate import report
from srtui.simulate.aim.ladder import Ladder
from srtui.simulate.aim.search import Sizing
from srtui.simulate.runner import T
from srtui.text.words import listed


def as_json(sizing: Sizing[T], seed: int, figures: Callable[[T], dict[str, Any]]) -> dict[str, Any]:
    def row(rung: int | None) -> dict[str, Any] | None:
        if rung is None:
            return None
        return {"counts": _counts(sizing.ladder, rung)} | figures(sizing.tallies[rung])

    return {
        "aim": sizing.verdict,
        "seed": seed,
        "finished": sizing.done,
        "found": row(sizing.found),
        "easier": row(sizing.easier),
        "harder": row(sizing.harder),
        "each": [row(rung) for rung in sorted(sizing.tallies)],
    }


def _counts(ladder: Ladder, rung: int) -> list[dict[str, Any]]:
    """A list, since two entries may be of one creature."""
    pairs = zip(ladder.names, ladder.rungs[rung], strict=True)
    return [{"creature": family_of(name), "count": count} for name, count in pairs]


def as_text(sizing: Sizing[T], seed: int, unit: str, states: Sequence[AnyState]) -> str:
    ladder = sizing.ladder
    rows = {
        "+".join(map(str, ladder.rungs[rung])) or "–": sizing.tallies[rung].whole
        for rung in sorted(sizing.tallies)
    }
    counted = f", by the count of {' + '.join(_labels(ladder))}" if ladder.places else ""
    table = report.by_count(f"{states[0].title}{counted}", rows, seed, unit, states)
    return "\n".join([*table, "", *report.wrapped(conclusion(sizing))]) if sizing.done else "\n".join(table)


def conclusion(sizing: Sizing[T]) -> list[str]:
    ladder, verdict = sizing.ladder, sizing.verdict
    if not ladder.places:
        gives = sizing.tallies[0].whole.verdict
        head = f"It is {gives} as it stands" + (
            "" if gives == verdict else f", and no counts make it {verdict}"
        )
        return [f"{head}. Each enemy is one of a kind, and stays so unless --vary names it."]
    if sizing.found is None:
        sentences = [f"No counts make it {verdict}."]
    else:
        sentences = [f"{verdict.upper()}: {described(ladder, sizing.found)}."]
    for label, rung in (("Easier", sizing.easier), ("Harder", sizing.harder)):
        if rung is not None:
            sentences.append(f"{label}: {described(ladder, rung)} ({sizing.tallies[rung].whole.verdict}).")
    if sizing.found is None and None in (sizing.easier, sizing.harder):
        sentences.append("That is as far as it looks. --vary NAME=A..B chooses a creature and its counts.")
    return sentences


def described(ladder: Ladder, rung: int) -> str:
    pairs = zip(_labels(ladder), ladder.rungs[rung], strict=True)
    return listed((f"{label} ×{count}" for label, count in pairs), "and")


def _labels(ladder: Ladder) -> list[str]:
    """A wave is marked where another entry has the same name."""
    entrants = ladder.encounter.entrants
    names = [entrant.block["name"] for entrant in entrants if entrant.side != PARTY]
    return [
        f"{name} (wave)" if "arrives" in entrants[place].block and names.count(name) > 1 else name
        for place, name in zip(ladder.places, ladder.names, strict=True)
    ]
