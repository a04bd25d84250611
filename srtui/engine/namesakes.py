"""On coming back to a scene: someone who joined the party elsewhere may have an id that it knows."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from srtui.engine import sightings
from srtui.engine.state import Affliction, Combatant, Turn
from srtui.engine.step import AnyStep


def seat_apart(step: AnyStep, others: Sequence[Combatant], newcomers: Collection[str]) -> None:
    """Seat those who were left here. One whose id is taken gets another, and all that names it follows."""
    state = step.state
    taken, ids = {*state.combatants, *(who.id for who in others)}, {}
    for who in others:
        if who.id in state.combatants:
            number = next(n for n in range(2, len(taken) + 3) if f"{who.id}-{n}" not in taken)
            ids[who.id] = f"{who.id}-{number}"
            who.former_id = who.former_id or who.id
            who.id, who.name = ids[who.id], f"{who.name} {number}"
            taken.add(who.id)
        step.seat(who)
    if ids:
        _follow(step, ids)
        state.system.ids_changed(step, others, ids)
    # The removed leave their turns behind.
    step.set(state, turns=tuple(turn for turn in state.turns if turn.who not in newcomers))


def name_apart(step: AnyStep, others: Sequence[Combatant]) -> None:
    """Players need two names for the two as well."""
    for who in others:
        namesake = step.state.combatants.get(who.former_id)
        if namesake and who.seen_as and who.seen_as == namesake.seen_as:
            sightings.rename(step, who)


def _follow(step: AnyStep, ids: Mapping[str, str]) -> None:
    def turn(old: Turn) -> Turn:
        return replace(old, who=ids.get(old.who, old.who))

    def tied(held: Affliction) -> Affliction:
        return replace(held, until=ids.get(held.until or "", held.until), by=ids.get(held.by or "", held.by))

    state = step.state
    step.set(
        state,
        turns=tuple(map(turn, state.turns)),
        turn=turn(state.turn) if state.turn else None,
        interruptions=tuple(map(turn, state.interruptions)),
    )
    for who in state.combatants.values():
        step.set(
            who,
            held=turn(who.held) if who.held else None,
            afflictions=tuple(map(tied, who.afflictions)),
            last_target=ids.get(who.last_target, who.last_target),
        )
