"""Spending something, such as Luck, to have a roll made again or changed.

The command that spends only adds an option to the last roll, which is then given again with the dice that it
had. That roll pays, and throws a new stage for each reroll. So undo and `amend` need know nothing of it.

Such an option is a list with commas, of `PAYER[:WHAT[:MEMBER]]` or `PAYER/MEMBER:WHAT`.

For dice that no such option reaches, such as an amount or a loss as a turn begins, a `Reworking` game notes
what is spent among the move's `calls`, and the move is given again. Either its rule reads the note, with
`Dice.called`; or the note is a `Rethrow`, and one stage's faces come from another throw unknown to the rule.
"""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol, runtime_checkable

from srtui.commands import arguments
from srtui.commands.grammar import Call
from srtui.dice.source import Answers, Roller, Say, TableDice
from srtui.engine.events import Move
from srtui.engine.state import AnyState, Combatant, S_contra
from srtui.engine.step import AnyStep, Step
from srtui.errors import Refusal


class Spend(NamedTuple):
    payer: str
    """An id, or "" for whoever rolls."""
    what: str = ""
    member: str = ""
    """In a command that rolls for several, the id of the one whose part is meant."""

    def __str__(self) -> str:
        return ":".join(self).strip(":")

    def is_for(self, *involved: Combatant | None) -> bool:
        return not self.member or any(who and who.id == self.member for who in involved)


def read(text: str, state: AnyState, payer_optional: bool = False) -> list[Spend]:
    """With `payer_optional`, a lone word is what is spent, as in `luck=2`."""

    def id_of(name: str) -> str:
        return arguments.ONE.read(name, state, {}).id

    spends = []
    for entry in text.split(","):
        if payer_optional and ":" not in entry:
            spends.append(Spend("", entry))
        else:
            names, _, rest = entry.partition(":")
            (payer, _, target), (what, _, member) = names.partition("/"), rest.partition(":")
            spends.append(Spend(id_of(payer), what, id_of(member or target) if member or target else ""))
    return spends


def vetting(
    payers: Sequence[str] = (), members: Sequence[str] = (), payer_optional: bool = False
) -> Callable[[str, Call, AnyState], None]:
    """A `WordType.vet`. Payers and members must be among those whom the call gives for these parameters."""

    def vet(text: str, call: Call, state: AnyState) -> None:
        for spend in read(text, state, payer_optional):
            for name, roles in ((spend.payer, payers), (spend.member, members)):
                if name and roles and name not in taking_part(call, state, *roles):
                    who = state.combatants[name]
                    raise Refusal("usage", f"{who.name} has no such part in this {call.command.name}.")

    return vet


def taking_part(call: Call, state: AnyState, *roles: str) -> list[str]:
    given = {**call.options, **call.words}
    return [who.id for role in roles if role in given for who in arguments.members(given[role], state)]


def made(last: Call, option: str, state: AnyState) -> list[Spend]:
    """What has been spent on a roll already."""
    return read(last.options[option], state) if option in last.options else []


def spending(last: Call, **options: Sequence[Spend]) -> Call:
    return last.but(**{option: ",".join(map(str, spends)) or None for option, spends in options.items()})


_AGAIN = "again:"


class Rethrow(NamedTuple):
    """It is saved among its move's `calls`, so it stands whenever the move is given again."""

    stage: str
    """With its scope."""
    payers: tuple[str, ...] = ()
    """An id for each throw after the first."""
    kept: int = 0
    """Which throw stands, from 0."""

    @property
    def saved_as(self) -> str:
        return f"{_AGAIN}{self.stage}:{','.join(self.payers)}"

    def stage_of(self, throw: int) -> str:
        return f"{self.stage}/{_AGAIN}{throw}" if throw else self.stage


@runtime_checkable
class Seeking(Protocol[S_contra]):
    """A game that tells for itself which recent move a revising command is for."""

    @abstractmethod
    def is_meant(self, state: S_contra, call: Call, move: Move, latest: bool) -> bool:
        """It is `latest` if nothing has been rolled since."""


