"""The two bundled encounters that show off the map and the modes, played by keys."""

import pytest

from srtui.files import examples, loader
from tests.ui.driver import gm

SIZES = [(80, 24), (120, 40)]


def start(name, size):
    return gm(loader.load(examples.find(name)), size, seed=3)


def fight(screen):
    """Everyone attacks, whatever the distance, until a side is beaten."""
    for _ in range(300):
        if screen.page.state.beaten:
            return
        screen.press("a", *(["f"] if screen.page.state.rules.map else []), "enter", "n")
    pytest.fail("Nobody won.")


@pytest.mark.parametrize("size", SIZES)
def test_the_ritual_is_played_from_the_first_step_to_the_end(size):
    screen = start("ritual", size).press("M", "right", "right", "right", "up", "enter")
    assert screen["ilsa"]["square"] == "E4"
    assert "catches Cultist 1, Cultist 2" in screen.press("c2", "right", "up", "up").text
    screen.press("enter", "4", "n", "T1", "enter", "enter", "enter")
    assert screen.last_command == "test kara reason lore task=wards tn=challenging"
    fight(screen)


@pytest.mark.parametrize("size", SIZES)
def test_the_journey_ends_in_an_ambush_after_three_days(size):
    screen = start("journey", size).press("Yhid", "enter", "down", "Ytr", "enter", "down", "Yfor", "enter")
    assert screen.press("yy", "yy").state["mode"] == "strategic"
    assert screen.press("yy").state["combatants"]["raider-1"]["status"] == "up"
    fight(screen)
    assert screen.press("P", "enter").state["mode"] == "narrative"
