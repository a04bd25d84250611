"""The table: codes, links and their QR codes."""

import os
import shutil
import subprocess

import pytest

from srtui.ui import theme
from srtui.ui.config import Config
from srtui.ui.gm.gateway import posted_address
from srtui.ui.gm.table_screen import TableScreen
from tests.ui.driver import gm
from tests.ui.seated import TWO, Seated

ADDRESS = "http://192.168.100.120:8420"


@pytest.fixture
def table(tmp_path):
    table = Seated(tmp_path)
    yield table
    table.close()


def post(view, address=ADDRESS):
    file = view.with_name("view.url")
    file.write_text(f"{address}\n")
    file.chmod(0o644)
    return file


def test_it_shares_first_if_nothing_is_shared(tmp_path):
    screen = gm(TWO, (80, 24)).press("@")
    assert "Share the players' view to" in screen.text
    screen.press(str(tmp_path / "view"), "enter")
    assert isinstance(screen.app.page, TableScreen)
    assert screen.text.count("not invited") == 3
    screen.page.close()


def test_a_share_that_fails_says_why_and_opens_nothing(tmp_path):
    screen = gm(TWO).press("@", str(tmp_path / "no" / "view"), "enter")
    assert "can't be written" in screen.text
    assert screen.app.page is screen.page


def test_keys_invite_one_or_all_and_withdraw(table):
    table.press("@", "down", "enter")
    assert list(table.ledger.codes) == ["wren"]
    assert f"{table.ledger.codes['wren']} not here" in table.text
    assert "srtui join" in table.text
    table.connect(table.ledger.codes["wren"])
    assert f"{table.ledger.codes['wren']} connected" in table.text
    table.press("a", "down", "enter")
    assert set(table.ledger.codes) == {"kara", "wren", "table"}
    table.press("up", "x")
    assert set(table.ledger.codes) == {"kara", "table"}
    assert "has no code" in table.press("x").text


def test_a_key_turns_vetting_on_and_off(table):
    assert "every action waits for you" in table.press("@v").text
    assert table.ledger.vetting
    table.press("v")
    assert not table.ledger.vetting


def test_invite_shows_the_code_and_nothing_keeps_it_afterwards(table):
    post(table.path)
    table.press(":invite wren", "enter")
    code = table.ledger.codes["wren"]
    assert table.text.count(code) >= 1
    assert "›Wren" in table.text
    assert code not in table.press("escape").text
    assert code not in table.press(":seats", "enter").text


def test_an_address_counts_only_from_the_gms_own_file(tmp_path, monkeypatch):
    view = tmp_path / "view"
    assert posted_address(view) == ""
    file = post(view)
    assert posted_address(view) == ADDRESS
    with monkeypatch.context() as patch:
        patch.setattr(os, "geteuid", lambda: file.stat().st_uid + 1)
        assert posted_address(view) == ""
    file.chmod(0o666)
    assert posted_address(view) == ""
    post(view).rename(tmp_path / "other")
    file.symlink_to(tmp_path / "other")
    assert posted_address(view) == ""
    file.unlink()
    for text in ("javascript:alert(1)", "http://a\x1b[2J", ""):
        post(view, text)
        assert posted_address(view) == ""
    file.unlink()
    file.mkdir()
    assert posted_address(view) == ""


def pixels(screen, light_background):
    """Rows of whether each half cell is light, as a terminal would show the screen."""

    def is_light(color, usual):
        return usual if not color or color.is_default else sum(color.get_truecolor()) > 384

    rows = []
    for strip in screen.strips:
        upper, lower = [], []
        for text, style, _ in strip:
            ink = is_light(style and style.color, not light_background)
            paper = is_light(style and style.bgcolor, light_background)
            if style and style.reverse:
                ink, paper = paper, ink
            upper += [ink if sign == "▀" else paper for sign in text]
            lower += [ink if sign == "▄" else paper for sign in text]
        rows += [upper, lower]
    return rows


def scanned(rows, folder):
    if not shutil.which("zbarimg"):
        pytest.skip("zbarimg isn't installed")
    lines = (bytes(255 if light else 0 for light in row for _ in range(4)) * 4 for row in rows)
    (folder / "shot.pgm").write_bytes(b"P5 %d %d 255\n" % (4 * len(rows[0]), 4 * len(rows)) + b"".join(lines))
    reading = ["zbarimg", "--quiet", "--raw", "--nodbus", folder / "shot.pgm"]
    return subprocess.run(reading, capture_output=True, text=True, check=False).stdout.strip()


@pytest.mark.parametrize(
    ("name", "size", "ascii_only"),
    [
        *((name, (80, 24), False) for name in ("auto", "light", "mono", "nord", "textual-light")),
        ("auto", (120, 40), True),
    ],
)
def test_the_qr_code_scans_whatever_the_theme(tmp_path, name, size, ascii_only):
    assert name in theme.NAMES
    table = Seated(tmp_path, size=size, config=Config(name), ascii_only=ascii_only)
    post(table.path)
    table.press("@a", "down")
    link = f"{ADDRESS}/#{table.ledger.codes['wren']}"
    for light_background in (False, True):
        assert scanned(pixels(table.screen, light_background), tmp_path) == link
    assert table.text.isascii() == ascii_only
    table.close()


def test_with_no_color_a_key_suits_the_qr_code_to_the_background(tmp_path, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    table = Seated(tmp_path)
    post(table.path)
    table.press("@a")
    link = f"{ADDRESS}/#{table.ledger.codes['kara']}"
    assert not any(
        style and (style.color or style.bgcolor) for row in table.screen.strips for _, style, _ in row
    )
    assert scanned(pixels(table.screen, False), tmp_path) == link
    assert scanned(pixels(table.press("r"), True), tmp_path) == link
    table.close()


def test_a_window_too_small_for_the_qr_code_still_has_the_link(tmp_path):
    table = Seated(tmp_path, ascii_only=True)
    post(table.path)
    table.press("@a")
    assert f"{ADDRESS}/#{table.ledger.codes['kara']}" in table.text
    assert "Its QR code needs a window of 112x38." in table.text
    assert table.screen.resize((20, 6)).press("down", "x", "escape").app.page is table.page
    table.close()
