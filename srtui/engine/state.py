"""The state of a fight. A game extends both classes; only a `Step` changes them.

Every value in a saved field is replaced, never changed in place, so that the old one can be put back.
"""

from collections.abc import Mapping
from dataclasses import field
from typing import TYPE_CHECKING, Any, Final, Generic, Literal, Self, TypeVar, get_args

from srtui.engine.encounter import PARTY, SIDES, Encounter, RawStatBlock, Side
from srtui.engine.sheet import CharacterSheet, Rulebook
from srtui.records import frozen, mutable
from srtui.text.phrases import Mention

if TYPE_CHECKING:
    from srtui.game.system import GameSystem

Status = Literal["up", "dying", "dead", "fled", "surrendered", "away", "waiting"]
UP: Final = "up"
DYING: Final = "dying"
DEAD: Final = "dead"
FLED: Final = "fled"
SURRENDERED: Final = "surrendered"
AWAY: Final = "away"
WAITING: Final = "waiting"
STATUSES: tuple[Status, ...] = get_args(Status)
OF_SCENE: Final = {"of scene": True}
"""Marks a field that is put away with a scene, and starts afresh in the next. The others go on."""


def derived() -> Any:
    """A field that is worked out from the others, and never saved."""
    return field(default=None, init=False, compare=False, repr=False)


@mutable(slots=True)
class Turn:
    key: tuple[int, ...]
    """Its place in the round: turns are taken in rising order of key, and no two keys are equal."""
    who: str
    phase: int | None = None
    token: int = 0
    """Given when it first begins, and kept when it is delayed or held."""
    began: int = 0
    """The fight's count of begun turns when this one last began."""
    spent: int = 0
    """That count when its owner attacked along with others, in place of taking it."""

    @property
    def resumed(self) -> bool:
        """A delayed turn begins twice. This is the second time."""
        return self.token != self.began


@frozen(slots=True)
class Affliction:
    """One application of a condition. With no duration it lasts until cleared."""

    name: str
    turns: int | None = None
    since: int = 0
    """The count of begun turns when it was applied: only later turns run it down."""
    ends: tuple[int, ...] | None = None
    """The round, then the moment within it."""
    until: str | None = None
    level: int = 0
    by: str | None = None
    """Its cause, such as a grappler. It ends when either of them is down or gone."""
    save: str = ""
    dc: int = 0
    """In a game where a later roll may shake it off: which roll, and against what."""

    @property
    def lasting(self) -> bool:
        return self.turns is None and self.ends is None and self.until is None and self.by is None


@frozen
class Condition:
    text: str = ""
    loses_turns: bool = False
    bleed: int | str = 0
    """A number, or dice."""
    leveled: bool = False
    """If so, its figures count once for each level, and a stronger one replaces a weaker."""
    carries: bool = True
    figures: dict[str, int] = field(default_factory=dict)
    """By the game's own names, with those of its `modifiers` table among them."""

    @classmethod
    def of(cls, data: Mapping[str, Any]) -> Self:
        own = {
            key: data[key] for key in ("text", "loses_turns", "bleed", "leveled", "carries") if key in data
        }
        others = {**data, **data.get("modifiers", {})}.items()
        return cls(**own, figures={key: n for key, n in others if type(n) is int and n and key not in own})


@frozen
class Visit:
    """A scene that has been left."""

    title: str
    entry: int
    """The number of the entry that put it away. The history keeps it, so that the state stays small."""


@mutable(kw_only=True)
class Combatant:
    id: str
    name: str
    side: Side
    block: RawStatBlock
    serial: int = 0
    """The order in which it was listed or added."""
    handle: str = ""
    family: str = ""
    """The id without its number, which copies share."""
    former_id: str = field(default="", metadata=OF_SCENE)
    """The id that its scene's file knows it by, if one of the party has since come with that."""
    entrant: int | None = None
    creature: str | None = None
    status: Status = UP
    arrived: bool = field(default=False, metadata=OF_SCENE)
    """Whether its wave has come, so that it doesn't come again if the GM sends it back to wait."""
    routed: bool = field(default=False, metadata=OF_SCENE)
    """Whether the dice made it flee. It then keeps a turn that is under way: no roll passes the turn."""
    hidden: bool = False
    fogged: bool = field(default=False, metadata=OF_SCENE)
    """Whether it is where none of the party can see it."""
    afflictions: tuple[Affliction, ...] = ()
    initiative: int | None = field(default=None, metadata=OF_SCENE)
    """The figure that the GM set, or that was rolled."""
    surprised: int = field(default=-1, metadata=OF_SCENE)
    """The round in which it is surprised."""
    held: Turn | None = field(default=None, metadata=OF_SCENE)
    trigger: str = field(default="", metadata=OF_SCENE)
    seen_as: str = ""
    """The name that players know it by; empty until they first see it."""
    sighting: int = 0
    """The order in which players first saw it."""
    identified: bool = False
    renamed: bool = False
    last_target: str = field(default="", metadata=OF_SCENE)
    last_attack: str = ""
    sheet: CharacterSheet = derived()

    @property
    def visible(self) -> bool:
        return not self.hidden and not self.fogged and self.status != WAITING

    @property
    def disguised(self) -> bool:
        return self.sheet.alias is not None and not self.identified

    @property
    def present(self) -> bool:
        return self.status in (UP, DYING)

    @property
    def conditions(self) -> list[str]:
        return sorted({affliction.name for affliction in self.afflictions})

    def level(self, condition: str) -> int:
        """0 if it lacks the condition. One that has no levels counts as 1."""
        highest = 0
        for held in self.afflictions:
            if held.name == condition:
                highest = max(highest, held.level or 1)
        return highest

    @property
    def mention(self) -> Mention:
        """How a fact refers to it, as things stand now."""
        return Mention(
            self.id, self.name, self.seen_as if self.visible else None, self.side == PARTY, self.disguised
        )


