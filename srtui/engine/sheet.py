"""A stat block and an encounter's rules, as play reads them. A game extends both.

Each field is a key of the file. One that is added later needs a default, since saved fights lack it.
"""

from dataclasses import field
from functools import cached_property
from typing import Any, Literal

from srtui.records import frozen, mutable

Tactic = Literal["spread", "focus", "nearest", "guard"]


@frozen
class Trigger:
    """When a wave arrives or a cue is given. With nothing set, it is the GM's call."""

    round: int | None = None
    down: str | None = None
    arrives: str | None = None
    revealed: str | None = None
    half: str | None = None

    @property
    def when(self) -> str:
        """These words are saved, in `cues_given`."""
        if self.round:
            return f"round {self.round}"
        events = (
            (self.down, "down"),
            (self.arrives, "arrives"),
            (self.revealed, "seen"),
            (self.half, "at half"),
        )
        return next((f"{name} {event}" for name, event in events if name), "on call")


@frozen
class Cue(Trigger):
    text: str = ""
    every: int | None = None
    """In rounds, from `round` if that is given."""

    @cached_property
    def key(self) -> str:
        """By content, so that a reload that adds a cue doesn't repeat or lose another."""
        return f"{self.when}: {self.text}"


@mutable(kw_only=True)
class CharacterSheet:
    name: str
    notes: str = ""
    alias: str | None = None
    count: int | str = 1
    hidden: bool = False
    surprised: bool = False
    arrives: Trigger | None = None
    conditions: tuple[str, ...] = ()
    tactic: Tactic = "spread"
    routine: str = ""
    """A turn's attacks, such as "2 claw and 1 bite"."""


@mutable(kw_only=True)
class Rulebook:
    """The keys at the top of a file, and beside them those under `[rules]`."""

    title: str = ""
    public_title: str = ""
    notes: str = ""
    read_aloud: str = ""
    cues: tuple[Cue, ...] = ()
    conditions: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The file's own. `State.conditions` has them read, with the built-in ones."""
    sheets: dict[int, tuple[object, CharacterSheet]] = field(default_factory=dict, init=False)
    """Those read so far, by the `id` of the stat block, which each entry keeps alive."""
