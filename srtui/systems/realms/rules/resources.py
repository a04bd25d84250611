"""Action Points, Energy and experience."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import cast

from srtui import limits
from srtui.engine.encounter import RawStatBlock
from srtui.errors import Refusal
from srtui.systems.realms import terms
from srtui.systems.realms.rules import bonuses
from srtui.systems.realms.state import Character, State, Step
from srtui.systems.realms.view import facts


def check_energy(who: Character, cost: int) -> None:
    if cost and cost > who.energy:
        raise Refusal("no-energy", f"That takes {cost} Energy, and {who.name} has {who.energy}.")


def pay(step: Step, who: Character, energy: int, action_points: int) -> None:
    """The cost of something that has just been told. Overspent Action Points are shown, not refused."""
    if energy:
        check_energy(who, energy)
        step.set(who, energy_spent=who.energy_spent + energy)
        step.tell(facts.EnergyMoved(who.mention, -energy, who.energy, who.max_energy))
    if action_points and step.state.running:
        step.set(who, actions_spent=who.actions_spent + action_points)
        if step.records and (left := bonuses.action_points(step.state, who)) < 0:
            step.tell(facts.Overspent(who.mention, -left))


@contextmanager
def keeping_energy(step: Step, who: Character) -> Iterator[None]:
    """Around anything that may lower its maximum, which only caps its Energy."""
    before, most = who.energy, who.max_energy
    yield
    if who.max_energy < most:
        step.set(who, energy_spent=max(0, who.max_energy - before))


def spend(step: Step, who: Character, energy: int) -> None:
    pay(step, who, energy, 0)


def regain(step: Step, who: Character, energy: int) -> None:
    before = who.energy
    step.set(who, energy_spent=max(0, who.max_energy - before - energy))
    step.tell(facts.EnergyMoved(who.mention, who.energy - before, who.energy, who.max_energy))


def ap(step: Step, who: Character, points: int) -> None:
    """Spend Action Points on anything but an attack, or take them back."""
    if not step.state.running:
        raise Refusal("wrong-mode", "Action Points are counted only in rounds.")
    before = who.actions_spent
    step.set(who, actions_spent=max(0, before + points))
    step.tell(facts.Acted(who.mention, who.actions_spent - before, bonuses.action_points(step.state, who)))


def refill_actions(step: Step, who: Character) -> None:
    step.set(who, actions_spent=0)
    if who.free_roll_used:
        step.set(who, free_roll_used=False)


def owner(state: State, who: Character) -> Character | None:
    return state.combatants.get(who.sheet.owner or "")


def follow_owner(step: Step, who: Character, ids: Mapping[str, str]) -> None:
    """`ids` has the new by the old."""
    if owner := ids.get(who.sheet.owner or ""):
        step.set(who, block=cast(RawStatBlock, {**who.block, "owner": owner}))


def experience(step: Step, who: Sequence[Character], points: int) -> None:
    """A companion gets a quarter of its owner's; it gets the whole only if named without its owner."""
    named = {one.id for one in who}
    for one in step.state.combatants.values():
        follows = one.sheet.owner in named and one.present
        if follows or one.id in named:
            quarter = terms.share(points, 4) if points > 0 else -terms.share(-points, 4)
            before = one.experience
            step.set(one, experience=max(0, min(limits.NUMBER, before + (quarter if follows else points))))
            step.tell(facts.Learned(one.mention, one.experience - before, one.experience))
