import pytest
from textual import events

from srtui import systems
from srtui.table import opening
from srtui.ui import actions
from srtui.ui.config import Config
from srtui.ui.gm.screen import GmScreen
from tests.ui.driver import SCENE, Driver, gm


def test_a_whole_fight_is_played_with_three_keys():
    screen = Driver(GmScreen(opening.for_running("first-blood", seed=2), Config()), (80, 24))
    for _ in range(200):
        screen.press("a", "enter")
        if "All enemies are down" in screen.text:
            break
        screen.press("n")
    wolves = [who for who in screen.state["combatants"].values() if who["side"] == "enemies"]
    assert all(wolf["damage"] == 16 or "incapacitated" in wolf["conditions"] for wolf in wolves)
    assert "The fight is over" in screen.press("E", "E").text


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        (["a", "enter"], "attack kara raider-1 with=longsword"),
        (["a3"], "attack kara raider-2 with=longsword"),
        (["3a", "enter"], "attack kara raider-2 with=longsword"),
        (["aw++]ls2"], "attack kara raider-1 with=torch adv=2 mod=+1 location=head secret=yes"),
        (["a-", "enter"], "attack kara raider-1 with=longsword dis=1"),
        (["a ", "down", " ", "enter"], "attack kara raider-1,raider-2 with=longsword"),
        (["tmi", "enter", "ath", "enter", "enter"], "test kara might athletics tn=standard"),
        (["tmi", "enter", "enter", "2", "enter"], "test kara might tn=2"),
        (["srea", "enter"], "save kara reflexes tn=easy"),
        (["2d4", "enter"], "damage raider-1 4"),
        (["h2", "enter"], "heal kara 2"),
        (["f3", "enter"], "fatigue kara 3"),
        (["kpro", "enter", "2"], "condition kara prone turns=2"),
        (["kon fire", "enter", "enter"], 'condition kara "on fire"'),
        (["wthe door opens", "enter"], "hold the door opens"),
        (["W2", "enter"], "delay 2"),
        (["++rai", "enter"], "add raider count=2"),
        (["+Zed", "enter", "4 9", "enter"], 'improvise Zed "4 9"'),
        (["2xx"], "remove raider-1"),
        (["2xf"], "set raider-1 status fled"),
        (["r2d6", "enter"], "roll 2d6"),
        (["2 3 d1", "enter"], "damage raider-1,raider-2 1"),
        (["2va", "enter"], "attack kara raider-1,raider-2 with=longsword"),
        (["r!1d6", "enter"], "roll 1d6 secret=yes"),
        (["n2va", "enter"], "attack raider-1,raider-2 kara with=axe"),
    ],
)
def test_keys_build_the_command(keys, command):
    assert gm().press(*keys).last_command == command


def test_the_suggested_target_is_the_last_one():
    screen = gm().press(":attack kara raider-2 dice=2,2,2,2", "enter", "2a", "enter")
    assert screen.last_command.startswith("attack kara raider-2")


def test_a_held_turn_is_taken_with_the_same_key():
    screen = gm().press("w", "enter")
    assert screen.state["active"] == "raider-1"
    assert screen.press("w", "enter").state["active"] == "kara"


def test_a_condition_is_cleared_with_the_same_key():
    assert gm().press("kprone", "enter", "enter", "k", "enter")["kara"]["conditions"] == []


def test_undo_and_redo_say_what_they_did():
    screen = gm().press("d5", "enter", "u")
    assert screen["kara"]["damage"] == 0
    assert "Undone: damage kara 5" in screen.text
    assert screen.press("U")["kara"]["damage"] == 5


def test_a_key_that_cannot_work_says_why():
    assert "nothing to undo" in gm().press("u").text
    assert "has no map" in gm().press("m").text
    assert "Kara is dying" in gm().press("d16", "enter", "a").text


def test_with_no_foe_up_enter_falls_on_nobody():
    ally = '[[party]]\nname = "Bram"\nattributes = { default = 1 }'
    screen = gm(SCENE + ally).press(":damage enemies 16", "enter", "a", "enter")
    assert screen.last_command == "damage raider-1,raider-2 16"


def test_a_refused_prompt_says_why_and_leaves_the_keys_alone():
    screen = gm().press("dlots", "enter")
    assert "Expected a whole number" in screen.text
    assert screen.press("n").state["active"] == "raider-1"
    assert ":damage kara lots" in screen.press(":", "up").text


def test_a_wrong_command_stays_to_be_corrected():
    screen = gm().press(":damage kara lots", "enter")
    assert ":damage kara lots" in screen.text
    assert "Expected a whole number" in screen.text
    assert screen.press(*["backspace"] * 4, "2", "enter")["kara"]["damage"] == 2


def test_the_command_line_completes_hints_and_recalls():
    screen = gm().press(":att", "tab", "k", "tab", "r", "tab")
    assert ":attack kara raider" in screen.text
    assert "attack WHO TARGET" in screen.text
    assert ":attack kara raider-1 with=torch" in screen.press("-1 wi", "tab", "t", "tab").text
    assert ":damage kara 1" in screen.press("ctrl+u", "damage kara 1", "enter", ":", "up").text


def test_pasted_text_is_never_taken_for_keys():
    screen = gm()
    screen.send(events.Paste("next\n"))
    assert screen.state["active"] == "kara"
    assert ":next" in screen.text


def test_the_attack_prompt_shows_odds_that_follow_the_dials():
    # One die that needs 11 hits on 11 to 19, and on a 20 unless the die that it adds is a 1: 49.75%.
    screen = gm(SCENE.replace("might = 4", "might = 1").replace("blades = 9", "blades = 10")).press("a")
    assert "TN 11  hit  50%" in screen.text
    assert "TN 12  hit  45%" in screen.press("]").text


def test_the_end_offers_to_carry_the_wounds_on(tmp_path):
    file = tmp_path / "mill.toml"
    file.write_text(SCENE)
    screen = Driver(GmScreen(opening.for_playing(str(file)), Config())).press("d5", "enter", "E", "E")
    assert file.read_text() == SCENE
    screen.press("y")
    assert opening.load(file).entrants[0].block["boxes"]["damage"] == 5


def test_a_user_key_takes_the_place_of_the_usual_one():
    screen = gm(config=Config(keys={"next": "j", "undo": "d"}))
    assert screen.press("n").state["active"] == "kara"
    assert screen.press("j").state["active"] == "raider-1"
    assert screen.press("d").state["active"] == "kara"


@pytest.mark.parametrize("game", systems.names())
def test_no_two_actions_share_a_key_or_an_id(game):
    all_of_them = actions.key_map(systems.get(game).actions, {})
    assert len({one.key for one in all_of_them}) == len({one.id for one in all_of_them}) == len(all_of_them)
