"""Shadowdark as a `GameSystem`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from srtui.fight.actions import Action
from srtui.fight.display import Section
from srtui.fight.encounter import ENEMIES, Block
from srtui.fight.grammar import Command
from srtui.fight.state import DEAD, DYING, FLED, UP, Turn
from srtui.fight.text import Line, Span
from srtui.systems._health.system import HealthSystem
from srtui.systems.shadowdark import dying, gm_screen, injuries, morale, sheet, stat_block, tactics, terms
from srtui.systems.shadowdark.actions import ACTIONS
from srtui.systems.shadowdark.commands import COMMANDS
from srtui.systems.shadowdark.facts import ActionLost
from srtui.systems.shadowdark.rulebook import Rulebook
from srtui.systems.shadowdark.state import Crawl, Crawler, Step

if TYPE_CHECKING:
    from srtui.fight.schema import Book, StatBlock

_THUG = {"Health": "5", "AC": "12", "attack bonus": "1", "damage": "1d6"}


class Shadowdark(HealthSystem[Crawl, Crawler]):
    name = terms.NAME
    title = "Shadowdark"
    state = Crawl
    combatant = Crawler
    thug_figures = _THUG
    simulation_omits = tactics.OMITS

    def schema(self) -> "tuple[type[Book], type[StatBlock]]":
        from srtui.systems.shadowdark import schema

        return schema.Book, schema.StatBlock

    def rules(self, book: Mapping[str, Any]) -> Rulebook:
        return Rulebook(book)

    def sheet(self, block: Block, rules: Rulebook) -> sheet.Sheet:
        return sheet.read(block, rules)

    def carried(self, state: Crawl, who: Crawler) -> dict[tuple[str, ...], Any]:
        carried = super().carried(state, who) | {("luck",): who.luck}
        hurt = {*who.injuries, *who.block["injuries"]}
        return carried | {("injuries", a): who.injuries.get(a, 0) for a in terms.ABILITIES if a in hurt}

    def thug(self, *figures: str) -> dict[str, Any]:
        health, ac, bonus, damage = figures
        return {"health": health, "ac": ac, "attacks": [{"name": "Weapon", "bonus": bonus, "damage": damage}]}

    def figure_set(self, step: Step, who: Crawler, path: Sequence[str]) -> None:
        super().figure_set(step, who, path)
        if path[0] == "luck":
            step.set(who, luck=who.block["luck"])
        elif path[0] == "injuries":
            injuries.take_from_block(step, who, path[1:])

    def own_commands(self) -> Sequence[Command]:
        return (*COMMANDS, *super().own_commands())

    def own_actions(self) -> Sequence[Action]:
        return (*ACTIONS[:2], *super().own_actions(), *ACTIONS[2:])

    def prepare(self, state: Crawl, who: Crawler) -> None:
        super().prepare(state, who)
        who.luck, who.injuries = who.block["luck"], injuries.of_block(who)

    def status_by_wounds(self, who: Crawler) -> str:
        return dying.status_by_wounds(who)

    def harmed(self, step: Step, who: Crawler, before: int) -> None:
        if before == 0 and who.stable:
            step.set(who, stable=False)
            step.unsettled = True
        super().harmed(step, who, before)
        if who.status == UP:
            morale.note_harm(step, who)

    def status_changed(self, step: Step, who: Crawler, before: str) -> None:
        dying.status_changed(step, who, before)
        if before == UP and who.status in (DYING, DEAD, FLED):
            morale.note_loss(step, who)

    def settle(self, step: Step) -> None:
        dying.start_timers(step)
        morale.check_if_due(step)

    def initiative_bonus(self, state: Crawl, who: Crawler) -> list[tuple[str, int]]:
        return [("DEX", who.modifier("dex"))]

    def initiative_group(self, state: Crawl, who: Crawler) -> str:
        return "Enemies" if who.side == ENEMIES else ""

    def turn_began(self, step: Step, who: Crawler, turn: Turn) -> None:
        morale.run_if_routed(step, who)
        reasons = [name for name, trait in step.state.traits(who).items() if trait.loses_action]
        if reasons and who.status == UP:
            step.tell(ActionLost(who.who, reasons[0]))

    def turn_missed(self, step: Step, who: Crawler, turn: Turn) -> None:
        dying.spend_turn(step, who)

    def report_combatant(self, state: Crawl, who: Crawler) -> dict[str, Any]:
        return super().report_combatant(state, who) | {
            "ac": stat_block.armor_class(state, who),
            "abilities": {ability: who.score(ability) for ability in terms.ABILITIES},
            "luck": who.luck,
            "death_timer": who.death_timer,
            "stable": who.stable,
        }

    def tags(self, state: Crawl, who: Crawler) -> list[Span]:
        return stat_block.tags(state, who)

    def stat_block(self, state: Crawl, who: Crawler) -> list[Line]:
        return stat_block.stat_block(state, who)

    def gm_screen(self, state: Crawl) -> list[Section]:
        return gm_screen.sections(state)

    def play_turn(self, step: Step, who: Crawler, foes: Sequence[Crawler]) -> None:
        tactics.play_turn(step, who, foes)
