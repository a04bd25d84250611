"""Seats at a real `srtui run`, which is killed, suspended and taken over."""

import asyncio
import json
import os
import signal
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing, contextmanager
from random import Random

import pytest

from srtui.seats import protocol
from srtui.seats.client import Client
from srtui.table.table import Table
from tests.adventures import entry
from tests.games import fight, harm, text
from tests.journal.test_never_lost import files_limited_to
from tests.seats import PATIENCE, Hosted
from tests.support import SRTUI, Game, hear_ctrl_c, srtui

SEATS = ("ann", "bo", "cy", "di")
MORE = entry("shadowdark", "party", "Cy", 3) + entry("shadowdark", "party", "Di", 2)


class Evening:
    """A saved and shared fight, whose party is invited. Any number of `srtui run` may be started on it."""

    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self.save, self.view, self.started = folder / "a.fight", folder / "view", []
        self.socket = protocol.socket_of(self.view)
        with Hosted(Game(text("shadowdark", MORE), save=self.save), folder) as table:
            self.codes = {each["seat"]: each["code"] for each in table.game.run("invite party")["each"]}

    def start(self):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [*SRTUI, "run", self.save, "--json"]
        self.started.append(subprocess.Popen(command, text=True, preexec_fn=hear_ctrl_c, **pipes))
        assert ask(self.started[-1], "state")["ok"]
        return self.started[-1]

    def join(self, code, commands):
        done = srtui("join", self.view, "--json", stdin=commands, env=os.environ | {"SRTUI_SEAT": code})
        return done.returncode, [json.loads(line) for line in done.stdout.splitlines()], done.stderr

    def __enter__(self):
        return self

    def __exit__(self, *details):
        for process in self.started:
            with process:
                process.kill()


@pytest.fixture
def evening(tmp_path):
    with Evening(tmp_path) as evening:
        yield evening


