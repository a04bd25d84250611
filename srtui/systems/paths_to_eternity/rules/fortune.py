"""Daily Luck and Bonds. Spending either gives the roll again, with that added, and the roll pays."""

from collections.abc import Sequence
from dataclasses import replace

from srtui.commands import binding
from srtui.commands.grammar import Call
from srtui.engine.events import Move
from srtui.engine.state import Combatant
from srtui.errors import Refusal
from srtui.mechanics import rerolls
from srtui.mechanics.rerolls import Spend
from srtui.systems.paths_to_eternity.rules import spending
from srtui.systems.paths_to_eternity.rules.roll import Check, most_luck
from srtui.systems.paths_to_eternity.state import Character, State, Step
from srtui.systems.paths_to_eternity.view.facts import CHECKED, DayBegan
from srtui.text.words import listed, plural, slug


def checks_in(move: Move) -> list[Check]:
    return [event.fact.check for event in move.events if isinstance(event.fact, CHECKED)]


def made_a_check(move: Move, who: Combatant) -> bool:
    return any(check.who == who.id for check in checks_in(move))


def luck_to_spend(who: Character, check: Check) -> int:
    """The most that it could still put on this check. Refuses, with the reason, if that is none."""
    if check.face == 20:
        raise Refusal("natural-20", "Luck can't change a natural 20. Only a Bond rerolls one.")
    if not check.need.feasible:
        raise Refusal("nothing-to-do", "The feat is impossible, and no Luck would help.")
    if not (room := most_luck(check.face) - check.luck):
        raise Refusal("nothing-to-do", "The roll is 1, and goes no lower.")
    if not who.luck:
        raise Refusal("no-luck", f"{who.name} has no Luck left.")
    return min(room, who.luck)


def bonds_to_invoke(who: Character) -> dict[str, str]:
    if not who.ready_bonds:
        raise Refusal("no-bond", f"{who.name} has no Bond{' left today' if who.sheet.bonds else ''}.")
    return who.ready_bonds


def _with_luck(check: Check, who: Character, points: int = 1) -> Check:
    if points > (most := luck_to_spend(who, check)):
        why = f"has only {most} Luck" if most == who.luck else f"needs only {most} Luck to reach 1"
        raise Refusal("no-luck" if most == who.luck else "bad-number", f"{who.name} {why}.")
    return replace(check, luck=check.luck + points)


def _with_bond(check: Check, who: Character, name: str = "") -> Check:
    bond = name or next(iter(bonds_to_invoke(who)))
    spending.check(who, {"bond": [bond]})
    # The Luck was for the die that is now thrown away, so it goes back to the pool.
    return replace(check, luck=0, bonds=[*check.bonds, bond])


def _meant(checks: Sequence[Check], who: Character, target: Character | None, save: int) -> Check:
    """Among one command's checks. Unless told otherwise, the one that it chose to make, or its last save."""
    own = [check for check in checks if check.who == who.id]
    saves, made = [check for check in own if check.place], [check for check in own if not check.place]
    if not own:
        raise Refusal("nothing-to-amend", f"The last roll wasn't {who.name}'s.")
    if save and target:
        raise Refusal("usage", "Expected target= for an attack or save= for a save, but not both.")
    if save > len(saves):
        raise Refusal("nothing-to-amend", f"{who.name} made {plural(len(saves), 'save')} in that roll.")
    if save or not (made or target):
        return saves[save - 1]
    if target and not (made := [check for check in made if check.target == target.id]):
        raise Refusal("nothing-to-amend", f"{who.name}'s last roll wasn't against {target.name}.")
    if made[1:]:
        which = listed(f"target={check.target}" for check in made)
        raise Refusal("usage", f"{who.name} made several attacks. Expected {which}.")
    return made[0]


def singling_out(checks: Sequence[Check], check: Check) -> str:
    """The option that means this one among a command's checks, if any is needed."""
    own = [other for other in checks if other.who == check.who]
    if check.place and own[1:]:
        return f" save={[other.place for other in own if other.place].index(check.place) + 1}"
    return f" target={check.target}" if check.target and own[1:] else ""


def _check_of(state: State, last: Call, who: Character, target: Character | None, save: int) -> Check:
    if "luck" not in last.command.options:
        why = f"The last roll was {last.command.name}, in which {who.name} made no check."
        raise Refusal("nothing-to-amend", f"{why} Luck and Bonds change only a check.")
    return _meant(state.checks, who, target, save)


def _spent(last: Call, checks: Sequence[Check], old: Check, new: Check) -> Call:
    """The call that spends on each check what it has now, with `new` in place of `old`."""
    luck, bonds = [], []
    for check in (new if check is old else check for check in checks):
        several = sum(other.who == check.who for other in checks) > 1
        member = check.target if several else ""
        luck += [Spend(check.who, str(check.luck), member)] if check.luck else []
        bonds += [Spend(check.who, slug(name), member) for name in check.bonds]
    return rerolls.spending(last, luck=luck, bond=bonds)


def spend_luck(
    state: State, last: Call, who: Character, points: int = 1, target: Character | None = None, save: int = 0
) -> Call:
    check = _check_of(state, last, who, target, save)
    return _spent(last, state.checks, check, _with_luck(check, who, points))


def invoke_bond(
    state: State, last: Call, who: Character, name: str = "", target: Character | None = None, save: int = 0
) -> Call:
    check = _check_of(state, last, who, target, save)
    return _spent(last, state.checks, check, _with_bond(check, who, name))


def on_save(state: State, call: Call, move: Move) -> Move | None:
    """The move with Luck or a Bond noted on one of its saves, if that is what the call is for."""
    if call.command.run not in (spend_luck, invoke_bond):
        return None
    args, checks = binding.bind(call, state), checks_in(move)
    if not any(check.place and check.who == args["who"].id for check in checks):
        return None
    check = _meant(checks, args["who"], args.pop("target", None), args.pop("save", 0))
    if not check.place:
        return None
    changed = _with_luck(check, **args) if call.command.run is spend_luck else _with_bond(check, **args)
    return replace(move, calls=move.calls | spending.notes(changed))


def new_day(step: Step) -> None:
    for who in step.state.combatants.values():
        step.set(who, luck=who.sheet.daily_luck, invoked=(), uses_spent={}, tended=False)
    step.tell(DayBegan())
