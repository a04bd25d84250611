"""Rolled initiative, and one turn a round in its order.

Nobody out of sight changes the dice or the order of those in sight. Those in sight line up at the even
places of the round; the hidden, the absent and latecomers take the odd places between them.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from srtui.commands.grammar import Result
from srtui.engine import turns
from srtui.engine.encounter import PARTY
from srtui.engine.state import AWAY, UP, WAITING, Turn
from srtui.mechanics.health.facts import InitiativeRoll, InitiativeRolled
from srtui.mechanics.health.state import AnyHealthState, HealthCombatant, HealthStep
from srtui.text.phrases import total

Group = list[HealthCombatant]
Key = tuple[int, ...]
_END_OF_ROUND = (2**31,)


def _here(state: AnyHealthState) -> Group:
    return [who for who in state.combatants.values() if who.status != WAITING]


def _is_out(state: AnyHealthState, who: HealthCombatant) -> bool:
    """It has a figure in case it comes back. Its roll speaks for no side, or it would tell of the unseen."""
    return who.status != UP and not state.system.takes_turns(who) and not (who.side == PARTY and who.present)


def _sharing(state: AnyHealthState, who: HealthCombatant) -> Group:
    """Those in sight who share its roll. A figure that a stat block fixes is shared with nobody."""
    group = state.system.initiative_group
    if not (name := group(state, who)) or who.sheet.initiative is not None:
        return []
    rolling = (other for other in _here(state) if other.visible and other.sheet.initiative is None)
    return [other for other in rolling if group(state, other) == name]


def _roll(
    step: HealthStep, who: HealthCombatant, throw: Callable[[str], int], mod: int = 0
) -> tuple[InitiativeRoll, Group]:
    """Roll for it and for those who share its roll, with the best of their bonuses."""
    state = step.state
    sharing = [one for one in _sharing(state, who) if not _is_out(state, one)] if who.visible else []
    name = state.system.initiative_group(state, who) if sharing else ""
    bonus = state.system.initiative_bonus
    best = max([bonus(state, one) for one in sharing], key=total) if sharing else bonus(state, who)
    terms = [*best, ("modifier", mod)] if mod else [*best]
    face, naturals = throw(name), state.system.initiative_naturals
    terms += [(f"natural {face}:", naturals[face])] if face in naturals else []
    roll = InitiativeRoll(who.mention, face, terms, name)
    members = [who]
    if name:
        same = (other for other in _here(state) if state.system.initiative_group(state, other) == name)
        members = [other for other in same if other.sheet.initiative is None]
    figure = roll.total
    for member in members:
        step.set(member, initiative=figure)
    return roll, members


def _announce(step: HealthStep, rolls: list[InitiativeRoll], next_round: bool = False) -> None:
    state = step.state
    ranked = sorted(rolls, key=lambda roll: state.system.rank(state, state.combatants[roll.who.id]))
    step.tell(InitiativeRolled(ranked, next_round))


def roll_for_newcomers(step: HealthStep) -> None:
    state, rolls = step.state, []
    if not state.initiative_seed:
        step.set(state, initiative_seed=step.dice.seed("initiative seed"))
    lacking = [who for who in state.combatants.values() if who.initiative is None and who.status != WAITING]
    if not lacking:
        return
    for who in sorted(lacking, key=lambda who: (_is_out(state, who), not who.visible)):
        if who.initiative is not None:
            continue
        if rolled := [other for other in _sharing(state, who) if other.initiative is not None]:
            step.set(who, initiative=min(rolled, key=partial(_is_out, state)).initiative)
            continue

        def throw(group: str, who: HealthCombatant = who) -> int:
            # Ids and serials count the unseen too; the order of sighting doesn't.
            own = f"@{who.sighting}" if who.visible else who.id
            # Those in fog share their group's die, but no bonus, which would tell of the others.
            roller = group or (who.fogged and state.system.initiative_group(state, who)) or own
            return step.dice.single(f"{state.initiative_seed}:{roller}", 20)

        roll, _ = _roll(step, who, throw)
        if not _is_out(state, who):
            rolls.append(roll)
    if rolls and step.records:
        _announce(step, rolls)


def _lined_up(state: AnyHealthState, group: Group) -> Group:
    ranked = sorted(group, key=partial(state.system.rank, state))
    return list(state.system.line_up(state, ranked))


def _key_between(state: AnyHealthState, who: HealthCombatant, places: dict[str, Key]) -> Key:
    """Its place after whomever it would have followed, had it lined up with the others."""
    in_line = {name for name, key in places.items() if key[0] % 2 == 0}
    lined = [other for other in _here(state) if other is not who and other.id in in_line]
    order = [other.id for other in _lined_up(state, [*lined, who])]
    after = max((places[name][0] for name in order[: order.index(who.id)]), default=0)
    return (after + 1, *state.system.rank(state, who))


def plan_round(step: HealthStep) -> list[Turn]:
    state = step.state
    roll_for_newcomers(step)
    here = _here(state)
    in_line = _lined_up(state, [who for who in here if who.visible and who.status != AWAY])
    places: dict[str, Key] = {who.id: (2 * at,) for at, who in enumerate(in_line, 1)}
    if len(places) < len(here):
        places |= {who.id: _key_between(state, who, places) for who in here if who.id not in places}
    if places != state.places:
        _move_durations(step, places)
        step.set(state, places=places)
    return [Turn(key, name) for name, key in places.items()]


def plan_latecomer(step: HealthStep, who: HealthCombatant) -> list[Turn]:
    state = step.state
    roll_for_newcomers(step)
    key = _key_between(state, who, state.places)
    step.set(state, places=state.places | {who.id: key})
    return [Turn(key, who.id)]


def _move_durations(step: HealthStep, places: dict[str, Key]) -> None:
    """A duration in rounds follows the turn on which it began; if that is gone, the next one in sight."""
    state = step.state
    if not state.timed:
        return
    old = sorted((key, name) for name, key in state.places.items() if name in places)

    def moved(ends: Key) -> Key:
        then = ends[1:]
        heirs = (name for key, name in old if key == then or (key > then and state.combatants[name].visible))
        return (ends[0], *next((places[name] for name in heirs), _END_OF_ROUND)) if then else ends

    for who in state.combatants.values():
        if who.afflictions and any(held.ends for held in who.afflictions):
            timed = (replace(held, ends=moved(held.ends)) if held.ends else held for held in who.afflictions)
            step.set(who, afflictions=tuple(timed))


def forget(step: HealthStep) -> None:
    """The next fight rolls afresh."""
    step.set(step.state, initiative_seed=0, first_round=step.state.round + 1)
    for who in step.state.combatants.values():
        step.set(who, initiative=who.sheet.initiative, last_target="")


def _yet_to_start(state: AnyHealthState) -> bool:
    """Whether this is the fight's first turn in sight, and nobody has attacked."""
    if state.round != state.first_round or not state.turn or state.interruptions:
        return False
    if any(state.combatants[turn.who].visible for turn in turns.taken(state)):
        return False
    # The turn of one who is down may have cost it something, which a new order would charge again.
    come = (state.combatants.get(turn.who) for turn in state.turns if turn.key <= state.turn.key)
    if any(who and who.visible and who.health <= 0 for who in come):
        return False
    return not any(who.visible and (who.last_target or who.held) for who in _here(state))


