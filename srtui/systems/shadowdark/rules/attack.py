"""Attacks, from the d20 to the last effect of a d100 table."""

from typing import Unpack

from srtui.commands.arguments import chosen
from srtui.commands.grammar import Result
from srtui.engine import roster
from srtui.engine.encounter import PARTY
from srtui.mechanics.effects import hits
from srtui.mechanics.effects.interpreter import Wound
from srtui.mechanics.health import health
from srtui.mechanics.map import movement, positions
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.rulebook import Row
from srtui.systems.shadowdark.rules import d20, dying
from srtui.systems.shadowdark.rules.aftermath import Aftermath
from srtui.systems.shadowdark.rules.d20 import Options, Plan
from srtui.systems.shadowdark.rules.effects import Interpreter
from srtui.systems.shadowdark.rules.luck import Luck
from srtui.systems.shadowdark.rules.outcome import Blow, Reading
from srtui.systems.shadowdark.sheet import Attack
from srtui.systems.shadowdark.state import Character, State, Step
from srtui.systems.shadowdark.view.facts import Attacked
from srtui.text.words import slug


def uses_tables(state: State, who: Character) -> bool:
    if state.rules.crit_tables == "named":
        return who.side == PARTY or who.sheet.named
    return state.rules.crit_tables == "everyone"


def table_for(state: State, who: Character, weapon: Attack, natural: int) -> str | None:
    if natural not in (1, 20) or (natural == 20 and weapon.harmless) or not uses_tables(state, who):
        return None
    names = (terms.MISS,) if natural == 1 else (weapon.type, terms.plain_type(weapon.type))
    return next((name for name in names if name in state.rules.table_names), None)


def _surprises(state: State, who: Character, target: Character) -> bool:
    return who.hidden or target.surprised == state.round_at_hand


def backstab_dice(state: State, who: Character, target: Character, weapon: Attack, ruled: bool | None) -> int:
    """`ruled` is the GM's word on whether the target is unaware."""
    if ruled is None:
        ruled = bool(who.sheet.backstab) and (
            _surprises(state, who, target) or any(map(target.level, terms.UNAWARE))
        )
    return who.sheet.backstab_dice if ruled and weapon.damage.terms else 0


def plan(state: State, who: Character, target: Character, weapon: Attack, given: Options) -> Plan:
    """The roll to hit. Refuses whatever the attack itself would."""
    roster.check_action(state, who, [target])
    if who.square and not given.get("force"):
        positions.check_reach(state, who, target, weapon.name, weapon.extent)
    added, edges = [("attack", weapon.bonus)], []
    if who.afflictions:
        added += d20.bonuses(state, who, "attack")
        edges += d20.own_edges(state, who, weapon.counts_as)
    added.append(("modifier", given.get("mod", 0)))
    if target.afflictions:
        edges += [(f"target {name}", way) for name, way in d20.openings(state, target)]
    if _surprises(state, who, target):
        edges.append(("target surprised", 1))
    return Plan(added, d20.armor_class(state, target), d20.edges(edges, given))


def _consult(
    step: Step, who: Character, struck: Character, table: str, luck: Luck
) -> tuple[Reading, Row, list[Row]]:
    """Roll the d100, and as many body d6s as its row calls for. A part that comes up twice counts once."""
    say = f"critical {'miss' if table == terms.MISS else 'hit'}, d100"
    *replaced, face = (step.dice.roll(stage, 1, 100, who, say)[0] for stage in luck.stages("d100", "table"))
    result, row = step.state.rules.look_up(table, face)
    faces = step.dice.roll("body", row.body_dice, 6, who, f"body part, {row.body_dice}d6")
    parts = list(dict.fromkeys(struck.sheet.body_part(step.state.rules, each) for each in faces))
    names = [part.name for part in parts]
    return Reading(table, face, result, row.name, row.text, faces, names, replaced), row, parts


