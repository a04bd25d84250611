"""What a command came to, merged into one line for each combatant: what the GM says aloud."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from srtui.engine.events import Fact
from srtui.records import frozen
from srtui.text.display import Outcome, Toll
from srtui.text.phrases import Figure, Line, Mention, Phrase, Span, parted, plain

Reader = Callable[[Phrase], Line | None]
"""Renders text for one audience, or gives None if that audience mustn't have it."""


@frozen
class Summary:
    """All the outcomes of one combatant, as one reader has them."""

    name: Line
    verdict: Line
    fell: bool
    detail: Line
    criticals: list[tuple[Line, Line]]
    """Each one's name and text."""
    effects: Line


@frozen
class _Heard:
    """An `Outcome` as one reader has it."""

    verdict: Line
    toll: Toll | None
    detail: Line
    critical: Line
    story: Line
    effects: Line
    fall: str | None


def summaries(facts: Iterable[Fact], read: Reader) -> list[Summary]:
    """The reader must be one who may have these facts' sentences. What it can't read leaves no gap."""
    return [_merged(*each) for each in _by_combatant(facts, read).values()]


def digest(facts: Sequence[Fact], read: Reader) -> list[Summary]:
    """Of several turns: who fell, who was hurt and by whom, and then the rest. The dice have the details."""
    dealers: dict[object, list[Line]] = {}
    for by, who, amount in filter(None, (fact.harm() for fact in facts)):
        if amount and by and by.id != who.id and (name := read([by])):
            dealers.setdefault(who.id, []).append(name)
    ranked = []
    for key, (name, heard) in _by_combatant(facts, read).items():
        summary, tolls = _merged(name, heard), [each.toll for each in heard if each.toll]
        verdicts = [each.verdict for each in heard if each.verdict]
        if key in dealers:
            left = [Span(toll.left, "dim") for toll in tolls if toll.left and not summary.fell][-1:]
            summary = replace(summary, detail=parted([[Span("by "), *_in_short(dealers[key])], left], " · "))
        elif verdicts and not tolls and not summary.fell:
            summary = replace(summary, verdict=_counted(verdicts), detail=[])
        ranked.append((not summary.fell, key not in dealers, summary))
    return [summary for *_, summary in sorted(ranked, key=lambda each: each[:2])]


def _in_short(names: Sequence[Line]) -> Line:
    """Such as "Raider 1, 3, Wolf"."""
    found, before = list[Line](), ""
    for text, name in sorted({plain(name): name for name in names}.items()):
        kind, _, number = text.rpartition(" ")
        found.append(
            [name[0]._replace(text=number)] if kind and kind == before and number.isdigit() else name
        )
        before = kind if number.isdigit() else ""
    return parted(found, ", ")


def _counted(verdicts: Sequence[Line]) -> Line:
    counts = Counter(tuple(verdict) for verdict in verdicts)
    return parted(([*each, Span(f" ×{n}")] if n > 1 else list(each) for each, n in counts.items()), ", ")


def _by_combatant(facts: Iterable[Fact], read: Reader) -> dict[object, tuple[Line, list[_Heard]]]:
    """Whoever acted on the others comes last."""
    found: dict[object, tuple[Line, list[_Heard]]] = {}
    actors = set[object]()
    for outcome in (outcome for fact in facts for outcome in fact.outcomes()):
        who, name, heard = outcome.who, read([outcome.who]), _heard(outcome, read)
        if name is not None and (any(vars(heard).values()) or heard.fall is not None):
            key = who.id if isinstance(who, Mention) else len(found)
            found.setdefault(key, (name, []))[1].append(heard)
            if outcome.acted:
                actors.add(key)
    return {key: found[key] for key in sorted(found, key=lambda key: key in actors)}


def _heard(outcome: Outcome, read: Reader) -> _Heard:
    phrases = (outcome.verdict, outcome.detail, outcome.critical, outcome.story, outcome.effects)
    verdict, detail, critical, story, effects = (
        [span for span in read(phrase) or () if span.text] if phrase else [] for phrase in phrases
    )
    toll = outcome.toll
    if toll and isinstance(outcome.who, Mention) and not read([Figure(outcome.who, outcome.who)]):
        verdict, toll = verdict or ([Span(toll.instead, "strong")] if toll.instead else []), None
    return _Heard(verdict, toll, detail, critical, story, effects, outcome.fall)


def _merged(name: Line, heard: Sequence[_Heard]) -> Summary:
    tolls = [each.toll for each in heard if each.toll]
    summed = len({toll.words for toll in tolls}) < len(tolls)
    lead: Line = []
    if tolls:
        verdict, items = _totals(tolls), parted((_itemized(each, tolls) for each in heard), " · ")
        # Or the total would read as one more wound.
        details = [[Span("in all: ", "dim"), *items] if summed else items]
        details += [[Span(toll.left, "dim")] for toll in tolls if toll.left][-1:]
    else:
        verdict, details = parted((each.verdict for each in heard), ", "), [each.detail for each in heard]
        first = next((each for each in heard if each.detail), None)
        # Or "fails" would run on into what another fact has to say.
        lead = [Span("· ", "dim")] if verdict and first and not first.verdict else []
    fall = next((each.fall for each in reversed(heard) if each.fall is not None), "")
    if fall:
        before = [parted([verdict, *details[:1]], " " if summed else " · "), *details[1:]]
        verdict, details, lead = [Span(fall, "bad")], before, []
    criticals = [(each.critical, each.story) for each in heard if each.critical or each.story]
    effects = parted((each.effects for each in heard), " · ")
    return Summary(name, verdict, bool(fall), [*lead, *parted(details, " · ")], criticals, effects)


def _totals(tolls: Sequence[Toll]) -> Line:
    kinds = dict.fromkeys(toll.words for toll in tolls)
    return parted(
        ([words(sum(toll.amount for toll in tolls if toll.words is words))] for words in kinds), ", "
    )


def _itemized(heard: _Heard, tolls: Sequence[Toll]) -> Line:
    """One outcome's share of a total."""
    toll = heard.toll
    shared = toll and any(other is not toll and other.words is toll.words for other in tolls)
    amount = [Span(toll.words(toll.amount).text)] if toll and shared else []
    return parted([heard.verdict, amount, heard.detail], " ")
