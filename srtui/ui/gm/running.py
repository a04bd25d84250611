"""Giving commands from the screen, and asking on the way for real dice and for reactions."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

from srtui.commands import binding
from srtui.commands.prompts import Ask, Choice, Prompt, numbered
from srtui.dice.source import DECLINED, Answers, NeedChoice, NeedFaces
from srtui.engine.encounter import PARTY, SIDES
from srtui.engine.state import AnyState
from srtui.errors import Refusal
from srtui.journal.journal import Moved
from srtui.table.fight import Outcome
from srtui.table.halting import Halted
from srtui.table.table import Table
from srtui.text.words import listed, spaced
from srtui.ui.gm.crossing import Crossing
from srtui.ui.prompts.modal import Modal
from srtui.ui.prompts.real_dice import RealDice
from srtui.ui.typing import Typing

Refused = Callable[[str, Refusal], None]


class Rolling(NamedTuple):
    sides: frozenset[str]
    """Those that throw real dice."""
    word: str
    """For the top line."""
    sentence: str
    first_only: bool = False


ROLLING = {
    "srtui": Rolling(frozenset(), "", "srtui rolls all the dice."),
    "party": Rolling(
        frozenset([PARTY]), "party rolls", "The party rolls its own dice. srtui rolls the rest."
    ),
    "table": Rolling(frozenset([*SIDES, ""]), "table rolls", "The table rolls all the dice."),
    "first": Rolling(
        frozenset([PARTY]),
        "party rolls first",
        "A player throws only the first d20s of a roll. srtui rolls the rest.",
        True,
    ),
}


class Asking(Protocol):
    """What a `Runner` needs of its screen."""

    modal: Modal | None
    line: Typing
    crossing: Crossing

    def ask(self, prompt: Prompt, finish: Callable[[str], None], back: Callable[[], None] | None) -> None: ...

    def follow(self, command: str, outcome: Outcome) -> None: ...


class Runner:
    def __init__(self, table: Table, screen: Asking, rollers: str) -> None:
        self._table, self._screen = table, screen
        self.rollers = table.journal.rollers or rollers
        table.rolling = self._answers()

    def _answers(self) -> Answers:
        rolling = ROLLING[self.rollers]
        return Answers(rolling.sides, first_only=rolling.first_only, asks=True)

    def choose_rollers(self, rollers: str = "") -> str:
        """By default, the next way of rolling. Returns what that means."""
        ways = list(ROLLING)
        rollers = rollers or ways[(ways.index(self.rollers) + 1) % len(ways)]
        self._table.journal.remember_rollers(rollers)
        self.rollers = rollers
        self._table.rolling = self._answers()
        if self._table.seats:
            self._table.seats.show()
        return ROLLING[self.rollers].sentence

    def give(self, command: str, refused: Refused | None = None) -> None:
        """With no `refused`, a refusal is raised, for the screen to show."""
        self._run(command, self._answers(), refused)

    def _run(
        self, command: str, answers: Answers, refused: Refused | None, dice: RealDice | None = None
    ) -> None:
        def again(asked: RealDice) -> None:
            self._run(command, asked.answers, refused, asked)

        try:
            self._screen.crossing.check(command)
            outcome = self._table.run(command, answers)
        except NeedFaces as need:
            self._set_its_stream_aside(answers)
            if dice:
                dice.ask(need)
            name_it = partial(_in_words, self._table.state)
            self._screen.modal = dice or RealDice(self._screen.line, name_it, answers, need, again)
        except NeedChoice as choice:
            self._set_its_stream_aside(answers)
            stage = choice.stage

            def chosen(reaction: str) -> None:
                answers.chosen[stage] = reaction
                self._run(command, answers, refused, dice)

            self._screen.ask(_offer(choice), chosen, dice.step_back if dice else None)
        except Moved:
            raise
        except Refusal as refusal:
            if not refused:
                raise
            refused(command.strip(), refusal)
        else:
            self._screen.follow(command, outcome)

    def _set_its_stream_aside(self, answers: Answers) -> None:
        """A seat may roll while the GM is asked, which mustn't change what srtui has rolled so far."""
        if (seats := self._table.seats) and answers.draw is None:
            draw = self._table.journal.draws
            seats.pending.save(seats.pending.ledger, drew=True)
            answers.draw = draw


def _in_words(state: AnyState, need: NeedFaces) -> str:
    """What the dice are for, such as "attack · Hask → Goblin · axe". Of a `grant`, it is what was granted."""
    if not isinstance(need, Halted):
        return "real dice"
    call = need.call
    doers = call.words.get("who", "").split(",")
    named = [state.combatants[name] for name in binding.named(call) if name in state.combatants]
    ends = ([who.name for who in named if (who.id in doers) == doing] for doing in (True, False))
    parts = [
        "the turn passes" if call.command.name == "next" else spaced(call.command.name),
        " → ".join(listed(names, "and", most=3) for names in ends if names),
        spaced(call.options.get("with", "")),
    ]
    return " · ".join(filter(None, parts))


def _offer(need: NeedChoice) -> Prompt:
    choices = numbered(Choice(value, label) for value, label in need.options.items())
    return (yield Ask(str(need), [Choice(DECLINED, "no reaction", key="0"), *choices], DECLINED))
