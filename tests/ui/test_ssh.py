"""A fight through a real SSH server on loopback, cut off and resumed."""

import os
import shlex
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

from tests.support import SRTUI
from tests.terminal import Terminal
from tests.ui.driver import SCENE

SSHD = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")


@pytest.fixture
def ssh(tmp_path):
    """The start of an ssh command that reaches a throwaway server."""
    if not (SSHD and shutil.which("ssh")):
        pytest.skip("there is no sshd here: install openssh-server to run this test")
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {
        "ListenAddress": f"127.0.0.1:{port}",
        "HostKey": tmp_path / "host",
        "AuthorizedKeysFile": tmp_path / "user.pub",
        "PidFile": tmp_path / "pid",
        "DisableForwarding": "yes",
        **dict.fromkeys(("StrictModes", "UsePAM", "PasswordAuthentication"), "no"),
    }
    (tmp_path / "config").write_text("".join(f"{key} {value}\n" for key, value in settings.items()))
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)
    server = subprocess.Popen([SSHD, "-D", "-e", "-f", tmp_path / "config"])
    try:
        while not (tmp_path / "pid").exists():
            assert server.poll() is None
            time.sleep(0.05)
        options = [
            "StrictHostKeyChecking=no",
            f"UserKnownHostsFile={tmp_path / 'known'}",
            "IdentitiesOnly=yes",
        ]
        given = [word for option in options for word in ("-o", option)]
        yield ["ssh", "-tt", "-F", "none", "-i", tmp_path / "user", "-p", port, *given, "127.0.0.1"]
    finally:
        server.terminate()
        server.wait()


def test_a_fight_survives_a_cut_connection(ssh, tmp_path):
    (tmp_path / "mill.toml").write_text(SCENE)
    kept = [
        f"{name}={os.environ.get(name, '')}" for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "PYTHONPATH")
    ]
    play = shlex.join(["env", *kept, "LANG=C.UTF-8", *SRTUI, str(tmp_path / "mill.toml")])
    with Terminal([*ssh, play]) as first:
        first.wait_for("Dice tray")
        first.send(":attack kara raider-1 dice=12,15,11,3,10,11,11,19,9,5,2,1,1\rnd2\ru")
        first.wait_for("Undone: damage raider-1 2")
    with Terminal([*ssh, play]) as second:
        second.wait_for("Resumed")
        second.wait_for("4 boxes (4/16)")
        second.send("U")
        second.wait_for("takes 2 boxes (6/16)")
        second.send("Q")
        assert second.wait_for_exit() == 0
