"""The keys of Paths to Eternity, and what each asks."""

from collections.abc import Callable
from functools import partial

from srtui.commands import prompts
from srtui.commands.actions import Action, weapon_dial
from srtui.commands.arguments import DICE
from srtui.commands.grammar import quote
from srtui.commands.prompts import Ask, Choice, Dial, Prompt, ids, names, words
from srtui.mechanics.camp.aid import AID_ACTION
from srtui.mechanics.clock.commands import clock_actions
from srtui.mechanics.health.commands import HEALTH_ACTIONS, attack_action
from srtui.mechanics.map.prompts import force_dials, move_action
from srtui.systems.paths_to_eternity.keys import fortune
from srtui.systems.paths_to_eternity.state import Character, State
from srtui.text.phrases import Line

Selection = prompts.Selection[State, Character]


def _dials(feasible: str = "~", secret: str = "!") -> list[Dial]:
    possible = Dial("", feasible, [("feasible", ""), ("impossible", "feasible=no")])
    return [prompts.modifier_dial("rating"), possible, prompts.secret_dial(secret)]


def _attack_dials(state: State, who: Character) -> list[Dial]:
    weapons = [(attack.name, attack.figures) for attack in who.sheet.attacks.values()]
    return [weapon_dial(who, weapons), *_dials("f", "s"), *force_dials(state, "*")]


def _ask_rating(selection: Selection, heading: str, command: Callable[[str, str], str]) -> Prompt:
    """`command` builds the roll from the rollers' ids and the rating."""
    group, dials = selection.subjects(), _dials()
    first = group[0]

    def brief(name: str) -> Line:
        return selection.brief(f"test {first.id} {name}{words(dials)}")

    shared = {
        key: rating
        for key, rating in first.sheet.ratings.items()
        if all(key in who.sheet.ratings for who in group)
    }
    choices = [Choice(key, rating.name, partial(brief, key)) for key, rating in shared.items()]

    def preview(word: str) -> list[Line]:
        return selection.preview(command(first.id, quote(word)) + words(dials)) if word else []

    title, hint = heading.format(names(group)), "a rating's name, or any number"
    rating = yield Ask(title, choices, free=True, hint=hint, dials=dials, preview=preview)
    return command(ids(group), quote(rating)) + words(dials)


def _test(selection: Selection) -> Prompt:
    return (yield from _ask_rating(selection, "Check for {}", lambda who, rating: f"test {who} {rating}"))


def _hazard(selection: Selection) -> Prompt:
    hint = "its damage, such as 2d6 or 2d6 type=fire"
    said = yield Ask(f"Hazard for {names(selection.subjects())}", free=True, hint=hint)
    damage, _, kind = said.partition("type=")
    dice = quote(str(DICE.read(damage, selection.state, {}))) + (
        f" type={quote(kind.strip())}" if kind else ""
    )
    heading = "{} tries to avoid it with"
    return (yield from _ask_rating(selection, heading, lambda who, rating: f"hazard {who} {rating} {dice}"))


ACTIONS = (
    attack_action(_attack_dials),
    Action(
        "test",
        "t",
        "check",
        "The selected rolls a check",
        _test,
        7,
        dials=lambda selection, rollers, call: _dials(),
    ),
    *HEALTH_ACTIONS,
    Action("hazard", "z", "hazard", "The selected rolls to avoid a hazard's damage", _hazard, 4),
    Action("luck", "c", "luck", "Spend Daily Luck to lower a check", fortune.luck, 7),
    Action("bond", "b", "bond", "Invoke a Bond to reroll a check", fortune.bond, 5),
    Action("new-day", "R", "new day", "Renew everyone's Daily Luck, Bonds and uses", "new-day"),
    move_action(),
    AID_ACTION,
    *clock_actions(),
)
