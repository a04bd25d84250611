import json
import re

import pytest

from srtui.errors import BadFile
from srtui.ui import config, launch
from srtui.ui.watch import WatchScreen
from tests.ui.driver import SCENE, Driver, gm


def picker():
    return Driver(launch.picker(launch.Wishes(), config.Config()), (80, 24))


def test_the_picker_plays_an_example_from_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "wolf-1" in picker().press("enter").state["combatants"]


def test_the_picker_lists_encounters_here_and_then_their_unfinished_fights(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "act one").mkdir()
    (tmp_path / "act one" / "mill.TOML").write_text(SCENE)
    (tmp_path / "pyproject.toml").write_text("[project]")
    screen = picker()
    assert "pyproject" not in screen.text
    screen.press("mill", "enter", "d3", "enter")
    again = picker()
    assert "Unfinished fights" in again.text
    assert again.press("enter")["kara"]["damage"] == 3
    assert "Resumed" in again.text


def test_the_picker_says_what_is_wrong_with_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.toml").write_text(
        '[[enemies]]\nname = "Ogre"\nattributes = { default = 3 }\ncount = true'
    )
    # Where the line breaks depends on the length of the folder's path.
    assert "bad.toml:4:" in re.sub(r"[\s│]", "", picker().press("enter").text)


def test_watch_waits_then_follows_the_fight(tmp_path):
    path = tmp_path / "view"
    players = Driver(WatchScreen(path))
    assert "Waiting" in players.text
    screen = gm().press("S", str(path), "enter", "2d6", "enter", "1d5", "enter")
    assert "shared" in screen.text
    assert not players.poll().page.poll()
    for shown in ("Kara takes 5 boxes", "+1 TN", "Raider 1 wounded", "Longsword"):
        assert shown in players.text
    for secret in ("miller", "6/16", "Axe"):
        assert secret not in players.press("2").text


def test_watch_draws_a_made_up_file_as_text(tmp_path):
    path = tmp_path / "view"
    gm().press("S", str(path), "enter")
    view = json.loads(path.read_text())
    view["party"][0]["row"] |= {
        "name": "\x1b]0;x\x07[/]",
        "gauge": {"filled": 10**9, "total": -3, "figure": "", "boxes": True},
    }
    view["map"] = {"rows": [[["", ""]], []], "counters": [["zz", [-4, 99]]], "legend": []}
    path.write_text(json.dumps(view))
    text = Driver(WatchScreen(path)).text
    assert "\x1b" not in text
    assert "[/]" in text


def write_config(text):
    config.path().parent.mkdir(parents=True)
    config.path().write_text(text, encoding="utf-8")


def test_the_config_sets_theme_keys_ascii_and_who_rolls():
    write_config(
        '\ufeffTheme = "Light"\r\nascii = true\r\nrolls = "party"\r\n'
        '[keys]\r\nmark_group = "j"\r\nattack = "z"'
    )
    assert config.load() == config.Config("light", True, "party", {"mark-group": "j", "attack": "z"})
    assert "Kara: 4d20" in gm(config=config.load()).press("z", "enter").text


def test_what_the_config_leaves_open_is_reported_at_its_last_line():
    write_config('theme = "dark"\nkeys = { attack = "j"\n\n')
    with pytest.raises(BadFile, match=r"config\.toml:2: This isn't TOML"):
        config.load()


def test_each_mistake_in_the_config_is_reported_at_its_line():
    write_config('them = "dark"\nrolls = "me"\n[keys]\natack = "z"\nnext = "enter"')
    with pytest.raises(BadFile) as caught:
        config.load()
    assert [problem.line for problem in caught.value.problems] == [1, 2, 4, 5]
    assert 'Did you mean "theme"' in str(caught.value)
    assert 'Did you mean "attack"' in str(caught.value)


def test_watchers_are_told_when_sharing_stops(tmp_path):
    screen = gm().press("S", str(tmp_path / "view"), "enter")
    players = Driver(WatchScreen(tmp_path / "view"))
    screen.press("S", "enter")
    players.poll()
    assert "Nothing is being shared" in players.text
    screen.press("S", "enter")
    players.poll()
    assert "Nothing is being shared" not in players.text


def test_the_picker_previews_an_encounter_and_tells_its_fights_apart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mill.toml").write_text(SCENE)
    assert all(shown in picker().text for shown in ("The Mill · ShadowRealms", "Kara", "Raider ×2"))
    for keys in (["d3", "enter"], ["n"]):
        Driver(launch.open_fight(launch.Wishes("mill.toml", new=True), config.Config())).press(*keys)
    screen = picker()
    assert "fight 1, round 1" in screen.text and "fight 2, round 1" in screen.text
    assert "Raider 1 has the turn" in screen.text
    assert "3/16" in screen.press("down").text
