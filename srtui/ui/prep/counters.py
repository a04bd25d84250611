"""Where everyone will start on a painted map, and the lists of squares that put them elsewhere."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from srtui.dice import expression
from srtui.engine.encounter import PARTY, Entrant, RawStatBlock, Side
from srtui.engine.state import UP, WAITING
from srtui.errors import Refusal
from srtui.files.outline import KeyPath
from srtui.files.surroundings import Surroundings
from srtui.mechanics.map import positions
from srtui.mechanics.map.board import parse_square
from srtui.mechanics.map.schema import Map, square_faults
from srtui.mechanics.map.state import MapCombatant, MapStep
from srtui.text.display import Square, square_name
from srtui.ui.prep.painting import Lists, Painting


def _own_key(entrant: Entrant) -> KeyPath:
    return entrant.side, entrant.index, "square"


def _squares(entrant: Entrant) -> tuple[str, ...]:
    return tuple(cast("dict[str, Any]", entrant.block).get("square", ()))


def own_lists(entrants: Sequence[Entrant], file: str) -> Lists:
    return {_own_key(each): _squares(each) for each in entrants if each.file == file}


class Counters:
    """The real rules place them. A count in dice is at its highest, and a wave comes after all the rest."""

    def __init__(
        self, painting: Painting, around: Surroundings, entrants: Sequence[Entrant], file: str
    ) -> None:
        self.painting, self._around, self._given, self._file = painting, around, entrants, file
        self._entrants = [self._as_painted(each) for each in entrants]
        hazards = self._around.book["hazards"]
        # A legend's unknown hazard is told as a mistake, and has no name to draw.
        legend = [each for each in painting.legend if each.get("hazard") in (None, *hazards)]
        step = cast(MapStep, around.gathered(self._entrants, map=painting.table | {"legend": legend}))
        self.state = step.state
        self.everyone = sorted(self.state.combatants.values(), key=lambda who: who.side != PARTY)
        self.waves = [who for who in self.everyone if who.status == WAITING]
        positions.place_all(step)
        for who in self.waves:
            step.set(who, status=UP)
            positions.place(step, who)

    def _as_painted(self, entrant: Entrant) -> Entrant:
        block = {**entrant.block, "count": expression.parse(str(entrant.block["count"])).highest}
        if entrant.file == self._file:
            block["square"] = list(self.painting.lists[_own_key(entrant)])
        return replace(entrant, block=cast(RawStatBlock, block))

    def mistakes(self) -> Iterator[str]:
        book = self._around.book | {"map": self.painting.table}
        for fault in Map.model_validate(self.painting.table).faults(book):
            yield fault.message
        for entrant in self._entrants:
            for fault in square_faults((), _squares(entrant), book):
                yield f"{entrant.block['name']}: {fault.message}"

    def at(self, square: Square) -> MapCombatant | None:
        return next((who for who in self.everyone if who.square == square), None)

    def is_named(self, who: MapCombatant) -> bool:
        """Whether a list gives its square. Otherwise it is only near the last of one."""
        names = who.sheet.square or self.painting.lists["map", who.side]
        return any(parse_square(name) == who.square for name in names)

    def spare(self, side: Side) -> list[Square]:
        """Starting squares that nobody takes yet."""
        keys = [key for key in self.painting.lists if side in key]
        squares = (parse_square(name) for key in keys for name in self.painting.lists[key])
        return [square for square in squares if square in self.painting.board and not self.at(square)]

    def _key(self, who: MapCombatant) -> KeyPath:
        """The list that places it."""
        entrant = self._entrants[who.entrant or 0]
        if entrant.file == self._file and (who.side != PARTY or who.sheet.square):
            return _own_key(entrant)
        return ("map", who.side) if not who.sheet.square else ()

    def _with(self, painting: Painting) -> "Counters":
        return Counters(painting, self._around, self._given, self._file)

    def _refuse_if_fixed(self, who: MapCombatant) -> None:
        if not self._key(who):
            file = Path(self._entrants[who.entrant or 0].file).name
            raise Refusal("usage", f"{who.name} has a square of its own in {file}. Change it there.")

    def placed(self, who: MapCombatant, square: Square) -> Painting:
        """A list is taken in order, so those ahead of it in the list are fixed where they stand."""
        self._refuse_if_fixed(who)
        key, name = self._key(who), square_name(square)
        self.painting.board.open_square(name)
        other = self.at(square)
        if other and self._key(other) != key and self.is_named(other):
            raise Refusal("bad-square", f"{other.name} starts on {name}.")
        old = self.painting.lists[key]
        now = self if who.square else self._with(self.painting.with_list(key, [name]))
        sharing = [each for each in now.everyone if now._key(each) == key and each.square]
        sharing.sort(key=lambda each: (each in now.waves, each.hidden and each not in now.waves))
        names = [square_name(each.square) for each in sharing if each.square]
        at = next((at for at, each in enumerate(sharing) if each.id == who.id), None)
        if at is None:
            raise Refusal("bad-square", f"There is no room for {who.name} and those who go before it.")
        names += [each for each in old if each not in names][: max(0, len(old) - len(names))]
        names = [names[at] if each == name else each for each in names]
        names[at] = name
        painting = self.painting.with_list(key, names[: max(at + 1, len(old))])
        first = self._with(painting).at(square)
        if not first or first.id != who.id:
            whom = first.name if first else "Another"
            raise Refusal("bad-square", f"{whom} would take {name} first. Place it elsewhere.")
        return painting

    def offered(self, side: Side, square: Square) -> Painting:
        """One more square for whoever of that side has none of its own."""
        name = square_name(square)
        self.painting.board.open_square(name)
        if square in self.painting.named:
            raise Refusal("bad-square", f"{name} is a starting square already.")
        return self.painting.with_list(("map", side), [*self.painting.lists["map", side], name])

    def lifted(self, square: Square) -> Painting:
        name, who = square_name(square), self.at(square)
        if square in self.painting.named:
            lists = {key: tuple(n for n in names if n != name) for key, names in self.painting.lists.items()}
            return replace(self.painting, lists=lists)
        if not who:
            raise Refusal("bad-square", f"Nobody starts on {name}.")
        self._refuse_if_fixed(who)
        raise Refusal("bad-square", f"{who.name} has no square of its own, and only starts near the last.")
