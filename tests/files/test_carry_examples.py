"""Carrying on, in every game and with whatever each of them carries."""

from pathlib import Path

import pytest

from srtui.files import carry, examples
from srtui.files.loader import load
from tests.support import Game


def carried(game):
    state = game.table.state
    return {who.id: state.system.carried(state, who) for who in state.side("party")}


@pytest.mark.parametrize("name", [name for name in examples.files() if name != "bestiary"])
def test_an_examples_party_starts_the_next_fight_as_it_ended_the_last(cli, name):
    cli("new", "mine", "--from", name)
    (copy,) = Path().rglob("mine.toml")
    game = Game(load(copy))
    for who in carried(game):
        game.run(f"damage {who} 2", f"condition {who} cursed")
    carry.plan(game.table.state).write()
    assert carried(Game(load(copy))) == carried(game)
    assert not carry.plan(game.table.state).writes
