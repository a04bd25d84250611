import random
import tomllib

import pytest

from srtui import systems
from srtui.engine import roster
from srtui.engine.history import opening_dice
from srtui.engine.step import Step
from srtui.files import examples
from srtui.text.display import square_name
from tests.ui.prep.pages import OPEN, painter
from tests.ui.test_snapshots import compare

WOLVES = 'include = ["party.toml", "bestiary.toml"]\n\n[[enemies]]\nfrom = "wolf"  # hungry\ncount = 2\n'
MAPPED = WOLVES + '\n[map]\nrows = ["....", ". # . .", "...."]  # the yard\nparty = "A1 A2"\n'
RITUAL = examples.find("ritual").read_text("utf-8")


def board(page):
    return tomllib.loads(page.kept())["map"]


def starts(page):
    """As a real fight on the file begins."""
    page.kept()
    encounter = page.result.reading().encounter
    state = systems.get(encounter.system).restore()
    roster.begin(Step(state, opening_dice(seed=1)), encounter)
    return {who.id: square_name(who.square) for who in state.combatants.values() if who.square}


def test_a_new_map_is_painted_by_squares_lines_boxes_and_rooms(tmp_path):
    page = painter(tmp_path, WOLVES).keys("7x5<enter>r<end><pagedown>#")
    page.keys("<up><up>.<left>b<left><up>3<home><right>l<down><down><right><right>2")
    rows = "#######\n##..~~#\n#.#.~~.\n#..#..#\n#######\n"
    assert board(page) == {"rows": rows}
    assert page.result.text.startswith(WOLVES)
    assert f"\n{rows}" in page.result.text


def test_shift_and_an_arrow_paint_on_the_way(tmp_path):
    page = painter(tmp_path, WOLVES).keys("3 2<enter>~<shift+right><shift+down>")
    assert board(page)["rows"] == "~~.\n.~.\n"


def test_a_second_click_paints(tmp_path):
    page = painter(tmp_path, WOLVES).keys("3x1<enter>").click("rough").click("· ·  ").click("·<")
    assert board(page)["rows"] == ".~.\n"


@pytest.mark.parametrize("text", [MAPPED, RITUAL])
def test_looking_and_undoing_change_no_byte(text, tmp_path):
    assert painter(tmp_path, text).keys("<right><right>~<enter>s3x3<enter>uuu").kept() == text


def test_placing_a_counter_leaves_the_rows_as_they_were_written(tmp_path):
    page = painter(tmp_path, MAPPED).keys("<shift+tab><shift+tab><end><enter><down><enter>")
    assert page.kept() == MAPPED.replace("count = 2\n", 'count = 2\nsquare = ["D1", "D2"]\n')


def test_an_included_party_is_placed_by_the_maps_list(tmp_path):
    page = painter(tmp_path, WOLVES).keys("6x4<enter>" + "<enter><down>" * 3 + "<right><enter>")
    assert board(page)["party"] == ["A1", "A2", "A3", "B4"]


def test_the_third_can_be_placed_first_and_two_can_swap(tmp_path):
    assert starts(painter(tmp_path, WOLVES).keys("6x4<enter><tab><tab><end><enter>"))["bram"] == "F1"
    swapped = starts(painter(tmp_path, MAPPED).keys("<down><enter>"))
    assert (swapped["kara"], swapped["ilsa"]) == ("A2", "A1")


def test_no_counter_goes_in_a_wall_or_on_another_and_no_wall_on_a_counter(tmp_path):
    page = painter(tmp_path, MAPPED)
    assert "B2 is a wall." in page.keys("<right><down><enter>").text
    assert "Ilsa starts on A2." in page.keys("<left><shift+tab><enter>").text
    assert "A2 is a starting square" in page.keys("#").text
    assert page.kept() == MAPPED


