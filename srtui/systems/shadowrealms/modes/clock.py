"""The mode of play, and the one clock that runs through all three."""

from dataclasses import replace

from srtui.errors import Refusal
from srtui.fight import conditions, turns
from srtui.fight.grammar import Args, Kind
from srtui.fight.state import Affliction
from srtui.systems.shadowrealms import phases
from srtui.systems.shadowrealms.modes import times
from srtui.systems.shadowrealms.modes.facts import ModeChanged, TimePassed
from srtui.systems.shadowrealms.state import Scene, Step
from srtui.words import quoted

NARRATIVE, STRATEGIC, TACTICAL = MODES = ("narrative", "strategic", "tactical")


def mode(scene: Scene) -> str:
    return TACTICAL if scene.running else STRATEGIC if scene.strategic else NARRATIVE


def now(scene: Scene) -> int:
    """In seconds, from midnight before day 1."""
    start = scene.rules.book.get("start", {})
    began: int = (start.get("day", 1) - 1) * times.DAY + (times.of_day(start.get("time", times.MORNING)) or 0)
    return began + scene.seconds


def reading(scene: Scene) -> str:
    if not scene.running:
        return f"{mode(scene).title()} · {times.stamp(now(scene))}"
    # A lone fight has no use for the time of day.
    dated = "start" in scene.rules.book or scene.seconds > times.ROUND * (scene.round - 1)
    return f"{times.stamp(now(scene))} · Round {scene.round}" if dated else f"Round {scene.round}"


def report(scene: Scene) -> dict[str, object]:
    return {"mode": mode(scene), "day": times.day(now(scene)), "time": times.hour(now(scene))}


def begin(step: Step) -> None:
    first = step.state.rules.book.get("start", {}).get("mode", TACTICAL)
    if first == TACTICAL:
        turns.start_rounds(step)
    else:
        step.set(step.state, strategic=first == STRATEGIC)
        step.tell(TimePassed(now(step.state)))


def count_round(step: Step) -> None:
    step.set(step.state, seconds=step.state.seconds + times.ROUND)


def set_mode(step: Step, wanted: str) -> None:
    scene = step.state
    if wanted == mode(scene):
        raise Refusal("nothing-to-do", f"This is {wanted} play already.")
    if scene.running:
        turns.stop_rounds(step)
        phases.free_surges(step)
        count_round(step)
    step.tell(ModeChanged(wanted))
    step.set(scene, strategic=wanted == STRATEGIC)
    if wanted == TACTICAL:
        turns.start_rounds(step)


def check_free(scene: Scene) -> None:
    if scene.running:
        raise Refusal(
            "wrong-mode", 'Rounds are being counted. "mode narrative" or "mode strategic" ends them.'
        )


def pass_time(step: Step, seconds: int) -> None:
    check_free(step.state)
    advance(step, seconds)
    step.tell(TimePassed(now(step.state)))


def advance(step: Step, seconds: int) -> None:
    """Move the clock on. Conditions run down as if each round that fits held one turn."""
    scene, rounds = step.state, seconds // times.ROUND
    step.set(scene, seconds=scene.seconds + seconds)

    def over(held: Affliction) -> bool:
        left = held.turns or (held.ends[0] - scene.round if held.ends else 0)
        return not held.lasting and left <= rounds

    def older(held: Affliction) -> Affliction:
        ends = (held.ends[0] - rounds, *held.ends[1:]) if held.ends else None
        return replace(held, turns=held.turns - rounds if held.turns else None, ends=ends)

    for who in scene.combatants.values():
        conditions.lift(step, who, over)
        step.set(who, afflictions=tuple(map(older, who.afflictions)))


def _time(word: str, scene: Scene, args: Args) -> int:
    if (hour := times.of_day(word)) is not None:
        return (hour - now(scene)) % times.DAY or times.DAY
    if not (seconds := times.length(word)):
        raise Refusal(
            "usage", f"Expected a length such as 10m, 2h or 3d, or a time such as 18:30, not {quoted(word)}."
        )
    return seconds


TIME = Kind("TIME", _time, lambda scene, args: ("10m", "1h", "8h", "1d"))
