"""Every later srtui must open the fights in `saved/`, which `keep_saves.py` writes."""

import json
import shutil
from contextlib import closing

import pytest

from srtui.cli import record
from srtui.engine.history import standing_moves
from srtui.files import examples, loader
from srtui.journal import database
from srtui.table.table import Table
from srtui.views import log, report
from srtui.views.players.filter import public_view
from tests.journal.keep_saves import ADVENTURE, SAVED, encounter, keep
from tests.scenes import DUEL, whole_state
from tests.support import Game
from tests.test_cases import part


def check(saved, folder):
    expected = json.loads(saved.with_suffix(".json").read_text("utf-8"))
    shutil.copy(saved, folder / "copy.fight")
    with closing(Table.resume(folder / "copy.fight")) as table:
        # A later srtui may report more keys.
        assert part(report.as_json(table.state), expected) == expected
        assert list(table.state.combatants) == list(expected["combatants"])
        assert "## Round 2" in record.markdown(table)
        assert "## Round 2" in record.markdown(table, players=True)
        assert log.tray([event.fact for move in standing_moves(table.journal) for event in move.events])
        assert public_view(table.state, table.journal).log
        # Hundreds of commits would make this slow, and durability is tested elsewhere.
        table.journal._db.execute("PRAGMA synchronous = OFF")
        before, done = whole_state(table), table.journal.done
        for command in ("undo", "redo"):
            for _ in range(done - 1):
                table.run(command)
        assert whole_state(table) == before
        assert table.reply("redo")["ok"]


@pytest.mark.parametrize("saved", sorted(SAVED.glob("*.fight")), ids=lambda path: path.stem)
def test_a_fight_saved_by_an_earlier_srtui_opens_tells_its_log_undoes_and_redoes(saved, tmp_path):
    check(saved, tmp_path)


@pytest.mark.parametrize("saved", sorted(SAVED.glob(f"{ADVENTURE}-*.fight")), ids=lambda path: path.stem)
def test_an_earlier_adventure_keeps_its_scenes_and_its_seats(saved, tmp_path):
    with closing(Table.resume(shutil.copy(saved, tmp_path / "copy.fight"))) as table:
        assert table.state.encounter.name == "threshing-floor"
        assert set(table.seating().pending.ledger.codes) == {"maren", "tobin", "edda", "finch"}
        table.run("scene stubble")
        assert table.state.encounter.name == "stubble"
        assert any(who.status != "up" for who in table.state.side("enemies"))


def test_a_fight_that_is_kept_now_passes_that_check_and_holds_no_path(tmp_path):
    keep(encounter("ambush"), tmp_path / "new.fight", commands=60)
    check(tmp_path / "new.fight", tmp_path)
    with closing(database.connect(tmp_path / "new.fight")) as db:
        rows = [database.unpack(row["data"]) for row in db.execute("SELECT data FROM entries")]
        assert str(examples.folder()) not in repr([rows, tuple(db.execute("SELECT * FROM fight").fetchone())])


def test_keys_that_an_earlier_srtui_lacked_are_no_news_to_reload(tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL)
    scene = loader.load(tmp_path / "duel.toml")
    for entrant in scene.entrants:
        del entrant.block["specials"], entrant.block["items"]
    game = Game(scene)
    game.run("reload")
    assert "no stat block changed" in game.log
