"""Paths to Eternity as a `GameSystem`."""

from collections.abc import Sequence

from srtui.commands.deeds import Deeds
from srtui.commands.editing import Schemas, check_named
from srtui.commands.grammar import Call, Result
from srtui.dice.distribution import Distribution
from srtui.dice.source import Dice
from srtui.engine import conditions
from srtui.engine.codec import decode
from srtui.engine.encounter import RawStatBlock
from srtui.engine.events import Move
from srtui.engine.state import Combatant
from srtui.game.protocols import HEALTH_NOTCH, Carried, Notch
from srtui.mechanics.effects.effect import Effect
from srtui.mechanics.effects.grappling import GRAPPLED
from srtui.mechanics.health.system import HealthSystem
from srtui.mechanics.rerolls import Reworking
from srtui.mechanics.tactics.field import Field
from srtui.systems.paths_to_eternity.commands import COMMANDS
from srtui.systems.paths_to_eternity.keys.actions import ACTIONS
from srtui.systems.paths_to_eternity.rules import effects, fortune, recovery, tactics
from srtui.systems.paths_to_eternity.seats import PathsSeats
from srtui.systems.paths_to_eternity.sheet import CharacterSheet
from srtui.systems.paths_to_eternity.state import Character, State, Step
from srtui.systems.paths_to_eternity.view import stat_block
from srtui.text.display import Section
from srtui.text.phrases import Line, Span
from srtui.text.words import signed, title

_CONDITION_WORDING = {
    "rating": lambda n: f"{signed(n)} to its ratings",
    "attackers_rating": lambda n: f"{signed(n)} to attackers' ratings",
    "speed": lambda n: f"{signed(n)} speed",
}
_THUG = {"health": "10", "rating": "10", "damage": "1d6"}


class System(HealthSystem[State, Character], Reworking[State], PathsSeats):
    name = "paths-to-eternity"
    title = "Paths to Eternity"
    state = State
    combatant = Character
    own_commands = COMMANDS
    own_actions = ACTIONS
    corrections = ("mod=-2", "with=NAME", "target=NAME")
    condition_wording = _CONDITION_WORDING
    moves_again = True
    thug_figures = _THUG
    notches = (HEALTH_NOTCH, Notch("attack ratings", "attacks.*.rating", step=2, least=1))
    simulation_omits = tactics.OMITS

    def schemas(self) -> Schemas:
        from srtui.systems.paths_to_eternity import schema

        return Schemas(schema.EncounterSchema, schema.StatBlockSchema)

    def read_sheet(self, state: State, block: RawStatBlock) -> CharacterSheet:
        return decode(CharacterSheet, block)

    def carried(self, state: State, who: Character) -> Carried:
        invoked = [name for bond, name in who.sheet.bond_names.items() if bond in who.invoked]
        carried = super().carried(state, who) | {("luck",): who.luck, ("invoked",): invoked}
        # Or what is left of today's Luck would be taken for each day's.
        return carried | {("daily_luck",): who.sheet.daily_luck}

    def thug(self, *figures: str) -> dict[str, object]:
        health, rating, damage = figures
        return {"health": health, "attacks": [{"name": "Weapon", "rating": rating, "damage": damage}]}

    def figure_set(self, step: Step, who: Character, path: Sequence[str]) -> None:
        super().figure_set(step, who, path)
        if path[0] == "luck":
            step.set(who, luck=who.sheet.luck)
        elif path[0] == "invoked":
            check_named(who, "Bond", who.sheet.invoked, who.sheet.bond_names)
            step.set(who, invoked=who.sheet.invoked)

    def prepare(self, state: State, who: Character, dice: Dice) -> None:
        who.luck, who.invoked = who.sheet.luck, who.sheet.invoked
        super().prepare(state, who, dice)

    def speed(self, state: State, who: Character) -> int:
        if not who.afflictions:
            return who.sheet.speed
        return (
            0
            if GRAPPLED in who.conditions
            else max(0, who.sheet.speed + conditions.total(state, who, "speed"))
        )

    def interpreter(
        self, step: Step, owner: Character | None, targets: Sequence[Character]
    ) -> effects.Interpreter:
        return effects.Interpreter(step, owner, targets)

    def save_words(self, state: State, effect: Effect) -> str:
        return f"{title(effect.save)} save"

    def save_chance(self, state: State, who: Character, effect: Effect) -> float:
        return effects.save_chance(state, who, effect)

    def damage_chances(
        self, state: State, owner: Character | None, who: Character, effect: Effect, halved: bool
    ) -> Distribution:
        if effect.save and not halved:
            return effects.failed_save_damage(state, who, effect)
        return super().damage_chances(state, owner, who, effect, halved)

    def attack_worth(self, state: State, who: Character, foe: Character) -> float:
        return tactics.worth(state, who, foe, tactics.best_blows(state, who, foe))

    def contest(self, step: Step, who: Character, other: Character, escaping: bool) -> bool:
        return effects.contest(step, who, other)

    def contest_chance(self, state: State, who: Character, other: Character, escaping: bool) -> float:
        return effects.contest_chance(state, who, other)

    def rest(self, step: Step, who: Character, hours: int) -> list[str]:
        return recovery.sleep(step, who) if hours >= self.rest_hours else []

    def is_own_roll(self, state: State, call: Call, move: Move, who: Combatant) -> bool:
        return fortune.made_a_check(move, who)

    def reworked(self, state: State, call: Call, move: Move) -> Move | None:
        return fortune.on_save(state, call, move)

    def report_combatant(self, state: State, who: Character) -> Result:
        bonds = list(who.ready_bonds.values())
        return super().report_combatant(state, who) | {"luck": who.luck, "bonds": bonds}

    def tags(self, state: State, who: Character) -> list[Span]:
        return stat_block.tags(who)

    def stat_block(self, state: State, who: Character) -> list[Line]:
        return stat_block.stat_block(state, who)

    def gm_screen(self, state: State) -> list[Section]:
        return stat_block.gm_screen()

    def deeds(self, state: State, who: Character, foes: Sequence[Character], field: Field) -> Deeds:
        return tactics.deeds(state, who, foes, field)
