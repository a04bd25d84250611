"""A turn's attacks, in a game that has so many blows a turn."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from srtui.commands.deeds import Deed, Deeds
from srtui.engine.state import UP, Combatant
from srtui.mechanics.map.board import Aimed
from srtui.mechanics.tactics.field import Field

A = TypeVar("A", bound=Aimed)
C = TypeVar("C", bound=Combatant)


def in_reach(field: Field, foe: Combatant, choices: Sequence[Sequence[A]]) -> Sequence[Sequence[A]]:
    """Each choice, less the blows that can't get to that foe."""
    if not field.mapped:
        return choices
    able = ([weapon for weapon in blows if field.can(foe, field.reach(weapon))] for blows in choices)
    return [blows for blows in able if blows]


def best_in_reach(
    field: Field,
    who: C,
    foes: Sequence[C],
    choices: Sequence[Sequence[A]],
    worth: Callable[[C, Sequence[A]], float],
) -> Deeds:
    """The choice that is worth the most, at the first foe that any of them can get to."""
    for place, foe in enumerate(foes):
        if able := in_reach(field, foe, choices):
            best = max(able, key=partial(worth, foe)) if able[1:] else able[0]
            yield from strike(field, who, [*foes[place:], *foes[:place]], best)
            return


def strike(field: Field, who: Combatant, foes: Sequence[Combatant], blows: Sequence[Aimed]) -> Deeds:
    """Each at the first foe that is still up, and that it can get to."""
    for weapon in blows:
        for foe in foes:
            if foe.status != UP:
                continue
            deed = Deed("attack", {"who": who, "target": foe, "with_": weapon})
            if not field.mapped:
                yield deed
                break
            if field.can(foe, reach := field.reach(weapon)):
                yield from field.act(deed, foe, reach)
                break
