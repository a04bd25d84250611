"""The base class of a game with Health, one turn a round and rolled initiative."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, TypeVar

from srtui.commands.grammar import Result
from srtui.dice.distribution import Distribution
from srtui.dice.source import Dice
from srtui.engine import conditions
from srtui.engine.encounter import PARTY, RawStatBlock
from srtui.engine.state import DYING, UP, Status, Turn
from srtui.engine.step import Step
from srtui.game.protocols import Carried
from srtui.mechanics.camp.system import CampSystem
from srtui.mechanics.effects.effect import Effect
from srtui.mechanics.effects.odds import amounts
from srtui.mechanics.health import hazards, health, initiative
from srtui.mechanics.health.state import AnyHealthState, HealthCombatant, HealthRulebook
from srtui.mechanics.map import positions
from srtui.mechanics.map.system import MapSystem
from srtui.mechanics.tactics.system import TacticsSystem
from srtui.text.display import Gauge
from srtui.text.phrases import Terms, Tone
from srtui.text.words import spaced, title

S = TypeVar("S", bound=AnyHealthState)
C = TypeVar("C", bound=HealthCombatant)


class HealthSystem(CampSystem[S, C], TacticsSystem[S, C]):
    """A game lists `HEALTH_COMMANDS` and `HEALTH_ACTIONS` among its own, and extends the rest."""

    harm = "Health"
    rulebook: ClassVar[type[HealthRulebook]] = HealthRulebook

    # Hooks for Health. See also `HealthCombatant.min_health` and `max_health`.

    def status_by_wounds(self, who: C) -> Status:
        """Up, Dying or dead. What comes with falling or rising belongs in `status_changed`."""
        return UP if who.health > 0 else DYING

    def harmed(self, step: Step[S], who: C, before: int) -> None:
        """It has taken 1 damage or more, even if its Health could fall no further from `before`."""
        health.update_status(step, who)

    def healed(self, step: Step[S], who: C, before: int) -> None:
        """It has had 1 healing or more."""
        health.update_status(step, who)

    # Hooks for initiative

    initiative_naturals: ClassVar[Mapping[int, int]] = {}
    """What some faces of the d20 add to themselves."""

    def initiative_bonus(self, state: S, who: C) -> Terms:
        """What it adds to the d20, as labelled terms."""
        return []

    def initiative_group(self, state: S, who: C) -> str:
        """A name, such as "Enemies", under which several share one roll with the best bonus in sight."""
        return ""

    def tie_break(self, state: S, who: C) -> tuple[int, ...]:
        """Settles equal initiative, lowest first, before the side and the listing order do."""
        return ()

    def rank(self, state: S, who: C) -> tuple[int, ...]:
        """Its precedence, lowest first. Put a number before it to have some act after all the others."""
        return (
            -(who.initiative or 0),
            *self.tie_break(state, who),
            0 if who.side == PARTY else 1,
            who.serial,
        )

    def line_up(self, state: S, ranked: list[C]) -> list[C]:
        """The order of play for these, who come sorted by `rank`, the fallen among them. Use no others.

        It is asked about those in sight; then again with each hidden one or latecomer, to find its gap.
        """
        return ranked

    # The same in every such game

    def begin(self, step: Step[S]) -> None:
        MapSystem.begin(self, step)
        super().begin(step)

    def hazard_name(self, state: S, hazard: str) -> str:
        return title(hazard)

    def spring_hazard(self, step: Step[S], who: C, hazard: str) -> None:
        hazards.spring(step, who, hazard)

    def make_known(self, state: S, known: S, real_ids: Mapping[str, str]) -> None:
        super().make_known(state, known, real_ids)
        if board := known.rules.map:
            seen = {board[square].hazard for square in board.hazards}
            known.rules.hazards = {name: each for name, each in state.rules.hazards.items() if name in seen}

    def carried(self, state: S, who: C) -> Carried:
        carried: Carried = {
            **super().carried(state, who),
            ("wounds",): who.max_health - who.health,
            ("conditions",): conditions.carried(state, who),
        }
        # Or it would be rolled again in the next fight.
        return carried | {("health",): who.rolled_health} if who.rolled_health else carried

    def figure_set(self, step: Step[S], who: C, path: Sequence[str]) -> None:
        super().figure_set(step, who, path)
        if path[0] == "wounds":
            step.set(who, wounds=who.sheet.wounds)
            health.update_status(step, who)

    def prepare(self, state: S, who: C, dice: Dice) -> None:
        who.wounds, who.initiative = who.sheet.wounds, who.sheet.initiative
        who.rolled_health = health.rolled(who, dice)
        super().prepare(state, who, dice)

    def came_along(self, step: Step[S], who: C) -> None:
        super().came_along(step, who)
        step.set(who, initiative=who.sheet.initiative)

    def ids_changed(self, step: Step[S], others: Sequence[C], ids: dict[str, str]) -> None:
        super().ids_changed(step, others, ids)
        step.set(step.state, places={ids.get(name, name): key for name, key in step.state.places.items()})

    def rounds_stopped(self, step: Step[S]) -> None:
        super().rounds_stopped(step)
        initiative.forget(step)

    def take_block(self, step: Step[S], who: C, block: RawStatBlock) -> None:
        stated = who.sheet.health
        with health.keeping_health(step, who):
            step.set(who, block=block)
            if who.sheet.health != stated:
                step.set(who, rolled_health=health.rolled(who, step.dice))

    def damage_chances(self, state: S, owner: C | None, who: C, effect: Effect, halved: bool) -> Distribution:
        return amounts(effect.damage).mapped(lambda n: who.sheet.taken(n // 2 if halved else n, effect.type))

    def plan_round(self, step: Step[S]) -> list[Turn]:
        return initiative.plan_round(step)

    def plan_turns(self, step: Step[S], who: C) -> list[Turn]:
        return initiative.plan_latecomer(step, who)

    def bleed(self, step: Step[S], who: C, amount: int) -> None:
        if who.health > who.min_health:
            health.damage(step, who, amount, conditions.bleeding_from(step.state, who))

    def report_combatant(self, state: S, who: C) -> Result:
        own = {"health": who.health, "initiative": who.initiative, **positions.report(state, who)}
        return own | super().report_combatant(state, who)

    def gauge(self, state: S, who: C) -> Gauge:
        now, most = who.health, who.max_health
        tone: Tone = "bad" if 4 * now <= most else "warn" if 2 * now <= most else ""
        return Gauge(max(0, now), most, f"{now}/{most}".replace("-", "−"), tone)

    def vitals(self, state: S, who: C) -> dict[str, Gauge]:
        """The bars at the top of its stat block."""
        return {"Health": self.gauge(state, who)}

    def initiative_figure(self, who: C) -> list[tuple[str, object]]:
        """For `text.figures` in a stat block."""
        return [] if who.initiative is None else [("Initiative", who.initiative)]

    def protections(self, who: C) -> list[tuple[str, object]]:
        """For `text.figures` too."""
        kinds = {"Immune": who.sheet.immune, "Resists": who.sheet.resist, "Vulnerable": who.sheet.vulnerable}
        return [(word, ", ".join(map(spaced, sorted(names)))) for word, names in kinds.items() if names]

    def wounds(self, who: C) -> tuple[int, int]:
        most = who.max_health
        return most - who.health, most
