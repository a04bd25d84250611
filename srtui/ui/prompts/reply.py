"""Text to read that is too long for the bar."""

from collections.abc import Callable, Mapping, Sequence

from srtui.text.phrases import Line, Span
from srtui.ui import cells
from srtui.ui.panes import tray
from srtui.ui.panes.pane import Drawing
from srtui.ui.prompts.modal import Modal
from srtui.views.log import TrayRow


class Reply(Modal):
    """Stays until the next key, which then does what it usually does, unless `keys` has a use for it."""

    scrolls = True

    def __init__(
        self,
        title: str,
        lines: Sequence[Line],
        pass_on: Callable[[str], None],
        keys: Mapping[str, tuple[str, Callable[[], None]]] | None = None,
    ) -> None:
        self._title, self._lines, self._pass_on, self._keys = title, lines, pass_on, keys or {}

    def key(self, key: str) -> None:
        self.done = True
        if key in self._keys:
            self._keys[key][1]()
        elif key not in ("enter", "q"):
            self._pass_on(key)

    def bar(self, room: int) -> list[Line]:
        own = [(key, label) for key, (label, _) in self._keys.items()]
        return [cells.key_hints([*own, ("↑↓", "scroll"), ("Enter", "not now" if own else "close")])]

    def _wrapped(self, room: int) -> list[Line]:
        return cells.wrap_all(self._lines, room, 2)

    def drawing(self, width: int, height: int) -> Drawing:
        return Drawing(self._wrapped(width), cells.titled(self._title))


class Recap(Reply):
    """It takes the place of the map and the rosters too, since it wouldn't fit under them."""


class WholeRoll(Reply):
    """The tray's rows with nothing left out."""

    def __init__(self, rows: Sequence[TrayRow], pass_on: Callable[[str], None], *told: Line) -> None:
        super().__init__("The whole roll", told, pass_on)
        self._rows = rows

    def _wrapped(self, room: int) -> list[Line]:
        whole = tray.layout(self._rows, room)
        lines = [*filter(None, [whole.heading]), *whole.lines, *super()._wrapped(room)]
        return lines or [[Span("Nothing has been rolled.", "dim")]]
