"""The rest of a live fight, as a few lines for the dice tray."""

from functools import partial

from srtui.engine.state import AnyState
from srtui.errors import SrtuiError
from srtui.simulate import forecaster
from srtui.simulate.background import Background
from srtui.simulate.setup import Setup
from srtui.text.phrases import Line, Span


class Forecast:
    """Takes the state as it is now. Later changes to the fight don't reach it, and it makes none."""

    def __init__(self, state: AnyState) -> None:
        self._answers = Background(partial(forecaster.answer, Setup.from_state(state)))

    def wait(self) -> list[Line] | None:
        """Blocks until there is an answer; None if it was cancelled."""
        try:
            answers = list(self._answers)
        except SrtuiError as error:
            return [[Span(str(error), "warn")]]
        return None if self._answers.cancelled else answers[-1]

    def cancel(self) -> None:
        self._answers.cancel()
