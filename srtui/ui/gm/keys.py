"""What each key does on the GM's screen while no prompt is open. The palette does the same by name."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, cast

from srtui.commands.actions import Action
from srtui.commands.correcting import amend_prompt
from srtui.commands.prompts import AnySelection, Prompt, Selection
from srtui.engine.history import standing_moves
from srtui.errors import Refusal
from srtui.table import sittings
from srtui.table.attempt import refuse_if_ended
from srtui.text.phrases import Span, lines_of
from srtui.text.words import printable, spaced
from srtui.ui import actions, reference, theme
from srtui.ui.gm import picture, scenes, steering
from srtui.ui.gm.running import ROLLING
from srtui.ui.gm.sharing import Sharing
from srtui.ui.page import CANCEL
from srtui.ui.panes.log import Item
from srtui.ui.prompts.command_line import CommandLine
from srtui.ui.prompts.log_browser import LogBrowser
from srtui.ui.prompts.prompting import REST_IGNORED
from srtui.ui.prompts.reply import Recap, WholeRoll
from srtui.views import log, recap

if TYPE_CHECKING:
    from srtui.ui.app import Srtui
    from srtui.ui.gm.screen import GmScreen


class Keys:
    def __init__(self, screen: "GmScreen", keyed: list[Action]) -> None:
        self._screen, self._state, self._sharing = screen, screen.state, Sharing(screen.table)
        self.actions = keyed
        self._typed: list[str] = []
        self._own: dict[str, Callable[[], object]] = {
            "auto": self._auto,
            "end": self._end,
            "scene": self._scene,
            "mark": screen.selection.mark,
            "mark-group": self._mark_group,
            "stat-block": self._stat_block,
            "map": self._map,
            "notes": self._notes,
            "whole-roll": self._whole_roll,
            "log": self._browse,
            "search": lambda: self._browse().search(),
            "rollers": self._rollers,
            "share": self._share,
            "table": self._table,
            "grant": partial(screen.seats.answer, "grant"),
            "refuse": partial(screen.seats.answer, "refuse"),
            "roll-for": screen.seats.roll_for,
            "forecast": self._forecast,
            "command": self.command_line,
            "palette": self._palette,
            "help": self._help,
            "quit": screen.quit,
        }

    def press(self, key: str) -> None:
        screen = self._screen
        screen.crossing.begin()
        if screen.prompting.goes_on_with_a_word(key, screen.pause):
            screen.say(REST_IGNORED)
        elif action := next((action for action in self.actions if action.key == key), None):
            self._act(action)
        elif key in CANCEL:
            screen.selection.marked, screen.stat_block_open, screen.log_pane.bottom = [], False, 0
            screen.cues.clear()
            screen.strip.news = []
            screen.forecast.drop()
            screen.say("Q quits." if key == "ctrl+c" else "")
        elif not screen.move(key) and len(key) == 1:
            screen.say(f"{key} isn't a key here. ? lists those that are.")

    def _act(self, action: Action) -> None:
        prompt = action.prompt
        if not prompt:
            self._own[action.id]()
        elif isinstance(prompt, str):
            self._screen.runner.give(prompt)
        else:
            self._ask(lambda: prompt(self._selection()), self._answered, after_the_end=action.id == "note")

    def _ask(
        self, prompt: Callable[[], Prompt], finish: Callable[[str], None], after_the_end: bool = False
    ) -> None:
        """If it is refused, `refused` stays set, so that answers typed ahead aren't taken for keys."""
        self._screen.refused = True
        if not after_the_end:
            refuse_if_ended(self._state)
        self._screen.ask(prompt(), finish)
        self._screen.refused = False

    def _selection(self) -> AnySelection:
        screen, rows = self._screen, self._screen.selection
        marked = [who for who in self._state.combatants.values() if who.handle in rows.marked]
        past = partial(standing_moves, screen.table.journal)
        return Selection(
            self._state, screen.with_handle(rows.selected), marked, screen.table.fight.odds, past
        )

    # Commands

    def command_line(self, text: str = "", error: object = "") -> None:
        """A command that is refused comes back here, to be corrected."""
        screen = self._screen
        screen.crossing.begin()
        submit = partial(screen.runner.give, refused=self.command_line)
        screen.modal = CommandLine(screen.line, self._state, self._typed, submit, text, str(error))

    def _answered(self, command: str) -> None:
        self._screen.runner.give(command, self._set_aside)

    def _set_aside(self, command: str, refusal: Refusal) -> None:
        """A prompt's command that is refused stays out of the way of the next keys, but can be recalled."""
        self._typed.append(command)
        self._screen.remark([[Span(str(refusal), "bad"), Span("  : then ↑ to edit the command", "dim")]])

    # The screen's own actions

    def _auto(self) -> None:
        self._ask(partial(steering.proposing, self._screen.table), self._answered)

    def _end(self) -> None:
        def finish(answer: str) -> None:
            if answer == scenes.CARRY:
                self.offer_carry()
            else:
                self._screen.runner.give(answer, self._not_entered if answer == scenes.GO_ON else None)

        if self._state.ended:
            self.offer_carry()
        else:
            self._screen.ask(scenes.ending(self._state), finish)

    def _scene(self) -> None:
        go = partial(self._screen.runner.give, refused=self._not_entered)
        self._ask(partial(scenes.choosing, self._state), go)

    def _not_entered(self, command: str, refusal: Refusal) -> None:
        """A file's mistakes may be more than the bar can hold."""
        self._screen.reply("That scene can't be played", lines_of(str(refusal), "bad"))

    def _mark_group(self) -> None:
        selection = self._screen.selection
        if who := self._screen.with_handle(selection.selected):
            side = [other for other in self._state.side(who.side) if other.present and not other.hidden]
            selection.mark_group(
                [one.handle for one in side if one.family == who.family], [one.handle for one in side]
            )

    def _stat_block(self) -> None:
        self._screen.stat_block_open ^= True

    def _map(self) -> None:
        screen = self._screen
        if not screen.picture.map:
            raise Refusal("no-map", "This encounter has no map.")
        screen.map_open, screen.stat_block_open = not screen.map_open or screen.stat_block_open, False

    def _notes(self) -> None:
        lines = picture.all_notes(self._state)
        keys = {"o": ("the recap", self.recap)} if self._state.has_scenes else {}
        self._screen.reply("Notes", lines or [[Span("This encounter has no notes.")]], **keys)

    def recap(self) -> None:
        journal = self._screen.table.journal
        lines = recap.lately(self._state, journal, sittings.last_began(journal))
        self._screen.modal = Recap("Recap", lines, self.press)

    def _whole_roll(self) -> None:
        self._screen.modal = WholeRoll(self._screen.picture.tray, self.press)

    def _browse(self, start: int = 0) -> LogBrowser:
        screen = self._screen
        browser = LogBrowser(screen.line, screen.log_pane, {"g": self._study, "e": self._amend}, start)
        screen.stat_block_open, screen.modal = False, browser
        return browser

    def pick_line(self, back: int) -> None:
        if not self._screen.modal or isinstance(self._screen.modal, LogBrowser):
            self._browse(back)

    def _study(self, item: Item) -> None:
        self._screen.modal = WholeRoll(log.tray(item.facts), self.press, item.line)

    def _amend(self, item: Item) -> None:
        if not item.back:
            raise Refusal("nothing-to-amend", "This line has no roll to correct.")
        self._screen.crossing.begin()
        self._screen.ask(amend_prompt(self._selection(), item.back), self._answered)

    def _rollers(self, way: str = "") -> None:
        self._screen.say(self._screen.runner.choose_rollers(way))

    def _share(self, then: Callable[[], None] = lambda: None) -> None:
        def finish(path: str) -> None:
            try:
                self._screen.say(self._sharing.share(path))
            finally:
                self._screen.seats.serve_phones()
                self._screen.show_the_fight()
            if path:
                then()

        self._screen.ask(self._sharing.prompt(), finish)

    def _table(self) -> None:
        if self._screen.table.publisher:
            self._screen.seats.open_table()
        else:
            self._share(self._screen.seats.open_table)

    def _forecast(self) -> None:
        refuse_if_ended(self._state)
        self._screen.forecast.start(self._state)

    @property
    def _listed(self) -> list[Action]:
        return [one for one in self.actions if self._screen.table.seats or one.id not in actions.FOR_SEATS]

    def _help(self) -> None:
        from srtui.ui.gm.help import GmHelp

        self._screen.next = GmHelp(reference.help_tabs(self._state, self._listed), self._screen.strip)

    def _palette(self) -> None:
        from srtui.ui.palette import Entry, Palette

        app, commands = cast("Srtui", self._screen.app), self._state.system.commands.values()
        keyed = [action for action in self._listed if action.id != "palette"]
        entries = [Entry(actions.key_name(a.key), spaced(a.id), a.help, partial(self._act, a)) for a in keyed]
        entries += [
            Entry("", f"rolls: {way}", each.sentence, partial(self._rollers, way))
            for way, each in ROLLING.items()
        ]
        entries += [Entry(":", c.name, c.summary, partial(self.command_line, f"{c.name} ")) for c in commands]
        entries += [Entry("", f"theme: {name}", "", partial(app.use_theme, name)) for name in theme.NAMES]
        self._screen.next = Palette(entries)

    def offer_carry(self) -> None:
        from srtui.files import carry

        screen = self._screen
        plan = carry.plan(self._state, screen.table.journal)

        def write() -> None:
            screen.reply("Carried on", [[Span(printable(line))] for line in plan.write()])

        keys = {"y": ("write this to the party's files", write)} if plan.writes else {}
        screen.reply("What the party carries on", [[Span(printable(line))] for line in plan.lines], **keys)