C = TypeVar("C", bound=Combatant, covariant=True)


@mutable(kw_only=True)
class State(Generic[C]):
    encounter: Encounter = field(default_factory=Encounter)
    round: int = field(default=0, metadata=OF_SCENE)
    running: bool = field(default=False, metadata=OF_SCENE)
    """Whether rounds are being counted. They aren't in a game's slower modes of play."""
    ended: bool = False
    turns: tuple[Turn, ...] = field(default=(), metadata=OF_SCENE)
    """This round's turns in order, with those of anyone who can't take them just now."""
    turn: Turn | None = field(default=None, metadata=OF_SCENE)
    """The position in the round; None when nobody can act."""
    interruptions: tuple[Turn, ...] = field(default=(), metadata=OF_SCENE)
    """Held turns that are being taken, the latest last."""
    begun: int = 0
    joined: int = 0
    copies: dict[str, int] = field(default_factory=dict, metadata=OF_SCENE)
    """The highest number used in each family."""
    sighted: dict[str, int] = field(default_factory=dict, metadata=OF_SCENE)
    """How many combatants the players have seen under each label."""
    beaten: tuple[Side, ...] = field(default=SIDES, metadata=OF_SCENE)
    cues_given: tuple[str, ...] = field(default=(), metadata=OF_SCENE)
    aftermath: bool = field(default=False, metadata=OF_SCENE)
    """Whether the GM has called the scene's fighting over."""
    visits: dict[str, Visit] = field(default_factory=dict)
    """By path, the latest left last."""
    enlisted: tuple[str, ...] = ()
    """The party's entries that earlier scenes brought on, so that whoever has left doesn't come anew."""
    carries_read: int = 0
    """The history's `last_carried` when the files were last read."""
    handles_freed: int = 0
    """How many of those who have joined have a handle no longer, since their scenes are put away."""
    combatants: dict[str, C] = field(default_factory=dict, init=False)
    real_seconds: int = field(default=0, init=False, compare=False)
    """The table's stopwatch. It is no part of the history, so undo leaves it alone."""
    system: "GameSystem[Self, C]" = derived()
    rules: Rulebook = derived()
    conditions: dict[str, Condition] = derived()
    timed: bool = derived()
    """Whether a condition may be waiting for a moment, a turn or its cause. Mostly none is."""

    @property
    def title(self) -> str:
        adventure = self.encounter.adventure
        return adventure.title if adventure else self.encounter.title

    @property
    def has_scenes(self) -> bool:
        """Whether it is more than a lone fight."""
        return bool(self.encounter.adventure or self.visits)

    @property
    def round_at_hand(self) -> int:
        """This round; or, while none is being counted, the next."""
        return self.round if self.running else self.round + 1

    @property
    def current(self) -> Turn | None:
        return self.interruptions[-1] if self.interruptions else self.turn

    @property
    def open_turns(self) -> tuple[Turn, ...]:
        return (self.turn, *self.interruptions) if self.turn else self.interruptions

    @property
    def active(self) -> C | None:
        turn = self.interruptions[-1] if self.interruptions else self.turn
        return self.combatants.get(turn.who) if turn else None

    def side(self, side: Side) -> list[C]:
        return [who for who in self.combatants.values() if who.side == side]


AnyState = State[Combatant]
S_contra = TypeVar("S_contra", bound=AnyState, contravariant=True)
C_contra = TypeVar("C_contra", bound=Combatant, contravariant=True)
"""These two stand for a game's own state and combatant, in the protocols that it implements."""
