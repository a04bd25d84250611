"""How the builder shows a draft: a row for each entry, a stat block, and the mistakes."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from srtui.engine.encounter import ENEMIES, PARTY, SIDES, Encounter
from srtui.errors import Problem
from srtui.files import lineup, proofs
from srtui.files.draft import Draft
from srtui.files.lineup import Entry
from srtui.text.phrases import Line, Span, dim, joined
from srtui.text.words import clean, listed, printable, title
from srtui.ui import cells
from srtui.ui.prep.choosing import pointer

_NOT_FIGURES = (
    "from",
    "name",
    "count",
    "hidden",
    "arrives",
    "tactic",
    "square",
    "notes",
    "alias",
    "surprised",
)
_EMPTY = {PARTY: "p to choose, c to make one", ENEMIES: "a to add, n to make one"}


def rows(entries: Sequence[Entry], selected: int, room: int) -> list[tuple[Line, int | None]]:
    """Each with its entry's index, if it has one."""
    found: list[tuple[Line, int | None]] = []
    for side in SIDES:
        its = [(at, entry) for at, entry in enumerate(entries) if entry.side == side]
        column = min(room // 2, max((cells.width([Span(entry.name)]) for _, entry in its), default=0))
        found += [([], None)] if found else []
        found.append((cells.titled(title(side)), None))
        found += [
            (line, at)
            for at, entry in its
            for line in cells.wrap(_row(entry, column, at == selected), room, 4)
        ]
        found += [] if its else [(dim(f"  {_EMPTY[side]}"), None)]
    return found


def ground(encounter: Encounter | None, room: int) -> list[Line]:
    if not encounter:
        return []
    heading: list[Line] = [[], cells.titled("Map")]
    if not isinstance(drawn := encounter.book.get("map"), dict):
        return [*heading, dim("  m to paint one")]
    size = f"{max(map(len, drawn['rows']))}×{len(drawn['rows'])}"
    lines = [*heading, [Span(f"  {size}{', in fog' if drawn['fog'] else ''}")]]
    # Nothing is measured to them, so the verdict would ignore the map.
    if off := [
        clean(each.block["name"])
        for each in encounter.entrants
        if not each.block.get("square") and not drawn[each.side]
    ]:
        warning = [Span(f"Not on it: {listed(dict.fromkeys(off), 'and')}. m places them.", "warn")]
        lines += [[Span("  "), *line] for line in cells.wrap(warning, room - 2)]
    return lines


def public_title(encounter: Encounter | None, room: int) -> list[Line]:
    if not encounter:
        return []
    given = clean(str(encounter.book["public_title"]))
    named = [Span(f"  {given}")] if given else dim("  P to give one")
    return [[], *cells.wrap([*cells.titled("Players' title"), *named], room, 2)]


def _row(entry: Entry, column: int, here: bool) -> Line:
    name = Span(entry.name, "lit" if here else "party" if entry.side == PARTY else "enemy")
    count = clean(str(entry.value("count") or 1))
    copies = f"×{count}" if count != "1" else ""
    return [
        pointer(here),
        *cells.fit([name], column),
        Span(f" {copies:<3} ", "strong"),
        *joined((Span(tag.text.replace(" ", "\xa0"), tag.tone) for tag in _tags(entry)), " "),
    ]


def _tags(entry: Entry) -> Iterable[Span]:
    if entry.value("hidden") is True:
        yield Span("hidden", "secret")
    if wave := arrival(entry.value("arrives")):
        yield Span(wave, "warn")
    if entry.value("tactic"):
        yield Span(clean(str(entry.value("tactic"))))
    if entry.template and entry.written.without(*_NOT_FIGURES).table:
        yield Span("variant", "accent")
    if not entry.key_path:
        yield Span(clean(entry.file.name), "dim")


def arrival(arrives: object) -> str:
    if not isinstance(arrives, dict):
        return clean(f"round {arrives}") if arrives else ""
    said = (f"round {what}" if key == "round" else f"{what} {key}" for key, what in arrives.items())
    return clean(" ".join(said))


def stat_block(draft: Draft, entry: Entry) -> list[Line]:
    """Or the mistakes that keep it from being worked out."""
    reading = draft.sketch()
    if not (encounter := reading.encounter):
        return mistakes(reading.problems)
    return proofs.of_entrant(encounter, encounter.entrants[entry.place])


def last_stat_block(draft: Draft) -> list[Line]:
    return stat_block(draft, lineup.of(draft)[-1])


def mistakes(problems: Iterable[Problem]) -> list[Line]:
    return [
        [
            Span(
                printable(f"{Path(problem.file).name}:{problem.line}: "), "warn" if problem.warning else "bad"
            ),
            Span(printable(("warning: " if problem.warning else "") + problem.message)),
        ]
        for problem in sorted(problems, key=lambda problem: problem.warning)
    ]
