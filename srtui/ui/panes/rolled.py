"""The dice tray's pane. `tray.py` sets out its lines."""

from collections.abc import Sequence

from textual.geometry import Size

from srtui.text.phrases import Line, parted
from srtui.ui import cells
from srtui.ui.panes import tray
from srtui.ui.panes.pane import Drawing, Pane
from srtui.views.log import TrayRow

_DICE_WHEN_LOW = 5
_CUE_SHARE = 0.55
"""The most of the column that the style sheet lets a cue take."""
_LOG_ROWS = 2


def usual_rows(pane: Pane) -> int:
    """The tray and a prompt keep to one height if they can, so that the log rarely moves."""
    return 6 if pane.screen.has_class("-low") else 11 if pane.screen.has_class("-tall") else 9


class TrayPane(Pane):
    def __init__(self) -> None:
        super().__init__("tray")
        self.whole_roll_hint = ""
        self._rows: Sequence[TrayRow] = ()
        self._otherwise: Sequence[Line] = ()
        self._called, self._column = "", 0
        self.makes_room_for: Pane | None = None
        """The pane below, if that gets the rows that it wants before this one grows."""
        self.under: Pane | None = None
        """The pane above, such as a cue, which while it shows leaves this one only the rows that it needs."""
        self._wholes: dict[int, tray.Layout] = {}

    def show(self, rows: Sequence[TrayRow], otherwise: Sequence[Line], called: str = "Dice tray") -> None:
        if (rows, otherwise, called) != (self._rows, self._otherwise, self._called):
            self._rows, self._otherwise, self._called = rows, otherwise, called
            self.top, self._wholes = 0, {}
            self.redraw()

    def _whole(self, width: int) -> tray.Layout:
        if width not in self._wholes:
            self._wholes[width] = tray.layout(self._rows, width)
        return self._wholes[width]

    def rows_wanted(self, width: int) -> int:
        if (above := self.under) and above.display:
            lines = self._whole(width).lines if self._rows else cells.wrap_all(self._otherwise, width)
            taken = min(above.gutter.height + above.rows_wanted(width), int(self._column * _CUE_SHARE))
            return max(1, min(len(lines), self._column - taken - self.gutter.height - _LOG_ROWS))
        if not self._rows:
            return max(usual_rows(self), len(cells.wrap_all(self._otherwise, width)))
        whole = self._whole(width)
        # On a low screen, the log needs the rows more than the arithmetic does.
        dice = whole.dice[:_DICE_WHEN_LOW] if whole.outcomes and self.screen.has_class("-low") else whole.dice
        wanted = len(whole.outcomes) + len(dice)
        if below := self.makes_room_for:
            wanted = min(wanted, self._column - below.gutter.height - below.rows_wanted(width))
        return max(usual_rows(self), wanted)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._column = container.height
        return super().get_content_height(container, viewport, width)

    def drawing(self, width: int, height: int) -> Drawing:
        if not self._rows:
            return Drawing(cells.wrap_all(self._otherwise, width), cells.titled(self._called))
        whole = self._whole(width)
        shown = whole if len(whole.lines) <= height else tray.layout(self._rows, width, height)
        title = parted([cells.titled(self._called), shown.heading], " · ")
        return Drawing(shown.lines, title, self.whole_roll_hint if shown.abridged else "")
