"""A combatant's row and stat block."""

from srtui.engine.state import DYING, UP
from srtui.mechanics.effects import view
from srtui.mechanics.map import positions
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.rules import casting, d20
from srtui.systems.shadowdark.rules.attack import uses_tables
from srtui.systems.shadowdark.sheet import Attack, Spell
from srtui.systems.shadowdark.state import Character, State
from srtui.text.grid import columns, figure_grid, tracks
from srtui.text.phrases import Line, Span, dim, figures, total
from srtui.text.words import listed, plural, signed, spaced


def tags(state: State, who: Character) -> list[Span]:
    luck = [Span(f"luck {who.luck}", "accent")] if who.luck else []
    if who.focus:
        return [Span("focus", "accent"), *luck]
    if who.status != DYING:
        # A narrow row has room for the AC or for conditions, and those matter more.
        crowded = who.afflictions or who.status != UP
        return luck if crowded else [Span(f"AC {total(d20.armor_class(state, who))}", "dim"), *luck]
    timer = Span(f"{plural(who.death_timer or 0, 'round')} left", "bad")
    return luck if who.stable else [timer, *luck]


def _attack(state: State, attack: Attack) -> Line:
    name = attack.name + (f" ×{attack.per_turn}" if attack.per_turn > 1 else "")
    kind = attack.range if attack.harmless else f"{spaced(attack.type)}, {attack.range}"
    return [Span(name, "strong"), Span(attack.figures), Span(kind, "dim"), *view.rider(state, attack)]


def standing_of(who: Character, spell: Spell) -> str:
    """Whether it can be cast, in a word."""
    if spell.id in who.lost_spells:
        return "penance" if spell.id in who.penance else "lost"
    return "focusing" if who.focus and who.focus.spell == spell.id else ""


def _spell(state: State, who: Character, spell: Spell) -> Line:
    lost, standing = spell.id in who.lost_spells, standing_of(who, spell)
    return [
        Span(spell.name, "dim" if lost else "strong"),
        Span(f"{signed(casting.bonus(who, spell)[1])} DC\xa0{spell.dc}"),
        Span(standing, "warn" if lost else "accent"),
        Span(", ".join(filter(None, [spell.range, "focus" if spell.focus and not standing else ""])), "dim"),
        Span(view.summary(state, spell.effects)),
        Span(" ".join(spell.text.split()), "story"),
    ]


def _ability(who: Character, ability: str) -> tuple[str, str]:
    """Its name with its modifier; and its score, with what it was before any injury."""
    label, injured = f"{ability.upper()} {signed(who.modifier(ability))}", ability in who.injuries
    if ability in who.sheet.mods:
        return label, f"(of {signed(who.sheet.mods[ability])})" if injured else ""
    whole = f" of {who.sheet.score(ability)}" if injured else ""
    return label, f"({who.score(ability)}{whole})"


def _protection(state: State, who: Character) -> list[tuple[str, object]]:
    pairs = state.system.protections(who)
    if sources := who.sheet.only_damaged_by:
        pairs.append(("Only damaged by", listed(map(spaced, sorted(sources)))))
    return pairs + ([("Hostile spells", f"DC {who.sheet.spell_dc}")] if who.sheet.spell_dc else [])


def _traits(who: Character) -> list[tuple[str, object]]:
    pairs: list[tuple[str, object]] = [("Luck", who.luck)] if who.luck else []
    pairs += [("Level", who.sheet.level)] if who.sheet.level is not None else []
    pairs += [("Alignment", who.sheet.alignment)] if who.sheet.alignment else []
    return pairs + ([("Backstab", f"+{who.sheet.backstab_dice}d")] if who.sheet.backstab else [])


def stat_block(state: State, who: Character) -> list[Line]:
    sheet, system = who.sheet, state.system
    attacks = [_attack(state, attack) for attack in sheet.attacks.values()]
    spells = [_spell(state, who, spell) for spell in sheet.spells.values()]
    moving = [("Speed", state.speed_of(who)), *positions.figures(state, who)]
    lines = [
        *tracks(system.vitals(state, who)),
        figures([("AC", total(d20.armor_class(state, who))), *moving, *system.initiative_figure(who)]),
        figures(_protection(state, who)),
        *columns(attacks, spells, view.rows(state, who)),
        *figure_grid(_ability(who, ability) for ability in terms.ABILITIES),
        figures(_traits(who)),
        dim("Named: rolls on the d100 tables.") if sheet.named and uses_tables(state, who) else [],
    ]
    return [line for line in lines if line]
