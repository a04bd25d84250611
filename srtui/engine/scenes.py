"""Putting one scene away, and bringing on another. The party goes on, less its `OF_SCENE` fields."""

from collections.abc import Mapping, Sequence
from dataclasses import MISSING, fields
from functools import cache
from typing import Any, Protocol

from srtui.engine import conditions, namesakes, roster, sightings
from srtui.engine.codec import decode, encode, saved_fields
from srtui.engine.encounter import PARTY, SIDES, Encounter, Entrant
from srtui.engine.events import Move
from srtui.engine.facts import SceneBegan, SceneLeft
from srtui.engine.state import (
    FLED,
    OF_SCENE,
    SURRENDERED,
    WAITING,
    Affliction,
    AnyState,
    C_contra,
    Combatant,
    Condition,
    S_contra,
    Visit,
)
from srtui.engine.step import AnyStep, RecordedStep, Step


class SceneRules(Protocol[S_contra, C_contra]):
    def scene_ending(self, step: Step[S_contra]) -> None:
        """Before it is put away, as it stands. No turn ends, since play may come back to it."""
        return

    def came_along(self, step: Step[S_contra], who: C_contra) -> None:
        """It has come from another scene, and its `OF_SCENE` fields have their defaults."""
        return

    def ids_changed(self, step: Step[S_contra], others: Sequence[C_contra], ids: dict[str, str]) -> None:
        """Play has come back to these `others`, and some have new ids, which `ids` gives by the old."""
        return


@cache
def _afresh(kind: Any) -> dict[str, Any]:
    """The fields that belong to a scene, with their defaults. No saved value is changed in place."""
    own = (each for each in fields(kind) if each.metadata == OF_SCENE)
    return {
        each.name: each.default if each.default_factory is MISSING else each.default_factory() for each in own
    }


def _of_scene(owner: Any) -> dict[str, object]:
    kind: Any = type(owner)
    return {name: encode(getattr(owner, name)) for name in _afresh(kind)}


def going_on(owner: Any, but: Sequence[str] = ()) -> list[object]:
    """The values of its other fields, encoded."""
    kind: Any = type(owner)
    names = (name for name in saved_fields(kind) if name not in _afresh(kind) and name not in but)
    return [encode(getattr(owner, name)) for name in names]


def _restore(step: AnyStep, owner: Any, saved: Mapping[str, object]) -> None:
    kind: Any = type(owner)
    values = {name: decode(saved_fields(kind)[name], value) for name, value in saved.items()}
    step.set(owner, **_afresh(kind) | values)


def changes_scene(move: Move) -> bool:
    return any(isinstance(event.fact, SceneBegan) for event in move.events)


def entry_key(entrant: Entrant) -> str:
    """What tells one of the party's entries from all others, however its file is edited."""
    return f"{roster.family_of(entrant.block['name'])} in {entrant.file}"


def travellers(state: AnyState) -> list[Combatant]:
    """The party, less any allies of this scene's own who never came."""

    def never_came(who: Combatant) -> bool:
        return who.status == WAITING and bool(who.sheet.arrives) and not who.arrived

    return [who for who in state.side(PARTY) if not never_came(who)]


def put_away(step: AnyStep, entry: int) -> None:
    """Leave only the travellers. `entry` is the number under which this command will be recorded."""
    state = step.state
    state.system.scene_ending(step)
    encounter, going = state.encounter, {who.id: who for who in travellers(state)}
    staying = [who for who in state.combatants.values() if who.id not in going]
    # Encoding is most of the cost, and a simulated party never comes back.
    if isinstance(step, RecordedStep):
        fight = _of_scene(state) | {"encounter": encode(encounter)}
        party = {name: _of_scene(who) for name, who in going.items()}
        step.tell(SceneLeft(encounter.path, fight, encode(staying), party))
    awaited = {who.entrant for who in staying if who.side == PARTY}
    come = (each for at, each in enumerate(encounter.entrants) if each.side == PARTY and at not in awaited)
    earlier = {path: visit for path, visit in state.visits.items() if path != encounter.path}
    step.set(
        state,
        visits=earlier | {encounter.path: Visit(encounter.title, entry)},
        enlisted=tuple(dict.fromkeys([*state.enlisted, *map(entry_key, come)])),
    )

    def brief(held: Affliction) -> bool:
        return not held.lasting or not state.conditions.get(held.name, Condition()).carries

    for who in going.values():
        conditions.lift(step, who, brief)
    for who in staying:
        step.unseat(who)
    _restore(step, state, {})


def open_scene(step: AnyStep) -> None:
    """The state has the new scene's encounter, and only the travellers."""
    state = step.state
    party = list(state.combatants.values())
    step.tell(SceneBegan(state.encounter.name, state.encounter.title, state.rules.public_title, False))
    for who in party:
        _come_along(step, who)
        step.set(who, surprised=1 if who.sheet.surprised else -1)
    _count_afresh(step, party)
    here = {who.family for who in party}

    def is_new(entrant: Entrant) -> bool:
        known = entry_key(entrant) in state.enlisted or roster.family_of(entrant.block["name"]) in here
        return entrant.side != PARTY or not known

    roster.bring_on(step, [at for at, each in enumerate(state.encounter.entrants) if is_new(each)])
    roster.start_play(step)


def encounter_in(left: SceneLeft) -> Encounter:
    return decode(Encounter, left.fight["encounter"])


def bring_back(step: AnyStep, left: SceneLeft) -> None:
    """The state has that scene's encounter, and only the travellers."""
    state = step.state
    party = list(state.combatants.values())
    step.tell(SceneBegan(state.encounter.name, state.encounter.title, state.rules.public_title, True))
    _restore(step, state, {name: value for name, value in left.fight.items() if name != "encounter"})
    for who in party:
        _come_along(step, who)
        if who.id in left.party:
            _restore(step, who, left.party[who.id])
    roster.check_room(state, len(left.combatants))
    others = [decode(state.system.combatant, saved) for saved in left.combatants]
    newcomers = {who.id: who for who in party if who.id not in left.party}
    namesakes.seat_apart(step, others, newcomers)
    _count_afresh(step, [*party, *others])
    namesakes.name_apart(step, others)
    for who in newcomers.values():
        state.system.entered(step, who)
    step.unsettled = True


def _come_along(step: AnyStep, who: Combatant) -> None:
    _restore(step, who, {})
    if who.status in (FLED, SURRENDERED, WAITING):
        step.set(who, status=step.state.system.status_by_wounds(who))
    step.state.system.came_along(step, who)


def _count_afresh(step: AnyStep, everyone: Sequence[Combatant]) -> None:
    """Handles and numbers start again in each scene, so that they stay short and tell of no other."""
    state = step.state
    copies, sighted = dict(state.copies), dict(state.sighted)
    for place, who in enumerate(sorted(everyone, key=lambda who: SIDES.index(who.side))):
        step.set(who, handle=roster.handle(place))
        number = who.id.removeprefix(f"{who.family}-")
        copies[who.family] = max(copies.get(who.family, 0), int(number) if number.isdecimal() else 1)
    seen = sorted((who for who in everyone if who.seen_as), key=lambda who: (who.side != PARTY, who.sighting))
    for order, who in enumerate(seen, 1):
        step.set(who, sighting=order)
        if who.side == PARTY:
            sighted.setdefault(who.seen_as, 1)
    step.set(state, copies=copies, sighted=sighted, handles_freed=state.joined - len(everyone))
    sightings.sight(step, everyone)
