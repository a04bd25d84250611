"""The help, with the strip over its bar: the seats go on meanwhile."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult

from srtui.text.display import Section
from srtui.ui.gm.strip import Strip
from srtui.ui.help import HelpScreen


class GmHelp(HelpScreen):
    def __init__(self, tabs: Mapping[str, tuple[Sequence[Section], int]], strip: Strip) -> None:
        super().__init__(tabs)
        self._strip, self._strip_pane = strip, strip.pane()

    def compose(self) -> ComposeResult:
        for widget in super().compose():
            if widget is self._bar:
                yield self._strip_pane
            yield widget

    def draw(self) -> None:
        super().draw()
        self._strip.draw(self._strip_pane)
