"""How a character fights when nobody is playing it."""

from collections.abc import Sequence

from srtui.systems.shadowrealms.attack import attack
from srtui.systems.shadowrealms.state import Character, Step


def play_turn(step: Step, who: Character, foes: Sequence[Character]) -> None:
    if who.sheet.attacks:
        attack(step, who, foes[0])
