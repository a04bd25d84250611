"""From one scene to the next: the aftermath's line, and choosing where to go."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import cast

from srtui.commands.grammar import quote
from srtui.commands.prompts import NO_DEFAULT, Ask, Choice, Prompt
from srtui.engine import conditions
from srtui.engine.encounter import ENEMIES, PARTY, scene_name
from srtui.engine.state import DYING, AnyState
from srtui.mechanics.camp import aid, camping
from srtui.mechanics.camp.state import AnyCampState
from srtui.mechanics.effects import spoils
from srtui.mechanics.effects.state import AnyEffectState
from srtui.table import scenes
from srtui.text.phrases import Line, Span, Tone, dim, parted
from srtui.text.words import listed
from srtui.views import report

CARRY, GO_ON = "carry", "scene next"


def _spoils(state: AnyState) -> str:
    return spoils.in_words(cast(AnyEffectState, state))


def aftermath(state: AnyState, keys: Mapping[str, str]) -> list[Line]:
    """What there is to do now, with the key for each. `keys` are by action id."""
    party, coming = state.side(PARTY), scenes.upcoming(state, state.encounter.adventure)
    foes = any(who.visible and conditions.standing(state, who) for who in state.side(ENEMIES))
    lost = foes and report.party_is_down(state, party)
    hurt = aid.patients(cast(AnyCampState, state))
    dying = [who.name for who in hurt if report.dying(state, who)]
    down = [who.name for who in party if who.status == DYING and who.name not in dying]
    tending: list[tuple[str, str, Tone]] = []
    if dying:
        tending.append(("aid", f"first aid: {listed(dying, 'and')} Dying", "bad"))
    elif hurt:
        tending.append(("aid", f"first aid: {listed([who.name for who in hurt], 'and', most=4)}", ""))
    tending += [("heal", f"heal: {listed(down, 'and')} still down", "warn")] if down else []
    takers = not lost and any(who.present for who in party)
    tending += [("loot", f"loot: {found}", "good")] if takers and (found := _spoils(state)) else []
    safe = camping.can_camp(cast(AnyCampState, state))
    going: list[tuple[str, str, Tone]] = [("camp", "camp", "")] if safe else []
    going += [
        ("scene", f"next scene: {scene_name(coming)}" if coming else "another scene", ""),
        ("end", "carry on, or end" if coming else "end, and carry wounds on", ""),
    ]

    def line(steps: list[tuple[str, str, Tone]]) -> Line:
        hints = ([Span(keys[name], "accent"), Span(f" {what}", tone)] for name, what, tone in steps)
        return parted(hints, "   ")

    return [line(steps) for steps in (tending, going) if steps]


def _left_dying(state: AnyState) -> str:
    names = [who.name for who in state.side(PARTY) if report.dying(state, who)]
    return f" · {listed(names, 'and', most=3)} {'are' if names[1:] else 'is'} Dying!" if names else ""


def ending(state: AnyState) -> Prompt:
    """It returns a command, or `CARRY`. With scenes to come, a second press mustn't end the adventure."""
    if not state.aftermath:
        return "aftermath"
    if not (coming := scenes.upcoming(state, state.encounter.adventure)):
        return "end"
    choices = [
        Choice(GO_ON, f"go on to {scene_name(coming)}", key=">"),
        Choice(CARRY, "carry wounds on", dim("to the party's files; the adventure goes on"), "c"),
        Choice("end", "end the adventure", dim("to stop for tonight, just quit"), "x"),
    ]
    return (yield Ask(f"After this scene{_left_dying(state)}", choices, GO_ON))


def choosing(state: AnyState) -> Prompt:
    # What reads files is slow to import, and a resumed fight may never need it.
    from srtui.table import catalog

    adventure = scenes.adventure_now(state)
    stops, coming = scenes.route(state, adventure), scenes.upcoming(state, adventure)
    choices = [Choice(stop.name, stop.name, _standing(stop, coming)) for stop in stops if not stop.current]
    known = {stop.path for stop in stops} | {state.encounter.opened_as}
    for offer in catalog.beside(scenes.folders(state)):
        if os.path.realpath(offer.path) not in known:
            choices.append(Choice(offer.path.name, scene_name(str(offer.path)), dim(offer.title)))
    left = f" · not handed out: {found}" if (found := _spoils(state)) else ""
    name = yield Ask(
        f"Go on to{_left_dying(state)}{left}",
        choices,
        scene_name(coming) if coming else NO_DEFAULT,
        free=True,
        hint="type to search, or any encounter file",
    )
    return f"scene {quote(name)}"


def _standing(stop: scenes.Stop, coming: str | None) -> Line:
    from srtui.files import glance

    if stop.title:
        standing = f"played: {stop.title}"
    else:
        standing = (
            f"to come: {glance.title(Path(stop.path))}" if os.path.exists(stop.path) else "not written yet"
        )
    return [Span("next · " if stop.path == coming else "", "accent"), *dim(standing)]
