"""Which foes a combatant knows of, and which it would go for first."""

from srtui.dice.source import Dice
from srtui.engine import conditions
from srtui.engine.encounter import PARTY
from srtui.engine.state import UP
from srtui.mechanics.map import positions
from srtui.mechanics.map.state import AnyMapState, MapCombatant
from srtui.text.display import Square

_DETOUR = 3
"""How many squares further it would go for a foe that one ally fewer is fighting."""


def standing_foes(state: AnyMapState, who: MapCombatant) -> list[MapCombatant]:
    side, foes = who.side, []
    for one in state.combatants.values():
        in_play = one.side != side and one.status == UP and not one.hidden
        if in_play and (not one.afflictions or conditions.standing(state, one)):
            foes.append(one)
    return foes


def known_foes(state: AnyMapState, who: MapCombatant) -> list[MapCombatant]:
    """On a map: those whom anyone on its side can see, and the one that it was fighting."""
    foes = standing_foes(state, who)
    if not (here := positions.square_of(state, who)):
        return foes
    terrain, friends = positions.terrain_of(state), state.side(who.side)
    eyes = terrain.zone([here, *[one.square for one in friends if one.status == UP and one.square]])
    return [
        foe
        for foe in foes
        if foe.id == who.last_target
        or not (there := positions.square_of(state, foe))
        or terrain.any_bears_on(there, None, eyes)
    ]


def sought(state: AnyMapState, who: MapCombatant) -> list[MapCombatant]:
    """With nobody in sight, a party goes looking. Enemies wait, unless only the hidden are left to find."""
    findable = any(one.side == who.side and not one.hidden for one in conditions.all_standing(state))
    return standing_foes(state, who) if who.side == PARTY or not findable else []


def waits(state: AnyMapState, who: MapCombatant) -> bool:
    """Whether it has foes, but knows of none and seeks none."""
    foes = [one for one in conditions.all_standing(state) if one.side != who.side]
    return who.status == UP and bool(foes) and not known_foes(state, who) and not sought(state, who)


def foes_of(state: AnyMapState, who: MapCombatant, luck: Dice) -> list[MapCombatant]:
    """Those that it knows of, in the order of its tactic."""
    here, tactic = who.square and positions.square_of(state, who), who.sheet.tactic
    foes = known_foes(state, who) if here else standing_foes(state, who)
    if len(foes) < 2:
        return foes
    if tactic != "focus" and who.last_target:
        for place, foe in enumerate(foes):
            if foe.id == who.last_target and (not here or _apart(state, here, foe) <= 1):
                return foes[place:] + foes[:place]
    return _ranked(state, who, here, foes, luck)


def _ranked(
    state: AnyMapState, who: MapCombatant, here: Square | None, foes: list[MapCombatant], luck: Dice
) -> list[MapCombatant]:
    tactic, taken = who.sheet.tactic, []
    for one in state.combatants.values():
        if one.side == who.side and one.last_target and conditions.standing(state, one):
            taken.append(one.last_target)
    # Ties fall by chance, or whoever is listed first would draw every first blow.
    lots = luck.roll("target", len(foes), 1000)
    ranks: list[tuple[float, ...]] = []
    for foe, lot in zip(foes, lots, strict=True):
        apart = _apart(state, here, foe) if here else 0
        if tactic == "focus":
            harm, limit = state.system.wounds(foe)
            ranks.append((-harm / max(1, limit), -taken.count(foe.id), apart, lot))
        elif tactic == "spread":
            # It doesn't turn its back on a foe who is beside it.
            ranks.append((apart > 1, foe.id != who.last_target, apart + _DETOUR * taken.count(foe.id), lot))
        else:
            ranks.append((apart, lot))
    return [foes[place] for place in sorted(range(len(foes)), key=ranks.__getitem__)]


def _apart(state: AnyMapState, here: Square, foe: MapCombatant) -> int:
    there = positions.square_of(state, foe)
    return state.system.distance(here, there) if there else 0
