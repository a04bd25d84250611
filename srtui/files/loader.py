"""From a file to an `Encounter`, or to all that is wrong with it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import field
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from srtui import limits, systems
from srtui.dice import expression
from srtui.engine.encounter import SIDES, Adventure, Encounter, Entrant, RawStatBlock, Side
from srtui.engine.roster import family_of
from srtui.errors import BadFile, Problem
from srtui.files import adventure, includes
from srtui.files.cast import Cast, TooLarge
from srtui.files.document import Document, Findings
from srtui.files.tidying import Tidier
from srtui.files.tree import Node, overlaid
from srtui.files.validation import Flaw, judge
from srtui.mechanics.effects.effect import ROLES
from srtui.records import mutable
from srtui.schema.encounter import Defined, EncounterSchema
from srtui.schema.values import shown
from srtui.text.words import clean, quoted, slug

_CUE_EVENTS = ("down", "half", "arrives", "revealed")
_UNREAD = RawStatBlock(name="", count=1, hidden=False)
"""In place of a stat block that can't be made out."""


@mutable
class Reading:
    documents: list[Document]
    """The file that was asked for is last."""
    encounter: Encounter | None = None
    """None if there is any problem but a warning."""
    problems: list[Problem] = field(default_factory=list)
    entries: list[Node] = field(default_factory=list)
    """What is written for each of the encounter's entrants."""
    filled: list[Node] = field(default_factory=list)
    """The same, each over its template."""
    adventure: Adventure | None = None
    sides: list[Side] = field(default_factory=list)
    """Of each of the entries."""
    templates: dict[str, Node] = field(default_factory=dict)
    """Every creature as it is written, by id."""


def load(path: Path, within: Path | None = None) -> Encounter:
    """For an adventure, its first scene. Raises `BadFile` if it can't be played."""
    return sound(opening(path, within))


def opening(path: Path, within: Path | None = None) -> Reading:
    """Of the file itself, or of a sound adventure's first scene."""
    reading = read(path, within)
    if (
        (encounter := reading.encounter)
        and encounter.adventure
        and encounter.adventure.path == encounter.path
    ):
        return read(Path(encounter.adventure.scenes[0]), within=path)
    return reading


def sound(reading: Reading) -> Encounter:
    if not reading.encounter:
        raise BadFile(problem for problem in reading.problems if not problem.warning)
    return reading.encounter


def read(
    path: Path, within: Path | None = None, unsaved: includes.Unsaved | None = None, quick: bool = False
) -> Reading:
    """`within` is the adventure whose scene it is. An adventure by itself gives what its scenes share.

    A `quick` reading leaves out the included creatures that nothing names, and any mistakes in them.
    """
    findings = Findings()
    beneath = includes.gather(within, findings, unsaved=unsaved) if within else []
    reading = Reading(includes.gather(path, findings, beneath, unsaved))
    own = reading.documents[-1]
    listing = (beneath or reading.documents)[-1]
    if within and adventure.is_adventure(own):
        findings.on_line(own, 1, "This is an adventure, which can't be a scene of another.")
    elif adventure.is_adventure(listing):
        reading.adventure = adventure.read(listing, findings)
    if game := includes.game(reading.documents, findings):
        with suppress(TooLarge):
            reading.encounter = _encounter(reading, game, clean(path.stem), findings, quick)
    reading.problems = findings.in_order(reading.documents)
    if not all(problem.warning for problem in reading.problems):
        reading.encounter = None
    return reading


def _encounter(reading: Reading, game: str, title: str, findings: Findings, quick: bool) -> Encounter:
    system = systems.get(game)
    book_schema, block_schema = system.schemas()
    trees = [
        _tree(document, game, findings, quick and document is not reading.documents[-1])
        for document in reading.documents
    ]
    whole = Node({}, reading.documents[-1], ())
    templates = reading.templates
    for tree in trees:
        kept = adventure.OWN_KEYS if tree is not trees[-1] and adventure.is_adventure(tree.document) else ()
        whole = overlaid(whole, tree.without("system", "include", "scenes", "creatures", *SIDES, *kept))
        templates |= _templates(tree, findings)
    book = _book(book_schema, whole, Defined(templates, system.built_in_conditions()), findings)
    book["title"] = book["title"] or title
    cast = Cast(system, book, templates, findings, _in_use(trees, templates) if quick else None)
    entrants, seats = [], 0
    for side, index, entry in (each for tree in trees for each in _entries(tree, findings)):
        node, block = cast.combatant(entry)
        seats += _most(block)
        if seats > limits.COMBATANTS:
            message = f"This is too many: the limit is {limits.COMBATANTS:,} combatants."
            findings.add(entry.document, entry.table.get("count", entry).path, message)
            raise TooLarge
        cast.weigh(node, _most(block))
        entrants.append(Entrant(side, block or _UNREAD, str(entry.document.path), index))
        reading.filled.append(node)
        reading.entries.append(entry)
        reading.sides.append(side)
    _check_names(whole, reading.filled, [entrant.block for entrant in entrants], templates, findings)
    if not findings.patchy and all(entrant.block is not _UNREAD for entrant in entrants):
        for at, fault in block_schema.faults_among(entrants, book):
            node = whole if at is None else reading.filled[at]
            node.find(fault.path)[0].report(findings, fault.message, fault.warning)
    path = str(reading.documents[-1].path)
    return Encounter(game, path, book, cast.creatures(), tuple(entrants), reading.adventure)


