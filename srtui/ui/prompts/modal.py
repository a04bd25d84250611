"""What all prompts have in common, and the pane in which they show."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from srtui.text.phrases import Line
from srtui.ui.panes.board import Cursor
from srtui.ui.panes.pane import Drawing, Pane
from srtui.ui.panes.rolled import usual_rows


class Modal(ABC):
    """Takes every key until it sets `done`, or the GM cancels it."""

    done = False
    caption: str | None = None
    """Stands before the line that is typed. None while nothing is."""
    placeholder = ""
    uses_main = True
    """Whether it has the tray's place. If not, it has only the bar."""
    scrolls = False
    """Whether the keys that scroll are for its pane."""
    words_begun: Sequence[str] = ()
    """Once a letter has answered it, the rest of each word that starts so: the user may go on typing."""

    @abstractmethod
    def key(self, key: str) -> None: ...

    @abstractmethod
    def bar(self, room: int) -> list[Line]:
        """The bottom lines of the screen, above any that is typed."""

    def rows_wanted(self, width: int) -> int:
        return len(self.drawing(width, 1000).lines)

    def drawing(self, width: int, height: int) -> Drawing:
        return Drawing(())

    def clicked(self, y: int) -> None:
        return

    def wheeled(self, by: int) -> None:
        return

    def cursor(self) -> Cursor | None:
        return None

    def edited(self) -> None:
        """The typed line has changed."""
        return

    def cancel(self) -> None:
        self.done = True


class PromptPane(Pane):
    def __init__(self, id: str) -> None:
        super().__init__(id, "framed -live")
        self._modal: Modal | None = None
        self.display = False

    def show(self, modal: Modal | None) -> None:
        if self._modal and modal is not self._modal:
            self.top = 0
        if modal or self._modal:
            self._modal, self.display = modal, bool(modal)
            self.redraw()

    def rows_wanted(self, width: int) -> int:
        return max(usual_rows(self), self._modal.rows_wanted(width)) if self._modal else 0

    def drawing(self, width: int, height: int) -> Drawing:
        return self._modal.drawing(width, height) if self._modal else Drawing(())

    def clicked(self, x: int, y: int) -> None:
        if self._modal and not self._modal.done:
            self._modal.clicked(y)

    def wheeled(self, by: int) -> None:
        if self._modal and self._modal.scrolls:
            super().wheeled(by)
        elif self._modal and not self._modal.done:
            self._modal.wheeled(by)
