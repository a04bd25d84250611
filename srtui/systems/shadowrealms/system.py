"""ShadowRealms as a `GameSystem`."""

from collections.abc import Sequence

from srtui.commands.deeds import Deeds
from srtui.commands.editing import Schemas
from srtui.commands.grammar import CalledResult, Result
from srtui.dice.distribution import Distribution
from srtui.dice.source import Dice
from srtui.engine import conditions, roster, turns
from srtui.engine.encounter import RawStatBlock
from srtui.engine.state import Status, Turn
from srtui.game.protocols import Carried, Notch
from srtui.mechanics.camp.system import CampSystem
from srtui.mechanics.clock.state import NARRATIVE, TACTICAL
from srtui.mechanics.effects.effect import Effect
from srtui.mechanics.effects.hits import Reaction
from srtui.mechanics.effects.interpreter import Wound
from srtui.mechanics.effects.keys import Offer
from srtui.mechanics.effects.tactics import Course
from srtui.mechanics.map import positions
from srtui.mechanics.map.system import MapSystem
from srtui.mechanics.tactics.field import Field
from srtui.mechanics.tactics.system import TacticsSystem
from srtui.mechanics.tasks import tasks
from srtui.systems.shadowrealms import sheet, terms
from srtui.systems.shadowrealms.commands import COMMANDS
from srtui.systems.shadowrealms.keys.actions import ACTIONS
from srtui.systems.shadowrealms.keys.asking import Selection
from srtui.systems.shadowrealms.keys.powers import power_offers
from srtui.systems.shadowrealms.odds import effects as effect_odds
from srtui.systems.shadowrealms.odds.trials import contest_chances
from srtui.systems.shadowrealms.rulebook import Rulebook
from srtui.systems.shadowrealms.rules import (
    grappling,
    hazards,
    monitor,
    opposed,
    phases,
    ratings,
    recovery,
    tactics,
)
from srtui.systems.shadowrealms.rules.casting_tactics import best_cast
from srtui.systems.shadowrealms.rules.damage_code import is_code
from srtui.systems.shadowrealms.rules.effects import Interpreter
from srtui.systems.shadowrealms.seats import ShadowRealmsSeats
from srtui.systems.shadowrealms.state import Character, State, Step
from srtui.systems.shadowrealms.view import gm_screen, stat_block
from srtui.systems.shadowrealms.view.agenda import agenda
from srtui.text.display import Gauge, Section, Square
from srtui.text.phrases import Line, Phrase, Span
from srtui.text.words import signed

_CONDITION_WORDING = {
    "tn": lambda n: f"{signed(n)} TN",
    "advantage": lambda n: f"{n} Advantage",
    "disadvantage": lambda n: f"{n} Disadvantage",
    "attackers_advantage": lambda n: f"attackers have {abs(n)} {'Advantage' if n > 0 else 'Disadvantage'}",
    "speed": lambda n: "can't move" if n <= terms.PINNED else f"{signed(n)} speed",
}
_MODES = {NARRATIVE: "free time", terms.STRATEGIC: "day by day", TACTICAL: "rounds and phases"}
_THUG = {"attributes": "3", "skill": "8", "damage code": "2A2/2M3/Blg", "armor": "0"}


