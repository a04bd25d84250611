"""The exact chances of each rolling command. A Bond's reroll stands, so it has the chances of any d20."""

from collections.abc import Mapping
from typing import Unpack, cast

from srtui.commands.arguments import chosen
from srtui.dice.distribution import Distribution, mixed
from srtui.dice.expression import Expression
from srtui.mechanics.effects.odds import with_riders
from srtui.mechanics.health import odds
from srtui.systems.paths_to_eternity.rules import attack as attacks
from srtui.systems.paths_to_eternity.rules import recovery, roll
from srtui.systems.paths_to_eternity.rules.checks import plan
from srtui.systems.paths_to_eternity.rules.roll import Need
from srtui.systems.paths_to_eternity.rules.spending import Options
from srtui.systems.paths_to_eternity.sheet import Attack, Rating
from srtui.systems.paths_to_eternity.state import Character, State
from srtui.systems.paths_to_eternity.view import tray
from srtui.text.display import Odds
from srtui.text.phrases import Span, percent
from srtui.text.words import spaced


def _heading(subject: str, need: Need) -> str:
    return f"{subject}: d20 ≤ {need.rating} · {tray.explained(need)}"


def _in_words(chances: Mapping[str, float]) -> dict[str, float]:
    return {spaced(outcome): chance for outcome, chance in chances.items()}


def test(state: State, who: Character, rating: Rating, **given: Unpack[Options]) -> Odds:
    need = plan(state, who, rating, given)
    chances = need.chances(given.get("luck", 0))
    success = sum(chances[outcome] for outcome in roll.SUCCESSES)
    brief = [
        Span(f"≤ {need.rating:<3} success ", "dim"),
        Span(f"{percent(success):>4}", "strong"),
        Span(f"  critical {percent(chances[roll.CRITICAL_SUCCESS]):>4}", "dim"),
    ]
    lines = odds.outcome_lines(_heading(who.name, need), _in_words(chances))
    return Odds({"outcomes": chances, "success": success}, lines, brief)


def aid(state: State, who: Character, target: Character, **given: Unpack[Options]) -> Odds:
    return test(state, who, recovery.aid_rating(state, who, target), **given)


def _harm(
    subject: str,
    need: Need,
    given: Options,
    dice: Expression,
    kind: str,
    times: Mapping[str, int],
    target: Character,
) -> Odds:
    chances, rolled = need.chances(given.get("luck", 0)), dice.chances()

    def dealt(outcome: str) -> Distribution:
        return rolled.mapped(lambda total: target.sheet.taken(max(0, total) * times.get(outcome, 0), kind))

    damage = mixed((chance, dealt(outcome)) for outcome, chance in chances.items())
    hit = sum(chances[outcome] for outcome in times)
    heading, needs = _heading(subject, need), f"d20 ≤ {need.rating}"
    return odds.attack_odds(heading, _in_words(chances), hit, damage, target, needs, outcomes=chances)


def attack(
    state: State,
    who: Character,
    target: Character,
    with_: Attack | None = None,
    force: bool = False,
    **given: Unpack[Options],
) -> Odds:
    weapon = chosen(who, who.sheet.attacks, with_)
    need = attacks.plan(state, who, target, weapon, force, given)
    subject = f"{who.name} → {target.name}"
    found = _harm(subject, need, given, weapon.damage, weapon.type, roll.ATTACK_DAMAGE, target)
    return with_riders(found, state, who, target, weapon, cast(float, found.result["hit"]))


def hazard(
    state: State, who: Character, rating: Rating, damage: Expression, type: str = "", **given: Unpack[Options]
) -> Odds:
    return _harm(who.name, plan(state, who, rating, given), given, damage, type, roll.HAZARD_DAMAGE, who)
