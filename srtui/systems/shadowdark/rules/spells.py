"""Casting a spell."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from srtui.commands.grammar import Result
from srtui.engine import roster
from srtui.errors import Refusal
from srtui.mechanics.effects.effect import Effect
from srtui.mechanics.effects.facts import Reminded
from srtui.mechanics.effects.interpreter import recipients
from srtui.mechanics.map import movement, positions
from srtui.records import mutable
from srtui.systems.shadowdark.rules import casting, d20, dying, focus
from srtui.systems.shadowdark.rules.d20 import Options, Plan
from srtui.systems.shadowdark.rules.effects import Interpreter
from srtui.systems.shadowdark.rules.luck import Luck
from srtui.systems.shadowdark.sheet import Spell
from srtui.systems.shadowdark.state import Character, Focus, State, Step
from srtui.systems.shadowdark.view.spell_facts import Cast, Doubled, MayDouble
from srtui.text.words import listed

_FIGURES = {"damage": ("damage",), "healing": ("heal",), "duration": ("rounds", "turns"), "count": ("count",)}
"""What a critical success can double, by the keys of an effect."""
DOUBLES = (*_FIGURES, "none")


def _key(effect: Effect, figure: str) -> str:
    """Under which it has this figure, if it has."""
    keys = [key for key in _FIGURES.get(figure, ()) if getattr(effect, key)]
    return keys[0] if keys and (figure != "count" or effect.add) else ""


def _figures(spell: Spell) -> list[str]:
    return [figure for figure in _FIGURES if any(_key(effect, figure) for effect in spell.every_effect)]


def doubled(spell: Spell, figure: str | None) -> tuple[str, Spell]:
    """The figure that a natural 20 doubles, and the spell with the first such figure doubled."""
    figure = figure or next(iter(_figures(spell)), "none")
    first = next((effect for effect in spell.every_effect if _key(effect, figure)), None)

    def twice(effect: Effect) -> Effect:
        if effect is not first:
            return effect
        key = _key(effect, figure)
        return replace(effect, **{key: f"({getattr(effect, key)})*2"})  # type: ignore[arg-type]

    return figure, spell.with_each(twice)


def _foes(state: State, who: Character, spell: Spell, targets: Sequence[Character]) -> list[Character]:
    reached = [one for effect in spell.effects for one in recipients(state, effect, who, targets)]
    return list({one.id: one for one in (*targets, *reached) if one.side != who.side}.values())


def plan(
    state: State,
    who: Character,
    spell: Spell,
    targets: Sequence[Character],
    given: Options,
    double: str | None = None,
) -> Plan:
    """Refuses whatever the casting itself would."""
    roster.check_action(state, who, targets)
    if spell.id in who.lost_spells:
        until = "penance and a rest" if spell.id in who.penance else "a rest"
        raise Refusal("no-uses", f"{who.name} has lost {spell.name} until {until}.")
    if not targets and spell.needs_a_target:
        raise Refusal("usage", f"{spell.name} needs a target.")
    if double and double not in (allowed := [*_figures(spell), "none"]):
        raise Refusal("usage", f"{spell.name} has no {double} to double. Expected {listed(allowed)}.")
    if spell.range == "self" and any(one is not who for one in targets):
        raise Refusal("usage", f"{spell.name} has a range of self, so it takes no other target.")
    for target in targets if who.square and not given.get("force") else ():
        positions.check_reach(state, who, target, spell.name, spell.extent)
    return casting.plan(state, who, spell, _foes(state, who, spell, targets), given)


@mutable
class _Sustained(Interpreter):
    def cause(self, effect: Effect, who: Character) -> Character | None:
        return self.owner


def _take_effect(step: Step, who: Character, spell: Spell, targets: Sequence[Character], luck: Luck) -> None:
    if spell.focus:
        before = set(step.state.combatants)
        _Sustained(step, who, targets, luck=luck).resolve(spell.effects)
        given = tuple(effect.condition for effect in spell.every_effect if effect.condition)
        summoned = tuple(name for name in step.state.combatants if name not in before)
        step.set(who, focus=Focus(spell.id, spell.name, given, summoned))
    else:
        Interpreter(step, who, targets, luck=luck).resolve(spell.effects)
    if spell.text:
        step.tell(Reminded(who.mention, spell.name, spell.text))


def cast(
    step: Step,
    who: Character,
    spell: Spell,
    targets: Sequence[Character] = (),
    double: str | None = None,
    knockout: bool = False,
    **given: Unpack[Options],
) -> Result:
    planned, foes = (
        plan(step.state, who, spell, targets, given, double),
        _foes(step.state, who, spell, targets),
    )
    if foes:
        roster.take_action(step, who, [one for one in targets if one.side != who.side])
    movement.note_action(step, who)
    with step.secretly(not who.visible):
        spent = Luck(step, given.get("luck", ()), who, *targets)
        if spell.focus:
            focus.end(step, who)
        roll = d20.throw(step, who, planned, f"casting {spell.name}", spent.stages("d20", "cast"))
        named = [one.mention for one in targets if one is not who]
        warded = [
            foe.mention for foe in foes if foe.sheet.spell_dc > spell.dc or d20.openings(step.state, foe)
        ]
        step.tell(Cast(who.mention, spell.name, named, roll, warded))
        casting.use_up(step, who, spell, foes)
        result: Result = {"total": roll.total, "success": roll.success, "critical": roll.natural == 20}
        if roll.natural == 20:
            figure, spell = doubled(spell, double)
            step.tell(MayDouble(spell.name) if figure == "none" else Doubled(who.mention, figure))
        if roll.success:
            with dying.sparing(step, foes if knockout else ()):
                _take_effect(step, who, spell, targets, spent)
        elif roll.natural != 1:
            casting.lose(step, who, spell)
        elif mishap := casting.fail_critically(step, who, spell, targets, spent):
            result["mishap"] = mishap
    spent.refuse_if_unused()
    return result
