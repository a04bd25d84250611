"""Bringing the GM's screen up to date after a command: the GM's own, or a seat's."""

from typing import TYPE_CHECKING

from srtui.commands.grammar import verb_of
from srtui.commands.seating import SEAT_COMMANDS
from srtui.engine.encounter import PARTY
from srtui.engine.events import Fact
from srtui.engine.facts import BlowsLeft, Cued, TurnLost
from srtui.engine.history import standing_moves
from srtui.engine.state import UP
from srtui.mechanics.clock.facts import LiesDying
from srtui.mechanics.effects.facts import Reminded
from srtui.mechanics.real_time import countdown
from srtui.table.fight import Outcome
from srtui.text.phrases import Line, Span, for_gm, parted
from srtui.ui.gm import picture, steering
from srtui.ui.gm.crossing import LONG_AGO
from srtui.views import log

if TYPE_CHECKING:
    from srtui.ui.gm.screen import GmScreen


class Following:
    def __init__(self, screen: "GmScreen") -> None:
        self._screen, self._table, self._state = screen, screen.table, screen.state
        self._turn, self._ended = self._state.current, self._state.ended
        self._countdown = countdown(self._state)
        self._scene, self._aftermath = self._state.encounter.path, self._state.aftermath
        self._cued_by_a_seat = LONG_AGO
        self._of_the_turn: list[Line] = []
        self._fleeting: list[Line] = []
        self._put_up: list[tuple[Line, list[Fact]]] = []
        """Alerts and pointers, with the facts that each stands for."""
        self._stretch = self._stretch_of_play()
        screen.cues.take([next(standing_moves(self._table.journal))])

    def gm(self, command: str, outcome: Outcome) -> None:
        """Show what a command did, select whom the GM will want next, and put up what mustn't be missed."""
        screen, state = self._screen, self._state
        if outcome.changed or outcome.waiting:
            self._move_on(outcome)
        if outcome.waiting:
            screen.strip.drop_what_was_read()
        if not outcome.changed:
            self._answer(command, outcome)
            return
        had_map = screen.picture.map
        self._show_panes()
        screen.map_open |= not had_map and bool(screen.picture.map)
        screen.selection.marked = []
        screen.stat_block_open &= not any(move.faces for move in outcome.moves)
        self._select(outcome)
        if screen.crossing.could_read(self._cued_by_a_seat):
            screen.cues.take(outcome.moves)
        else:
            screen.cues.add(outcome.moves)
        screen.stat_block_open &= not screen.cues.lines
        screen.strip.drop_what_was_read()
        self._drop_alerts_of_a_past_turn(outcome)
        screen.notice = [
            *self._with_those_who_waited(outcome),
            *self._alerts(outcome),
            *self._correction(outcome),
            *self._share_problem(),
        ]
        ended, self._turn, self._ended = self._ended, state.current, state.ended
        if state.ended and not ended:
            screen.keys.offer_carry()

    def seat(self, outcome: Outcome | None) -> None:
        """The GM may be in the middle of something, so the prompt, the marks and the selection stay."""
        screen, pane = self._screen, self._screen.log_pane
        owed = {(item.number, item.owed_by) for item in screen.strip.owed}
        if outcome and outcome.changed:
            chosen, bottom, added = pane.chosen, pane.bottom, self._lines_added(outcome)
            self._show_panes()
            pane.bottom = bottom + added if bottom else 0
            if chosen is not None:
                pane.choose(chosen + added)
            if screen.cues.add(outcome.moves):
                self._cued_by_a_seat, screen.stat_block_open = screen.crossing.now(), False
            self._drop_alerts_of_a_past_turn(outcome)
            screen.crossing.seat_acted(self._turn != self._state.current)
            self._turn = self._state.current
        else:
            screen.seats.mark_rows()
        if outcome:
            screen.drop_remarks()
            if outcome.changed or owed - {(item.number, item.owed_by) for item in screen.strip.owed}:
                self._move_on(outcome)
            screen.strip.tell([*outcome.lines, *self._alerts(outcome), *self._share_problem()])

    def _drop_alerts_of_a_past_turn(self, outcome: Outcome) -> None:
        """Read or not: they would be taken for the next turn's."""
        screen = self._screen
        if self._turn != self._state.current:
            past, self._of_the_turn = self._of_the_turn, []
            screen.strip.news = [line for line in screen.strip.news if line not in past]
            screen.notice = [line for line in screen.notice if line not in past]
        facts = (fact for fact in log.facts_in(outcome.moves) if isinstance(fact, TurnLost | BlowsLeft))
        self._of_the_turn += [for_gm(fact.sentence()) for fact in facts]

    def real_time(self) -> bool:
        """Whether a countdown has moved."""
        screen = self._screen
        before, self._countdown = self._countdown, countdown(self._state)
        if self._countdown == before:
            return False
        screen.attempt(screen.show_the_fight)
        if self._countdown.alarm:
            screen.notice = [*screen.notice, [Span(self._countdown.alarm, "alarm")]]
            screen.app.bell()
        return True

    def _move_on(self, outcome: Outcome) -> None:
        """Take down whatever said how play stood before."""
        screen, stale, self._fleeting = self._screen, self._fleeting, outcome.fleeting
        stretch, self._stretch = self._stretch, self._stretch_of_play()
        stale = stale + [
            line
            for line, facts in self._put_up
            if stretch != self._stretch or not all(fact.still_holds(self._state) for fact in facts)
        ]
        screen.notice = [line for line in screen.notice if line not in stale]
        screen.strip.news = [line for line in screen.strip.news if line not in stale]

    def _stretch_of_play(self) -> tuple[object, ...]:
        """A fight's alerts don't outlast it, nor the aftermath's."""
        return self._state.encounter.path, self._state.running, self._state.aftermath

    def _alerts(self, outcome: Outcome) -> list[Line]:
        screen, facts = self._screen, log.facts_in(outcome.moves)
        alerts = [fact for fact in facts if fact.alert and not isinstance(fact, Cued | Reminded)]
        new = [(for_gm(fact.sentence()), [fact]) for fact in alerts if not isinstance(fact, LiesDying)]
        fallen: list[Fact] = [fact for fact in alerts if isinstance(fact, LiesDying)]
        if fallen:
            new.append((parted((for_gm(fact.sentence()) for fact in fallen), " "), fallen))
        pointers = {pointer: fact for fact in facts if (pointer := fact.pointer())}
        for (action, words), fact in pointers.items():
            new.append(([Span(screen.key_of[action], "accent"), Span(f" {words}.")], [fact]))
        lines = [line for line, _ in new]
        up = [line for line in (*screen.notice, *screen.strip.news) if line not in lines]
        self._put_up = [*(each for each in self._put_up if each[0] in up), *new]
        return lines

    def _with_those_who_waited(self, outcome: Outcome) -> list[Line]:
        """Its lines. A played turn in which nothing is done leaves nothing in the log, so they say why."""
        played = outcome.result.get("turns")
        if not isinstance(played, list):
            return outcome.lines
        doers = {word for move in outcome.moves for word in move.line.split()[1:2]}
        idle = [who for who in self._state.combatants.values() if who.id in played and who.id not in doers]
        if not outcome.lines or not (why := steering.why_waiting(self._state, idle)):
            return outcome.lines
        # On the same line, so that the panes stay where they are.
        first, *rest = outcome.lines
        self._fleeting = [*self._fleeting, line := [*first, Span(f" {why}", "accent")]]
        return [line, *rest]

    def _answer(self, command: str, outcome: Outcome) -> None:
        screen, verb = self._screen, verb_of(command)
        screen.seats.mark_rows()
        if verb == "invite":
            screen.seats.open_table(str(outcome.result.get("seat", "")))
        elif outcome.waiting:
            screen.notice = outcome.lines
            if verb not in SEAT_COMMANDS:
                screen.selection.marked = []
        elif verb in SEAT_COMMANDS and verb != "seats":
            screen.remark(outcome.lines)
        elif verb == "auto" and self._state.active:
            screen.remark([[Span(steering.why_idle(self._state), "accent")]])
        else:
            screen.reply(" ".join(command.split()), outcome.lines)

    def _show_panes(self) -> None:
        self._screen.show_the_fight()
        self._screen.log_pane.show(picture.log_items(self._table))
        self._screen.forecast.drop()
        self._countdown = countdown(self._state)

    def _select(self, outcome: Outcome) -> None:
        screen, state = self._screen, self._state
        harms = (fact.harm() for fact in log.facts_in(outcome.moves))
        hurt = [harm[1].id for harm in harms if harm and harm[1].id in state.combatants]
        if self._scene != state.encounter.path:
            self._scene, screen.map_open = state.encounter.path, bool(screen.picture.map)
            screen.selection.select_active()
        elif state.aftermath and not self._aftermath:
            self._select_a_friend()
        elif self._turn != state.current:
            screen.selection.select_active()
        elif hurt:
            screen.selection.select(state.combatants[hurt[-1]].handle)
        self._aftermath = state.aftermath

    def _select_a_friend(self) -> None:
        """With no turns, keys act on the selected row, which is likely to be the last foe to fall."""
        selection = self._screen.selection
        able = [who.handle for who in self._state.side(PARTY) if who.status == UP]
        if able and selection.selected not in able:
            selection.select(able[0])

    @property
    def _retracted(self) -> int:
        """How many entries the latest has taken the place of."""
        return self._table.journal.entry(self._table.journal.done - 1).retracts

    def _lines_added(self, outcome: Outcome) -> int:
        return 0 if self._retracted else sum(len(log.paragraphs(move.events)) for move in outcome.moves)

    def _correction(self, outcome: Outcome) -> list[Line]:
        """A corrected roll that other commands have followed may be out of the tray and the log's view."""
        if not outcome.moves or self._retracted < 2:
            return []
        return [
            [Span("Corrected: ", "accent"), *each.line]
            for each in log.paragraphs(outcome.moves[0].events)[:1]
        ]

    def _share_problem(self) -> list[Line]:
        return [[Span(self._table.share_problem, "bad")]] if self._table.share_problem else []
