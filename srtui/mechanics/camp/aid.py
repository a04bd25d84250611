"""The `aid` command and its key. The roll is the game's own."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import cast

from srtui.commands import arguments
from srtui.commands.actions import Action, target_choice
from srtui.commands.grammar import Command, Param, Result, WordType
from srtui.commands.prompts import Ask, Choice, Dial, Prompt, Selection
from srtui.commands.seating import SeatAction
from srtui.engine import conditions
from srtui.engine.encounter import PARTY
from srtui.engine.state import DYING, UP
from srtui.errors import Refusal
from srtui.mechanics.camp.state import AnyCampState, CampCombatant
from srtui.text.display import Odds
from srtui.text.phrases import Line, Span, dim

CampSelection = Selection[AnyCampState, CampCombatant]
_A_FOE = "a foe"
"""No id has a space."""


def aid_command(
    summary: str,
    run: Callable[..., Result],
    odds: Callable[..., Odds],
    options: Mapping[str, WordType[object]],
) -> Command:
    """Both functions get `who` and `target`. The odds refuse what the roll would, and have `success`."""
    params = (Param("who", arguments.ONE), Param("target", arguments.ONE, label="TARGET"))
    return Command("aid", summary, run, params, options, odds=odds)


def check_patient(state: AnyCampState, patient: CampCombatant) -> None:
    if not patient.present:
        raise Refusal("cannot-act", f"{patient.name} is {patient.status}, and can't be tended.")
    if patient.status == UP and state.system.wounds(patient)[0] <= 0:
        raise Refusal("nothing-to-do", f"{patient.name} is unhurt.")
    if patient.tended:
        raise Refusal("nothing-to-do", f"{patient.name} has had first aid since the last full rest.")


def _chance(selection: CampSelection, who: CampCombatant, patient: CampCombatant) -> float | None:
    """None if it would be refused."""
    try:
        return cast(float, selection.odds(f"aid {who.id} {patient.id}").result["success"])
    except Refusal:
        return None


def _helpers(selection: CampSelection) -> list[CampCombatant]:
    """In rounds, whoever has the turn."""
    state = selection.state
    if selection.seated:
        return selection.subjects()
    if state.active and state.active.status == UP:
        return [state.active]
    able = [who for who in state.side(PARTY) if conditions.standing(state, who)]
    if not able:
        raise Refusal("cannot-act", "None of the party is up to give first aid.")
    return able


def _prompt(selection: CampSelection) -> Prompt:
    state, helpers = selection.state, _helpers(selection)

    def need(who: CampCombatant) -> tuple[bool, bool, bool, float]:
        taken, most = state.system.wounds(who)
        return (
            who.side == helpers[0].side,
            who.status == DYING,
            bool(state.system.peril(state, who)),
            taken / most,
        )

    def best_for(patient: CampCombatant) -> CampCombatant | None:
        able = [(chance, who) for who in helpers if (chance := _chance(selection, who, patient)) is not None]
        return max(able, key=lambda pair: (pair[0], pair[1] is not patient))[1] if able else None

    hurt = [who for who in state.combatants.values() if who.present and state.system.wounds(who)[0] > 0]
    hurt.sort(key=need, reverse=True)
    friends = [who for who in hurt if who.side == helpers[0].side]
    best = {patient.id: helper for patient in hurt if (helper := best_for(patient))}
    if not any(who.id in best for who in friends):
        if friends:
            selection.odds(f"aid {helpers[0].id} {friends[0].id}")  # Its refusal says why.
        raise Refusal("nothing-to-do", "Nobody needs first aid.")
    chosen = Dial("by", "/", [("the best helper", ""), *((who.name, who.id) for who in helpers)])

    def helper_of(patient: str) -> CampCombatant:
        return state.combatants[chosen.words] if chosen.words else best[patient]

    def detail(patient: CampCombatant) -> Line:
        who = helper_of(patient.id)
        return [
            *selection.brief(f"aid {who.id} {patient.id}"),
            Span("  dying" if patient.status == DYING else "", "bad"),
            *(dim("  hidden") if patient.hidden else []),
            Span("" if selection.seated else f"  by {who.name}"),
        ]

    def ask(patients: list[CampCombatant], *more: Choice) -> Ask:
        able = (who for who in patients if who.id in best)
        choices = [*(Choice(who.id, who.name, partial(detail, who), who.handle) for who in able), *more]
        return Ask("First aid for", choices, choices[0].value, dials=[chosen] if helpers[1:] else [])

    foes = [who for who in hurt if who.side != helpers[0].side and who.id in best]
    tended = [
        target_choice(who, dim("has had first aid since the last full rest"))
        for who in friends
        if who.tended and who.id not in best
    ]
    patient = yield ask(friends, *tended, *([Choice(_A_FOE, "a foe…", key="0")] if foes else []))
    if patient == _A_FOE:
        patient = yield ask(foes)
    if patient not in best:
        check_patient(state, state.combatants[patient])
    return f"aid {helper_of(patient).id} {patient}"


def _can_tend(state: AnyCampState, who: CampCombatant, patient: CampCombatant) -> bool:
    """Whether the game's own rule would take it as a patient."""
    odds = state.system.commands["aid"].odds
    assert odds
    with suppress(Refusal):
        return state.system.wounds(patient)[0] > 0 and bool(odds(state, who=who, target=patient))
    return False


def patients(state: AnyCampState) -> list[CampCombatant]:
    """Those of the party whom one of it could give first aid."""
    party = state.side(PARTY)
    able = [who for who in party if conditions.standing(state, who)]
    return [patient for patient in party if any(_can_tend(state, who, patient) for who in able)]


def _anyone_to_tend(state: AnyCampState, who: CampCombatant) -> bool:
    known = (patient for patient in state.side(who.side) if patient.visible or patient is who)
    return any(_can_tend(state, who, patient) for patient in known)


AID_ACTION = Action(
    "aid",
    "K",
    "first aid",
    "Give first aid",
    _prompt,
    6,
    lambda state: state.aftermath and bool(patients(state)),
)
AID = SeatAction("aid", "K", "First aid", _prompt, _anyone_to_tend)
