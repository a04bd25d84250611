"""Luck tokens. Spending one gives the last command again with `luck=`, which pays and throws a stage anew."""

from collections.abc import Sequence

from srtui.commands import arguments, binding
from srtui.commands.grammar import Args, Call, WordType
from srtui.errors import Refusal
from srtui.mechanics import rerolls
from srtui.mechanics.rerolls import Spend
from srtui.systems.shadowdark.state import Character, State, Step
from srtui.systems.shadowdark.view.facts import LuckGained, LuckSpent
from srtui.text.words import pick

ROLLS = {
    "d20": "d20",
    "damage": "damage dice",
    "d100": "d100",
    "check": "check against an effect",
    "mishap": "mishap",
}
"""What a token can throw again, and the words for it."""


def _tokens(text: str, state: State, args: Args) -> list[Spend]:
    return [each._replace(what=pick(each.what or "d20", ROLLS, "roll")) for each in rerolls.read(text, state)]


TOKENS = WordType(
    "WHO", _tokens, arguments.ONE.suggest, vet=rerolls.vetting(members=("who", "target", "targets"))
)


ROLL = arguments.one_of("ROLL", "roll", ROLLS)


def pay(step: Step, who: Character, replaced: Sequence[int] = ()) -> None:
    """`replaced` has the faces thrown away, where the roll's own fact can't tell of them."""
    if not who.luck:
        raise Refusal("no-luck", f'{who.name} has no luck token. "award {who.id}" gives one.')
    step.set(who, luck=who.luck - 1)
    step.tell(LuckSpent(who.mention, who.luck, list(replaced)))


class Luck:
    """The tokens spent on one attack, check or spell."""

    def __init__(self, step: Step, tokens: Sequence[Spend], *involved: Character | None) -> None:
        self._unused = [token for token in tokens if token.is_for(*involved)] if tokens else []
        self._latest = self._unused[-1:]
        for token in self._unused:
            pay(step, step.state.combatants[token.payer])

    def stages(self, roll: str, stage: str) -> list[str]:
        """The stage, and one more for each token that was spent on it."""
        if not self._unused:
            return [stage]
        count = sum(token.what == roll for token in self._unused)
        self._unused = [token for token in self._unused if token.what != roll]
        return [stage, *(f"{stage}, luck {n + 1}" for n in range(count))]

    def refuse_if_unused(self) -> None:
        """An earlier token is simply lost if a later one did away with its roll."""
        for token in self._latest:
            if token in self._unused:
                raise Refusal(
                    "nothing-to-do", f"That roll has no {ROLLS[token.what]} for luck to throw again."
                )


def _member(state: State, last: Call, who: Character) -> str:
    """Whose part of a command on a group is meant."""
    singles = binding.singles(last, state) or []
    if len(singles) < 2:
        return ""
    parts = (rerolls.taking_part(single, state, "who", "target", "targets") for single in singles)
    if sum(who.id in part for part in parts) != 1:
        raise Refusal("usage", "The last command rolled for several. Say whose roll it is with for=WHO.")
    return who.id


def spend(
    state: State, last: Call, /, who: Character, roll: str | None = None, for_: Character | None = None
) -> Call:
    if "luck" not in last.command.options:
        raise Refusal(
            "nothing-to-do", f"The last roll was {last.command.name}, which luck can't throw again."
        )
    member = _member(state, last, for_ or who) or (for_.id if for_ else "")
    return rerolls.spending(
        last, luck=[*rerolls.made(last, "luck", state), Spend(who.id, roll or "d20", member)]
    )


def award(step: Step, who: Character, tokens: int = 1) -> None:
    step.set(who, luck=who.luck + tokens)
    step.tell(LuckGained(who.mention, tokens, who.luck))
