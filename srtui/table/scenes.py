"""Which file a scene's name means, and reading it: for `scene` and `reload`."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from srtui.commands import own_writes, reloading, travelling
from srtui.commands.grammar import Result
from srtui.engine.encounter import PARTY, Adventure, Encounter, RawStatBlock, scene_name
from srtui.engine.facts import SceneLeft
from srtui.engine.history import History
from srtui.engine.scenes import encounter_in, entry_key
from srtui.engine.state import AnyState
from srtui.engine.step import AnyStep
from srtui.errors import BadFile, Refusal
from srtui.files import examples
from srtui.records import frozen
from srtui.text.words import matches, pick, slug
from srtui.views.log import facts_in


@frozen
class Stop:
    """A scene of the adventure, or one that play has come through."""

    path: str
    title: str = ""
    """Empty until it has been played."""
    current: bool = False

    @property
    def name(self) -> str:
        return scene_name(self.path)


def route(state: AnyState, adventure: Adventure | None) -> list[Stop]:
    """The listed scenes in their order, and then any others that have been played."""
    here = state.encounter
    titles = {path: visit.title for path, visit in state.visits.items()} | {here.path: here.title}
    paths = dict.fromkeys([*(adventure.scenes if adventure else ()), *titles])
    return [Stop(path, titles.get(path, ""), path == here.path) for path in paths]


def upcoming(state: AnyState, adventure: Adventure | None) -> str | None:
    """What `scene next` means: the listed scene after this, or after the last listed one that was played."""
    listed = adventure.scenes if adventure else ()
    latest = next((path for path in (state.encounter.path, *reversed(state.visits)) if path in listed), None)
    following = listed[listed.index(latest) + 1 :] if latest else listed
    return following[0] if following else None


def adventure_now(state: AnyState) -> Adventure | None:
    """Scenes may have been added to its file. If that has gone, the list as last read still stands."""
    from srtui.files import loader

    known = state.encounter.adventure
    if not known or not os.path.exists(known.path):
        return known
    try:
        return loader.sound(loader.read(Path(known.path))).adventure
    except BadFile as problems:
        raise Refusal("bad-file", str(problems)) from None


def folders(state: AnyState) -> list[Path]:
    """Where an encounter file counts as nearby."""
    here = state.encounter
    return list(dict.fromkeys([Path(here.path).parent, Path(here.opened_as).parent]))


def go(step: AnyStep, history: History, name: str) -> Result:
    state = step.state
    adventure = adventure_now(state)
    path = _find(state, adventure, name)
    if path == state.encounter.path:
        raise Refusal("nothing-to-do", f"This is {scene_name(path)} already.")
    read, written = reader(state, adventure), own_writes.unread(step, history)
    if visit := state.visits.get(path):
        left = next(
            fact for fact in facts_in(history.entry(visit.entry).moves) if isinstance(fact, SceneLeft)
        )
        scene = replace(encounter_in(left), adventure=adventure)
        travelling.go_back(step, left, scene, history.done, read, written)
    else:
        scene = load(path, adventure)
        if scene.system != state.encounter.system:
            raise Refusal("other-game", f"{scene.name} is for another game. This is {state.system.title}.")
        travelling.go_on(step, scene, history.done, read, written)
    return {"scene": state.encounter.name}


def reload(step: AnyStep, history: History) -> None:
    written = own_writes.unread(step, history)
    reloading.reload(step, _reread(step.state), written)


def party_edited(state: AnyState) -> bool:
    """Whether `reload` would find new figures for the party."""

    def party(encounter: Encounter) -> dict[str, RawStatBlock]:
        return {entry_key(each): each.block for each in encounter.entrants if each.side == PARTY}

    now = party(_reread(state))
    return any(now.get(key, block) != block for key, block in party(state.encounter).items())


def _reread(state: AnyState) -> Encounter:
    adventure = adventure_now(state)
    scene = load(state.encounter.path, adventure)
    if not state.visits or scene.system != state.encounter.system:
        return scene
    guests = [entrant for entrant in state.encounter.entrants if entrant.source]
    return travelling.with_party(state, scene, guests, reader(state, adventure))


def load(path: str, adventure: Adventure | None) -> Encounter:
    # Validation is slow to import, and a saved fight needs none.
    from srtui.files import loader

    within = Path(adventure.path) if adventure and os.path.exists(adventure.path) else None
    try:
        scene = loader.sound(loader.read(Path(path), within))
    except BadFile as problems:
        raise Refusal("bad-file", str(problems)) from None
    if scene.adventure and scene.adventure.path == scene.path:
        raise Refusal("bad-file", f"{path} is an adventure. Name one of its scenes.")
    return replace(scene, adventure=adventure)


def reader(state: AnyState, adventure: Adventure | None) -> travelling.Read:
    @cache
    def read(path: str) -> Encounter | None:
        try:
            encounter = load(path, adventure)
        except Refusal:
            return None
        return encounter if encounter.system == state.encounter.system else None

    return read


def _find(state: AnyState, adventure: Adventure | None, name: str) -> str:
    """A whole name outranks the start of one; then the adventure's own scenes, the nearby, the bundled."""
    from srtui.files import adventure as adventures
    from srtui.files import includes

    if name.lower() == adventures.NEXT:
        if path := upcoming(state, adventure):
            return path
        why = "That was the last scene." if adventure else "No adventure lists a next scene."
        raise Refusal("unknown-scene", f'{why} "scene NAME" goes on to any encounter file.')
    known = _by_name([stop.path for stop in route(state, adventure)])
    if "/" not in name and (listed := known.get(slug(name.lower().removesuffix(".toml")))):
        return listed
    for folder in (*folders(state), Path.cwd()):
        files = (includes.beside(each, folder) for each in (f"{name}.toml", name))
        if file := next((file for file in files if file and os.path.isfile(file)), None):
            return os.path.realpath(file)
    if matches(name, list(known)):
        return known[pick(name, known, "scene")]
    nearby = [str(folder / file) for folder in folders(state) for file in includes.toml_in(folder)]
    known = _by_name([*known.values(), *nearby])
    if not matches(name, list(known)) and (example := examples.find(name)):
        return str(example)
    return os.path.realpath(known[pick(name, known, "scene")])


def _by_name(paths: Sequence[str]) -> dict[str, str]:
    """Of two with one name, the first."""
    found: dict[str, str] = {}
    for path in paths:
        found.setdefault(slug(scene_name(path)), path)
    return found
