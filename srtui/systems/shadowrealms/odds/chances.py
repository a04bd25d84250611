"""The exact distribution of a roll's net successes.

Each die of a pool starts a chain: some 20s, then one face from 1 to 19. How many 20s there are says
nothing about the faces that end the chains, so the two are counted apart and added.
"""

from collections import defaultdict
from functools import lru_cache, partial

from srtui.dice.distribution import NEVER, Distribution, certain, mixed
from srtui.dice.expression import Expression
from srtui.errors import Refusal
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.odds.pools import Pools, exploded, stepped
from srtui.systems.shadowrealms.rules.roll import Plan, lowest_success

LARGEST_POOL = 500
_REROLL_WORK = 400_000
"""Rerolls cost the square of the pool, for each TN and level of Advantage that other dice may bring."""

_Parts = dict[int, list[tuple[float, Distribution]]]
"""Weighted results before rerolls, by the number of dice to reroll."""


def landing(plan: Plan, resistance: Plan | None = None) -> dict[int, float]:
    """The chance of each number of successes from 1 up, after any that the target's save cancels."""
    net = net_successes(plan)
    if resistance:
        net = mixed((chance, net.plus(-max(0, saved))) for saved, chance in net_successes(resistance).items())
    return {successes: chance for successes, chance in net.items() if successes > 0}


def net_successes(plan: Plan) -> Distribution:
    if plan.called is not None:
        return certain(plan.called)
    pool, needs = _within_limit(plan.pool), lowest_successes(plan)
    if not (plan.levels or plan.helpers or plan.full_advantage):
        return mixed((chance, plain(pool, need)) for need, chance in needs.items())
    cases = len(needs) * (2 * len(plan.helpers) + 1)
    if cases * (pool + 10) * (pool + 10 - min(0, plan.levels)) > _REROLL_WORK:
        raise _too_large(f"A pool of {pool} with these rerolls")
    return mixed(
        (chance * share, _rerolled(pool, need, plan.levels + helped, plan.full_advantage, plan.five_dice))
        for need, chance in needs.items()
        for helped, share in _steps(1 / 20, (21 - need) / 20)[len(plan.helpers)].items()
    )


def degrees(net: Distribution) -> list[float]:
    """The chance of each degree, failure first."""
    top = len(terms.DEGREES) - 1
    return [net.between(net.lowest, 1), *(net.between(n, n + 1) for n in range(1, top)), net.at_least(top)]


def plain(pool: int, need: int) -> Distribution:
    """A pool with no rerolls, whose dice succeed on `need` or more."""
    return _plain_pools(need)[_within_limit(pool)]


def _within_limit(pool: int) -> int:
    if pool > LARGEST_POOL:
        raise _too_large(f"A pool of over {LARGEST_POOL} dice")
    return pool


def _too_large(what: str) -> Refusal:
    return Refusal("limit", f"{what} is too large to work out the odds of.")


def lowest_successes(plan: Plan) -> dict[int, float]:
    """The chance of each face being the lowest that succeeds, once the adjustment dice have fallen."""
    if not plan.adjustments:
        return {lowest_success(plan.tn): 1.0}
    dice, tn = sum((adjustment for _, adjustment in plan.adjustments), Expression()), plan.tn
    needs: dict[int, float] = defaultdict(float)
    for total, chance in _totals(dice).items():
        needs[lowest_success(tn - total)] += chance
    return needs


_totals = lru_cache(maxsize=16)(Expression.chances)


def _add_chain(net: Distribution, need: int) -> Distribution:
    return exploded(stepped(net, 1 / 19, (20 - need) / 19))


@lru_cache(maxsize=19)
def _plain_pools(need: int) -> Pools:
    return Pools(partial(_add_chain, need=need))


@lru_cache(maxsize=64)
def _steps(down: float, up: float) -> Pools:
    return Pools(partial(stepped, down=down, up=up))


@lru_cache(maxsize=1)
def _twenties() -> Pools:
    return Pools(exploded)


@lru_cache(maxsize=4096)
def _rerolled(pool: int, need: int, levels: int, full_advantage: bool, five_dice: bool) -> Distribution:
    without_20s: _Parts = defaultdict(list)
    with_20s: _Parts = defaultdict(list)
    for good, chance in _steps(0, (20 - need) / 19)[pool].items():
        failed = pool - good
        eaten = _steps(1 / (need - 1), 0)[failed]
        left = levels + (failed if full_advantage else 0)
        if left >= 0:
            again = min(left, failed)
            without_20s[again].append((chance, (_spared(eaten, again) if five_dice else eaten).plus(good)))
        elif good >= -left:
            without_20s[-left].append((chance, eaten.plus(good + left)))
        else:
            # Disadvantage reaches the 20s, so here it matters how many there are.
            for twenties, share in _twenties()[pool].items():
                again = min(-left, good + twenties)
                with_20s[again].append((chance * share, eaten.plus(good + twenties - again)))
    net = _with_rerolls(without_20s, need, five_dice)
    parts = [(share, net.plus(twenties)) for twenties, share in _twenties()[pool].items()]
    return mixed([*parts, (1.0, _with_rerolls(with_20s, need, five_dice))]).trimmed()


def _spared(eaten: Distribution, rerolls: int) -> Distribution:
    """In `five-dice` the 1s are the first to be rerolled, and then no longer eat."""
    return eaten.mapped(lambda loss: min(0, loss + rerolls))


def _with_rerolls(parts: _Parts, need: int, five_dice: bool) -> Distribution:
    """By Horner's rule: each pass adds one rerolled die to all the results that have one left."""
    net = NEVER
    for again in range(max(parts, default=-1), -1, -1):
        net = _add_chain(net, need) if five_dice else stepped(net, 0, (21 - need) / 20)
        net = mixed([(1.0, net), *parts.get(again, ())])
    return net
