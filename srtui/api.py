"""The public Python API. It speaks the command language and the JSON of `srtui run`."""

import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from srtui.errors import SrtuiError

if TYPE_CHECKING:
    from srtui.table.table import Table


class Fight:
    """An open fight, from `load`."""

    def __init__(self, table: "Table") -> None:
        self._table, self._closed = table, False

    def run(self, command: str) -> dict[str, Any]:
        """Carry out one command, and return what `srtui run --json` would print for it."""
        if self._closed:
            raise SrtuiError("This fight has been closed. Load it again to go on.")
        return self._table.reply(command)

    @property
    def state(self) -> dict[str, Any]:
        """A copy of where things stand, as in a reply's `state`."""
        from srtui.views import report

        return report.as_json(self._table.state)

    def close(self) -> None:
        self._closed = True
        self._table.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()


def load(
    target: str | os.PathLike[str], *, seed: int | None = None, save: str | os.PathLike[str] | None = None
) -> Fight:
    """Open an encounter, a saved fight or a bundled example. Raises `SrtuiError` if it can't be played."""
    # Imported late, so that the command line pays only for what it uses.
    from srtui.table import opening

    table = opening.for_running(os.fspath(target), seed, Path(save) if save else None)
    opening.take_up_party(table)
    if problem := table.share_again():
        warnings.warn(problem, stacklevel=2)
    return Fight(table)
