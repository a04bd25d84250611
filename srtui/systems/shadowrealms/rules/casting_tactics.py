"""What a simulated caster would cast, with how many dice, and what that is worth."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf

from srtui.commands.deeds import Deed
from srtui.errors import Refusal
from srtui.mechanics.effects import tactics
from srtui.mechanics.effects.tactics import Course
from srtui.mechanics.tactics.field import Field
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.odds.chances import landing
from srtui.systems.shadowrealms.odds.effects import delivered
from srtui.systems.shadowrealms.odds.failures import expected_failures
from srtui.systems.shadowrealms.odds.stakes import Stakes, stakes_of
from srtui.systems.shadowrealms.rules import casting
from srtui.systems.shadowrealms.rules.power import Power
from srtui.systems.shadowrealms.rules.roll import Plan
from srtui.systems.shadowrealms.state import Character, State
from srtui.text.display import Square

_RUNGS = (1, 2, 4, 6, 9, 12, 16, 20, 24, 30, 36, 42, 48)
"""The pools that are tried first. Only the neighbors of the best are tried after."""
_SPARE_PRICE, _DEAR_PRICE = 0.4, 2.0
"""What a failed die is reckoned to cost in boxes: while there is room to pay, and once there isn't."""
_REMEMBERED = 50_000

_known_pools: dict[tuple[tuple[Stakes, ...], int], tuple[float, int]] = {}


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
    stakes = [stakes_of(state, who, power, target) for target in reachable]

    def plan(pool: int) -> Plan:
        return casting.plan_cast(state, who, power, targets, {"pool": pool})

    def boxes(pool: int) -> float:
        left = landing(plan(pool), save)
        riders = tactics.worth(state, who, delivered(power.riders.effects, left), reachable, foe)
        own = sum([each.boxes[pool] for each in stakes])
        return own + sum(left.values()) * riders

    return _search(
        boxes, lambda pool: _price(expected_failures(plan(pool)), room), terms.BOXES * max(1, len(targets))
    )


def _best_pool(state: State, who: Character, power: Power, targets: Sequence[Character]) -> tuple[float, int]:
    """Its worth, and its size."""
    room, stakes = _room(who), tuple([stakes_of(state, who, power, target) for target in targets])
    if found := _known_pools.get((stakes, room)):
        return found
    if len(_known_pools) >= _REMEMBERED:
        _known_pools.clear()

    def boxes(pool: int) -> float:
        return sum([each.boxes[pool] for each in stakes])

    ceiling = sum([terms.BOXES if power.damage else target.damage for target in targets])
    found = _known_pools[stakes, room] = _search(
        boxes, lambda pool: _price(stakes[0].failures[pool], room), ceiling
    )
    return found


def _search(boxes: Callable[[int], float], price: Callable[[int], float], ceiling: int) -> tuple[float, int]:
    """A pool's boxes never pass the `ceiling`, and its price only rises."""
    most, best = -inf, 1
    # A pool may be too large to have odds, and then the best so far stands.
    with suppress(Refusal):
        for pool in _RUNGS:
            if ceiling - (cost := price(pool)) <= most:
                break
            if (worth := boxes(pool) - cost) > most:
                most, best = worth, pool
        for by in (1, -1):
            while 1 <= (pool := best + by) <= _RUNGS[-1] and (worth := boxes(pool) - price(pool)) > most:
                most, best = worth, pool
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
