"""Carrying on from the scenes of an adventure, and going on from files that were carried to."""

from pathlib import Path

import pytest

from srtui.files import carry
from srtui.files.loader import load
from tests import adventures
from tests.adventures import entry, scene
from tests.games import every_game, harm
from tests.support import Game

KIT = """
items = [{ name = "Potion", count = 3, effects = [{ say = "Glug." }] }]
specials = [{ name = "Shout", uses = 3, effects = [{ say = "Ho!" }] }]
"""
SPOILS = 'loot = [{ name = "Gem", count = 2 }]\nxp = 4'
SCENES = 'scenes = ["gate", "hall", "vault"]'


def files(system, layout):
    """Ann's entry is where `layout` says. It needs a template of the file that includes it, if any does."""
    head, ann = f'system = "{system}"\n', entry(system, "party", "Ann", own=KIT)
    template = ann.replace('[[party]]\nname = "Ann"', "[creatures.hero]")
    include = 'include = ["party.toml"]'
    found = {name: scene(system, name, "Orc", SPOILS, include="") for name in ("gate", "hall", "vault")}
    found |= {"tale": head + SCENES, "party": '[[party]]\nname = "Ann"\nfrom = "hero"\n'}
    return (
        found
        | {
            "included by the adventure": {"tale": f"{head}{SCENES}\n{include}\n{template}"},
            "written in the adventure": {"tale": f"{head}{SCENES}\n{ann}"},
            "included by one scene": {"gate": scene(system, "gate", "Orc", SPOILS, rest=template)},
            "written in one scene": {"gate": found["gate"] + ann},
        }[layout]
    )


@pytest.fixture
def start(write):
    def start(system, layout="written in the adventure"):
        return adventures.adventure(Path.cwd(), system, **files(system, layout))

    return start


def carried(game):
    plan = carry.plan(game.table.state, game.table.journal)
    return "\n".join([*plan.lines, *plan.write()])


def standing(game):
    ann, state = game["ann"], game.table.state
    xp = state.system.carried(state, state.combatants["ann"])
    return {
        "wounds": harm(game, "ann"),
        "cursed": "cursed" in ann["conditions"],
        "items": ann["items"],
        "shouts": ann["uses"]["shout"],
        "xp": xp.get(("xp",), xp.get(("experience",))),
    }


def filed():
    return standing(Game(load(Path("tale.toml"))))


def spend(game):
    game.run("aftermath", "damage ann 2", "use ann potion", "use ann shout", "loot ann")


def after(scenes):
    items = {"potion": 3 - scenes, "gem": 2 * scenes}
    return {"wounds": 2 * scenes, "cursed": True, "items": items, "shouts": 3 - scenes, "xp": 4 * scenes}


def edit(old, new):
    text = Path("tale.toml").read_text()
    assert text.count(old) == 1
    Path("tale.toml").write_text(text.replace(old, new))


@every_game
@pytest.mark.parametrize(
    "layout",
    [
        "included by the adventure",
        "written in the adventure",
        "included by one scene",
        "written in one scene",
    ],
)
def test_each_scenes_carry_reaches_the_members_file_and_doubles_nothing(start, system, layout):
    game = start(system, layout)
    game.run("condition ann cursed")
    for number in (1, 2, 3):
        spend(game)
        assert "Left alone" not in carried(game)
        assert filed() == after(number)
        game.run("scene next" if number < 3 else "scene gate")
        assert standing(game) == after(number)
        assert "There is nothing to write." in carried(game)


@every_game
def test_what_is_spent_between_a_carry_and_the_next_scene_stays_spent(start, system):
    game = start(system)
    game.run("condition ann cursed")
    spend(game)
    carried(game)
    game.run("damage ann 2", "use ann potion", "use ann shout", "scene next", "loot ann")
    assert standing(game) == after(2)
    assert "Left alone" not in carried(game)
    assert filed() == after(2)


@every_game
def test_what_is_mended_after_a_carry_stays_mended(start, system):
    game = start(system)
    game.run("condition ann cursed")
    spend(game)
    carried(game)
    game.run("scene next", "heal ann 2", "clear ann cursed", "renew ann", "scene next")
    assert "Left alone" not in carried(game)
    assert filed() == standing(game) == after(1) | {"wounds": 0, "cursed": False, "shouts": 3}


