"""When a simulated combatant uses a special or an item. Worth is counted in the game's own harm."""

import operator
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast

from srtui.commands import arguments
from srtui.commands.deeds import Deed, Deeds
from srtui.engine import conditions
from srtui.engine.changes import sheet_of
from srtui.engine.state import DYING
from srtui.mechanics.effects import odds, triggers
from srtui.mechanics.effects.effect import Effect, Special, WithEffects
from srtui.mechanics.effects.state import AnyEffectState, EffectCombatant, EffectSheet
from srtui.mechanics.map.board import Reach
from srtui.mechanics.tactics.field import NEARBY, TOUCH, Field

_TURNS_AHEAD = 2
"""The most turns for which a foe's lost turns, or a summoned ally's, are counted."""


def _takes_turns_away(state: AnyEffectState, effect: Effect) -> bool:
    return effect.condition in state.conditions and state.conditions[effect.condition].loses_turns


def can_weigh(state: AnyEffectState, thing: WithEffects) -> bool:
    effects = [each for effect in thing.effects for each in effect.every()]
    return any(each.damage or each.heal or each.add or _takes_turns_away(state, each) for each in effects)


def aim(
    state: AnyEffectState,
    who: EffectCombatant,
    thing: WithEffects,
    foes: Sequence[EffectCombatant],
    field: Field,
    reach: Reach | None = None,
) -> Sequence[EffectCombatant]:
    """The foes that it would name; or for healing, the ally who is worst off. A special has no `reach`."""
    if is_aimed_at_foes(state, thing):
        foes = field.within(foes, reach or NEARBY)
        able = [
            foe for foe in foes if not any(effect.condition in foe.conditions for effect in thing.aimed)
        ] or foes
        return field.bunched(able) if any(effect.half for effect in thing.aimed) else able[:1]
    if not any(effect.heal for effect in thing.aimed):
        return []
    allies = field.within([ally for ally in state.side(who.side) if ally.present], reach or TOUCH)
    return [max(allies, key=lambda ally: operator.truediv(*state.system.wounds(ally)))]


def is_aimed_at_foes(state: AnyEffectState, thing: WithEffects) -> bool:
    return any(effect.hostile or _takes_turns_away(state, effect) for effect in thing.aimed)


def worth(
    state: AnyEffectState,
    who: EffectCombatant,
    thing: WithEffects,
    targets: Sequence[EffectCombatant],
    foe: EffectCombatant,
) -> float:
    system, total = state.system, 0.0
    for each in odds.prospects(state, who, thing.effects, targets):
        taken, most = system.wounds(each.who)
        harm = each.damage.mapped(partial(min, max(0, most - taken))).mean if each.effect.damage else 0.0
        if _takes_turns_away(state, each.effect) and not conditions.loses_turn_to(state, each.who):
            lasts = each.effect.turns or each.effect.rounds or _TURNS_AHEAD
            turns = min(_TURNS_AHEAD, odds.amounts(str(lasts)).mean)
            harm += each.afflicts * turns * system.attack_worth(state, each.who, who)
        # Healing waits until it is needed, and raising someone wins back its turns too.
        healed = each.healing if 2 * taken >= most else 0.0
        healed += system.attack_worth(state, each.who, foe) if healed and each.who.status == DYING else 0.0
        total += healed - harm if each.who.side == who.side else harm - healed
    for effect in thing.effects:
        if block := state.encounter.creatures.get(effect.add):
            helper = replace(who, block=block, afflictions=())
            helper.sheet = cast(EffectSheet, sheet_of(state, block))
            total += (
                odds.amounts(str(effect.count)).mean * _TURNS_AHEAD * system.attack_worth(state, helper, foe)
            )
    return total


def rider_worth(
    state: AnyEffectState, who: EffectCombatant, foe: EffectCombatant, attack: WithEffects, hit: float
) -> float:
    """Of the damage in an attack's effects. Lost turns are left out, since they are weighed by attacks."""
    found = odds.prospects(state, who, attack.effects, [foe], max(0.0, min(1.0, hit)))
    return sum(each.damage.mean for each in found if each.who is foe)


class Course(NamedTuple):
    """Something that it could do in place of attacking."""

    worth: float
    deed: Deed
    target: EffectCombatant | None = None
    """Whom it must have within `reach`."""
    reach: Reach = TOUCH
    special: Special | None = None

    def take(self, field: Field) -> Deeds:
        return field.act(self.deed, self.target, self.reach)


def courses(
    state: AnyEffectState, who: EffectCombatant, foes: Sequence[EffectCombatant], field: Field
) -> list[Course]:
    found = []
    for special in triggers.ready(state, who, "use"):
        if not can_weigh(state, special):
            continue
        targets, hostile = aim(state, who, special, foes, field), is_aimed_at_foes(state, special)
        met = (targets or (field.within(foes, NEARBY) if special.sweeps else ()))[:1]
        if met or not (hostile or special.sweeps or special.needs_a_target):
            deed = Deed("use", {"who": who, "special": special, "targets": targets})
            reach = NEARBY if met and met[0].side != who.side else TOUCH
            gain = worth(state, who, special, targets, foes[0])
            found.append(Course(gain, deed, met[0] if met else None, reach, special))
    return found


def best_course(
    state: AnyEffectState, who: EffectCombatant, foes: Sequence[EffectCombatant], field: Field
) -> Course | None:
    """Whatever is worth the most, if that is more than its attacks are, or they can reach nobody."""
    system = state.system
    best = max(system.courses(state, who, foes, field), key=lambda course: course.worth, default=None)
    if not best or best.worth <= 0:
        return None
    if best.worth > system.attack_worth(state, who, foes[0]):
        return best
    reaches = (field.reach(attack) for attack in arguments.attacks_of(who))
    return None if any(field.within(foes, reach) for reach in reaches) else best


def unweighed(state: AnyEffectState) -> list[str]:
    """The names of all that the simulator leaves out: what it can't weigh, and what is only words."""
    names = [
        f"the encounter's {each.name}"
        for each in state.rules.specials.values()
        if each.on == "use" or not each.effects
    ]
    for who in state.combatants.values():
        for name, thing in state.system.chosen_things(state, who):
            if (thing.effects or thing.text) and not can_weigh(state, thing):
                names.append(f"{who.sheet.name}'s {name}")
        specials = state.system.specials(state, who).values()
        names += [
            f"{who.sheet.name}'s {each.name}" for each in specials if each.on != "use" and not each.effects
        ]
    return list(dict.fromkeys(names))
