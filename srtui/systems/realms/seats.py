"""What a Realms player may do from a seat."""

from srtui.commands.grammar import Args, Call
from srtui.commands.prompts import Ask, Choice, Prompt, numbered
from srtui.commands.seating import ASKS, TURN_ACTIONS, SeatAction, Seats, SeatSelection, Words, can_attack
from srtui.engine.events import Move
from srtui.errors import Refusal
from srtui.mechanics.camp.aid import AID
from srtui.mechanics.effects.grappling import GRAPPLING
from srtui.mechanics.effects.keys import GIVE, USE
from srtui.mechanics.map.prompts import move_from_seat
from srtui.systems.realms import terms
from srtui.systems.realms.keys.actions import ACTIONS
from srtui.systems.realms.keys.spending import stance_choices
from srtui.systems.realms.rules import bonuses, defending
from srtui.systems.realms.state import Character, State
from srtui.systems.realms.view.facts import Rerolled
from srtui.systems.realms.view.roll_facts import Attacked, Tested
from srtui.text.phrases import dim
from srtui.text.words import plural

Selection = SeatSelection[State, Character]
_PROMPTS = {action.id: action.prompt for action in ACTIONS}
_DEFENDING = {
    defending.SHIELD: ("Defend with my shield", "h"),
    defending.BLOCK: ("Defend with my weapon", "w"),
    defending.BODY: ("Defend an ally with my body", "y"),
}


def _maneuver(selection: Selection) -> Prompt:
    who = selection.me
    choices = stance_choices(selection, [who])
    choices.append(Choice(f"dodge {who.id}", "Dodge", dim("+1 Evasion, before the roll"), "d"))
    for way in (*defending.means(who), defending.BODY):
        label, key = _DEFENDING[way]
        choices.append(Choice(f"defend {who.id} {way}", label, dim("against the last hit"), key))
    left = bonuses.action_points(selection.state, who)
    return (yield Ask(f"For 1 Action Point ({left} left)", choices))


def _action_points(selection: Selection) -> Prompt:
    who = selection.me
    if (left := bonuses.action_points(selection.state, who)) < 1:
        raise Refusal("nothing-to-do", "You have no Action Points left.")
    choices = numbered(Choice(str(n), plural(n, "Action Point")) for n in range(1, left + 1))
    return f"ap {who.id} {(yield Ask('To move, or for anything else, spend', choices))}"


def _determination(selection: Selection) -> Prompt:
    who = selection.me
    choices = [Choice(f"reroll {who.id}", "Reroll my last roll")] if selection.last_roll else []
    choices += [
        Choice(f"award {one.id} from={who.id}", f"Hand a die to {one.name}", [ASKS])
        for one in selection.state.side(who.side)
        if one is not who and one.present and one.determination < terms.MOST_DETERMINATION
    ]
    if not who.determination or not choices:
        raise Refusal("nothing-to-amend", "You have no Determination Die, or no recent roll to spend it on.")
    held = terms.determination_dice(who.determination)
    return (yield Ask(f"You have {held}", numbered(choices)))


def _rerolls(move: Move) -> list[Rerolled]:
    return [event.fact for event in move.events if isinstance(event.fact, Rerolled)]


def _keep(selection: Selection) -> Prompt:
    who, move = selection.me, selection.last_roll
    own = [each for each in _rerolls(move) if selection.is_me(each.who.id)] if move else []
    if not move or not own:
        raise Refusal("nothing-to-amend", "You spent no Determination Die on your last roll.")
    kept, faces = own[-1].kept, own[-1].faces or _d20s(move, own[-1])

    def choice(n: int) -> Choice:
        rolled = [f"rolled {' '.join(map(str, faces[n - 1]))}"] if n <= len(faces) else []
        return Choice(str(n), f"Result {n}", dim(", ".join(rolled + (["stands now"] if n == kept else []))))

    choices = numbered(map(choice, range(1, own[-1].spent + 2)))
    return f"keep {(yield Ask('Keep which result?', choices, str(kept)))} {who.id}"


def _d20s(move: Move, rerolled: Rerolled) -> list[list[int]]:
    """Of each result. A total may count an enemy's conditions."""
    for fact in (event.fact for event in move.events):
        if isinstance(fact, Tested | Attacked) and fact.who.id == rerolled.who.id:
            rolls = fact.rolls if isinstance(fact, Tested) else [swing.roll for swing in fact.swings]
            return [[roll.face] for roll in rolls]
    return []


def _can_spend(state: State, who: Character) -> bool:
    return bonuses.action_points(state, who) > 0


class RealmsSeats(Seats[State, Character]):
    own_turn = (*Seats.own_turn, "ap")
    """With no map, a move is Action Points spent."""
    own_luck = ("reroll", "keep")
    may_ask = (*Seats.may_ask, "evade", "brace", "focus", "dodge", "defend", "overcome", "award", "spend")
    own_options = ("with", "action=yes")
    gm_options = (*Seats.gm_options, "defend", "reroll", "keep")
    seat_actions = (
        SeatAction("attack", "a", "Attack", _PROMPTS["attack"], can_attack),
        USE,
        move_from_seat(),
        SeatAction("ap", "A", "Move…", _action_points, _can_spend, own_turn=True),
        SeatAction("test", "t", "Test", _PROMPTS["test"]),
        SeatAction("maneuver", "b", "Evade, Brace…", _maneuver, lambda state, who: state.running),
        SeatAction(
            "reroll",
            "R",
            "Determination",
            _determination,
            lambda state, who: who.determination,
            when_down=True,
        ),
        SeatAction(
            "keep",
            "k",
            "Keep a result",
            _keep,
            when_down=True,
            after=lambda move, who: any(each.who.id == who.id for each in _rerolls(move)),
        ),
        AID,
        *GRAPPLING,
        GIVE,
        *TURN_ACTIONS,
    )
    words = Words(
        commands={
            "test": "{name} test| for {challenge}",
            "ap": "spend {points} AP",
            "spend": "spend {energy} Energy",
            "evade": "Evade",
            "brace": "Brace",
            "focus": "Focus",
            "dodge": "Dodge",
            "defend": "Defend| with {way}",
            "overcome": "Overcome",
            "reroll": "reroll with a Determination Die",
            "keep": "keep result {result}",
            "award": "hand a Determination Die to {who}| ×{count}",
        },
        options={
            "ds": "DS {}",
            "ability": "by {}",
            "sense": "by {}",
            "long=yes": "at long range",
            "action=yes": "as an action",
        },
        stages={"test": "", "attack damage": "damage", "defend shield": "shield", "defend block": "block"},
    )

    def acts_again(self, state: State, who: Character) -> bool:
        return _can_spend(state, who)

    def needs_a_yes(self, known: State, who: Character, call: Call, args: Args) -> bool:
        takes_back = call.command.name == "ap" and args["points"] < 1
        return takes_back or super().needs_a_yes(known, who, call, args)
