"""Specials going off: when used, and by themselves."""

from collections.abc import Sequence

from srtui.engine.state import UP
from srtui.engine.waves import is_halved
from srtui.mechanics.effects.effect import Moment, Special
from srtui.mechanics.effects.facts import ChainCut, Recharging, Reminded, Used
from srtui.mechanics.effects.interpreter import Wound
from srtui.mechanics.effects.state import AnyEffectState, EffectCombatant, EffectStep

DEEPEST_CHAIN, LONGEST_CHAIN = 5, 100
"""How far specials may set each other off: from one to the next, and in all."""


def fire(
    step: EffectStep,
    who: EffectCombatant | None,
    special: Special,
    targets: Sequence[EffectCombatant] = (),
    attacker: EffectCombatant | None = None,
    wound: Wound | None = None,
) -> None:
    """Pay for it, and carry it out. With no `who`, it is one of the encounter's own."""
    system, dice, mention = step.state.system, step.dice, who.mention if who else None
    system.spend(step, who, special)
    # Scoped, so that no special's dice move another's, and a hidden one's least of all.
    scope, dice.scope = dice.scope, f"{dice.scope}{who.id if who else 'lair'}/{special.id}/"
    # What answers a hidden attacker would tell of it too.
    unseen = any(one and not one.visible for one in (who, attacker))
    with step.secretly(unseen or bool(who and who.disguised and special.on not in ("use", "attacked"))):
        if special.effects or special.on in ("use", "attacked"):
            left = system.left(step.state, who, special)
            step.tell(Used(mention, special.name, special.on, [one.mention for one in targets], left))
        system.pay(step, who, special)
        interpreter = system.interpreter(step, who, targets)
        interpreter.attacker, interpreter.wound, interpreter.revives = attacker, wound, special.on == "down"
        interpreter.resolve(special.effects, None if who or targets else step.state.party_present)
    dice.scope = scope
    if special.text:
        step.tell(Reminded(mention, special.name, special.text))


def ready(state: AnyEffectState, who: EffectCombatant | None, moment: Moment) -> list[Special]:
    """Those that go with this moment, have a use left, and can be paid for."""
    system = state.system
    due = (each for each in system.specials(state, who).values() if each.on == moment)
    left = (each for each in due if system.left(state, who, each) != 0)
    return [each for each in left if not who or system.can_afford(state, who, each)]


def _is_idle(step: EffectStep, who: EffectCombatant, special: Special) -> bool:
    """Whether it would only heal an owner who is unhurt. Faces that were thrown for it still count."""
    only_heals = all(effect == type(effect)(to=effect.to, heal=effect.heal) for effect in special.effects)
    own = special.on != "hit" and all(effect.to in ("", "self") for effect in special.effects)
    unhurt = step.state.system.wounds(who)[0] == 0
    return bool(special.effects) and only_heals and own and unhurt and not step.dice.leftovers()


def at(
    step: EffectStep,
    who: EffectCombatant | None,
    moment: Moment,
    targets: Sequence[EffectCombatant] = (),
    attacker: EffectCombatant | None = None,
) -> None:
    for special in ready(step.state, who, moment):
        # An earlier one may have taken what this one costs.
        if who and not step.state.system.can_afford(step.state, who, special):
            continue
        if not who or ((moment == "down" or who.status == UP) and not _is_idle(step, who, special)):
            fire(step, who, special, targets, attacker)


def soon(step: EffectStep, who: EffectCombatant, moment: Moment) -> None:
    """Once the command has thrown its own dice."""
    if not ready(step.state, who, moment):
        return
    chain, attacker = step.chain, step.state.combatants.get(step.actor.id) if step.actor else None
    depth = chain.depth + 1
    chain.length += 1 if chain.depth else 0
    if depth > DEEPEST_CHAIN or chain.length > LONGEST_CHAIN:
        if not chain.cut:
            step.tell(ChainCut())
        chain.cut = True
        return

    def go_off() -> None:
        chain.depth = depth
        if who.id in step.state.combatants:
            at(step, who, moment, attacker=None if attacker is who else attacker)

    step.later(go_off)


def hurt(step: EffectStep, who: EffectCombatant) -> None:
    """It has just been wounded. Every game's rules for that end with this."""
    if who.has_specials:
        soon(step, who, "hurt")
    if not who.halved and is_halved(step.state, who):
        step.set(who, halved=True)
        step.unsettled = True
        if who.has_specials:
            soon(step, who, "half")


def recharge(step: EffectStep, who: EffectCombatant | None) -> None:
    state = step.state
    for special in state.system.specials(state, who).values():
        holder = who or state
        if special.recharge and holder.uses_spent.get(special.id):
            face = 1
            if special.recharge > 1:
                stage, say = (
                    f"recharge/{who.id if who else 'lair'}/{special.id}",
                    f"{special.name}, d6 to recharge",
                )
                [face] = step.dice.roll(stage, 1, 6, who, say)
                step.tell(Recharging(who.mention if who else None, special.name, face, special.recharge))
            if face >= special.recharge:
                set_spent(step, who, special.id, 0)


def set_spent(step: EffectStep, who: EffectCombatant | None, special: str, spent: int) -> None:
    holder = who or step.state
    step.set(holder, uses_spent=holder.uses_spent | {special: spent})


def count_item(step: EffectStep, who: EffectCombatant, item: str, more: int) -> None:
    step.set(who, items_held=who.items_held | {item: who.holds(item) + more})


def begin_round(step: EffectStep) -> None:
    if step.state.rules.specials:
        recharge(step, None)
        at(step, None, "round")
    for who in [who for who in step.state.combatants.values() if who.has_specials]:
        at(step, who, "round")
