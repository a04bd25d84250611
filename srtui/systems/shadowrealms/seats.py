"""What a ShadowRealms player may do from a seat."""

from collections.abc import Mapping

from srtui.commands.seating import HOLD, PASS, SeatAction, Seats
from srtui.mechanics.effects.keys import USE
from srtui.mechanics.map.prompts import move_from_seat
from srtui.systems.shadowrealms.keys.actions import ACTIONS
from srtui.systems.shadowrealms.state import Character, State

_PROMPTS = {action.id: action.prompt for action in ACTIONS}


class ShadowRealmsSeats(Seats[State, Character]):
    may_ask = (*Seats.may_ask, "oppose", "delay")
    own_options = ("with", "location", "at", "tn=standard")
    gm_options = (*Seats.gm_options, "failed", "vs_successes")
    known_keys = (
        *Seats.known_keys,
        *("damage_types", "crits", "anatomies", "realms", "bloodlines", "scions", "traits", "hazards"),
    )
    seat_actions = (
        SeatAction("attack", "a", "Attack", _PROMPTS["attack"], lambda state, who: who.sheet.attacks),
        SeatAction("cast", "c", "Cast", _PROMPTS["cast"], lambda state, who: who.sheet.powers),
        USE,
        move_from_seat(),
        SeatAction("test", "t", "Test", _PROMPTS["test"]),
        HOLD,
        PASS,
    )

    def make_known(self, state: State, known: State, real_ids: Mapping[str, str]) -> None:
        super().make_known(state, known, real_ids)
        known.tasks = {key: task for key, task in state.all_tasks.items() if not task.secret}
