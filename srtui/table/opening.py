"""From what the user named to an open table."""

import os
from collections.abc import Sequence
from pathlib import Path

from srtui.engine.encounter import PARTY, Encounter
from srtui.errors import Refusal, SrtuiError
from srtui.files import examples
from srtui.journal import database, shelf
from srtui.table import scenes
from srtui.table.table import Table, said
from srtui.text.words import listed, nearest

_PARTY_STAMPS = "party files"


def locate(target: str) -> Path:
    """A path as given, else with `.toml` left off, else a saved fight's or a bundled example's name.

    A folder stands for the adventure in it.
    """
    path = Path(os.path.expanduser(target))
    if os.path.isfile(path):
        return path
    if path.name != target:
        return _adventure_in(path) or examples.parts().get(target) or path
    near = [Path(f"{target}.toml"), shelf.folder() / target, shelf.folder() / f"{target}.fight"]
    found = next((other for other in near if os.path.isfile(other)), None) or _adventure_in(path)
    # An encounter that has gone may still have a fight to resume.
    if not found and not path.suffix and not (found := examples.find(target)) and not os.path.exists(path):
        hint = nearest(target, examples.files()) or ' "srtui" alone lists the examples.'
        raise SrtuiError(f"{target}: there is no such file, saved fight or example.{hint}")
    return found or path


def _adventure_in(folder: Path) -> Path | None:
    if not os.path.isdir(folder):
        return None
    from srtui.files import glance

    found = glance.adventures_in(folder)
    if found[1:]:
        raise SrtuiError(f"{folder} holds several adventures. Name one: {listed(map(str, found))}.")
    return found[0] if found else None


def is_fight(path: Path) -> bool:
    return path.suffix.lower() == ".fight" or (
        path.suffix.lower() != ".toml" and database.is_saved_fight(path)
    )


def load(path: Path) -> Encounter:
    # Validation is slow to import, and a saved fight needs none.
    from srtui.files import loader

    return loader.load(path)


def for_running(
    target: str, seed: int | None = None, save: Path | None = None, without: Sequence[str] = ()
) -> Table:
    """Saves only where told to."""
    path = locate(target)
    if not is_fight(path):
        return Table.start(load(path), seed, save, without)
    if save:
        raise SrtuiError(f"{path} is saved where it is, so --save doesn't apply.")
    return Table.resume(path)


def for_playing(
    target: str,
    new: bool = False,
    seed: int | None = None,
    save: Path | None = None,
    without: Sequence[str] = (),
) -> Table:
    """Always saves, and goes back into the encounter's unfinished fight if there is one."""
    path = locate(target)
    if is_fight(path):
        if new:
            raise SrtuiError(f"{path} is a saved fight. --new needs its encounter.")
        return for_running(target, save=save)
    source = Path(os.path.realpath(path))
    if not new and (saved := shelf.describe(save) if save else shelf.unfinished(source)):
        if saved.source == str(source) and not saved.ended:
            return Table.resume(saved.path)
        if saved.problem and not save:
            # Starting afresh without a word would look as if the fight had been lost.
            raise SrtuiError(f"{saved.problem}\n--new starts another fight.")
    from srtui.files import validated

    table = Table.start(validated.load(path), seed, save or shelf.new_path(source), without)
    if save:
        shelf.link(save)
    return table


def take_up_party(table: Table) -> str:
    """On resuming an adventure, reload if a member has been edited. Returns what to tell the GM."""
    state, journal = table.state, table.journal
    if not table.resumed or not state.has_scenes or state.ended:
        return ""
    files = sorted({each.file for each in state.encounter.entrants if each.side == PARTY})
    # Reading the files would more than double the time that resuming takes.
    stamps = [os.path.getmtime(file) for file in files if os.path.exists(file)]
    if stamps == journal.kept(_PARTY_STAMPS):
        return ""
    try:
        told = said(table.run("reload")) if scenes.party_edited(state) else []
        journal.keep(_PARTY_STAMPS, stamps)
    except Refusal as refusal:
        return f"Edits to the party can't be taken up: {str(refusal).splitlines()[0]}"
    return " ".join(told)


def for_reading(target: str) -> Table:
    """A saved fight, or an encounter's latest, without taking it over."""
    path = locate(target)
    if is_fight(path):
        return Table.read(path)
    if not (saved := shelf.latest(Path(os.path.realpath(path)))):
        raise SrtuiError(f'{path} has no saved fight. "srtui fights" lists those that there are.')
    return Table.read(saved.path)
