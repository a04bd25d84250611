"""What a simulated caster would cast, with how many dice, and what that is worth."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from math import inf
from operator import sub

from srtui.commands.deeds import Deed
from srtui.errors import Refusal
from srtui.mechanics.effects import tactics
from srtui.mechanics.effects.tactics import Course
from srtui.mechanics.tactics.field import Field
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.odds.blow_chances import box_chances
from srtui.systems.shadowrealms.odds.chances import landing
from srtui.systems.shadowrealms.odds.effects import delivered
from srtui.systems.shadowrealms.odds.failures import expected_failures
from srtui.systems.shadowrealms.odds.gamble import expected_healing
from srtui.systems.shadowrealms.rules import casting
from srtui.systems.shadowrealms.rules.blow import damage_terms
from srtui.systems.shadowrealms.rules.damage_code import DamageCode
from srtui.systems.shadowrealms.rules.power import Power
from srtui.systems.shadowrealms.rules.roll import Plan
from srtui.systems.shadowrealms.state import Character, State
from srtui.text.display import Square
from srtui.text.phrases import total

_RUNGS = (1, 2, 4, 6, 9, 12, 16, 20, 24, 30, 36, 42, 48)
"""The pools that are tried first. Only the neighbors of the best are tried after."""
_SPARE_PRICE, _DEAR_PRICE = 0.4, 2.0
"""What a failed die is reckoned to cost in boxes: while there is room to pay, and once there isn't."""
_REMEMBERED = 50_000

_known_stakes: dict[Hashable, dict[int, tuple[float, float]]] = {}
"""For a power on a target, by pool: the boxes to expect dealt or healed, and the dice expected to fail."""
_known_pools: dict[Hashable, tuple[float, int]] = {}


def can_weigh(state: State, power: Power) -> bool:
    return bool(power.damage or power.heal) or tactics.can_weigh(state, power.riders)


def best_cast(state: State, who: Character, foes: Sequence[Character], field: Field) -> Course | None:
    """Its best casting, if any is worth its price in expected boxes."""
    best = None
    for power in who.sheet.powers.values():
        riders = bool(power.riders.effects) and tactics.can_weigh(state, power.riders)
        square, targets = _aim(state, who, power, foes, field, riders)
        if riders and (targets or not power.needs_target):
            worth, pool = _best_pool_with_riders(state, who, power, targets, foes[0])
        elif targets:
            worth, pool = _best_pool(state, who, power, targets)
        else:
            continue
        if worth > (best.worth if best else 0):
            aimed: dict[str, object] = {"at": square} if square else {"targets": list(targets)}
            deed = Deed("cast", {"who": who, "power": power, "pool": pool, **aimed})
            best = Course(worth, deed, targets[0] if targets and not square else None, field.reach(power))
    return best


def _price(failed: float, room: int) -> float:
    return _SPARE_PRICE * min(failed, room) + _DEAR_PRICE * max(0, failed - room)


def _best_pool_with_riders(
    state: State, who: Character, power: Power, targets: Sequence[Character], foe: Character
) -> tuple[float, int]:
    """What effects are worth depends on the whole fight, so nothing is remembered."""
    reachable = [target for target in targets if not target.sheet.shrugs_off(power.damage)]
    if targets and not reachable:
        return 0.0, 1
    room, save = _room(who), casting.plan_resistance(state, who, power, reachable[0]) if reachable else None

    def weigh(pool: int) -> tuple[float, float]:
        plan = casting.plan_cast(state, who, power, targets, {"pool": pool})
        left = landing(plan, save)
        riders = tactics.worth(state, who, delivered(power.riders.effects, left), reachable, foe)
        own = sum([_stake(state, who, power, target, pool)[0] for target in reachable])
        return own + sum(left.values()) * riders, _price(expected_failures(plan), room)

    return _search(weigh, terms.BOXES * max(1, len(targets)))


