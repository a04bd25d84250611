"""Writing the players' view to its file."""

import json
import os
import stat
from contextlib import ExitStack, suppress
from pathlib import Path

from srtui.disk import draft_beside
from srtui.engine.codec import encode
from srtui.errors import SrtuiError
from srtui.table import claim
from srtui.views.players.view import FORMAT, MARK, PublicView

_START = f'{{"{MARK}":'.encode()


class NotShared(SrtuiError):
    pass


class Publisher:
    def __init__(self, path: Path, mark: int) -> None:
        # Not resolved: a link at the path is replaced, never followed.
        self.path = Path(os.path.expanduser(path)).absolute()
        self._mark, self._last = mark, b""
        self._claim: claim.Claim | None = None
        self.encoded = b""
        """The latest view, whether or not it could be written."""

    def publish(self, view: PublicView) -> None:
        """Replace the file in one step, if the view has changed: a new date would tell of a secret move."""
        data = json.dumps({MARK: FORMAT, **encode(view)}, ensure_ascii=False, separators=(",", ":")).encode()
        self.encoded = data
        if data == self._last and self._has_the_file():
            return
        try:
            self._refuse_other_files()
            self._replace(data)
        except OSError as error:
            raise NotShared(f"The table's view can't be written to {self.path}: {error.strerror}.") from None
        self._last = data

    def withdraw(self) -> None:
        """So that watchers don't take a frozen view for the fight."""
        if self._has_the_file():
            with suppress(OSError):
                self.path.unlink()
        self.close()

    def close(self) -> None:
        """The last view stays, and any fight may replace it."""
        if self._claim:
            self._claim.release()
        self._claim = None

    def _has_the_file(self) -> bool:
        return bool(self._claim and self._claim.is_on(self.path))

    def _replace(self, data: bytes) -> None:
        draft = draft_beside(self.path)
        with ExitStack() as on_failure:
            handle = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
            on_failure.callback(draft.unlink, missing_ok=True)
            new = claim.Claim(handle, self._mark)
            on_failure.callback(new.release)
            # Whoever can enter the folder may watch, whatever the GM's umask.
            os.fchmod(handle, 0o644)
            with open(handle, "wb", closefd=False) as file:
                file.write(data)
            draft.replace(self.path)
            on_failure.pop_all()
        self.close()
        self._claim = new

    def _refuse_other_files(self) -> None:
        """A slip such as `--share party.toml` mustn't cost a file, nor another fight its view."""
        if self.path.is_symlink() or not self.path.exists():
            return
        if ours := claim.held_here(self.path):
            in_use = ours.mark != self._mark
        elif stat.S_ISREG(self.path.lstat().st_mode):
            with open(os.open(self.path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
                if file.read(len(_START)) not in (_START, b""):
                    raise self._not_a_view()
                in_use = claim.held_elsewhere(self.path, file.fileno(), self._mark)
        else:
            raise self._not_a_view()
        if in_use:
            raise NotShared(
                f"Another running fight shares to {self.path}. Quit it, or share to another file."
            )

    def _not_a_view(self) -> NotShared:
        return NotShared(
            f"{self.path} exists and isn't a table's view. Give the path of a new file to share to."
        )
