"""The Textual app, and its one key router: input goes to the top page in order, with no focus to outrun."""

import asyncio
import os
import signal
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar, cast

from textual import events
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.filter import LineFilter
from textual.screen import Screen

from srtui.ui import columns, filters, terminal, theme
from srtui.ui.fight import FightScreen
from srtui.ui.keyboard import Keyboard
from srtui.ui.page import Act, Page

_STYLES, _PAGES_STYLES = Path(__file__).with_name("srtui.tcss"), Path(__file__).with_name("pages.tcss")


class PinningDriver(LinuxDriver):
    def write(self, data: str) -> None:
        super().write(columns.pinned(data))


class Srtui(App[None], inherit_bindings=False):
    AUTO_FOCUS = None
    ALLOW_SELECT = False
    # The GM's page opens the palette itself, through the router.
    ENABLE_COMMAND_PALETTE: ClassVar[bool] = False

    def __init__(
        self, page: Page, theme_name: str = "auto", ascii_only: bool = False, on_terminal: bool = True
    ) -> None:
        # Textual takes NO_COLOR out of the environment.
        self._environ = dict(os.environ)
        styles = [_STYLES] if isinstance(page, FightScreen) else [_STYLES, _PAGES_STYLES]
        super().__init__(driver_class=PinningDriver, css_path=[*styles])
        self.pages, self.crash = [page], ""
        self._on_terminal, self._keyboard = on_terminal, Keyboard()
        self._own_filters = [filters.WithoutDefaultColors(), *([filters.InAscii()] if ascii_only else [])]
        self._draw_due = False
        self.animation_level = "none"
        self.set_class(ascii_only, "-ascii", update=False)
        for each in theme.OWN:
            self.register_theme(each)
        self.set_reactive(App.theme, theme.shown_as(theme_name, self._environ))
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def get_default_screen(self) -> Screen[None]:
        """The first page itself, which spares drawing an empty one."""
        return cast("Screen[None]", self.page)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return theme.STOCK_VARIABLES

    def get_line_filters(self) -> Sequence[LineFilter]:
        stock = [] if self.native_ansi_color else super().get_line_filters()
        return [*stock, *self._own_filters]

    def use_theme(self, name: str) -> None:
        self.theme = theme.shown_as(name, self._environ)

    def on_mount(self) -> None:
        self._events = asyncio.get_running_loop()
        if self._on_terminal:
            for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
                self._events.add_signal_handler(number, partial(self.exit, return_code=128 + number))
            terminal.when_lost(self._lose_terminal)
        self.set_interval(self.page.poll_seconds, self._poll)

    def _lose_terminal(self) -> None:
        with suppress(RuntimeError):  # The app has closed meanwhile.
            self._events.call_soon_threadsafe(partial(self.exit, return_code=1))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            await self.handle(
                partial(self._keyboard.press, self.page, event.key, event.character, event.time)
            )
        elif isinstance(event, events.Paste):
            await self.handle(partial(self.page.paste, event.text))
        elif not isinstance(event, events.AppFocus | events.AppBlur):
            await super().on_event(event)

    async def on_act(self, message: Act) -> None:
        await self.handle(message.act)

    async def handle(self, act: Callable[[], object]) -> None:
        page = self.page
        if page.farewell is not None:
            return
        page.attempt(act)
        if page.after:
            self.pages.pop()
            await self.pop_screen()
            await self.handle(page.after)
        elif page.next:
            self.pages.append(page.next)
            page.next = None
            self.stylesheet.add_source(_PAGES_STYLES.read_text("utf-8"), (str(_PAGES_STYLES), ""))
            await self.push_screen(cast("Screen[None]", self.page))
        if self.page.farewell is not None:
            self.exit()
        else:
            self._draw_soon()

    def _poll(self) -> None:
        if [page for page in self.pages if page.poll()]:
            self._draw_soon()
        if any(page.farewell is not None for page in self.pages):
            self.exit()

    def _draw_soon(self) -> None:
        """After any keys that are waiting, so that typing ahead costs one drawing."""
        if not self._draw_due:
            self._draw_due = True
            self.call_later(self._draw)

    def _draw(self) -> None:
        self._draw_due = False
        self.page.attempt(self.page.draw)

    def _fatal_error(self) -> None:
        """An internal: Textual's own prints local variables, which here are the GM's secrets."""
        error = self._exception
        where = traceback.format_tb(error.__traceback__)[-6:] if error else []
        self.crash = "".join([*where, type(error).__name__])
        self._close_messages_no_wait()
