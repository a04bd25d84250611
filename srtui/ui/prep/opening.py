"""From what the GM named to the builder, by way of any question that it needs first."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from srtui import systems
from srtui.engine.encounter import Adventure
from srtui.errors import SrtuiError
from srtui.files import casting, creating, examples, glance, includes, saving, unsaved
from srtui.files.document import Findings, real
from srtui.files.draft import Draft
from srtui.text.words import clean, slug
from srtui.ui.page import Page
from srtui.ui.prep.choosing import Choice, Choosing, Question, among, said
from srtui.ui.prep.screen import PrepScreen

OpenFight = Callable[[Path, bool], Page]
"""For a file, and whether to start afresh."""


class Opening:
    def __init__(self, open_fight: OpenFight) -> None:
        self._open_fight = open_fight

    def first(self, path: Path | None, system: str | None) -> Page:
        if not path:
            return Naming(self, "", system)
        if not _is_known(path):
            return self.new(path, system) if system else Naming(self, str(path), system)
        page = self.builder(path)
        if system and isinstance(page, PrepScreen) and page.draft.system != system:
            raise SrtuiError(f"{path} is for {page.draft.system}. Leave out --system.")
        return page

    def new(self, path: Path, system: str, title: str = "", within: Path | None = None) -> Page:
        draft = Draft.new(path, system, within)
        draft.set(("title",), title or _title_for(path))
        return PrepScreen(draft.copy(), self)

    def builder(self, path: Path, back: Callable[[], object] | None = None) -> Page:
        """For a file that exists, has unsaved work, or is an adventure's scene still to be written."""
        if examples.holds(real(path)):
            return self._copy_of(path)
        if not back and (adventure := glance.adventure_at(path)):
            return self._scenes(adventure)
        within = _adventure_of(path)
        if draft := _restored(path, within):
            if saving.has_changed(draft):
                news = f"{path.name} has changed since. S saves yours under another name; L loads the other."
            else:
                news = "s saves it; L drops it."
            return PrepScreen(draft, self, f"Restored your unsaved work. {news}", back)
        if within and not os.path.lexists(path):
            game = includes.game(includes.gather(within, Findings()), Findings()) or systems.DEFAULT
            return self.new(path, game, within=within)
        greeting = f"This is a scene of {glance.title(within)}." if within else ""
        return PrepScreen(Draft.open(path, within), self, greeting, back)

    def _copy_of(self, example: Path) -> Page:
        if example.parent != examples.folder():
            name = example.parent.name
            raise SrtuiError(
                f'{name} is a bundled adventure. "srtui new NAME --from {name}" makes your own copy.'
            )
        path = casting.free_path(Path(), example.stem)
        if _restored(path, None):
            return self.builder(path)
        draft = Draft(replace(Draft.open(example).version, path=path), None)
        return PrepScreen(draft, self, f"This is an example. Saving writes your own copy, {path}.")

    def _scenes(self, adventure: Adventure) -> Page:
        page = Choosing(f"{adventure.title} is an adventure")

        def choice(path: Path) -> Choice:
            detail = clean(path.name) if path.exists() else "not written yet"
            near = Path(os.path.relpath(path))
            return Choice(glance.title(path), lambda: setattr(page, "next", self.builder(near)), detail)

        page.ask(Question("Choose a scene", among([choice(Path(each)) for each in adventure.scenes]), "open"))
        return page

    def fight(self, draft: Draft) -> Page:
        """A scene is played in its adventure, which goes on from where it stands."""
        if not (within := draft.version.within):
            return self._open_fight(draft.path, True)
        page = self._open_fight(within, False)
        page.say(f"Saved. :scene {slug(draft.path.stem)} goes there; within it, :reload takes it up.")
        return page


def _title_for(path: Path) -> str:
    words = clean(path.stem.replace("-", " ").replace("_", " "))
    return words[:1].upper() + words[1:]


def _adventure_of(path: Path) -> Path | None:
    for other in glance.adventures_in(path.parent):
        if (adventure := glance.adventure_at(other)) and str(real(path)) in adventure.scenes:
            return other
    return None


def _restored(path: Path, within: Path | None) -> Draft | None:
    draft = unsaved.find(path, within)
    return draft if draft and not draft.saved else None


def _is_known(path: Path) -> bool:
    return os.path.lexists(path) or bool(_restored(path, None) or _adventure_of(path))


class Naming(Choosing):
    """Asks for a new encounter's name and its game at once."""

    def __init__(self, opening: Opening, name: str, system: str | None) -> None:
        super().__init__("A new encounter")
        self._opening = opening
        self._games = sorted(systems.names(), key=lambda game: game != system)
        advice = "Type its name, then choose its game."
        self.ask(Question("Name", self._choices, "start", advice, name, heading="Its game"))

    def _choices(self, typed: str) -> list[Choice]:
        name = clean(typed)
        if not slug(name):
            return [self._opens(path, "unsaved work") for path in unsaved.in_folder(Path())]
        is_path = "/" in name or name.lower().endswith(".toml")
        try:
            path = creating.target(typed.strip() if is_path else slug(name))
        except SrtuiError:
            return []
        if _is_known(path):
            return [self._opens(path, "is there already")]
        title = "" if is_path or name == slug(name) else name
        return [
            Choice(
                systems.get(game).title,
                partial(self._go, partial(self._opening.new, path, game, title)),
                about=partial(said, f"It will be saved as {path}."),
            )
            for game in self._games
        ]

    def _opens(self, path: Path, why: str) -> Choice:
        return Choice(
            f"Open {clean(str(path))}", partial(self._go, partial(self._opening.builder, path)), why
        )

    def _go(self, make: Callable[[], Page]) -> None:
        self.next = make()
