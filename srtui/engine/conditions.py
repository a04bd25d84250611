"""Conditions: applying them, adding up their figures, and running down their durations."""

from collections.abc import Callable
from dataclasses import replace

from srtui.dice import expression
from srtui.engine.encounter import PARTY
from srtui.engine.facts import Afflicted, AmountRolled, Outweighed, Recovered, with_level
from srtui.engine.state import UP, Affliction, AnyState, C, Combatant, Condition, State, Turn
from srtui.engine.step import AnyStep
from srtui.text import phrases
from srtui.text.phrases import Terms
from srtui.text.words import plural, signed, spaced, whole

_LABEL = Condition()


def in_force(state: AnyState, who: Combatant) -> dict[str, Condition]:
    """Its conditions, each once. A name with no definition is a plain label."""
    return {held.name: state.conditions.get(held.name, _LABEL) for held in who.afflictions}


def label(state: AnyState, who: Combatant, name: str) -> str:
    """Its name in words, with any level."""
    return with_level(name, who.level(name) if state.conditions.get(name, _LABEL).leveled else 0)


def as_listed(state: AnyState, listed: str) -> Affliction:
    """From a stat block's `conditions`, where a level follows its name."""
    name, _, number = listed.rpartition("-")
    leveled = listed not in state.conditions and state.conditions.get(name, _LABEL).leveled
    return Affliction(name, level=level) if leveled and (level := whole(number)) else Affliction(listed)


def sources(state: AnyState, who: Combatant, figure: str) -> Terms:
    """Which of its conditions have this figure, and how much each has."""
    found = {}
    for held in who.afflictions:
        if figure in (figures := state.conditions.get(held.name, _LABEL).figures):
            found[held.name] = spaced(held.name), figures[figure] * who.level(held.name)
    return list(found.values()) if found else []


def total(state: AnyState, who: Combatant, figure: str) -> int:
    for held in who.afflictions:
        if figure in state.conditions.get(held.name, _LABEL).figures:
            return phrases.total(sources(state, who, figure))
    return 0


def loses_turn_to(state: AnyState, who: Combatant) -> list[str]:
    names = []
    for held in who.afflictions:
        if state.conditions.get(held.name, _LABEL).loses_turns and held.name not in names:
            names.append(held.name)
    return names


def bleeding_from(state: AnyState, who: Combatant) -> str:
    return " and ".join(spaced(name) for name, condition in in_force(state, who).items() if condition.bleed)


def standing(state: AnyState, who: Combatant) -> bool:
    """Up, and not put out of the fight by a condition that takes all its turns."""
    if who.status != UP:
        return False
    for held in who.afflictions:
        if state.conditions.get(held.name, _LABEL).loses_turns and held.lasting:
            return False
    return True


def all_standing(state: State[C]) -> list[C]:
    everyone = state.combatants.values()
    return [who for who in everyone if who.status == UP and (not who.afflictions or standing(state, who))]


def carried(state: AnyState, who: Combatant) -> list[str]:
    """The conditions that follow it out of the fight."""
    lasting = dict.fromkeys(held.name for held in who.afflictions if held.lasting)
    staying = [name for name in lasting if state.conditions.get(name, _LABEL).carries]
    return [f"{name}-{who.level(name)}" if who.level(name) > 1 else name for name in staying]


def afflict(
    step: AnyStep,
    who: Combatant,
    name: str,
    turns: int | None = None,
    rounds: int | None = None,
    until: Combatant | None = None,
    quietly: bool = False,
    level: int = 0,
    by: Combatant | None = None,
) -> bool:
    """Apply a condition, and say whether it took. `quietly` when another fact tells of it."""
    state, ends, others = step.state, None, who.afflictions
    level = max(1, level) if state.conditions.get(name, _LABEL).leveled else 0
    if level and level < who.level(name):
        step.tell(Outweighed(who.mention, name, who.level(name)))
        return False
    if level and level > who.level(name):
        others = tuple(held for held in others if held.name != name)
    if rounds:
        now = state.system.moment(state.turn) if state.turn else ()
        ends = (state.round_at_hand + rounds, *now)
    since = state.begun if turns else 0
    affliction = Affliction(
        name, turns, since, ends, until.id if until else None, level, by.id if by else None
    )
    if affliction not in others:
        step.set(who, afflictions=(*others, affliction))
    if step.records and not quietly:
        awaited, cause = (other.mention if other else None for other in (until, by))
        step.tell(Afflicted(who.mention, name, turns, rounds, awaited, level=level, by=cause))
    return True


def lessen(step: AnyStep, who: Combatant, name: str, levels: int) -> None:
    """Take levels off a condition, which ends with its last."""
    if (left := who.level(name) - levels) <= 0:
        clear(step, who, name)
    else:
        lessened = (replace(held, level=left) if held.name == name else held for held in who.afflictions)
        step.set(who, afflictions=tuple(lessened))


def bleeding(step: AnyStep, who: Combatant) -> int:
    """What its conditions take as a round ends."""
    amount = 0
    for name, condition in in_force(step.state, who).items():
        if condition.bleed:
            dice = expression.parse(str(condition.bleed))
            rolled, faces = dice.roll(step.dice, f"bleed/{who.id}", who, f"{spaced(name)},")
            if faces:
                step.tell(AmountRolled([who.mention], spaced(name), str(dice), faces, max(0, rolled)))
            amount += max(0, rolled) * who.level(name)
    return amount


