"""The top and bottom lines at 80 columns, as play moves on."""

import pytest

from srtui.ui.config import Config
from srtui.ui.gm.screen import GmScreen
from tests.adventures import adventure, party, scene
from tests.games import every_game
from tests.ui.driver import SCENE, Driver, gm

SR = "shadowrealms"
POTION = 'items = [{ name = "Potion", effects = [{ heal = 2 }] }]'


def playing(folder, system=SR, **files):
    return Driver(GmScreen(adventure(folder, system, **files).table, Config()), (80, 24))


def footer(screen):
    return screen.text.split("\n")[-1]


def test_an_open_task_has_its_key_offered_until_rounds_begin():
    screen = gm(f'start = "narrative"\n{SCENE}', (80, 24))
    assert "T task" not in footer(screen)
    assert "T task" in footer(screen.press(":task trail goal=5", "enter", "escape"))
    assert "T task" not in footer(screen.press(":mode tactical", "enter", "escape"))


def test_days_are_offered_in_strategic_play():
    screen = gm(f'start = "narrative"\n{SCENE}', (80, 24))
    assert "y day" not in footer(screen)
    screen.press(":mode strategic", "enter", "escape")
    assert "Y focus  y day" in footer(screen)


@every_game
def test_the_way_on_is_offered_once_the_enemies_are_beaten(tmp_path, system):
    screen = playing(tmp_path, system, party=party(system, ann=POTION))
    assert "E aftermath" not in footer(screen)
    screen.press(":damage orc 1", "enter", ":set orc status dead", "enter")
    assert all(words in footer(screen) for words in ("All enemies are down.", "E aftermath"))
    offered = footer(screen.press("E", "escape"))
    assert all(words in offered for words in ("h heal", "j use", "u undo"))
    assert not any(words in offered for words in ("attack", "first aid", "camp"))
    assert "Ann uses" in screen.press("j").text


def test_a_wave_to_come_keeps_the_fight_going(tmp_path):
    screen = playing(tmp_path, gate=scene(SR, "Gate", "Orc", own="arrives = 2"))
    assert "E aftermath" not in footer(screen)


@every_game
def test_a_scene_with_no_enemies_offers_camp_and_the_next(tmp_path, system):
    screen = playing(tmp_path, system, gate=f'system = "{system}"\nstart = "narrative"')
    assert all(words in footer(screen) for words in ("Z camp", "> scene"))


def test_after_the_end_only_keys_that_still_work_are_offered():
    offered = footer(gm(size=(80, 24)).press("E", "E", "enter", "escape"))
    assert all(words in offered for words in ("u undo", "E carry on", "Q quit"))
    assert not any(words in offered for words in ("test", "damage", "mode"))


@pytest.mark.parametrize("name", ["Finch", "Corn dolly 2"])
def test_a_crowded_top_line_still_says_who_rolls_and_that_the_view_is_shared(tmp_path, name):
    screen = playing(tmp_path, party=party(SR).replace("Ann", name))
    screen.page.table.share(tmp_path / "view")
    top = screen.press(f':turn "{name}"', "enter", "p").text.split("\n")[0]
    assert all(words in top for words in ("Day 1, 08:00", f"{name}'s turn", "party rolls · shared"))


def test_it_comes_back_though_a_resize_is_laid_out_between_two_drawings():
    screen = gm(size=(80, 24)).wait()
    page, before = screen.page, footer(screen)

    def at_once():
        page.press("d")
        page.modal.bar = lambda room: []
        page.draw()
        # As a resize does, before the bar has told anyone that it has changed.
        page._clear_arrangement_cache()
        page._refresh_layout()
        page.press("escape")
        page.attempt(page.draw)

    assert footer(screen.do(at_once).press("escape")) == before


def test_a_notice_has_its_rows_after_a_resize_there_and_back():
    screen = gm(size=(80, 24)).wait().resize((120, 36)).wait().resize((80, 24)).wait()
    screen.do(lambda: screen.page.say(f"First {'word ' * 17}last."))
    assert "First word" in screen.text
