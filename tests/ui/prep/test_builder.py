"""The builder, played by keys."""

import os
import random
import shutil
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from textual import events

from srtui import systems
from srtui.errors import BadFile
from srtui.files import examples, loader
from srtui.simulate import forecaster
from srtui.simulate.aim.search import Sizing
from srtui.simulate.setup import Setup
from srtui.simulate.tally import Tally
from srtui.table import opening
from srtui.ui import launch
from srtui.ui.config import Config
from srtui.ui.gm.screen import GmScreen
from srtui.ui.prep import odds
from tests.ui.driver import Driver
from tests.ui.test_snapshots import compare

WOLVES = 'include = ["party.toml", "bestiary.toml"]\n\n[[enemies]]  # hungry\nfrom = "wolf"\n'
HOUND = """BOG LURCHER
It hunts the reed beds by ear.
AC 13 (caked mud), HP 14, ATK 2 bite +3 (1d6), MV near, S +0, D +1, C +2, I -4, W +3, Ch -1, AL N, LV 2
"""


class Held:
    """In place of a job in the background: it runs when the test says."""

    def __init__(self, job, later, tell, end):
        self.job, self.tell, self.cancelled = job, tell, False
        Held.last = self

    def cancel(self):
        self.cancelled = True

    def finish(self, screen):
        answer = list(self.job())[-1]
        screen.do(lambda: self.tell(answer))


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ford.toml").write_text(WOLVES)
    job = odds._Job
    monkeypatch.setattr(odds, "_Job", Held)
    return job


def prep(name="ford.toml", system=None):
    return Driver(launch.builder(name and Path(name), system, launch.Wishes(), Config()), (80, 24))


def written(name="ford.toml"):
    return tomllib.loads(Path(name).read_text())


def chord(screen, key):
    return screen.send(events.Key(key, None))


def test_a_new_fight_is_built_and_played():
    screen = prep(None).press("Wolf Den", "enter", "p", "enter", "awolf", "enter", "+++-hw2", "enter")
    screen.press("tgu", "enter", "aogre", "enter", "1d4", "enter", "wwolf", "enter", "g")
    assert Path("wolf-den.toml").read_text() == (
        'system = "shadowrealms"\ntitle = "Wolf Den"\ninclude = ["party.toml", "bestiary.toml"]\n\n'
        '[[enemies]]\nfrom = "wolf"\ncount = 3\nhidden = true\narrives = 2\ntactic = "guard"\n\n'
        '[[enemies]]\nfrom = "ogre"\ncount = "1d4"\narrives = { down = "wolf" }\n'
    )
    assert isinstance(screen.app.page, GmScreen) and screen["wolf-3"]["hidden"] and Held.last.cancelled


def test_undo_and_redo():
    screen = prep().press("aogre", "enter", "x", "uuU", "s")
    assert written()["enemies"] == [{"from": "wolf"}, {"from": "ogre"}]
    screen.press("us")
    assert Path("ford.toml").read_text() == WOLVES


def test_a_count_that_is_wrong_is_refused():
    screen = prep().press("2x", "enter")
    assert "count:" in screen.text and screen.app.page.draft.saved


def test_an_included_entry_is_not_edited():
    screen = prep().press("up", "x+h>")
    assert "comes from the bundled party.toml" in screen.text and screen.app.page.draft.saved


def test_its_file_can_be_opened_and_is_then_read_again():
    shutil.copy(examples.find("party"), "party.toml")
    screen = prep().press("up", "oxsQ")
    assert "Kara" not in screen.text and "Wolf" in screen.text and len(written("party.toml")["party"]) == 3


def test_characters_are_made_and_given_a_file():
    screen = prep("new.toml", "realms")
    for name in ("Ana", "Bo"):
        chord(screen.press("c", name), "ctrl+s")
    screen.press("fs")
    assert [each["name"] for each in written("heroes.toml")["party"]] == ["Ana", "Bo"]
    assert "party" not in written("new.toml") and len(loader.load(Path("new.toml")).entrants) == 2


def test_a_new_creature_gets_an_entry_unless_the_form_is_cancelled():
    screen = prep().press("nImp", "enter", "escape", "escape")
    assert screen.app.page.draft.saved
    chord(screen.press("nImp", "enter"), "ctrl+s").press("+s")
    assert written()["enemies"][1] == {"from": "imp", "count": 2}


