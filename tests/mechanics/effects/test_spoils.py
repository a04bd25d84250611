"""Loot and experience: what there is, who gets it, and that nothing is given twice."""

import pytest

from srtui.commands.prompts import Selection
from srtui.files import carry, checking
from srtui.files.loader import load
from srtui.mechanics.effects import spoils
from srtui.text.phrases import plain
from srtui.views import report
from srtui.views.players.filter import public_view
from tests.adventures import adventure, scene
from tests.games import every_game, harm, text
from tests.support import Game

POTION = '{ name = "Potion", count = 2, effects = [{ heal = 3 }] }'
ORC = f"xp = 20\nloot = [{POTION}]"


def source(system, top='loot = ["rope"]\nxp = 10', orc=ORC, **others):
    return f"{top}\n{text(system, orc=orc, **others)}"


def fight(system="shadowdark", **parts):
    return Game(source(system, **parts))


def left(game):
    return spoils.in_words(game.table.state)


@every_game
def test_one_command_hands_out_all_of_it_and_only_once(system):
    game = fight(system)
    assert left(game) == "rope, 10 xp"
    game.run("set orc status dead")
    assert left(game) == "rope, Potion ×2, 30 xp"
    game.run("loot ann")
    each = 15 if system == "realms" else 30
    assert (game["ann"]["items"], game["bo"]["items"]) == ({"rope": 1, "potion": 2}, {})
    assert (game["ann"]["xp"], game["bo"]["xp"], left(game)) == (each, each, "")
    game.run("set orc status up", "set orc status dead", "remove orc")
    assert game.refuse("loot bo")["error"] == "There is no loot or experience to hand out."
    game.run("damage ann 5", "use ann potion")
    assert harm(game, "ann") == 2


@pytest.mark.parametrize(
    ("commands", "there"),
    [
        (["set orc status surrendered"], "Potion ×2, 20 xp"),
        (["damage orc 16"], "Potion ×2, 20 xp"),
        (["damage orc 16", "remove orc"], "Potion ×2, 20 xp"),
        (["damage orc 16", "loot bo potion 1", "remove orc"], "Potion"),
        (["damage orc 16", "remove orc", "loot bo potion 1"], "Potion"),
        (["damage orc 16", "loot bo", "undo"], "Potion ×2, 20 xp"),
        (["set orc status fled"], "20 xp"),
        (["set orc status fled", "remove orc"], "20 xp"),
        (["set orc status fled", "loot", "set orc status dead"], "Potion ×2"),
        (["set orc status away"], ""),
        (["remove orc"], ""),
        (["set orc side party", "set orc status dead"], ""),
    ],
)
def test_what_an_enemy_leaves(commands, there):
    game = fight(top="")
    game.run(*commands)
    assert left(game) == there


@every_game
def test_each_scene_remembers_what_it_has_given(system, tmp_path):
    rooms = {name: scene(system, name, "Orc", 'loot = ["rope"]\nxp = 10', ORC) for name in ("gate", "hall")}
    game = adventure(tmp_path, system, **rooms)
    game.run("set orc status dead", "loot ann rope", "loot ann potion 1", "remove orc", "scene hall")
    assert left(game) == "rope, 10 xp"
    game.run("set orc status dead", "loot bo", "scene gate")
    assert left(game) == "Potion"
    game.run("scene hall", "damage ann 5", "use ann potion")
    assert (left(game), harm(game, "ann"), game["ann"]["xp"]) == ("", 2, 30 if system == "realms" else 60)


def test_copies_make_one_pile_which_can_be_shared():
    game = fight(top="", orc=f"{ORC}\ncount = 3")
    game.run("set orc* status dead", "loot ann pot 3", "loot bo potion")
    assert [(game[who]["items"], game[who]["xp"]) for who in ("ann", "bo")] == [({"potion": 3}, 60)] * 2


def test_the_dead_and_the_absent_earn_nothing_and_take_nothing():
    game = fight()
    game.run("set bo status dead")
    assert game.refuse("loot bo")["error"] == "Bo is dead, and can't take loot."
    game.run("loot")
    assert (game["ann"]["xp"], game["bo"]["xp"], left(game)) == (10, 0, "rope")


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("loot orc", "Orc is not in the party"),
        ("loot ann rope 2", "There is only rope."),
        ("loot ann rope 0", "Expected a whole number from 1"),
        ("loot ann potion", '"potion"'),
        ("loot party", "Expected one combatant"),
    ],
)
def test_refusals(command, why):
    assert why in fight().refuse(command)["error"]


def test_realms_counts_levels_and_divides_among_characters():
    wolf = '[[party]]\nname = "Wolf"\nhealth = 5\nowner = "ann"\n'
    game = fight("realms", top="experience = 3", orc="level = 3\ncount = 4", extra=wolf)
    game.run("set orc-1,orc-2 status dead", "set orc-3 status surrendered", "set orc-4 status fled", "loot")
    # (3 + 3 × 3 × 2) / 2 is 10½, and a quarter of that is under 3.
    assert [game[who]["xp"] for who in ("ann", "bo", "wolf")] == [11, 11, 3]


def test_namesakes_keep_their_own_effects_and_a_bare_name_is_the_known_item():
    strong = 'items = [{ name = "Potion", effects = [{ heal = 9 }] }]'
    game = fight(top='loot = ["potion"]', ann=strong)
    game.run("set orc status dead")
    assert left(game) == "Potion ×3, 20 xp"
    game.run("undo")
    game.run("loot ann", "set orc status dead", "loot ann")
    assert game["ann"]["items"] == {"potion": 2, "potion-kind-2": 2}
    game.run("damage ann 15", "use ann potion-kind-2", "use ann potion")
    assert harm(game, "ann") == 3


@every_game
def test_only_the_gm_sees_loot_before_it_is_given(system):
    game = fight(system, ann='loot = ["locket"]')
    state = game.table.state
    block = [plain(line).split() for line in report.stat_block(state, state.combatants["orc"])]
    assert ["Loot", "Potion", "×2"] in block
    game.run("set orc status dead", "loot ann rope")
    seen = str(public_view(state, game.table.journal))
    assert "rope" in seen
    assert "Potion" not in seen
    assert "locket" not in seen


def test_the_key_asks_only_who_takes_it():
    game = fight()
    state = game.table.state

    def answer(turns):
        prompt = spoils.LOOT_ACTION.prompt(Selection(state, state.combatants["orc"], [], None))
        with pytest.raises(StopIteration) as done:
            ask = next(prompt)
            for _ in range(turns):
                ask.dials[0].turn("w")
            prompt.send(ask.default)
        return done.value.value

    game.run("set orc status dead")
    assert [answer(n) for n in range(4)] == [
        "loot ann",
        "loot ann rope",
        "loot ann potion",
        "loot ann potion 1",
    ]
    game.run("loot bo")
    assert answer(0) == "loot"


@every_game
def test_check_prints_it_and_carry_writes_it(system, tmp_path):
    path = tmp_path / "den.toml"
    path.write_text(source(system), encoding="utf-8")
    assert "Loot: rope, 10 xp" in checking.check([path]).lines
    game = Game(load(path))
    game.run("set orc status dead", "loot ann")
    carry.plan(game.table.state).write()
    later = Game(load(path))
    later.run("damage ann 5", "use ann potion")
    assert (later["ann"]["items"], harm(later, "ann")) == ({"rope": 1, "potion": 1}, 2)
    assert later["bo"]["xp"] == game["bo"]["xp"] > 0
