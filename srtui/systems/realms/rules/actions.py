"""What a combatant has done in this turn, and what doing it again costs."""

from collections.abc import Sequence

from srtui.errors import Refusal
from srtui.systems.realms import terms
from srtui.systems.realms.state import Character, State, Step
from srtui.text.phrases import Terms

# Kinds of action. They are saved, as keys of `acted_in`.
ATTACK, GRAPPLE, DEFEND, ABILITY_ROLL = "attack", "grapple", "defend", "ability-roll"
SKILL_ENCOUNTER, FREE_ACTION, FREE_REACTION = "skill-encounter", "free-action", "free-reaction"


def one_more(state: State, who: Character, tokens: Sequence[int]) -> tuple[int, ...]:
    """The tokens with this turn's added, less those of turns that are over. Outside of rounds, none."""
    if not state.running:
        return ()
    token = state.token
    if not state.interruptions and not who.held:
        return (token,) * (tokens.count(token) + 1 if state.turn else 1)
    live = [turn.token for turn in (*state.open_turns, who.held) if turn]
    return (*[each for each in tokens if each in live], token)


def repeats(state: State, who: Character, action: str) -> int:
    tokens = who.attacked_in if action == ATTACK else who.acted_in.get(action, ())
    return tokens.count(state.token) if tokens else 0


def note(step: Step, who: Character, action: str) -> None:
    if action == ATTACK:
        step.set(who, attacked_in=one_more(step.state, who, who.attacked_in))
    else:
        tokens = one_more(step.state, who, who.acted_in.get(action, ()))
        step.set(who, acted_in=who.acted_in | {action: tokens})


def penalty(state: State, who: Character, action: str) -> Terms:
    """The Multiple Action Penalty."""
    label = "repeated attack" if action == ATTACK else "repeated action"
    return [(label, -terms.REPEAT_PENALTY * times)] if (times := repeats(state, who, action)) else []


def cost(state: State, who: Character, stated: int, free: str = FREE_ACTION) -> int:
    """In Action Points. Only a turn's first Free Action is free, and the same goes for a Free Reaction."""
    return stated or min(terms.QUICK, repeats(state, who, free))


def take(step: Step, who: Character, stated: int, free: str = FREE_ACTION) -> int:
    """The same, for one that is being taken."""
    if stated:
        return stated
    points = cost(step.state, who, stated, free)
    note(step, who, free)
    return points


def check_reaction(who: Character) -> None:
    if who.suffers("dazed"):
        raise Refusal("cannot-act", f"{who.name} is dazed, and takes no reactions.")
