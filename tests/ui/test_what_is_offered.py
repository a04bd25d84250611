"""What the GM's screen says and offers about the fallen, a camp, a cue and odds."""

import pytest

from srtui.text.phrases import plain
from tests.games import every_game, text
from tests.onlookers import view
from tests.ui.driver import gm


def given(screen, *commands):
    for command in commands:
        screen.press(f":{command}", "enter")
    return screen


@pytest.mark.parametrize(
    ("system", "tending"), [("shadowdark", "aid ann bo dice=19"), ("realms", "stabilize bo")]
)
def test_the_stable_are_not_called_dying(system, tending):
    screen = given(gm(text(system)), "set orc status dead", "damage bo 17", "aftermath")
    assert "K first aid: Bo Dying" in screen.text
    shown = given(screen, tending).text
    assert ("STABLE" in shown, "DYING" in shown, "Bo Dying" in shown) == (True, False, False)
    assert "h heal: Bo still down" in shown
    assert plain(view(screen.page).party[1].row.tags[:1]) == "STABLE"
    assert "Bo is stable, but still down." in given(screen, "time 1m").text


@pytest.mark.parametrize(
    ("rations", "warning"), [(0, "Nobody has a ration"), (1, "Only 1 ration for a party of 2")]
)
def test_camp_asks_first_if_someone_would_go_hungry(rations, warning):
    scene = text("shadowdark", ann=f'items = [{{ name = "Rations", count = {rations} }}]')
    screen = given(gm(scene), "set orc status dead", "aftermath")
    before = screen.state
    assert warning in screen.press("Z").text
    assert screen.press("escape").state == before
    shown = screen.press("Z", "enter").text
    assert "Bo has no ration" in shown
    assert "Bo gets back nothing" not in shown


@every_game
def test_with_food_for_all_camp_is_one_key(system):
    screen = given(gm(text(system, ann='items = [{ name = "Rations", count = 2 }]')), "set orc status dead")
    assert screen.press("Z").last_command == "camp"


def test_a_cue_leaves_the_roll_its_rows_on_a_low_screen():
    screen = gm(text("shadowdark", ann='spells = [{ name = "Ward", text = "AC 14." }]'), (80, 24))
    shown = given(screen, "cast ann ward dice=17").text
    assert "Ward: AC 14." in shown
    assert "[17]" in shown


@every_game
def test_the_gm_is_not_offered_gold_to_use(system):
    screen = gm(text(system, ann='items = ["Gold"]'))
    assert "j use" not in screen.text
    assert "Use up an item…" in screen.press("j").text
    assert screen.press("enter", "enter").last_command == "use ann gold"


def test_a_riders_odds_outlast_the_padding_of_a_full_row():
    bite = 'specials = [{ name = "Grip", on = "hit", effects = [{ condition = "paralyzed" }] }]'
    assert "paralyzed 55%" in gm(text("shadowdark", ann=bite), (120, 36)).press("a").text


@every_game
@pytest.mark.parametrize("mode", ["aftermath", "mode narrative"])
@pytest.mark.parametrize(
    ("hindrance", "cure"),
    [
        ([], "set orc status fled"),
        (["set orc status dead", "condition bo gashed"], "clear bo gashed"),
        (["set orc status dead", "set ann status fled", "set bo status fled"], "set ann status up"),
    ],
    ids=["a foe", "bleeding", "nobody"],
)
def test_camp_is_offered_only_when_the_party_can(system, mode, hindrance, cure):
    scene = text(system, "[conditions.gashed]\nbleed = 1", ann='items = [{ name = "Rations", count = 2 }]')
    screen = given(gm(scene, (200, 40)), mode, *hindrance)
    assert "Z camp" not in screen.text
    assert "Z camp" in given(screen, cure).text
    assert screen.press("Z").last_command == "camp"


@every_game
def test_loot_is_offered_only_when_someone_is_there_to_take_it(system):
    screen = gm(text(system, orc='loot = ["rope"]'), (200, 40))
    given(screen, "set orc status dead", "aftermath", "set ann status fled", "set bo status fled")
    assert "$ loot" not in screen.text
    assert "$ loot" in given(screen, "set ann status up").text