def test_a_files_counter_in_a_wall_is_shown_and_can_be_lifted(tmp_path):
    page = painter(tmp_path, MAPPED.replace("count = 2\n", 'count = 2\nsquare = "B2"\n'))
    assert "Wolf: B2 is a wall." in page.text
    assert page.keys("<right><down>x").kept() == MAPPED


def test_a_smaller_map_drops_the_squares_that_fall_off_it(tmp_path):
    page = painter(tmp_path, MAPPED)
    assert "from 1 to 99" in page.keys("s100x2<enter>").text
    assert board(page.keys("<ctrl+u>5x1<enter>")) == {"rows": ".....\n", "party": ["A1"]}


@pytest.mark.parametrize(
    ("game", "answers", "hazard"),
    [
        ("shadowrealms", "4/10/Blg<enter>ref<enter><enter>", {"damage": "4/10/Blg", "save": "reflexes"}),
        ("realms", "<enter>fire<enter><enter>", {"damage": "1d6", "type": "fire"}),
        ("shadowdark", "2d6<enter><enter>d<enter>15<enter>", {"damage": "2d6", "save": "dex", "dc": 15}),
        ("paths-to-eternity", "1d4<enter><enter>dodge<enter>", {"damage": "1d4", "save": "dodge"}),
    ],
)
def test_a_hazard_is_made_in_its_games_terms(game, answers, hazard, tmp_path):
    page = painter(tmp_path, f'system = "{game}"\n').keys(f"3x1<enter>HPit<enter>{answers}")
    written = tomllib.loads(page.keys("<right>hpit<enter>").kept())
    assert written["hazards"] == {"pit": hazard}
    legend = [{"symbol": "^", "hazard": "pit", "secret": True}, {"symbol": "*", "hazard": "pit"}]
    assert written["map"] == {"rows": "^*.\n", "legend": legend}


def test_a_hazards_wrong_damage_is_asked_again(tmp_path):
    page = painter(tmp_path, MAPPED).keys("hpit<enter>2A/10/Blg<enter>")
    assert "code is fixed" in page.text
    assert page.keys("<escape>").kept() == MAPPED


def test_fog_is_turned_on_and_off(tmp_path):
    foggy = painter(tmp_path, MAPPED).keys("f").kept()
    assert foggy == MAPPED + "fog = true\n"
    assert painter(tmp_path, foggy).keys("f").kept() == MAPPED


def test_a_ragged_map_is_mended_by_giving_its_size(tmp_path):
    page = painter(tmp_path, '[map]\nrows = ["", "#.", "~"]\n')
    assert "A map has from 1 to 99 rows" in page.text
    assert board(page.keys("s<enter>"))["rows"] == "..\n#.\n~.\n"


def test_cancelling_asks_first(tmp_path):
    page = painter(tmp_path, MAPPED).keys("~<escape>")
    assert page.result is OPEN
    assert page.keys("<escape>").result is None


@pytest.mark.parametrize("seed", range(3))
def test_everyone_starts_where_the_painter_showed_them(seed, tmp_path):
    chance = random.Random(seed)
    keys = ["<left>", "<right>", "<up>", "<down>"] * 3 + ["<enter>", "<enter>", "<tab>", *"#.xpebu"]
    page = painter(tmp_path, WOLVES + '\n[[enemies]]\nfrom = "raider"\nhidden = true\n')
    page.keys("5x4<enter>" + "".join(chance.choices(keys, k=200)))
    shown = {who.id: square_name(who.square) for who in page.page._counters.everyone if who.square}
    assert shown
    assert starts(page) == shown


def test_it_looks_as_it_did(tmp_path):
    compare(painter(tmp_path, RITUAL).keys("<down><down><down><right><right><tab>"), "painter")


def test_its_help_lists_the_keys_and_keeps_what_is_painted(tmp_path):
    page = painter(tmp_path, MAPPED).keys("<right><right><right>#?")
    assert "Turn fog on or off" in page.text
    assert board(page.keys("<escape>"))["rows"].replace(" ", "").split()[0] == "...#"
