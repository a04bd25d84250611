"""What a Paths to Eternity player may do from a seat."""

from srtui.commands.seating import TURN_ACTIONS, SeatAction, Seats, Words, can_attack
from srtui.engine.events import Move
from srtui.mechanics.camp.aid import AID
from srtui.mechanics.effects.grappling import GRAPPLING
from srtui.mechanics.effects.keys import GIVE, USE
from srtui.mechanics.map.prompts import move_from_seat
from srtui.systems.paths_to_eternity.keys import fortune
from srtui.systems.paths_to_eternity.keys.actions import ACTIONS
from srtui.systems.paths_to_eternity.rules.fortune import checks_in, made_a_check
from srtui.systems.paths_to_eternity.rules.roll import most_luck
from srtui.systems.paths_to_eternity.state import Character, State

_PROMPTS = {action.id: action.prompt for action in ACTIONS}


def _can_lower(move: Move, who: Character) -> bool:
    return any(check.who == who.id and most_luck(check.face) > check.luck for check in checks_in(move))


class PathsSeats(Seats[State, Character]):
    own_luck = ("luck", "bond")
    own_options = ("with", "target", "save")
    gm_options = (*Seats.gm_options, "feasible", "critical", "luck", "bond")
    seat_actions = (
        SeatAction("attack", "a", "Attack", _PROMPTS["attack"], can_attack),
        USE,
        move_from_seat(),
        SeatAction("test", "t", "Check", _PROMPTS["test"]),
        SeatAction(
            "luck",
            "c",
            "Spend Luck",
            fortune.own_luck,
            lambda state, who: who.luck,
            when_down=True,
            after=_can_lower,
        ),
        SeatAction(
            "bond",
            "b",
            "Invoke a Bond",
            fortune.own_bond,
            lambda state, who: who.ready_bonds,
            when_down=True,
            after=made_a_check,
        ),
        AID,
        *GRAPPLING,
        GIVE,
        *TURN_ACTIONS,
    )
    words = Words(
        commands={
            "test": "check under {rating}",
            "luck": "spend| {points}| Luck| on the attack on {target}| on save {save}",
            "bond": "invoke a Bond| with {name}| on the attack on {target}| on save {save}",
        },
        options={"mod": "rating {}"},
        stages={"check": ""},
    )