class System(CampSystem[State, Character], TacticsSystem[State, Character], ShadowRealmsSeats):
    name = "shadowrealms"
    title = "ShadowRealms"
    state = State
    combatant = Character
    own_commands = COMMANDS
    own_actions = ACTIONS
    rulebook = Rulebook
    called_result = CalledResult("successes", idle=("adv", "dis", "adjust", "help"), too_late=("mod", "tn"))
    corrections = ("adv=1", "dis=1", "mod=-2", "with=NAME", "target=NAME")
    modes = _MODES
    harm = "boxes"
    condition_wording = _CONDITION_WORDING
    thug_figures = _THUG
    notches = (
        Notch("Might", "attributes.might", least=1),
        Notch("Vitality", "attributes.vitality", least=1),
        Notch("skills", "skills.*", least=0, most=24),
    )
    simulation_omits = ("called shots", "delaying")

    def schemas(self) -> Schemas:
        from srtui.systems.shadowrealms.schema import encounter, stat_block

        return Schemas(encounter.EncounterSchema, stat_block.StatBlockSchema)

    def read_sheet(self, state: State, block: RawStatBlock) -> sheet.CharacterSheet:
        return sheet.read(block, state.rules)

    def carried(self, state: State, who: Character) -> Carried:
        carried: Carried = {("boxes", "damage"): who.damage, ("boxes", "fatigue"): who.fatigue}
        carried["conditions",] = conditions.carried(state, who)
        carried["resources",] = list(who.sheet.resources)
        if who.sheet.realm.name:
            carried["realm", "points"] = who.points
        if who.sheet.realm.name and who.sheet.cost.pool:
            # Or what is left of the pool would be taken for all of it.
            carried["realm", "full"] = who.sheet.realm.rested
        return carried | super().carried(state, who)

    def thug(self, *figures: str) -> dict[str, object]:
        attributes, skill, code, armor = figures
        attack = {"name": "Weapon", "attribute": "might", "skill": "fighting", "damage": code}
        skills = {"fighting": skill}
        return {"attributes": {"default": attributes}, "skills": skills, "attacks": [attack], "armor": armor}

    def figure_set(self, step: Step, who: Character, path: Sequence[str]) -> None:
        super().figure_set(step, who, path)
        if path[0] == "boxes":
            damage = who.damage if "fatigue" in path else who.sheet.boxes.damage
            step.set(who, damage=damage, fatigue=who.fatigue if "damage" in path else who.sheet.boxes.fatigue)
            if who.present:
                roster.set_status(step, who, self.status_by_wounds(who))
        elif path[0] == "realm" and path[-1] in ("realm", "points"):
            step.set(who, points=who.sheet.realm.points)

    def prepare(self, state: State, who: Character, dice: Dice) -> None:
        who.damage, who.fatigue = who.sheet.boxes.damage, who.sheet.boxes.fatigue
        who.points = who.sheet.realm.points
        super().prepare(state, who, dice)

    def status_by_wounds(self, who: Character) -> Status:
        return monitor.status_by_wounds(who)

    def begin(self, step: Step) -> None:
        MapSystem.begin(self, step)
        super().begin(step)

    def mode(self, state: State) -> str:
        return terms.STRATEGIC if state.strategic else super().mode(state)

    def mode_set(self, step: Step, mode: str) -> None:
        step.set(step.state, strategic=mode == terms.STRATEGIC)

    def rounds_stopped(self, step: Step) -> None:
        super().rounds_stopped(step)
        phases.free_surges(step)
        phases.forgive_overdrafts(step)

    def rest(self, step: Step, who: Character, hours: int) -> list[str]:
        return recovery.sleep(step, who) if hours >= self.rest_hours else []

    def scene_ending(self, step: Step) -> None:
        super().scene_ending(step)
        tasks.leave_scene(step)

    def speed(self, state: State, who: Character) -> int:
        return ratings.speed(state, who)

    def flanks(self, state: State, who: Character, square: Square, target: Character) -> bool:
        return positions.opposite_an_ally(state, who, square, target)

    def hazard_name(self, state: State, hazard: str) -> str:
        return state.rules.hazards[hazard].name

    def spring_hazard(self, step: Step, who: Character, hazard: str) -> None:
        hazards.imperil(step, who, step.state.rules.hazards[hazard])

    def plan_turns(self, step: Step, who: Character) -> list[Turn]:
        return phases.plan_turns(step, who)

    def moment(self, turn: Turn) -> tuple[int, ...]:
        return turn.key[:1]

    def turn_began(self, step: Step, who: Character, turn: Turn) -> None:
        phases.begin_surge(step, who, turn)
        super().turn_began(step, who, turn)

    def turn_ended(self, step: Step, who: Character, turn: Turn) -> None:
        super().turn_ended(step, who, turn)
        phases.end_surge(step, who, turn)

    def turn_abandoned(self, step: Step, who: Character, turn: Turn) -> None:
        phases.end_surge(step, who, turn, spent=False)

    def round_ended(self, step: Step) -> None:
        phases.free_surges(step)
        super().round_ended(step)

    def bleed(self, step: Step, who: Character, amount: int) -> None:
        if who.damage < terms.BOXES:
            monitor.damage(step, who, amount, conditions.bleeding_from(step.state, who))

    def interpreter(self, step: Step, owner: Character | None, targets: Sequence[Character]) -> Interpreter:
        return Interpreter(step, owner, targets)

    def save_words(self, state: State, effect: Effect) -> str:
        return f"{state.rules.word(effect.save)} save at {effect.dc or terms.STANDARD}"

    def damage_word(self, effect: Effect) -> str:
        return "" if is_code(effect.damage) else "box" if effect.damage == "1" else "boxes"

    def save_chance(self, state: State, who: Character, effect: Effect) -> float:
        return effect_odds.save_chance(state, who, effect)

    def damage_chances(
        self, state: State, owner: Character | None, who: Character, effect: Effect, halved: bool
    ) -> Distribution:
        whole = effect_odds.damage_chances(state, owner, who, effect)
        return whole.mapped(self.half) if halved else whole

    def attack_worth(self, state: State, who: Character, foe: Character) -> float:
        return tactics.attack_worth(state, who, foe)

    def contest(self, step: Step, who: Character, other: Character, escaping: bool) -> bool:
        return opposed.oppose(step, **grappling.contest(who, other, escaping)).get("winner") == who.id

    def contest_chance(self, state: State, who: Character, other: Character, escaping: bool) -> float:
        return contest_chances(*opposed.rivals(state, grappling.contest(who, other, escaping)))[0]

    def reactions(self, step: Step, who: Character, target: Character, wound: Wound) -> list[Reaction]:
        """Many a hit marks no box, and then a reaction that only blocks some has nothing to do."""
        specials = self.specials(step.state, target)

        def only_blocks_some(reaction: Reaction) -> bool:
            effects = specials[reaction.id].effects
            return bool(effects) and all(effect.block not in ("", "all") for effect in effects)

        offered = super().reactions(step, who, target, wound)
        return [each for each in offered if wound.amount or not only_blocks_some(each)]

    def offers(self, selection: Selection, who: Character) -> list[Offer]:
        return [*super().offers(selection, who), *power_offers(selection, who)]

    def courses(self, state: State, who: Character, foes: Sequence[Character], field: Field) -> list[Course]:
        specials = super().courses(state, who, foes, field)
        casting = best_cast(state, who, foes, field) if specials else None
        return [*specials, casting] if casting else specials

    def simulation_leaves_out(self, state: State) -> list[str]:
        return [*super().simulation_leaves_out(state), *tactics.unweighed(state)]

    def report_state(self, state: State) -> Result:
        # A held turn is taken on the phase that it interrupts.
        now = state.turn.phase if state.turn else None
        phases = [now if turn in state.interruptions else turn.phase for turn in turns.left(state)]
        return {"phase": now, "phases": phases, "tasks": tasks.report(state), **super().report_state(state)}

    def report_combatant(self, state: State, who: Character) -> Result:
        return {
            "damage": who.damage,
            "fatigue": who.fatigue,
            "penalty": ratings.penalty(state, who),
            "surge": ratings.has_surge(who),
            "initiative": ratings.initiative(state, who),
            "ratings": {save: ratings.rating(state, who, save) for save in terms.SAVES},
            "points": who.points,
            **positions.report(state, who),
            "focus": who.focus.name if who.focus else None,
        } | super().report_combatant(state, who)

    def gauge(self, state: State, who: Character) -> Gauge:
        return stat_block.gauge(who)

    def tags(self, state: State, who: Character) -> list[Span]:
        return stat_block.tags(state, who)

    def stat_block(self, state: State, who: Character) -> list[Line]:
        return stat_block.stat_block(state, who)

    def agenda(self, state: State) -> list[Phrase]:
        return agenda(state)

    def gm_screen(self, state: State) -> list[Section]:
        return gm_screen.sections(state)

    def wounds(self, who: Character) -> tuple[int, int]:
        return who.damage, terms.BOXES

    def deeds(self, state: State, who: Character, foes: Sequence[Character], field: Field) -> Deeds:
        return tactics.deeds(state, who, foes, field)
