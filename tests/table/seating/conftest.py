import pytest

from tests.games import fight
from tests.seats import Hosted


@pytest.fixture
def unhurried(monkeypatch):
    monkeypatch.setattr("srtui.seats.protocol.A_SECOND", 100_000)


@pytest.fixture
def host(tmp_path_factory):
    """Shares a `Game`, or else the usual fight of a game by its name."""
    opened = []

    def host(game="shadowdark", real_dice=False, **own):
        game = fight(game, **own) if isinstance(game, str) else game
        opened.append(Hosted(game, tmp_path_factory.mktemp("share"), real_dice))
        return opened[-1]

    yield host
    for each in opened:
        each.close()
