"""However a GM spells or saves a file, it gives the same fight."""

import unicodedata

import pytest

from srtui.files.loader import load
from tests.files.samples import KARA, SCENE, changed
from tests.support import Game


def content(encounter):
    return encounter.book, encounter.creatures, [(e.side, e.block) for e in encounter.entrants]


SAME = {
    "crlf": SCENE.replace("\n", "\r\n"),
    "byte-order mark": "\ufeff" + SCENE,
    "no last line end": SCENE.rstrip(),
    "capital keys": changed("attributes = { default", "ATTRIBUTES = { Default"),
    "capital headings": changed("[[party]]", "[[Party]]").replace("[creatures.raider]", "[Creatures.RAIDER]"),
    "capital keyword": changed('"might"', '"Might"'),
    "capital references": changed('from = "raider"', 'From = "RAIDER"').replace('"axes"', '"Axes"'),
    "full-width letters": changed('from = "raider"', 'from = "ｒａｉｄｅｒ"'),
    "capital system": 'System = "Shadow Realms"\n' + SCENE,
    "hyphen in a key": changed("limit_breaks", "limit-breaks"),
    "space in a key": changed("limit_breaks", '"Limit Breaks"'),
    "space in a keyword": changed("[rules]", '[rules]\nedition = "Full Pool"'),
    "armour": changed("armor", "armour"),
    "numbers in quotes": changed("count = 3", 'count = "3"').replace("[4, 8]", '["4", " 8"]'),
    "yes in quotes": changed("true", '"Yes"'),
    "no-break space in a name": changed("Zoë Dell", "Zoë\xa0Dell"),
    "decomposed accent": unicodedata.normalize("NFD", SCENE),
    "dotted keys": changed("skills = { axes = 8 }", "skills.axes = 8"),
    "table for a number": changed("armor = 2", "[party.armor]\ndefault = 2"),
}


@pytest.mark.parametrize("form", SAME)
def test_another_spelling_gives_the_same_encounter(write, form):
    assert content(load(write(SAME[form], "other.toml"))) == content(load(write(SCENE)))


def test_the_clean_file_gives_what_it_says(write):
    game = Game(load(write(SCENE)))
    assert list(game.state["combatants"]) == ["zoë-dell", "raider-1", "raider-2", "raider-3"]
    assert game["raider-1"]["hidden"]
    assert game["raider-1"]["ratings"]["insight"] == 12 + 3 + 2 + 3


def test_a_loosely_written_damage_code_is_good(write):
    game = Game(load(write(changed("2A2/2M4/Slh", "2a+2 / 2M3 / slashing"))))
    assert game.table.state.combatants["raider-1"].sheet.attacks["axe"].code == "2A2/2M3/Slh"


@pytest.mark.parametrize("name", ["Big Night.TOML", "my games/涧靳 привет/Big Night.toml"])
def test_any_path_will_do_and_its_name_is_the_default_title(write, name):
    write(KARA, name.replace("Big Night", "heroes"))
    encounter = load(write('include = ["heroes.toml"]', name))
    assert (encounter.title, encounter.entrants[0].block["name"]) == ("Big Night", "Kara")


def test_headings_in_two_cases_add_up_in_order(write):
    entries = [
        KARA.replace("Kara", name).replace("party", key)
        for name, key in zip("ABC", ["party", "Party", "party"], strict=True)
    ]
    creatures = "[Creatures.a]\nattributes.default = 1\n[creatures.b]\nattributes.default = 2\n"
    encounter = load(write("".join(entries) + creatures))
    assert [entrant.block["name"] for entrant in encounter.entrants] == ["A", "B", "C"]
    assert list(encounter.creatures) == ["a", "b"]
