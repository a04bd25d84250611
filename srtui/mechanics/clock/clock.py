"""The one clock that runs through rounds and free time."""

from dataclasses import dataclass, replace
from typing import ClassVar, TypeVar

from srtui.commands.grammar import Args, WordType
from srtui.engine import conditions
from srtui.engine.events import Fact
from srtui.engine.sheet import Rulebook
from srtui.engine.state import Affliction, Combatant, State, derived
from srtui.engine.step import Step
from srtui.errors import Refusal
from srtui.mechanics.clock import times
from srtui.mechanics.parts import part
from srtui.text.phrases import Phrase, Span
from srtui.text.words import quoted

C = TypeVar("C", bound=Combatant, covariant=True)


@dataclass(frozen=True)
class Start:
    mode: str = "tactical"
    day: int = 1
    time: str = times.MORNING


@dataclass(kw_only=True)
class ClockRulebook(Rulebook):
    start: Start | None = None


@part
class ClockState(State[C]):
    round_seconds: ClassVar[int]
    seconds: int = 0
    """The game time that has passed."""
    taking: int = 0
    """The seconds that the command under way takes. They pass once it has made all its rolls."""
    rules: ClockRulebook = derived()

    @property
    def now(self) -> int:
        """In seconds, from midnight before day 1."""
        start = self.rules.start or Start()
        return (start.day - 1) * times.DAY + (times.of_day(start.time) or 0) + self.seconds


ClockStep = Step[ClockState[Combatant]]


def count_round(step: ClockStep) -> None:
    step.set(step.state, seconds=step.state.seconds + step.state.round_seconds)


def in_rounds(state: ClockState[Combatant]) -> str:
    """The top line while rounds are counted. A lone fight has no use for the time of day."""
    dated = state.rules.start or state.seconds > state.round_seconds * (state.round - 1)
    return f"{times.stamp(state.now)} · Round {state.round}" if dated else f"Round {state.round}"


def advance(step: ClockStep, seconds: int) -> None:
    """Move the clock on. Conditions run down as if each round that fits held one turn."""
    state, rounds = step.state, seconds // step.state.round_seconds
    step.set(state, seconds=state.seconds + seconds)

    def over(held: Affliction) -> bool:
        left = held.turns or (held.ends[0] - state.round if held.ends else 0)
        return not held.lasting and left <= rounds

    def older(held: Affliction) -> Affliction:
        ends = (held.ends[0] - rounds, *held.ends[1:]) if held.ends else None
        return replace(held, turns=held.turns - rounds if held.turns else None, ends=ends)

    for who in state.combatants.values():
        conditions.lift(step, who, over)
        step.set(who, afflictions=tuple(map(older, who.afflictions)))


def take(step: ClockStep, seconds: int) -> None:
    """The command under way takes this long, however many roll in it. Rounds keep their own time."""
    if seconds and not step.state.running:
        step.set(step.state, taking=seconds)
        step.unsettled = True


def settle(step: ClockStep) -> None:
    if seconds := step.state.taking:
        step.set(step.state, taking=0)
        advance(step, seconds)
        step.tell(TimePassed(step.state.now))


def _time(word: str, state: ClockState[Combatant], args: Args) -> int:
    if (hour := times.of_day(word)) is not None:
        return (hour - state.now) % times.DAY or times.DAY
    if not (seconds := times.length(word)):
        raise Refusal(
            "usage", f"Expected a length such as 10m, 2h or 3d, or a time such as 18:30, not {quoted(word)}."
        )
    return seconds


TIME = WordType("TIME", _time, lambda state, args: ("10m", "1h", "8h", "1d"))


class TimePassed(Fact, kind="shadowrealms.time"):
    now: int

    def sentence(self) -> Phrase:
        return [Span(f"{times.stamp(self.now)}.", "accent")]