def _best_pool(state: State, who: Character, power: Power, targets: Sequence[Character]) -> tuple[float, int]:
    """Its worth, and its size."""
    room, cases = _room(who), tuple([_case(state, who, power, target) for target in targets])
    if found := _known_pools.get((cases, room)):
        return found
    if len(_known_pools) >= _REMEMBERED:
        _known_pools.clear()
        _known_stakes.clear()
    known = [_known_stakes.setdefault(case, {}) for case in cases]

    def weigh(pool: int) -> tuple[float, float]:
        for target, stakes in zip(targets, known, strict=True):
            if pool not in stakes:
                stakes[pool] = _stake(state, who, power, target, pool)
        return sum([stakes[pool][0] for stakes in known]), _price(known[0][pool][1], room)

    ceiling = sum([terms.BOXES if power.damage else target.damage for target in targets])
    found = _known_pools[cases, room] = _search(weigh, ceiling)
    return found


def _search(weigh: Callable[[int], tuple[float, float]], ceiling: int) -> tuple[float, int]:
    """`weigh` gives a pool's boxes, which never pass the `ceiling`, and its price, which only rises."""
    most, best = -inf, 1
    # A pool may be too large to have odds, and then the best so far stands.
    with suppress(Refusal):
        for pool in _RUNGS:
            boxes, price = weigh(pool)
            if boxes - price > most:
                most, best = boxes - price, pool
            if ceiling - price <= most:
                break
        for by in (1, -1):
            while 1 <= best + by <= _RUNGS[-1] and (worth := sub(*weigh(best + by))) > most:
                most, best = worth, best + by
    return most, best


def _room(who: Character) -> int:
    """The failed dice that it can pay for before it is exhausted or wounded."""
    realm = who.sheet.cost
    if realm.wounds:
        return 0
    return realm.room(who.points, _RUNGS[-1]) + max(0, terms.BOXES - 1 - who.fatigue)


def _aim(
    state: State, who: Character, power: Power, foes: Sequence[Character], field: Field, riders: bool
) -> tuple[Square | None, Sequence[Character]]:
    """The square that it would aim at, if any, and whom it would mean to touch."""
    reach = field.reach(power)
    hostile = power.damage or (riders and tactics.is_aimed_at_foes(state, power.riders))
    if hostile and power.radius and not power.against:
        return field.burst(foes, power.radius, reach)
    if power.damage:
        return None, field.first_within(foes, reach)
    if power.heal:
        hurt = [ally for ally in state.side(who.side) if ally.present and ally.damage > terms.PAINLESS_BOXES]
        if near := field.within(hurt, reach):
            return None, [max(near, key=lambda ally: ally.damage)]
    named = tactics.aim(state, who, power.riders, foes, field, reach) if riders else ()
    targets = [state.combatants[one.id] for one in named]
    return None, targets[:1] if power.against else targets


def _shape(plan: Plan) -> Hashable:
    return plan.dice, plan.tn, plan.five_dice, tuple(plan.adjustments), plan.levels, plan.full_advantage


def _defense(state: State, who: Character, code: DamageCode, target: Character) -> Hashable:
    sheet = target.sheet
    return total(damage_terms(state, who, target, code, None)), sheet.armor_by_face, sheet.shrugs_off(code)


def _case(state: State, who: Character, power: Power, target: Character) -> Hashable:
    """All that its stakes depend on."""
    resistance = casting.plan_resistance(state, who, power, target)
    return (
        power,
        _shape(casting.plan_cast(state, who, power, [target], {"pool": 1})),
        resistance and _shape(resistance),
        _defense(state, who, power.damage, target) if power.damage else target.damage,
    )


def _stake(state: State, who: Character, power: Power, target: Character, pool: int) -> tuple[float, float]:
    plan = casting.plan_cast(state, who, power, [target], {"pool": pool})
    left = landing(plan, casting.plan_resistance(state, who, power, target))
    if power.damage:
        ladder = box_chances(state, who, target, power.damage, left)
        return sum(boxes * chance for boxes, chance in ladder.items()), expected_failures(plan)
    # Someone who is raised comes back in great pain, so the boxes are all that healing is worth.
    return expected_healing(power, target, left), expected_failures(plan)
