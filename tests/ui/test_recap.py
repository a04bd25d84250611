"""Coming back to an adventure, and its spoils, by keys."""

import time

from srtui.ui import launch
from srtui.ui.config import Config
from tests.games import text
from tests.ui.driver import Driver, gm
from tests.views.test_recap import evening


def test_a_week_later_it_opens_with_the_recap_which_any_key_dismisses(tmp_path, monkeypatch):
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