def ask(process, command):
    print(command, file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def saved(path):
    """What has been played, and what waits."""
    table = Table.read(path)
    entries = [table.journal.entry(number) for number in range(1, table.journal.done)]
    items = table.seating().pending.ledger.items
    table.close()
    return entries, items


@contextmanager
def locked(save):
    with closing(sqlite3.connect(save, timeout=PATIENCE)) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield


def owe_checks(save, count):
    """As the app leaves them when the party throws real dice: each with Advantage, so of two faces."""
    game = Game.__new__(Game)
    game.table = Table.resume(save)
    game.table.journal.remember_rollers("party")
    with Hosted(game, save.parent, real_dice=True) as table:
        for name in SEATS:
            table.seat(name)
        for _ in range(count):
            table.gm("test party str adv=1")


def test_kills_and_takeovers_lose_nothing_acknowledged_and_apply_nothing_twice(evening):
    checks, chance, acknowledged = 10, Random(16), Counter()
    owe_checks(evening.save, checks)

    def script(name):
        """Each message differs from every other, so that one which is lost or doubled shows."""
        for number in range(checks):
            yield f"faces {number + 1}"
            yield f"tell {name} {number}" if number % 2 else f"attack {name} orc mod={number + 1}"
            yield f"faces {20 - SEATS.index(name)}"

    async def play(name, client, allowed):
        for line in script(name):
            await allowed.acquire()
            reply = await client.send_patiently(command=line)
            assert reply["ok"], (name, line, reply)
            acknowledged[name] += 1

    async def harass(allowed):
        process = evening.started[0]
        for fate in ("kill", "take over", "kill", "suspend", "kill"):
            goal = acknowledged.total() + chance.randint(1, 12)
            for _ in range(20):
                allowed.release()
            while acknowledged.total() < goal:
                await asyncio.sleep(0.001)
            await asyncio.sleep(chance.random() / 200)
            if fate == "suspend":
                # Between two writes, or it would hold the save's lock.
                with locked(evening.save):
                    process.send_signal(signal.SIGSTOP)
                    os.waitpid(process.pid, os.WUNTRACED)
            elif fate == "kill":
                process.kill()
            process = await asyncio.to_thread(evening.start)
        for _ in range(3 * checks * len(SEATS)):
            allowed.release()

    async def all_at_once():
        clients = {name: Client(evening.view, evening.codes[name]) for name in SEATS}
        allowed = asyncio.Semaphore(0)
        for client in clients.values():
            await client.open()
        async with asyncio.timeout(2 * PATIENCE):
            await asyncio.gather(harass(allowed), *(play(*each, allowed) for each in clients.items()))
        for client in clients.values():
            assert (client.connected, client.view["you"]["owed"]) == (True, None)
            await client.close()

    evening.start()
    asyncio.run(all_at_once())
    entries, items = saved(evening.save)
    for name in SEATS:
        lines = list(script(name))
        thrown = [each.moves[0].faces for each in entries if each.line.startswith(f"test {name} ")]
        faces = [face for stages in thrown for stage in stages.values() for face in stage]
        assert [f"faces {face}" for face in faces] == [line for line in lines if line.startswith("faces")]
        waiting = [
            ("tell " if item.kind == "line" else "") + item.line for item in items if item.author == name
        ]
        assert waiting == [line for line in lines if not line.startswith("faces")]


def test_the_id_is_saved_with_a_command_that_follows_a_hidden_enemys_turn(host, tmp_path):
    lurker = entry("shadowdark", "enemies", "Lurker", 9, "hidden = true")
    table = host(Game(text("shadowdark", lurker), save=tmp_path / "a.fight"))
    assert table.seat("ann").run("attack ann orc", id="once")["log"]
    again = Table.read(tmp_path / "a.fight")
    assert again.seating().pending.has_counted("ann", "once")
    again.close()


@pytest.mark.parametrize("real_dice", [False, True])
def test_a_full_disk_refuses_and_loses_nothing(host, tmp_path, real_dice):
    table = host(Game(text("shadowdark", orc="ac = 1"), save=tmp_path / "a.fight"), real_dice)
    ann, plainly = table.seat("ann"), fight("shadowdark", orc="ac = 1")
    plainly.run("attack ann orc dice=15,4" if real_dice else "attack ann orc")
    faces = ["faces 15", "faces 4"] if real_dice else []
    for line in ("tell Hello.", "attack ann orc mod=1", "attack ann orc", *faces):
        before = table.game.state, table.game.run("seats"), ann.view
        with files_limited_to(0):
            refused = ann.run(line, id=line)
        assert (refused["code"], str(tmp_path) in refused["error"]) == ("not-saved", False)
        assert (table.game.state, table.game.run("seats"), ann.view) == before
        assert "repeated" not in ann.run(line, id=line)
    assert harm(table.game, "orc") == harm(plainly, "orc") > 0
    assert [len(part) for part in saved(tmp_path / "a.fight")] == [1, 2]


def test_a_run_whose_fight_moves_as_it_waits_lets_the_seats_go_and_exits_cleanly(evening):
    process = evening.start()
    Table.resume(evening.save).close()
    assert "has moved" in process.stderr.readline()
    assert not evening.socket.exists()
    assert ask(process, "next")["code"] == "moved"
    assert (process.wait(PATIENCE), process.stderr.read()) == (1, "")


def test_a_run_that_is_taken_over_leaves_the_new_socket_alone(evening):
    old, _ = evening.start(), evening.start()
    old.stdin.close()
    assert old.wait(PATIENCE) == 0
    assert evening.join(evening.codes["ann"], "next\n")[0] == 0


def test_a_run_that_is_interrupted_as_it_waits_exits_cleanly(evening):
    process = evening.start()
    process.send_signal(signal.SIGINT)
    assert (process.wait(PATIENCE), process.stderr.read().strip()) == (1, "Aborted!")
    assert not evening.socket.exists()


@pytest.mark.parametrize("folder", ["near", "/".join(["a deep földer"] * 12)], ids=["near", "deep"])
def test_join_gives_a_line_for_each_command(tmp_path, folder):
    with Evening(tmp_path / folder) as evening:
        gm = evening.start()
        commands = "attack ann orc\n\n# A comment.\nattack ann orc mod=2\ndamage orc 3\n"
        status, (done, asked, refused), errors = evening.join(evening.codes["ann"].lower(), commands)
        assert (status, errors) == (1, "")
        assert (set(done), done["ok"], done["view"]["you"]["turn"]) == ({"ok", "log", "view"}, True, "now")
        assert "Ann" in done["log"][0]
        assert (asked["waiting"], asked["view"]["you"]["waiting"]) == (True, ["attack Orc, modifier +2"])
        assert (set(refused), refused["code"]) == ({"ok", "error", "code", "view"}, "not-yours")
        assert ask(gm, "grant")["log"]
        gm.stdin.close()
        assert (gm.wait(PATIENCE), gm.stdout.read(), evening.socket.exists()) == (0, "", False)


def test_join_with_a_wrong_code_is_status_1_and_no_code_is_an_argument(evening):
    evening.start()
    status, lines, errors = evening.join("0000-0000-0000", "next\n")
    assert (status, lines, "isn't one of this table's" in errors) == (1, [], True)
    assert srtui("join", evening.view, "--json", evening.codes["ann"]).returncode == 2
