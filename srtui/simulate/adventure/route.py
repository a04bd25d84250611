"""The scenes that a simulated party will go through, read from their files once."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace

from srtui.commands import travelling
from srtui.dice.source import Dice
from srtui.engine.encounter import Encounter, scene_name
from srtui.engine.state import AnyState
from srtui.engine.step import Step
from srtui.errors import Refusal, SrtuiError
from srtui.records import frozen
from srtui.simulate.setup import Setup, copy_of, drop_map
from srtui.table import scenes
from srtui.text.words import pick, slug

ALL = "all"


@frozen
class Route:
    """Plain data, so that another process can be given it."""

    start: Setup
    later: tuple[Encounter, ...]
    sources: Mapping[str, Encounter | None]
    """By path, the files that a party member may have come along from."""
    camps: frozenset[str] = frozenset()
    """The names of the scenes after which the party camps."""
    unwritten: str | None = None
    """The name of the scene at which it stops short."""

    @property
    def scenes(self) -> list[Encounter]:
        return [self.start.encounter, *self.later]

    def through(self, others: Sequence[Encounter]) -> "Route":
        return replace(self, start=replace(self.start, encounter=others[0]), later=tuple(others[1:]))


def walk(route: Route) -> list[AnyState]:
    """Each scene as it opens for a party that fights nowhere. Refuses one that the party doesn't fit."""
    states = [route.start.sample]
    for scene in route.later:
        step = Step(copy_of(states[-1]), Dice(""))
        try:
            travelling.go_on(step, scene, read=route.sources.get)
        except Refusal as refusal:
            raise SrtuiError(f"The party can't go on to {scene.name}. {refusal}") from None
        if not route.start.on_map:
            drop_map(step.state)
        states.append(step.state)
    return states


def plan(start: Setup, camps: Sequence[str]) -> Route:
    """From the scene at hand, as `scene next` would go, but for scenes that have been played."""
    start = replace(start, fighting=False)
    state = start.sample
    adventure = scenes.adventure_now(state)
    listed, following = adventure.scenes if adventure else (), scenes.upcoming(state, adventure)
    ahead = listed[listed.index(following) :] if following else ()
    paths = [path for path in ahead if path not in state.visits]
    later, unwritten = list[Encounter](), None
    for path in paths:
        if not os.path.exists(path):
            unwritten = scene_name(path)
            break
        later.append(scenes.load(path, adventure))
        if later[-1].system != start.encounter.system:
            raise SrtuiError(f"{path} is for another game. This is {state.system.title}.")
    sources: dict[str, Encounter | None] = {scene.path: scene for scene in later}
    origins = {entrant.source or start.encounter.path for entrant in start.encounter.entrants}
    sources |= {path: scenes.reader(state, adventure)(path) for path in origins - sources.keys()}
    names = [scene.name for scene in (start.encounter, *later)]
    return Route(start, tuple(later), sources, _camps(camps, names, listed), unwritten)


def _camps(words: Sequence[str], names: Sequence[str], listed: Sequence[str]) -> frozenset[str]:
    """A listed scene that isn't on the way may be named, to no effect."""
    known = {slug(scene_name(path)): list[str]() for path in listed}
    known |= {slug(name): [name] for name in names} | {ALL: list(names[:-1])}
    picked = (pick(word.lower().removesuffix(".toml"), known, "scene") for word in words)
    return frozenset(name for each in picked for name in known[each])
