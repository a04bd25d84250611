"""Where each evening of an adventure began, so that a recap reads no further back than it must."""

import time
from contextlib import suppress

from srtui.errors import Refusal
from srtui.journal.journal import Journal
from srtui.table.table import Table

BREAK_SECONDS = 4 * 60 * 60
_LEAST_COMMANDS = 10
"""Fewer count with the sitting before, or a note made in midweek would be all of the next recap."""
_KEY = "sittings"


def sit_down(table: Table) -> bool:
    """Whether an adventure is being taken up after a break. If so, a sitting begins here."""
    journal = table.journal
    if not table.state.has_scenes or time.time() - journal.last_played <= BREAK_SECONDS:
        return False
    starts = [start for start in journal.kept(_KEY) or () if start <= journal.done - _LEAST_COMMANDS]
    # If this can't be saved, the next recap just covers two sittings.
    with suppress(Refusal):
        journal.keep(_KEY, [max(starts, default=0), journal.done])
    return True


def last_began(journal: Journal) -> int:
    """The first entry of the sitting before this one; of this one, if it is the first."""
    starts: list[int] = journal.kept(_KEY) or [0]
    return starts[0] if starts[0] < journal.done else 0
