"""A tally in words, and as JSON."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from rich.cells import cell_len, set_cell_size

from srtui.engine.encounter import ENEMIES, PARTY
from srtui.engine.state import AnyState
from srtui.mechanics.map.state import MapCombatant
from srtui.simulate import deciding
from srtui.simulate.bout import ROUND_LIMIT, UNDECIDED
from srtui.simulate.setup import is_on_map
from srtui.simulate.specials import Trial
from srtui.simulate.tally import Tally
from srtui.text.phrases import bar, percent
from srtui.text.words import listed, plural

OUTCOMES = {PARTY: "Party wins", ENEMIES: "Enemies win", UNDECIDED: "Undecided"}
_KEYS = {PARTY: "party_wins", ENEMIES: "enemies_win", UNDECIDED: "undecided"}
_Count = TypeVar("_Count", int, str)
WIDTH = 79
_LABEL = 14
_BAR = 20
_HISTOGRAM_ROWS = 12
_STYLES = {"focus": "focus on the most wounded", "nearest": "go for the nearest", "guard": "stand guard"}


def omissions(state: AnyState, aid: str = "first aid") -> list[str]:
    """What the simulation of this fight leaves out."""
    return [
        *_unmeasured(state),
        *state.system.simulation_leaves_out(state),
        aid,
        "parley",
        "the GM's rulings",
    ]


def _unmeasured(state: AnyState) -> list[str]:
    if not is_on_map(state):
        return ["positions on the map" if "map" in state.encounter.book else "distance"]
    here = (who for who in state.combatants.values() if who.present and isinstance(who, MapCombatant))
    return ["distance for those with no square"] if any(who.square is None for who in here) else []


def ground(states: Sequence[AnyState]) -> str:
    """Whether these scenes were played on their maps, to follow a count of fights. Empty with no map."""
    maps = sum("map" in state.encounter.book for state in states)
    if not maps:
        return ""
    return f" {'on' if any(map(is_on_map, states)) else 'without'} the {'map' if maps == 1 else 'maps'}"


def as_json(tally: Tally, seed: int, state: AnyState) -> dict[str, Any]:
    combatants = {
        name: {"down": tally.down[name] / tally.runs, "wounds": tally.wounds[name] / tally.fights[name]}
        for name in tally.ids
    }
    return {
        "runs": tally.runs,
        "seed": seed,
        **figures(tally),
        "combatants": combatants,
        "on_map": is_on_map(state),
        "omits": omissions(state),
    }


def figures(tally: Tally) -> dict[str, Any]:
    return {
        **{key: tally.share(outcome) for outcome, key in _KEYS.items()},
        "intervals": {key: tally.interval(outcome) for outcome, key in _KEYS.items()},
        "someone_falls": tally.someone_falls,
        "verdict": tally.verdict,
        "could_be": list(tally.verdicts),
        "harm_to": deciding.harm_json(tally),
        "rounds": tally.mean_rounds,
        "histogram": {str(rounds): fights / tally.runs for rounds, fights in sorted(tally.rounds.items())},
    }


def as_text(tally: Tally, seed: int, state: AnyState, trial: Trial | None = None) -> str:
    head = [
        f"{state.encounter.title}: {headline(tally)}",
        f"{plural(tally.runs, 'fight')}{ground([state])}, seed {seed}",
    ]
    parts = [
        head,
        outcomes(tally),
        wrapped([*deciding.harm_sentences(tally), *(deciding.special_sentences(trial) if trial else ())]),
        _histogram(tally),
        _combatants(tally, state.system.harm),
        small_print([state], omissions(state)),
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def headline(tally: Tally) -> str:
    others = [verdict for verdict in tally.verdicts if verdict != tally.verdict]
    return tally.verdict.upper() + (f" (could be {listed(others)})" if others else "")


def shortened(name: str, cells: int) -> str:
    return name if cell_len(name) <= cells else set_cell_size(name, cells - 1) + "…"


def wrapped(paragraphs: Sequence[str]) -> list[str]:
    lines = (line for each in paragraphs for line in textwrap.wrap(each, WIDTH, subsequent_indent="  "))
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in lines]


def comparison(name: str, tallies: Mapping[int, Tally], seed: int, state: AnyState) -> str:
    table = by_count(f"{state.encounter.title}, by the count of {name}", tallies, seed, "fight", [state])
    return "\n".join([*table, "", *small_print([state], omissions(state))])


def by_count(
    title: str, tallies: Mapping[_Count, Tally], seed: int, unit: str, states: Sequence[AnyState]
) -> list[str]:
    """One row for each count of a creature."""
    fewest, most = (pick(tally.runs for tally in tallies.values()) for pick in (min, max))
    runs = plural(most, unit) if fewest == most else f"{fewest} to {plural(most, unit)}"
    width = max(len(str(count)) for count in ("Count", *tallies))
    lines = [*wrapped([title]), f"{runs} each{ground(states)}, seed {seed}", ""]
    lines.append(f"{'Count':>{width}}  Party wins 95% interval  Enemies Undecided One falls Rounds  Verdict")
    lines += [
        f"{count:>{width}}  {percent(tally.share(PARTY)):>10} {span(tally, PARTY):>12}"
        f"  {percent(tally.share(ENEMIES)):>7} {percent(tally.share(UNDECIDED)):>9}"
        f" {percent(tally.someone_falls):>9} {tally.mean_rounds:>6.1f}  {tally.verdict}"
        + ("" if tally.settled else "?")
        for count, tally in tallies.items()
    ]
    if not all(tally.settled for tally in tallies.values()):
        lines.append(f"? More {unit}s could change that verdict.")
    return lines


def span(tally: Tally, outcome: str) -> str:
    low, high = tally.interval(outcome)
    return f"{low * 100:.1f}–{high:.1%}"


def _row(label: str, share: float, width: int = _LABEL) -> str:
    return f"{label:<{width}}{bar(share, _BAR)} {percent(share):>4}"


def outcomes(tally: Tally, falling: str = "a party member ends down") -> list[str]:
    lines = [
        f"{_row(label, tally.share(outcome))}  95% interval {span(tally, outcome)}"
        for outcome, label in OUTCOMES.items()
        if outcome != UNDECIDED or tally.winners[outcome]
    ]
    return [*lines, f"{_row('One falls', tally.someone_falls)}  {falling}"]


def _histogram(tally: Tally) -> list[str]:
    first, last = min(tally.rounds), max(tally.rounds)
    # A long, thin tail shares the last row.
    tail = next(n for n in range(last, 0, -1) if _fights(tally, n, last) >= tally.runs / 100)
    width = (tail - first) // _HISTOGRAM_ROWS + 1
    lines = [f"Rounds: {tally.mean_rounds:.1f} on average"]
    for start in range(first, tail + 1, width):
        end = last if start + width > tail else start + width - 1
        lines.append(
            _row(f"  {start}–{end}" if end > start else f"  {start}", _fights(tally, start, end) / tally.runs)
        )
    return lines


def _fights(tally: Tally, start: int, end: int) -> int:
    return sum(fights for rounds, fights in tally.rounds.items() if start <= rounds <= end)


def _combatants(tally: Tally, harm: str) -> list[str]:
    width = max([_LABEL, *(cell_len(member.name) + 4 for member in tally.members.values())])
    lines = []
    for enemy, side in enumerate(("Party", "Enemies")):
        lines.append(f"{side:<{width}}{'Ends down':<{_BAR + 7}}Wounds ({harm})")
        for name in (name for name in tally.ids if tally.members[name].enemy == enemy):
            fights = tally.fights[name]
            wounds = f"{tally.wounds[name] / fights:5.1f} of {tally.capacity[name] / fights:.0f}"
            some = f"  in {percent(fights / tally.runs)} of fights" if fights < tally.runs else ""
            label = set_cell_size(f"  {tally.members[name].name}", width)
            lines.append(f"{_row(label, tally.down[name] / tally.runs, 0)} {wounds}{some}")
    return lines


def small_print(states: Sequence[AnyState], left_out: Sequence[str]) -> list[str]:
    sheets = [who.sheet for state in states for who in state.combatants.values()]
    but = "".join(
        f" These {style}: {listed(names, 'and')}."
        for tactic, style in _STYLES.items()
        if (names := dict.fromkeys(sheet.name for sheet in sheets if sheet.tactic == tactic))
    )
    return textwrap.wrap(
        f"Both sides play as auto does, and {'most ' if but else ''}spread out over their foes.{but} "
        f"A fight is undecided after {ROUND_LIMIT} rounds. Left out: {listed(left_out, 'and')}.",
        WIDTH,
    )
