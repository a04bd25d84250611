"""What is published. `FORMAT` rises when an older `watch` could no longer draw it."""

from dataclasses import field
from typing import Literal

from srtui.records import frozen
from srtui.text.phrases import Line
from srtui.views.log import TrayRow
from srtui.views.rows import Map, Row, Timeline

FORMAT = 1
MARK = "srtui_view"
"""The file's first key, whose value is the format."""


@frozen
class Member:
    row: Row
    stat_block: list[Line]
    dead: bool = False


@frozen
class PublicView:
    title: str
    clock: str
    timeline: Timeline
    party: list[Member]
    enemies: list[Row]
    tray: list[TrayRow]
    log: list[tuple[str, Line]]
    """The round and the text of each line, the oldest first."""
    map: Map | None
    said: list[str] = field(default_factory=list)
    """The paragraphs that the GM has shown since the last roll."""


@frozen
class Button:
    id: str
    key: str
    label: str
    asks: bool = False
    """Whether it needs the GM's yes even on the character's own turn."""


@frozen
class Owed:
    """A roll that waits for this player."""

    title: str
    count: int
    sides: int
    takes_faces: bool
    """Whether the GM allows real dice."""
    lead_up: list[str] = field(default_factory=list)
    """What has brought it about. The log has it only once the roll is made."""


@frozen
class You:
    member: Member
    turn: Literal["now", "next", ""]
    actions: list[Button]
    owed: Owed | None
    waiting: list[str]
    """What it has asked the GM, with no answer yet."""
    answer: str
    """The GM's latest no, until it next acts."""
    conditions: int = 0
    """How many of its stat block's first lines are conditions."""
    roams: bool = False
    """Whether it may move at once, though it is nobody's turn."""
    held_up_by: str = ""
    """The player whose roll its last action waits for."""
    lost: str = ""
    """If it has the turn and can't act, the words that say so, and why."""
    leading: str = ""
    """The id of the action that is most likely wanted now, if any is."""


@frozen(kw_only=True)
class SeatView(PublicView):
    """What a seat is sent."""

    you: You | None
    """None for a seat that only watches, or whose character isn't in the party just now."""
    revision: str
