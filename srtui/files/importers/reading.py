"""Text in any of the forms, as creatures that are known to be sound."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from pydantic import ValidationError

from srtui import systems
from srtui.errors import Problem
from srtui.files.importers import book, records
from srtui.files.importers.converting import creature
from srtui.files.importers.creature import Creature
from srtui.files.importers.printed import LONGEST_BLOCK, MOST_BLOCKS, MOST_BYTES, TOO_LONG, Printed, Unclear
from srtui.schema.encounter import Defined
from srtui.schema.values import explained
from srtui.systems.shadowdark import terms
from srtui.text.words import clean, plural, quoted, slug

TOO_LARGE = f"This is too large: the limit is {MOST_BYTES // 1_000_000} MB at a time."
_MOST_SPECIALS, _LONGEST_FIGURE, _LONGEST_NAME = 50, 500, 100
_NONE_FOUND = (
    "There is no Shadowdark stat block here. Expected a name and then AC, HP, ATK, MV and the modifiers, "
    "as the book prints them, as JSON or as front matter."
)


class Imported(NamedTuple):
    creatures: list[Creature]
    problems: list[Problem]


def read(text: str, label: str = "pasted text", taken: Iterable[str] = ()) -> Imported:
    """Each creature gets an id that isn't `taken`. Whatever the text, what is wrong with it is a problem."""
    if len(text) > MOST_BYTES:
        return Imported([], [Problem(label, 1, TOO_LARGE)])
    blocks = _blocks("\n".join(text.removeprefix("\ufeff").splitlines()))
    if len(blocks) > MOST_BLOCKS:
        return Imported([], [Problem(label, 1, f"The limit is {MOST_BLOCKS:,} stat blocks at a time.")])
    found, ids = Imported([], [] if blocks else [Problem(label, 1, _NONE_FOUND)]), set(taken)
    for block in blocks:
        try:
            creatures = list(_creatures(block))
        except Unclear as unclear:
            name, why = quoted(block.name) if block.name else "This stat block", clean(str(unclear))
            stop = "" if why.endswith((".", "?")) else "."
            found.problems.append(Problem(label, block.line, f"{name} can't be read: {why}{stop}"))
            continue
        for made in creatures:
            if made.id in ids:
                made.id = next(key for n in range(2, len(ids) + 2) if (key := f"{made.id}-{n}") not in ids)
                message = f"{quoted(made.name)} has the name of another creature, so its id is {made.id}."
                found.problems.append(Problem(label, block.line, message, warning=True))
            ids.add(made.id)
            found.creatures.append(made)
    return found


def _blocks(text: str) -> list[Printed]:
    def first(blocks: Iterator[Printed]) -> list[Printed]:
        return list(islice(blocks, MOST_BLOCKS + 1))

    if records.is_json(text):
        return first(records.json_blocks(text))
    return first(records.yaml_blocks(text)) or first(book.blocks(text))


def _creatures(block: Printed) -> Iterator[Creature]:
    if block.fault:
        raise Unclear(block.fault)
    if not slug(block.name):
        raise Unclear("it has no name")
    if len(block.description) + sum(len(name + words) for name, words in block.paragraphs) > LONGEST_BLOCK:
        raise Unclear(TOO_LONG)
    if len(block.paragraphs) > _MOST_SPECIALS:
        raise Unclear(f"the limit is {_MOST_SPECIALS} specials")
    if any(len(name) > _LONGEST_NAME for name in (block.name, *(each.name for each in block.paragraphs))):
        raise Unclear(f"the limit is {_LONGEST_NAME} characters in a name")
    for label, text in block.figures.items():
        if len(text) > _LONGEST_FIGURE:
            raise Unclear(f"the limit is {_LONGEST_FIGURE} characters in {label}")
    for size in block.sizes():
        made = creature(size)
        _vet(made)
        yield made


def _vet(made: Creature) -> None:
    """By the models that `check` uses, so that no one creature can spoil a bestiary."""
    system = systems.get(terms.NAME)
    schemas = system.schemas()
    try:
        block = schemas.stat_block.model_validate(made.table)
    except ValidationError as error:
        first = error.errors()[0]
        key = next((part for part in reversed(first["loc"]) if isinstance(part, str)), "name")
        raise Unclear(f"{key}: {explained(first)}") from None
    empty, defined = schemas.encounter().dump(), Defined((), system.built_in_conditions())
    for fault in (*block.faults(empty), *block.faults_within(defined)):
        if not fault.warning:
            raise Unclear(fault.message)


def left_as_text(made: Creature) -> str:
    """A line on what the GM must play of it, or "" if there is nothing."""
    parts = [
        f"{heading}: {', '.join(names)}."
        for fate, heading in (("text", "Left as text"), ("partly", "Partly text"))
        if (names := [name for name, its in made.fates if its == fate])
    ]
    return " ".join(parts)


def totals(creatures: Sequence[Creature]) -> str:
    fates = Counter(fate for each in creatures for _, fate in each.fates)
    return (
        f"Read {plural(len(creatures), 'creature')} with {plural(fates.total(), 'special')}: "
        f"{fates['effects']} as effects, {fates['partly']} partly, and {fates['text']} as text."
    )
