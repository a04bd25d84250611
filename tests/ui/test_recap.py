"""Coming back to an adventure, and its spoils, by keys."""

import time

from srtui.ui import launch
from srtui.ui.config import Config
from srtui.ui.gm.screen import GmScreen
from tests.games import text
from tests.ui.driver import Driver, gm
from tests.views.test_recap import evening


def test_a_week_later_it_opens_with_the_recap_which_enter_closes(tmp_path, monkeypatch):
    evening(tmp_path, "shadowrealms", tmp_path / "a.fight").table.close()
    later = time.time() + 7 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    app = Driver(launch.open_fight(launch.Wishes(str(tmp_path / "a.fight")), Config()), (80, 24))
    needed = ("Recap", "Traitor Hall · ", "Ann: 5 of 16", "Note: They owe Maud", "The abbot did it.")
    assert [words for words in needed if words not in app.text] == []
    assert "The abbot" not in app.press("enter").text
    assert "Ann: 5 of 16" in app.press("o", "o").text


def test_loot_takes_two_keys():
    app = gm('loot = ["rope"]\nxp = 3\n' + text("shadowdark"), (80, 24))
    assert "rope, 3 xp" in app.press("$").text
    app.press("2")
    assert (app["bo"]["items"], app["ann"]["xp"]) == ({"rope": 1}, 3)


def test_the_recap_has_the_whole_of_a_small_screen(tmp_path):
    table = evening(tmp_path, "shadowrealms").table
    shown = Driver(GmScreen(table, Config()), (80, 24)).press("o", "o").text
    assert "Enemies" not in shown
    assert shown.index("Beaten · Orc, Lurker") < shown.index("The abbot did it.")


def test_a_title_with_no_room_is_left_out():
    scene = 'title = "The Threshing Floor"\n' + text("shadowrealms")
    tops = [gm(scene, (width, 24)).text.split("\n")[0] for width in (48, 80)]
    assert ["The" in top for top in tops] == [False, True]


def test_rereading_says_what_changed(tmp_path):
    game = evening(tmp_path, "shadowrealms")
    party = tmp_path / "party.toml"
    party.write_text(party.read_text().replace("quickness = 6", "quickness = 7"))
    game.run("reload")
    assert "new figures for Ann (attributes quickness 6 → 7)." in game.log
