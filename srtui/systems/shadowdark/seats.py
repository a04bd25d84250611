"""What a player may do from a seat."""

from srtui.commands.seating import HOLD, PASS, SeatAction, Seats
from srtui.mechanics.effects.keys import USE
from srtui.mechanics.map.prompts import move_from_seat
from srtui.systems.shadowdark.keys import ACTIONS
from srtui.systems.shadowdark.state import Character, State

_PROMPTS = {action.id: action.prompt for action in ACTIONS}


class ShadowdarkSeats(Seats[State, Character]):
    own_luck = ("luck",)
    own_options = ("with", "knockout", "double", "dc=normal")
    known_keys = (*Seats.known_keys, "crits", "bodies", "mishaps")
    seat_actions = (
        SeatAction("attack", "a", "Attack", _PROMPTS["attack"], lambda state, who: who.sheet.attacks),
        USE,
        move_from_seat("J"),
        SeatAction("test", "t", "Check", _PROMPTS["test"]),
        HOLD,
        PASS,
    )
