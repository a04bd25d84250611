"""All that a stat block relies on, read once, so that one block can be judged again after every key."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from srtui import systems
from srtui.engine import roster
from srtui.engine.encounter import ENEMIES, PARTY, SIDES, Encounter, Entrant, RawStatBlock, Side
from srtui.engine.history import opening_dice
from srtui.engine.state import AnyState
from srtui.engine.step import Step
from srtui.files import proofs
from srtui.files.cast import Cast, TooLarge
from srtui.files.document import Document, Findings
from srtui.files.loader import Reading
from srtui.files.outline import KeyPath
from srtui.files.tidying import Tidier
from srtui.files.tree import Node, key_id, overlaid
from srtui.files.validation import judge
from srtui.records import mutable
from srtui.text.phrases import Line

CREATURES = "creatures"


class Mistake(NamedTuple):
    path: KeyPath
    """Within the stat block, by the ids of its keys."""
    message: str
    warning: bool = False


@mutable
class Judged:
    filled: Node
    """The stat block over its template."""
    document: Document
    """That of the values that are its own."""
    block: RawStatBlock | None
    """With stand-ins, if there are mistakes."""
    mistakes: list[Mistake]

    @property
    def sound(self) -> bool:
        return all(mistake.warning for mistake in self.mistakes)


class _Noted(Findings):
    """Keeps the key of each problem, in place of its line."""

    def __init__(self) -> None:
        super().__init__()
        self.noted: dict[tuple[Document, KeyPath, str], bool] = {}

    def add(
        self, document: Document, path: KeyPath, message: str, warning: bool = False, topic: str = ""
    ) -> None:
        self.noted[document, path, message] = warning


def _places(node: Node, path: KeyPath = ()) -> Iterator[tuple[tuple[Document, KeyPath], KeyPath]]:
    yield (node.document, node.path), path
    inside: list[tuple[str | int, Node]] = [*enumerate(node.items), *node.table.items()]
    for step, inner in inside:
        # A misspelled key is told where it was typed, not under the key that was probably meant.
        yield from _places(inner, (*path, key_id(str(inner.path[-1])) if inner.guessed else step))


class Surroundings:
    """The files needn't be sound: what is wrong in them is left out."""

    def __init__(self, reading: Reading, game: str) -> None:
        self.system, self._reading = systems.get(game), reading
        self._schemas = self.system.schemas()
        self.templates: dict[str, Node] = {}
        self.settings = Node({}, reading.documents[-1], ())
        """Each file's over those that it includes."""
        for document in reading.documents:
            tree = Tidier(document, *self._schemas, Findings()).tree()
            own = tree.without("system", "include", "scenes", CREATURES, *SIDES)
            self.settings = overlaid(self.settings, own)
            creatures = tree.table[CREATURES].table if CREATURES in tree.table else {}
            self.templates |= {key: node for key, node in creatures.items() if isinstance(node.value, dict)}
        self.book = (judge(self._schemas.encounter, self.settings).model or self._schemas.encounter()).dump()

    def judge(self, key_path: KeyPath, table: Mapping[str, Any]) -> Judged:
        """As if the table were written for the entry or the creature at that path."""
        part, key = str(key_path[0]), str(key_path[1])
        data = {part: {key: table} if part == CREATURES else [table]}
        document, findings = replace(self._reading.documents[-1], text="", data=data), _Noted()
        written = Tidier(document, *self._schemas, findings).tree().table[part]
        entry = own = (written.items or list(written.table.values()))[0]
        templates = self.templates
        if part == CREATURES:
            templates = templates | {key_id(key): own}
            entry = Node({"from": Node(key, document, own.path, "from")}, document, own.path)
        filled, block = own, None
        with suppress(TooLarge):
            filled, block = Cast(self.system, self.book, templates, findings).combatant(entry)
        places = dict(_places(filled)) | dict(_places(own))
        mistakes = [
            Mistake(places.get((where, path), ()), message, warning)
            for (where, path, message), warning in findings.noted.items()
            if where is document or (where, path) in places
        ]
        judged = Judged(filled, document, block, mistakes)
        if block and judged.sound and part != CREATURES:
            mistakes += self._among_the_others(Entrant(_side(key_path), block), key_path[1])
        return judged

    def _among_the_others(self, entrant: Entrant, index: object) -> Iterator[Mistake]:
        if not (encounter := self._reading.encounter):
            return
        itself = encounter.path, entrant.side, index
        others = [each for each in encounter.entrants if (each.file, each.side, each.index) != itself]
        for at, fault in self._schemas.stat_block.faults_among([entrant, *others], self.book):
            if at == 0:
                path = tuple(key_id(step) if isinstance(step, str) else step for step in fault.path)
                yield Mistake(path, fault.message, fault.warning)

    def gathered(self, entrants: Sequence[Entrant], **settings: object) -> Step[AnyState]:
        """A fight of these, before it begins. It has the seed that `srtui check` uses."""
        step = Step(self.system.restore(), opening_dice(seed=0))
        roster.gather(step, Encounter(self.system.name, "", self.book | settings, {}, tuple(entrants)))
        return step

    def stat_block(self, key_path: KeyPath, block: RawStatBlock) -> list[Line]:
        state = self.gathered([Entrant(_side(key_path), block | {"count": 1})]).state
        (who,) = state.combatants.values()
        return proofs.as_filed(state, who)


def _side(key_path: KeyPath) -> Side:
    return PARTY if key_path[0] == PARTY else ENEMIES
