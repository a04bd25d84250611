"""What is published. `FORMAT` rises when an older `watch` could no longer draw it."""

from dataclasses import dataclass, field

from srtui.text.phrases import Line
from srtui.views.log import TrayRow
from srtui.views.rows import Map, Row, Timeline

FORMAT = 1
MARK = "srtui_view"
"""The file's first key, whose value is the format."""


@dataclass(frozen=True)
class Member:
    row: Row
    stat_block: list[Line]


@dataclass(frozen=True)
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
