"""A seat's keys. They wait in order for the host's answers, and none reaches a roll by accident."""

from collections import deque
from typing import TYPE_CHECKING, NamedTuple

from srtui.ui import typing
from srtui.ui.page import CANCEL
from srtui.ui.prompts.prompting import REST_IGNORED
from srtui.ui.prompts.reply import WholeRoll
from srtui.ui.seat.prompts import OwedRoll

if TYPE_CHECKING:
    from srtui.ui.seat.screen import SeatScreen

_TOO_SOON = "That key came too soon to be for this roll. Pause, then roll."


class Typed(NamedTuple):
    text: str
    """A key, or what was pasted."""
    pasted: bool
    starts_burst: bool
    roll_shown: OwedRoll | None


class Keys:
    def __init__(self, screen: "SeatScreen") -> None:
        self._screen, self._ahead = screen, deque[Typed]()
        self._skipping = False
        self._only_dice = True
        """Whether this burst has been for nothing else."""

    def take(self, typed: Typed) -> None:
        screen = self._screen
        # These mustn't wait for a GM who may never answer.
        if typed.text == "ctrl+q" or (typed.text == "ctrl+c" and screen.acting.awaited):
            screen.farewell = ""
        elif screen.acting.awaited and not screen.connected:
            if screen.modal and typed.text == "escape":
                screen.modal.cancel()
            elif not screen.modal and not typed.pasted:
                screen.look(typed.text)
        else:
            self._ahead.append(typed)

    def skip_burst(self) -> None:
        """What was typed next was meant for a prompt that hasn't come."""
        self._ahead.clear()
        self._skipping = True

    def play_next(self) -> bool:
        """Whether there was one."""
        if not self._ahead:
            return False
        typed = self._ahead.popleft()
        if typed.starts_burst or typed.text in CANCEL:
            self._skipping, self._only_dice, self._screen.prompting.words_begun = False, True, ()
        if not self._skipping:
            self._screen.notice = []
            self._play(typed)
        return True

    def _play(self, typed: Typed) -> None:
        screen, key = self._screen, typed.text
        modal, roll = screen.modal, screen.roll
        if not modal and roll and (roll.owed.takes_faces if typed.pasted else roll.takes(key)):
            self._for_roll(roll, typed)
            return
        self._only_dice = False
        if typed.pasted:
            self._paste(key)
        elif not modal:
            self._press(key)
        else:
            screen.prompting.press(modal, key)

    def _for_roll(self, roll: OwedRoll, typed: Typed) -> None:
        if typed.text in CANCEL:
            self._screen.line.start()
        elif typed.roll_shown is not roll or not self._only_dice:
            self._screen.say(_TOO_SOON)
            self.skip_burst()
        elif typed.pasted:
            typing.insert(self._screen.line, typed.text)
        else:
            roll.key(typed.text)

    def _paste(self, text: str) -> None:
        screen = self._screen
        if not screen.modal and screen.you:
            screen.acting.command_line()
        screen.prompting.paste(screen.modal, text)

    def _press(self, key: str) -> None:
        screen, you = self._screen, self._screen.you
        if screen.prompting.goes_on_with_a_word(key):
            screen.say(REST_IGNORED)
        elif not you:
            screen.look(key)
        elif action := next((action for action in you.actions if action.key == key), None):
            screen.acting.begin(action.id)
        elif key == ":":
            screen.acting.command_line()
        elif key == "p":
            screen.acting.private_line()
        elif key == "g":
            screen.modal = WholeRoll(screen.picture.tray, self._press)
        elif key == "escape":
            screen.back_to_character()
        elif not screen.look(key) and len(key) == 1:
            screen.refuse(f"{key} does nothing just now. What you can do is listed below.")
