"""The exact odds of a casting: what the dice may win, beside what they are likely to cost."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import Any, Unpack, cast

from srtui.commands.grammar import Result
from srtui.dice.distribution import certain
from srtui.mechanics.effects.effect import Effect
from srtui.mechanics.effects.odds import of_effects
from srtui.systems.shadowrealms.odds import chances
from srtui.systems.shadowrealms.odds.blow_chances import blow_chances
from srtui.systems.shadowrealms.odds.chances import landing
from srtui.systems.shadowrealms.odds.effects import delivered
from srtui.systems.shadowrealms.odds.failures import expected_failures
from srtui.systems.shadowrealms.odds.rolls import degree_lines, describe
from srtui.systems.shadowrealms.rules import casting, monitor
from srtui.systems.shadowrealms.rules.casting import CastOptions
from srtui.systems.shadowrealms.rules.power import Power
from srtui.systems.shadowrealms.rules.roll import Plan
from srtui.systems.shadowrealms.state import Character, State
from srtui.text.display import Odds
from srtui.text.phrases import Line, Phrase, Span, for_gm, percent


def expected_healing(power: Power, target: Character, left: Mapping[int, float]) -> float:
    damage = monitor.healable(target)
    return sum(chance * min(damage, power.healing(successes)) for successes, chance in left.items())


def odds(
    state: State,
    who: Character,
    power: Power,
    targets: Sequence[Character] = (),
    **given: Unpack[CastOptions],
) -> Odds:
    targets = casting.aim(state, who, power, targets, given)
    plan = casting.plan_cast(state, who, power, targets, given)
    degrees = chances.degrees(chances.net_successes(plan))
    price = given["failed"] if "failed" in given and plan.called is not None else expected_failures(plan)
    works, cost = percent(sum(degrees[1:])), Span(f"{who.sheet.cost.price} {price:.1f}", "warn")
    each = {target.id: _effect(state, who, power, target, plan) for target in targets}
    succeeds = Span(f"{works} to succeed", "strong")
    heading: Phrase = [who.mention, f" · {power.name} · {describe(plan)} · ", succeeds, " · ", cost]
    lines = [for_gm(heading)]
    lines += [for_gm([target.mention, *_in_words(each[target.id])]) for target in targets] or degree_lines(
        degrees
    )
    brief = [Span(f"TN {plan.tn:<3} ", "dim"), Span(f"{works:>4}", "strong"), Span("  "), cost]
    for key, words in (("expected_boxes", "boxes"), ("expected_healing", "healed")):
        if figures := [effect[key] for effect in each.values() if key in effect]:
            brief += [Span(f"  {sum(figures):4.1f}"), Span(f" {words}", "dim")]
    result: Result = {"degrees": degrees, "failed_dice": price, "targets": each}
    if effects := casting.effects_of(power, targets, given):
        riders = _riders(state, who, power, effects, targets, plan)
        result["effects"] = [one for odds in riders for one in cast(list[Result], odds.result["effects"])]
        lines += [line for odds in riders for line in odds.lines]
        brief += next(([Span("  "), *odds.brief] for odds in riders if odds.brief), [])
    return Odds(result, lines, brief)


def own_risk(state: State, who: Character, power: Power, given: CastOptions) -> Line:
    """An aimed power's chance rests on its target's figures, so only what is staked is told."""
    if power.against:
        return [Span(f"risks up to {given['pool']} {who.sheet.cost.price}", "warn")]
    plan = casting.plan_cast(state, who, power, (), given)
    works = percent(sum(chances.degrees(chances.net_successes(plan))[1:]))
    cost = Span(f"about {expected_failures(plan):.1f} {who.sheet.cost.price}", "warn")
    return [Span(f"TN {plan.tn}  ", "dim"), Span(f"{works:>4}", "strong"), Span(" to cast, for "), cost]


def _riders(
    state: State,
    who: Character,
    power: Power,
    effects: Sequence[Effect],
    targets: Sequence[Character],
    plan: Plan,
) -> list[Odds]:
    """Those of its effects on each target, and then of those that come once if it reaches any."""
    found, net = [], landing(plan)
    on_targets = [effect for effect in effects if targets and effect in power.aimed]
    reachable = [target for target in targets if not target.sheet.shrugs_off(power.damage)]
    saves = [casting.plan_resistance(state, who, power, target) for target in reachable]
    for target, save in zip(reachable, saves, strict=True):
        left = landing(plan, save)
        found.append(
            of_effects(state, who, delivered(on_targets, left).effects, [target], sum(left.values()))
        )
    if targets:
        cancels = [chances.net_successes(save) if save else certain(0) for save in saves]
        net = {n: chance * (1 - prod(each.at_least(n) for each in cancels)) for n, chance in net.items()}
    once = delivered([effect for effect in effects if effect not in on_targets], net)
    return [*found, of_effects(state, who, once.effects, targets, sum(net.values()))]


def _effect(state: State, who: Character, power: Power, target: Character, plan: Plan) -> dict[str, Any]:
    left = landing(plan, casting.plan_resistance(state, who, power, target))
    effect: dict[str, Any] = {"hit": min(1.0, sum(left.values(), 0.0))}
    if power.damage:
        blow = blow_chances(state, who, target, power.damage, left)
        effect |= {**blow.result(), "expected_boxes": blow.expected}
    if power.heal:
        immune = target.sheet.shrugs_off(power.damage)
        effect["expected_healing"] = 0.0 if immune else expected_healing(power, target, left)
    return effect


def _in_words(effect: dict[str, Any]) -> Line:
    line = [Span(f": takes effect {percent(effect['hit'])}")]
    if "expected_boxes" in effect:
        line.append(
            Span(f" · {effect['expected_boxes']:.1f} boxes expected · down {percent(effect['dying'])}")
        )
    if "expected_healing" in effect:
        line.append(Span(f" · {effect['expected_healing']:.1f} healed"))
    return line
