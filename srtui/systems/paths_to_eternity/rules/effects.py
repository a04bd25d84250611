"""Saves and grapples, by checks."""

from dataclasses import field

from srtui.dice.distribution import Distribution, mixed
from srtui.mechanics.effects.effect import Effect
from srtui.mechanics.effects.odds import amounts
from srtui.mechanics.health.effects import HealthInterpreter
from srtui.records import mutable
from srtui.systems.paths_to_eternity.rules import checks, roll
from srtui.systems.paths_to_eternity.sheet import Rating
from srtui.systems.paths_to_eternity.state import Character, State, Step
from srtui.systems.paths_to_eternity.view.facts import Saved, Tested
from srtui.text.words import title

_GRAPPLING = ("grapple", "might")


def rating_for(who: Character, *names: str) -> Rating:
    """The first of these that it has."""
    had = (who.sheet.ratings[name] for name in names if name in who.sheet.ratings)
    return next(had, None) or Rating(roll.UNRATED, name=f"unrated {title(names[0])}")


def _chances(state: State, who: Character, *names: str) -> dict[str, float]:
    return checks.plan(state, who, rating_for(who, *names), {}).chances()


@mutable
class Interpreter(HealthInterpreter[State, Character]):
    times: int = field(default=1, init=False)
    """How often the latest save takes its effect's damage."""

    def saves(self, effect: Effect, who: Character) -> bool:
        check = checks.compel(self.step, who, rating_for(who, effect.save), f"{effect.save} save")
        self.times = roll.HAZARD_DAMAGE.get(check.outcome, 1) if effect.damage else 1
        self.step.tell(Saved(who.mention, title(effect.save), check, doubles=self.times > 1))
        checks.earn_luck(self.step, who, check)
        return check.succeeded

    def deal(self, effect: Effect, who: Character, rolled: int, halved: bool) -> None:
        super().deal(effect, who, rolled * self.times if effect.save else rolled, halved)


def save_chance(state: State, who: Character, effect: Effect) -> float:
    chances = _chances(state, who, effect.save)
    return sum(chances[outcome] for outcome in roll.SUCCESSES)


def failed_save_damage(state: State, who: Character, effect: Effect) -> Distribution:
    """Given that it fails, which it always can."""
    chances = _chances(state, who, effect.save)
    fails = sum(chances[outcome] for outcome in roll.HAZARD_DAMAGE)

    def taken(times: int) -> Distribution:
        return amounts(effect.damage).mapped(lambda rolled: who.sheet.taken(rolled * times, effect.type))

    return mixed((chances[outcome] / fails, taken(times)) for outcome, times in roll.HAZARD_DAMAGE.items())


def _beats(outcome: str, other: str) -> bool:
    return outcome in roll.SUCCESSES and roll.OUTCOMES.index(outcome) < roll.OUTCOMES.index(other)


def contest(step: Step, who: Character, other: Character) -> bool:
    """Our ruling: both make a check, and whoever tries must succeed, and do better than the other."""
    outcomes = []
    for one in (who, other):
        check = checks.compel(step, one, rating_for(one, *_GRAPPLING), "grapple")
        step.tell(Tested(one.mention, "Grapple", check))
        checks.earn_luck(step, one, check)
        outcomes.append(check.outcome)
    return _beats(*outcomes)


def contest_chance(state: State, who: Character, other: Character) -> float:
    own, others = (_chances(state, one, *_GRAPPLING) for one in (who, other))
    return sum(own[mine] * others[theirs] for mine in own for theirs in others if _beats(mine, theirs))