def _reorder(step: HealthStep, current: Turn) -> None:
    state = step.state
    step.set(state, turns=tuple(sorted(plan_round(step), key=lambda turn: turn.key)))
    first = next((turn for turn in state.turns if turns.can_act(state, state.combatants[turn.who])), current)
    if first.who == current.who:
        step.set(state, turn=replace(current, key=state.places[current.who]))
    else:
        state.system.turn_abandoned(step, state.combatants[current.who], current)
        step.set(state, turn=None)
        turns.advance(step)


def put_back(step: HealthStep, lateness: Callable[[str], Key]) -> None:
    """Sort the turns that are still to come by their owners' lateness. At the start, line up afresh."""
    state = step.state
    if not (current := state.turn):
        return
    if _yet_to_start(state):
        _reorder(step, current)
        return
    to_come = [turn for turn in state.turns if turn.key > current.key and turn.who in state.combatants]
    in_line = [turn for turn in to_come if turn.key[0] % 2 == 0]
    names = sorted((turn.who for turn in in_line), key=lateness)
    places = state.places | {name: turn.key for name, turn in zip(names, in_line, strict=True)}
    for turn in to_come:
        if turn.key[0] % 2 and (key := _key_between(state, state.combatants[turn.who], places)) > current.key:
            places[turn.who] = key
    _move_durations(step, places)
    moved = (replace(turn, key=places[turn.who]) if turn in to_come else turn for turn in state.turns)
    step.set(state, places=places, turns=tuple(sorted(moved, key=lambda turn: turn.key)))


def roll_again(step: HealthStep, who: Sequence[HealthCombatant], mod: int = 0) -> Result:
    """The `initiative` command. Those who share a roll make it once, however many of them are named."""
    state, rolls, done = step.state, [], set[str]()
    for one in who:
        if one.id in done:
            continue

        def throw(group: str, one: HealthCombatant = one) -> int:
            return step.dice.roll(f"initiative/{one.id}", 1, 20, one, "initiative, d20")[0]

        roll, members = _roll(step, one, throw, mod)
        rolls.append(roll)
        done |= {member.id for member in members}
    now = _yet_to_start(state)
    _announce(step, rolls, next_round=state.running and not now)
    if now and state.turn:
        _reorder(step, state.turn)
    totals: list[Result] = [{"total": one.initiative} for one in who]
    return {"each": totals} if totals[1:] else totals[0]
