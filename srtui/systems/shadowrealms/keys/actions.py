"""The keys of ShadowRealms, and what each asks."""

from functools import partial

from srtui.commands.actions import Action, amount_prompt, weapon_dial
from srtui.commands.grammar import Call
from srtui.commands.prompts import Ask, Choice, Dial, Prompt, ids, names, words
from srtui.errors import Refusal
from srtui.mechanics.camp.aid import AID_ACTION
from srtui.mechanics.clock.commands import at_leisure, clock_actions
from srtui.mechanics.map.prompts import force_dials, move_action
from srtui.mechanics.tactics.prompts import attack_on_map
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.keys.asking import Selection, ask_difficulty, ask_roll, roll_dials, tn_option
from srtui.systems.shadowrealms.keys.days import day_prompt, focus_prompt
from srtui.systems.shadowrealms.keys.powers import cast_dials, cast_prompt
from srtui.systems.shadowrealms.keys.trials import (
    finish_test,
    hazard_prompt,
    oppose_prompt,
    task_prompt,
    test_dials,
)
from srtui.systems.shadowrealms.rules import ratings
from srtui.systems.shadowrealms.state import Character, State
from srtui.text.phrases import dim


def _attack(selection: Selection) -> Prompt:
    return attack_on_map(selection, lambda who: [*_attack_dials(who), *force_dials(selection.state)])


def _attack_dials(who: Character) -> list[Dial]:
    weapons = weapon_dial(who, [(attack.name, attack.code) for attack in who.sheet.attacks.values()])
    aim = Dial("", "l", [("any location", ""), *((f"at the {p}", f"location={p}") for p in terms.LOCATIONS)])
    *rolling, secret = roll_dials("s")
    return [weapons, *rolling, aim, secret]


def _redial_attack(selection: Selection, rollers: list[Character], call: Call) -> list[Dial]:
    return [*_attack_dials(rollers[0]), *force_dials(selection.state)]


def _test(selection: Selection) -> Prompt:
    group = selection.subjects()
    roll, heading = yield from ask_roll(selection.state, group, f"Test for {names(group)}")
    return (yield from finish_test(selection, group, roll, heading))


def _save(selection: Selection) -> Prompt:
    state, group, dials = selection.state, selection.subjects(), roll_dials()
    values = {save: dim(f"value {ratings.save_value(state, group[0], save)}") for save in terms.SAVES}
    choices = [Choice(s, state.rules.word(s), values[s], key) for s, key in zip(values, "trio", strict=True)]
    save = yield Ask(f"Save for {names(group)}", choices)

    def command(rollers: list[Character], tn: str) -> str:
        return f"save {ids(rollers)} {save} {tn_option(tn)}{words(dials)}"

    heading = f"{names(group)}: {state.rules.word(save)}"
    return command(group, (yield ask_difficulty(selection, heading, partial(command, group[:1]), dials)))


def _hit(selection: Selection) -> Prompt:
    group = selection.subjects()
    code = yield Ask(f"Hit {names(group)} with", free=True, hint="a damage code, such as 4/10/Blg")
    return f"hit {ids(group)} {code}"


def _delay(selection: Selection) -> Prompt:
    who, turn = selection.state.active, selection.state.turn
    if not who or not turn or not turn.phase:
        raise Refusal("no-turn", "It is nobody's turn.")
    if turn.phase == 1:
        raise Refusal("no-turn", "This is the last phase. Hold the turn instead.")
    phase = yield Ask(f"{who.name} delays to phase", free=True, hint=f"1 to {turn.phase - 1}")
    return f"delay {phase}"


def _by_days(state: State) -> bool:
    return state.strategic


ACTIONS = (
    Action(
        "attack",
        "a",
        "attack",
        "The active combatant attacks",
        _attack,
        9,
        lambda state: state.running,
        _redial_attack,
    ),
    Action("cast", "c", "cast", "The active combatant casts a power", cast_prompt, 7, dials=cast_dials),
    Action("test", "t", "test", "The selected rolls a test", _test, 7, dials=test_dials),
    Action("save", "s", "save", "The selected rolls a save", _save, 4),
    Action(
        "damage",
        "d",
        "damage",
        "Mark Damage on the selected",
        amount_prompt("damage", "Damage to {}", "boxes, or dice"),
        7,
    ),
    Action(
        "heal",
        "h",
        "heal",
        "Clear Damage",
        amount_prompt("heal", "Heal {}", "Damage boxes to clear, or dice"),
        6,
    ),
    Action(
        "fatigue",
        "f",
        "fatigue",
        "Mark Fatigue",
        amount_prompt("fatigue", "Fatigue for {}", "boxes, or dice"),
        3,
    ),
    Action(
        "rest",
        "R",
        "rest",
        "Clear Fatigue, or take a full rest",
        amount_prompt("rest", "Rest {}", "Fatigue boxes to clear, or Enter for a full rest"),
    ),
    Action("hit", "D", "hit", "Hit the selected by a damage code, as a trap does", _hit),
    Action("oppose", "O", "oppose", "The selected rolls against someone", oppose_prompt),
    Action(
        "task",
        "T",
        "task",
        "The selected works on a task, or a new one is opened",
        task_prompt,
        1,
        pressing=lambda state: state.open_tasks and at_leisure(state),
    ),
    Action("hazard", "H", "hazard", "Spring a prepared hazard on the selected", hazard_prompt),
    Action("delay", "W", "delay", "Delay the turn to a lower phase", _delay),
    move_action(),
    AID_ACTION,
    *clock_actions(),
    Action(
        "focus",
        "Y",
        "focus",
        "Name the daily focus of the selected",
        focus_prompt,
        3,
        at_leisure,
        pressing=_by_days,
    ),
    Action(
        "day",
        "y",
        "day",
        "Play one day: its focuses and its checks",
        day_prompt,
        4,
        at_leisure,
        pressing=_by_days,
    ),
)
