"""The names that players know combatants by. They depend only on what the players have seen."""

from collections import Counter
from collections.abc import Container, Iterable

from srtui.engine.state import Combatant
from srtui.engine.step import AnyStep


def sight(step: AnyStep, seen: Iterable[Combatant]) -> None:
    """Name those who are seen for the first time. Copies are numbered in the order in which they appear."""
    state = step.state
    new = [(who, _label(who)) for who in seen if who.visible and not who.seen_as]
    if not new:
        return
    together, sighted = Counter([label for _, label in new]), dict(state.sighted)
    order, everyone = sum(sighted.values()), state.combatants.values()
    known = {*map(str.casefold, sighted), *(who.seen_as.casefold() for who in everyone)}
    in_sight = {who.seen_as.casefold() for who in everyone if who.visible}
    for who, label in new:
        number, name = sighted.get(label, 0) + 1, label
        order += 1
        # A name that the GM has typed for one combatant is shown as it is, unless one in sight has it.
        typed = who.renamed and not who.disguised
        if not typed and (number > 1 or together[label] > 1):
            number = _free_number(label, number, known, together)
            name = f"{label} {number}"
        elif label.casefold() in (in_sight if typed else known):
            stem, least = _parted(label)
            name = f"{stem} {_free_number(stem, least + 1, known, together)}"
        sighted[label] = number
        in_sight.add(name.casefold())
        known.add(name.casefold())
        step.set(who, seen_as=name, sighting=who.sighting or order)
    step.set(state, sighted=sighted)


def _free_number(stem: str, number: int, known: Container[str], coming: Container[str]) -> int:
    """Someone may have been named "Guard 1" outright."""
    while f"{stem} {number}".casefold() in known or f"{stem} {number}" in coming:
        number += 1
    return number


def _parted(label: str) -> tuple[str, int]:
    """A name and its number. One without is the first of its kind."""
    stem, _, last = label.rpartition(" ")
    return (stem, int(last)) if stem and last.isdecimal() and len(last) < 5 else (label, 1)


def rename(step: AnyStep, who: Combatant) -> None:
    """Its alias or its name has changed."""
    step.set(who, seen_as="")
    sight(step, [who])


def _label(who: Combatant) -> str:
    if who.sheet.alias and who.disguised:
        return who.sheet.alias
    # The GM's number would tell how many copies are out of sight.
    return who.name if who.renamed else who.sheet.name
