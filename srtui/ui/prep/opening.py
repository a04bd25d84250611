"""From what the GM named to the builder, by way of any question that it needs first."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from srtui import systems
from srtui.engine.encounter import ENEMIES, Adventure
from srtui.errors import SrtuiError
from srtui.files import casting, creating, enlisting, examples, glance, includes, saving, unsaved
from srtui.files.document import real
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
            if not system:
                return Naming(self, str(path), system)
            its = [each for each in glance.adventures_in(path.parent) if enlisting.game(each) == system]
            return self.new_scene(path, its[0]) if len(its) == 1 else self.new(path, system)
        page = self.builder(path)
        if system and isinstance(page, PrepScreen) and page.draft.system != system:
            raise SrtuiError(f"{path} is for {page.draft.system}. Leave out --system.")
        return page

    def new(self, path: Path, system: str, title: str = "") -> Page:
        draft = Draft.new(path, system)
        draft.set(("title",), title or _title_for(path))
        return PrepScreen(draft.copy(), self)

    def new_scene(self, path: Path, adventure: Path, title: str = "") -> Page:
        draft = enlisting.new_scene(path, adventure)
        # Refused now, and not after the work, if the adventure can't list a scene of that name.
        enlisting.listing(draft)
        draft.set(("title",), title or _title_for(path))
        page = PrepScreen(draft.copy(), self, f"This is a new scene of {glance.title(adventure)}.")
        page.keys.public_title()
        return page

    def _adopted(self, path: Path, adventure: Path) -> Page:
        draft = _restored(path, adventure) or Draft.open(path, adventure)
        enlisting.listing(draft)
        return PrepScreen(draft, self, f"s makes this the last scene of {glance.title(adventure)}.")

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
            return self.new_scene(path, within)
        draft = Draft.open(path, within)
        greeting = f"This is a scene of {glance.title(within)}." if within else ""
        if not within and draft.entries(ENEMIES) and (near := glance.adventures_in(path.parent)):
            greeting = f"{near[0].name} doesn't list this as a scene. To add it, open that in srtui prep."
        return PrepScreen(draft, self, greeting, back)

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

        own = Path(os.path.relpath(adventure.path))

        def opens(make: Callable[..., Page], *given: object) -> Callable[[], None]:
            return lambda: setattr(page, "next", make(*given))

        def choice(path: Path) -> Choice:
            detail = clean(path.name) if path.exists() else "not written yet"
            return Choice(glance.title(path), opens(self.builder, Path(os.path.relpath(path))), detail)

        def named(typed: str) -> list[Choice]:
            name = clean(typed)
            if not (stem := slug(name.removesuffix(".toml"))):
                return []
            path = includes.beside(f"{stem}.toml", own.parent) or own.with_name(f"{stem}.toml")
            if _is_known(path):
                is_fight = path.exists() and glance.has_enemies(path) and not enlisting.lists(own, path)
                return [
                    unlisted(path)
                    if is_fight
                    else Choice(f"Open {clean(path.name)}", opens(self.builder, path), "is there already")
                ]
            title = "" if name in (stem, path.name) else name
            return [Choice(name, opens(self.new_scene, path, own, title), path.name)]

        def unlisted(path: Path) -> Choice:
            return Choice(f"Add {glance.title(path)}", opens(self._adopted, path, own), clean(path.name))

        naming = Question("The new scene's name", named, "start", "Type it below. Only you see it.")
        files = (own.with_name(name) for name in includes.toml_in(own.parent) if name[0] != ".")
        choices = [
            *(choice(Path(each)) for each in adventure.scenes),
            Choice("A new scene", partial(page.ask, naming)),
            *(
                unlisted(path)
                for path in files
                if str(real(path)) not in adventure.scenes and glance.has_enemies(path)
            ),
        ]
        page.ask(Question("Choose a scene", among(choices), "open"))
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
    return next((each for each in glance.adventures_in(path.parent) if enlisting.lists(each, path)), None)


def _restored(path: Path, within: Path | None) -> Draft | None:
    draft = unsaved.find(path, within)
    return draft if draft and not draft.saved else None


def _is_known(path: Path) -> bool:
    return os.path.lexists(path) or bool(_restored(path, None) or _adventure_of(path))


class Naming(Choosing):
    """Asks for a new encounter's name and its game at once."""

    def __init__(self, opening: Opening, name: str, system: str | None) -> None:
        super().__init__("A new encounter")
        self._opening, self._system = opening, system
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
        scenes = [
            Choice(
                f"A scene of {glance.title(adventure)}",
                partial(self._go, partial(self._opening.new_scene, path, adventure, title)),
                about=partial(said, f"It will be saved as {path}, and listed in {adventure.name}."),
            )
            for adventure in glance.adventures_in(path.parent)
            if self._system in (None, enlisting.game(adventure))
        ]
        return scenes + [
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
