"""The GM's screen: what it shows beyond the players', and which prompt has the keys."""

import shlex
from collections.abc import Callable, Iterable, Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Static

from srtui.commands.prompts import Prompt
from srtui.engine.encounter import PARTY
from srtui.engine.events import Move
from srtui.engine.facts import Cued, Described
from srtui.engine.history import standing_moves
from srtui.engine.state import UP, Combatant
from srtui.errors import SrtuiError
from srtui.journal.journal import Moved
from srtui.mechanics.effects.facts import Reminded
from srtui.mechanics.real_time import countdown
from srtui.table.fight import Outcome
from srtui.table.table import Table
from srtui.text.phrases import Line, Span, dim, for_gm
from srtui.text.words import printable
from srtui.ui import actions, cells, reference, typing
from srtui.ui.config import Config
from srtui.ui.fight import SIDE_FROM, FightScreen
from srtui.ui.gm import footer, picture
from srtui.ui.gm.forecasting import Forecasting
from srtui.ui.gm.keys import Keys
from srtui.ui.gm.running import ROLLING, Runner
from srtui.ui.page import CANCEL, Act
from srtui.ui.panes.board import Cursor
from srtui.ui.panes.reader import Reader
from srtui.ui.prompts.modal import Modal, PromptPane
from srtui.ui.prompts.question import Question
from srtui.ui.prompts.reply import Recap, Reply
from srtui.ui.theme import looks_of
from srtui.views import log, report


