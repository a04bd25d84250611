"""Falling and suffocation."""

from typing import Unpack

from srtui.commands.grammar import Result
from srtui.dice.expression import Expression
from srtui.engine import conditions, roster
from srtui.errors import Refusal
from srtui.mechanics.health import health
from srtui.records import frozen
from srtui.systems.realms import terms
from srtui.systems.realms.rules import blow, checks, determination
from srtui.systems.realms.rules.roll import Attempt
from srtui.systems.realms.state import Character, State, Step
from srtui.systems.realms.view import facts, roll_facts

SPACES_A_ROUND = 30
LONGEST_FALL = 500
"""As far as the limit on a pool of dice allows."""


class Options(determination.Rerolls, total=False):
    onto: Character
    weight: int
    mod: int
    successes: int


@frozen
class Fall:
    dice: Expression
    faller: Attempt
    underneath: Attempt | None


def plan(state: State, who: Character, spaces: int, options: Options) -> Fall:
    steps, onto = spaces // 2, options.get("onto")
    if onto is who:
        raise Refusal("usage", f"{who.name} can't be both above and underneath.")

    def reflexes(one: Character, mod: int = 0, called: int | None = None) -> Attempt:
        roster.check_action(state, one)
        return checks.defense(state, one, "reflexes", 10 + steps, mod=mod, called=called)

    heft = min(4, terms.share(options.get("weight", who.sheet.weight), 200))
    faller = reflexes(who, options.get("mod", 0), options.get("successes"))
    return Fall(Expression.of((steps * heft, 4)), faller, reflexes(onto) if onto else None)


def fall_damage(state: State, who: Character, rolled: int, saved: bool, shared: bool) -> int:
    part = terms.share(rolled, 2) if shared else rolled
    return blow.fall_guard(state, who).through(terms.share(part, 2) if saved else part)


def fall(step: Step, who: Character, spaces: int, **options: Unpack[Options]) -> Result:
    planned = plan(step.state, who, spaces, options)
    roll = checks.make(step, planned.faller, "reflexes", "fall", options)
    saved, below, crushed = roll.grade.succeeded, planned.underneath, None
    if below and not checks.make(step, below, "reflexes", "underneath", options).grade.succeeded:
        crushed = below.who
    rolled, faces = planned.dice.roll(step.dice, "fall/damage", who, "the fall,")

    def land(one: Character, damage: int, halved: bool, prone: bool) -> None:
        left, most = one.health_after(damage), one.max_health
        guard = blow.fall_guard(step.state, one)
        way = roll_facts.Landing(spaces, faces, halved, bool(crushed), one is not who, guard)
        step.tell(roll_facts.Fell(one.mention, who.mention, way, damage, prone, left, most))
        if prone:
            conditions.afflict(step, one, "prone", quietly=True)
        health.hurt(step, one, damage)

    damage, prone = fall_damage(step.state, who, rolled, saved, bool(crushed)), not saved or bool(crushed)
    land(who, damage, saved, prone)
    result = {"damage": damage, "prone": prone, "rounds": terms.share(spaces, SPACES_A_ROUND)}
    if crushed:
        result["shared"] = fall_damage(step.state, crushed, rolled, saved=False, shared=True)
        land(crushed, result["shared"], halved=False, prone=True)
    return roll.result() | result


def suffocate(step: Step, who: Character, breath: int | None = None) -> None:
    if breath is None:
        if who.breath is not None:
            raise Refusal("nothing-to-do", f"{who.name} is without air already.")
        breath = max(3, terms.ROUNDS_A_MINUTE * who.sheet.abilities["vitality"])
    step.set(who, breath=breath)
    step.tell(facts.Breath(who.mention, breath))


def breathe(step: Step, who: Character) -> None:
    if who.breath is None:
        raise Refusal("nothing-to-do", f"{who.name} is breathing.")
    step.set(who, breath=None)
    step.tell(facts.Breath(who.mention, None))


def want_air(step: Step, who: Character) -> None:
    """As its turn begins."""
    if who.breath:
        step.set(who, breath=who.breath - 1)
        if not who.breath:
            step.tell(facts.Breath(who.mention, 0))
    elif who.breath == 0 and who.present:
        faces = step.dice.roll(f"suffocation/{who.id}", 1, 12, who, "suffocation, 1d12")
        added = blow.susceptibility(step.state, who)
        left = who.health_after(faces[0] + added)
        step.tell(roll_facts.Drained(who.mention, "Suffocating", 12, faces, left, who.max_health, added))
        health.hurt(step, who, faces[0] + added)
