"""The GM's screen: what it shows beyond the players', and which prompt has the keys."""

import shlex
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.widget import Widget

from srtui.commands.prompts import Prompt
from srtui.engine.state import Combatant
from srtui.errors import Refusal, SrtuiError
from srtui.journal.journal import Moved
from srtui.table.fight import Outcome
from srtui.table.table import Table
from srtui.text.phrases import Line, Span, dim, lines_of
from srtui.text.words import printable
from srtui.ui import actions, cells, reference
from srtui.ui.config import Config
from srtui.ui.fight import SIDE_FROM, FightScreen
from srtui.ui.gm import footer, picture
from srtui.ui.gm.crossing import LONG_AGO, READING_SECONDS, Crossing
from srtui.ui.gm.cues import Cues
from srtui.ui.gm.following import Following
from srtui.ui.gm.forecasting import Forecasting
from srtui.ui.gm.keys import Keys
from srtui.ui.gm.running import ROLLING, Runner
from srtui.ui.gm.seats import Seats
from srtui.ui.gm.strip import Strip
from srtui.ui.page import Act
from srtui.ui.panes.board import Cursor
from srtui.ui.panes.reader import Reader
from srtui.ui.prompts.modal import Modal
from srtui.ui.prompts.prompting import Prompting
from srtui.ui.prompts.question import Question
from srtui.ui.prompts.reply import Recap, Reply
from srtui.ui.typing import Typing
from srtui.views import log, report

if TYPE_CHECKING:
    from srtui.ui.gm.gateway import Gateway


