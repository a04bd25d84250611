"""A seat's screens, as text. After a change that is meant: `make snapshots`, and read the difference."""

import pytest

from tests.support import Game
from tests.ui.test_snapshots import ATTACK, FIREBALL, WRECK, compare

SCREENS = {
    "seat-turn": lambda seat: seat(Game(WRECK), "maelis").gm(FIREBALL[1:]),
    "seat-targets": lambda seat: seat(Game(WRECK), "kara").gm("next").play("a+"),
    "seat-roll": lambda seat: seat(Game(WRECK), "maelis", True).gm(ATTACK[1:], "test maelis might"),
}


@pytest.mark.parametrize("name", SCREENS)
def test_a_seat_looks_as_it_did(name, seat):
    compare(SCREENS[name](seat), name)


@pytest.mark.parametrize("theme", ["mono", "ansi"])
def test_the_turn_and_a_roll_stand_out_in_plain_ascii(seat, theme):
    ann = seat(theme=theme, ascii_only=True).gm("test ann strength dc=12")
    reversed_ = "".join(
        part.text for strip in ann.strips for part in strip if part.style and part.style.reverse
    )
    assert ann.text.isascii() and "Your turn" in reversed_ and "Roll 1d20" in reversed_
