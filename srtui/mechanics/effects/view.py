"""Effects, specials and items in words, for stat blocks and prompts."""

from collections.abc import Mapping, Sequence

from srtui.engine.encounter import PARTY
from srtui.mechanics.effects.effect import Effect, Item, Moment, Special, WithEffects
from srtui.mechanics.effects.state import AnyEffectState, EffectCombatant, RawItem
from srtui.text.phrases import Line, Span, joined
from srtui.text.words import counted, listed, slug, spaced

_MOMENTS: dict[Moment, str] = {
    "turn": "as its turn begins",
    "turn-end": "as its turn ends",
    "round": "each round",
    "hit": "when it hits",
    "hurt": "when hurt",
    "half": "at half its wounds",
    "down": "when it falls",
    "attacked": "reaction",
}


def lasting(effect: Effect) -> str:
    for amount, unit in ((effect.turns, "turn"), (effect.rounds, "round")):
        if amount:
            return f" for {amount} {unit if str(amount) == '1' else unit + 's'}"
    whose = "its own" if effect.until == "self" else f"the {effect.until}'s"
    return f" until {whose} turn" if effect.until else ""


def does(state: AnyEffectState, effect: Effect) -> str:
    """What it does to whoever doesn't avoid it."""
    level = f" {effect.level}" if effect.level else ""
    parts = [f"blocks {effect.block}"] if effect.block else []
    parts += (
        [f"{effect.damage} {spaced(effect.type) or state.system.damage_word(effect)}".strip()]
        if effect.damage
        else []
    )
    parts += [f"{state.system.healing_word(effect)} {effect.heal}"] if effect.heal else []
    parts += [f"{effect.fatigue} {state.system.fatigue_word}"] if effect.fatigue else []
    parts += [f"ends {listed(map(spaced, effect.clear), 'and')}"] if effect.clear else []
    parts += [spaced(effect.condition) + level + lasting(effect)] if effect.condition else []
    parts += [f"pushed {effect.push}"] if effect.push else []
    parts += [f"calls {effect.count} {spaced(effect.add)}"] if effect.add else []
    parts += ["your call"] if effect.ask else []
    return " and ".join([*parts, *filter(None, [summary(state, effect.failure)])])


def describe(state: AnyEffectState, effect: Effect) -> str:
    words = does(state, effect)
    if effect.save:
        saved = listed(filter(None, ["half" if effect.half else "", summary(state, effect.success)]), "and")
        save = state.system.save_words(state, effect)
        words = (f"{save} or {words}" if words else save) + (f" (passed: {saved})" if saved else "")
    return f"{spaced(effect.to)}: {words}" if words and effect.to not in ("", "target") else words


def summary(state: AnyEffectState, effects: Sequence[Effect]) -> str:
    return "; ".join(filter(None, (describe(state, effect) for effect in effects)))


def what_is_left(state: AnyEffectState, who: EffectCombatant | None, special: Special) -> str:
    """With what a use costs."""
    price = state.system.price(state, who, special) if who else ""
    return ", ".join(filter(None, [_uses(state, who, special), price]))


def _uses(state: AnyEffectState, who: EffectCombatant | None, special: Special) -> str:
    left = state.system.left(state, who, special)
    if isinstance(special, Item) and special.used_up:
        return f"×{left}"
    if special.recharge:
        return ("ready" if left else "spent") + (f", {special.recharge}+" if special.recharge > 1 else "")
    copies = who.holds(special.id) if who and isinstance(special, Item) else 1
    return "" if left is None else f"{left} of {(special.limit or 0) * copies}"


def figures(state: AnyEffectState, who: EffectCombatant | None, special: Special) -> str:
    return " · ".join(filter(None, [what_is_left(state, who, special), summary(state, special.effects)]))


def line(state: AnyEffectState, who: EffectCombatant | None, special: Special) -> Line:
    return joined(cell for cell in row(state, who, special) if cell.text)


def row(state: AnyEffectState, who: EffectCombatant | None, special: Special) -> Line:
    """Its cells, for `columns`."""
    spent = state.system.left(state, who, special) == 0
    return [
        Span(special.name, "dim" if spent else "strong"),
        Span(what_is_left(state, who, special), "dim" if spent else "accent"),
        Span(_MOMENTS.get(special.on, ""), "dim"),
        Span(summary(state, special.effects)),
        Span(" ".join(special.text.split()), "story" if special.text_is_open else "secret"),
    ]


def rider(state: AnyEffectState, attack: WithEffects) -> list[Span]:
    """To end an attack's row in a stat block with."""
    follows = [Span(f"+ {words}")] if (words := summary(state, attack.effects)) else []
    return follows + ([Span(attack.text, "secret")] if attack.text else [])


def holdings(state: AnyEffectState, who: EffectCombatant) -> list[str]:
    """Its uses left, its items and its experience: those that it has."""
    known, items = state.system.specials(state, who), state.items_of(who)
    held = [each for key, each in known.items() if key not in items or who.holds(key)]
    uses = [f"{each.name} {_uses(state, who, each)} left" for each in held if each.uses]
    uses += [f"{name} spent" for key, name in state.system.spent(state, who).items() if key not in known]
    things = [counted(each.name, who.holds(each.id)) for each in held if each.id in items and not each.uses]
    points = state.system.report_combatant(state, who)["xp"]
    return list(filter(None, [", ".join(uses), ", ".join(things), f"{points} xp" if points else ""]))


def loot_in_words(loot: Sequence[RawItem], looted: Mapping[str, int]) -> str:
    left = {raw["name"]: raw["count"] - looted.get(slug(raw["name"]), 0) for raw in loot}
    return ", ".join(counted(name, count) for name, count in left.items() if count > 0)


def rows(state: AnyEffectState, who: EffectCombatant) -> list[Line]:
    """Its routine, its specials and its items, for `columns`. A game puts these after its attacks."""
    found = [[Span("Each turn", "dim"), Span(who.sheet.routine)]] if who.sheet.routine else []
    held = [item for key, item in state.items_of(who).items() if who.holds(key)]
    plain = [item for item in held if not item.effects and not item.text and item.used_up]
    found += [row(state, who, each) for each in (*who.sheet.specials.values(), *held) if each not in plain]
    names = [counted(item.name, who.holds(item.id)) for item in plain]
    found += [[Span("Items", "dim"), Span(", ".join(names))]] if plain else []
    loot = "" if who.side == PARTY else loot_in_words(who.sheet.loot, who.looted)
    found += [[Span("Loot", "dim"), Span(loot)]] if loot else []
    return found + ([[Span("Experience", "dim"), Span(str(who.xp))]] if who.xp else [])
