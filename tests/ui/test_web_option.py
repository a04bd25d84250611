"""`play --web`: the real program, and its gateway on loopback."""

import re
import socket
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from srtui.cli import program
from srtui.ui import launch
from srtui.ui.launch import Web
from tests.support import SRTUI
from tests.terminal import Terminal

_LINK = re.compile(r"http://127\.0\.0\.1:(\d+)/#(\S+)")
USUAL = Web("127.0.0.1", 8420, exactly=False)


@pytest.mark.parametrize(
    ("words", "target", "web"),
    [
        ("ambush", "ambush", None),
        ("--web", None, USUAL),
        ("--web ambush", "ambush", USUAL),
        ("play --web ambush.toml --new", "ambush.toml", USUAL),
        ("ambush --web --new", "ambush", USUAL),
        ("--web 0.0.0.0:9000 ambush", "ambush", Web("0.0.0.0", 9000, True)),
        ("ambush --web 0.0.0.0", "ambush", Web("0.0.0.0", 8420, False)),
        ("ambush --web 9000", "ambush", Web("127.0.0.1", 9000, True)),
        ("ambush --web :0", "ambush", Web("127.0.0.1", 0, False)),
        ("ambush --web [::1]:9000", "ambush", Web("::1", 9000, True)),
        ("ambush --web=den", "ambush", Web("den", 8420, False)),
        ("--web 1:2", "1:2", USUAL),
    ],
)
def test_the_address_is_told_from_the_target(words, target, web, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("1:2").touch()
    wished = []
    monkeypatch.setattr(launch, "play", lambda wishes, ascii_only: wished.append(wishes))
    assert CliRunner().invoke(program, words.split()).exit_code == 0
    assert (wished[0].target, wished[0].web) == (target, web)


@pytest.mark.parametrize("address", ["host:port", ":70000", "http://den:80", "::1"])
def test_a_bad_address_is_refused(address):
    result = CliRunner().invoke(program, ["ambush", "--web", address])
    assert result.exit_code == 2
    assert "Expected HOST:PORT" in result.output


def playing(address="127.0.0.1:0"):
    terminal = Terminal([*SRTUI, *(["--web", address] if address else []), "first-blood"])
    terminal.wait_for("Dice tray")
    return terminal


def link(terminal):
    terminal.send("@a")
    terminal.wait_for("It opens only on this computer")
    port, code = _LINK.search(terminal.text).groups()
    return int(port), code


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until_free(port):
    for _ in range(1200):
        if not listens(port):
            return
        time.sleep(0.05)
    raise AssertionError("the gateway goes on")


def test_the_link_outlasts_a_takeover_and_a_kill_and_the_gateway_ends_with_the_app(own_home):
    with playing() as first:
        port, code = link(first)
        assert listens(port)
        assert (own_home / "data/srtui/views").stat().st_mode & 0o777 == 0o700
        with playing() as second:
            first.wait_for_exit()
            assert link(second) == (port, code)
            second.process.kill()
            wait_until_free(port)
    with playing() as third:
        assert link(third) == (port, code)
        third.send("qQ")
        assert third.wait_for_exit() == 0
        assert f"--web 127.0.0.1:{port}".encode() in third.raw
        assert not listens(port)


def test_resumed_without_web_it_listens_only_at_a_key_and_where_it_did():
    with playing() as first:
        port, code = link(first)
        first.send("qQ")
        first.wait_for_exit()
    with playing("") as second:
        second.wait_for("Phones are off: @ then w")
        second.send("@")
        second.wait_for(f"w lets them in again, at 127.0.0.1:{port}.")
        second.send("qQ")
        second.wait_for_exit()
        assert f"--web 127.0.0.1:{port}".encode() in second.raw
    with playing("") as third:
        third.send("@")
        third.wait_for("Phones are off.")
        assert not third.text.count("http://") and not listens(port)
        third.send("wq")
        assert link(third) == (port, code)
        assert listens(port)


def test_a_port_in_use_is_told_and_the_fight_goes_on():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        terminal = playing(f"127.0.0.1:{port}")
        terminal.wait_for(f"port {port}: Address already in use.")
    with terminal:
        terminal.send(":note it goes on\r")
        terminal.wait_for("it goes on")
        assert link(terminal)[0] == port


def test_the_gateway_follows_the_share(tmp_path):
    with playing() as terminal:
        port, code = link(terminal)
        terminal.send("qSs")
        wait_until_free(port)
        terminal.wait_for("Nothing is being shared.")
        terminal.send(f"S{tmp_path / 'view'}\r")
        assert link(terminal) == (port, code)
        assert (tmp_path / "view.url").read_text() == f"http://127.0.0.1:{port}\n"
