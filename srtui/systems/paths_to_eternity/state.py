"""What a Paths to Eternity fight keeps, beyond Health."""

from srtui.engine import step
from srtui.engine.state import derived
from srtui.mechanics.health.state import HealthCombatant, HealthState
from srtui.records import mutable
from srtui.systems.paths_to_eternity.rules.roll import Check
from srtui.systems.paths_to_eternity.sheet import CharacterSheet


@mutable(kw_only=True)
class Character(HealthCombatant):
    luck: int = 0
    invoked: tuple[str, ...] = ()
    """The ids of the Bonds that it has invoked today."""
    sheet: CharacterSheet = derived()

    @property
    def ready_bonds(self) -> dict[str, str]:
        return {bond: name for bond, name in self.sheet.bond_names.items() if bond not in self.invoked}


@mutable(kw_only=True)
class State(HealthState[Character]):
    round_seconds = 10
    checks: tuple[Check, ...] = ()
    """Those of the latest attack, test, hazard or first aid, without its saves. Its options spend on these.

    They go with the last roll, and so belong to no scene.
    """


Step = step.Step[State]
