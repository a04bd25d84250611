"""A command costs the same however far back the last roll or public line is."""

from itertools import islice
from random import Random

import pytest

from srtui.engine.history import moves_with, standing_moves
from srtui.ui.gm import picture
from srtui.views import log
from srtui.views.players import reading
from srtui.views.players.filter import public_view
from tests.scenes import any_command, duel, melee

STRETCHES = {
    "public, with no roll": ([], "damage kara 1", "heal kara 1"),
    "private": ([], "note one", "note two"),
    "secret rolls, amended": ([], "test kara might secret=yes", "amend mod=1"),
    "in a hidden turn": (["hide raider", "next"], "note one", "note two"),
}


@pytest.mark.parametrize("stretch", STRETCHES)
def test_no_more_entries_are_read_after_a_longer_stretch(stretch, tmp_path, monkeypatch):
    opening, *pair = STRETCHES[stretch]
    game, reads = duel(), []
    game.run("test kara might", *opening)
    game.table.share(tmp_path / "view")
    entry = game.table.journal.entry
    monkeypatch.setattr(game.table.journal, "entry", lambda number: reads.append(number) or entry(number))

    def cost():
        game.run(*pair * 55)
        picture.picture(game.table, {})
        reads.clear()
        game.run(*pair)
        assert picture.picture(game.table, {}).tray
        return len(reads)

    assert cost() == cost()
    assert reading.read(tmp_path / "view").tray


@pytest.mark.parametrize("seed", range(3))
def test_the_shortcuts_find_what_a_whole_walk_does_through_undo_and_amendments(seed, tmp_path):
    game, rng = melee(), Random(seed)
    table = game.table
    table.share(tmp_path / "view")
    for _ in range(120):
        table.reply(
            rng.choice(["undo", "redo", "amend mod=1", "note x", *[any_command(rng, table.state)] * 5])
        )
        found = filter(log.has_tray, moves_with(table.journal, log.has_tray))
        assert list(islice(found, 5)) == list(islice(filter(log.has_tray, standing_moves(table.journal)), 5))
        kept, table.journal.shortcuts = table.journal.shortcuts, {}
        assert reading.read(tmp_path / "view") == public_view(table.state, table.journal)
        table.journal.shortcuts = kept