@every_game
def test_undoing_past_a_scene_is_taken_back(start, system):
    game = start(system)
    before = filed()
    game.run("scene next")
    spend(game)
    carried(game)
    game.run(*["undo"] * 6)
    assert "Left alone" not in carried(game)
    assert filed() == before | {"items": {"potion": 3, "gem": 0}}


@every_game
def test_an_edit_that_was_taken_up_is_carried_on_from(start, system):
    game = start(system)
    edit(
        '{ name = "Potion", count = 3',
        '{ name = "Dart", count = 2, effects = [] }, { name = "Potion", count = 5',
    )
    game.run("scene next", "aftermath", "use ann potion", "use ann dart")
    said = carried(game)
    assert "Potion 5 → 4" in said and "Dart 2 → 1" in said and "Left alone" not in said
    assert filed()["items"] == {"dart": 1, "potion": 4}


@every_game
def test_an_edit_that_no_scene_has_taken_up_is_left_alone(start, system):
    game = start(system)
    game.run("scene next", "aftermath", "use ann potion")
    edit("count = 3", "count = 5")
    assert "Left alone: Potion was changed to 5" in carried(game)
    assert filed()["items"] == {"potion": 5}


def test_an_edit_stands_while_play_has_not_changed_that_value(start):
    game = start("shadowdark")
    edit('name = "Ann"', 'name = "Ann"\nxp = 10')
    game.run("scene next", "damage ann 2")
    assert "Left alone: xp was changed to 10" in carried(game)
    assert (filed()["xp"], filed()["wounds"]) == (10, 2)


def test_a_member_is_carried_though_the_scene_it_came_from_has_gone(write):
    game = adventures.adventure(Path.cwd(), "shadowdark")
    game.run("scene next", "damage ann 2")
    Path("hall.toml").unlink()
    Path("tale.toml").unlink()
    assert "Wrote Ann" in carried(game)
    assert harm(Game(load(Path("gate.toml"))), "ann") == 2


def resourceful(folder):
    own = 'resources = ["mule"]\nrealm = { name = "divine", rating = 3, points = 6 }'
    return adventures.adventure(folder, "shadowrealms", party=adventures.party("shadowrealms", ann=own))


def sheet(game):
    return game.table.state.combatants["ann"].sheet


READINGS = [["scene next"], ["reload"], ["scene next", "scene gate"], ["scene next", "undo", "scene next"]]


@pytest.mark.parametrize("reading", READINGS, ids=" ".join)
@pytest.mark.parametrize("latest", ["boat", "mule"])
def test_resources_that_are_set_after_a_carry_stand(tmp_path, latest, reading):
    game = resourceful(tmp_path)
    game.run("set ann resources cart")
    carried(game)
    game.run(f"set ann resources {latest}", *reading)
    assert sheet(game).resources == (latest,)
    assert f"resources cart → {latest}" in carried(game)
    assert sheet(Game(load(tmp_path / "tale.toml"))).resources == (latest,)


def test_a_second_carry_of_the_same_key_is_no_edit_either(tmp_path):
    game = resourceful(tmp_path)
    for latest in ("cart", "boat"):
        game.run(f"set ann resources {latest}")
        carried(game)
        game.run("set ann resources mule", "scene next")
        assert sheet(game).resources == ("mule",)


def test_a_pools_size_that_is_set_after_a_carry_stands(tmp_path):
    game = resourceful(tmp_path)
    game.run("set ann realm.full 7")
    carried(game)
    game.run("set ann realm.full 9", "scene next")
    assert sheet(game).realm.rested == 9


@every_game
@pytest.mark.parametrize(
    ("since", "items"),
    [(["set ann items.potion.count 5"], {"potion": 5, "gem": 2}), (["undo", "undo"], {"potion": 3})],
)
def test_items_that_are_set_or_undone_after_a_carry_stand(start, system, since, items):
    game = start(system)
    game.run("use ann potion", "give ann gem 2")
    carried(game)
    game.run(*since, "scene next")
    assert game["ann"]["items"] == items
    assert "Left alone" not in carried(game)
    assert filed()["items"] == {"gem": 0} | items


def test_an_edit_after_a_carry_is_taken_up_even_if_it_goes_back_to_what_was_carried(tmp_path):
    game, file = resourceful(tmp_path), tmp_path / "party.toml"
    game.run("set ann resources cart")
    carried(game)
    for old, new in (("cart", "boat"), ("boat", "cart")):
        file.write_text(file.read_text().replace(old, new))
        game.run("reload")
        assert sheet(game).resources == (new,)
