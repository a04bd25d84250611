"""What a ShadowRealms player may do from a seat."""

from collections.abc import Mapping

from srtui.commands.prompts import Ask, Choice, Prompt, numbered
from srtui.commands.seating import TURN_ACTIONS, SeatAction, Seats, SeatSelection, Words, can_attack
from srtui.errors import Refusal
from srtui.mechanics.camp.aid import AID
from srtui.mechanics.effects.grappling import GRAPPLING
from srtui.mechanics.effects.keys import GIVE, USE
from srtui.mechanics.map.prompts import move_from_seat
from srtui.systems.shadowrealms.keys.actions import ACTIONS
from srtui.systems.shadowrealms.keys.asking import ask_roll
from srtui.systems.shadowrealms.keys.trials import task_choices
from srtui.systems.shadowrealms.prepared import ProlongedTest
from srtui.systems.shadowrealms.rules import days
from srtui.systems.shadowrealms.rules.tasks import usual_roll
from srtui.systems.shadowrealms.state import Character, State
from srtui.text.phrases import Span, dim
from srtui.text.words import slug, title
from srtui.views.players.filter import own_turn

Selection = SeatSelection[State, Character]
_OTHER = "other"
_PROMPTS = {action.id: action.prompt for action in ACTIONS}


def _later_phases(state: State, who: Character) -> range:
    turn = own_turn(state, who)
    return range(turn.phase - 1 if turn and turn.phase and turn not in state.interruptions else 0, 0, -1)


def _delay(selection: Selection) -> Prompt:
    if not (phases := _later_phases(selection.state, selection.me)):
        raise Refusal("no-turn", "You have no turn that can be delayed.")
    choices = [Choice(str(phase), f"phase {phase}", key=str(phase)) for phase in phases]
    return f"delay {(yield Ask('Delay your turn to', choices))}"


def _task(selection: Selection) -> Prompt:
    """Its difficulty is the file's, which players aren't told."""
    state, who = selection.state, selection.me
    if not state.open_tasks:
        raise Refusal("nothing-to-do", "No task is open.")
    key = yield Ask("Work on", task_choices(selection))
    heading, usual = f"{state.open_tasks[key].name}: roll with", usual_roll(state, key)
    attribute, skill, roll = usual.attribute or "", usual.skill or "", ""
    if attribute:
        label = state.rules.word(attribute) + (f" + {title(skill)}" if skill else "")
        detail = dim(f"{who.sheet.attributes[attribute]}d20")
        detail += [Span("  untrained", "warn")] if skill and skill not in who.sheet.skills else []
        named = Choice(f"{attribute} {skill}".strip(), label, detail)
        choices = numbered([named, Choice(_OTHER, "something else")])
        so_far = [Span("So far "), *state.open_tasks[key].standing()]
        roll = yield Ask(heading, choices, named.value, preview=lambda _: [so_far])
    if roll in ("", _OTHER):
        roll, _ = yield from ask_roll(state, [who], heading, attribute, skill)
    return f"test {who.id} {roll} task={key}"


def _focus(selection: Selection) -> Prompt:
    choices = numbered(Choice(name, title(name)) for name in (*days.focuses(selection.state), days.NONE))
    name = yield Ask("Your focus for each day", choices, free=True, hint="or anything else")
    return f"focus {selection.me.id} {slug(name)}"


def _has_a_task(state: State, who: Character) -> bool:
    return any(not task.secret for task in state.open_tasks.values())


class ShadowRealmsSeats(Seats[State, Character]):
    may_ask = (*Seats.may_ask, "oppose", "delay", "focus")
    own_options = ("with", "location", "at", "tn=standard", "tn=21")
    gm_options = (*Seats.gm_options, "failed", "vs_successes")
    known_keys = (
        *Seats.known_keys,
        *("damage_types", "crits", "anatomies", "realms", "bloodlines", "scions", "traits", "hazards"),
    )
    seat_actions = (
        SeatAction("attack", "a", "Attack", _PROMPTS["attack"], can_attack),
        SeatAction("cast", "c", "Cast", _PROMPTS["cast"], lambda state, who: who.sheet.powers),
        USE,
        move_from_seat(),
        SeatAction("test", "t", "Test", _PROMPTS["test"]),
        SeatAction("save", "s", "Save", _PROMPTS["save"]),
        SeatAction("task", "T", "Work on a task", _task, _has_a_task),
        SeatAction("focus", "Y", "Daily focus", _focus, lambda state, who: state.strategic),
        AID,
        *GRAPPLING,
        GIVE,
        SeatAction("delay", "W", "Delay", _delay, _later_phases, own_turn=True),
        *TURN_ACTIONS,
    )
    words = Words(
        commands={
            "cast": "cast {power}| on {targets}| at {at}|, with a pool of {pool}",
            "move": "move to {square}",
            "test": "{attribute}| + {skill}| test| for {task}",
            "save": "{save} save",
            "oppose": "{attribute}| + {skill}| against {vs_who}|'s {vs_attribute}| + {vs_skill}",
            "delay": "delay to phase {phase}",
            "focus": "focus each day on {name}",
        },
        options={
            "adv": "Advantage {}",
            "dis": "Disadvantage {}",
            "mod": "TN {}",
            "tn": "TN {}",
            "location": "aimed at: {}",
        },
        stages={
            "crit": "critical dice",
            "location": "hit location",
            "added": "one more for each 20",
            "damage added": "damage, one more for each 20",
        },
    )

    def make_known(self, state: State, known: State, real_ids: Mapping[str, str]) -> None:
        super().make_known(state, known, real_ids)
        known.tasks = {key: task for key, task in state.all_tasks.items() if not task.secret}
        # Players are told what to roll, but not against what, nor what comes of it.
        known.rules.tasks = {
            key: ProlongedTest(goal=each.goal, attribute=each.attribute, skill=each.skill)
            for key, each in state.rules.tasks.items()
            if key in known.tasks
        }

    def word_for(self, state: State, name: str) -> str:
        task = state.all_tasks.get(name)
        return task.name if task and not task.secret else state.rules.word(name)
