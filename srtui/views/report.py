"""Where things stand, for the GM: as JSON, as a row, and as a stat block."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, Protocol

from srtui.commands.grammar import Result
from srtui.engine import conditions, turns
from srtui.engine.encounter import PARTY, SIDES
from srtui.engine.facts import over
from srtui.engine.state import (
    AWAY,
    DEAD,
    DYING,
    FLED,
    SURRENDERED,
    UP,
    WAITING,
    AnyState,
    C_contra,
    Combatant,
    S_contra,
)
from srtui.text.phrases import Line, Span, joined, named
from srtui.text.words import spaced

_STATUS = {
    DYING: Span("DYING", "bad"),
    DEAD: Span("DEAD", "bad"),
    FLED: Span("fled", "dim"),
    SURRENDERED: Span("surrendered", "dim"),
    AWAY: Span("away", "dim"),
    WAITING: Span("waiting", "secret"),
}
_STABLE = Span("STABLE", "warn")
PARTY_DOWN = Span("The party is down.", "bad")


class Reporting(Protocol[S_contra, C_contra]):
    """A game's figures, as JSON and in words."""

    harm: ClassVar[str]
    """What wounds are counted in: "boxes", or "Health"."""
    condition_wording: ClassVar[Mapping[str, Callable[[int], str]]] = {}
    """How to word a condition's figures, where "+2 name" won't do."""

    @abstractmethod
    def wounds(self, who: C_contra) -> tuple[int, int]:
        """The harm that it has taken, and the harm that puts it down."""

    def report_state(self, state: S_contra) -> Result:
        return {}

    @abstractmethod
    def report_combatant(self, state: S_contra, who: C_contra) -> Result: ...

    @abstractmethod
    def tags(self, state: S_contra, who: C_contra) -> list[Span]:
        """Short words for its row, other than status and conditions. Players see a party member's."""

    @abstractmethod
    def stat_block(self, state: S_contra, who: C_contra) -> list[Line]:
        """Its figures, most needed first. Conditions and notes are added around them."""

    def rounds_to_live(self, who: C_contra) -> int:
        """0 unless a count is running."""
        return 0

    def is_stable(self, who: C_contra) -> bool:
        """Whether it is down, but has been saved from dying."""
        return False

    def holdings(self, state: S_contra, who: C_contra) -> list[str]:
        """Its uses left, items and experience, for the recap. Players see a party member's."""
        return []

    def clock(self, state: S_contra) -> str:
        """The time in the game, for the top line. Players see it."""
        return f"Round {state.round}"

    def date(self, state: S_contra) -> str:
        """The day and the hour, if they have any bearing."""
        return ""


def as_json(state: AnyState) -> dict[str, Any]:
    system, active = state.system, state.active
    combatants = {
        who.id: {
            "name": who.name,
            "side": who.side,
            "status": who.status,
            "hidden": who.hidden,
            "conditions": who.conditions,
            "levels": {held.name: who.level(held.name) for held in who.afflictions if held.level},
            **system.report_combatant(state, who),
        }
        for who in state.combatants.values()
    }
    return {
        "scene": state.encounter.name,
        "round": state.round,
        "active": active.id if active else None,
        "order": [turn.who for turn in turns.left(state)],
        "ended": state.ended,
        **system.report_state(state),
        "combatants": combatants,
    }


def clock(state: AnyState) -> str:
    return over(state.has_scenes) if state.ended else state.system.clock(state)


def party_is_down(state: AnyState, among: Iterable[Combatant]) -> bool:
    """Whether some of the party are here or dead, and none of them stands."""
    party = [who for who in among if who.side == PARTY and (who.present or who.status == DEAD)]
    return bool(party) and not any(conditions.standing(state, who) for who in party)


def _condition_tag(state: AnyState, who: Combatant, name: str, spelled: bool) -> str:
    label, left = conditions.label(state, who, name), conditions.time_in_brief(state, who, name, spelled)
    # Or a count of turns would run into the level.
    return f"{label} ({left})" if left and (spelled or label != spaced(name)) else f"{label} {left}".strip()


def condition_line(state: AnyState, who: Combatant, name: str) -> Line:
    meaning = conditions.describe(state, name, who.level(name))
    return [Span(conditions.label(state, who, name), "warn"), Span(f": {meaning}")]


def stable(state: AnyState, who: Combatant) -> bool:
    return who.status == DYING and state.system.is_stable(who)


def dying(state: AnyState, who: Combatant) -> bool:
    return who.status == DYING and not state.system.is_stable(who)


def open_tags(state: AnyState, who: Combatant, spelled: bool = False) -> list[Span]:
    """The tags that name nobody else, which players may see on a party member's row."""
    tags = [] if who.status == UP else [_STABLE if stable(state, who) else _STATUS[who.status]]
    # A fallen row's first tag says how it fell.
    out = [] if tags or conditions.standing(state, who) else conditions.loses_turn_to(state, who)
    tags += [Span(_condition_tag(state, who, name, spelled), "warn") for name in out]
    tags += state.system.tags(state, who) if who.status != DEAD else []
    tags += [Span("holding", "accent")] if who.held else []
    if who.surprised >= state.round_at_hand and who.status == UP:
        tags.append(Span("surprised", "warn"))
    others = (name for name in who.conditions if name not in out)
    return tags + [Span(_condition_tag(state, who, name, spelled), "warn") for name in others]


def _known_as(who: Combatant) -> str:
    return who.seen_as or (who.disguised and who.sheet.alias) or who.name


def tags(state: AnyState, who: Combatant) -> list[Span]:
    hidden = [Span("hidden", "secret")] if who.hidden else []
    hidden += [Span("unseen", "secret")] if who.fogged and not who.hidden and who.status != WAITING else []
    known = _known_as(who)
    return [*hidden, *open_tags(state, who), *([Span(f"as {known}", "secret")] if known != who.name else [])]


def stat_block(state: AnyState, who: Combatant) -> list[Line]:
    lines: list[Line] = []
    for name in who.conditions:
        left = conditions.time_left(state, who, name)
        lines.append([*condition_line(state, who, name), Span(f"; {left}")])
    lines += [[Span("Holding", "accent"), Span(f": {who.trigger or 'no trigger named'}")]] if who.held else []
    lines += [[Span(f"Players know it as {_known_as(who)}.", "secret")]] if _known_as(who) != who.name else []
    notes = [[Span(line, "secret")] for line in who.sheet.notes.splitlines()]
    return [*lines, *state.system.stat_block(state, who), *notes]


def summary(state: AnyState) -> list[Line]:
    now = f"{state.active.name if state.active else 'Nobody'} has the turn."
    now = f"{over(state.has_scenes)}." if state.ended else now
    lines: list[Line] = [[Span(f"{state.system.clock(state)}. {now}", "strong")]]
    for side in SIDES:
        for who in state.side(side):
            taken, most = state.system.wounds(who)
            wounds = Span(f"{taken}/{most} {state.system.harm} lost")
            lines.append(
                joined([Span(f"@{who.handle}"), named(who.name, side == "party"), wounds, *tags(state, who)])
            )
    return lines