class GmScreen(FightScreen):
    def __init__(self, table: Table, config: Config, greeting: str = "") -> None:
        self.table, self.state = table, table.state
        keyed = actions.key_map(table.state.system.actions, config.keys)
        self._key_of = {action.id: actions.key_name(action.key) for action in keyed}
        super().__init__(picture.picture(table, self._key_of))
        self.log_pane.show(picture.log_items(table))
        self.modal: Modal | None = None
        self.notice: list[Line] = [[Span(greeting, "accent")]] if greeting else []
        """Shown until the next key."""
        self.cues: list[Line] = []
        self._aloud: list[Line] = []
        self._cue_title = "Cue"
        self.runner = Runner(table, self, config.rolls)
        self.forecast = Forecasting(lambda act: self.post_message(Act(act)))
        self.keys = Keys(self, config)
        self.tray.whole_roll_hint = next(
            (f"{a.key} all" for a in self.keys.actions if a.id == "whole-roll" and a.key), ""
        )
        self.log_pane.pick = self.keys.pick_line
        self._caption, self._captioned = Static(id="caption"), ""
        self._cue, self._cued = Reader("cue", live=True), self.cues
        self._prompts = PromptPane("prompt"), PromptPane("wide-prompt")
        self._referred_to: object = None
        self._turn, self._ended = self.state.current, self.state.ended
        self._countdown = countdown(self.state)
        self._scene, self._aftermath = self.state.encounter.path, self.state.aftermath
        self._take_cues([next(standing_moves(table.journal))])

    def compose(self) -> ComposeResult:
        yield from super().compose()
        self.line = typing.Typing()
        self._typing = Horizontal(self._caption, self.line, id="typing")
        self._typing.display = False
        yield self._typing

    def extra_panes(self) -> list[Widget]:
        self._reference = Reader("reference")
        return [self._reference]

    def over_tray(self) -> list[Widget]:
        return [self._cue, self._prompts[0]]

    def under_map(self) -> list[Widget]:
        return [self._prompts[1]]

    # Input

    def press(self, key: str) -> None:
        modal, self.notice = self.modal, []
        if key == "ctrl+q":
            self.quit()
        elif not modal:
            self.keys.press(key)
        elif key in CANCEL:
            modal.cancel()
        elif not (
            modal.scrolls and self._prompts[1 if self.has_class("-under-map") else 0].scroll_by_key(key)
        ):
            modal.key(key)
            self.keys.words_begun = modal.words_begun if isinstance(modal, Question) and modal.done else []

    @property
    def editor(self) -> typing.Typing | None:
        return self.line if self.modal and self.modal.caption else None

    def paste(self, text: str) -> None:
        if not self.modal:
            self.keys.command_line()
        if self.modal and self.editor:
            typing.insert(self.editor, text.strip("\r\n"))
            self.modal.edited()

    def attempt(self, act: Callable[[], object]) -> None:
        try:
            act()
        except Moved as moved:
            self.farewell = str(moved)
        except SrtuiError as error:
            self.notice = [[Span(line, "bad")] for line in str(error).split("\n")]
        if self.modal and self.modal.done:
            self.modal = None

    def poll(self) -> bool:
        if self.table.journal.has_moved():
            self.farewell = str(Moved())
            return False
        self.table.tick()
        before, self._countdown = self._countdown, countdown(self.state)
        if self._countdown == before:
            return False
        self.attempt(lambda: self.show(picture.picture(self.table, self._key_of)))
        if self._countdown.alarm:
            self.notice = [*self.notice, [Span(self._countdown.alarm, "alarm")]]
            self.app.bell()
        return True

    def ask(
        self, prompt: Prompt, finish: Callable[[str], None], back: Callable[[], None] | None = None
    ) -> None:
        """`back` is for Backspace, which otherwise cancels."""
        rows = self.picture.map.rows if self.picture.map else []
        self.modal = question = Question(
            self.line, prompt, finish, (max(map(len, rows), default=0), len(rows))
        )
        question.back = back
        question.start()

    def say(self, text: str) -> None:
        self.notice = [[Span(text, "accent")]] if text else []

    def reply(self, title: str, lines: Sequence[Line], **keys: tuple[str, Callable[[], None]]) -> None:
        self.modal = Reply(title, lines, self.keys.press, keys)

    def with_handle(self, handle: str) -> Combatant | None:
        return next((who for who in self.state.combatants.values() if who.handle == handle), None)

    def follow(self, command: str, outcome: Outcome) -> None:
        """Show what a command did, select whom the GM will want next, and put up what mustn't be missed."""
        if not outcome.changed:
            self.reply(" ".join(command.split()), outcome.lines)
            return
        state, had_map = self.state, self.picture.map
        self.show(picture.picture(self.table, self._key_of))
        self.log_pane.show(picture.log_items(self.table))
        self.map_open |= not had_map and bool(self.picture.map)
        self.selection.marked = []
        self.stat_block_open &= not any(move.faces for move in outcome.moves)
        self.forecast.drop()
        facts = [event.fact for move in outcome.moves for event in move.events]
        hurt = [harm[1].id for fact in facts if (harm := fact.harm()) and harm[1].id in state.combatants]
        if self._scene != state.encounter.path:
            self._scene, self.map_open, self.log_pane.bottom = state.encounter.path, bool(self.picture.map), 0
            self.selection.select_active()
        elif state.aftermath and not self._aftermath:
            self._select_a_friend()
        elif self._turn != state.current:
            self.selection.select_active()
        elif hurt:
            self.selection.select(state.combatants[hurt[-1]].handle)
        self._aftermath = state.aftermath
        self._take_cues(outcome.moves)
        alerts = [fact for fact in facts if fact.alert and not isinstance(fact, Cued | Reminded)]
        self.notice = [*outcome.lines, *(for_gm(fact.sentence()) for fact in alerts)]
        self._countdown = countdown(state)
        self.notice += self._correction(outcome)
        self.notice += [[Span(self.table.share_problem, "bad")]] if self.table.share_problem else []
        ended, self._turn, self._ended = self._ended, state.current, state.ended
        if state.ended and not ended:
            self.keys.offer_carry()

    def _select_a_friend(self) -> None:
        """With no turns, keys act on the selected row, which is likely to be the last foe to fall."""
        able = [who.handle for who in self.state.side(PARTY) if who.status == UP]
        if able and self.selection.selected not in able:
            self.selection.select(able[0])

    def _correction(self, outcome: Outcome) -> list[Line]:
        """A corrected roll that other commands have followed may be out of the tray and the log's view."""
        journal = self.table.journal
        if not outcome.moves or journal.entry(journal.done - 1).retracts < 2:
            return []
        return [
            [Span("Corrected: ", "accent"), *each.line]
            for each in log.paragraphs(outcome.moves[0].events)[:1]
        ]

    def _take_cues(self, moves: Sequence[Move]) -> None:
        """A cue outlasts being shown, and turns passed by keys typed ahead. A reminder is for its moment."""
        facts = [event.fact for move in moves for event in move.events]
        aloud = [
            [Span(line, "strong")]
            for fact in facts
            if isinstance(fact, Cued)
            for line in fact.text.splitlines()
        ]
        lingers = [move.line.partition(" ")[0] for move in moves] in (["next"], ["say"])
        if aloud or not self.cues or not lingers:
            self._aloud = aloud
            self._cue_title = "Read aloud" if any(isinstance(fact, Described) for fact in facts) else "Cue"
        self.cues = self._aloud + [for_gm(fact.sentence()) for fact in facts if isinstance(fact, Reminded)]
        self.stat_block_open &= not self.cues

    # Drawing

    @property
    def _asking(self) -> Modal | None:
        return self.modal if self.modal and self.modal.uses_main else None

    def cursor(self) -> Cursor | None:
        return self.modal.cursor() if self.modal else None

    def states(self) -> dict[str, bool]:
        states, asking = super().states(), bool(self._asking)
        if isinstance(self.modal, Recap):
            states |= {"-map": False, "-beside": not states["-narrow"]}
        return states | {
            "-gm": True,
            "-cue": bool(self.cues) and not asking,
            "-stats": states["-stats"] and not asking and not self.cursor(),
            "-under-map": asking and states["-map"] and states["-narrow"],
        }

    def draw(self) -> None:
        modal, asking, browsing = self.modal, self._asking, self.log_pane.chosen
        self.log_pane.skip = self.notice
        self.log_pane.set_class(browsing is not None, "-live")
        super().draw()
        for pane, under_map in zip(self._prompts, (False, True), strict=True):
            pane.show(asking if under_map == self.has_class("-under-map") else None)
        self.tray.display = not asking
        if browsing is not None and (chosen := self.log_pane.item(browsing)):
            self.tray.show(log.tray(chosen.facts), [[Span("No roll on this line.", "dim")]])
        elif self.forecast.lines:
            self.tray.show([], self.forecast.lines, "Forecast")
        else:
            waiting = picture.notes(self.state) or [[Span("Each roll shows here, die by die.", "dim")]]
            self.tray.show(self.picture.tray, waiting)
        if self.cues != self._cued:
            self._cued = self.cues
            hint = dim(f" · {self._key_of['say']} shows the players") if self._aloud else []
            self._cue.show([*cells.titled(self._cue_title), *hint], self.cues.copy)
        if self._referred_to is not self.state.rules:
            self._referred_to = self.state.rules
            self._reference.show(cells.titled("GM's screen"), self._gm_screen)
        self._typing.display = bool(self.editor)
        if modal and modal.caption:
            self.line.placeholder = modal.placeholder
            if modal.caption != self._captioned:
                self._captioned = modal.caption
                self._caption.update(looks_of(self).text([Span(f" {modal.caption}", "accent")]))

    def _gm_screen(self) -> Iterable[Line]:
        for section in reference.gm_screen(self.state):
            yield from ([Span(section.title, "accent")], *section.lines, [])

    def stat_block(self, handle: str) -> list[Line]:
        return report.stat_block(self.state, who) if (who := self.with_handle(handle)) else []

    def at_hand(self) -> Iterable[Line]:
        # Until the first roll, the notes are in the tray.
        return picture.at_hand(self.state, with_notes=bool(self.picture.tray))

    def status(self) -> list[Span]:
        words = [Span("saved", "dim")]
        words += [Span(word, "accent")] if (word := ROLLING[self.runner.rollers].word) else []
        if self.table.publisher:
            words.append(Span("not shared!", "bad") if self.table.share_problem else Span("shared", "accent"))
        words += [Span("forecasting", "dim")] if self.forecast.running else []
        return words

    def bar(self, room: int) -> list[Line]:
        notice = cells.wrap_all(([Span(" "), *line] for line in self.notice), room, 1)
        notice = notice[: max(1, self.app.size.height // 6)]
        if self.modal:
            return [*notice, *self.modal.bar(room)]
        has_map = bool(self.picture.map)
        needless = {"map": not has_map, "stat-block": room >= SIDE_FROM and not has_map}
        useful = footer.offered(self.state, [one for one in self.keys.actions if not needless.get(one.id)])
        # A short notice shares the footer's line, so that the panes stay where they are.
        if len(notice) == 1 and (left := room - cells.width(notice[0]) - 2) >= 0:
            return [cells.apart(notice[0], actions.footer(useful, left), room)]
        return [*notice, actions.footer(useful, room)]

    # Leaving

    def _resume_command(self) -> str:
        return printable(shlex.join(["srtui", str(self.table.journal.path)]))

    def quit(self) -> None:
        self.farewell = f"The {'adventure' if self.state.has_scenes else 'fight'} is saved." + (
            "" if self.state.ended else f" To go on: {self._resume_command()}"
        )

    def after_crash(self) -> str:
        return f"The fight is saved, up to the last command shown. To go on:\n  {self._resume_command()}"

    def close(self) -> None:
        self.forecast.drop()
        self.table.close()
