"""The fight as one player knows it, as a state of its own.

A seat's questions, completions and refusals are all made from this, so they can't depend on a secret. It is
built up from nothing: it has only those in sight, under the players' names, and each enemy has the figures of
a plain thug.
"""

from copy import copy
from dataclasses import replace
from itertools import islice
from typing import cast

from srtui.commands import editing
from srtui.dice.source import Dice
from srtui.engine import conditions, roster
from srtui.engine.changes import put, seat, sheet_of
from srtui.engine.encounter import PARTY, Encounter, RawStatBlock
from srtui.engine.events import Move
from srtui.engine.history import History, moves_with
from srtui.engine.scenes import changes_scene
from srtui.engine.state import DYING, UP, Affliction, AnyState, Combatant, Turn
from srtui.records import frozen
from srtui.text.words import slug
from srtui.views.players.filter import for_players, own_turn, public_moves

_GMS_WORDS = ("notes", "text", "alias")
_ABILITIES = ("spells", "powers", "feats", "specials")
_RECENT = 40
"""Rolls. Each seat's buttons look this far back after every command."""


@frozen
class Known:
    state: AnyState
    me: Combatant
    real_ids: dict[str, str]
    """By the ids in this state."""


def known_to(state: AnyState, me: Combatant) -> Known:
    """Its own character has the turn, so that every question is put as for it."""
    system = state.system
    seen = [who for who in state.combatants.values() if who.visible or who is me]
    seen.sort(key=lambda who: (who.side != PARTY, who.sighting))
    ids = _public_ids(seen)
    known = system.restore()
    book = {key: part for key, part in state.encounter.book.items() if key in system.known_keys}
    put(known, known, "encounter", Encounter(state.encounter.system, book=book))
    thug = editing.made_up(known, "Someone", "")
    # What the party can summon must exist, for a command to be tried out.
    known.encounter = replace(known.encounter, creatures=dict.fromkeys(state.encounter.creatures, thug))
    for serial, who in enumerate(seen):
        one = _member(who) if who.side == PARTY else _stand_in(state, known, who, thug)
        one.id, one.name, one.serial = ids[who.id], who.seen_as or who.name, serial
        one.seen_as, one.handle = one.name, roster.handle(who.sighting - 1) if who.sighting else ""
        one.family = one.id.rstrip("0123456789").rstrip("-") or one.id
        one.afflictions = tuple(_as_known(held, ids) for held in one.afflictions)
        one.last_target = ids.get(one.last_target, "")
        one.held = Turn((0,), one.id) if who is me and who.held else None
        seat(known, one)
    known.round, known.running, known.ended = state.round, state.running, state.ended
    known.joined, known.beaten = len(seen), ()
    if state.running:
        known.turn = replace(own_turn(state, me) or Turn((0,), me.id), who=ids[me.id])
        known.turns = (known.turn,)
    real_ids = {public: real for real, public in ids.items()}
    system.make_known(state, known, real_ids)
    return Known(known, known.combatants[ids[me.id]], real_ids)


def last_roll(state: AnyState, history: History, me: Combatant) -> Move | None:
    """Its own latest that players saw, in this scene and since the round before began."""
    for move in islice(filter(_is_landmark, moves_with(history, _is_landmark)), _RECENT):
        stale = state.running and move.events and move.events[0].round < state.round - 1
        if stale or changes_scene(move):
            return None
        if me.id in move.rollers:
            return next(public_moves(iter([move])))
    return None


def _is_landmark(move: Move) -> bool:
    """What players didn't see mustn't count toward how far back a roll is."""
    told = (event for event in move.events if not event.secret and for_players(event.fact.sentence()))
    return changes_scene(move) or bool(move.line and move.rollers and not move.secret and any(told))


def _public_ids(seen: list[Combatant]) -> dict[str, str]:
    ids: dict[str, str] = {}
    for who in seen:
        name = slug(who.seen_as or who.name) or "unnamed"
        while name in ids.values():
            name = f"{name}-{who.sighting}"
        ids[who.id] = name
    return ids


def _member(who: Combatant) -> Combatant:
    member = copy(who)
    member.block = cast(RawStatBlock, without_secrets(who.block))
    member.hidden, member.entrant, member.creature = False, None, None
    return member


def without_secrets(data: object, under: str = "") -> object:
    """`under` is its key in the stat block. Only the text of what a character chooses to do is kept."""
    if isinstance(data, dict):
        chosen = under in _ABILITIES and data.get("on", "use") in ("use", "attacked")
        secret = [
            key for key in _GMS_WORDS if isinstance(data.get(key), str) and not (chosen and key == "text")
        ]
        return {key: without_secrets(part, under or key) for key, part in data.items() if key not in secret}
    return [without_secrets(part, under) for part in data] if isinstance(data, list) else data


def _stand_in(state: AnyState, known: AnyState, who: Combatant, thug: RawStatBlock) -> Combatant:
    one = known.system.combatant(id="", name="", side=who.side, block=thug)
    one.sheet = sheet_of(known, thug)
    known.system.prepare(known, one, Dice(""))
    one.status = DYING if who.status == UP and not conditions.standing(state, who) else who.status
    party = {member.id for member in state.side(PARTY)}
    one.afflictions = tuple(held for held in who.afflictions if held.by in party)
    return one


def _as_known(held: Affliction, ids: dict[str, str]) -> Affliction:
    return replace(held, until=ids.get(held.until or ""), by=ids.get(held.by or ""), dc=0)
