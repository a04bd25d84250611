"""The short version of a fight or an adventure: what came of each scene, and how things stand."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from srtui.engine.encounter import PARTY, scene_name
from srtui.engine.events import Fact
from srtui.engine.facts import Afflicted, Noted, Recovered, StatusChanged
from srtui.engine.history import History, standing_moves
from srtui.engine.state import DEAD, DYING, FLED, SURRENDERED, UP, AnyState, Combatant, Condition, Status
from srtui.text.phrases import Line, Mention, Span, dim, for_gm, joined, named, own, plain
from srtui.text.words import counted, spaced
from srtui.views import report, rows
from srtui.views.chapters import chapters
from srtui.views.log import facts_in
from srtui.views.outcomes import Reader
from srtui.views.players.filter import for_players, public_view

MOST_COMMANDS = 2000
"""How far back the recap of a sitting reads."""
_BEATEN: Mapping[Status, str] = {DYING: "down", DEAD: "dead", FLED: "fled", SURRENDERED: "surrendered"}
_FALLEN: Mapping[Status, str] = {DYING: "down", DEAD: "dead"}
_RISEN = "up again"


class Part(NamedTuple):
    heading: str
    lines: list[Line]


def whole(state: AnyState, history: History, players: bool) -> list[Part]:
    """From the first command on, in the order of a story."""
    read = for_players if players else for_gm
    parts = []
    for chapter in chapters(state, reversed(list(standing_moves(history))), players):
        facts = facts_in(chapter.moves)
        lines = [*_outcome(state, facts, read), *_told(facts, read, notes=True)]
        parts.append(Part(chapter.heading, lines or [dim("Nobody fell, and nothing was gained.")]))
    if players:
        view = public_view(state, history)
        seen = {who.seen_as: who for who in state.side(PARTY) if who.visible}
        party = [_member(state, seen[row.name], row) for each in view.party if (row := each.row).name in seen]
        return [*parts, Part("Where things stand", [_where(state, parts[-1].heading, view.clock), *party])]
    ahead = [Part("Scenes to come", _to_come(state)), Part("Notes", _adventure_notes(state))]
    return [*parts, Part("Where things stand", _standing(state)), *(part for part in ahead if part.lines)]


def lately(state: AnyState, history: History, since: int) -> list[Line]:
    """From that entry on, for the GM's screen: what is needed to go on playing comes first."""
    first = max(since, history.done - MOST_COMMANDS)
    moves = list(standing_moves(history, since=first))[::-1]
    lines = [*_standing(state), *_notes(facts_in(moves))]
    lines += [[Span("To come: ", "dim"), *line] for line in _to_come(state)]
    for chapter in chapters(state, moves, players=False):
        facts = facts_in(chapter.moves)
        told = [*_outcome(state, facts, for_gm), *_told(facts, for_gm, notes=False)]
        lines += [[], [Span(chapter.heading, "accent")], *told] if told else []
    lines += [[], dim(f"That is of the last {MOST_COMMANDS:,} commands.")] if first > since else []
    return lines + ([[], *notes] if (notes := _adventure_notes(state)) else [])


# What came of a scene


def _told(facts: Sequence[Fact], read: Reader, notes: bool) -> list[Line]:
    told = (fact for fact in facts if fact.recapped or (notes and isinstance(fact, Noted)))
    return [line for fact in told if (line := read(fact.sentence()))]


def _notes(facts: Sequence[Fact]) -> list[Line]:
    return [for_gm(fact.sentence()) for fact in facts if isinstance(fact, Noted)]


def _outcome(state: AnyState, facts: Sequence[Fact], read: Reader) -> Iterator[Line]:
    fates = _fates(state, facts, read)
    for label, party in (("Beaten", False), ("Fell", True)):
        if groups := _grouped((_name(who, read), fate) for who, fate in fates if who.party == party):
            yield _labelled(label, (f"{names} ({fate})" for fate, names in groups.items()))
    if gains := _grouped(_gains(facts, read)):
        yield _labelled("Gained", (f"{names}: {gained}" for gained, names in gains.items()))


def _labelled(label: str, clauses: Iterable[str]) -> Line:
    return [Span(f"{label} · ", "dim"), Span("; ".join(clauses))]


