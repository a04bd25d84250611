"""Entries that are longer than the log has room for."""

import pytest

from srtui.text.phrases import Span, plain
from srtui.ui import cells
from srtui.ui.panes import tray
from srtui.ui.watch import WatchScreen
from srtui.views.log import TrayRow
from tests.ui.driver import Driver, gm
from tests.ui.test_snapshots import FIREBALL, WRECK, example


def logged(screen, column=0):
    """The log's words, on a low screen."""
    lines = screen.text.split("\n")[screen.where("─ Log")[1] + 1 : -1]
    return " ".join(word for line in lines for word in line[column:].split())


def test_an_attack_beside_the_map_keeps_its_verb():
    screen = example("ritual").resize((80, 24))
    screen.press(":attack kara cultist-1 force=yes dice=19,19,19,19", "enter")
    shown = logged(screen, screen.where("─ Log")[0])
    assert "Kara hits Cultist 1" in shown
    assert "…" in shown


@pytest.mark.parametrize(
    ("room", "height", "falls"),
    [(60, 2, "Sailor 1 DOWN, Sailor 2 DOWN, Sailor 3 DOWN"), (34, 2, "DOWN ×3"), (34, 1, "DOWN ×3")],
)
def test_an_abridged_entry_says_what_was_done_and_who_fell(room, height, falls):
    sentence = [Span("Maelis"), Span(" hits" + " one of them and then another" * 9)]
    rows = [TrayRow([Span("Maelis → them")], [], [], [], [])]
    rows += [TrayRow([Span(f"Sailor {n}")], [], [], [Span("DOWN")], [], "fall") for n in (1, 2, 3)]
    lines = tray.in_brief(sentence, rows, room, height)
    assert len(lines) == height and max(map(cells.width, lines)) <= room
    assert plain(lines[0]).startswith("Maelis hits")
    assert plain(lines[-1]).endswith(f"… {falls}")


def test_the_players_log_takes_rows_from_the_tray_to_wrap_an_entry(tmp_path):
    screen = gm(WRECK).press("S", str(tmp_path / "view"), "enter")
    players = Driver(WatchScreen(tmp_path / "view"), (80, 24)).wait()
    screen.press(FIREBALL, "enter")
    shown = logged(players.poll())
    assert shown == f"1 {plain(players.page.log_pane.item(0).line)}"
    assert "Drowned sailor 3 is Dying" in shown


def test_players_can_page_through_an_entry_that_is_taller_than_their_log(tmp_path):
    crowd = WRECK.replace("count = 3", "count = 20")
    gm(crowd).press("S", str(tmp_path / "view"), "enter", FIREBALL.partition(" dice=")[0], "enter")
    players = Driver(WatchScreen(tmp_path / "view"), (80, 24))
    latest = logged(players)
    assert "Maelis casts" not in latest
    pages = " ".join([latest, *(logged(players.press("pageup")) for _ in range(12))])
    assert "Maelis casts" in pages and "…" not in pages
    assert set(plain(players.page.log_pane.item(0).line).split()) <= set(pages.split())
    assert logged(players.press(*["pagedown"] * 12)) == latest
