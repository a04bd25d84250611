"""What a Shadowdark player may do from a seat."""

from dataclasses import replace

from srtui.commands.prompts import Ask, Choice, Prompt, numbered
from srtui.commands.seating import ASKS, TURN_ACTIONS, SeatAction, Seats, SeatSelection, Words, can_attack
from srtui.engine.events import Move
from srtui.engine.state import UP
from srtui.errors import Refusal
from srtui.mechanics import rerolls
from srtui.mechanics.camp.aid import AID
from srtui.mechanics.effects.grappling import GRAPPLING
from srtui.mechanics.effects.keys import GIVE, USE
from srtui.mechanics.map.prompts import move_from_seat
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.keys import ACTIONS
from srtui.systems.shadowdark.rules import d20
from srtui.systems.shadowdark.state import Character, State
from srtui.systems.shadowdark.view.facts import Checked
from srtui.text.phrases import Span, dim, total
from srtui.text.words import plural

Selection = SeatSelection[State, Character]
_PROMPTS = {action.id: action.prompt for action in ACTIONS}
_FURTHER_DICE = (
    ("damage", "the damage or healing", ("damage", "effect healing")),
    ("d100", "the d100", ("table",)),
    ("mishap", "the mishap", ("mishap",)),
)
"""What `luck` calls each, what a player does, and what its stage has in its name."""


def _acted(selection: Selection, who: Character, move: Move) -> bool:
    return any(selection.public_ids.get(word) == who.id for word in move.line.split()[1:2])


def _has_d20(selection: Selection, who: Character, move: Move) -> bool:
    """In another's command, its own d20 is a check."""
    checks = (event.fact for event in move.events if isinstance(event.fact, Checked))
    if any(selection.public_ids.get(check.who.id) == who.id for check in checks):
        return True
    return (
        _acted(selection, who, move)
        and "luck" in selection.state.system.commands[move.line.split()[0]].options
    )


def _own_dice(selection: Selection, move: Move) -> list[Choice]:
    who = selection.me
    stages = rerolls.stages(move) if _acted(selection, who, move) else []
    further = [
        Choice(f"luck {who.id} {roll}", label)
        for roll, label, parts in _FURTHER_DICE
        if any(part in stage for stage in stages for part in parts)
    ]
    return [Choice(f"luck {who.id}", "my last d20"), *further] if _has_d20(selection, who, move) else further


def _luck(selection: Selection) -> Prompt:
    who, move = selection.me, selection.last_roll
    choices = [Choice(f"rise {who.id}", "my death roll")] if who.failed_to_rise else []
    choices += _own_dice(selection, move) if move else []
    for friend in (one for one in selection.state.side(who.side) if one is not who):
        if friend.failed_to_rise:
            choices.append(Choice(f"rise {friend.id} by={who.id}", f"{friend.name}'s death roll", [ASKS]))
        elif (
            friend.present and (roll := selection.last_roll_of(friend)) and _has_d20(selection, friend, roll)
        ):
            choices.append(Choice(f"luck {who.id} for={friend.id}", f"{friend.name}'s last d20", [ASKS]))
    if not who.luck or not choices:
        raise Refusal("nothing-to-amend", "You have no luck token, or no recent roll to spend it on.")
    return (yield Ask(f"You have {plural(who.luck, 'luck token')}. Spend one to reroll", numbered(choices)))


class ShadowdarkSeats(Seats[State, Character]):
    own_luck = ("luck", "rise")
    may_ask = (*Seats.may_ask, "stabilize", "focus", "unfocus", "penance")
    own_options = ("with", "knockout", "double", "backstab=no", "dc=normal", "dc=12")
    gm_options = (*Seats.gm_options, "luck")
    known_keys = (*Seats.known_keys, "crits", "bodies", "mishaps")
    seat_actions = (
        SeatAction("attack", "a", "Attack", _PROMPTS["attack"], can_attack),
        replace(USE, label="Cast or use…"),
        move_from_seat("J"),
        SeatAction("test", "t", "Check", _PROMPTS["test"]),
        SeatAction("luck", "c", "Spend luck", _luck, lambda state, who: who.luck, when_down=True),
        replace(AID, key="s", label="Stabilize"),
        *GRAPPLING,
        GIVE,
        *TURN_ACTIONS,
    )
    words = Words(
        commands={
            "cast": "cast {spell}| on {targets}",
            "test": "{ability} check",
            "aid": "stabilize {target}",
            "stabilize": "stabilize {target}",
            "focus": "focus check",
            "unfocus": "end the focus",
            "penance": "penance is done| for {spell}",
            "luck": "spend a luck token| on the {roll}| for {for}",
            "rise": "spend a luck token on {who}'s death roll",
        },
        options={
            "adv=1": "advantage",
            "dis=1": "disadvantage",
            "adv": "advantage {}",
            "dis": "disadvantage {}",
            "dc": "DC {}",
            "knockout=yes": "to knock out",
        },
        stages={
            "table": "critical table",
            "body": "body part",
            "contest": "",
            "check": "",
            "focus": "focus check",
        },
    )

    def own_tags(self, state: State, who: Character) -> list[Span]:
        return dim(f"AC {total(d20.armor_class(state, who))}") if who.status == UP else []

    def word_for(self, state: State, name: str) -> str:
        return name.upper() if name in terms.ABILITIES else super().word_for(state, name)