def _name(who: Mention, read: Reader) -> str:
    return plain(read([who]) or [])


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From each name and what is said of it, to the names of whom each thing is said."""
    groups: dict[str, list[str]] = {}
    for name, said in pairs:
        groups.setdefault(said, []).append(name)
    return {said: ", ".join(names) for said, names in groups.items()}


def _fates(state: AnyState, facts: Sequence[Fact], read: Reader) -> list[tuple[Mention, str]]:
    """How each who fell was last known to be. An enemy that got up again wasn't beaten."""
    fates: dict[tuple[str, bool], tuple[Mention, str]] = {}
    put_out_by: dict[str, str] = {}
    for fact in facts:
        if not isinstance(fact, StatusChanged | Afflicted | Recovered) or not _name(fact.who, read):
            continue
        who, key = fact.who, (fact.who.id, fact.who.party)
        falls = _FALLEN if who.party else _BEATEN
        on_its_feet = key not in fates or fates[key][1] == _RISEN
        if isinstance(fact, StatusChanged) and fact.status in falls:
            fates[key] = who, falls[fact.status]
            put_out_by.pop(who.id, None)
        elif isinstance(fact, Afflicted) and on_its_feet and _puts_out(state, fact):
            # Players see only that an enemy is down, and not why.
            fates[key] = who, spaced(fact.name) if read(own(who, fact.name)) else _BEATEN[DYING]
            put_out_by[who.id] = fact.name
        elif not on_its_feet and _raises(fact, put_out_by.get(who.id)):
            fates[key] = who, _RISEN
    return [(who, fate) for who, fate in fates.values() if who.party or fate != _RISEN]


def _raises(fact: Fact, put_out_by: str | None) -> bool:
    if isinstance(fact, Recovered):
        return fact.name == put_out_by
    return isinstance(fact, StatusChanged) and fact.status == UP


def _puts_out(state: AnyState, fact: Afflicted) -> bool:
    lasting = not (fact.turns or fact.rounds or fact.until or fact.by)
    return lasting and state.conditions.get(fact.name, Condition()).loses_turns


def _gains(facts: Sequence[Fact], read: Reader) -> Iterator[tuple[str, str]]:
    """Each member's name with its items, and then with its experience."""
    names: dict[str, str] = {}
    items: dict[str, Counter[str]] = {}
    points = Counter[str]()
    for fact in facts:
        if (gain := fact.gain()) and gain.who.party and read(fact.sentence()):
            names[gain.who.id] = _name(gain.who, read)
            if gain.item:
                items.setdefault(gain.who.id, Counter())[gain.item] += gain.amount
            else:
                points[gain.who.id] += gain.amount
    for who, held in items.items():
        yield names[who], ", ".join(counted(item, count) for item, count in held.items())
    yield from ((names[who], f"{xp} xp") for who, xp in points.items() if xp)


# How things stand


def _where(state: AnyState, scene: str, clock: str) -> Line:
    if state.ended and (date := state.system.date(state)):
        clock = f"{clock} · {date}"
    return [Span(scene, "strong"), Span(" · ", "dim"), Span(clock, "accent")]


def _standing(state: AnyState) -> list[Line]:
    party = [_member(state, who, rows.row(state, who)) for who in state.side(PARTY)]
    return [_where(state, state.encounter.title, report.clock(state)), *party]


def _member(state: AnyState, who: Combatant, row: rows.Row) -> Line:
    """`row` is as the reader's panes have it."""
    taken, most = state.system.wounds(who)
    wounds = Span(f"{taken} of {most} {state.system.harm} lost", "warn") if taken > 0 else Span("unhurt")
    shown = [wounds] if who.status != DEAD else []
    said = [*shown, *row.tags, *map(Span, state.system.holdings(state, who))]
    return [named(row.name, party=True), Span(": "), *joined(said, " · ")]


def _to_come(state: AnyState) -> list[Line]:
    adventure, played = state.encounter.adventure, {*state.visits, state.encounter.path}
    names = [scene_name(path) for path in (adventure.scenes if adventure else ()) if path not in played]
    return [[Span(", ".join(names), "secret")]] if names else []


def _adventure_notes(state: AnyState) -> list[Line]:
    notes = state.encounter.adventure.notes if state.encounter.adventure else ""
    return [[Span(line.strip(), "secret")] for line in notes.splitlines() if line.strip()]
