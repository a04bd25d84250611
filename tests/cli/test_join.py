"""The real `srtui join`, against the real `srtui run`."""

import json
import os
import subprocess

import pytest

from tests.games import text
from tests.support import SRTUI
from tests.terminal import Terminal


@pytest.fixture
def table(tmp_path, monkeypatch):
    """The command that joins, and a function that gives the GM's commands."""
    monkeypatch.delenv("SRTUI_SEAT", raising=False)
    (tmp_path / "fight.toml").write_text(text("shadowdark"))
    run = [*SRTUI, "run", tmp_path / "fight.toml", "--json", "--share", tmp_path / "view"]
    with subprocess.Popen(run, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def gm(command):
            print(command, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())["result"]

        yield [*SRTUI, "join", tmp_path / "view"], gm


def test_the_code_is_asked_for_unseen_and_its_withdrawal_ends_the_screen(table):
    join, gm = table
    code = gm("invite ann")["code"]
    with Terminal(join, (80, 24)) as ann:
        ann.wait_for("Your code")
        ann.send(f"{code}\r")
        ann.wait_for("Your turn")
        ann.send("a\r")
        ann.wait_for("Ann → Orc")
        gm("uninvite ann")
        assert ann.wait_for_exit() == 1
        assert b"withdrawn" in ann.raw and code.encode() not in ann.raw


def test_a_wrong_code_opens_no_screen(table):
    join, gm = table
    gm("invite ann")
    with Terminal(join, env={"SRTUI_SEAT": "nope"}) as ann:
        assert ann.wait_for_exit() == 1
        assert b"That code isn't one of this table's" in ann.raw and b"\x1b" not in ann.raw


def test_json_asks_on_the_terminal_and_not_on_its_input(table):
    join, gm = table
    code = gm("invite ann")["code"]
    with Terminal(["sh", "-c", 'echo next | "$@" --json', "sh", *join]) as ann:
        ann.wait_for("Your code")
        ann.send(f"{code}\r")
        assert ann.wait_for_exit() == 0
        assert b'{"ok": true' in ann.raw


def test_json_with_no_code_and_no_terminal_reads_no_command(table):
    join, _ = table
    commands, feed = os.pipe()
    os.write(feed, b"next\n")
    os.close(feed)
    with open(commands) as unread:
        ended = subprocess.run([*join, "--json"], stdin=unread, capture_output=True, start_new_session=True)
        assert ended.returncode == 1 and b"SRTUI_SEAT" in ended.stderr
        assert unread.read() == "next\n"
