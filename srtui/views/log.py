"""The log and the tray, rendered from facts for whoever is reading."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from srtui.engine.events import Event, Fact, Move
from srtui.records import frozen
from srtui.text.phrases import Line, Span, for_gm
from srtui.views.outcomes import Reader as Reader
from srtui.views.outcomes import Summary, digest, summaries


@frozen
class Paragraph:
    round: int
    phase: int | None
    line: Line
    facts: list[Fact]

    @property
    def stamp(self) -> str:
        return f"{self.round}·{self.phase}" if self.round and self.phase else str(self.round or "")


@frozen
class TrayRow:
    """A `Stage`, or part of a `Summary`, as one reader sees it. Any `watch` can draw either as a stage."""

    name: Line
    asked: Line
    faces: Line
    outcome: Line
    why: Line
    part: Literal["dice", "verdict", "fall", "critical", "effects"] = "dice"
    """`why` holds the detail of a verdict or a fall, and the text of the criticals and effects after it."""

    @property
    def cells(self) -> tuple[Line, ...]:
        return self.name, self.asked, self.faces, self.outcome, self.why

    @property
    def is_heading(self) -> bool:
        return self.part == "dice" and not any(self.cells[1:])


def facts_in(moves: Iterable[Move]) -> list[Fact]:
    return [event.fact for move in moves for event in move.events]


def paragraphs(events: Sequence[Event], read: Reader = for_gm, passing: bool = False) -> list[Paragraph]:
    found: list[Paragraph] = []
    for event in events:
        fact = event.fact
        if (fact.passing and not passing) or not (line := read(fact.sentence())):
            continue
        if fact.follows and found and not found[-1].facts[-1].passing:
            found[-1].line.extend([Span(" "), *line])
            found[-1].facts.append(fact)
        else:
            found.append(Paragraph(event.round, event.phase, line, [fact]))
    return found


def latest_first(moves: Iterator[Move], read: Reader = for_gm) -> Iterator[Paragraph]:
    for move in moves:
        yield from reversed(paragraphs(move.events, read))


def tray(facts: Sequence[Fact], read: Reader = for_gm) -> list[TrayRow]:
    """The first heading, the outcomes, and then the dice."""
    heard = [fact for fact in facts if read(fact.sentence())]
    dice = [row for fact in heard for row in _dice(fact, read)]
    heading = dice[:1] if dice and dice[0].is_heading else []
    below = [*_outcomes(summaries(heard, read)), *dice[len(heading) :]]
    if heading and not below:
        # With no dice and no outcome, a heading would stand over an empty tray.
        said = next(read(fact.sentence()) for fact in heard if any(_dice(fact, read)))
        below = [TrayRow([], [], [], [], said or [], "verdict")]
    return [*heading, *below]


def _dice(fact: Fact, read: Reader) -> Iterator[TrayRow]:
    stages = fact.stages()
    if (stages or fact.opens) and (heading := read(fact.heading())):
        yield TrayRow(heading, [], [], [], [])
    for stage in stages:
        name, asked, faces, outcome, why = (read(phrase) or [] for phrase in vars(stage).values())
        if asked or faces or outcome or why:
            yield TrayRow(name, asked, faces, outcome, why)


def _outcomes(found: Sequence[Summary]) -> Iterator[TrayRow]:
    for each in found:
        yield TrayRow(each.name, [], [], each.verdict, each.detail, "fall" if each.fell else "verdict")
        for name, text in each.criticals:
            yield TrayRow([], [], [], name, text, "critical")
        if each.effects:
            yield TrayRow([], [], [], [], each.effects, "effects")


def has_tray(move: Move, read: Reader = for_gm) -> bool:
    """Only what the reader may see counts: a tray that changed for a hidden roll would give it away."""
    thrown = bool(move.faces or move.rolled)
    facts = (event.fact for event in move.events)
    return any(
        (fact.opens or (thrown and any(_dice(fact, read)))) and read(fact.sentence()) for fact in facts
    )


def latest_tray(moves: Iterator[Move], read: Reader = for_gm) -> list[TrayRow]:
    """The last throw, wound or healing that this reader may see, with the blows that led up to it."""
    facts: list[Fact] = []
    passed = several = False
    for move in moves:
        if has_tray(move, read):
            several |= passed
            facts = [event.fact for event in move.events] + facts
        if facts and not move.follows:
            break
        passed |= bool(facts) and move.line == "next"
    return _digest(facts, read) if several else tray(facts, read)


def _digest(facts: Sequence[Fact], read: Reader) -> list[TrayRow]:
    """Of several turns."""
    heard = [fact for fact in facts if read(fact.sentence())]
    dice = (row for fact in heard for row in _dice(fact, read))
    return [TrayRow([Span("Enemies")], [], [], [], []), *_outcomes(digest(heard, read)), *dice]
