"""The figures that a stat block starts, play changes and a carry writes back."""

from collections.abc import Sequence

from srtui.commands.editing import check_named
from srtui.dice.source import Dice
from srtui.engine.encounter import PARTY, RawStatBlock
from srtui.engine.state import DYING, Affliction
from srtui.game.protocols import Carried
from srtui.mechanics.health import health
from srtui.mechanics.health.system import HealthSystem
from srtui.systems.realms.rules import (
    recovery,
    resources,
)
from srtui.systems.realms.state import Character, State, Step

# Each is a key of the stat block, where it is the starting value, and a field of the character.
_RUNNING = (
    "energy_spent",
    "determination",
    "exhaustion",
    "travel_exhaustion",
    "fast_days",
    "missed_recoveries",
    "stable",
    "experience",
)


class RunningFigures(HealthSystem[State, Character]):
    def prepare(self, state: State, who: Character, dice: Dice) -> None:
        super().prepare(state, who, dice)
        for key in (*_RUNNING, "feats_used"):
            setattr(who, key, getattr(who.sheet, key))
        who.wounds -= who.sheet.overheal
        who.determination = who.determination if who.side == PARTY else 0
        who.stable = who.stable and who.health <= 0
        if self.status_by_wounds(who) == DYING and "prone" not in who.conditions:
            who.afflictions += (Affliction("prone"),)

    def carried(self, state: State, who: Character) -> Carried:
        carried = super().carried(state, who) | {(key,): getattr(who, key) for key in _RUNNING}
        del carried[("xp",)]
        carried |= {("wounds",): self.wounds(who)[0], ("overheal",): who.overheal}
        return carried | {("feats_used", name): who.feats_used.get(name, 0) for name in who.sheet.feats}

    def take_block(self, step: Step, who: Character, block: RawStatBlock) -> None:
        with resources.keeping_energy(step, who):
            super().take_block(step, who, block)

    def figure_set(self, step: Step, who: Character, path: Sequence[str]) -> None:
        super().figure_set(step, who, path)
        key = "experience" if path[0] == "xp" else path[0].replace("-", "_")
        if key == "overheal" and (who.sheet.overheal or who.overheal):
            step.set(who, wounds=-who.sheet.overheal)
            health.update_status(step, who)
        elif key == "feats_used":
            used = who.sheet.feats_used
            check_named(who, "feat", path[1:] or used, who.sheet.feats)
            step.set(who, feats_used=who.feats_used | {path[1]: used[path[1]]} if path[1:] else used)
        elif key == "missed_recoveries":
            recovery.set_missed(step, who, who.sheet.missed_recoveries)
            health.update_status(step, who)
        elif key in _RUNNING:
            step.set(who, **{key: getattr(who.sheet, key)})
            health.update_status(step, who)