@runtime_checkable
class Reworking(Protocol[S_contra]):
    """A game in which something can be spent on dice that no option reaches."""

    @abstractmethod
    def reworked(self, state: S_contra, call: Call, move: Move) -> Move | None:
        """The move with new `calls`, if a revising command is for such dice of it. The latest comes first."""

    def is_own_roll(self, state: S_contra, call: Call, move: Move, who: Combatant) -> bool:
        return who.id in move.rollers and (move.rolled or reworked(state, call, move) is not None)

    def rethrown(self, step: Step[S_contra], rethrow: Rethrow, faces: list[list[int]]) -> None:
        """Take the price, once the command is over. `faces` has those of each throw."""
        return


def reworked(state: AnyState, call: Call, move: Move) -> Move | None:
    # The fight's opening has no line, so it can't be given again.
    if move.faces and move.line and isinstance(state.system, Reworking):
        return state.system.reworked(state, call, move)
    return None


def is_own_roll(state: AnyState, call: Call, move: Move, who: Combatant) -> bool:
    if isinstance(state.system, Reworking):
        return state.system.is_own_roll(state, call, move, who)
    return who.id in move.rollers and move.rolled


def _stage(key: str) -> str:
    """A key of `Move.faces` ends with the kind of die."""
    return key.rpartition("/")[0]


def rethrows(move: Move) -> dict[str, Rethrow]:
    """By stage."""
    found = {}
    for key, kept in move.calls.items():
        if key.startswith(_AGAIN):
            _, stage, payers = key.split(":")
            found[stage] = Rethrow(stage, tuple(payers.split(",")), kept)
    return found


def stages(move: Move) -> list[str]:
    """Those for which it threw dice, without their later throws."""
    return list(dict.fromkeys(_stage(key) for key in move.faces if _AGAIN not in key))


def with_rethrow(move: Move, rethrow: Rethrow) -> Move:
    old = rethrows(move).get(rethrow.stage, rethrow).saved_as
    calls = {key: n for key, n in move.calls.items() if key != old}
    return replace(move, calls=calls | {rethrow.saved_as: rethrow.kept})


def thrown_again(move: Move, stage: str, payer: str) -> Move:
    """With one more throw of the stage, which stands."""
    payers = (*rethrows(move).get(stage, Rethrow(stage)).payers, payer)
    return with_rethrow(move, Rethrow(stage, payers, len(payers)))


class RethrownDice(TableDice):
    """A command's dice, after those of the `earlier` move. A stage that was rethrown takes the kept throw."""

    def __init__(
        self,
        seed: str,
        answers: Answers,
        typed: Sequence[int],
        earlier: Move | None,
        label: str,
        paired: bool,
    ) -> None:
        kept, calls = (earlier.faces, earlier.calls) if earlier else ({}, {})
        super().__init__(seed, answers, typed, kept, calls, label, paired)
        self._rethrows = rethrows(earlier) if earlier else {}

    def roll(
        self, stage: str, count: int, sides: int, by: Roller | None = None, say: Say = "", calls: bool = False
    ) -> list[int]:
        if rethrow := self._rethrows.get(self.scope + stage):
            self.calls[rethrow.saved_as] = rethrow.kept
            stage = rethrow.stage_of(rethrow.kept).removeprefix(self.scope)
        return super().roll(stage, count, sides, by, say, calls)

    def settle(self, step: AnyStep) -> None:
        """Remember the throws that were passed over, and have each rethrow paid for if its stage came."""
        system = step.state.system
        for rethrow in self._rethrows.values():
            if rethrow.saved_as in self.calls and isinstance(system, Reworking):
                throws = [rethrow.stage_of(throw) for throw in range(len(rethrow.payers) + 1)]
                earlier = {key: list(faces) for key, faces in self._kept.items() if _stage(key) in throws}
                self.faces = earlier | self.faces
                system.rethrown(step, rethrow, [self._faces_of(stage) for stage in throws])

    def _faces_of(self, stage: str) -> list[int]:
        return [face for key, faces in self.faces.items() if _stage(key) == stage for face in faces]
