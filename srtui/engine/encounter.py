"""An encounter with its includes and templates resolved: plain data, saved whole with the fight."""

from dataclasses import field
from pathlib import PurePath
from typing import Final, Literal, NotRequired, TypedDict, get_args

from srtui.records import frozen
from srtui.text.words import clean

Side = Literal["party", "enemies"]
PARTY: Final = "party"
ENEMIES: Final = "enemies"
SIDES: tuple[Side, ...] = get_args(Side)


class RawStatBlock(TypedDict):
    """A stat block as its game's schema dumps it. Rules read it as a `CharacterSheet`."""

    name: str
    count: int | str
    hidden: bool
    arrives: NotRequired[dict[str, int | str]]


@frozen
class Entrant:
    """One `[[party]]` or `[[enemies]]` entry, which may stand for several copies."""

    side: Side
    block: RawStatBlock
    file: str = ""
    """The absolute path of the file that holds the entry."""
    index: int = 0
    """Its place among that file's entries for the side."""
    first: RawStatBlock | None = None
    """Its stat block when the fight began, if `reload` has replaced that."""
    source: str = ""
    """The encounter that it came along from, if this one's files don't have its entry."""


@frozen
class Adventure:
    """A file that lists scenes. Its paths are absolute."""

    path: str
    title: str
    notes: str
    scenes: tuple[str, ...]
    public_title: str = ""


def scene_name(path: str) -> str:
    """What commands call a scene: its file's name, without `.toml`."""
    return clean(PurePath(path).stem)


@frozen
class Encounter:
    system: str = ""
    path: str = ""
    """The absolute path of the file that was opened."""
    book: dict[str, object] = field(default_factory=dict)
    """Everything but the combatants, as the game's schema dumps it. Rules read it as a `Rulebook`."""
    creatures: dict[str, RawStatBlock] = field(default_factory=dict)
    """The templates that are complete enough to be added to a fight, by id."""
    entrants: tuple[Entrant, ...] = ()
    adventure: Adventure | None = None
    """The adventure that it was read as a scene of."""
    introduced: tuple[str, ...] = ()
    """The ids of the creatures that came from a command, and not from its files."""

    @property
    def name(self) -> str:
        return scene_name(self.path)

    @property
    def opened_as(self) -> str:
        """The path that resumes a fight that began here."""
        return self.adventure.path if self.adventure else self.path

    @property
    def title(self) -> str:
        return str(self.book.get("title", ""))
