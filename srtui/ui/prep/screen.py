"""The builder's screen: the cast, a stat block, and the simulator's verdict."""

import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Protocol

from srtui import systems
from srtui.errors import SrtuiError
from srtui.files import casting, lineup, unsaved
from srtui.files.draft import Draft, Version, new_mistake
from srtui.files.importers.printed import may_hold_a_block
from srtui.files.library import Library
from srtui.files.lineup import Entry
from srtui.files.outline import KeyPath
from srtui.text.phrases import Line, Span
from srtui.text.words import clean, listed, plural
from srtui.ui import cells
from srtui.ui.page import Act, Page
from srtui.ui.prep import cast, pasting
from srtui.ui.prep.choosing import STEPS, Choosing, safely, said
from srtui.ui.prep.editor import Editor
from srtui.ui.prep.keys import Keys
from srtui.ui.prep.odds import Odds

_OPENERS = ("w", "t", "v", "e", "E", "o", "g", "enter", *"123456789")
"""The keys that open a question or another page, and may be refused."""


class Doors(Protocol):
    """The screens that the builder leads to."""

    def fight(self, draft: Draft) -> Page: ...

    def builder(self, path: Path, back: Callable[[], object] | None = None) -> Page: ...


class PrepScreen(Choosing):
    def __init__(
        self, draft: Draft, doors: Doors, greeting: str = "", back: Callable[[], object] | None = None
    ) -> None:
        """With `back`, quitting returns to the builder that opened this one, and does that."""
        super().__init__()
        self.draft, self._doors, self._back = draft, doors, back
        self.library, self.keys = Library(draft), Keys(self)
        self.odds = Odds(self._later)
        self.entries = lineup.of(draft)
        self.notice = said(greeting)
        self._at = next((at for at, entry in enumerate(self.entries) if entry.key_path), 0)
        self._seen: Version | None = None
        self._kept = draft.data, draft.version.companions, draft.on_disk
        self._so_far: Callable[[], Draft] | None = None
        """While the form or the painter is open, its copy."""

    def on_mount(self) -> None:
        self.attempt(lambda: None)

    @property
    def selected(self) -> Entry | None:
        return self.entries[self._at] if self.entries else None

    def select(self, key_path: KeyPath) -> None:
        self._follow()
        self._point_at(key_path)

    def _point_at(self, key_path: KeyPath | None) -> None:
        found = (at for at, entry in enumerate(self.entries) if key_path and entry.key_path == key_path)
        self._at = next(found, self._at)

    # Input

    def attempt(self, act: Callable[[], object]) -> None:
        super().attempt(act)
        super().attempt(self._follow)

    def _later(self, act: Callable[[], None]) -> None:
        self.post_message(Act(partial(self.attempt, act)))

    def _follow(self) -> None:
        """Whatever a key has done to the draft."""
        if self.draft.version is not self._seen:
            was = self.selected.key_path if self.selected else None
            self._seen, self.entries = self.draft.version, lineup.of(self.draft)
            self._at = max(0, min(self._at, len(self.entries) - 1))
            self._point_at(was)
            self.odds.follow(self.draft.sketch().encounter)
        if not self._so_far:
            self._keep(self.draft)

    def _keep(self, draft: Draft) -> None:
        if (now := (draft.data, draft.version.companions, draft.on_disk)) != self._kept:
            self._kept = now
            unsaved.keep(draft)

    def command(self, key: str) -> None:
        if key in STEPS and self.entries:
            self._at = (self._at + STEPS[key]) % len(self.entries)
        elif key == "escape":
            self.odds.stop_aiming()
        elif key in self.keys.acts:
            try:
                self.keys.acts[key]()
            except SrtuiError:
                # What was typed ahead for its question or its form would be taken for keys.
                self.refused = key in _OPENERS
                raise

    def paste(self, text: str) -> None:
        if may_hold_a_block(text) or not self.question:
            with self.editing() as trial:
                key_path, self.notice = pasting.add(trial, text)
            self.answered()
            self.select(key_path)
        else:
            super().paste(text)

    def point(self, row: int) -> None:
        rows = cast.rows(self.entries, self._at, self.listing.room)
        if self.question:
            super().point(row)
        elif row < len(rows) and (at := rows[row][1]) is not None:
            self._at = at

    def answered(self) -> None:
        self.question = None
        self.line.start()

    def cancel(self) -> None:
        self.answered()

    def leave(self, for_good: bool = False) -> None:
        if self._back and not for_good:
            self.close()
            self.after = self._back
        elif self.draft.saved:
            self.farewell = f"{self.draft.path} is saved."
        else:
            unsaved.keep(self.draft)
            self.farewell = f"{self.draft.path} isn't saved. {self.after_crash()}"

    # Edits

    @contextmanager
    def editing(self) -> Iterator[Draft]:
        """Several edits as one step of undo. If one is refused, none is made."""
        trial = self.draft.copy()
        yield trial
        self.draft.adopt(trial)

    def settle(self, entry: Entry, key: str, value: object, default: object) -> None:
        """Refused if it would be a mistake."""
        before = self.draft.sketch()
        with self.editing() as trial:
            casting.settle(trial, entry, key, value, default)
            if before.encounter and (mistake := new_mistake(before, trial.sketch())):
                raise SrtuiError(mistake)

    def note_saved(self, paths: list[Path]) -> None:
        problems = self.draft.sketch().problems
        mistakes = sum(not problem.warning for problem in problems)
        with_ = f", with {plural(mistakes, 'mistake')}" if mistakes else ""
        self.say(f"Saved {listed((path.name for path in paths), 'and')}{with_}.")
        if paths[1:]:
            self.library = Library(self.draft)

    # Other pages

    def open_editor(self, page: Editor) -> None:
        self.odds.stop_aiming()
        self.next, self._so_far = page, page.so_far

    def close_editor(self) -> None:
        self._so_far = None

    def poll(self) -> bool:
        """What has been typed in the form or painted is unsaved work too."""
        if so_far := self._so_far:
            super().attempt(lambda: self._keep(so_far()))
        return False

    def open_included(self, path: Path) -> None:
        self.odds.stop_aiming()
        self.next = self._doors.builder(path, back=self._read_again)

    def _read_again(self) -> None:
        self.draft.version, self.library = replace(self.draft.version), Library(self.draft)

    def play(self) -> None:
        self.next = self._doors.fight(self.draft)
        self._follow()
        self.odds.stop()

    def close(self) -> None:
        self.poll()
        self.odds.stop()

    def after_crash(self) -> str:
        return (
            ""
            if self.draft.saved
            else f"Your work is kept. To go on: srtui prep {shlex.quote(str(self.draft.path))}"
        )

    # Drawing

    def heading(self, room: int) -> list[Line]:
        draft, problems = self.draft, self.draft.sketch().problems
        name = clean(str(draft.value(("title",)) or draft.path.stem))
        left = [Span(f" {name}", "strong"), Span(f" · {systems.get(draft.system).title}")]
        right = [
            Span(f"{clean(draft.path.name)} "),
            Span("saved", "dim") if draft.saved else Span("unsaved", "warn"),
        ]
        if errors := sum(not problem.warning for problem in problems):
            right.insert(0, Span(f"! {plural(errors, 'mistake')}  ", "bad"))
        elif problems:
            right.insert(0, Span(f"! {plural(len(problems), 'warning')}  ", "warn"))
        return [cells.apart(left, right, room - 1), [Span(" "), *self.odds.line(room - 2)]]

    def hints(self, room: int) -> list[Line]:
        lines = [
            line
            for group in self.keys.groups.values()
            for line in cells.wrap(cells.key_hints([(k.shown, k.label) for k in group if k.label]), room, 2)
        ]
        if self.question:
            # As many rows as before, so that nothing is laid out again.
            return [*super().hints(room), *([] for _ in lines[1:])]
        return lines

    def draw(self) -> None:
        if not self.question:
            self._draw_cast()
        super().draw()

    def _draw_cast(self) -> None:
        rows, entry, reading = (
            cast.rows(self.entries, self._at, self.listing.room),
            self.selected,
            self.draft.sketch(),
        )
        keep = next((y for y, (_, at) in enumerate(rows) if at == self._at), 0)
        ground = cast.ground(reading.encounter, self.listing.room)
        public = cast.public_title(reading.encounter, self.listing.room)
        self.listing.show("The cast", [*(line for line, _ in rows), *ground, *public], keep)
        if not reading.encounter:
            self.reader.show(cells.titled("Mistakes"), partial(cast.mistakes, reading.problems))
        elif entry:
            self.reader.show(
                cells.titled(entry.name), partial(safely, partial(cast.stat_block, self.draft, entry))
            )
        else:
            self.reader.show([], partial(pasting.advice, self.draft.system))
