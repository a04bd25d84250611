"""An adventure by keys."""

import os

import pytest

from srtui.engine.history import standing_moves
from srtui.table import opening
from srtui.text.phrases import plain
from srtui.ui import launch
from srtui.ui.config import Config
from srtui.ui.gm.screen import GmScreen
from srtui.ui.panes import tray
from srtui.ui.watch import WatchScreen
from srtui.views import log
from tests.adventures import adventure, party, scene, write
from tests.games import every_game
from tests.ui.driver import Driver

SR = "shadowrealms"
TELLING = scene(
    SR,
    "Gate",
    "Orc",
    top='read_aloud = "Mist hangs on the causeway."\nloot = ["rope"]',
    rest='[[cues]]\ndown = "orc"\ntext = "A bell tolls."',
)


def playing(folder, system=SR, **files):
    return Driver(GmScreen(adventure(folder, system, **files).table, Config()), (80, 24))


@every_game
def test_the_aftermath_offers_what_there_is_to_do_and_the_next_scene_is_two_keys(tmp_path, system):
    screen = playing(tmp_path, system, gate=scene(system, "Gate", "Orc", top='loot = ["rope"]'))
    text = screen.press("d3", "enter", ":set orc status fled", "enter", "E").text
    for offer in ("Aftermath", "$ loot: rope", "Z camp", "> next scene: hall"):
        assert offer in text
    # Shadowdark's first aid is only for the Dying.
    assert ("K first aid" in text) == (system != "shadowdark")
    assert "not handed out: rope" in screen.press(">").text
    assert "Ogre" in screen.press("enter").text
    assert "Aftermath" in screen.press("u").text


def test_a_second_end_key_does_not_end_an_adventure_with_scenes_to_come(tmp_path):
    screen = playing(tmp_path).press("d3", "enter", "E", "E", "c")
    assert "damage 0 → 3" in screen.text
    screen.press("enter", "E", "enter")
    assert (screen.state["scene"], screen.state["ended"]) == ("hall", False)
    assert screen.press("E", "E", "x").state["ended"]


def test_any_scene_or_nearby_encounter_can_be_chosen(tmp_path):
    screen = playing(tmp_path, detour=scene(SR, "A Side Track", "Imp"))
    (tmp_path / "vault.toml").unlink()
    text = screen.press(">").text
    assert all(words in text for words in ("next · to come", "not written yet", "A Side Track"))
    assert screen.press("det", "enter").state["scene"] == "detour"
    assert "played: Ambush at the Gate" in screen.press(">").text


def test_a_scenes_mistakes_are_listed_and_play_stays_where_it_was(tmp_path):
    screen = playing(tmp_path, hall=scene(SR, "Hall", "Ogre", top="colour = 3")).press(">", "enter")
    assert "colour" in screen.text
    assert screen.state["scene"] == "gate"


def test_the_text_to_read_aloud_a_cue_or_any_line_is_shown_to_watchers(tmp_path):
    screen = playing(tmp_path, gate=TELLING)
    screen.page.table.share(tmp_path / "view")
    watcher = Driver(WatchScreen(tmp_path / "view"), (80, 24))
    assert "Mist hangs" in screen.text
    assert "Mist hangs" not in watcher.text
    assert "Read aloud" in screen.press('"', "enter").text
    assert all(words in watcher.poll().text for words in ("The GM says", "Mist hangs"))
    screen.press(":set orc status dead", "enter", '"', "A bell", "enter")
    assert screen.last_command == "say A bell"
    assert screen.press('"', "enter").last_command == "say A bell tolls."
    screen.press(">", "enter")
    assert "Ogre" in watcher.poll().text
    assert "The GM says" not in watcher.text


@pytest.mark.parametrize(
    ("edit", "told"), [("health = 20", "new figures for Ann"), ("colour = 1", "can't be")]
)
def test_resuming_takes_up_an_edited_character(tmp_path, edit, told):
    tale = str(write(tmp_path, "realms"))
    table = opening.for_playing(tale)
    table.run("scene next")
    table.run("damage ann 5")
    table.close()
    launch.open_fight(launch.Wishes(tale), Config()).close()
    (tmp_path / "party.toml").write_text(party("realms").replace("health = 16", edit, 1))
    os.utime(tmp_path / "party.toml", (1, 1))
    screen = Driver(launch.open_fight(launch.Wishes(tale), Config()))
    assert told in screen.text
    assert "Resumed the unfinished adventure." in screen.text
    assert (screen.state["scene"], screen["ann"]["health"]) == ("hall", 15 if "20" in edit else 11)


def test_a_cue_that_is_cut_keeps_its_arrow(tmp_path):
    cues = "".join(
        f'[[cues]]\n{when}\ntext = "{"Bells toll. " * 9}"\n'
        for when in ("round = 2", "half = 'big-black-rook'")
    )
    screen = playing(tmp_path, gate=scene(SR, "Gate", "Big Black Rook", rest=cues))
    assert " → cue: Bells" in screen.text.partition("if big-black-rook")[2]


def test_a_lairs_words_leave_no_blank_line_in_a_short_tray(tmp_path):
    effects = '[{ say = "Flails swing." }, { to = "party", damage = 1 }]'
    rest = f'[[specials]]\nname = "Flails"\neffects = {effects}'
    game = adventure(tmp_path, SR, gate=scene(SR, "Gate", "Orc", rest=rest))
    game.run("lair flails")
    rows = log.latest_tray(standing_moves(game.table.journal))
    assert [plain(line).split()[:1] for line in tray.layout(rows, 78, 2).outcomes] == [
        ["Ann"],
        ["Bo"],
        ["Flails"],
    ]


@every_game
def test_the_camps_tray_is_the_partys_and_names_gains_as_gains(tmp_path, system):
    screen = playing(tmp_path, system)
    for command in ("damage ann 1", "condition orc dazzled rounds=3", "set orc status fled"):
        screen.press(f":{command}", "enter")
    text = screen.press("E", "Z").text
    assert "gets back 1 " in text.partition("Dice tray")[2].partition("Log")[0]
    assert "dazzled ends" not in text
    assert not screen["orc"]["conditions"]


def test_the_bundled_adventures_cues_are_fit_to_show_and_its_notes_lead_to_the_surprise(tmp_path):
    screen = Driver(
        GmScreen(opening.for_playing("last-sheaf", True, 1, tmp_path / "a.fight"), Config()), (80, 24)
    )
    screen.press(":test finch awareness wildcraft task=trail dice=19,19,19,19", "enter")
    screen.press(":test finch awareness wildcraft task=trail dice=19,19,19,19", "enter", '"', "enter")
    assert (
        screen.last_command == "say Heel marks lead to the rickyard, and the party sees the scarecrows stir."
    )
    assert screen.press("P", "enter", "5", "x", "p").last_command == "surprise enemies"


def test_a_scene_to_come_is_listed_with_its_title(tmp_path):
    screen = playing(tmp_path, hall=scene(SR, "The Feast", "Ogre"))
    assert "next · to come: The Feast" in screen.press(">").text
