"""Paths to Eternity as a `GameSystem`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from srtui.fight.actions import Action
from srtui.fight.display import Section
from srtui.fight.encounter import Block
from srtui.fight.grammar import Command
from srtui.fight.text import Line, Span
from srtui.systems._health.system import HealthSystem
from srtui.systems.paths_to_eternity import checks, screen, sheet
from srtui.systems.paths_to_eternity.actions import ACTIONS
from srtui.systems.paths_to_eternity.commands import COMMANDS
from srtui.systems.paths_to_eternity.state import Character, Scene, Step
from srtui.words import signed, slug

if TYPE_CHECKING:
    from srtui.fight.schema import Book, StatBlock

_EFFECT_WORDING = {
    "rating": lambda n: f"{signed(n)} to its ratings",
    "attackers_rating": lambda n: f"{signed(n)} to attackers' ratings",
}
_THUG = {"health": "10", "rating": "10", "damage": "1d6"}


def _invoked(who: Character) -> tuple[str, ...]:
    return tuple(map(slug, who.block["invoked"]))


class PathsToEternity(HealthSystem[Scene, Character]):
    name = "paths-to-eternity"
    title = "Paths to Eternity"
    state = Scene
    combatant = Character
    effect_wording = _EFFECT_WORDING
    thug_figures = _THUG
    simulation_omits = ("Luck", "Bonds", "hazards")

    def schema(self) -> "tuple[type[Book], type[StatBlock]]":
        from srtui.systems.paths_to_eternity import schema

        return schema.Book, schema.StatBlock

    def rules(self, book: Mapping[str, Any]) -> None:
        return None

    def sheet(self, block: Block, rules: None) -> sheet.Sheet:
        return sheet.read(block)

    def carried(self, state: Scene, who: Character) -> dict[tuple[str, ...], Any]:
        invoked = [name for bond, name in who.sheet.bonds.items() if bond in who.invoked]
        carried = super().carried(state, who) | {("luck",): who.luck, ("invoked",): invoked}
        # Or what is left of today's Luck would be taken for each day's.
        return carried | {("daily_luck",): who.block["daily_luck"]}

    def thug(self, *figures: str) -> dict[str, Any]:
        health, rating, damage = figures
        return {"health": health, "attacks": [{"name": "Weapon", "rating": rating, "damage": damage}]}

    def figure_set(self, step: Step, who: Character, path: Sequence[str]) -> None:
        super().figure_set(step, who, path)
        if path[0] == "luck":
            step.set(who, luck=who.block["luck"])
        elif path[0] == "invoked":
            step.set(who, invoked=_invoked(who))

    def own_commands(self) -> Sequence[Command]:
        return (*COMMANDS, *super().own_commands())

    def own_actions(self) -> Sequence[Action]:
        return (*ACTIONS[:2], *super().own_actions(), *ACTIONS[2:])

    def prepare(self, state: Scene, who: Character) -> None:
        super().prepare(state, who)
        who.luck, who.invoked = who.block["luck"], _invoked(who)

    def report_combatant(self, state: Scene, who: Character) -> dict[str, Any]:
        bonds = list(who.ready_bonds.values())
        return super().report_combatant(state, who) | {"luck": who.luck, "bonds": bonds}

    def tags(self, state: Scene, who: Character) -> list[Span]:
        return screen.tags(who)

    def stat_block(self, state: Scene, who: Character) -> list[Line]:
        return screen.stat_block(who, self.vitals(state, who))

    def gm_screen(self, state: Scene) -> list[Section]:
        return screen.gm_screen()

    def play_turn(self, step: Step, who: Character, foes: Sequence[Character]) -> None:
        checks.play_turn(step, who, foes)
