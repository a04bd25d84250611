"""The keys for specials and items."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, cast

from srtui.commands.actions import Action, out_of_action, target_choice, targets_for
from srtui.commands.prompts import (
    NO_DEFAULT,
    Ask,
    C,
    Choice,
    Dial,
    Prompt,
    Selection,
    ids,
    names,
    numbered,
    secret_dial,
    words,
)
from srtui.commands.seating import SeatAction, SeatSelection, in_sight
from srtui.engine.encounter import PARTY
from srtui.engine.state import UP, Combatant
from srtui.errors import Refusal
from srtui.mechanics.effects import view
from srtui.mechanics.effects.effect import Effect, Item, Special, WithEffects
from srtui.mechanics.effects.state import AnyEffectState, EffectCombatant
from srtui.text.phrases import Line, Span, dim, joined
from srtui.text.words import listed

EffectSelection = Selection[AnyEffectState, EffectCombatant]


class Offer(NamedTuple):
    """A row under the key that lists what can be used."""

    choice: Choice
    then: Callable[[], Prompt]


def likely_targets(
    selection: EffectSelection, who: EffectCombatant | None, thing: WithEffects
) -> tuple[list[Combatant], str]:
    """Whom it might be used on, and what Enter would give."""
    state = selection.state
    here: list[Combatant] = [other for other in state.combatants.values() if other.present]
    marked = ids([other for other in selection.marked if other is not who])
    if not who:
        return here, marked or ids([other for other in here if other.side == PARTY])
    if any(effect.hostile or _hinders(state, effect) for effect in thing.aimed):
        foes, suggested = targets_for(selection, who)
        return foes, marked or suggested
    healing, here = any(effect.heal for effect in thing.aimed), list(worth_helping(selection, who))
    here.sort(key=lambda other: (other.side != who.side, other.status == UP or not healing, other is not who))
    return here, marked or here[0].id


def worth_helping(selection: Selection[AnyEffectState, C], who: Combatant) -> list[C]:
    """A player's list leaves out the foes who have fallen."""
    here = (other for other in selection.state.combatants.values() if other.present)
    return [cast(C, one) for one in here if not selection.seated or one.side == who.side or one.status == UP]


def _hinders(state: AnyEffectState, effect: Effect) -> bool:
    """A guess, for the first suggestion alone: built-in conditions are nearly all for the worse."""
    condition = state.conditions.get(effect.condition)
    built_in = effect.condition not in state.rules.conditions
    return bool(effect.tied or (condition and (built_in or condition.loses_turns or condition.bleed)))


def offer(
    selection: EffectSelection,
    who: EffectCombatant | None,
    name: str,
    left: str,
    thing: WithEffects,
    command: str,
    dials: Sequence[Dial] = (),
) -> Offer:
    """`command` lacks only its targets."""

    def brief(targets: str) -> Line:
        return selection.brief(f"{command} {targets}{words(dials)}")

    def detail() -> Line:
        suggested = likely_targets(selection, who, thing)[1].replace(NO_DEFAULT, "") if thing.aimed else ""
        # A seat has the text beside the choice already.
        plainly = dim(purpose or ("" if selection.seated else thing.text))
        figures, target = brief(suggested), selection.state.combatants.get(suggested)
        whose = dim(f"  on {target.name}") if figures and target and target is not who else []
        return [Span(f"{left:<9} ", "accent"), *(figures or plainly), *whose]

    def then() -> Prompt:
        if not thing.aimed:
            return command + words(dials)
        targets, suggested = likely_targets(selection, who, thing)
        choices = [target_choice(target, partial(brief, target.id)) for target in targets]
        chosen = yield Ask(f"{name} on", choices, suggested, dials=[*dials, secret], several=True)
        return f"{command} {chosen}{words([*dials, secret])}"

    secret, state = secret_dial("s"), selection.state
    purpose = state.system.purpose(state, thing) if isinstance(thing, Special) else ""
    return Offer(Choice(command, name, detail, about=_about(state, thing)), then)


def _about(state: AnyEffectState, thing: WithEffects) -> Line:
    return joined(
        span for span in (Span(view.summary(state, thing.effects)), Span(thing.text, "story")) if span.text
    )


def _is_baggage(state: AnyEffectState, thing: WithEffects) -> bool:
    """An item, such as gold, whose use would only take one away."""
    if not isinstance(thing, Item) or not thing.used_up:
        return False
    return not (thing.effects or thing.text or state.system.purpose(state, thing))


def _marking_off(who: EffectCombatant, items: Sequence[Special]) -> Offer:
    """One row for them all. A seat isn't told which have a text, so it must be able to use any."""

    def then() -> Prompt:
        choices = numbered(Choice(each.id, each.name, dim(f"×{who.holds(each.id)}")) for each in items)
        return f"use {who.id} {(yield Ask(f'{who.name} uses up one of', choices))}"

    return Offer(Choice(f"use {who.id}", "Use up an item…", dim("only marks one off")), then)


