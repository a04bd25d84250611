"""Realms as a `GameSystem`."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from srtui.commands.deeds import Deeds
from srtui.commands.editing import Schemas
from srtui.commands.grammar import Call, CalledResult, Result
from srtui.engine.codec import decode
from srtui.engine.encounter import RawStatBlock, Side
from srtui.engine.events import Move
from srtui.engine.state import FLED, Status, Turn
from srtui.game.protocols import HEALTH_NOTCH, Notch
from srtui.mechanics.health import initiative
from srtui.mechanics.rerolls import Rethrow, Reworking, Seeking
from srtui.mechanics.tactics.field import Field
from srtui.mechanics.tasks.goals import open_ones
from srtui.systems.realms import terms
from srtui.systems.realms.commands import COMMANDS
from srtui.systems.realms.effects import RealmsEffects
from srtui.systems.realms.keys.actions import ACTIONS
from srtui.systems.realms.rules import (
    afflictions,
    bonuses,
    dying,
    moving,
    order,
    overcoming,
    recovery,
    resources,
    rethrows,
    stances,
    tactics,
)
from srtui.systems.realms.rules.roll import NATURAL
from srtui.systems.realms.running import RunningFigures
from srtui.systems.realms.seats import RealmsSeats
from srtui.systems.realms.sheet import CharacterSheet, Rulebook
from srtui.systems.realms.state import Character, State, Step
from srtui.systems.realms.view import gm_screen, stat_block, tray
from srtui.text.display import Gauge, Section, Square
from srtui.text.phrases import Line, Phrase, Private, Span, Terms
from srtui.text.words import signed

_CONDITION_WORDING = {
    "rolls": lambda n: f"{signed(n)} to bonuses",
    "d20": lambda n: f"{signed(n)} to d20 rolls",
    "defenses": lambda n: f"{signed(n)} to defenses",
    "to_be_hit": lambda n: f"{signed(n)} to attacks on it",
    "damage_taken": lambda n: f"{signed(n)} damage taken",
    "attacks": lambda n: f"{signed(n)} to attacks",
    "evasion": lambda n: f"{signed(n)} Evasion",
    "speed": lambda n: "can't move" if n <= -99 else f"{signed(n)} Speed",
    "action_points": lambda n: f"{signed(n)} AP",
    "obscurity": lambda n: f"attacks on it take −{n}",
    "critical_range": lambda n: f"{signed(n)} critical range",
    "critical_multiplier": lambda n: f"{signed(n)} critical multiplier",
}
_THUG = {"Health": "12", "abilities": "1", "damage": "1d6", "armor": "0"}


class System(RunningFigures, RealmsEffects, Reworking[State], Seeking[State], RealmsSeats):
    name = "realms"
    title = "Realms"
    state = State
    combatant = Character
    own_commands = COMMANDS
    own_actions = ACTIONS
    rulebook = Rulebook
    called_result = CalledResult("successes", idle=("help",), too_late=("mod",))
    corrections = ("mod=-2", "obscurity=1", "with=NAME", "target=NAME")
    condition_wording = _CONDITION_WORDING
    thug_figures = _THUG
    notches = (
        HEALTH_NOTCH,
        Notch("Strength", "abilities.strength", least=-5, most=10),
        Notch("Agility", "abilities.agility", least=-5, most=10),
    )
    simulation_omits = ("Determination Dice", "Evade, Brace, Focus and Dodge", "flankers' reactions")
    square_word = "space"
    initiative_naturals = NATURAL
    diagonal = 3
    squeezes_past = True

    def schemas(self) -> Schemas:
        from srtui.systems.realms import schema

        return Schemas(schema.EncounterSchema, schema.StatBlockSchema)

    def read_sheet(self, state: State, block: RawStatBlock) -> CharacterSheet:
        sheet = decode(CharacterSheet, block)
        sheet.rules = state.rules
        return sheet

    def thug(self, *figures: str) -> dict[str, object]:
        most, abilities, damage, armor = figures
        weapon = {"name": "Weapon", "ability": "strength", "proficiency": 1, "damage": damage}
        return {"health": most, "abilities": {"default": abilities}, "armor": armor, "attacks": [weapon]}

    # Experience

    def worth(self, who: Character) -> int:
        """Only death, surrender and being put out of action are defeats."""
        return 0 if who.status == FLED else who.experience or 2 * (who.sheet.level or 0)

    def earners(self, state: State) -> list[Character]:
        return [who for who in super().earners(state) if not who.sheet.owner]

    def award(self, step: Step, earners: Sequence[Character], points: int) -> None:
        resources.experience(step, earners, terms.share(points, len(earners)))

    # Determination Dice

    def is_meant(self, state: State, call: Call, move: Move, latest: bool) -> bool:
        return rethrows.is_meant(state, call, move, latest)

    def reworked(self, state: State, call: Call, move: Move) -> Move | None:
        return rethrows.reworked(state, call, move)

    def rethrown(self, step: Step, rethrow: Rethrow, faces: list[list[int]]) -> None:
        rethrows.pay(step, rethrow, faces)

    # Health

    def status_by_wounds(self, who: Character) -> Status:
        return dying.status_by_wounds(who)

    def wounds(self, who: Character) -> tuple[int, int]:
        most = who.max_health
        return max(0, most - who.health), most

    def gauge(self, state: State, who: Character) -> Gauge:
        return replace(super().gauge(state, who), filled=max(0, min(who.health, who.max_health)))

    def harmed(self, step: Step, who: Character, before: int) -> None:
        dying.harmed(step, who)

    def healed(self, step: Step, who: Character, before: int) -> None:
        dying.healed(step, who)

    def status_changed(self, step: Step, who: Character, before: Status) -> None:
        super().status_changed(step, who, before)
        dying.status_changed(step, who, before)

    # The map

    def speed(self, state: State, who: Character) -> int:
        return bonuses.speed(state, who)

    def movement(self, state: State, who: Character) -> int:
        return moving.spaces_left(state, who, kept=terms.BASIC)

    def dash(self, state: State, who: Character) -> int:
        return moving.spaces_left(state, who, kept=0)

    def walked(self, step: Step, who: Character, way: Sequence[Square], cost: int, speed: int) -> None:
        if who is step.state.active:
            moving.pay(step, who, cost, speed)
        moving.note_flankers(step, who, way)

    def price_of_walk(self, state: State, who: Character, cost: int) -> str:
        points = moving.price(self.speed(state, who), who.moved, cost) if who is state.active else 0
        return f"{points} AP" if points else ""

    def flanks(self, state: State, who: Character, square: Square, target: Character) -> bool:
        return moving.flanks(state, who, square, target)

    # Rest

    def peril(self, state: State, who: Character) -> str:
        return recovery.peril(who) or super().peril(state, who)

    def rest(self, step: Step, who: Character, hours: int) -> list[str]:
        return recovery.in_camp(step, who, hours)

    # Turns

    def initiative_bonus(self, state: State, who: Character) -> Terms:
        return bonuses.to_roll(state, who, "acuity")

    def tie_break(self, state: State, who: Character) -> tuple[int, ...]:
        return (-who.sheet.abilities["acuity"],)

    def rank(self, state: State, who: Character) -> tuple[int, ...]:
        return (int(bool(who.sheet.owner)), *super().rank(state, who))

    def line_up(self, state: State, ranked: list[Character]) -> list[Character]:
        return order.line_up(state, ranked)

    def sits_out(self, state: State, who: Character) -> bool:
        return False

    def surprised(self, step: Step, side: Side) -> None:
        initiative.put_back(step, lambda name: order.lateness(step.state, step.state.combatants[name]))

    def takes_turns(self, who: Character) -> bool:
        return who.present

    def turn_began(self, step: Step, who: Character, turn: Turn) -> None:
        stances.lapse(step, who)
        afflictions.drain(step, who)
        super().turn_began(step, who, turn)

    def turn_ended(self, step: Step, who: Character, turn: Turn) -> None:
        super().turn_ended(step, who, turn)
        if who.afflictions and who.present:
            overcoming.end_turn(step, who, turn)
        self.turn_abandoned(step, who, turn)

    def turn_abandoned(self, step: Step, who: Character, turn: Turn) -> None:
        resources.refill_actions(step, who)

    def mode_set(self, step: Step, mode: str) -> None:
        super().mode_set(step, mode)
        for who in step.state.combatants.values():
            resources.refill_actions(step, who)

    def time_passed(self, step: Step, seconds: int) -> None:
        super().time_passed(step, seconds)
        for who in step.state.combatants.values():
            stances.lapse(step, who)

    def ids_changed(self, step: Step, others: Sequence[Character], ids: dict[str, str]) -> None:
        super().ids_changed(step, others, ids)
        for who in others:
            resources.follow_owner(step, who, ids)

    def scene_ending(self, step: Step) -> None:
        super().scene_ending(step)
        step.set(step.state, challenges=open_ones(step.state.challenges))

    def get_up(self, state: State, who: Character) -> Deeds:
        return tactics.get_up(state, who)

    def deeds(self, state: State, who: Character, foes: Sequence[Character], field: Field) -> Deeds:
        return tactics.deeds(state, who, foes, field)

    # JSON and the screen

    def report_state(self, state: State) -> Result:
        figures = {key: asdict(challenge) for key, challenge in state.challenges.items()}
        return super().report_state(state) | {
            "challenges": {key: {k: each[k] for k in each if k != "name"} for key, each in figures.items()}
        }

    def report_combatant(self, state: State, who: Character) -> Result:
        return super().report_combatant(state, who) | {
            "max_health": who.max_health,
            "evasion": bonuses.score(state, who, terms.EVASION),
            "speed": bonuses.speed(state, who),
            "action_points": bonuses.action_points(state, who),
            "energy": who.energy,
            "max_energy": who.max_energy,
            "determination": who.determination,
            "exhaustion": who.exhausted,
            "stable": who.stable,
            "experience": who.experience,
            "xp": who.experience,
            "feats": {name: who.uses_left(name) for name, feat in who.sheet.feats.items() if feat.uses},
        }

    def is_stable(self, who: Character) -> bool:
        return who.stable

    def tags(self, state: State, who: Character) -> list[Span]:
        return stat_block.tags(state, who)

    def stat_block(self, state: State, who: Character) -> list[Line]:
        return stat_block.stat_block(state, who)

    def gm_screen(self, state: State) -> list[Section]:
        return gm_screen.sections(state)

    def agenda(self, state: State) -> list[Phrase]:
        # The tally would tell players how a secret roll went.
        return [
            ["Skill encounter", Private(f" · {each.name}: {tray.number(each.progress)} of {each.goal}")]
            for each in open_ones(state.challenges).values()
        ]
