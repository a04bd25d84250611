"""The one roll of the game: d20 and a bonus against a number, with advantage or disadvantage."""

from collections.abc import Collection, Sequence
from dataclasses import field
from typing import TypedDict

from srtui.engine import conditions
from srtui.mechanics.rerolls import Spend
from srtui.records import mutable
from srtui.systems.shadowdark.state import Character, State, Step
from srtui.text.phrases import Terms, sum_of, total
from srtui.text.words import signed, spaced

FACES = range(1, 21)


class Options(TypedDict, total=False):
    """Those of every rolling command."""

    adv: int
    dis: int
    mod: int
    force: bool
    luck: Sequence[Spend]


@mutable(slots=True)
class Plan:
    """All that is known before the dice are thrown."""

    terms: Terms
    against: Terms
    """The DC or the AC, and what changes it. Empty in a contest."""
    edges: Terms
    """Each reason for advantage, as 1, or for disadvantage, as -1."""

    @property
    def bonus(self) -> int:
        return total(self.terms)

    @property
    def goal(self) -> int:
        return total(self.against)

    @property
    def needs(self) -> str:
        return f"{self.against[0][0]} {self.goal}"

    @property
    def edge(self) -> int:
        """Any advantage and any disadvantage cancel, however many reasons there are for each."""
        return sum({way for _, way in self.edges}) if self.edges else 0

    @property
    def dice(self) -> str:
        return {0: "d20", 1: "better of 2d20", -1: "worse of 2d20"}[self.edge]

    def succeeds(self, natural: int) -> bool:
        return natural == 20 or (natural != 1 and natural + self.bonus >= self.goal)

    def chance(self, face: int) -> float:
        """That this is the face kept."""
        return {0: 20, 1: 2 * face - 1, -1: 41 - 2 * face}[self.edge] / 400

    @property
    def success_chance(self) -> float:
        return min(1.0, sum(self.chance(face) for face in FACES if self.succeeds(face)))

    def reasons(self) -> str:
        ways = ((word, [why for why, n in self.edges if n == way]) for way, word in _EDGES)
        said = [word + (f" ({', '.join(whys)})" if whys != ["GM"] else "") for word, whys in ways if whys]
        return " cancels ".join(said)


_EDGES = ((1, "advantage"), (-1, "disadvantage"))
_WAYS = {word: way for way, word in _EDGES}


@mutable(slots=True)
class Roll:
    plan: Plan
    faces: list[int]
    replaced: list[int] = field(default_factory=list)
    """Faces that luck threw again."""
    overruled: bool = False
    """Whether a natural 20 or 1 went against the total. It is saved, so that a log tells what was played."""

    @property
    def natural(self) -> int:
        if len(self.faces) == 1:
            return self.faces[0]
        return min(self.faces) if self.plan.edge < 0 else max(self.faces)

    @property
    def total(self) -> int:
        return self.natural + self.plan.bonus

    @property
    def success(self) -> bool:
        return (self.natural + total(self.plan.terms) >= total(self.plan.against)) != self.overruled

    @property
    def arithmetic(self) -> str:
        return sum_of([("", self.natural), *self.plan.terms])


def bonuses(state: State, who: Character, figure: str) -> Terms:
    """What its conditions add to its `ac` or to its `attack` rolls."""
    if not who.afflictions:
        return []
    traits = state.traits(who).items()
    return [(spaced(name), trait.bonus[figure]) for name, trait in traits if trait.bonus.get(figure)]


def armor_class(state: State, who: Character) -> Terms:
    return [("AC", who.sheet.ac), *bonuses(state, who, "ac")]


def own_edges(state: State, who: Character, counts_as: Collection[str]) -> Terms:
    """From its own conditions, by their names, for a roll that these words describe."""
    if not who.afflictions:
        return []
    return [
        (name, way)
        for name, trait in state.traits(who).items()
        for way, rolls in ((1, trait.advantage), (-1, trait.disadvantage))
        if any(word in counts_as for word in rolls)
    ]


def openings(state: State, target: Character) -> Terms:
    """From the target's conditions."""
    if not target.afflictions:
        return []
    return [(name, _WAYS[trait.attackers]) for name, trait in state.traits(target).items() if trait.attackers]


def edges(found: Terms, given: Options) -> Terms:
    if not found and not given:
        return []
    granted = [("GM", way) for way, levels in ((1, given.get("adv")), (-1, given.get("dis"))) if levels]
    return [*((spaced(name), way) for name, way in found), *granted]


def use_up(step: Step, who: Character, found: Terms) -> None:
    """End those of these conditions that were good for one roll."""
    for name, _ in found:
        if step.state.rules.traits[name].once:
            conditions.clear(step, who, name)


def throw(step: Step, who: Character, plan: Plan, what: str, stages: Sequence[str]) -> Roll:
    """There is a stage for the roll and one for each luck token. The last one counts."""

    def say() -> str:
        return f"{what}, {plan.dice} {signed(plan.bonus)}" + (
            f" against {plan.needs}" if plan.against else ""
        )

    count, replaced = 2 if plan.edges and plan.edge else 1, []
    for stage in stages[:-1]:
        replaced += step.dice.roll(stage, count, 20, who, say)
    roll = Roll(plan, step.dice.roll(stages[-1], count, 20, who, say), replaced)
    if (natural := roll.natural) in (1, 20):
        roll.overruled = plan.succeeds(natural) != (roll.total >= plan.goal)
    return roll
