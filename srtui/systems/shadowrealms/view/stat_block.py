"""A character's row and stat block."""

from dataclasses import replace

from srtui.mechanics.effects import view
from srtui.mechanics.map import positions
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.rules import phases, ratings
from srtui.systems.shadowrealms.rules.power import Power
from srtui.systems.shadowrealms.sheet import Attack
from srtui.systems.shadowrealms.state import Character, State
from srtui.systems.shadowrealms.view import origins
from srtui.text.display import Gauge
from srtui.text.grid import columns, figure_grid, figure_rows, tracks
from srtui.text.phrases import Line, Span, Tone, clauses, dim, figures
from srtui.text.words import signed, spaced, title

_SHORT = {
    "toughness": "Tough",
    "reflexes": "Reflex",
    "vitality": "Vital",
    "quickness": "Quick",
    "awareness": "Aware",
    "intuition": "Intuit",
    "willpower": "Will",
}
"""So that the four saves fit one row, and an aspect does with its attributes."""


def gauge(who: Character) -> Gauge:
    pain = who.damage - terms.PAINLESS_BOXES
    tone: Tone = "bad" if pain > terms.PAINLESS_BOXES else "warn" if pain > 0 else ""
    return Gauge(who.damage, terms.BOXES, str(who.damage), tone, boxes=True)


def tags(state: State, who: Character) -> list[Span]:
    if who.damage >= terms.BOXES:
        return []
    found = [Span(f"{signed(penalty)} TN", "bad")] if (penalty := ratings.penalty(state, who)) else []
    if ratings.has_surge(who):
        found.append(Span("SURGE" if ratings.surging(state, who) else "surge", "accent"))
    if who.sheet.cost.counted:
        found.append(Span(f"{who.sheet.cost.price} {who.points}", "dim"))
    return found + (dim(f"fatigue {who.fatigue}") if who.fatigue else [])


def _attack(state: State, who: Character, attack: Attack) -> Line:
    skill = f"{title(attack.skill)} {who.sheet.skills.get(attack.skill, 0)}" if attack.skill else "no skill"
    dice = f"{who.sheet.attributes[attack.attribute]}d20"
    spans = [Span(attack.name, "strong"), Span(dice), Span(attack.code if attack.damage else "")]
    spans.append(Span(clauses(skill), "dim"))
    if attack.range or attack.reach != terms.REACH:
        spans.append(Span(f"range\xa0{attack.range}" if attack.range else f"reach\xa0{attack.reach}", "dim"))
    return [*spans, *view.rider(state, attack)]


def power_words(state: State, power: Power) -> str:
    return power.describe(state.rules.word, view.summary(state, power.effects))


def _powers(state: State, who: Character) -> list[Line]:
    if not who.sheet.realm.name:
        return []
    realm = who.sheet.cost
    points = [f"{realm.price} {who.points}"] if realm.counted else []
    rating = "  ".join([str(who.sheet.realm.rating), *points])
    rows = [[Span(f"{title(who.sheet.realm.name)} Realm", "dim"), Span(rating)]]
    for power in who.sheet.powers.values():
        rows.append([Span(power.name, "strong"), Span(clauses(power_words(state, power)))])
    return rows


def _protection(who: Character) -> list[tuple[str, object]]:
    armor = who.sheet.armor
    usual = max(armor.values(), key=list(armor.values()).count)
    others = ", ".join(f"{place} {value}" for place, value in armor.items() if value != usual)
    pairs: list[tuple[str, object]] = [("Armor", f"{usual} ({others})" if others else usual)]
    pairs += [(f"Resist {kind}", signed(amount)) for kind, amount in who.sheet.resist.items()]
    return pairs + (
        [("Immune", ", ".join(map(spaced, sorted(who.sheet.immune))))] if who.sheet.immune else []
    )


def _initiative(state: State, who: Character) -> str:
    acts = phases.phases_of(state, who)
    when = f"{'phases' if len(acts) > 1 else 'phase'} {', '.join(map(str, acts))}" if acts else "no turn"
    return f"{ratings.initiative(state, who)} ({when}{' next round' if state.rules.carry_phases else ''})"


def _tracks(who: Character) -> list[Line]:
    damage = replace(gauge(who), figure=f"{who.damage}/{terms.BOXES}")
    fatigue = Gauge(who.fatigue, terms.BOXES, f"{who.fatigue}/{terms.BOXES}", boxes=True)
    return tracks({"Damage": damage, "Fatigue": fatigue})


def _surge(state: State, who: Character) -> list[Line]:
    if who.damage >= terms.BOXES or not ratings.has_surge(who):
        return []
    when = "this turn" if ratings.surging(state, who) else "next turn"
    return [[Span("Surge", "accent"), Span(f": Full Advantage {when}")]]


def _label(state: State, name: str) -> str:
    """A word that the file has chosen stays whole."""
    word = state.rules.word(name)
    return _SHORT.get(name, word) if word == title(name) else word


def _attributes(state: State, who: Character) -> list[Line]:
    pairs = []
    for aspect, three in terms.ASPECTS.items():
        pairs.append((title(aspect), who.sheet.aspects[aspect]))
        pairs += [(_label(state, name), who.sheet.attributes[name]) for name in three]
    return figure_rows(pairs, across=4)


def stat_block(state: State, who: Character) -> list[Line]:
    sheet = who.sheet
    attacks = [_attack(state, who, attack) for attack in sheet.attacks.values()]
    expert = {skill: f"+{dice}" for skill, dice in sheet.expertise.items()}
    return [
        *_tracks(who),
        figures((_label(state, save), ratings.rating(state, who, save)) for save in terms.SAVES),
        figures([*_protection(who), ("Speed", ratings.speed(state, who)), *positions.figures(state, who)]),
        *columns(attacks, _powers(state, who), view.rows(state, who)),
        *_surge(state, who),
        figures([("Initiative", _initiative(state, who))]),
        *_attributes(state, who),
        *figure_grid((title(name), f"{n}{expert.get(name, '')}") for name, n in sheet.skills.items()),
        *origins.lines(state, who),
    ]