def lift(step: AnyStep, who: Combatant, over: Callable[[Affliction], bool]) -> None:
    """End the afflictions that are over. A condition ends with the last of its afflictions."""
    before = who.afflictions
    left = tuple([held for held in before if not over(held)])
    if len(left) != len(before):
        step.set(who, afflictions=left)
        if step.records:
            for name in sorted({held.name for held in before} - {held.name for held in left}):
                step.tell(Recovered(who.mention, name))


def run_out(step: AnyStep, who: Combatant, over: Callable[[Affliction], bool]) -> None:
    """Lift what time has ended. After a fight, a fallen enemy's would only crowd out the party's news."""
    if step.state.running or who.side == PARTY or who.status == UP:
        lift(step, who, over)
    else:
        step.set(who, afflictions=tuple(held for held in who.afflictions if not over(held)))


def clear(step: AnyStep, who: Combatant, name: str) -> None:
    lift(step, who, lambda held: held.name == name)


def count_turn(step: AnyStep, who: Combatant, turn: Turn) -> None:
    """The bearer has finished a turn."""
    if any(held.turns for held in who.afflictions):
        counted = (
            replace(held, turns=held.turns - 1) if held.turns and turn.began > held.since else held
            for held in who.afflictions
        )
        step.set(who, afflictions=tuple(counted))
        lift(step, who, lambda held: held.turns == 0)


def expire(step: AnyStep, now: tuple[int, ...]) -> None:
    """Play has reached this round and moment. What is due ends in the order in which it fell due."""
    bearers, due = [], set()
    for who in step.state.combatants.values():
        for held in who.afflictions:
            if held.ends and held.ends <= now:
                bearers.append(who)
                due.add(held.ends)
    for moment in sorted(due):

        def over(held: Affliction, moment: tuple[int, ...] = moment) -> bool:
            return held.ends == moment

        for who in bearers:
            run_out(step, who, over)


def release(step: AnyStep, gone: Callable[[str], bool]) -> None:
    """End what lasts until the next turn of anyone whom `gone` picks."""
    for who in step.state.combatants.values():
        for held in who.afflictions:
            if held.until and gone(held.until):
                lift(step, who, lambda each: each.until is not None and gone(each.until))


def untie(step: AnyStep) -> None:
    """End what is tied to a cause, where the bearer or the cause is down or gone."""
    state = step.state
    for who in state.combatants.values():
        broken = []
        for held in who.afflictions:
            if held.by and not (who.status == UP and _is_up(state, held.by)):
                broken.append(held)
        if broken:
            lift(step, who, broken.__contains__)


def _is_up(state: AnyState, name: str) -> bool:
    return name in state.combatants and standing(state, state.combatants[name])


def _rounds_left(state: AnyState, ends: tuple[int, ...]) -> str:
    """A round's number means nothing while none is being counted."""
    if state.running:
        return f"until round {ends[0]}"
    # With no moment, it ends as that round starts.
    return f"{plural(max(1, ends[0] - (state.round if ends[1:] else state.round_at_hand)), 'round')} left"


def time_in_brief(state: AnyState, who: Combatant, name: str, spelled: bool) -> str:
    """For a row. It names nobody, so players may see it, `spelled` out since they know no shorthand."""
    afflictions = [held for held in who.afflictions if held.name == name]
    if any(held.lasting for held in afflictions):
        return ""
    if turns := max(held.turns or 0 for held in afflictions):
        return f"{plural(turns, 'turn')} left" if spelled else str(turns)
    if not (ends := max(held.ends or () for held in afflictions)):
        return ""
    return f"→r{ends[0]}" if state.running and not spelled else _rounds_left(state, ends)


def time_left(state: AnyState, who: Combatant, name: str) -> str:
    """How long a condition has to run."""
    afflictions = [held for held in who.afflictions if held.name == name]
    if any(held.lasting for held in afflictions):
        return "until cleared"
    turns = max(held.turns or 0 for held in afflictions)
    ends = max(held.ends or () for held in afflictions)
    others = [state.combatants[held.until].name for held in afflictions if held.until in state.combatants]
    left = [f"{plural(turns, 'turn')} left"] if turns else []
    left += [_rounds_left(state, ends)] if ends else []
    left += [f"until {other}'s turn" for other in others]
    causes = [state.combatants[held.by].name for held in afflictions if held.by in state.combatants]
    return ", ".join(filter(None, [" and ".join(left), *(f"by {cause}" for cause in causes)]))


def describe(state: AnyState, name: str, level: int = 0) -> str:
    """What a condition does, in the game's words: at this level, or else for each."""
    condition, wording = state.conditions.get(name, _LABEL), state.system.condition_wording
    figures = {key: n * max(1, level) for key, n in condition.figures.items()}
    effects = [
        wording[k](n) if k in wording else f"{signed(n)} {k.replace('_', ' ')}" for k, n in figures.items()
    ]
    effects += ["for each level"] if effects and condition.leveled and not level else []
    # A game's own traits, such as advantage for attackers, are only in the text.
    effects += (
        filter(None, ["loses turns", "" if effects else condition.text]) if condition.loses_turns else []
    )
    effects += [f"{condition.bleed} damage a round"] if condition.bleed else []
    return ", ".join(effects) or condition.text or "a label"
