"""What a player may do from a seat."""

from srtui.commands.seating import HOLD, PASS, SeatAction, Seats
from srtui.mechanics.effects.keys import USE
from srtui.mechanics.map.prompts import move_from_seat
from srtui.systems.paths_to_eternity.keys.actions import ACTIONS
from srtui.systems.paths_to_eternity.state import Character, State

_PROMPTS = {action.id: action.prompt for action in ACTIONS}


class PathsSeats(Seats[State, Character]):
    own_luck = ("luck", "bond")
    gm_options = (*Seats.gm_options, "feasible")
    seat_actions = (
        SeatAction("attack", "a", "Attack", _PROMPTS["attack"], lambda state, who: who.sheet.attacks),
        USE,
        move_from_seat(),
        SeatAction("test", "t", "Check", _PROMPTS["test"]),
        HOLD,
        PASS,
    )
