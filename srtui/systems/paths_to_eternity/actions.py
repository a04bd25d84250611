"""The keys of Paths to Eternity, and what each asks."""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial

from srtui.errors import Refusal
from srtui.fight import prompts
from srtui.fight.actions import Action, attack_prompt, weapon_dial
from srtui.fight.grammar import quote
from srtui.fight.kinds import DICE
from srtui.fight.prompts import Ask, Choice, Dial, Prompt, ids, names, words
from srtui.fight.text import Line, Span
from srtui.systems.paths_to_eternity import fortune, tray
from srtui.systems.paths_to_eternity.roll import Check
from srtui.systems.paths_to_eternity.state import Character, Scene

Desk = prompts.Desk[Scene, Character]


def _dials(feasible: str = "~", secret: str = "!") -> list[Dial]:
    possible = Dial("", feasible, [("feasible", ""), ("impossible", "feasible=no")])
    return [prompts.modifier_dial("rating"), possible, prompts.secret_dial(secret)]


def _attack_dials(who: Character) -> list[Dial]:
    weapons = [(attack.name, attack.figures) for attack in who.sheet.attacks.values()]
    return [weapon_dial(who, weapons), *_dials("f", "s")]


def _ask_rating(desk: Desk, heading: str, command: Callable[[str, str], str]) -> Prompt:
    """`command` builds the roll from the rollers' ids and the rating."""
    group, dials = desk.subjects(), _dials()
    first = group[0]

    def brief(name: str) -> Line:
        return desk.brief(f"test {first.id} {name}{words(dials)}")

    choices = [
        Choice(name, rating.name, partial(brief, name))
        for name, rating in first.sheet.ratings.items()
        if all(name in who.sheet.ratings for who in group)
    ]
    rating = yield Ask(
        heading.format(names(group)),
        choices,
        free=True,
        hint="a rating's name, or any number",
        dials=dials,
        preview=lambda word: desk.preview(command(first.id, quote(word)) + words(dials)) if word else [],
    )
    return command(ids(group), quote(rating)) + words(dials)


def _test(desk: Desk) -> Prompt:
    return (yield from _ask_rating(desk, "Check for {}", lambda who, rating: f"test {who} {rating}"))


def _hazard(desk: Desk) -> Prompt:
    damage = yield Ask(f"Hazard for {names(desk.subjects())}", free=True, hint="its damage, such as 2d6")
    dice = quote(str(DICE.read(damage, desk.state, {})))
    return (
        yield from _ask_rating(
            desk, "{} tries to avoid it with", lambda who, rating: f"hazard {who} {rating} {dice}"
        )
    )


def _summary(check: Check) -> Line:
    return [Span(f"{check.face - check.luck} against {check.need.rating}: ", "dim"), tray.outcome(check)]


def _ask_check(
    desk: Desk, heading: str, offer: Callable[[Character, Check], object]
) -> Generator[Ask, str, tuple[Character, Check, str]]:
    """The last roll, or one of a group's, and the option that singles it out. `offer` may refuse one."""
    cast = desk.state.combatants
    open_: list[Check] = []
    refusal = Refusal("nothing-to-amend", "No check has been rolled yet.")
    for check in desk.state.checks:
        try:
            if check.who in cast:
                offer(cast[check.who], check)
                open_.append(check)
        except Refusal as why:
            refusal = why
    if not open_:
        raise refusal
    check = open_[0]
    if desk.state.checks[1:]:
        labels = [cast[c.who].name + (f" → {cast[c.target].name}" if c.target in cast else "") for c in open_]
        choices = [
            Choice(str(at), labels[at], _summary(c), str(at + 1) if at < 9 else "")
            for at, c in enumerate(open_)
        ]
        failed = next((at for at, c in enumerate(open_) if not c.succeeded), 0)
        check = open_[int((yield Ask(heading, choices, str(failed))))]
    several = sum(other.who == check.who for other in desk.state.checks) > 1
    return cast[check.who], check, f" target={check.target}" if several else ""


def _luck(desk: Desk) -> Prompt:
    who, check, target = yield from _ask_check(desk, "Spend Luck on whose roll?", fortune.luck_to_spend)
    amounts = range(1, fortune.luck_to_spend(who, check) + 1)
    outcomes = {points: check.need.outcome(check.face, check.luck + points) for points in amounts}
    choices = [
        Choice(
            str(points),
            f"{points} Luck",
            _summary(replace(check, luck=check.luck + points, outcome=outcome)),
            str(points) if points < 10 else "",
        )
        for points, outcome in outcomes.items()
    ]
    enough = next((points for points, outcome in outcomes.items() if outcome != check.outcome), 1)
    points = yield Ask(f"{who.name} has {who.luck} Luck, and spends", choices, str(enough))
    return f"luck {who.id} {points}{target}"


def _bond(desk: Desk) -> Prompt:
    who, check, target = yield from _ask_check(
        desk, "Invoke a Bond on whose roll?", lambda who, check: fortune.bonds_to_invoke(who)
    )
    choices = [
        Choice(bond, name, key=str(at) if at < 10 else "")
        for at, (bond, name) in enumerate(who.ready_bonds.items(), 1)
    ]
    bond = yield Ask(f"{who.name} rerolls the {check.face}, by the Bond with", choices)
    return f"bond {who.id} {bond}{target}"


ACTIONS = (
    Action(
        "attack",
        "a",
        "attack",
        "The active combatant attacks",
        partial(attack_prompt, dials=_attack_dials),
        9,
    ),
    Action("test", "t", "check", "The selected rolls a check", _test, 7),
    Action("hazard", "z", "hazard", "The selected rolls to avoid a hazard's damage", _hazard, 4),
    Action("luck", "c", "luck", "Spend Daily Luck to lower the last roll", _luck, 7),
    Action("bond", "b", "bond", "Invoke a Bond to reroll the last roll", _bond, 5),
    Action("new-day", "R", "new day", "Renew everyone's Daily Luck and Bonds", "new-day"),
)