def test_a_pasted_stat_block_is_added_with_its_comments():
    screen = prep("bog.toml", "shadowdark").send(events.Paste(HOUND)).press("+s")
    (hound,) = loader.load(Path("bog.toml")).entrants
    assert (hound.block["name"], hound.block["ac"], hound.block["count"]) == ("Bog Lurcher", 13, 2)
    assert "#" in Path("bog.toml").read_text()
    assert "no Shadowdark stat block" in screen.send(events.Paste("xxx")).text


def test_unsaved_work_is_restored_and_can_be_dropped():
    prep().press("++")
    screen = prep()
    assert "Restored" in screen.text and "×3" in screen.text
    screen.press("L")
    assert "Restored" not in prep().text and Path("ford.toml").read_text() == WOLVES


def test_so_is_a_half_filled_form_in_a_file_that_was_never_saved():
    screen = prep("new.toml", "realms").press("cAna")
    screen.do(screen.app.pages[0].poll)
    assert "Ana" in prep(None).press("enter").text


def test_restored_work_does_not_overwrite_a_file_that_changed_meanwhile():
    prep().press("++")
    Path("ford.toml").write_text(WOLVES + "hidden = true\n")
    screen = prep().press("s")
    assert "wasn't saved" in screen.text and written()["enemies"] == [{"from": "wolf", "hidden": True}]
    screen.press("Smine", "enter")
    assert written("mine.toml")["enemies"] == [{"from": "wolf", "count": 3}]
    assert "Restored" not in prep().text


def test_mistakes_are_shown_with_their_lines_and_keep_it_from_being_played():
    Path("ford.toml").write_text(WOLVES + "amror = 2\n")
    screen = prep().press("g")
    assert "ford.toml:5:" in screen.text and "can't be played" in screen.text
    Path("ford.toml").write_text(WOLVES + "count = 1d4\n")
    with pytest.raises(BadFile, match=r"ford\.toml:5:"):
        prep()


def test_the_picker_starts_an_encounter_and_copies_an_example():
    screen = chord(Driver(launch.picker(launch.Wishes(), Config())), "ctrl+n")
    assert "A new encounter" in screen.text
    chord(screen.press("escape", "ambush"), "ctrl+o").press("s")
    assert Path("ambush.toml").read_bytes() == examples.find("ambush").read_bytes()


def test_the_picker_changes_the_encounter_of_a_saved_fight():
    opening.for_playing("ford.toml", False, 1, None, ()).close()
    Driver(launch.picker(launch.Wishes(), Config())).press("ctrl+o", "T", "Howls", "enter", "s")
    assert written()["title"].endswith("Howls")
    Path("ford.toml").unlink()
    assert "no longer at" in Driver(launch.picker(launch.Wishes(), Config())).press("ctrl+o").text


def test_a_creature_that_would_give_an_ambush_away_is_remarked():
    assert "from the start" not in prep().press("araider", "enter").text
    Path("lair.toml").write_text(WOLVES + "hidden = true\n")
    assert "from the start" in prep("lair.toml").press("araider", "enter").text


def test_an_adventure_offers_its_scenes_and_each_has_its_party():
    shutil.copytree(examples.find("last-sheaf").parent, "tale")
    screen = prep("tale/last-sheaf.toml").press("rick", "enter")
    assert screen.app.page.draft.path.name == "rickyard.toml" and "party.toml" in screen.text
    assert screen.press("g").page.state.has_scenes


def test_the_verdict_is_stale_after_an_edit():
    screen = prep()
    first = Held.last
    first.finish(screen)
    assert "EASY" in screen.text and "stale" not in screen.text
    assert "stale" in screen.press("+").text and first.cancelled


def test_aiming_sets_the_counts_as_one_step():
    hero = '[[party]]\nname = "Ana"\nhealth = 9\nattacks = [{ name = "Axe", damage = "1d6" }]\n'
    rat = '[[enemies]]\nname = "Rat"\nhealth = 2\nattacks = [{ name = "Bite", damage = "1d4" }]\n'
    Path("ford.toml").write_text(f'system = "shadowdark"\n{hero}{rat}')
    screen = prep().press("vhope", "enter")
    Held.last.finish(screen)
    screen.press("s")
    tally = list(forecaster.outlook(Setup(loader.load(Path("ford.toml")))))[-1]
    assert written()["enemies"][0]["count"] > 1 and "hopeless" in tally.verdicts
    screen.press("us")
    assert "count" not in written()["enemies"][0]


