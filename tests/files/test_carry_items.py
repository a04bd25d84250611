"""Carrying items, uses and experience."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from srtui.files import carry
from srtui.files.loader import load
from srtui.table.table import Table
from tests.files.samples import GAMES, KARA
from tests.support import Game

POTION = '{ name = "Potion", count = 2, effects = [{ heal = "1d4" }] }'
LESS = POTION.replace("2", "1")
TORCHES = '{ name = "torch", count = 3 }'
TEMPLATE = f"[creatures.kara]\nattributes.default = 3\nitems = ['rope', {POTION}]\n[[party]]\nfrom = 'kara'\n"
TABLES = """
  [[party.items]]  # from the abbey
  name = "Potion"
  Count = {}  # mind these
    [[party.items.effects]]
    heal = "1d4"
"""
LAYOUTS = {
    "one line": (f"items = [{POTION}] # kit\n", f'items = [{LESS}, {TORCHES}, "key"] # kit\n'),
    "a line each": (
        f"Items = [\n\t{POTION}, # mind these\n\t# more?\n]\n",
        f'Items = [\n\t{LESS}, # mind these\n\t{TORCHES},\n\t"key",\n\t# more?\n]\n',
    ),
    "no last comma": (
        f"items = [\n  {POTION} # mind, these\n]\n",
        f'items = [\n  {LESS}, # mind, these\n  {TORCHES},\n  "key"\n]\n',
    ),
    "braces over several lines": tuple(
        f"items = [\n  {{\n    name = 'Potion',\n    count = {count}, # mind\n"
        f"    effects = [{{ heal = 2, }}],\n  }},\n{more}]\n"
        for count, more in ((2, ""), (1, f'  {TORCHES},\n  "key",\n'))
    ),
    "tables": (
        TABLES.format(2) + "\n# Her skills\n[party.skills]\n",
        TABLES.format(1)
        + '\n  [[party.items]]\n  name = "torch"\n  count = 3\n\n  [[party.items]]\n  name = "key"\n'
        + "\n# Her skills\n[party.skills]\n",
    ),
}


@pytest.fixture
def start(write):
    return lambda text: Game(load(write(text.encode())), save=Path("night.fight"))


@pytest.fixture
def carried(cli):
    return lambda: cli("carry", "night.fight").output


def text():
    return Path("scene.toml").read_bytes().decode()


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_count_changes_in_place_and_new_items_follow_the_lists_layout(start, carried, layout, ending):
    before, after = ((KARA + each).replace("\n", ending) for each in LAYOUTS[layout])
    start(before).run("use kara potion", "give kara torch 3", "give kara key")
    assert "Kara: Potion 2 → 1; Torch 0 → 3; Key 0 → 1\n" in carried()
    assert text() == after
    assert "Already in scene.toml" in carried()
    assert text() == after


@pytest.mark.parametrize(
    ("before", "command", "after"),
    [
        ("", "give kara rope", 'items = ["rope"]'),
        ("items = []", "give kara rope", 'items = ["rope"]'),
        ("items = ['Rope', 'awl']", "give kara rope", "items = [{ name = \"Rope\", count = 2 }, 'awl']"),
        ("items = [{name='rope'}]", "give kara rope -1", "items = [{name='rope', count = 0}]"),
        ("[[party.items]]\nname = 'rope'", "give kara rope", "[[party.items]]\nname = 'rope'\ncount = 2"),
        ("items = ['awl']", "set kara items rope", 'items = [{ name = "awl", count = 0 }, "rope"]'),
        (f"items = [{POTION}]", "set kara items.potion.count 1", f"items = [{LESS}]"),
    ],
)
def test_the_smallest_edit(start, carried, before, command, after):
    start((KARA + before).rstrip()).run(command)
    assert "Left alone" not in carried()
    assert text() == KARA + after


def test_an_entry_gets_its_own_copy_of_a_templates_items(start, carried):
    game = start(TEMPLATE)
    game.run("use kara potion")
    carried()
    assert text() == f'{TEMPLATE}items = ["rope", {LESS}]\n'
    game.run("give kara key")
    carried()
    assert text() == f'{TEMPLATE}items = ["rope", {LESS}, "key"]\n'


@pytest.mark.parametrize("system", GAMES)
def test_loot_uses_and_experience_reach_the_next_fight(start, carried, system):
    wand = '{ name = "Wand", text = "Warm.", effects = [{ condition = "prone", turns = 1 }], uses = 3 }'
    specials = 'specials = [{ name = "Howl", uses = 2 }, { name = "Spit", recharge = 5 }]\n'
    foe = "[[enemies]]" + GAMES[system].partition("[[party]]")[2].replace("Kara", "Ogre")
    game = start(f"{GAMES[system]}{specials}{foe}items = [{wand}, {POTION}]\n")
    game.run("give kara wand from=ogre", "give kara potion 2 from=ogre", "xp kara 4")
    game.run("use kara wand ogre", "use kara howl", "use kara spit")
    assert "uses spent howl 0 → 1" in carried()
    assert f"items = [\n  {wand},\n  {POTION},\n]\n" in text()
    kara = Game(load(Path("scene.toml")))["kara"]
    assert (kara["items"], kara["xp"]) == ({"wand": 1, "potion": 2}, 4)
    assert kara["uses"] == {"howl": 1, "spit": 1, "wand": 2}
    game.run("renew kara")
    assert "uses spent howl 1 → 0" in carried()
    assert Game(load(Path("scene.toml")))["kara"]["uses"] == {"howl": 2, "spit": 1, "wand": 3}


@pytest.mark.parametrize("system", GAMES)
def test_a_party_with_none_of_these_sees_nothing_of_them(start, carried, system):
    start(GAMES[system]).run("condition kara cursed")
    assert carried().splitlines()[0] == "Kara: conditions none → cursed"
    assert text() == GAMES[system] + 'conditions = ["cursed"]\n'


def test_each_carry_writes_the_counts_as_they_stand_whatever_was_reloaded_or_undone(start, carried):
    game = start(f"{KARA}items = [{POTION}]\n")
    for commands, counts in [
        (["use kara potion", "give kara torch 3"], [1, 3]),
        (["reload"], [1, 3]),
        (["give kara torch -1"], [1, 2]),
        (["undo"] * 4, [2, 0]),
    ]:
        game.run(*commands)
        assert "Left alone" not in carried()
        assert [item["count"] for item in load(Path("scene.toml")).entrants[0].block["items"]] == counts


@pytest.mark.parametrize(("edit", "now"), [(POTION.replace("2", "7"), 7), ('"awl"', 0)])
def test_an_edited_item_is_left_alone_and_the_rest_are_written(start, carried, write, edit, now):
    start(f"{KARA}items = [{POTION}]\n").run("use kara potion", "give kara key")
    write(f'{KARA}items = ["map", {edit}]\n')
    assert f"Potion was changed to {now} in scene.toml since the fight began" in carried()
    assert text() == f'{KARA}items = ["map", {edit}, "key"]\n'


def test_a_change_to_what_an_item_does_is_named_and_not_written(start, carried):
    start(f"{KARA}items = [{POTION}]\n").run("set kara items.potion.text Sour")
    assert "srtui doesn't carry items potion text" in carried()


def test_an_item_that_would_spoil_the_file_is_left_out_and_a_summoners_need_is_named(start, carried):
    rat = (
        '[creatures.rat]\nattributes.default = 1\nitems = [{ name = "Horn", effects = [{ add = "rat" }] }]\n'
    )
    start(rat + KARA).run("give kara howl", "give kara horn")
    Path("scene.toml").write_text(rat + KARA + 'specials = [{ name = "Howl" }]\n')
    said = carried()
    assert "Howl has the name of one of its specials" in said
    assert "For Horn, each encounter with scene.toml must define rat." in said
    assert Game(load(Path("scene.toml")))["kara"]["items"] == {"horn": 1}


def changes(table, who):
    [line] = [line for line in carry.plan(table.state).lines if line.startswith(who.name)]
    return line.partition(": ")[2].split("; ")


@pytest.mark.parametrize("name", ["ambush", "barrow-king", "drowned-belfry"])
def test_a_released_fight_names_only_what_has_changed(tmp_path, name):
    path = Path(shutil.copy(Path(__file__).parents[1] / f"journal/saved/{name}-format-1.fight", tmp_path))
    with closing(Table.resume(path)) as table:
        who = next(who for who in table.state.side("party") if who.entrant is not None)
        before = changes(table, who)
        assert not [change for change in before if change.startswith(("xp", "items", "uses"))]
        table.run(f"give {who.id} torch 3")
        table.run(f"set {who.id} alias Ghost")
        after = changes(table, who)
    assert set(after) - set(before) == {"Torch 0 → 3", "alias none → Ghost"}
