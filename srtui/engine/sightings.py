"""The names that players know combatants by. They depend only on what the players have seen."""

from collections import Counter
from collections.abc import Iterable

from srtui.engine.state import Combatant
from srtui.engine.step import AnyStep


def sight(step: AnyStep, seen: Iterable[Combatant]) -> None:
    """Name those who are seen for the first time. Copies are numbered in the order in which they appear."""
    state = step.state
    new = [(who, _label(who)) for who in seen if who.visible and not who.seen_as]
    if not new:
        return
    together, sighted = Counter([label for _, label in new]), dict(state.sighted)
    order, known = sum(sighted.values()), {*sighted, *[who.seen_as for who in state.combatants.values()]}
    for who, label in new:
        number, name = sighted.get(label, 0) + 1, label
        order += 1
        # A name that the GM has typed for one combatant is shown as it is.
        if (number > 1 or together[label] > 1 or label in known) and (who.disguised or not who.renamed):
            # Someone may have been named "Guard 1" outright.
            while f"{label} {number}" in known or f"{label} {number}" in together:
                number += 1
            name = f"{label} {number}"
        sighted[label] = number
        known.add(name)
        step.set(who, seen_as=name, sighting=who.sighting or order)
    step.set(state, sighted=sighted)


def rename(step: AnyStep, who: Combatant) -> None:
    """Its alias or its name has changed."""
    step.set(who, seen_as="")
    sight(step, [who])


def _label(who: Combatant) -> str:
    if who.sheet.alias and who.disguised:
        return who.sheet.alias
    # The GM's number would tell how many copies are out of sight.
    return who.name if who.renamed else who.sheet.name
