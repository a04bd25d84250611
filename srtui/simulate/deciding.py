"""What decides a fight, in words and as JSON: who deals the harm, and which special matters most."""

from collections import Counter
from typing import Any

from srtui.engine.encounter import ENEMIES, PARTY, SIDES, Side
from srtui.engine.roster import family_of
from srtui.simulate.specials import Trial
from srtui.simulate.tally import Tally
from srtui.text.phrases import percent
from srtui.text.words import plural

_SIDES = {PARTY: "the party", ENEMIES: "the enemies"}
_MOST_NAMED = 6


def _suffered(tally: Tally, side: Side) -> Counter[str]:
    """By dealer, in an order that doesn't depend on who played which fight."""
    return Counter({key.dealer: harm for key, harm in sorted(tally.harm.items()) if key.suffered_by == side})


def harm_json(tally: Tally) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for side in SIDES:
        suffered, kinds = _suffered(tally, side), Counter[str]()
        total, other = suffered.total(), suffered.pop("", 0)
        for name, harm in suffered.items():
            kinds[family_of(name)] += harm
        found[side] = {
            "mean": total / tally.runs,
            "from": {kind: harm / total for kind, harm in kinds.most_common()},
            "other": other / total if total else 0.0,
        }
    return found


def harm_sentences(tally: Tally) -> list[str]:
    sentences = []
    for side in SIDES:
        suffered = _suffered(tally, side)
        total, other = suffered.total(), suffered.pop("", 0)
        parts = suffered.most_common()
        if len(parts) > _MOST_NAMED + 1:
            rest = parts[_MOST_NAMED:]
            parts[_MOST_NAMED:] = [(f"{len(rest)} more", sum(harm for _, harm in rest))]
        parts += [("other causes", other)] if other else []
        if total:
            shares = ", ".join(_unbroken(f"{name} {percent(harm / total)}") for name, harm in parts)
            sentences.append(f"Harm to {_SIDES[side]}: {shares}.")
    return sentences


def _unbroken(words: str) -> str:
    """So that wrapping keeps them on one line."""
    return words.replace(" ", "\N{NO-BREAK SPACE}")


def special_json(trial: Trial) -> dict[str, Any] | None:
    if not (found := trial.finding):
        return None
    return {
        "name": found.special.name,
        "owner": family_of(found.special.owner) if found.special.owner else None,
        "tried": trial.tried,
        "runs": found.runs,
        "party_wins": _pair(found.wins) if found.sways_wins else None,
        "party_wounds": _pair(found.wounds) if found.sways_wounds else None,
    }


def _pair(figures: tuple[float, float]) -> dict[str, float]:
    return {"with": figures[0], "without": figures[1]}


def special_sentences(trial: Trial) -> list[str]:
    if not (found := trial.finding):
        return []
    changes = []
    if found.sways_wins:
        changes.append(f"chance goes from {percent(found.wins[0])} to {percent(found.wins[1])}")
    if found.sways_wounds:
        changes.append(f"wounds go from {found.wounds[0]:.1f} to {found.wounds[1]:.1f}")
    name = f"{found.special.owner or 'The encounter'}'s {found.special.name}"
    rank = f"stands out among {trial.tried} specials" if trial.tried > 1 else "matters"
    return [
        f"{name} {rank}. Without it, in the same {plural(found.runs, 'fight')}, "
        f"the party's {', and its '.join(changes)}."
    ]
