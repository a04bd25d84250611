"""Which keys count. Those that only modify others don't, and a chord with Alt can only edit a line."""

import math
from functools import partial

from srtui.ui.page import CANCEL, PAUSE, Page

_MODIFIERS = ("shift", "control", "alt", "super", "hyper", "meta")
_NOT_FOR_US = (
    *(f"{side}_{modifier}" for side in ("left", "right") for modifier in _MODIFIERS),
    *("iso_level", "caps_lock", "num_lock", "scroll_lock", "print_screen", "pause", "menu"),
    *("media_", "lower_volume", "raise_volume", "mute_volume"),
)
_BY_WORDS = ("b", "f", "d", "left", "right", "backspace", "delete")
_ALSO_ACTIONS = ("f", "d")
_SAME_WITH_SHIFT = ("enter", "backspace", "escape")
_IGNORED = "Keys ignored: Esc and a key came together, as Alt does. Pause, then type them again."


class Keyboard:
    """`terminal.KeyDecoder` gives Meta to a key that may be either a chord with Alt, or Esc and that key.

    Neither reading is safe for the keys that follow it, so they are ignored up to the next pause.
    """

    def __init__(self) -> None:
        self._ignoring_until = 0.0
        self._last_time = -math.inf
        self._why = ""
        self._editing_words = False

    def press(self, page: Page, name: str, character: str | None, time: float) -> None:
        *held, key = name.split("+")
        if key.startswith(_NOT_FOR_US):
            return
        page.pause, self._last_time = time - self._last_time, time
        if held == ["shift"] and key in _SAME_WITH_SHIFT:
            name = key
        chord, unsure = "alt" in held or "meta" in held, "meta" in held
        self._editing_words = chord and self._edits_words(page, key, unsure)
        if name in CANCEL:
            self._ignoring_until = 0.0
        if time < self._ignoring_until:
            self._ignore(page, time, self._why)
        elif self._editing_words:
            page.press(f"alt+{key}")
        elif unsure:
            if not page.editor:
                page.press("escape")
            self._ignore(page, time, _IGNORED)
        elif not chord:
            page.attempt(partial(page.press, character if character and character.isprintable() else name))
        if page.refused:
            page.refused, self._ignoring_until, self._why = False, time + PAUSE, ""

    def _edits_words(self, page: Page, key: str, unsure: bool) -> bool:
        if not page.editor or key not in _BY_WORDS:
            return False
        # At the end of a line these have nothing to edit, and the GM more likely meant Esc and an action.
        idle = key in _ALSO_ACTIONS and page.editor.cursor_at_end
        return self._editing_words or not (unsure and idle)

    def _ignore(self, page: Page, time: float, why: str) -> None:
        """With no `why`, the page's own refusal stays up."""
        self._ignoring_until, self._why = time + PAUSE, why
        if why:
            page.say(why)
