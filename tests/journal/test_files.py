"""Saved files: privacy, files that mustn't be touched, and finding a fight again."""

import os
import sqlite3
import stat
import zlib
from contextlib import closing
from random import Random

import pytest

from srtui.errors import SrtuiError
from srtui.journal import database, shelf
from srtui.table import opening
from srtui.table.table import Table
from tests.scenes import DUEL, duel, whole_state
from tests.support import srtui


@pytest.fixture
def scene(tmp_path):
    (tmp_path / "duel.toml").write_text(f'title = "The Duel"\n{DUEL}')
    return str(tmp_path / "duel.toml")


@pytest.fixture
def saved(tmp_path):
    game = duel(save=tmp_path / "a.fight")
    game.run("attack kara raider", "next")
    game.table.close()
    return tmp_path / "a.fight"


def execute(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


def foreign(path):
    path.unlink()
    execute(path, "CREATE TABLE recipes (name)")


LATER_FIELD = zlib.compress(b'{"fight": {"weather": "rain"}, "combatants": []}')
SPOILERS = {
    "empty": (lambda path: path.write_bytes(b""), "isn't a saved"),
    "text": (lambda path: path.write_text("shopping list"), "isn't a saved"),
    "another program's": (foreign, "isn't a saved"),
    "newer": (lambda path: execute(path, f"PRAGMA user_version = {database.FORMAT + 1}"), "newer srtui"),
    "a field that it lacks": (
        lambda path: execute(path, f"REPLACE INTO snapshots VALUES (0, x'{LATER_FIELD.hex()}')"),
        "newer srtui",
    ),
    "another game's": (lambda path: execute(path, "UPDATE fight SET system = 'chess'"), "doesn't have"),
    "cut short": (lambda path: os.truncate(path, 5000), "damaged"),
    "a table gone": (lambda path: execute(path, "DROP TABLE entries"), "damaged"),
    "no head": (lambda path: execute(path, "DELETE FROM fight"), "damaged"),
    "no commands": (lambda path: execute(path, "UPDATE fight SET done = 0"), "damaged"),
    "an entry gone": (lambda path: execute(path, "DELETE FROM entries WHERE number = 1"), "damaged"),
    "an entry garbled": (lambda path: execute(path, "UPDATE entries SET data = x'7801ff'"), "damaged"),
}


@pytest.mark.parametrize("how", SPOILERS)
def test_a_damaged_foreign_or_newer_file_gets_a_message_and_is_left_untouched(saved, how):
    spoil, message = SPOILERS[how]
    spoil(saved)
    before = saved.read_bytes(), saved.stat().st_mtime_ns
    with pytest.raises(SrtuiError, match=message):
        opening.for_playing(str(saved))
    assert (saved.read_bytes(), saved.stat().st_mtime_ns) == before
    assert list(saved.parent.iterdir()) == [saved]


def test_garbled_bytes_give_a_message_or_the_right_state_and_never_a_traceback(saved):
    whole, rng, refused = saved.read_bytes(), Random(1), 0
    right = whole_state(Table.read(saved))
    used = [at for at, byte in enumerate(whole) if byte]
    for _ in range(200):
        garbled = bytearray(whole)
        garbled[rng.choice(used)] ^= 1 << rng.randrange(8)
        saved.write_bytes(garbled)
        assert shelf.describe(saved).when
        try:
            with closing(Table.read(saved)) as table:
                assert whole_state(table) == right
        except SrtuiError:
            refused += 1
        assert saved.read_bytes() == garbled
    assert refused > 100


@pytest.mark.parametrize("name", ["gone.fight", "x" * 300 + ".fight", "~no-such-user/a.fight"])
def test_a_fight_that_is_not_there_gets_a_message(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SrtuiError, match=r"no saved fight|can't be read"):
        opening.for_playing(name)


def test_save_never_overwrites_and_leaves_nothing_behind(scene, tmp_path):
    (tmp_path / "notes").write_text("mine")
    (tmp_path / "link").symlink_to(tmp_path / "nowhere")
    before = sorted(tmp_path.iterdir())
    for name in ("notes", "link", "."):
        with pytest.raises(SrtuiError, match="never saves over"):
            opening.for_playing(scene, save=tmp_path / name)
    assert (sorted(tmp_path.iterdir()), (tmp_path / "notes").read_text()) == (before, "mine")


def test_saves_are_private_whatever_the_umask(scene):
    umask = os.umask(0)
    try:
        path = opening.for_playing(scene).journal.path
    finally:
        os.umask(umask)
    modes = [stat.S_IMODE(each.stat().st_mode) for each in (path, path.parent, path.parent.parent)]
    assert modes == [0o600, 0o700, 0o700]


@pytest.mark.parametrize("change", [os.remove, lambda path: os.truncate(path, 30)])
def test_play_goes_back_into_the_unfinished_fight_even_if_its_file_has_changed_or_gone(scene, change):
    opening.for_playing(scene).run("damage kara 3")
    change(scene)
    table = opening.for_playing(scene)
    assert (table.resumed, table.state.combatants["kara"].damage) == (True, 3)
    assert table.reply("add raider")["ok"]
    assert table.reply("attack kara raider-2")["ok"]


def test_new_starts_another_fight_and_keeps_the_old_one(scene):
    old = opening.for_playing(scene)
    old.run("damage kara 3")
    new = opening.for_playing(scene, new=True)
    assert (new.resumed, new.state.combatants["kara"].damage) == (False, 0)
    assert opening.for_playing(scene).journal.path == new.journal.path
    assert opening.for_playing(old.journal.path.name).state.combatants["kara"].damage == 3


def test_an_ended_fight_is_not_resumed_unless_the_end_is_undone(scene):
    first = opening.for_playing(scene)
    first.run("end")
    assert not opening.for_playing(scene).resumed
    first.run("undo")
    assert opening.for_playing(scene).journal.path == first.journal.path


def test_a_damaged_fight_is_never_replaced_by_a_new_one_without_a_word(scene):
    table = opening.for_playing(scene)
    table.close()
    os.truncate(table.journal.path, 5000)
    with pytest.raises(SrtuiError, match=r"(?s)damaged.*--new"):
        opening.for_playing(scene)
    new = opening.for_playing(scene, new=True)
    assert opening.for_playing(scene).journal.path == new.journal.path


def test_fights_lists_every_save_the_latest_first(scene, tmp_path):
    opening.for_playing(scene).run("end")
    opening.for_playing(scene, save=tmp_path / "elsewhere.fight").run("turn kara")
    (shelf.folder() / "junk.fight").write_text("junk")
    os.utime(shelf.folder() / "junk.fight", (1, 1))
    done = srtui("fights")
    about = done.stdout.splitlines()[::2]
    assert (done.returncode, len(about)) == (0, 3)
    assert about[0].endswith("round 1   The Duel")
    assert about[1].endswith("ended     The Duel")
    assert "junk.fight isn't a saved" in about[2]
