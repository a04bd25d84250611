"""Each seat's view: the players' view, and that seat's own part."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from srtui.engine import conditions
from srtui.engine.encounter import PARTY
from srtui.engine.state import AnyState, Combatant
from srtui.table.seating import asking, leading, wording
from srtui.table.seating.waiting import Item, Ledger
from srtui.text.words import listed, spaced
from srtui.views.players.filter import Floor, as_shown, own_member
from srtui.views.players.view import Member, Owed, PublicView, You

if TYPE_CHECKING:
    from srtui.table.table import Table


def member_for(state: AnyState, seat: str) -> Combatant | None:
    who = state.combatants.get(seat)
    return who if who and who.side == PARTY else None


def own_parts(table: "Table", ledger: Ledger, seats: Iterable[str]) -> dict[str, You | None]:
    state, found = table.state, dict[str, You | None]()
    active = state.active.id if state.active and not state.ended else None
    members = {member.row.name: member for member in table.view.party}
    with as_shown(state, table.journal) as floor:
        for seat in seats:
            if who := member_for(state, seat):
                member = members.get(who.seen_as) if who.visible else None
                member = _with_own_tags(state, who, member or own_member(state, who))
                found[seat] = _you(table, ledger, who, member, _turn(seat, floor, active), floor)
            else:
                found[seat] = None
    return found


def _with_own_tags(state: AnyState, who: Combatant, member: Member) -> Member:
    dropped = [tag for tag in state.system.own_tags(state, who) if tag not in member.row.tags]
    return replace(member, row=replace(member.row, tags=[*dropped, *member.row.tags]))


def _turn(seat: str, floor: Floor, active: str | None) -> Literal["now", "next", ""]:
    if seat in (floor.now, active):
        return "now"
    return "next" if seat == floor.next else ""


def _you(
    table: "Table",
    ledger: Ledger,
    who: Combatant,
    member: Member,
    turn: Literal["now", "next", ""],
    floor: Floor,
) -> You:
    state = table.state
    offered = asking.buttons(state, table.journal, who, turn == "now")
    actions, lit = leading.arranged(state, who, offered, floor, turn == "now")
    lost = _lost(state, who) if turn == "now" else ""
    owed = ledger.owed_by(who.id)
    own = [item for item in ledger.items if item.author == who.id and item.public and item is not owed]
    rollers = {one.id: one.seen_as for one in state.side(PARTY) if one.visible and one is not who}
    waiting = [item.with_reason(item.public) for item in own if item.owed_by not in rollers]
    roller = next((rollers[item.owed_by] for item in own if item.owed_by in rollers), "")
    takes_faces = PARTY in table.rolling.sides
    answer = ledger.answers.get(who.id, "")
    roll, roams = _owed(state, owed, takes_faces), ledger.lets_roam(state)
    return You(member, turn, actions, roll, waiting, answer, len(who.conditions), roams, roller, lost, lit)


def _lost(state: AnyState, who: Combatant) -> str:
    if not (reasons := state.system.loses_action_to(state, who)):
        return ""
    loss = "You lose this turn" if conditions.loses_turn_to(state, who) else "No action this turn"
    return f"{loss}: {listed(map(spaced, reasons), 'and')}"


def _owed(state: AnyState, item: Item | None, takes_faces: bool) -> Owed | None:
    if not item or not item.throw:
        return None
    title, lead_up = wording.owed_words(state, item, item.throw)
    return Owed(title, item.throw.count, item.throw.sides, takes_faces, lead_up)


def revision(view: PublicView, you: You | None, ledger: Ledger, seat: str) -> str:
    """It changes with what a choice rests on. It isn't a count, which would tell of secret commands."""
    rows = [(row.name, row.up) for row in (*view.enemies, *(member.row for member in view.party))]
    slots = [(slot.name, slot.when) for slot in view.timeline.slots]
    own = (you.turn, you.owed, ledger.taken.get(seat, ())[-1:]) if you else ()
    return hashlib.sha256(repr((view.clock, rows, slots, own)).encode()).hexdigest()[:12]