def _roll_damage(step: Step, who: Character, weapon: Attack, critical: bool, luck: Luck) -> Blow:
    dice = weapon.damage.times(2) if critical else weapon.damage
    text = str(dice) if critical else weapon.damage_text
    stages = luck.stages("damage", "damage") if dice.terms else ["damage"]
    replaced = []
    for stage in stages[:-1]:
        replaced += dice.roll(step.dice, stage, who, "damage,")[1]
    total, faces = dice.roll(step.dice, stages[-1], who, "damage,")
    return Blow(weapon.dealt(total), dice.bonus, text, faces, replaced, plain=weapon.is_plain)


def _maximum_damage(weapon: Attack, times: int) -> Blow:
    damage, modifier = weapon.multiplied(times), weapon.damage.bonus
    if weapon.is_plain:
        return Blow(damage, modifier, maximum=weapon.maximum, multiplier=times)
    return Blow(damage, modifier, str(weapon.damage.times(times)), multiplier=times, plain=False)


def _result(fact: Attacked) -> Result:
    blow, reading = fact.blow, fact.reading
    result: Result = {"total": fact.roll.total, "hit": bool(blow), "critical": fact.roll.natural == 20}
    result |= {"damage": blow.damage} if blow else {}
    result |= {"multiplier": blow.multiplier} if blow and blow.multiplier else {}
    result |= {"crit": reading.name} if reading else {}
    return result | ({"body": reading.body} if reading and reading.body else {})


def attack(
    step: Step,
    who: Character,
    target: Character,
    with_: Attack | None = None,
    backstab: bool | None = None,
    knockout: bool = False,
    **given: Unpack[Options],
) -> Result:
    if knockout:
        with dying.sparing(step, [target]):
            return attack(step, who, target, with_, backstab, **given)
    state, weapon = step.state, chosen(who, who.sheet.attacks, with_)
    if extra := backstab_dice(state, who, target, weapon, backstab):
        weapon = weapon.with_more_dice(extra)
    planned = plan(state, who, target, weapon, given)
    openings = d20.openings(state, target)
    roster.begin_action(step, who, [target])
    movement.note_action(step, who)
    if who.last_attack != (used := slug(weapon.name)):
        step.set(who, last_attack=used)
    spent = Luck(step, given.get("luck", ()), who, target)
    roll = d20.throw(step, who, planned, f"{weapon.name} attack", spent.stages("d20", "attack"))
    # As they were known before any reaction.
    ends = (who.mention, target.mention) if step.records else None
    natural, hit, blow, reading, fact = roll.natural, roll.success, None, None, None
    struck = target if hit else who
    if table := table_for(state, who, weapon, natural):
        reading, row, parts = _consult(step, who, struck, table, spent)
        if hit:
            blow = _maximum_damage(weapon, row.times(reading.result))
    elif hit:
        blow = _roll_damage(step, who, weapon, natural == 20, spent)
    if blow:
        wound = health.meet(step, who, target, blow.damage, weapon.type)
        blow.damage = wound.amount
    else:
        wound = Wound(0, step.told)
    if ends:
        fact = Attacked(*ends, weapon.name, weapon.figures, roll, harmless=weapon.harmless)
        fact.blow, fact.reading = blow, reading
        fact.health, fact.most, fact.backstab = target.health_after(wound.amount), target.max_health, extra
        step.tell(fact, at=wound.told)
    if blow:
        health.hurt(step, target, wound.amount)
    if who.afflictions:
        d20.use_up(step, who, d20.own_edges(state, who, weapon.counts_as))
    if openings:
        d20.use_up(step, target, openings)
    if table and not (wound.turned_aside or (hit and target.sheet.unharmed_by(weapon.type))):
        Aftermath(step, who, [target], parts, luck=spent, from_table=True).resolve(row.effects, [struck])
    if hit and not wound.turned_aside and (weapon.effects or weapon.text or who.has_specials):
        hits.follow(Interpreter(step, who, [target], luck=spent), weapon.name, weapon)
    spent.refuse_if_unused()
    return _result(fact) if fact else {}
