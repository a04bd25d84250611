"""Realms as a `GameSystem`."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, replace

from srtui.commands.deeds import Deeds
from srtui.commands.editing import Schemas
from srtui.commands.grammar import Call, CalledResult, Result
from srtui.dice.distribution import Distribution
from srtui.dice.source import Dice
from srtui.engine.codec import decode
from srtui.engine.encounter import PARTY, RawStatBlock, Side
from srtui.engine.events import Move
from srtui.engine.state import DYING, FLED, Affliction, Status, Turn
from srtui.errors import Refusal
from srtui.game.protocols import HEALTH_NOTCH, Carried, Notch
from srtui.mechanics.effects.effect import Effect, Special
from srtui.mechanics.effects.hits import Reaction
from srtui.mechanics.effects.interpreter import Wound
from srtui.mechanics.effects.odds import amounts
from srtui.mechanics.effects.tactics import Course
from srtui.mechanics.health import health, initiative
from srtui.mechanics.health.system import HealthSystem
from srtui.mechanics.rerolls import Rethrow, Reworking, Seeking
from srtui.mechanics.tactics.field import Field
from srtui.mechanics.tasks.goals import open_ones
from srtui.systems.realms import odds, terms
from srtui.systems.realms.commands import COMMANDS
from srtui.systems.realms.keys import ACTIONS
from srtui.systems.realms.rules import (
    afflictions,
    bonuses,
    checks,
    costs,
    defending,
    dying,
    effects,
    grappling,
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
from srtui.systems.realms.seats import RealmsSeats
from srtui.systems.realms.sheet import CharacterSheet, Item, Rulebook
from srtui.systems.realms.state import Character, State, Step
from srtui.systems.realms.view import gm_screen, stat_block, tray
from srtui.text.display import Gauge, Section, Square
from srtui.text.phrases import Line, Phrase, Private, Span, Terms
from srtui.text.words import signed, title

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


class System(HealthSystem[State, Character], Reworking[State], Seeking[State], RealmsSeats):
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
    item = Item
    special_word = "feat"
    fatigue_word = "Exhaustion"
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
            step.set(who, feats_used=who.feats_used | {path[1]: used[path[1]]} if path[1:] else used)
        elif key == "missed_recoveries":
            recovery.set_missed(step, who, who.sheet.missed_recoveries)
            health.update_status(step, who)
        elif key in _RUNNING:
            step.set(who, **{key: getattr(who.sheet, key)})
            health.update_status(step, who)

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

    # Effects

    def interpreter(
        self, step: Step, owner: Character | None, targets: Sequence[Character]
    ) -> effects.Interpreter:
        return effects.Interpreter(step, owner, targets)

    def save_words(self, state: State, effect: Effect) -> str:
        return f"DS {effects.ds(effect)} {title(effect.save)}"

    def save_chance(self, state: State, who: Character, effect: Effect) -> float:
        return odds.success(checks.defense(state, who, effect.save, effects.ds(effect)))

    def half(self, amount: int) -> int:
        return terms.share(amount, 2)

    def damage_chances(
        self, state: State, owner: Character | None, who: Character, effect: Effect, halved: bool
    ) -> Distribution:
        guard = effects.guard(state, owner, who, effect)
        return amounts(effect.damage).mapped(lambda n: effects.struck(effect, n, halved, guard).damage)

    def healing_chances(self, who: Character, effect: Effect) -> Distribution:
        bleed, lacking = who.suffers("bleed"), self.wounds(who)[0]
        healed = amounts(effect.heal).mapped(lambda n: max(0, n - bleed))
        return healed if effects.overheals(effect) else healed.mapped(lambda n: min(lacking, n))

    def healing_word(self, effect: Effect) -> str:
        return "overheals" if effects.overheals(effect) else "heals"

    def attack_worth(self, state: State, who: Character, foe: Character) -> float:
        return tactics.attack_worth(state, who, foe)

    def courses(self, state: State, who: Character, foes: Sequence[Character], field: Field) -> list[Course]:
        return tactics.by_the_turn(state, who, super().courses(state, who, foes, field))

    def contest(self, step: Step, who: Character, other: Character, escaping: bool) -> bool:
        return grappling.contest(step, who, other, escaping)

    def contest_chance(self, state: State, who: Character, other: Character, escaping: bool) -> float:
        return odds.success(grappling.attempt(state, who, other, escaping))

    def can_react(self, state: State, who: Character) -> bool:
        return super().can_react(state, who) and not who.suffers("dazed")

    def reactions(self, step: Step, who: Character, target: Character, wound: Wound) -> list[Reaction]:
        defends = defending.offers(step, target, wound) if isinstance(wound, defending.Hit) else []
        return super().reactions(step, who, target, wound) + defends

    # Specials. A feat is one whose uses are kept in `feats_used`.

    def specials(self, state: State, who: Character | None) -> dict[str, Special]:
        return {**super().specials(state, who), **(who.sheet.feats_as_specials if who else {})}

    def left(self, state: State, who: Character | None, special: Special) -> int | None:
        if who and special.id in who.sheet.feats:
            return who.uses_left(special.id)
        return super().left(state, who, special)

    def check_use(
        self, state: State, who: Character | None, special: Special, targets: Sequence[Character]
    ) -> None:
        if who and who.present and special.uses and self.left(state, who, special) == 0:
            until = f"until a {costs.recovery(special)} recovery"
            raise Refusal("no-uses", f"{who.name} has no {special.name} left {until}.")
        super().check_use(state, who, special, targets)
        if who:
            resources.check_energy(who, costs.energy(special))

    def spend(self, step: Step, who: Character | None, special: Special) -> None:
        if not who or special.id not in who.sheet.feats:
            super().spend(step, who, special)
        elif special.uses:
            step.set(who, feats_used=who.feats_used | {special.id: who.feats_used.get(special.id, 0) + 1})

    def spent(self, state: State, who: Character) -> dict[str, str]:
        feats = {key: title(key) for key in who.sheet.feats if who.feats_used.get(key)}
        return super().spent(state, who) | feats

    def renew(self, step: Step, who: Character, keys: Collection[str]) -> None:
        super().renew(step, who, keys)
        step.set(who, feats_used={key: used for key, used in who.feats_used.items() if key not in keys})

    def pay(self, step: Step, who: Character | None, special: Special) -> None:
        if who:
            costs.pay(step, who, special)

    def price(self, state: State, who: Character, special: Special) -> str:
        return costs.in_words(state, who, special)

    def can_afford(self, state: State, who: Character, special: Special) -> bool:
        return costs.affordable(state, who, special)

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

    def scene_ending(self, step: Step) -> None:
        super().scene_ending(step)
        step.set(step.state, challenges=open_ones(step.state.challenges))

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
