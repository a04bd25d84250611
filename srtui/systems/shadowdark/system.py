"""Shadowdark as a `GameSystem`."""

from collections.abc import Collection, Sequence
from functools import partial

from srtui.commands.deeds import Deeds
from srtui.commands.editing import Schemas, check_named
from srtui.commands.grammar import Call, Result
from srtui.commands.prompts import Selection
from srtui.dice.distribution import Distribution
from srtui.dice.source import Dice
from srtui.engine import conditions
from srtui.engine.codec import decode
from srtui.engine.encounter import ENEMIES, PARTY, RawStatBlock
from srtui.engine.events import Move
from srtui.engine.state import DEAD, DYING, FLED, SURRENDERED, UP, Status, Turn
from srtui.game.protocols import HEALTH_NOTCH, Carried, Notch
from srtui.mechanics.clock.state import TACTICAL
from srtui.mechanics.effects.effect import Effect, Special, WithEffects
from srtui.mechanics.effects.keys import Offer
from srtui.mechanics.effects.tactics import Course
from srtui.mechanics.health.system import HealthSystem
from srtui.mechanics.real_time import Countdown, CountingDown
from srtui.mechanics.rerolls import Rethrow, Reworking
from srtui.mechanics.tactics.field import Field
from srtui.systems.shadowdark import distances, terms
from srtui.systems.shadowdark.commands import COMMANDS
from srtui.systems.shadowdark.keys import ACTIONS, spell_offers
from srtui.systems.shadowdark.rulebook import Rulebook
from srtui.systems.shadowdark.rules import (
    casting,
    checks,
    d20,
    dying,
    effects,
    focus,
    grappling,
    injuries,
    morale,
    resting,
    rethrows,
    tactics,
    torch,
    wandering,
)
from srtui.systems.shadowdark.seats import ShadowdarkSeats
from srtui.systems.shadowdark.sheet import CharacterSheet
from srtui.systems.shadowdark.state import Character, State, Step
from srtui.systems.shadowdark.view import gm_screen, stat_block
from srtui.systems.shadowdark.view.agenda import agenda
from srtui.systems.shadowdark.view.facts import ActionLost
from srtui.text.display import Section
from srtui.text.phrases import Line, Phrase, Span, Terms, total

_THUG = {"Health": "5", "AC": "12", "attack bonus": "1", "damage": "1d6"}