def searched(screen, found):
    """Ends the search under way as if one wolf were easy, and two were this."""
    ladder, verdict = Held.last.job.args
    falls = {"fair": (100, 0, 30), "deadly": (70, 30, 50)}[found]
    tallies = {
        rung: Tally(100, Counter(party=won, enemies=lost), Counter({5: 100}), losses=fell)
        for rung, (won, lost, fell) in enumerate([(100, 0, 0), falls])
    }
    edges = {"found": 1} if found == verdict else {"easier": 0, "harder": 1}
    return screen.do(lambda: Held.last.tell(Sizing(verdict, ladder, tallies, done=True, **edges)))


def test_when_the_counts_jump_over_a_verdict_the_aim_tries_a_variant():
    screen = prep().press("v", "enter", "g")
    assert "still aiming" in screen.text
    searched(screen, "deadly")
    screen.press("s")
    searched(screen, "fair")
    assert "For fair: Wolf ×2, a step weaker." in screen.text
    screen.press("s")
    (wolves,) = written()["enemies"]
    assert (wolves["count"], wolves["attributes"]) == (2, {"might": 2, "vitality": 2})
    screen.press("us")
    assert Path("ford.toml").read_text() == WOLVES


def test_when_nothing_gives_it_the_aim_takes_the_nearest_easier_count():
    screen = prep().press("++v", "enter")
    for _ in ("as it is", "weaker", "tougher"):
        searched(screen, "deadly")
    assert "Wolf ×1, which is easy. Wolf ×2 is deadly." in screen.text
    screen.press("s")
    assert Path("ford.toml").read_text() == WOLVES


@pytest.mark.parametrize(("size", "advice"), [(2, "So small a party"), (3, "Try another creature")])
def test_a_pair_is_told_why_no_fight_is_fair(size, advice):
    party = "".join(f'[[party]]\nname = "{name}"\nfrom = "raider"\n' for name in "ABC"[:size])
    Path("ford.toml").write_text(WOLVES.replace('"party.toml", ', "") + party)
    screen = prep().press("v", "enter")
    for _ in ("as it is", "weaker", "tougher"):
        searched(screen, "deadly")
    assert advice in " ".join(screen.text.split())


def test_those_with_no_square_on_a_map_are_named():
    Path("ford.toml").write_text(f'{WOLVES}\n[map]\nrows = [".....", "....."]\nparty = ["A1"]\n')
    screen = prep()
    assert "Not on it: Wolf." in screen.text
    chord(chord(screen.press("m"), "end").press("e"), "ctrl+s")
    assert "5×2" in screen.text and "Not on it" not in screen.text


def test_a_long_name_among_the_enemies_leaves_the_party_a_row_each():
    Path("ford.toml").write_text(f'{WOLVES}name = "Grandmother of All Wolves"\n')
    assert any("Kara" in row and "party.toml" in row for row in prep().text.splitlines())


def test_the_selection_stays_on_its_enemy_when_the_party_comes():
    prep("new.toml", "shadowrealms").press("awolf", "enter", "p", "enter", "+s")
    assert written("new.toml")["enemies"] == [{"from": "wolf", "count": 2}]


def test_the_simulator_answers_from_a_process_that_ends_with_the_screen(here, monkeypatch):
    monkeypatch.setattr(odds, "_Job", here)
    monkeypatch.setattr(os, "setpriority", lambda *_: None)
    screen = prep().until(lambda text: "EASY" in text)
    screen.press("30", "enter")
    job = screen.app.page.odds._outlook
    screen.until(lambda _: job._background and job._background._process)
    screen.app.page.close()
    assert job._background._process.wait() is not None


@pytest.mark.parametrize("game", systems.names())
def test_any_keys_leave_a_file_that_is_toml(game):
    chance, screen = random.Random(game), prep("new.toml", game)
    keys = [*"aapfT+-2<>whtxuUsSLv!?cneEm", *["enter"] * 9, *["escape"] * 6, "up", "down"]
    for _ in range(120):
        screen.press(chance.choice(keys))
    assert tomllib.loads(screen.app.pages[0].draft.text)["system"] == game


@pytest.mark.parametrize(("name", "keys"), [("prep", "down"), ("prep-search", "aw")])
def test_it_looks_as_it_did(name, keys):
    screen = prep(examples.find("ambush"))
    tally = Tally(100, Counter(party=90, enemies=10), Counter({5: 100}), losses=55)
    screen.do(lambda: Held.last.tell(tally))
    compare(screen.press(keys), name)
