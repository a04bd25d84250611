"""What an attack came to, as its fact saves it."""

from dataclasses import field

from srtui.records import mutable


@mutable(slots=True)
class Reading:
    """A d100, and the row that it picked."""

    table: str
    face: int
    result: int
    """What the face counts as under the dials."""
    name: str
    text: str
    body_faces: list[int]
    body: list[str]
    replaced: list[int] = field(default_factory=list)
    """Faces that luck threw again."""


@mutable(slots=True)
class Blow:
    damage: int
    modifier: int
    dice: str = ""
    faces: list[int] = field(default_factory=list)
    replaced: list[int] = field(default_factory=list)
    maximum: int = 0
    multiplier: int = 0
    """0 unless a table set the damage, in place of the dice."""
    plain: bool = True
    """False if its dice aren't simply added: some are dropped, subtracted, multiplied or divided."""
