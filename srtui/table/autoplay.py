"""`auto` and `play-on`: turns as the simulator would play them, given as the GM's own commands."""

from collections.abc import Sequence
from typing import NamedTuple

from srtui.commands.deeds import MOST_DEEDS, Deeds
from srtui.commands.grammar import Result, parse
from srtui.dice.source import Answers, Dice, NeedChoice, NeedFaces
from srtui.engine import conditions
from srtui.engine.encounter import PARTY
from srtui.engine.events import Entry, Move
from srtui.engine.facts import Cued, StatusChanged, TurnBegan
from srtui.engine.history import History, standing_moves
from srtui.engine.state import DEAD, DYING, FLED, SURRENDERED, AnyState, Combatant
from srtui.errors import Refusal
from srtui.mechanics.effects.facts import Reminded
from srtui.table.attempt import Attempt, refuse_if_ended
from srtui.table.halting import Halted
from srtui.text.words import listed, plural, spaced
from srtui.views import log
from srtui.views.players.filter import for_players

COMMANDS = ("auto", "play-on")
_ACTS = ("attack", "cast", "use", "grapple")
_MOST_TURNS = 200
_FALLS = {DYING: "is down", DEAD: "is dead", FLED: "has fled", SURRENDERED: "has surrendered"}


class Played(NamedTuple):
    result: Result
    moves: Sequence[Move]
    remark: str
    halted: Halted | None = None
    """The dice that the next turn needs, if that is why it stopped."""


def active(state: AnyState) -> Combatant:
    refuse_if_ended(state)
    if not state.active:
        raise Refusal("no-turn", "It is nobody's turn.")
    return state.active


def deeds_of(state: AnyState, seed: int) -> Deeds:
    who = active(state)
    if conditions.standing(state, who) and not conditions.loses_turn_to(state, who):
        # The same whenever it is asked, so that what is played is what was proposed.
        luck = Dice(f"{seed}:{state.round}:{who.id}")
        yield from state.system.turn(state, who, state.system.foes_of(state, who, luck))


def auto(attempt: Attempt, dice: str | None) -> Played:
    who = active(attempt.state)
    with attempt:
        result = _play(attempt, dice)
        if attempt.moves:
            attempt.commit(Entry(f"auto ({who.id})", attempt.moves))
    return Played(result, attempt.moves, "" if attempt.moves else why_idle(attempt.state))


def play_on(state: AnyState, history: History, answers: Answers, awaited: bool = False) -> Played:
    """Each turn is an entry. Only the first may ask the table, since the answers are for one command."""
    if active(state).side == PARTY:
        raise Refusal("no-turn", f"It is {active(state).name}'s turn. Pass it first.")
    moves, played, why, halted = list[Move](), list[str](), "", None
    while not why:
        who = active(state)
        # Joined to turns that threw nothing, it would be summed up with whatever came before them.
        joined = any(log.has_tray(move, for_players) for move in moves)
        try:
            turn = _whole_turn(Attempt(state, history, answers), joined, awaited)
        except (NeedFaces, NeedChoice, Refusal) as stop:
            if not moves:
                raise
            why, halted = _need(state, who, stop), stop if isinstance(stop, Halted) else None
            break
        moves, played = moves + turn, [*played, who.id]
        why = _reason_to_stop(state, turn)
        if not why and (
            awaited or answers.faces or answers.left_to_srtui or answers.chosen or answers.called
        ):
            why = "the table has rolled or reacted"
        if not why and len(played) >= _MOST_TURNS:
            why = "that is as many as it plays at once"
    return Played({"turns": played}, moves, f"Played {plural(len(played), 'turn')}. Stopped: {why}.", halted)


def why_idle(state: AnyState) -> str:
    who = active(state)
    if lost := state.system.loses_action_to(state, who):
        return f"{who.name} has lost the turn: {spaced(lost[0])}."
    return f"{who.name} has nothing to do."


def has_acted(state: AnyState, history: History) -> bool:
    """Whether the active combatant has attacked or the like in this turn."""
    who = active(state)
    for move in standing_moves(history):
        if any(isinstance(event.fact, TurnBegan) for event in move.events):
            break
        verb, actors, *_ = [*move.line.split(), "", ""]
        if verb in _ACTS and who.id in actors.split(","):
            return True
    return False


def _play(attempt: Attempt, dice: str | None = None) -> Result:
    """Each deed is a move, so that each roll can be corrected by itself."""
    state = attempt.state
    deeds, who, begun = deeds_of(state, attempt.history.seed), active(state), state.begun
    each: list[Result] = []
    while len(each) < MOST_DEEDS and state.begun == begun and conditions.standing(state, who):
        try:
            deed = deeds.send(each[-1] if each else None)
        except StopIteration:
            break
        each.append(attempt.carry_out(deed.call(state).but(dice=dice), more=True))
        attempt.moves[-1].follows, dice = len(each) > 1, attempt.leftovers
    if dice:
        raise Refusal("bad-dice", f"The turn leaves {dice} of the dice over.")
    return {"commands": [move.line for move in attempt.moves], "each": each}


def _whole_turn(attempt: Attempt, joined: bool, awaited: bool) -> list[Move]:
    """If it is `joined` to the turn before, the tray sums up both."""
    state = attempt.state
    who, begun = active(state), state.begun
    with attempt:
        if not has_acted(state, attempt.history):
            _play(attempt)
        if state.begun == begun and not (state.beaten and attempt.moves):
            attempt.carry_out(parse("next", state))
            if awaited:
                attempt.pass_over_unseen()
        for at, move in enumerate(attempt.moves):
            move.follows = joined or at > 0
        attempt.commit(Entry(f"auto ({who.id})", attempt.moves))
    return attempt.moves


def _need(state: AnyState, who: Combatant, stop: Exception) -> str:
    if isinstance(stop, NeedFaces):
        roller = state.combatants.get(stop.by)
        return f"{who.name}'s turn needs a roll" + (f" from {roller.name}" if roller else "")
    if isinstance(stop, NeedChoice):
        return f"someone may react in {who.name}'s turn"
    return f"{who.name}'s turn is refused: {str(stop).rstrip('.')}"


def _reason_to_stop(state: AnyState, moves: Sequence[Move]) -> str:
    """Why playing on stops after these moves, or nothing."""
    facts = log.facts_in(moves)
    latest = {fact.who.name: fact.status for fact in facts if isinstance(fact, StatusChanged)}
    if falls := [f"{name} {_FALLS[status]}" for name, status in latest.items() if status in _FALLS]:
        return listed(falls, "and", most=3)
    if any(isinstance(fact, Cued | Reminded) for fact in facts):
        return "there is a cue"
    if state.beaten:
        return "the party is beaten" if PARTY in state.beaten else "the enemies are beaten"
    if not state.active:
        return "it is nobody's turn"
    if state.active.side == PARTY:
        return f"it is {state.active.name}'s turn"
    return f"{state.active.name} has the turn, and is hidden" if state.active.hidden else ""
