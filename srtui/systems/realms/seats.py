"""What a player may do from a seat."""

from srtui.commands.seating import HOLD, PASS, SeatAction, Seats
from srtui.mechanics.effects.keys import USE
from srtui.mechanics.map.prompts import move_from_seat
from srtui.systems.realms.keys import ACTIONS
from srtui.systems.realms.state import Character, State

_PROMPTS = {action.id: action.prompt for action in ACTIONS}


class RealmsSeats(Seats[State, Character]):
    own_luck = ("reroll", "keep")
    gm_options = (*Seats.gm_options, "defend")
    seat_actions = (
        SeatAction("attack", "a", "Attack", _PROMPTS["attack"], lambda state, who: who.sheet.attacks),
        USE,
        move_from_seat(),
        SeatAction("test", "t", "Check", _PROMPTS["test"]),
        HOLD,
        PASS,
    )
