"""The exact chances of effects: that each takes hold, and what it deals or heals."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from srtui.commands.grammar import Result
from srtui.dice import expression
from srtui.dice.distribution import Distribution, certain, mixed
from srtui.engine.state import DEAD
from srtui.mechanics.effects import triggers, view
from srtui.mechanics.effects.effect import Effect, Special, WithEffects
from srtui.mechanics.effects.interpreter import recipients
from srtui.mechanics.effects.state import AnyEffectState, EffectCombatant
from srtui.text.display import Odds
from srtui.text.phrases import Line, Span, chance_of, dim, for_gm, parted
from srtui.text.words import spaced


class Prospect(NamedTuple):
    """One effect on one combatant."""

    effect: Effect
    who: EffectCombatant
    holds: float
    damage: Distribution
    healing: float
    """On average."""

    @property
    def afflicts(self) -> float:
        """As `holds`, but none of its condition for one who is immune to that and takes the rest."""
        return 0.0 if self.effect.condition in self.who.sheet.immune else self.holds

    def down(self, state: AnyEffectState) -> float:
        taken, most = state.system.wounds(self.who)
        return min(1.0, self.damage.at_least(most - taken)) if taken < most else 0.0


@lru_cache(maxsize=256)
def amounts(dice: str) -> Distribution:
    return expression.parse(dice).chances().mapped(lambda total: max(0, total))


def prospects(
    state: AnyEffectState,
    owner: EffectCombatant | None,
    effects: Sequence[Effect],
    targets: Sequence[EffectCombatant],
    chance: float = 1.0,
) -> Iterator[Prospect]:
    """`chance` is that of the roll that delivers them. Each is reckoned on the fight as it stands."""
    system, subjects = state.system, targets or ([owner] if owner else state.party_present)
    for effect in effects:
        for who in recipients(state, effect, owner, subjects) if effect.touches else ():
            barred, alive = effect.barred_by(who.sheet.immune), 0.0 if who.status == DEAD else chance
            reaches = 0.0 if barred else alive
            saved = reaches * system.save_chance(state, who, effect) if effect.save else 0.0
            holds, damage, healing = reaches - saved, certain(0), 0.0
            if effect.damage:
                whole = system.damage_chances(state, owner, who, effect, halved=False)
                halved = (
                    system.damage_chances(state, owner, who, effect, halved=True)
                    if effect.half
                    else certain(0)
                )
                damage = mixed([(holds, whole), (saved, halved), (1 - reaches, certain(0))])
            if effect.heal:
                healing = holds * system.healing_chances(who, effect).mean
            yield Prospect(effect, who, holds, damage, healing)
            yield from prospects(state, owner, effect.failure, [who], holds)
            yield from prospects(state, owner, effect.success, [who], saved)
            if barred:
                yield from prospects(state, owner, effect.instead, [who], alive)


def _result(state: AnyEffectState, each: Prospect) -> Result:
    result: Result = {"who": each.who.id, "does": view.does(state, each.effect), "holds": each.holds}
    if each.effect.damage:
        result |= {"damage": each.damage.as_json(), "mean": each.damage.mean, "down": each.down(state)}
    return result | ({"healing": each.healing} if each.effect.heal else {})


def _figures(state: AnyEffectState, each: Prospect) -> Line:
    effect = each.effect
    # A plain amount has nothing to take hold, and its average counts the roll that delivers it.
    plain = (effect.damage or effect.heal) and not (effect.save or effect.condition)
    certain_boon = each.holds == 1 and not (effect.hostile or effect.condition)
    parts = [] if plain or certain_boon else [chance_of("holds", each.holds, "strong")]
    if effect.damage:
        parts.append([Span(f"{each.damage.mean:4.1f}"), Span(f" {state.system.harm}", "dim")])
        parts.append(chance_of("down", each.down(state)))
    if effect.heal:
        parts.append([Span(f"{each.healing:4.1f}"), Span(" healed", "dim")])
    return parted(parts, "  ")


def of_effects(
    state: AnyEffectState,
    owner: EffectCombatant | None,
    effects: Sequence[Effect],
    targets: Sequence[EffectCombatant],
    chance: float = 1.0,
) -> Odds:
    return of_prospects(state, list(prospects(state, owner, effects, targets, chance)))


def of_prospects(state: AnyEffectState, found: Sequence[Prospect]) -> Odds:
    lines = [
        for_gm([each.who.mention, f" · {view.does(state, each.effect)} · ", *_figures(state, each)])
        for each in found
    ]
    brief = _figures(state, found[0]) if found else []
    if brief and any(each.who is not found[0].who for each in found):
        brief += dim(f"  on {found[0].who.name}")
    return Odds({"effects": [_result(state, each) for each in found]}, lines, brief)


def with_riders(
    attack: Odds,
    state: AnyEffectState,
    who: EffectCombatant,
    target: EffectCombatant,
    weapon: WithEffects,
    hit: float,
) -> Odds:
    """An attack's odds, with the chance that each of its effects holds, and each of a `hit` special's."""
    specials = triggers.ready(state, who, "hit") if who.has_specials else []
    if not (effects := [effect for each in (weapon, *specials) for effect in each.effects if effect.touches]):
        return attack
    found = list(prospects(state, who, effects, [target], hit))
    riders, brief = of_prospects(state, found), list(attack.brief)
    if found:
        name = found[0].effect.condition or found[0].effect.type or "rider"
        brief += chance_of(f"  {spaced(name)}", found[0].afflicts, "warn")
    return Odds(attack.result | riders.result, [*attack.lines, *riders.lines], brief)


def lair(state: AnyEffectState, special: Special, targets: Sequence[EffectCombatant] = ()) -> Odds:
    return use(state, None, special, targets)


def use(
    state: AnyEffectState,
    who: EffectCombatant | None,
    special: Special,
    targets: Sequence[EffectCombatant] = (),
) -> Odds:
    state.system.check_use(state, who, special, targets)
    found = of_effects(state, who, special.effects, targets)
    return replace(found, lines=[view.line(state, who, special), *found.lines])
