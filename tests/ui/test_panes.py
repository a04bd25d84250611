import re

import pytest
from textual.geometry import Region

from srtui.ui import cells
from srtui.ui.config import Config
from srtui.ui.filters import in_ascii
from tests.ui.driver import SCENE, gm

SIZES = [(80, 24), (120, 40), (200, 50)]
ATTACK = ":attack kara raider-1 dice=12,15,11,3,10,11,11,19,9,5,2,1,1"
CROWD = SCENE.replace("count = 2", "count = 40")


@pytest.mark.parametrize("size", SIZES)
def test_all_five_panes_show_an_attack(size):
    text = gm(size=size).press(ATTACK, "enter").text
    for title in ("Party", "Enemies", "Timeline", "Dice tray", "Log"):
        assert title in text
    for figure in ("4d20 ≥ 12", "[12] [15] 11 3", "Reflexes 21 − Blades 9", "6d20 ≥ 10", "3 · 4 boxes"):
        assert figure in text
    assert "Kara hits Raider 1 in the head" in text


def test_the_stat_block_opens_on_a_key_where_it_has_no_room():
    screen = gm(size=(80, 24))
    assert "Tough 21" not in screen.text
    assert "Tough 21" in screen.press("i").text


@pytest.mark.parametrize("name", ["Ogre [elite]", "[/]", "Zoë", "涧靳", r"Bad\u001b[31mEgg"])
def test_any_name_is_text_and_keeps_the_columns_straight(name):
    screen = gm(SCENE + f'[[enemies]]\nname = "{name}"\nattributes = {{ default = 1 }}').press("4d")
    shown = name.replace(r"\u001b", "")
    assert f"Damage to {shown}" in screen.text
    screen.press("1", "enter")
    for size in SIZES:
        assert shown in screen.resize(size).text
        assert {strip.cell_length for strip in screen.strips} == {size[0]}
        rows = [line for line in screen.text.split("\n") if re.search(r"[ ›][234] \S.*[·■▪]{4}", line)][:3]
        assert len({cells.cell_len(re.sub(r"(.*[·■▪]{4}).*", r"\1", line)) for line in rows}) == 1 < len(rows)


@pytest.mark.parametrize("size", [(1, 1), (5, 3), (20, 8), (40, 12), (79, 23), (30, 60), (300, 9)])
def test_a_small_screen_degrades_without_breaking(size):
    screen = gm(size=size).press(ATTACK, "enter")
    for keys in ("", "a", "t", "?", ":", "l", "i", "ctrl+p", "pa2"):
        strips = screen.press("escape", keys).strips
        assert [strip.cell_length for strip in strips] == [size[0]] * size[1], keys


def test_a_long_list_keeps_the_active_combatant_in_view():
    screen = gm(CROWD, (80, 24)).press(":turn raider-33", "enter")
    assert re.search(r"▶› ?\w+ Raider 33", screen.text)
    assert "▶Raider 33" in screen.text


def test_the_mouse_selects_and_scrolls():
    screen = gm(CROWD)
    screen.click("4 Raider 3")
    assert screen.press("d2", "enter").last_command == "damage raider-3 2"
    screen.wheel("Enemies", 1)
    assert "2 Raider 1 " not in screen.text


def test_choosing_a_log_line_brings_its_roll_back():
    screen = gm().press(ATTACK, "enter", "r1d6", "enter")
    assert "[12] [15]" not in screen.text
    screen.click("Kara hits")
    assert "[12] [15]" in screen.text


def test_the_log_scrolls_and_searches():
    screen = gm(size=(80, 24)).press(
        "Nthe needle", "enter", *[key for _ in range(30) for key in ("Nhay", "enter")]
    )
    assert "the needle" not in screen.text
    assert "Note: the needle" in screen.press("/NEED").text
    assert "Note: the needle" not in screen.press("escape").text
    assert "Note: the needle" in screen.press(*["pageup"] * 12).text


def test_the_help_holds_the_keys_and_a_gm_screen():
    screen = gm().press("?")
    assert "Pass the turn" in screen.text
    text = screen.press("tab").text
    for entry in ("legendary 39", "4: 8 boxes", "5–7 chest", "winded: 1 Disadvantage"):
        assert entry in text


def test_the_timeline_shows_waves_and_cues():
    script = (
        '[[enemies]]\nfrom = "raider"\nname = "Archer"\narrives = 3\n[[cues]]\nround = 2\ntext = "A horn."'
    )
    assert "round 2 → cue: A horn.   round 3 → +1 Archer" in gm(SCENE + script).text


