"""`srtui check`: every problem in some files, and what each good one holds."""

import os
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from srtui import systems
from srtui.engine import roster, waves
from srtui.engine.changes import put
from srtui.engine.encounter import ENEMIES, PARTY, SIDES, Encounter, Entrant
from srtui.engine.history import opening_dice
from srtui.engine.sheet import Trigger
from srtui.engine.state import AnyState, Combatant
from srtui.engine.step import Step
from srtui.errors import Problem, Refusal
from srtui.files import examples, loader
from srtui.files.document import real
from srtui.mechanics.effects import spoils
from srtui.mechanics.effects.state import EffectState
from srtui.mechanics.health.state import HealthSheet
from srtui.text.phrases import plain
from srtui.text.words import listed, plural, title
from srtui.views import report


@dataclass
class Report:
    lines: list[str] = field(default_factory=list)
    failed: bool = False


def check(paths: Sequence[Path]) -> Report:
    """A file that is named gets its stat blocks printed; one found in a folder, a line."""
    files = {real(file): file for path in paths for file in _files(path)}
    readings = {place: loader.read(file) for place, file in files.items()}
    named = set(map(real, paths))
    # In a folder, a part may rely on the file that includes it, so it is judged there.
    parts: set[Path] = set()
    for place, reading in readings.items():
        parts |= set() if place in parts else {document.path for document in reading.documents[:-1]}
    found, seen = Report(), set[tuple[Path, int, str]]()
    for place, reading in readings.items():
        if place in parts and not reading.encounter and place not in named:
            continue
        label, problems = reading.documents[-1].label, list(reading.problems)
        try:
            summary = list(_summary(reading, place in named)) if reading.encounter else []
        except Refusal as refusal:
            summary, problems = [], [*problems, Problem(label, 1, str(refusal))]
        for problem in problems:
            if (key := (real(Path(problem.file)), problem.line, problem.message)) not in seen:
                seen.add(key)
                found.lines.append(str(problem))
        found.lines += summary
        found.failed |= not summary
    return found


def _files(path: Path) -> list[Path]:
    """A folder with no file to check stands for itself, and is reported as a folder."""
    found = []
    for root, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += [Path(root, n) for n in sorted(names) if n.lower().endswith(".toml") and n[0] != "."]
    return found or [path]


def _summary(reading: loader.Reading, in_full: bool) -> Iterator[str]:
    assert reading.encounter
    encounter, (*included, document) = reading.encounter, reading.documents
    roster.begin(Step(_empty(encounter), opening_dice(seed=0)), encounter)
    state = _gathered(_empty(encounter))
    sizes = [f"a party of {len(state.side(PARTY))}"] if state.side(PARTY) else []
    sizes += [plural(len(state.side(ENEMIES)), "enemy", "enemies")] if state.side(ENEMIES) else []
    sizes += [plural(len(encounter.creatures), "creature") + " to add"] if encounter.creatures else []
    holds = ", ".join(sizes) or "no combatants"
    yield f"{document.label} is fine. {encounter.title} ({state.system.title}) has {holds}."
    if not in_full:
        return
    if included:
        names = (f"the bundled {d.path.name}" if examples.holds(d.path) else d.label for d in included)
        yield f"It includes {listed(names, 'and')}."
    for side in SIDES:
        yield from ("", title(side)) if state.side(side) else ()
        for _, copies in groupby(state.side(side), lambda who: who.entrant):
            yield from _stat_block(state, list(copies))
    if isinstance(state, EffectState) and (own := spoils.of_the_scene(state)):
        yield from ("", f"Loot: {own}")
    if cues := [f"  {when}: {what}" for when, what, cue in waves.upcoming(state) if cue]:
        yield from ("", "Cues to come", *cues)
    if not encounter.entrants and encounter.creatures:
        yield from ("", "Creatures")
        for key, alone in _each_alone(encounter):
            yield from _stat_block(alone, alone.side(ENEMIES), f'from = "{key}"')


def _empty(encounter: Encounter) -> AnyState:
    state: AnyState = systems.get(encounter.system).restore()
    put(state, state, "encounter", encounter)
    return state


def _gathered(state: AnyState) -> AnyState:
    """With one seed, so that a check always says the same; and before any special can go off."""
    roster.gather(Step(state, opening_dice(seed=0)), state.encounter)
    return state


def _each_alone(encounter: Encounter) -> Iterator[tuple[str, AnyState]]:
    """A fight for each creature. They share one reading of the rules."""
    empty = _empty(encounter)
    for key, block in encounter.creatures.items():
        state = copy(empty)
        state.encounter = replace(encounter, entrants=(Entrant(ENEMIES, block | {"count": 1}),))
        state.combatants = {}
        yield key, _gathered(state)


def _stat_block(state: AnyState, copies: list[Combatant], called: str = "") -> Iterator[str]:
    first, sheet, arrives = copies[0], copies[0].sheet, copies[0].sheet.arrives or Trigger()
    ids = first.id if len(copies) == 1 else f"{first.id} to {copies[-1].id}"
    remarks = ["hidden"] if sheet.hidden else []
    remarks += ["surprised"] if sheet.surprised else []
    remarks += [f"seen as {sheet.alias}"] if sheet.alias else []
    remarks += [f"arrives in round {arrives.round}"] if arrives.round else []
    remarks += [f"arrives when {arrives.down} is down"] if arrives.down else []
    remarks += [f"arrives when {arrives.half} is at half"] if arrives.half else []
    count = f" ×{sheet.count}" if sheet.count != 1 else ""
    yield ", ".join([f"  {sheet.name}{count} ({called or ids})", *remarks])
    # One that was rolled for this check would pass for the file's.
    first.initiative = sheet.initiative if isinstance(sheet, HealthSheet) else None
    for line in report.stat_block(state, first):
        yield f"    {plain(line)}".replace("\xa0", " ").rstrip()