class System(HealthSystem[State, Character], Reworking[State], CountingDown[State], ShadowdarkSeats):
    name = terms.NAME
    title = "Shadowdark"
    state = State
    combatant = Character
    own_commands = COMMANDS
    own_actions = ACTIONS
    rulebook = Rulebook
    corrections = ("adv=1", "dis=1", "mod=-2", "with=NAME", "target=NAME", "knockout=yes")
    rest_hours = terms.REST_HOURS
    moves_again = True
    thug_figures = _THUG
    notches = (HEALTH_NOTCH, Notch("AC", "ac", least=0), Notch("attack bonuses", "attacks.*.bonus"))
    simulation_omits = tactics.OMITS

    def schemas(self) -> Schemas:
        from srtui.systems.shadowdark.schema import encounter

        return Schemas(encounter.EncounterSchema, encounter.StatBlockSchema)

    def read_sheet(self, state: State, block: RawStatBlock) -> CharacterSheet:
        return decode(CharacterSheet, block)

    def carried(self, state: State, who: Character) -> Carried:
        carried = super().carried(state, who) | {("luck",): who.luck}
        if who.sheet.spells:
            carried |= {("lost_spells",): list(who.lost_spells), ("penance",): list(who.penance)}
        hurt = {*who.injuries, *who.sheet.injuries}
        return carried | {("injuries", a): who.injuries.get(a, 0) for a in terms.ABILITIES if a in hurt}

    def thug(self, *figures: str) -> dict[str, object]:
        health, ac, bonus, damage = figures
        return {"health": health, "ac": ac, "attacks": [{"name": "Weapon", "bonus": bonus, "damage": damage}]}

    def figure_set(self, step: Step, who: Character, path: Sequence[str]) -> None:
        super().figure_set(step, who, path)
        if path[0] == "luck":
            step.set(who, luck=who.sheet.luck)
        elif path[0] == "injuries":
            injuries.take_from_block(step, who, path[1:])
        elif path[0] in ("lost-spells", "penance"):
            named = who.sheet.penance if path[0] == "penance" else who.sheet.lost_spells
            check_named(who, "spell", named, who.sheet.spells)
            casting.take_from_block(step, who, path[0])
        elif path[0] == "abilities":
            injuries.drop_mods(step, who, path[1:])
            injuries.doubt_scores(step, who, path[1:])

    def prepare(self, state: State, who: Character, dice: Dice) -> None:
        super().prepare(state, who, dice)
        who.luck, who.injuries = who.sheet.luck, injuries.of_block(who)
        if who.sheet.spells:
            who.penance = tuple(sorted(set(who.sheet.penance)))
            who.lost_spells = tuple(sorted({*who.sheet.lost_spells, *who.penance}))

    def status_by_wounds(self, who: Character) -> Status:
        return dying.status_by_wounds(who)

    def harmed(self, step: Step, who: Character, before: int) -> None:
        dying.harmed(step, who, before)
        for name, trait in step.state.traits(who).items():
            if trait.ends_when_hurt:
                conditions.clear(step, who, name)
        super().harmed(step, who, before)
        if who.focus:
            step.later(partial(focus.strain, step, who))
        if who.status == UP:
            morale.note_harm(step, who)

    def status_changed(self, step: Step, who: Character, before: Status) -> None:
        super().status_changed(step, who, before)
        dying.status_changed(step, who, before)
        if before == UP and who.status in (DYING, DEAD, FLED, SURRENDERED):
            morale.note_loss(step, who)

    def settle(self, step: Step) -> None:
        super().settle(step)
        focus.end_the_lapsed(step)
        dying.roll_timers(step)
        morale.check_if_due(step)

    def speed(self, state: State, who: Character) -> int:
        return distances.squares(state.speed_of(who))

    def initiative_bonus(self, state: State, who: Character) -> Terms:
        return [("DEX", who.modifier("dex"))]

    def initiative_group(self, state: State, who: Character) -> str:
        return "Enemies" if who.side == ENEMIES else ""

    def turn_began(self, step: Step, who: Character, turn: Turn) -> None:
        if who.afflictions:
            morale.run_if_routed(step, who)
        if who.focus and not turn.resumed:
            focus.strain(step, who)
        super().turn_began(step, who, turn)
        if who.afflictions and who.status == UP and (reasons := step.state.held_back_by(who)):
            step.tell(ActionLost(who.mention, reasons[0]))

    def loses_action_to(self, state: State, who: Character) -> list[str]:
        return super().loses_action_to(state, who) + state.held_back_by(who)

    def turn_missed(self, step: Step, who: Character, turn: Turn) -> None:
        dying.spend_turn(step, who)

    def round_ended(self, step: Step) -> None:
        super().round_ended(step)
        torch.burn_a_round(step)

    def rounds_stopped(self, step: Step) -> None:
        super().rounds_stopped(step)
        torch.burn_a_round(step)

    def ids_changed(self, step: Step, others: Sequence[Character], ids: dict[str, str]) -> None:
        super().ids_changed(step, others, ids)
        for who in others:
            focus.follow_summoned(step, who, ids)

    def scene_ending(self, step: Step) -> None:
        super().scene_ending(step)
        if step.state.running:
            torch.burn_a_round(step)
        for who in step.state.side(PARTY):
            focus.end(step, who)
            dying.leave_scene(step, who)

    def countdown(self, state: State) -> Countdown:
        return torch.countdown(state)

    def real_time_passed(self, step: Step) -> None:
        torch.note_if_burned_out(step)

    def interpreter(
        self, step: Step, owner: Character | None, targets: Sequence[Character]
    ) -> effects.Interpreter:
        return effects.Interpreter(step, owner, targets)

    def save_words(self, state: State, effect: Effect) -> str:
        return effects.save_words(effect)

    def save_chance(self, state: State, who: Character, effect: Effect) -> float:
        return checks.plan(state, who, effect.save, effects.dc(effect), {}).success_chance

    def damage_chances(
        self, state: State, owner: Character | None, who: Character, effect: Effect, halved: bool
    ) -> Distribution:
        return super().damage_chances(state, owner, who, effects.typed_for(who, effect), halved)

    def purpose(self, state: State, special: Special) -> str:
        return "light it" if torch.is_torch(special) else ""

    def put_to_use(self, step: Step, who: Character, special: Special, targets: Sequence[Character]) -> None:
        if torch.is_torch(special):
            torch.use(step, who, special)
        else:
            super().put_to_use(step, who, special, targets)

    def spent(self, state: State, who: Character) -> dict[str, str]:
        return super().spent(state, who) | casting.regainable(who)

    def renew(self, step: Step, who: Character, keys: Collection[str]) -> None:
        super().renew(step, who, keys)
        casting.regain(step, who, keys)

    def rest(self, step: Step, who: Character, hours: int) -> list[str] | None:
        return resting.rest(step, who)

    def camp_lacks(self, state: State) -> str:
        return resting.shortage(state)

    def peril(self, state: State, who: Character) -> str:
        return resting.peril(who) or super().peril(state, who)

    def keep_watch(self, step: Step, hours: int) -> int:
        return resting.keep_watch(step, hours)

    def mode_set(self, step: Step, mode: str) -> None:
        super().mode_set(step, mode)
        if mode == TACTICAL:
            resting.disturb(step)

    def offers(self, selection: Selection[State, Character], who: Character) -> list[Offer]:
        return spell_offers(selection, who) + super().offers(selection, who)

    def chosen_things(self, state: State, who: Character) -> list[tuple[str, WithEffects]]:
        return [
            *((each.name, each) for each in who.sheet.spells.values()),
            *super().chosen_things(state, who),
        ]

    def courses(self, state: State, who: Character, foes: Sequence[Character], field: Field) -> list[Course]:
        return super().courses(state, who, foes, field) + tactics.spell_courses(state, who, foes, field)

    def reworked(self, state: State, call: Call, move: Move) -> Move | None:
        return rethrows.reworked(state, call, move)

    def rethrown(self, step: Step, rethrow: Rethrow, faces: list[list[int]]) -> None:
        rethrows.pay(step, rethrow, faces)

    def attack_worth(self, state: State, who: Character, foe: Character) -> float:
        return tactics.attack_worth(state, who, foe)

    def contest(self, step: Step, who: Character, other: Character, escaping: bool) -> bool:
        return grappling.contest(step, who, other, escaping)

    def contest_chance(self, state: State, who: Character, other: Character, escaping: bool) -> float:
        return grappling.contest_chance(state, who, other, escaping)

    def agenda(self, state: State) -> list[Phrase]:
        return [*agenda(state), *super().agenda(state)]

    def report_state(self, state: State) -> Result:
        light = {"minutes": terms.minutes(state.light_left), "paused": state.torch_paused}
        return super().report_state(state) | {
            "torch": light if state.torch else None,
            "danger": wandering.danger_now(state),
        }

    def report_combatant(self, state: State, who: Character) -> Result:
        return super().report_combatant(state, who) | {
            "ac": total(d20.armor_class(state, who)),
            "abilities": {ability: who.score(ability) for ability in terms.ABILITIES},
            "mods": {ability: who.modifier(ability) for ability in terms.ABILITIES},
            "level": who.sheet.level,
            "alignment": who.sheet.alignment,
            "luck": who.luck,
            "death_timer": who.death_timer,
            "stable": who.stable,
            "lost_spells": list(who.lost_spells),
            "penance": list(who.penance),
            "focus": who.focus.spell if who.focus else None,
        }

    def rounds_to_live(self, who: Character) -> int:
        return who.death_timer or 0

    def is_stable(self, who: Character) -> bool:
        return who.stable

    def tags(self, state: State, who: Character) -> list[Span]:
        return stat_block.tags(state, who)

    def stat_block(self, state: State, who: Character) -> list[Line]:
        return stat_block.stat_block(state, who)

    def gm_screen(self, state: State) -> list[Section]:
        return gm_screen.sections(state)

    def get_up(self, state: State, who: Character) -> Deeds:
        return tactics.get_up(who)

    def deeds(self, state: State, who: Character, foes: Sequence[Character], field: Field) -> Deeds:
        return tactics.deeds(state, who, foes, field)
