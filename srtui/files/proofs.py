"""What `srtui check` prints of a good file, to proofread."""

from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import groupby

from srtui import systems
from srtui.engine import roster, waves
from srtui.engine.changes import put
from srtui.engine.encounter import ENEMIES, PARTY, SIDES, Encounter, Entrant, Side
from srtui.engine.history import opening_dice
from srtui.engine.scenes import entry_key
from srtui.engine.sheet import Trigger
from srtui.engine.state import DEAD, DYING, AnyState, Combatant
from srtui.engine.step import Step
from srtui.files import examples, loader
from srtui.mechanics.effects import spoils
from srtui.mechanics.effects.state import EffectState
from srtui.mechanics.health.state import HealthSheet
from srtui.text.phrases import Line, plain
from srtui.text.words import listed, plural, title
from srtui.views import report


def of_encounter(reading: loader.Reading, in_full: bool, shown: Container[str] = ()) -> Iterator[str]:
    """`shown` has the `entry_key`s of members to leave out. Raises `Refusal` if the fight can't begin."""
    assert reading.encounter
    encounter, document = reading.encounter, reading.documents[-1]
    roster.begin(Step(_empty(encounter), opening_dice(seed=0)), encounter)
    state = _gathered(_empty(encounter))
    sizes = [f"a party of {len(state.side(PARTY))}"] if state.side(PARTY) else []
    sizes += [plural(len(state.side(ENEMIES)), "enemy", "enemies")] if state.side(ENEMIES) else []
    sizes += [plural(len(encounter.creatures), "creature") + " to add"] if encounter.creatures else []
    holds = ", ".join(sizes) or "no combatants"
    yield f"{document.label} is fine. {encounter.title} ({state.system.title}) has {holds}."
    if not in_full:
        return
    yield from _includes(reading)
    for side in SIDES:
        yield from _side(state, side, shown)
    if isinstance(state, EffectState) and (own := spoils.of_the_scene(state)):
        yield from ("", f"Loot: {own}")
    if cues := [f"  {when}: {what}" for when, what, cue in waves.upcoming(state) if cue]:
        yield from ("", "Cues to come", *cues)
    if not encounter.entrants and encounter.creatures:
        yield from ("", "Creatures", *_creatures(state))


def of_adventure(reading: loader.Reading, first: Encounter, in_full: bool) -> Iterator[str]:
    """With the party that sets out in its first scene."""
    assert reading.adventure
    state, scenes = _gathered(_empty(first)), plural(len(reading.adventure.scenes), "scene")
    label = reading.documents[-1].label
    yield f"{label} is fine. {reading.adventure.title} ({state.system.title}) is an adventure of {scenes}."
    if in_full:
        yield from _includes(reading)
        yield from _side(state, PARTY)


def of_entrant(encounter: Encounter, entrant: Entrant) -> list[Line]:
    """The stat block of one copy. Raises `Refusal` if it can't be made."""
    alone = replace(encounter, entrants=(replace(entrant, block=entrant.block | {"count": 1}),))
    state = _gathered(_empty(alone))
    return as_filed(state, state.side(entrant.side)[0])


def _includes(reading: loader.Reading) -> Iterator[str]:
    adventure = reading.adventure.path if reading.adventure else None
    if included := [each for each in reading.documents[:-1] if str(each.path) != adventure]:
        names = (f"the bundled {d.path.name}" if examples.holds(d.path) else d.label for d in included)
        yield f"It includes {listed(names, 'and')}."


def _side(state: AnyState, side: Side, shown: Container[str] = ()) -> Iterator[str]:
    entrants = enumerate(state.encounter.entrants)
    left_out = {at for at, each in entrants if each.side == PARTY and entry_key(each) in shown}
    everyone = [who for who in state.side(side) if who.entrant not in left_out]
    yield from ("", title(side)) if everyone else ()
    for _, copies in groupby(everyone, lambda who: who.entrant):
        yield from _stat_block(state, list(copies))


def _empty(encounter: Encounter) -> AnyState:
    state: AnyState = systems.get(encounter.system).restore()
    put(state, state, "encounter", encounter)
    return state


def _gathered(state: AnyState) -> AnyState:
    """With one seed, so that a check always says the same; and before any special can go off."""
    roster.gather(Step(state, opening_dice(seed=0)), state.encounter)
    return state


def _creatures(state: AnyState) -> Iterator[str]:
    """One of each, none of which joins the fight."""
    dice = opening_dice(seed=0)
    for key, block in state.encounter.creatures.items():
        who = roster.newcomer(state, roster.Recruit(ENEMIES, block | {"count": 1}), dice)
        yield from _stat_block(state, [who], f'from = "{key}"')


def _stat_block(state: AnyState, copies: list[Combatant], called: str = "") -> Iterator[str]:
    first, sheet, arrives = copies[0], copies[0].sheet, copies[0].sheet.arrives or Trigger()
    ids = first.id if len(copies) == 1 else f"{first.id} to {copies[-1].id}"
    remarks = ["hidden"] if sheet.hidden else []
    remarks += ["surprised"] if sheet.surprised else []
    remarks += [f"seen as {sheet.alias}"] if sheet.alias else []
    remarks += [f"arrives in round {arrives.round}"] if arrives.round else []
    remarks += [f"arrives when {arrives.down} is down"] if arrives.down else []
    remarks += [f"arrives when {arrives.half} is at half"] if arrives.half else []
    remarks += [f"starts {first.status}"] if first.status in (DYING, DEAD) else []
    count = f" ×{sheet.count}" if sheet.count != 1 else ""
    yield ", ".join([f"  {sheet.name}{count} ({called or ids})", *remarks])
    for line in as_filed(state, first):
        yield f"    {plain(line)}".replace("\xa0", " ").rstrip()


def as_filed(state: AnyState, who: Combatant) -> list[Line]:
    # One that was rolled for this check would pass for the file's.
    who.initiative = who.sheet.initiative if isinstance(who.sheet, HealthSheet) else None
    return report.stat_block(state, who)
