"""`set` refuses to count as spent a thing that the combatant doesn't have."""

import pytest

from tests.games import every_game, fight

HOWL = 'specials = [{ name = "Howl", uses = 2 }, { name = "Leer" }]'


@every_game
def test_only_what_has_uses_can_have_spent_them(system):
    game = fight(system, orc=HOWL, bo='items = [{ name = "Wand", uses = 3 }]')
    for words in ("uses_spent.nope 1", "uses_spent.leer 1", 'uses_spent "{nope = 1}"'):
        assert "has no special with uses called" in game.refuse(f"set orc {words}")["error"]
    game.run("set orc uses_spent.howl 1", "give orc wand from=bo", "set orc uses_spent.wand 1")
    assert game["orc"]["uses"] == {"howl": 1, "wand": 2}


@pytest.mark.parametrize(
    ("system", "own", "wrong", "right"),
    [
        (
            "realms",
            "feats = { second-wind = { uses = 2 } }",
            "feats_used.second 1",
            "feats_used.second-wind 1",
        ),
        ("shadowdark", 'spells = [{ name = "Ward" }]', "lost_spells wart", "lost_spells ward"),
        ("shadowdark", 'spells = [{ name = "Ward" }]', "penance wart", "penance ward"),
        ("paths-to-eternity", 'bonds = ["Bo"]', "invoked orc", "invoked bo"),
    ],
)
def test_a_games_own_spent_things_must_exist(system, own, wrong, right):
    game = fight(system, ann=own)
    before = game["ann"]
    assert game.refuse(f"set ann {wrong}")["code"] == "unknown-key"
    game.run(f"set ann {right}")
    assert game["ann"] != before
