"""A character's spells, specials and items, as its player has them."""

import pytest

from tests.games import every_game
from tests.table.seating.choosing import choices, choose, text

THINGS = """
specials = [
  { name = "Howl", text = "Heard for a mile." },
  { name = "Itch", on = "turn-end", text = "SECRET: it is turning." },
]
items = [{ name = "Ring", text = "SECRET: cursed.", effects = [{ heal = "1" }] }]
"""


def sheet(seat):
    return "\n".join(map(text, seat.you["member"]["stat_block"]))


@every_game
def test_a_player_reads_what_a_special_does_but_no_curse(host, system):
    table = host(system, ann=THINGS, orc='specials = [{ name = "Bite", text = "SECRET: rabid." }]')
    ann = table.seat("ann")
    table.game.run("give bo ring from=ann", "give ann ring from=bo", "use orc bite")
    assert "Heard for a mile." in sheet(ann)
    assert choices(ann.send(action="use"))["Howl"].endswith("Heard for a mile.")
    assert b"SECRET" not in ann.received


@pytest.mark.parametrize(
    ("system", "own"),
    [
        ("shadowdark", 'spells = [{ name = "Ward", text = "AC 14." }]'),
        ("realms", 'feats = { ward = { text = "AC 14." } }'),
    ],
)
def test_a_player_reads_a_spell_or_a_feat(host, system, own):
    ann = host(system, ann=own).seat("ann")
    assert "AC 14." in sheet(ann)
    assert choices(ann.send(action="use"))["Ward"].count("AC 14.") == 1


@every_game
def test_items_that_do_nothing_share_a_row_which_tells_of_no_text(host, system):
    table = host(system, ann='items = [{ name = "Gold", count = 30 }, { name = "Idol", text = "Cursed." }]')
    ann = table.seat("ann")
    # That row is the only one, so it is skipped.
    assert choices(ann.send(action="use")) == {"Gold": "×30", "Idol": "×1"}
    choose(ann, "use", "Gold")
    assert table.game["ann"]["items"] == {"gold": 29, "idol": 1}
    assert "Ann uses Gold (29 left)." in [text(row["why"]) for row in ann.view["tray"]]


def test_using_a_torch_lights_it(host):
    table = host(ann='items = ["Torch"]', bo='items = [{ name = "Torch", count = 5 }]')
    ann = table.seat("ann")
    assert choices(ann.send(action="use"))["Torch"].endswith("light it")
    assert choose(ann, "use", "Torch")["log"] == ["Ann lights a torch (0 spare): 60 minutes."]
    assert table.game.state["torch"] == {"minutes": 60, "paused": False}
    assert [table.game[who]["items"]["torch"] for who in ("ann", "bo")] == [0, 5]
    assert table.game.refuse("use ann torch")["code"] == "no-uses"


def test_a_torch_with_effects_of_its_own_does_those(host):
    game = host(ann='items = [{ name = "Torch", effects = [{ damage = "2" }] }]').game
    game.run("use ann torch orc")
    assert (game["orc"]["health"], game.state["torch"]) == (14, None)
