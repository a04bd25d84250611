"""An adventure's tally in words, and as JSON. `states` has each scene as it may open."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from rich.cells import cell_len, set_cell_size

from srtui.engine.encounter import ENEMIES, PARTY, Encounter
from srtui.engine.state import AnyState
from srtui.simulate import deciding, report
from srtui.simulate.adventure.route import Route
from srtui.simulate.adventure.tally import AdventureTally, SceneTally
from srtui.simulate.bout import UNDECIDED
from srtui.simulate.setup import is_on_map
from srtui.text.phrases import percent
from srtui.text.words import listed, plural

_NAME = 16
_SHARES = {
    "reached": "Reach",
    "party_wins": "Win",
    "enemies_win": "Wiped",
    "someone_falls": "Falls",
    "someone_dies": "Dies",
    "hurt_in": "Hurt in",
    "hurt_out": "out",
}
_LEGEND = (
    "The first five columns are shares of all the parties: Falls and Dies count those that lose a member "
    "there. Hurt is the party's wounds, as a share of all that it can take. The verdict is for those that "
    "reach the scene."
)


def as_json(tally: AdventureTally, seed: int, route: Route, states: Sequence[AnyState]) -> dict[str, Any]:
    return {
        "runs": tally.runs,
        "seed": seed,
        **report.figures(tally.whole),
        "someone_dies": tally.deaths / tally.runs,
        "scenes": _scenes(tally, route),
        "unwritten": route.unwritten,
        "assumes": _assumptions(route),
        "on_map": any(map(is_on_map, states)),
        "omits": _omissions(states),
    }


def _scenes(tally: AdventureTally, route: Route) -> list[dict[str, Any]]:
    pairs = zip(route.scenes, tally.scenes, strict=True)
    return [_scene(scene, counted, tally.runs) for scene, counted in pairs]


def _scene(scene: Encounter, tally: SceneTally, parties: int) -> dict[str, Any]:
    outcomes = tally.outcomes
    fought = outcomes.runs and (outcomes.mean_rounds or outcomes.winners[ENEMIES])
    return {
        "scene": scene.name,
        "title": scene.title,
        "reached": outcomes.runs / parties,
        "party_wins": outcomes.winners[PARTY] / parties,
        "enemies_win": outcomes.winners[ENEMIES] / parties,
        "undecided": outcomes.winners[UNDECIDED] / parties,
        "someone_falls": outcomes.losses / parties,
        "someone_dies": tally.deaths / parties,
        "camped": tally.camps / parties,
        "hurt_in": tally.wounds_in / tally.capacity_in if tally.capacity_in else None,
        "hurt_out": tally.wounds_out / tally.capacity_out if tally.capacity_out else None,
        "rounds": outcomes.mean_rounds if outcomes.runs else None,
        "verdict": outcomes.verdict if fought else None,
    }


def as_text(tally: AdventureTally, seed: int, route: Route, states: Sequence[AnyState]) -> str:
    scenes = _scenes(tally, route)
    extent = plural(len(scenes), "scene")
    parts = [
        [
            f"{states[0].title}: {report.headline(tally.whole)}",
            f"{extent}, {plural(tally.runs, 'run')}{report.ground(states)}, seed {seed}",
        ],
        report.outcomes(tally.whole, "a party member ends a fight down"),
        _table(scenes),
        report.wrapped(deciding.harm_sentences(tally.whole)),
        _wrapped([*_findings(scenes, route), *_stopping(route)]),
        _wrapped([_LEGEND]),
        small_print(route, states),
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def comparison(
    name: str, tallies: Mapping[int, AdventureTally], seed: int, route: Route, states: Sequence[AnyState]
) -> str:
    wholes = {count: tally.whole for count, tally in tallies.items()}
    parts = [
        report.by_count(f"{states[0].title}, by the count of {name}", wholes, seed, "run", states),
        *([f"With {count}:", *_table(_scenes(tally, route))] for count, tally in tallies.items()),
        _wrapped([*_stopping(route), _LEGEND]),
        small_print(route, states),
    ]
    return "\n\n".join("\n".join(lines) for lines in parts)


def _table(scenes: Sequence[Mapping[str, Any]]) -> list[str]:
    width = min(_NAME, max(cell_len(name) for name in ("Scene", *(scene["scene"] for scene in scenes))))

    def line(name: str, shares: Sequence[str], rounds: str, verdict: str) -> str:
        name = set_cell_size(report.shortened(name, width), width)
        cells = (share.rjust(max(4, len(head))) for share, head in zip(shares, _SHARES.values(), strict=True))
        return f"{name}  {' '.join(cells)}  {rounds:>6}  {verdict}".rstrip()

    lines = [line("Scene", list(_SHARES.values()), "Rounds", "Verdict")]
    for scene in scenes:
        shares = ["–" if scene[key] is None else percent(scene[key]) for key in _SHARES]
        rounds = f"{scene['rounds']:.1f}" if scene["rounds"] else "–"
        lines.append(
            line(scene["scene"], shares, rounds, scene["verdict"] or ("no fight" if scene["reached"] else ""))
        )
    return lines


def _findings(scenes: Sequence[Mapping[str, Any]], route: Route) -> list[str]:
    worst = max(scenes, key=lambda scene: scene["enemies_win"])
    found = ["No party was wiped out."]
    if share := worst["enemies_win"]:
        found = [f"Parties are wiped out most often in {worst['scene']}: {percent(share)} of them."]
    for scene in scenes:
        if scene["undecided"]:
            found.append(
                f"{percent(scene['undecided'])} get no further than a stalemate in {scene['scene']}."
            )
        if scene["scene"] in route.camps and (unrested := scene["party_wins"] - scene["camped"]) > 0:
            found.append(f"{percent(unrested)} can't camp after {scene['scene']}, and go on unrested.")
    return found


def _stopping(route: Route) -> list[str]:
    return [f"{route.unwritten} isn't written yet, so the run ends before it."] if route.unwritten else []


def _assumptions(route: Route) -> list[str]:
    resting = "Nobody rests (--camp SCENE has them camp)."
    if camps := [scene.name for scene in route.scenes if scene.name in route.camps]:
        resting = f"The party camps after {listed(camps, 'and')}."
    return [
        "Wounds, lasting conditions, spent uses and items go on from scene to scene.",
        "After a win, bleeding stops and the Dying get first aid; any who stay down are carried along.",
        resting,
    ]


def _omissions(states: Sequence[AnyState]) -> list[str]:
    left_out = dict.fromkeys(each for state in states for each in report.omissions(state, "other first aid"))
    return [*left_out, "loot"]


def small_print(route: Route, states: Sequence[AnyState]) -> list[str]:
    return [*_wrapped(_assumptions(route)), "", *report.small_print(states, _omissions(states))]


def _wrapped(sentences: Sequence[str]) -> list[str]:
    return textwrap.wrap(" ".join(sentences), report.WIDTH, break_on_hyphens=False)
