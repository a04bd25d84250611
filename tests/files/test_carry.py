import os
import stat
from pathlib import Path

import pytest

from srtui.errors import SrtuiError
from srtui.files import carry, examples
from srtui.files.loader import load
from tests.files.samples import KARA
from tests.support import Game

OGRE = '[[enemies]]\nname = "Ogre"\nattributes = { default = 3 }\n'
BRAM = KARA.replace("Kara", "Bram")
HEIR = '[creatures.kara]\nattributes.default = 3\nboxes.damage = 1\n[[party]]\nfrom = "kara"\n'
HURT = ("damage kara 3", "condition kara lame", "condition kara prone", "condition kara dazed turns=2")
WOUNDS = 'boxes = { damage = 3 }\nconditions = ["lame"]\n'


def planned(path, *commands):
    game = Game(load(path))
    game.run(*commands)
    return carry.plan(game.table.state)


LAYOUTS = {
    "new keys": (KARA, KARA + WOUNDS),
    "no last line end": (KARA.rstrip(), (KARA + WOUNDS).rstrip()),
    "crlf and a mark": tuple("\ufeff" + t.replace("\n", "\r\n") for t in (KARA + OGRE, KARA + WOUNDS + OGRE)),
    "interleaved": (
        BRAM + OGRE + KARA + "\n# Next\n" + OGRE,
        BRAM + OGRE + KARA + WOUNDS + "\n# Next\n" + OGRE,
    ),
    "odd spellings": (
        KARA + "Boxes={\"DAMAGE\"='1',fatigue=0}  # ow\nCONDITIONS = [ 'Lame' ]\n",
        KARA + "Boxes={\"DAMAGE\"=4,fatigue=0}  # ow\nCONDITIONS = [ 'Lame' ]\n",
    ),
    "inline": (
        KARA + "boxes = { fatigue = 1 } # tired\nconditions = []\n",
        KARA + 'boxes = { fatigue = 1, damage = 3 } # tired\nconditions = ["lame"]\n',
    ),
    "braces over several lines": (
        KARA + "boxes = {\n  fatigue = 1, # tired }\n}\n",
        KARA + 'boxes = {\n  fatigue = 1, # tired }\n  damage = 3,\n}\nconditions = ["lame"]\n',
    ),
    "the same with no last comma": (
        KARA + "boxes = {\n  fatigue = 1 # tired\n}\n",
        KARA + 'boxes = {\n  fatigue = 1, # tired\n  damage = 3\n}\nconditions = ["lame"]\n',
    ),
    "braces with only a comment": (
        KARA + "boxes = { # none yet\n}\n",
        KARA + 'boxes = { damage = 3 # none yet\n}\nconditions = ["lame"]\n',
    ),
    "empty inline": (KARA + "boxes = {}\n", KARA + WOUNDS),
    "dotted": (
        KARA + "  boxes.fatigue = 1 # tired\n",
        KARA + '  boxes.fatigue = 1 # tired\n  boxes.damage = 3\n  conditions = ["lame"]\n',
    ),
    "own heading": (
        KARA + "[party.boxes]\nfatigue = 1\n[party.skills]\n",
        KARA + 'conditions = ["lame"]\n[party.boxes]\nfatigue = 1\ndamage = 3\n[party.skills]\n',
    ),
    "inline entries": (
        'party = [{ name = "Kara", attributes.default = 3 }]',
        'party = [{ name = "Kara", attributes.default = 3, boxes = { damage = 3 }, conditions = ["lame"] }]',
    ),
    "a list with comments": (
        KARA + 'conditions = [\n  "Maimed", # the troll\n  "cover",\n]\n',
        KARA + 'conditions = [\n  "Maimed", # the troll\n  "lame",\n]\nboxes = { damage = 3 }\n',
    ),
    "a list that is emptied under a comment": (
        KARA + 'conditions = [ # lasting\n  "cover",]\n',
        KARA + 'conditions = [ # lasting\n  "lame",]\nboxes = { damage = 3 }\n',
    ),
    "from a template": (HEIR, HEIR + WOUNDS.replace("3", "4")),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_the_changed_values_differ_and_twice_changes_nothing_more(write, layout):
    before, after = LAYOUTS[layout]
    path = write(before.encode())
    plan = planned(path, *HURT)
    assert path.read_bytes() == before.encode()
    for _ in range(2):
        plan.write()
        assert path.read_bytes().decode() == after


def test_the_next_fight_starts_from_there(write):
    party = write(
        KARA + 'realm.name = "divine"\n' + BRAM + "boxes.damage = 5\nconditions = ['lame']\n", "party.toml"
    )
    scene = write('include = ["party.toml"]\n' + OGRE)
    healed = ("heal bram 5", "clear bram lame")
    plan = planned(scene, *HURT, "fatigue kara 2", "set kara realm.points 4", *healed, "damage ogre 1")
    assert plan.lines[1] == "Bram: boxes damage 5 → 0; conditions lame → none"
    assert plan.write() == [f"Wrote Kara and Bram to {party.resolve()}."]
    game = Game(load(scene))
    assert [game["kara"][key] for key in ("damage", "fatigue", "points", "conditions")] == [3, 2, 4, ["lame"]]
    assert (game["bram"]["damage"], game["bram"]["conditions"], game["ogre"]["damage"]) == (0, [], 0)


def test_a_value_that_follows_from_a_changed_one_stays_put(write):
    path = write('system = "paths-to-eternity"\n[[party]]\nname = "Wren"\nhealth = 9\nluck = 2\n')
    planned(path, "damage wren 4", "set wren luck 1").write()
    block = load(path).entrants[0].block
    assert (block["wounds"], block["luck"], block["daily_luck"]) == (4, 1, 2)


def test_a_zero_is_written_where_leaving_the_key_out_means_something_else(write):
    path = write('system = "realms"\n[[party]]\nname = "Ash"\nhealth = 9\nabilities.default = 1\n')
    planned(path, "set ash determination 0").write()
    assert path.read_text().endswith("determination = 0\n")


def test_a_value_edited_since_is_reported_and_left_alone(write):
    plan = planned(path := write(KARA), *HURT)
    write(KARA + "boxes.damage = 9\n")
    assert "boxes damage was changed to 9 in scene.toml since the fight began" in plan.write()[0]
    assert path.read_text() == KARA + 'boxes.damage = 9\nconditions = ["lame"]\n'


def test_an_edit_is_still_left_alone_after_a_reload(write):
    game = Game(load(path := write(KARA)))
    write(KARA + "boxes.damage = 9\n")
    game.run("damage kara 3", "reload")
    carry.plan(game.table.state).write()
    assert path.read_text() == KARA + "boxes.damage = 9\n"


def test_a_member_is_found_after_the_entries_have_moved(write):
    plan = planned(path := write(KARA), *HURT)
    write(BRAM + KARA)
    plan.write()
    assert path.read_text() == BRAM + KARA + WOUNDS


def test_namesakes_each_get_their_own(write):
    planned(path := write(KARA + KARA), "damage kara-2 3", "condition kara-2 lame").write()
    assert path.read_text() == KARA + KARA + WOUNDS


def test_a_link_and_the_files_mode_are_kept(write):
    real = write(KARA, "vault/heroes.toml")
    real.chmod(0o640)
    Path("party.toml").symlink_to(real)
    planned(write('include = ["party.toml"]'), *HURT).write()
    assert Path("party.toml").is_symlink()
    assert (real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (KARA + WOUNDS, 0o640)


def test_a_file_that_has_since_become_a_link_is_followed(write):
    path = write(KARA)
    game = Game(load(path))
    game.run(*HURT)
    moved = path.rename(path.with_name("moved.toml"))
    path.symlink_to(moved.name)
    carry.plan(game.table.state).write()
    assert path.is_symlink() and moved.read_text() == KARA + WOUNDS


def test_a_failed_write_leaves_the_file_as_it_was(write, monkeypatch):
    def full(handle):
        raise OSError(28, "No space left on device")

    plan = planned(path := write(KARA), *HURT)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SrtuiError, match="No space left"):
        plan.write()
    assert (path.read_text(), os.listdir()) == (KARA, ["scene.toml"])


@pytest.mark.parametrize(
    ("text", "commands", "why"),
    [
        ('include = ["party.toml"]', ["damage kara 1"], "party.toml is bundled"),
        (KARA + "count = 2", ["damage kara-1 1"], "has a count"),
        (OGRE, ["set ogre side party", "damage ogre 1"], "among the enemies"),
        (OGRE, ["improvise Guide side=party", "damage guide 1"], "no file has an entry"),
    ],
)
def test_what_has_no_entry_of_its_own_is_left_alone(write, text, commands, why):
    bundled = examples.find("party").read_bytes()
    plan = planned(path := write(text), *commands)
    assert not plan.writes
    assert why in plan.lines[1]
    assert plan.write() == ["There is nothing to write."]
    assert (path.read_text(), examples.find("party").read_bytes()) == (text, bundled)


@pytest.mark.parametrize(("now", "why"), [(BRAM, "no longer has"), (KARA + "amror = 1", "scene.toml:4")])
def test_a_file_that_lost_the_entry_or_broke_is_left_alone(write, now, why):
    plan = planned(path := write(KARA), *HURT)
    write(now)
    assert why in plan.write()[0]
    assert path.read_text() == now


def test_the_party_file_is_written_though_the_encounter_has_gone(write):
    party = write(KARA, "party.toml")
    plan = planned(scene := write('include = ["party.toml"]'), *HURT)
    scene.unlink()
    plan.write()
    assert party.read_text() == KARA + WOUNDS


def test_the_subcommand_writes_unless_it_is_a_dry_run_and_leaves_the_fight_with_its_owner(write, cli):
    game = Game(load(path := write(KARA)), save=Path("night.fight"))
    game.run(*HURT)
    assert "Kara: boxes damage 0 → 3" in cli("carry", "night.fight", "--dry-run").output
    assert path.read_text() == KARA
    assert cli("carry", "night.fight").exit_code == 0
    assert path.read_text() == KARA + WOUNDS
    assert "Already in scene.toml" in cli("carry", "night.fight").output
    game.run("next")
    write("[[party")
    assert cli("carry", "night.fight").exit_code == 1
    game.table.close()