class GmScreen(FightScreen):
    def __init__(self, table: Table, config: Config, gateway: "Gateway | None" = None) -> None:
        self.table, self.state = table, table.state
        keyed = actions.key_map(table.state.system.actions, config.keys)
        self.key_of = {action.id: actions.key_name(action.key) for action in keyed}
        super().__init__(picture.picture(table, self.key_of))
        self.log_pane.show(picture.log_items(table))
        self.modal: Modal | None = None
        self.notice: list[Line] = []
        """Shown until the next key."""
        self._remarks, self._remarked = list[Line](), LONG_AGO
        """Those of its lines that say how things stood, and so go when a seat plays on."""
        self.cues, self.crossing = Cues(), Crossing()
        self.strip, self.seats = Strip(table, self.crossing, self.key_of), Seats(self, gateway)
        self.following = Following(self)
        self.runner = Runner(table, self, config.rolls)
        self.forecast = Forecasting(lambda act: self.post_message(Act(act)))
        self.keys = Keys(self, keyed)
        self.tray.whole_roll_hint = next(
            (f"{a.key} all" for a in self.keys.actions if a.id == "whole-roll" and a.key), ""
        )
        self.log_pane.pick = self.keys.pick_line
        self._cue, self._cued = Reader("cue", live=True), list[Line]()
        self.tray.under = self._cue
        self._strip = self.strip.pane(lambda: not self.modal or isinstance(self.modal, Reply))
        self._referred_to: object = None

    def compose(self) -> ComposeResult:
        self.prompting = Prompting(self)
        self.line = self.prompting.line
        *panes, bar = super().compose()
        yield from (*panes, self._strip, bar, self.prompting.bottom_line)

    def on_mount(self) -> None:
        self.attempt(self.seats.let_in)

    def extra_panes(self) -> list[Widget]:
        self._reference = Reader("reference")
        return [self._reference]

    def over_tray(self) -> list[Widget]:
        return [self._cue, self.prompting.over_tray]

    def under_map(self) -> list[Widget]:
        return [self.prompting.under_map]

    # Input

    def press(self, key: str) -> None:
        modal, self.notice = self.modal, []
        if key == "ctrl+q":
            self.quit()
        elif not modal:
            self.keys.press(key)
        else:
            self.prompting.press(modal, key)

    @property
    def editor(self) -> Typing | None:
        return self.line if self.modal and self.modal.caption else None

    def paste(self, text: str) -> None:
        from srtui.ui.gm import pasting

        if (not self.modal or isinstance(self.modal, Reply)) and pasting.is_stat_block(text, self.state):
            self.notice = []
            # A refused command would be too long to be worth editing.
            self.ask(pasting.offer(text, self.state), self.runner.give)
            return
        if not self.modal:
            self.keys.command_line()
        self.prompting.paste(self.modal, text.strip("\r\n"))

    def attempt(self, act: Callable[[], object]) -> None:
        try:
            act()
        except Moved as moved:
            self.farewell = str(moved)
        except SrtuiError as error:
            idle = isinstance(error, Refusal) and error.code == "nothing-to-do"
            self.remark(lines_of(str(error), "bad"), must_be_read=not idle)
        if self.modal and self.modal.done:
            self.modal = None

    def poll(self) -> bool:
        if self.table.journal.has_moved():
            self.farewell = str(Moved())
            return False
        self.table.tick()
        # A phone that has dozed for long enough is no longer seated.
        seats_changed = bool(self.table.seats) and self.seats.mark_rows()
        return self.following.real_time() or seats_changed

    def ask(
        self, prompt: Prompt, finish: Callable[[str], None], back: Callable[[], None] | None = None
    ) -> None:
        """`back` is for Backspace, which otherwise cancels."""
        self.modal = question = Question(self.line, prompt, finish, self.picture.map)
        question.back = back
        question.start()

    def say(self, text: str) -> None:
        self.remark([[Span(text, "accent")]] if text else [])

    def remark(self, lines: Sequence[Line], must_be_read: bool = True) -> None:
        self.notice = self._remarks = list(lines)
        self._remarked = self.crossing.now() if must_be_read else LONG_AGO

    def drop_remarks(self) -> None:
        if self.crossing.now() - self._remarked >= READING_SECONDS:
            self.notice = [line for line in self.notice if line not in self._remarks]

    def reply(self, title: str, lines: Sequence[Line], **keys: tuple[str, Callable[[], None]]) -> None:
        self.modal = Reply(title, lines, self.keys.press, keys)

    def with_handle(self, handle: str) -> Combatant | None:
        return next((who for who in self.state.combatants.values() if who.handle == handle), None)

    def follow(self, command: str, outcome: Outcome) -> None:
        self.following.gm(command, outcome)

    def show_the_fight(self) -> None:
        self.show(self.seats.marked(picture.picture(self.table, self.key_of)))

    # Drawing

    @property
    def _asking(self) -> Modal | None:
        return self.modal if self.modal and self.modal.uses_main else None

    def cursor(self) -> Cursor | None:
        return self.modal.cursor() if self.modal else None

    def states(self) -> dict[str, bool]:
        states, asking = super().states(), bool(self._asking)
        if recap := isinstance(self.modal, Recap):
            states |= {"-map": False, "-beside": not states["-narrow"]}
        return states | {
            "-recap": recap,
            "-gm": True,
            "-cue": bool(self.cues.lines) and not asking,
            "-stats": states["-stats"] and not asking and not self.cursor(),
            "-under-map": asking and states["-map"] and states["-narrow"],
        }

    def draw(self) -> None:
        asking, browsing = self._asking, self.log_pane.chosen
        self.log_pane.skip = [*self.notice, *self.strip.news]
        self.log_pane.set_class(browsing is not None, "-live")
        super().draw()
        self.prompting.draw(self.modal)
        self.tray.display = not asking
        if browsing is not None and (chosen := self.log_pane.item(browsing)):
            self.tray.show(log.tray(chosen.facts), [[Span("No roll on this line.", "dim")]])
        elif self.forecast.lines:
            self.tray.show([], self.forecast.lines, "Forecast")
        else:
            waiting = picture.notes(self.state) or [[Span("Each roll shows here, die by die.", "dim")]]
            self.tray.show(self.picture.tray, waiting)
        if (cues := self.cues.lines) != self._cued:
            self._cued = cues
            hint = dim(f" · {self.key_of['say']} shows the players") if self.cues.aloud else []
            self._cue.show([*cells.titled(self.cues.title), *hint], cues.copy)
        self.strip.draw(self._strip)
        self.strip.offer_the_oldest()
        if self._referred_to is not self.state.rules:
            self._referred_to = self.state.rules
            self._reference.show(cells.titled("GM's screen"), self._gm_screen)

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
            shared = Span(f"{self.seats.count} seated" if self.seats.count else "shared", "accent")
            words.append(Span("not shared!", "bad") if self.table.share_problem else shared)
        words += [Span("forecasting", "dim")] if self.forecast.running else []
        return words

    def bar(self, room: int) -> list[Line]:
        notice = cells.wrap_all(([Span(" "), *line] for line in self.notice), room, 1)
        notice = notice[: max(1, self.app.size.height // 6)]
        if self.modal:
            return [*notice, *self.modal.bar(room)]
        has_map = bool(self.picture.map)
        needless = {"map": not has_map, "stat-block": room >= SIDE_FROM and not has_map}
        needless["table"] = not (self.table.seats or self.seats.gateway)
        useful = footer.offered(self.state, [one for one in self.keys.actions if not needless.get(one.id)])
        # A short notice shares the footer's line, so that the panes stay where they are.
        if len(notice) == 1 and (left := room - cells.width(notice[0]) - 2) >= 0:
            return [cells.apart(notice[0], actions.footer(useful, left), room)]
        return [*notice, actions.footer(useful, room)]

    # Leaving

    def _resume_command(self) -> str:
        web = ["--web", self.seats.gateway.option] if self.seats.gateway else []
        return printable(shlex.join(["srtui", str(self.table.journal.path), *web]))

    def quit(self) -> None:
        self.farewell = f"The {'adventure' if self.state.has_scenes else 'fight'} is saved." + (
            "" if self.state.ended else f" To go on: {self._resume_command()}"
        )

    def after_crash(self) -> str:
        return f"The fight is saved, up to the last command shown. To go on:\n  {self._resume_command()}"

    def close(self) -> None:
        self.forecast.drop()
        self.table.close()
        self.seats.close()
