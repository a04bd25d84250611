"""An imported creature: its table, its comments, and what became of each special."""

from collections.abc import Iterable
from dataclasses import field
from typing import Literal

from srtui.files.importers.wording import Effects, Table
from srtui.records import mutable
from srtui.text.words import slug

Fate = Literal["effects", "partly", "text"]
"""How much of a special srtui plays."""


@mutable
class Entry:
    """One of a creature's attacks, specials or spells."""

    table: Table
    comments: list[str] = field(default_factory=list)

    def say(self, words: str) -> None:
        self.table["text"] = f"{self.table.get('text', '')} {words}".strip()


@mutable
class Creature:
    id: str
    name: str
    line: int
    """Where its stat block starts, in the text that was read."""
    figures: Table
    comments: dict[str, list[str]] = field(default_factory=dict)
    """By the key that they explain."""
    lists: dict[str, list[Entry]] = field(default_factory=dict)
    fates: list[tuple[str, Fate]] = field(default_factory=list)
    """One for each printed special, with its name."""

    @property
    def table(self) -> Table:
        """What `[creatures.ID]` holds."""
        return self.figures | {key: [each.table for each in entries] for key, entries in self.lists.items()}

    def add(self, key: str, table: Table, comments: Iterable[str] = ()) -> Entry:
        """Commands go by names, so a second of one name is numbered."""
        rivals = ("attacks",) if key == "attacks" else ("specials", "spells")
        taken = {slug(str(each.table["name"])) for rival in rivals for each in self.lists.get(rival, ())}
        names = (f"{table['name']} {n}" if n > 1 else str(table["name"]) for n in range(1, len(taken) + 2))
        entry = Entry(table | {"name": next(name for name in names if slug(name) not in taken)}, [*comments])
        self.lists.setdefault(key, []).append(entry)
        return entry


def fate_of(found: Effects | None) -> Fate:
    if not found:
        return "text"
    return "effects" if found.whole else "partly"


def guess_in(found: Effects | None) -> list[str]:
    """The comment that marks it."""
    return ["The effect's type is a guess."] if found and found.guessed else []
