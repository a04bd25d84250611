"""Kills, takeovers and failing writes."""

import os
import resource
import signal
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from random import Random

import pytest

from srtui.files.loader import load
from srtui.table.table import Table
from tests import adventures
from tests.scenes import MELEE, any_command, duel, melee, whole_state
from tests.support import SRTUI, encounter

NOBODY = 65534
SCENES = ("gate", "hall", "vault")


def command_number(number, state):
    return any_command(Random(number), state)


def travelling_command(number, state):
    rng = Random(number)
    one, other = rng.choice(state.side("party")).id, rng.choice(list(state.combatants))
    scene = f"scene {rng.choice(SCENES)}"
    return rng.choice([scene, scene, scene, "undo", "undo", "redo", *[f"attack {one} {other}"] * 3])


def play_until_killed(path, command, first, acknowledge):
    try:
        table = Table.resume(path)
        for number in count(first):
            table.reply(command(number, table.state))
            os.write(acknowledge, b".")
    finally:
        os._exit(1)


def position(table):
    journal = table.journal
    put_away = {path: journal.entry(visit.entry) for path, visit in table.state.visits.items()}
    return whole_state(table), journal.done, journal.length, journal.draws, put_away


def survive_kills(path, scene, command, kills, longest):
    """Kill each process within `longest` seconds, and see that the save has what it had acknowledged."""
    rng = Random(3)
    Table.start(scene, 5, path).close()
    # The twin gets the same commands in memory, and is never killed.
    twin, given = Table.start(scene, 5), 0
    for kill in range(kills):
        heard, acknowledge = os.pipe()
        if not (child := os.fork()):
            play_until_killed(path, command, given, acknowledge)
        os.close(acknowledge)
        with open(heard, "rb") as acknowledgements:
            # One kill in five comes while the fight is still being opened.
            acknowledged = acknowledgements.read(1) if kill % 5 else b""
            time.sleep(rng.uniform(0, longest))
            os.kill(child, signal.SIGKILL)
            assert os.WIFSIGNALED(os.waitpid(child, 0)[1])
            acknowledged += acknowledgements.read()
        with closing(Table.read(path)) as saved:
            for _ in acknowledged:
                twin.reply(command(given, twin.state))
                given += 1
            if position(saved) != position(twin):
                # The kill fell between a commit and its acknowledgement.
                twin.reply(command(given, twin.state))
                given += 1
            assert position(saved) == position(twin)
    assert given >= 0.8 * kills
    return twin


@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
def test_no_acknowledged_command_is_lost_in_100_kills_at_random_moments(tmp_path):
    survive_kills(tmp_path / "scene.fight", encounter(MELEE), command_number, 100, 0.008)


@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
@pytest.mark.parametrize("system", ["shadowrealms", "shadowdark"])
def test_no_scene_is_lost_in_kills_while_scenes_change(tmp_path, system):
    path = tmp_path / "tale.fight"
    twin = survive_kills(path, load(adventures.write(tmp_path, system)), travelling_command, 50, 0.04)
    with closing(Table.resume(path)) as saved:
        for name in (*SCENES, *SCENES):
            assert saved.reply(f"scene {name}") == twin.reply(f"scene {name}")
            assert saved.state.encounter.name == name
            assert position(saved) == position(twin)


def test_a_resumed_fight_has_its_undo_and_redo_hidden_flags_and_surges(tmp_path):
    game = melee(save=tmp_path / "a.fight")
    game.run("hide boss", "damage kara 4", "next", "undo")
    game.table = Table.resume(tmp_path / "a.fight")
    assert (game["boss"]["hidden"], game["kara"]["surge"]) == (True, True)
    game.run("redo")
    assert game.state["active"] == "kara"
    game.run("undo", "undo", "undo")
    assert (game["boss"]["hidden"], game["kara"]["damage"]) == (False, 0)


@pytest.mark.parametrize("command", ["damage kara 1", "undo", "state", "damage zed 1"])
def test_a_new_process_takes_over_at_once_and_the_old_one_can_do_nothing(tmp_path, command):
    old = duel(save=tmp_path / "a.fight")
    old.run("damage kara 2")
    new = Table.resume(tmp_path / "a.fight")
    assert old.table.journal.has_moved()
    assert old.refuse(command)["code"] == "moved"
    assert new.reply("damage kara 5")["state"]["combatants"]["kara"]["damage"] == 7


