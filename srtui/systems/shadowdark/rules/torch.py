"""The one light timer that a party has. It burns in real time or by rounds, and as game time passes."""

from typing import Literal, get_args

from srtui.engine.encounter import PARTY
from srtui.engine.state import UP
from srtui.errors import Refusal
from srtui.mechanics.effects import triggers
from srtui.mechanics.effects.effect import Item, Special
from srtui.mechanics.effects.facts import Reminded
from srtui.mechanics.real_time import Countdown
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.state import Character, State, Step, Torch
from srtui.systems.shadowdark.view.crawl_facts import (
    DARKNESS,
    GONE_OUT,
    TorchDied,
    TorchLit,
    TorchPutOut,
    TorchSet,
)

Deed = Literal["light", "pause", "resume", "set", "out"]
DEEDS: tuple[Deed, ...] = get_args(Deed)


def countdown(state: State) -> Countdown:
    running = state.torch_burns and state.rules.torch == "real-time"
    return Countdown(terms.minutes(state.light_left), running, f"{GONE_OUT} {DARKNESS}" if state.dark else "")


def _in_pack(who: Character) -> str | None:
    return next((item for item in terms.TORCHES if who.holds(item)), None)


def carried(who: Character) -> int:
    return sum(map(who.holds, terms.TORCHES))


def bearers(state: State) -> list[Character]:
    """Those who could light one of their own, the best supplied first."""
    able = (who for who in state.side(PARTY) if who.status == UP and who.visible and carried(who))
    return sorted(able, key=lambda who: -carried(who))


def rides_along(state: State) -> bool:
    return state.light_left > terms.GUTTERING


def _set(step: Step, left: int, paused: bool = False) -> None:
    step.set(step.state, torch=Torch(left, None if paused or not left else step.state.real_seconds))


def _light(step: Step, by: Character | None, fresh: bool | None) -> None:
    state = step.state
    by = by or next(iter(bearers(state)), None)
    if by and (item := _in_pack(by)):
        triggers.count_item(step, by, item, -1)
        spare: int | None = carried(by)
    else:
        spare = None
    fresh = not state.light_left or (not rides_along(state) if fresh is None else fresh)
    _set(step, terms.TORCH_SECONDS if fresh else state.light_left)
    listed = any(item in state.items_of(who) for who in state.side(PARTY) for item in terms.TORCHES)
    bearer = by.mention if by else None
    step.tell(TorchLit(bearer, state.light_in_words, not fresh, spare, unpaid=listed and spare is None))


def is_torch(special: Special) -> bool:
    """One that the file gives effects or uses of its own does what the file says."""
    return (
        isinstance(special, Item) and special.id in terms.TORCHES and special.used_up and not special.effects
    )


def use(step: Step, who: Character, item: Special) -> None:
    _light(step, who, None)
    if item.text:
        step.tell(Reminded(who.mention, item.name, item.text))


def torch(
    step: Step,
    deed: Deed = "light",
    left: int | None = None,
    by: Character | None = None,
    fresh: bool | None = None,
) -> None:
    """The command."""
    state = step.state
    if (left is not None) != (deed == "set"):
        raise Refusal("usage", 'A length goes with set, and only with set, as in "torch set 20m".')
    if deed != "light" and (by or fresh is not None):
        raise Refusal("usage", "by= and fresh= are only for lighting a torch.")
    if deed == "light":
        _light(step, by, fresh)
    elif left is not None:
        _set(step, left, state.torch_paused)
        step.tell(TorchSet(state.light_in_words, state.torch_paused))
    elif deed == "out" and state.torch:
        step.set(state, torch=None)
        step.tell(TorchPutOut())
    elif not state.light_left:
        raise Refusal("nothing-to-do", "No torch is lit.")
    elif state.torch_paused == (deed == "pause"):
        raise Refusal("nothing-to-do", f"The torch is {'paused' if deed == 'pause' else 'burning'} already.")
    else:
        _set(step, state.light_left, paused=deed == "pause")
        step.tell(TorchSet(state.light_in_words, state.torch_paused))


def burn(step: Step, seconds: int) -> None:
    """Game time passes."""
    if step.state.torch_burns:
        _set(step, max(0, step.state.light_left - seconds))
        if step.state.dark:
            step.tell(TorchDied())


def burn_a_round(step: Step) -> None:
    """In real time, the round has burned it while it was played."""
    if step.state.rules.torch == "rounds":
        burn(step, terms.ROUND_SECONDS)


def note_if_burned_out(step: Step) -> None:
    state = step.state
    if state.torch and state.torch.left and state.dark:
        _set(step, 0)
        step.tell(TorchDied())