@pytest.mark.parametrize("keys", ["", "a", "t\r\r", "?", "?\t", "?\t\t", ":attack ", "l", "+"])
def test_ascii_mode_draws_only_ascii_in_the_same_cells(keys):
    screen = gm(SCENE.replace("Kara", "Zoë 涧靳"), ascii_only=True).press(
        ATTACK.replace("kara", "zoe"), "enter"
    )
    screen.press(*({"\r": "enter", "\t": "tab"}.get(key, key) for key in keys))
    drawn = screen.text.split("\n")
    assert all(line.isascii() and len(line) == 120 for line in drawn)
    assert "?" not in "".join(drawn[:-1]).replace("????", "").replace("?  Keys", "")


def test_the_ascii_pointer_doesnt_read_as_a_minus():
    assert in_ascii("›1 Embers") == ">1 Embers"


@pytest.mark.parametrize(
    ("environ", "most"), [({"TERM": "xterm"}, 15), ({"TERM": "xterm-256color", "NO_COLOR": "1"}, -1)]
)
@pytest.mark.parametrize("keys", ["g", "?", "ctrl+p", ":a"])
def test_the_theme_keeps_to_the_terminals_colors_and_background(environ, most, keys, monkeypatch):
    for name, value in environ.items():
        monkeypatch.setenv(name, value)
    screen = gm(config=Config("dark")).press(ATTACK, "enter", keys)
    screen.until(lambda text: keys != "ctrl+p" or "The active combatant attacks" in text)
    styles = [part.style for strip in screen.strips for part in strip if part.style]
    assert not any(style.bgcolor for style in styles)
    assert max((style.color.number for style in styles if style.color), default=-1) <= most
    assert any(style.reverse or style.underline for style in styles)


@pytest.mark.parametrize(
    ("name", "yellow"), [("auto", False), ("light", False), ("dark", True), ("nord", False)]
)
def test_among_16_colors_yellow_is_kept_for_a_dark_background(name, yellow, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    strips = gm(config=Config(name)).press(":condition kara winded", "enter").strips
    colors = {
        part.style.color.number for strip in strips for part in strip if part.style and part.style.color
    }
    assert (3 in colors) == yellow


def test_a_roll_too_long_for_the_tray_can_be_read_whole():
    screen = gm(CROWD, (80, 24)).press(":save raider* reflexes", "enter")
    assert "g all" in screen.text
    assert "Raider 40 saves with Reflexes" not in screen.text.partition("Log")[0]
    assert "Raider 40 saves with Reflexes" in screen.press("g").wait().press(*["pagedown"] * 20).text


def test_a_held_turn_is_not_shown_as_taken():
    assert "Kara holds" in gm().press("w", "enter").text.partition("Party")[0]


@pytest.mark.parametrize("width", [40, 60, 80])
def test_copies_keep_their_numbers_at_any_width(width):
    scene = SCENE.replace("count = 2", 'name = "Drowned sailor"\ncount = 3')
    text = gm(scene, (width, 24)).text
    assert re.findall(r"[234] Dr\S* ?\S* (\d) ", text) == ["1", "2", "3"]


def test_the_active_combatants_conditions_are_never_the_ones_cut():
    screen, names = gm(CROWD, (80, 24)), ["winded", "dazed", "prone", "exposed", "on fire"]
    for name in names:
        screen.press(f":condition raider-9 {name}", "enter")
    rosters = screen.press(":turn raider-9", "enter").text.partition("Dice tray")[0]
    assert [name for name in names if name not in rosters] == []


def test_the_fallen_take_one_line():
    screen = gm(size=(80, 24))
    for name in ("winded", "dazed", "prone", "exposed"):
        screen.press(f":condition raider-1 {name}", "enter")
    screen.press(":damage raider-1 16", "enter")
    assert screen.where("3 Raider 2")[1] == screen.where("2 Raider 1")[1] + 1


def test_a_cue_has_a_panel_that_outlasts_passed_turns():
    words = "The wheel groans, stops, and then begins to turn against the stream. " * 3
    screen = gm(f'{SCENE}[[cues]]\ndown = "raider-1"\ntext = "{words}The end."', (80, 24))
    panel = (
        screen.press(":damage raider-1 16", "enter", "down")
        .text.partition("Cue")[2]
        .partition("Dice tray")[0]
    )
    assert f"{words}The end." in " ".join(panel.split())
    assert "─ Cue" in screen.press("n").text
    assert "─ Cue" not in screen.press("d1", "enter").text


def test_those_still_to_arrive_never_crowd_out_those_who_are_here():
    scene = SCENE.replace("count = 2", 'count = 9\narrives = 3\n[[enemies]]\nfrom = "raider"\nname = "Chief"')
    assert "Chief" in gm(scene, (80, 24)).text.partition("Enemies")[2].partition("Dice tray")[0]


def test_a_pane_that_has_just_been_hidden_can_still_be_asked_for_its_rows():
    screen = gm(size=(80, 24)).wait()
    hidden = screen.page.query_one("#cue")
    strips = screen._call(lambda: hidden.render_lines(Region(0, 0, 80, 9)))
    assert [strip.text for strip in strips] == [" " * 80] * 9
