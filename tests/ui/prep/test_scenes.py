"""The builder on an adventure's scenes."""

import codecs
from pathlib import Path

import pytest

from srtui import systems
from srtui.engine.encounter import PARTY
from srtui.files import checking, loader, starting
from srtui.ui.prep import odds
from tests.ui.prep.test_builder import Held, chord, prep, written

TALE, HEROES = Path("tale/tale.toml"), Path("tale/party.toml")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(odds, "_Job", Held)


def start(game="shadowdark"):
    list(starting.adventure_from_starter(TALE, game))


def party(scene):
    entrants = loader.load(Path(f"tale/{scene}.toml"), TALE).entrants
    return [each.block["name"] for each in entrants if each.side == PARTY]


def with_ilsa():
    return chord(prep("tale/gate.toml").press("cIlsa"), "ctrl+s")


@pytest.mark.parametrize("game", systems.names())
def test_a_new_character_is_in_every_scene(game):
    start(game)
    before, gate, others = HEROES.read_text(), Path("tale/gate.toml").read_text(), party("vault")
    screen = chord(with_ilsa().press("cOdo"), "ctrl+s")
    assert HEROES.read_text() == before
    screen.press("s")
    assert party("vault") == party("gate") == [*others, "Ilsa", "Odo"]
    assert HEROES.read_text().startswith(before) and Path("tale/gate.toml").read_text() == gate
    assert not Path("tale/heroes.toml").exists()


def test_undo_keeps_one_to_the_scene_even_after_saving_and_f_moves_it():
    start()
    before = HEROES.read_text()
    screen = with_ilsa().press("sus")
    assert HEROES.read_text() == before and party("gate").count("Ilsa") == 1
    screen.press("fs")
    assert party("vault").count("Ilsa") == party("gate").count("Ilsa") == 1


@pytest.mark.parametrize(
    "text",
    [
        b'system = "shadowdark"\n',
        b'system = "shadowdark"\nparty = [{ name = "Bo", health = 3 }]\n',
        codecs.BOM_UTF8 + b'system = "shadowdark"\r\n\r\n[[Party]]\r\nname = "Bo"\r\nhealth = 3\r\n',
    ],
)
def test_the_party_file_may_be_written_in_any_way(text):
    start()
    HEROES.write_bytes(text)
    with_ilsa().press("s")
    assert party("vault")[-1] == "Ilsa" and HEROES.read_bytes().startswith(text[:24])


def test_with_no_party_file_it_goes_in_the_adventure_itself():
    Path("tale").mkdir()
    TALE.write_text('system = "shadowdark"\nscenes = "gate.toml"\n')
    chord(prep("tale/crypt.toml", "shadowdark").press("escape", "cIlsa"), "ctrl+s").press("s")
    assert party("crypt") == ["Ilsa"] and written(TALE)["scenes"] == ["gate.toml", "crypt.toml"]


def test_a_party_file_that_changed_meanwhile_is_not_overwritten():
    start()
    with_ilsa()
    HEROES.write_text(theirs := HEROES.read_text() + "# mine\n")
    screen = prep("tale/gate.toml").press("s")
    assert "Ilsa" in screen.text and "party.toml has changed" in screen.text and HEROES.read_text() == theirs


@pytest.mark.parametrize("own", ['from = "cave-bat"', 'health = 3\nsquare = "A1"\n[map]\nrows = [".."]'])
def test_one_that_relies_on_its_scene_stays_there(own):
    start()
    gate, before = Path("tale/gate.toml"), HEROES.read_text()
    gate.write_text(f'{gate.read_text()}\n[[party]]\nname = "Pet"\n{own}\n')
    prep(gate).press("fs")
    assert HEROES.read_text() == before and written(gate)["party"][0]["name"] == "Pet"


@pytest.mark.parametrize(
    ("name", "system", "keys"),
    [
        (TALE, None, ["a new", "enter", "Crypt", "enter"]),
        ("tale/crypt.toml", None, ["enter"]),
        ("tale/crypt.toml", "shadowdark", []),
    ],
)
def test_a_new_scene_has_the_game_and_the_party_and_is_listed_when_saved(name, system, keys):
    start()
    screen = prep(name, system).press(*keys, "Below", "enter")
    assert len(written(TALE)["scenes"]) == 2
    screen.press("ss")
    assert written(TALE)["scenes"] == ["gate.toml", "vault.toml", "crypt.toml"]
    assert written("tale/crypt.toml") == {
        "system": "shadowdark",
        "include": ["party.toml"],
        "title": "Crypt",
        "public_title": "Below",
    }
    assert party("crypt") == party("gate") and not checking.check([TALE]).failed


def test_an_unsaved_new_scene_is_restored_as_a_scene():
    start()
    prep("tale/crypt.toml").press("enter", "Below", "enter")
    prep("tale/crypt.toml").press("s")
    assert written(TALE)["scenes"][-1] == "crypt.toml"


def test_an_encounter_of_another_game_is_no_scene_and_nor_is_a_name_that_cannot_be_listed():
    start()
    before = TALE.read_text()
    prep("tale/duel.toml", "realms").press("s")
    assert "can't list it" in prep(TALE).press("a new", "enter", "next", "enter").text
    assert TALE.read_text() == before


def test_an_encounter_beside_it_can_be_added():
    start()
    Path("tale/tomb.toml").write_text('system = "shadowdark"\n[[enemies]]\nname = "Rat"\nhealth = 2\n')
    assert "doesn't list this" in prep("tale/tomb.toml").text
    prep(TALE).press("tomb", "enter", "s")
    assert written(TALE)["scenes"][-1] == "tomb.toml"


def test_the_players_title_is_shown_set_and_cleared():
    start()
    screen = prep("tale/gate.toml")
    assert "The gate" in screen.text
    screen.press("Phouse", "enter", "s")
    assert written("tale/gate.toml")["public_title"] == "The gatehouse"
    screen.press("P", *["backspace"] * 13, "enter", "s")
    assert loader.load(Path("tale/gate.toml"), TALE).book["public_title"] == "A new adventure"


def test_making_up_an_unknown_creature_in_play_says_how_to_get_a_bestiary():
    start()
    assert "to include, then :reload" in prep("tale/gate.toml").press("g", "+goblin", "enter").text


def test_choosing_another_party_says_that_the_adventures_own_stays():
    start()
    Path("tale/guests.toml").write_text('system = "shadowdark"\n[[party]]\nname = "Bo"\nhealth = 3\n')
    assert "beside the adventure's own party" in prep("tale/gate.toml").press("pguests", "enter").text
