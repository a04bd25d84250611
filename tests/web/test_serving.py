"""`srtui serve`, and the address that it gives."""

import re
import subprocess
import sys
import zipfile
from http.client import HTTPConnection
from pathlib import Path

import pytest
from click.testing import CliRunner

from srtui.cli import program
from srtui.web import site
from tests.web.hosting import served

ROOT = Path(__file__).parents[2]


def status_at(address):
    connection = HTTPConnection(address.removeprefix("http://"), timeout=60)
    connection.request("GET", "/")
    return connection.getresponse().status


def test_it_starts_with_no_gm_and_ends_with_the_process_that_started_it(tmp_path):
    precious, posted = tmp_path / "precious", tmp_path / "view.url"
    precious.write_text("mine")
    posted.symlink_to(precious)
    with served(tmp_path / "view") as process:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+", process.address)
        assert status_at(process.address) == 200
        assert posted.read_text() == f"{process.address}\n"
        assert process.communicate(timeout=60) == ("", "")
    assert process.returncode == 0
    assert precious.read_text() == "mine"
    assert not posted.exists()


def test_started_by_hand_it_outlasts_its_input_and_needs_no_folder(tmp_path):
    with served(tmp_path / "none" / "view", "--port", "0", "--url", "https://example.org/table/") as process:
        process.stdin.close()
        assert process.address == "https://example.org/table"
        assert status_at(process.stdout.readline().split()[-1]) == 200
    assert process.returncode == 0


@pytest.mark.parametrize("url", ["example.org", "ftp://example.org", "https://example.org/#a", "https://a:b"])
def test_a_bad_url_is_refused(tmp_path, url):
    result = CliRunner().invoke(program, ["serve", str(tmp_path / "view"), "--url", url])
    assert result.exit_code == 1
    assert "Expected --url" in result.stderr


def test_a_port_in_use_is_named(tmp_path):
    with site.listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(program, ["serve", str(tmp_path / "view"), "--port", str(port)])
    assert result.exit_code == 1
    assert f"port {port}: Address already in use" in result.stderr


def test_on_every_interface_it_gives_the_wifis_address_and_answers_to_its_own(monkeypatch):
    monkeypatch.setattr(site, "_own_addresses", lambda: ["172.17.0.1", "192.168.1.20"])
    everywhere = site.Site("0.0.0.0", site.address_of("0.0.0.0", "0.0.0.0", 8420))
    assert everywhere.address == "http://192.168.1.20:8420"
    assert everywhere.answers_to("172.17.0.1:8420", reached_at="172.17.0.1")
    assert not everywhere.answers_to("other.test:8420", reached_at="192.168.1.20")
    assert not everywhere.answers_to("localhost:8420", reached_at="192.168.1.20")
    assert site.address_of("::1", "::1", 8420) == "http://[::1]:8420"


def test_the_wheel_has_the_page(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    page = {str(file.relative_to(ROOT)) for file in (ROOT / "srtui/web/page").iterdir()}
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {"srtui/web/page/index.html", *page} <= set(wheel.namelist())