def _tree(document: Document, game: str, findings: Findings, remember: bool) -> Node:
    if not remember:
        return Tidier(document, *systems.get(game).schemas(), findings).tree()
    tree, found = _remembered_tree(document, game)
    findings.take(found)
    return tree


@lru_cache(maxsize=256)
def _remembered_tree(document: Document, game: str) -> tuple[Node, Findings]:
    findings = Findings()
    return _tree(document, game, findings, remember=False), findings


def _in_use(trees: list[Node], templates: dict[str, Node]) -> list[str]:
    """The file's own creatures, and each that any word names: as a template, or as one to summon."""
    used = dict.fromkeys(key for key, node in templates.items() if node.document is trees[-1].document)
    waiting = [*(tree.without("creatures") for tree in trees), *(templates[key] for key in used)]
    while waiting:
        node = waiting.pop()
        waiting += node.items or node.table.values()
        if isinstance(node.value, str) and (key := slug(node.value)) in templates and key not in used:
            used[key] = None
            waiting.append(templates[key])
    return list(used)


def _book(schema: type[EncounterSchema], tree: Node, defined: Defined, findings: Findings) -> dict[str, Any]:
    if not tree.table:  # A bestiary, or a party.
        return schema.blank()
    verdict, faults = judge(schema, tree), list[Flaw]()
    if (model := verdict.model) and not findings.patchy:
        defined = defined._replace(conditions={**defined.conditions, **model.dump().get("conditions", {})})
        faults += verdict.cross_checks(chain(model.faults(), model.faults_within(defined)))
    for flaw in (*verdict.flaws, *faults):
        if not (findings.patchy and isinstance(flaw.node.value, dict)):
            flaw.node.report(findings, flaw.message, flaw.warning, flaw.topic)
    return verdict.model.dump() if verdict.model else schema.blank()


def _templates(tree: Node, findings: Findings) -> dict[str, Node]:
    if not (creatures := tree.table.get("creatures")):
        return {}
    sound = {key: node for key, node in creatures.table.items() if isinstance(node.value, dict) and slug(key)}
    if not isinstance(creatures.value, dict) or len(sound) < len(creatures.table):
        stray = next((node for key, node in creatures.table.items() if key not in sound), creatures)
        stray.report(findings, "Write [creatures.NAME] above each creature, with one bracket on each side.")
    return sound


def _entries(tree: Node, findings: Findings) -> list[tuple[Side, int, Node]]:
    found = []
    for side in (key for key in tree.table if key in SIDES):
        given = tree.table[side]
        for index, entry in enumerate(given.items if isinstance(given.value, list) else [given]):
            if isinstance(entry.value, dict):
                found.append((side, index, entry))
            else:
                message = f"{side}: expected a stat block under [[{side}]], not {shown(entry.value)}."
                entry.report(findings, message)
    return found


def _most(block: RawStatBlock | None) -> int:
    return expression.parse(str(block["count"])).highest if block else 1


def _aimed_at(node: Node) -> Iterator[Node]:
    """Every `to` within it."""
    if "to" in node.table:
        yield node.table["to"]
    for inner in node.items or node.table.values():
        yield from _aimed_at(inner)


def _check_names(
    book: Node, entries: list[Node], blocks: list[RawStatBlock], creatures: Iterable[str], findings: Findings
) -> None:
    """Waves, cues and the encounter's own specials must name an id, or a family of copies."""
    if findings.patchy or not all(
        block is not _UNREAD and "name" in e.table for block, e in zip(blocks, entries, strict=True)
    ):
        return
    copies: Counter[str] = Counter()
    for block in blocks:
        copies[family_of(block["name"])] += _most(block)
    diced = {family_of(block["name"]) for block in blocks if isinstance(block["count"], str)}
    numbered = [(family, most) for family, most in copies.items() if most > 1 or family in diced]
    known = {*copies, *(f"{family}-{n}" for family, most in numbered for n in range(1, most + 1))}
    cues = book.table["cues"].items if "cues" in book.table else []
    names = [cue.table[event] for cue in cues for event in _CUE_EVENTS if event in cue.table]
    aimed = _aimed_at(book.table["specials"]) if "specials" in book.table else ()
    names += [name for name in aimed if slug(str(name.value)) not in (*SIDES, *ROLES, *creatures)]
    for entry, block in zip(entries, blocks, strict=True):
        if "half" in block.get("arrives", {}):
            names.append(entry.find(("arrives", "half"))[0])
        if awaited := block.get("arrives", {}).get("down"):
            names.append(entry.find(("arrives", "down"))[0])
            if awaited == family_of(block["name"]) and copies[awaited] == _most(block):
                names[-1].report(findings, f"{block['name']} would wait for itself to go down.")
    for name in names:
        if isinstance(name.value, str) and slug(name.value) not in known:
            hint = findings.hint(slug(name.value), known)
            name.report(
                findings, f"Nobody in this encounter is called {quoted(name.value)}.{hint}", topic="value"
            )
