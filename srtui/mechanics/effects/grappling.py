"""A grapple: one contest, by the game's own roll, after which the condition is tied to the grappler."""

from functools import partial

from srtui.commands import arguments
from srtui.commands.actions import Action, out_of_action, target_choice, targets_for
from srtui.commands.arguments import SUBJECT
from srtui.commands.grammar import Command, Param, Result
from srtui.commands.prompts import Ask, Choice, Prompt, Selection
from srtui.commands.seating import SeatAction, faces_foes
from srtui.engine import conditions, roster
from srtui.engine.events import Fact
from srtui.engine.state import UP
from srtui.errors import Refusal
from srtui.mechanics.effects.state import AnyEffectState, EffectCombatant, EffectStep
from srtui.text.display import Odds
from srtui.text.phrases import Mention, Phrase, Span, chance_bar, chance_of

GRAPPLED = "grappled"


class Grappled(Fact, kind="effects.grapple", follows=True, outcome=True):
    who: Mention
    other: Mention
    won: bool
    escaping: bool

    def sentence(self) -> Phrase:
        if self.escaping:
            return [
                self.who,
                Span(" breaks free of ", "good") if self.won else " is still held by ",
                self.other,
                ".",
            ]
        return [self.who, Span(" grapples ", "warn") if self.won else " fails to grapple ", self.other, "."]


def _check(state: AnyEffectState, who: EffectCombatant, target: EffectCombatant) -> None:
    roster.check_action(state, who, [target])
    if who is target or who.status != UP or target.status != UP:
        raise Refusal("cannot-act", "A grapple takes two who are both up.")
    if GRAPPLED in target.sheet.immune:
        raise Refusal("nothing-to-do", f"{target.name} can't be grappled.")


def grapple(step: EffectStep, who: EffectCombatant, target: EffectCombatant) -> Result:
    _check(step.state, who, target)
    roster.take_action(step, who, [target])
    won = step.state.system.contest(step, who, target, escaping=False)
    step.tell(Grappled(who.mention, target.mention, won, escaping=False))
    if won:
        conditions.afflict(step, target, GRAPPLED, quietly=True, by=who)
    return {"success": won}


def _grappler(state: AnyEffectState, who: EffectCombatant) -> EffectCombatant | None:
    return next(
        (state.combatants[held.by] for held in who.afflictions if held.name == GRAPPLED and held.by), None
    )


def _held_by(state: AnyEffectState, who: EffectCombatant) -> EffectCombatant:
    if not (grappler := _grappler(state, who)):
        raise Refusal("nothing-to-do", f"Nobody is grappling {who.name}.")
    return grappler


def escape(step: EffectStep, who: EffectCombatant) -> Result:
    grappler = _held_by(step.state, who)
    won = step.state.system.contest(step, who, grappler, escaping=True)
    step.tell(Grappled(who.mention, grappler.mention, won, escaping=True))
    if won:
        conditions.lift(step, who, lambda held: held.by == grappler.id)
    return {"success": won}


def _odds(what: str, chance: float) -> Odds:
    return Odds({"success": chance}, [chance_bar(what, chance)], chance_of("success", chance, "strong"))


def grapple_odds(state: AnyEffectState, who: EffectCombatant, target: EffectCombatant) -> Odds:
    _check(state, who, target)
    return _odds(
        f"{who.name} grapples {target.name}", state.system.contest_chance(state, who, target, escaping=False)
    )


def escape_odds(state: AnyEffectState, who: EffectCombatant) -> Odds:
    return _odds(
        f"{who.name} breaks free",
        state.system.contest_chance(state, who, _held_by(state, who), escaping=True),
    )


def _prompt(selection: Selection[AnyEffectState, EffectCombatant]) -> Prompt:
    who = selection.actors()[0]
    targets, suggested = targets_for(selection, who)
    choices = [target_choice(one, partial(selection.brief, f"grapple {who.id} {one.id}")) for one in targets]
    if grappler := _grappler(selection.state, who):
        choices.insert(
            0, Choice("", f"escape {grappler.name}", partial(selection.brief, f"escape {who.id}"), "0")
        )
    heading = f"{who.name} grapples{out_of_action(selection.state, [who])}"
    target = yield Ask(heading, choices, "" if grappler else suggested)
    return f"grapple {who.id} {target}" if target else f"escape {who.id}"


GRAPPLING_COMMANDS = (
    Command(
        "grapple",
        "Roll the game's contest. On a win, the target is grappled until either is down or gone.",
        grapple,
        (SUBJECT, Param("target", arguments.ONE, label="TARGET")),
        odds=grapple_odds,
    ),
    Command("escape", "Roll the contest to break a grapple.", escape, (SUBJECT,), odds=escape_odds),
)
GRAPPLE_ACTION = Action(
    "grapple", "G", "grapple", "The active combatant grapples, or tries to escape", _prompt
)


def _seen_holding(state: AnyEffectState, who: EffectCombatant) -> bool:
    grappler = _grappler(state, who)
    return bool(grappler and grappler.visible)


def _may_grapple(state: AnyEffectState, who: EffectCombatant) -> bool:
    return who.status == UP and faces_foes(state, who) and not _seen_holding(state, who)


GRAPPLING = (
    SeatAction("grapple", "G", "Grapple", _prompt, _may_grapple, own_turn=True),
    SeatAction("escape", "G", "Escape the grapple", "escape {}", _seen_holding, own_turn=True),
)
