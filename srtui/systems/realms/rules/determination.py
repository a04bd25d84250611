"""Determination Dice: a reroll, after which either result may stand."""

from collections.abc import Callable
from functools import partial
from typing import Protocol, TypedDict, TypeVar

from srtui.commands import binding
from srtui.commands.grammar import Call
from srtui.engine.encounter import PARTY
from srtui.errors import Refusal
from srtui.mechanics import rerolls
from srtui.mechanics.rerolls import Spend
from srtui.systems.realms import terms
from srtui.systems.realms.rules.roll import Attempt, Roll
from srtui.systems.realms.state import Character, State, Step
from srtui.systems.realms.view import facts
from srtui.text.words import listed, plural


class Rerolls(TypedDict, total=False):
    reroll: list[Spend]
    keep: dict[str, int]
    """Which result each keeps, from 1."""


class Ranked(Protocol):
    @property
    def worth(self) -> tuple[int, ...]: ...


T = TypeVar("T", bound=Ranked)


def _check_dice(who: Character, spent: int) -> None:
    if spent > who.determination:
        had = "only " + terms.determination_dice(who.determination)
        had = had if who.determination else "no Determination Die"
        raise Refusal("no-determination", f"{who.name} had {had} when that was rolled.")


def spend(step: Step, who: Character, dice: int, kept: int, faces: list[list[int]]) -> None:
    _check_dice(who, dice)
    step.set(who, determination=who.determination - dice)
    step.tell(facts.Rerolled(who.mention, dice, kept + 1, who.determination, faces))


def determined(
    step: Step, who: Character, stage: str, throw: Callable[[str, bool], T], options: Rerolls
) -> tuple[list[T], int]:
    """The first result and one for each die spent; and which is kept, the best unless `keep` says."""
    if "reroll" not in options and "keep" not in options:
        return [throw(stage, False)], 0
    spent, keep = options.get("reroll", []).count(Spend(who.id)), options.get("keep", {}).get(who.id)
    _check_dice(who, spent)
    if keep and keep > spent + 1:
        raise Refusal("bad-number", f"{who.name} has {plural(spent + 1, 'result')} to choose from.")
    results = [throw(stage, False), *(throw(f"{stage}/reroll {n + 1}", True) for n in range(spent))]
    if not spent:
        return results, 0
    kept = keep - 1 if keep else max(range(len(results)), key=lambda at: results[at].worth)
    spend(step, who, spent, kept, [])
    return results, kept


def rolled(step: Step, attempt: Attempt, stage: str, options: Rerolls) -> tuple[list[Roll], int]:
    if attempt.takes_focus:
        step.set(attempt.who, focused=0)
    return determined(step, attempt.who, stage, partial(attempt.throw, step.dice), options)


def _choices_but(state: State, last: Call, name: str) -> list[Spend]:
    return [choice for choice in rerolls.made(last, "keep", state) if choice.payer != name]


def reroll(state: State, last: Call, who: Character | None = None) -> Call:
    if "reroll" not in last.command.options:
        whose = f" for {who.name}" if who else ""
        raise Refusal(
            "nothing-to-amend", f"The last roll was {last.command.name}, which threw no dice{whose}."
        )
    named, singles = rerolls.taking_part(last, state, "who"), binding.singles(last, state) or [last]
    rollers = [name for single in singles for name in rerolls.taking_part(single, state, "who", "onto")]
    if not who and len(named) > 1:
        raise Refusal("usage", f"Expected whose roll to make again: {listed(dict.fromkeys(rollers))}.")
    name = who.id if who else named[0]
    if name not in rollers:
        raise Refusal(
            "nothing-to-amend", f"The last roll was made by {listed(dict.fromkeys(rollers), 'and')}."
        )
    if rollers.count(name) > 1:
        raise Refusal("usage", f"That command made several rolls for {name}. Undo it, and give them singly.")
    spent = [*rerolls.made(last, "reroll", state), Spend(name)]
    return rerolls.spending(last, reroll=spent, keep=_choices_but(state, last, name))


def keep(state: State, last: Call, result: int, who: Character | None = None) -> Call:
    spent = [each.payer for each in rerolls.made(last, "reroll", state)]
    if not spent or (who and who.id not in spent):
        whose = who.name + " spent no" if who else "Nobody spent a"
        raise Refusal("nothing-to-amend", f"{whose} Determination Die on the last roll.")
    name = who.id if who else spent[-1]
    return rerolls.spending(last, keep=[*_choices_but(state, last, name), Spend(name, str(result))])


def award(step: Step, who: Character, count: int = 1, from_: Character | None = None) -> None:
    if from_:
        if from_ is who or not 0 < count <= from_.determination:
            raise Refusal("no-determination", f"{from_.name} can't hand {who.name} that many dice.")
        if who.determination + count > terms.MOST_DETERMINATION:
            raise Refusal("limit", f"{who.name} can hold no more than three Determination Dice.")
        step.set(from_, determination=from_.determination - count)
    before = who.determination
    if before + count < 0:
        raise Refusal("no-determination", f"{who.name} holds {before}, so can't give up {-count}.")
    step.set(who, determination=min(terms.MOST_DETERMINATION, before + count))
    giver = from_.mention if from_ else None
    step.tell(facts.Awarded(who.mention, who.determination - before, who.determination, giver))


def evening(step: Step) -> None:
    for who in step.state.combatants.values():
        step.set(who, determination=1 if who.side == PARTY and not who.sheet.owner else 0)
    step.tell(facts.EveningBegan())