def test_a_takeover_in_the_middle_of_a_command_stops_its_write(tmp_path, monkeypatch):
    old = duel(save=tmp_path / "a.fight")
    Table.resume(tmp_path / "a.fight")
    monkeypatch.setattr(old.table.journal, "has_moved", lambda: False)
    assert old.refuse("damage kara 1")["code"] == "moved"


def test_the_old_process_says_that_the_fight_has_moved_and_exits(tmp_path):
    duel(save=tmp_path / "a.fight").table.close()
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*SRTUI, "run", tmp_path / "a.fight"], text=True, **pipes) as old:
        assert "Kara has the turn" in old.stdout.readline()
        Table.resume(tmp_path / "a.fight").close()
        print("next", file=old.stdin, flush=True)
        assert old.wait(60) == 1
        assert "has moved" in old.stderr.read()


def test_reading_a_fight_does_not_take_it_over(tmp_path):
    game = duel(save=tmp_path / "a.fight")
    Table.read(tmp_path / "a.fight").close()
    game.run("next")
    assert game.state["active"] == "raider"


@contextmanager
def files_limited_to(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("room", [0, 0.5, 1])
def test_with_no_room_a_command_is_refused_and_play_goes_on_once_there_is(tmp_path, room):
    path = tmp_path / "a.fight"
    game = duel(save=path)
    game.run("damage kara 2", "next", "undo")
    before, large = position(game.table), f"note {Random(1).randbytes(4900).hex()}"
    with files_limited_to(int(path.stat().st_size * room)):
        reply = game.table.reply(large)
    assert (reply["code"], "full" in reply["error"]) == ("not-saved", True)
    assert position(game.table) == position(Table.read(path)) == before
    game.run("redo", large)
    assert position(Table.read(path)) == position(game.table)


def test_a_roll_that_could_not_be_saved_has_not_moved_the_dice_on(tmp_path):
    game = duel(save=tmp_path / "a.fight")
    with files_limited_to(0):
        reply = game.table.reply("attack kara raider")
    assert not reply["ok"]
    assert game.run("attack kara raider") == duel().run("attack kara raider")


@contextmanager
def an_ordinary_users_fight():
    """Permissions don't bind root, who therefore plays this fight as another user."""
    root = os.geteuid() == 0
    with tempfile.TemporaryDirectory() as folder:
        game = duel(save=Path(folder, "a.fight"))
        if root:
            for path in (folder, game.table.journal.path):
                os.chown(path, NOBODY, -1)
            os.seteuid(NOBODY)
        try:
            yield game, game.table.journal.path
        finally:
            if root:
                os.seteuid(0)


@pytest.mark.parametrize("locked", ["folder", "file"])
def test_a_read_only_fight_opens_refuses_commands_and_goes_on_when_it_may(locked):
    with an_ordinary_users_fight() as (game, path):
        game.run("damage kara 2")
        target = path.parent if locked == "folder" else path
        target.chmod(0o500)
        game.table = Table.resume(path)
        reply = game.refuse("damage kara 1")
        assert (reply["code"], "read-only" in reply["error"]) == ("not-saved", True)
        target.chmod(0o700)
        game.run("damage kara 3")
        assert Table.read(path).state.combatants["kara"].damage == 5


def test_a_command_is_refused_when_the_file_has_been_deleted(tmp_path):
    game = duel(save=tmp_path / "a.fight")
    (tmp_path / "a.fight").unlink()
    assert "moved or deleted" in game.refuse("next")["error"]


def test_damage_far_back_stops_only_the_undo_that_reaches_it(tmp_path):
    game = duel(save=tmp_path / "a.fight")
    game.run("damage kara 1")
    with closing(sqlite3.connect(tmp_path / "a.fight")) as db, db:
        db.execute("UPDATE entries SET data = x'00' WHERE number = 1")
    assert game.refuse("undo")["code"] == "bad-save"
    game.run("next", "undo")
