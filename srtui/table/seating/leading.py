"""Which of a seat's buttons is most likely wanted now. It rests only on what players have seen."""

from srtui.engine import conditions
from srtui.engine.events import Move
from srtui.engine.facts import TurnBegan
from srtui.engine.state import AnyState, Combatant
from srtui.views import log, report
from srtui.views.players.filter import Floor, for_players, public_moves
from srtui.views.players.view import Button

_ACTIONS = ("attack", "cast", "use", "aid", "stabilize", "grapple", "escape")


def arranged(
    state: AnyState, who: Combatant, buttons: list[Button], floor: Floor, has_turn: bool
) -> tuple[list[Button], str]:
    """With first aid brought forward while a friend is dying; and the id of the one to light."""
    seen = [one for one in state.combatants.values() if one.visible]
    aid = [button for button in buttons if button.id == "aid"]
    urgent = aid and any(one.side == who.side and report.dying(state, one) for one in seen)
    calm = not any(one.side != who.side and conditions.standing(state, one) for one in seen)
    if urgent:
        others, place = [button for button in buttons if button not in aid], 0 if calm else 1
        buttons = [*others[:place], *aid, *others[place:]]
    if has_turn and _is_spent(state, who, floor):
        return buttons, "next"
    return buttons, buttons[0].id if buttons and (has_turn or (urgent and calm)) else ""


def _is_spent(state: AnyState, who: Combatant, floor: Floor) -> bool:
    system = state.system
    if not system.takes_turns(who) or system.loses_action_to(state, who):
        return True
    return not system.acts_again(state, who) and _has_acted(who, floor)


def _has_acted(who: Combatant, floor: Floor) -> bool:
    """Others' turns don't end the search, since a hidden enemy's may have begun."""
    for move in filter(_is_landmark, floor.moves(_is_landmark)):
        if who.id in _begun(move):
            return False
        if _is_action(move) and who.id in move.line.split()[1].split(","):
            return True
    return False


def _begun(move: Move) -> list[str]:
    """Whose turns it began. One that only goes on after an interruption isn't among them."""
    if not any((change.who, change.field) == ("", "turn") for change in move.changes):
        return []
    return [event.fact.who.id for event in move.events if isinstance(event.fact, TurnBegan)]


def _is_action(move: Move) -> bool:
    verb, _, rest = move.line.partition(" ")
    if move.secret or verb not in _ACTIONS or not rest:
        return False
    return bool(log.paragraphs(next(public_moves(iter([move]))).events, for_players))


def _is_landmark(move: Move) -> bool:
    return bool(_begun(move)) or _is_action(move)
