"""An amount of nothing is never told as the opposite of what was asked for."""

import pytest

from tests.games import every_game, fight
from tests.onlookers import players


@pytest.mark.parametrize(
    ("system", "command", "told"),
    [
        ("shadowrealms", "fatigue ann 0", "Ann's Fatigue is unchanged (0/16)."),
        ("shadowrealms", "fatigue ann 1d2-5", "Ann's Fatigue is unchanged (0/16)."),
        ("shadowrealms", "rest ann 2", "Ann's Fatigue is unchanged (0/16)."),
        ("realms", "ap ann 0", "Ann's Action Points are unchanged: 4 left."),
        ("realms", "ap ann -1", "Ann's Action Points are unchanged: 4 left."),
    ],
)
def test_a_track_that_does_not_move(system, command, told):
    game = fight(system)
    game.run(command)
    assert game.log.endswith(told)


@every_game
@pytest.mark.parametrize("points", [0, -3])
def test_experience_that_does_not_move(system, points):
    game = fight(system)
    game.run(f"xp ann {points}", f"xp orc {points}")
    assert "Ann's experience is unchanged (0)." in game.log
    assert "Orc's experience" not in players(game)
