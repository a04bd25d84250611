"""The commands and keys for modes and time."""

from srtui.commands.actions import Action
from srtui.commands.grammar import Args, Command, Param, WordType
from srtui.commands.prompts import Ask, Choice, Prompt, Selection
from srtui.errors import Refusal
from srtui.mechanics.clock import modes, times
from srtui.mechanics.clock.state import NARRATIVE, TACTICAL, AnyClockState
from srtui.mechanics.effects.state import EffectCombatant
from srtui.text.phrases import dim
from srtui.text.words import pick, quoted

ClockSelection = Selection[AnyClockState, EffectCombatant]


def _time(word: str, state: AnyClockState, args: Args) -> int:
    if (hour := times.of_day(word)) is not None:
        return (hour - state.now) % times.DAY or times.DAY
    if not (seconds := times.length(word)):
        raise Refusal(
            "usage", f"Expected a length such as 10m, 2h or 3d, or a time such as 18:30, not {quoted(word)}."
        )
    return seconds


_TIME = WordType("TIME", _time, lambda state, args: ("10m", "1h", "8h", "1d"))
_MODE = WordType(
    "MODE",
    lambda word, state, args: pick(word, state.system.modes, "mode"),
    lambda state, args: state.system.modes,
)

CLOCK_COMMANDS = (
    Command(
        "mode",
        "Go to narrative or tactical play, or in ShadowRealms strategic. Only tactical play has rounds.",
        modes.set_mode,
        (Param("wanted", _MODE),),
        example="mode narrative",
    ),
    Command(
        "time",
        "Outside of rounds, let time pass: a length such as 10m, 2h or 3d, or up to a time such as 18:30.",
        modes.pass_time,
        (Param("seconds", _TIME, takes="words"),),
    ),
    Command("aftermath", "Call the fighting over. Rounds stop, and play goes on.", modes.aftermath),
)


def at_leisure(state: AnyClockState) -> bool:
    return not state.running


def _mode_prompt(selection: ClockSelection) -> Prompt:
    system = selection.state.system
    now = system.mode(selection.state)
    choices = [Choice(mode, mode, dim(means), mode[0]) for mode, means in system.modes.items() if mode != now]
    mode = yield Ask(f"From {now} play to", choices, NARRATIVE if now == TACTICAL else TACTICAL)
    return f"mode {mode}"


def _time_prompt(selection: ClockSelection) -> Prompt:
    modes.check_free(selection.state)
    title = f"It is {times.hour(selection.state.now)}. Let time pass"
    time = yield Ask(title, free=True, hint="such as 10m, 2h, or 18:30")
    return f"time {time}"


def clock_actions(mode_key: str = "P", time_key: str = "C") -> tuple[Action, ...]:
    """A game lists these among its own, since some games have a use for the usual keys."""
    return (
        Action(
            "mode",
            mode_key,
            "mode",
            "Change the mode of play, to start or stop rounds",
            _mode_prompt,
            8,
            at_leisure,
        ),
        Action("time", time_key, "clock", "Let time pass, outside of rounds", _time_prompt),
    )
