import pytest

from tests.games import fight
from tests.seats import Hosted
from tests.ui.seat.player import Player


@pytest.fixture
def seat(tmp_path_factory):
    """Takes a seat at a `Game`, or else at the usual fight of a game by its name."""
    players = []

    def seat(game="shadowdark", who="ann", real_dice=False, size=(80, 24), **options):
        game = fight(game) if isinstance(game, str) else game
        hosted = Hosted(game, tmp_path_factory.mktemp("share"), real_dice)
        players.append(Player(hosted, who, size=size, **options))
        return players[-1]

    yield seat
    for player in players:
        player.leave()
        player.hosted.close()
