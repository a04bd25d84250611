"""The keys for Daily Luck and Bonds: whose check, and then what to spend on it."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from typing import NamedTuple

from srtui.commands import prompts
from srtui.commands.prompts import Ask, Choice, Prompt, numbered
from srtui.commands.seating import SeatSelection
from srtui.errors import Refusal
from srtui.systems.paths_to_eternity.rules import fortune
from srtui.systems.paths_to_eternity.rules.roll import Check
from srtui.systems.paths_to_eternity.state import Character, State
from srtui.systems.paths_to_eternity.view import tray
from srtui.text.phrases import Line, Span, dim

Selection = prompts.Selection[State, Character]
Seated = SeatSelection[State, Character]


class _Roll(NamedTuple):
    who: Character
    check: Check
    options: str
    """What singles it out in a command."""
    latest: bool
    """Whether no later command has made a check."""


def _rolls(selection: Selection) -> Iterator[_Roll]:
    """Each one's checks from the last command in which it made any, as far back as the round before."""
    state, back, latest = selection.state, 0, True
    passed, in_command = set[str](), set[str]()
    for move in selection.past():
        if back and state.running and move.events and move.events[0].round < state.round - 1:
            return
        back += 1 if move.rolled else 0
        checks = fortune.checks_in(move)
        for check in checks:
            if check.who in state.combatants and check.who not in passed:
                older = f" back={back}" if move.rolled and back > 1 else ""
                options = fortune.singling_out(checks, check) + older
                yield _Roll(state.combatants[check.who], check, options, latest)
            in_command.add(check.who)
        if not move.follows:
            passed, latest = passed | in_command, not in_command


def _summary(check: Check) -> Line:
    return [Span(f"{check.face - check.luck} against {check.need.rating}: ", "dim"), tray.outcome(check)]


def _label(state: State, roll: _Roll) -> str:
    target = state.combatants.get(roll.check.target)
    return roll.who.name + (f" → {target.name}" if target else f", {roll.check.need.terms[0][0]}")


def _spend(
    selection: Selection, heading: str, question: Callable[[Character, Check], Ask]
) -> Generator[Ask, str, str]:
    """The words that follow the command's name. `question` refuses a check that can't be helped."""
    open_, refusals = list[tuple[_Roll, Ask]](), list[Refusal]()
    for roll in _rolls(selection):
        try:
            open_.append((roll, question(roll.who, roll.check)))
        except Refusal as why:
            refusals.append(why)
    if not open_:
        raise refusals[0] if refusals else Refusal("nothing-to-amend", "No check has been rolled lately.")
    choices = numbered(
        Choice(str(at), _label(selection.state, each), _summary(each.check))
        for at, (each, _) in enumerate(open_)
    )
    likely = min(range(len(open_)), key=lambda at: (not open_[at][0].latest, open_[at][0].check.succeeded))
    roll, ask = open_[int((yield Ask(heading, choices, str(likely))))]
    return f"{roll.who.id} {(yield ask)}{roll.options}"


def _how_much(who: Character, check: Check) -> Ask:
    amounts = range(1, fortune.luck_to_spend(who, check) + 1)
    outcomes = {points: check.need.outcome(check.face, check.luck + points) for points in amounts}
    after = {n: replace(check, luck=check.luck + n, outcome=outcome) for n, outcome in outcomes.items()}
    choices = numbered(Choice(str(n), f"{n} Luck", _summary(then)) for n, then in after.items())
    enough = next((points for points, outcome in outcomes.items() if outcome != check.outcome), 1)
    return Ask(f"{who.name} has {who.luck} Luck, and spends", choices, str(enough))


def _which_bond(who: Character, check: Check) -> Ask:
    choices = numbered(Choice(bond, name) for bond, name in fortune.bonds_to_invoke(who).items())
    return Ask(f"{who.name} rerolls the {check.face}, by the Bond with", choices)


def _own_check(selection: Seated) -> Generator[Ask, str, tuple[Check, str]]:
    """One of a player's last roll, and what singles it out. Of an attack, only the face may be shown."""
    ids, who = selection.public_ids, selection.me
    made = fortune.checks_in(selection.last_roll) if selection.last_roll else []
    seen = (each for each in made if selection.is_me(each.who) and (not each.target or each.target in ids))
    if not (own := [replace(each, who=who.id, target=ids.get(each.target, "")) for each in seen]):
        raise Refusal("nothing-to-amend", "You have no recent roll to spend that on.")
    choices = numbered(
        Choice(str(at), _label(selection.state, _Roll(who, each, "", True)), [tray.outcome(each)])
        for at, each in enumerate(own)
    )
    check = own[int((yield Ask("On which roll?", choices)))] if own[1:] else own[0]
    return check, fortune.singling_out(own, check)


def _how_much_blind(who: Character, check: Check) -> Ask:
    """An attack's rating would give away the target's conditions, so this goes by the weapon's own."""
    roll, (weapon, rating) = check.face - check.luck, check.need.terms[0]
    most = fortune.luck_to_spend(who, check)
    choices = numbered(Choice(str(n), f"{n} Luck", dim(f"makes it {roll - n}")) for n in range(1, most + 1))
    title = f"You rolled {roll}, and {weapon} is rated {rating}. Of your {who.luck} Luck, spend"
    return Ask(title, choices, str(roll - rating if 0 < roll - rating <= most else 1))


def own_luck(selection: Seated) -> Prompt:
    check, which = yield from _own_check(selection)
    question = _how_much_blind if check.target else _how_much
    return f"luck {selection.me.id} {(yield question(selection.me, check))}{which}"


def own_bond(selection: Seated) -> Prompt:
    check, which = yield from _own_check(selection)
    return f"bond {selection.me.id} {(yield _which_bond(selection.me, check))}{which}"


def luck(selection: Selection) -> Prompt:
    return f"luck {(yield from _spend(selection, 'Spend Luck on whose roll?', _how_much))}"


def bond(selection: Selection) -> Prompt:
    return f"bond {(yield from _spend(selection, 'Invoke a Bond on whose roll?', _which_bond))}"
