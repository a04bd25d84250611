"""What a scene's draft adds to its adventure: characters to the party, and itself to the scenes."""

import os
from dataclasses import replace
from pathlib import Path

from srtui import systems
from srtui.engine.encounter import ENEMIES, PARTY
from srtui.errors import SrtuiError
from srtui.files import examples, glance, includes
from srtui.files.document import Document, Findings, real
from srtui.files.draft import Draft, Version, new_mistake


def game(adventure: Path) -> str:
    """Its own, or else its first scene's."""
    found = glance.adventure_at(adventure)
    documents = includes.gather(adventure, Findings())
    if written := [Path(scene) for scene in (found.scenes if found else ()) if os.path.lexists(scene)]:
        documents = includes.gather(written[0], Findings(), documents)
    return includes.game(documents, Findings()) or systems.DEFAULT


def party_file(adventure: Path) -> Path:
    """Where a new character goes, to be in every scene. With no party file, that is the adventure's own."""
    documents = [each for each in includes.gather(adventure, Findings()) if not examples.holds(each.path)]
    holding = (each for each in documents if _has(each, PARTY) and not _has(each, ENEMIES))
    emptied = (each for each in documents if each.path.stem.lower() == PARTY)
    return next((each.path for each in (*holding, *emptied)), real(adventure))


def _has(document: Document, key: str) -> bool:
    return bool(includes.setting(document, key)[1])


def new_scene(path: Path, adventure: Path) -> Draft:
    """It includes the party file, so that it plays alone too."""
    draft, party = Draft.new(path, game(adventure), adventure), party_file(adventure)
    if party != real(adventure):
        draft.set(("include",), [os.path.relpath(party, real(path).parent)])
    return draft


def refuse_if_it_spoils(before: Version, after: Version) -> None:
    """The other scenes have none of this one's creatures or conditions."""
    assert before.within

    def adventure(version: Version, path: Path) -> Version:
        text = version.companions.get(path) or Draft.open(path).text
        return replace(version, path=path, within=None, text=text)

    old, new = (adventure(each, real(before.within)).sketch for each in (before, after))
    if mistake := new_mistake(old, new):
        raise SrtuiError(f"That would be a mistake in the adventure's other scenes. {mistake}")


def lists(adventure: Path, scene: Path) -> bool:
    found = glance.adventure_at(adventure)
    return bool(found and str(real(scene)) in found.scenes)


def listing(draft: Draft) -> Draft | None:
    """Its adventure as it is now, with this scene put last. None if there is nothing to add."""
    within = draft.version.within
    if not within or not glance.adventure_at(within) or lists(within, draft.path):
        return None
    adventure = Draft.open(within)
    before, given = adventure.sketch(), adventure.value(("scenes",))
    name = os.path.relpath(real(draft.path), real(within).parent)
    adventure.set(("scenes",), [*(given if isinstance(given, list) else [given]), name])
    if mistake := new_mistake(before, adventure.sketch()):
        raise SrtuiError(f"{within.name} can't list it. {mistake}")
    return adventure
