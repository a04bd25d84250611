"""A character's row and stat block."""

from dataclasses import replace

from srtui.engine.state import UP
from srtui.mechanics.effects import view
from srtui.mechanics.map import positions
from srtui.systems.realms import terms
from srtui.systems.realms.rules import actions, aim, blow, bonuses, dying, overcoming
from srtui.systems.realms.sheet import Attack
from srtui.systems.realms.state import Character, State
from srtui.systems.realms.view.tray import number
from srtui.text.display import Gauge
from srtui.text.grid import columns, figure_grid, tracks
from srtui.text.phrases import Line, Span, dim, figures, total
from srtui.text.words import signed, spaced, title

Pairs = list[tuple[str, object]]
_SHORT = ("Str", "Vit", "Agi", "Acu", "Int", "Cha")


def _readied(who: Character) -> list[str]:
    stances = (
        (who.evading, f"evade {'/'.join(map(signed, who.evading))}"),
        (who.dodges, "dodge" + (f" ×{who.dodges}" if who.dodges > 1 else "")),
        (who.braced, f"brace {who.braced}"),
        (who.focused, f"focus {signed(who.focused)}"),
    )
    return [words for held, words in stances if held]


def tags(state: State, who: Character) -> list[Span]:
    found = []
    if dying.losing(who):
        found.append(Span(f"−{who.dying_dice}d4", "bad"))
    if (who.actions_spent and state.running) or who is state.active:
        left = bonuses.action_points(state, who)
        found.append(Span(f"AP {number(left)}", "bad" if left < 0 else "accent"))
    found += [Span(words, "good") for words in _readied(who)]
    if who.breath is not None:
        found.append(Span(f"breath {who.breath}", "warn") if who.breath else Span("suffocating", "bad"))
    if who.status == UP and who.terminal and not who.level("terminal"):
        found.append(Span("terminal", "bad"))
    if who.exhaustion > who.suffers("exhausted"):
        found.append(Span(f"exhaustion {who.exhaustion}", "warn"))
    found += dim(f"EN {who.energy}") if who.max_energy else []
    return found + (dim(f"DD {who.determination}") if who.determination else [])


def attack_figures(state: State, who: Character, weapon: Attack) -> list[str]:
    """Its bonus to hit just now, its damage, and any unusual cost."""
    damage = replace(weapon.damage, bonus=weapon.damage.bonus + total(aim.to_damage(who, weapon)))
    against = f" at {title(weapon.against)}" if weapon.against != terms.EVASION else ""
    parts = [signed(total(aim.to_hit(state, who, weapon))) + against]
    parts += [] if weapon.harmless else [str(damage)]
    if weapon.action_points != terms.BASIC:
        parts.append(f"{actions.cost(state, who, weapon.action_points)} AP")
    return parts + ([f"{weapon.energy} EN"] if weapon.energy else [])


def _attack(state: State, who: Character, weapon: Attack) -> Line:
    traits = (
        (weapon.type, spaced(weapon.type)),
        (weapon.rolls_once, "area" if weapon.area else "power"),
        (weapon.range, f"range {weapon.range}"),
        (weapon.reach != terms.MELEE_RANGE, f"reach {weapon.reach}"),
        (weapon.block, "block"),
        (weapon.critical_range != terms.CRITICAL_RANGE, f"critical at +{weapon.critical_range}"),
        (weapon.critical_multiplier != terms.CRITICAL_MULTIPLIER, f"critical ×{weapon.critical_multiplier}"),
    )
    kind = Span(", ".join(words for has, words in traits if has), "dim")
    numbers = map(Span, attack_figures(state, who, weapon))
    return [Span(weapon.name, "strong"), *numbers, kind, *view.rider(state, weapon)]


def _protection(state: State, who: Character) -> Pairs:
    sheet, armor = who.sheet, blow.armor(state, who)
    pairs: Pairs = [("Evasion", bonuses.score(state, who, terms.EVASION))]
    pairs.append(("Armor", armor if armor == sheet.armor else f"{armor}/{sheet.armor}"))
    pairs += [("Critical range", signed(sheet.armor_critical_range))] if sheet.armor_critical_range else []
    pairs += [("Shield", sheet.shield)] if sheet.shield else []
    return pairs + state.system.protections(who)


def _to_overcome(state: State, who: Character) -> Pairs:
    """Players see this block, so it leaves out the Scores."""
    return [
        (f"Overcome by {title(defense)}", ", ".join(dict.fromkeys(spaced(each.name) for each in held)))
        for defense, held in overcoming.holds(state, who).items()
    ]


def _resources(state: State, who: Character) -> Pairs:
    points = f"{number(bonuses.action_points(state, who))}/{bonuses.most_action_points(state, who)}"
    pairs: Pairs = [("AP", points), ("Speed", bonuses.speed(state, who)), *positions.figures(state, who)]
    counts = (
        ("Determination", who.determination),
        ("Exhaustion", who.exhausted),
        ("Missed recoveries", who.missed_recoveries),
        ("Fast days", who.fast_days),
    )
    return pairs + [(label, count) for label, count in counts if count]


def _background(state: State, who: Character) -> Pairs:
    sheet = who.sheet
    pairs: Pairs = state.system.initiative_figure(who)
    pairs += [(title(name), reach) for name, reach in sheet.senses.items()]
    pairs += [("Level", sheet.level)] if sheet.level else []
    pairs += [("Experience", who.experience)] if who.experience else []
    earned = f"/{terms.SKILL_POINTS_A_LEVEL * sheet.level}" if sheet.level else ""
    pairs += [("Skill points", f"{sheet.points_spent}{earned}")] if sheet.points_spent or earned else []
    if sheet.owner:
        # Players see this block, so it names no owner whom they don't.
        owner = state.combatants.get(sheet.owner)
        pairs.append(("Companion", f"of {owner.seen_as}" if owner and owner.visible else "acts last"))
    return pairs


def stat_block(state: State, who: Character) -> list[Line]:
    sheet, gauges = who.sheet, state.system.vitals(state, who)
    if who.max_energy:
        gauges["Energy"] = Gauge(who.energy, who.max_energy, f"{who.energy}/{who.max_energy}")

    def bonus(name: str) -> tuple[str, str]:
        return title(name), signed(total(bonuses.to_roll(state, who, name)))

    attacks = [_attack(state, who, weapon) for weapon in sheet.attacks.values()]
    feats = [view.row(state, who, feat) for feat in sheet.feats_as_specials.values()]
    lines = [
        *tracks(gauges),
        figures(_protection(state, who)),
        figures(_resources(state, who)),
        figures(_to_overcome(state, who)),
        *columns(attacks, feats, view.rows(state, who)),
        *figure_grid(zip(_SHORT, map(signed, sheet.abilities.values()), strict=True)),
        *figure_grid(map(bonus, terms.DEFENSES)),
        *figure_grid(map(bonus, sheet.skills)),
        figures(_background(state, who)),
    ]
    return [line for line in lines if line]
