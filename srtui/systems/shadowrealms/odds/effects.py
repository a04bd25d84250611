"""The exact chances of an effect's save and of its damage."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace

from srtui.dice.distribution import Distribution, certain, mixed
from srtui.mechanics.effects.effect import Effect, WithEffects
from srtui.mechanics.effects.odds import amounts
from srtui.records import frozen
from srtui.systems.shadowrealms.odds import chances
from srtui.systems.shadowrealms.odds.blow_chances import box_chances
from srtui.systems.shadowrealms.rules.damage_code import is_code
from srtui.systems.shadowrealms.rules.effects import plan_save
from srtui.systems.shadowrealms.state import Character, State


@frozen(kw_only=True)
class _Delivered(Effect):
    landing: Mapping[int, float] = field(default_factory=dict, compare=False)
    """The chance of each number of successes, given that there are any."""


def delivered(effects: Sequence[Effect], landing: Mapping[int, float]) -> WithEffects:
    """The effects of a roll that lands so, for `damage_chances`: its successes feed their codes."""
    lands = sum(landing.values())
    given = {successes: chance / lands for successes, chance in landing.items()} if lands else {1: 1.0}

    def carry(effect: Effect) -> _Delivered:
        each = _Delivered(**vars(effect), landing=given)
        return replace(each, success=tuple(map(carry, each.success)), failure=tuple(map(carry, each.failure)))

    return WithEffects(effects=tuple(map(carry, effects)))


def save_chance(state: State, who: Character, effect: Effect) -> float:
    return min(1.0, chances.net_successes(plan_save(state, who, effect)).at_least(1))


def damage_chances(state: State, owner: Character | None, who: Character, effect: Effect) -> Distribution:
    if not is_code(effect.damage):
        return certain(0) if state.rules.in_full(effect.type) in who.sheet.immune else amounts(effect.damage)
    landing = effect.landing if isinstance(effect, _Delivered) else {1: 1.0}
    ladder = box_chances(state, owner, who, state.rules.code(effect.damage), landing)
    return mixed((chance, certain(boxes)) for boxes, chance in ladder.items())