def special_offers(selection: EffectSelection, who: EffectCombatant | None) -> list[Offer]:
    """Those with effects first, and those that are spent last."""
    state = selection.state
    usable = [each for each in state.system.specials(state, who).values() if each.on == "use"]
    usable = [each for each in usable if not isinstance(each, Item) or (who and who.holds(each.id))]
    baggage = [each for each in usable if _is_baggage(state, each)]
    usable.sort(key=lambda each: (state.system.left(state, who, each) == 0, not each.effects))
    verb = f"use {who.id}" if who else "lair"
    offers = [
        offer(
            selection,
            who,
            each.name if who else f"{each.name} (lair)",
            view.what_is_left(state, who, each),
            each,
            f"{verb} {each.id}",
        )
        for each in usable
        if each not in baggage
    ]
    return [*offers, _marking_off(who, baggage)] if who and baggage else offers


def _use(selection: EffectSelection) -> Prompt:
    """Whoever has the turn, as for an attack. A row of the list turns to the selected."""
    state = selection.state
    both = [who for who in (state.active, selection.selected) if who and who.present]
    able = list({who.id: who for who in both if state.system.offers(selection, who)}.values())
    if not able and not special_offers(selection, None):
        raise Refusal(
            "nothing-to-do", f"{listed({who.name: 0 for who in both}, 'and') or 'Nobody'}: nothing to use."
        )
    while True:
        offers = [
            *(state.system.offers(selection, able[0]) if able else ()),
            *special_offers(selection, None),
        ]
        choices = numbered(each.choice for each in offers)
        choices += [Choice("", f"{able[1].name}'s…", key="0")] if able[1:] else []
        heading = f"{able[0].name} uses{out_of_action(state, able[:1])}" if able else "The lair"
        about = {choice.value: [choice.about] for choice in choices}
        if chosen := (yield Ask(heading, choices, choices[0].value, preview=about.__getitem__)):
            return (yield from next(each for each in offers if each.choice.value == chosen).then())
        able.reverse()


def _held(state: AnyEffectState, who: EffectCombatant) -> dict[str, Item]:
    return {key: item for key, item in state.items_of(who).items() if who.holds(key)}


def _give(selection: EffectSelection) -> Prompt:
    state, who = selection.state, selection.subjects()[0]
    held = _held(state, who)
    choices = [
        Choice(f"-{key}", f"hand over {item.name}", dim(f"×{who.holds(key)}")) for key, item in held.items()
    ]
    item = yield Ask(
        f"Items for {names(selection.subjects())}", choices, free=True, hint="a new one, such as: torch 2"
    )
    if not any(choice.value == item for choice in choices):
        return f"give {ids(selection.subjects())} {item}"
    others = sorted(
        (one for one in state.combatants.values() if one is not who and one.present),
        key=lambda one: one.side != who.side,
    )
    takers = [*(target_choice(one, []) for one in others), Choice("", "nobody: it is lost", key="0")]
    taker = yield Ask(f"{who.name} hands {held[item[1:]].name} to", takers, takers[0].value)
    return f"give {taker} {item[1:]} from={who.id}" if taker else f"give {who.id} {item[1:]} -1"


def _any_to_use(state: AnyEffectState) -> bool:
    users = [state.active] if state.active else state.party_present
    things = (thing for who in users for _, thing in state.system.chosen_things(state, who))
    return bool(state.rules.specials) or any(not _is_baggage(state, thing) for thing in things)


USING_ACTIONS = (
    Action("use", "j", "use", "Use a special, an item, a spell or a feat", _use, 8, _any_to_use),
    Action("give", "V", "give", "Give the selected an item, or hand one of its own over", _give),
)


def _hand_over(selection: SeatSelection[AnyEffectState, EffectCombatant]) -> Prompt:
    state, who = selection.state, selection.me
    held, takers = _held(state, who), _takers(state, who)
    if not held or not takers:
        raise Refusal("nothing-to-do", "You have nothing to hand over, or nobody to take it.")
    items = numbered(Choice(key, item.name, dim(f"×{who.holds(key)}")) for key, item in held.items())
    item = yield Ask("Hand over", items)
    taker = yield Ask(f"Hand {held[item].name} to", [target_choice(one, []) for one in takers])
    return f"give {taker} {item} from={who.id}"


def _takers(state: AnyEffectState, who: EffectCombatant) -> list[Combatant]:
    return [one for one in in_sight(state, who) if one.side == who.side]


def _has_any(state: AnyEffectState, who: EffectCombatant) -> bool:
    things = (thing for _, thing in state.system.chosen_things(state, who))
    return any(not isinstance(thing, Item) or who.holds(thing.id) for thing in things)


USE = SeatAction("use", "j", "Use…", _use, _has_any)
GIVE = SeatAction(
    "give", "V", "Hand over…", _hand_over, lambda state, who: _held(state, who) and _takers(state, who)
)
