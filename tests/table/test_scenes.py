"""Going from scene to scene."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srtui.engine.changes import snapshot
from srtui.files import loader
from srtui.table.table import Table
from tests.adventures import adventure, entry, party, scene, write
from tests.games import BLOCKS, every_game, harm, health_games
from tests.onlookers import players, view
from tests.support import Game

POTION = 'items = [{ name = "Potion", count = 2, effects = [{ heal = "1" }] }]'
HOWL = 'specials = [{ name = "Howl", uses = 2 }, { name = "Breath", recharge = 6 }]'
SR = "shadowrealms"


def ids(game):
    return list(game.state["combatants"])


@every_game
def test_the_party_goes_on_as_it_is(tmp_path, system):
    game = adventure(tmp_path, system, party=party(system, ann=f"{POTION}\n{HOWL}"))
    assert game.state["scene"] == "gate"
    game.run("damage ann 5", "use ann potion", "use ann howl", "use ann breath", "give ann rope", "xp ann 3")
    game.run("condition ann cursed", "condition ann dazzled rounds=9", "set bo status dead")
    assert game.run("scene next") == {"scene": "hall"}
    assert (ids(game), game.state["round"]) == (["ann", "bo", "ogre"], 1)
    ann = game["ann"]
    assert (harm(game, "ann"), ann["xp"], ann["items"]) == (4, 3, {"potion": 1, "rope": 1})
    assert (ann["uses"], ann["conditions"]) == ({"howl": 1, "breath": 1}, ["cursed"])
    assert game["bo"]["status"] == "dead"


@every_game
def test_a_scene_waits_as_it_was_left(tmp_path, system):
    gate = scene(system, "Gate", "Orc", rest='[[cues]]\nround = 1\ntext = "A horn."\n')
    game = adventure(tmp_path, system, gate=gate)
    game.run("damage orc 3", "condition orc prone", "next")
    before = game.state
    game.run("scene vault")
    assert (harm(game, "orc"), game["orc"]["conditions"]) == (0, [])
    (tmp_path / "gate.toml").unlink()
    game.run("damage orc 7", "scene gate")
    assert {key: game.state[key] for key in ("round", "active", "order", "combatants")} == {
        key: before[key] for key in ("round", "active", "order", "combatants")
    }
    assert game.log.count("A horn") == 1
    game.run("scene vault")
    assert harm(game, "orc") == 7


@every_game
@settings(max_examples=6)
@given(st.data())
def test_undo_and_resuming_cross_scenes(tmp_path_factory, system, data):
    folder = tmp_path_factory.mktemp("tale")
    game = adventure(folder, system, save=folder / "saved.fight")
    commands = ["scene next", "scene gate", "scene hall", "next", "damage . 3", "remove .", "attack ann @3"]
    commands += ["set @3 side party", "set bo side enemies", "reload", "improvise Orc", "undo", "hold"]
    seen = {1: snapshot(game.table.state)}
    for command in data.draw(st.lists(st.sampled_from(commands), min_size=8, max_size=14)):
        game.table.reply(command)
        seen[game.table.journal.done] = snapshot(game.table.state)
        handles = [who.handle for who in game.table.state.combatants.values()]
        counters = [row.handle for row in (*view(game).enemies, *(each.row for each in view(game).party))]
        assert (len(set(handles)), len(set(counters))) == (len(handles), len(counters))
    read = Table.read(folder / "saved.fight")
    assert snapshot(read.state) == snapshot(game.table.state)
    read.close()
    while game.table.reply("undo")["ok"]:
        assert snapshot(game.table.state) == seen[game.table.journal.done]
    game.table.close()


@every_game
def test_ids_and_handles_start_afresh_so_that_a_scenes_cues_hold(tmp_path, system):
    cue = '[[cues]]\ndown = "orc-2"\ntext = "The second falls."\n'
    game = adventure(tmp_path, system, hall=scene(system, "Hall", "Orc", own="count = 2", rest=cue))
    game.run("improvise Orc count=3", "scene next", "set @4 status dead")
    assert ids(game) == ["ann", "bo", "orc-1", "orc-2"]
    assert "The second falls." in game.log
    assert [row.name for row in view(game).enemies] == ["Orc 1", "Orc 2"]


@every_game
def test_who_goes_on_and_who_stays_gone(tmp_path, system):
    allies = entry(system, "party", "Guide") + entry(system, "party", "Latecomer", own="arrives = 9")
    game = adventure(tmp_path, system, gate=scene(system, "Gate", "Orc", rest=allies))
    game.run("remove bo", "set ann status fled", "set guide status away", "scene next")
    assert {name: game[name]["status"] for name in ids(game)} == {"ann": "up", "guide": "away", "ogre": "up"}
    game.run("reload", "scene gate")
    assert set(ids(game)) == {"ann", "guide", "latecomer", "orc"}


def test_an_enemy_who_joined_the_party_is_not_taken_for_another(tmp_path):
    game = adventure(tmp_path, SR)
    game.run("damage orc 2", "scene vault", "damage orc 5", "set orc side party", "scene gate")
    sides = {name: (game[name]["side"], harm(game, name)) for name in ids(game)[2:]}
    assert sides == {"orc": ("party", 5), "orc-2": ("enemies", 2)}


@health_games
@pytest.mark.parametrize("to", ["scene vault", "scene gate"])
def test_an_edit_to_the_party_file_is_taken_up_as_reload_would(tmp_path, system, to):
    game = adventure(tmp_path, system)
    game.run("damage ann 5", "set bo health 30", "scene next")
    (tmp_path / "party.toml").write_text(party(system).replace("health = 16", "health = 20", 1))
    game.run(to)
    assert (game["ann"]["health"], game["bo"]["health"]) == (15, 30)
    assert "new figures for Ann" in game.log


def test_someone_new_in_the_party_file_joins_at_the_next_scene(tmp_path):
    game = adventure(tmp_path, SR)
    (tmp_path / "party.toml").write_text(party(SR) + entry(SR, "party", "Cy"))
    game.run("scene next")
    assert ids(game) == ["ann", "bo", "cy", "ogre"]


@every_game
def test_a_scene_with_a_mistake_is_refused_with_its_lines(tmp_path, system):
    game = adventure(tmp_path, system, hall=scene(system, "Hall", "Ogre", top="colour = 3"))
    reply = game.refuse("scene next")
    assert (reply["code"], "hall.toml:4:" in reply["error"]) == ("bad-file", True)
    (tmp_path / "hall.toml").write_text(scene(system, "Hall", "Troll"))
    game.run("scene next")
    assert "troll" in ids(game)


def test_next_weeks_scenes_can_still_be_written(tmp_path):
    game = adventure(tmp_path, SR, tale='scenes = ["gate", "later"]')
    assert "later.toml:1: This doesn't exist" in game.refuse("scene next")["error"]
    write(tmp_path, SR, tale='scenes = ["gate", "later", "hall"]', later=scene(SR, "Later", "Imp"))
    assert [game.run("scene next")["scene"] for _ in "12"] == ["later", "hall"]
    assert "last scene" in game.refuse("scene next")["error"]


def test_next_picks_the_list_up_again_after_a_detour(tmp_path):
    game = adventure(tmp_path, SR, **{"Side Track": scene(SR, "Detour", "Imp")})
    assert [game.run(f"scene {to}")["scene"] for to in ("side", "next", "VAULT.toml")] == [
        "Side Track",
        "hall",
        "vault",
    ]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("cellar", "unknown-scene"),
        ("gate", "nothing-to-do"),
        ("tale", "bad-file"),
        ("other", "bad-file"),
        ("/", "unknown-scene"),
    ],
)
def test_what_is_no_scene_to_go_to(tmp_path, name, code):
    game = adventure(tmp_path, SR, other=scene("realms", "Other", "Imp", include=""))
    assert game.refuse(f"scene {name}")["code"] == code


def test_an_ended_fight_takes_no_scene_until_it_is_opened_again(tmp_path):
    game = adventure(tmp_path, SR)
    game.run("end")
    assert game.refuse("scene next")["code"] == "ended"


def test_a_lone_fight_goes_on_to_a_file_that_has_never_heard_of_the_party(tmp_path):
    own = """
[damage_types.sonic]
short = "Son"
located = false
[[crits.sonic]]
from = 1
name = "Ringing"
text = "Ears ring."
[conditions.hexed]
tn = 2
[conditions.unused]
tn = 1
[creatures.hound]
attributes = { default = 2 }
[map]
rows = ["....", "...."]
[[party]]
name = "Ann"
square = "D2"
attributes = { default = 3 }
attacks = [{ name = "Shout", attribute = "might", damage = "2/10/Son" }]
specials = [{ name = "Whistle", effects = [{ add = "hound" }] }]
"""
    write(tmp_path, SR, own=own, bare=scene(SR, "Bare", "Imp", include=""))
    game = Game(loader.load(tmp_path / "own.toml"))
    game.run("condition ann hexed")
    assert game.refuse("scene next")["code"] == "unknown-scene"
    game.run("scene bare", "reload", "attack ann imp", "use ann whistle")
    assert {"hexed"} == {"hexed", "unused"} & set(game.table.state.conditions)
    assert (game["hound"]["side"], game["ann"]["square"]) == ("party", None)
    game.run("scene own")
    assert game["ann"]["square"] == "D2"


def test_a_scenes_own_entry_for_a_member_says_only_where_it_stands(tmp_path):
    ann = entry(SR, "party", "Ann", own='square = "C1"')
    hall = scene(SR, "Hall", "Ogre", rest=f'{ann}[map]\nrows = ["....", "...."]', include="")
    write(tmp_path, SR, party=party(SR, ann=POTION), hall=hall)
    game = Game(loader.load(tmp_path / "gate.toml"))
    game.run("scene hall", "reload")
    assert (ids(game), game["ann"]["square"], game["ann"]["items"]) == (
        ["ann", "bo", "ogre"],
        "C1",
        {"potion": 2},
    )


def test_a_fight_goes_on_only_within_its_game(tmp_path):
    write(tmp_path, SR, other=scene("realms", "Other", "Imp", include=""))
    assert Game(loader.load(tmp_path / "gate.toml")).refuse("scene other")["code"] == "other-game"


def test_what_an_adventure_includes_lies_beneath_each_scene(tmp_path):
    tale = 'title = "Tale"\nnotes = "Mine."\ninclude = "party.toml"\nscenes = ["bare"]\n'
    tale += "[conditions.hexed]\ntn = 2"
    bare = f'[[enemies]]\nname = "Imp"\nconditions = ["hexed"]\n{BLOCKS[SR].format(speed=1)}'
    state = adventure(tmp_path, SR, tale=tale, bare=bare).table.state
    assert (list(state.combatants), state.conditions["hexed"].figures) == (["ann", "bo", "imp"], {"tn": 2})
    assert (state.title, state.encounter.title, state.rules.notes) == ("Tale", "bare", "")


@pytest.mark.parametrize(
    ("tale", "complaint"),
    [
        ("scenes = []", "expected from 1"),
        ("scenes = [3]", "expected names of files"),
        ('scenes = ["gate", "Gate.toml"]', "is listed already"),
        ('scenes = ["next"]', "scene next"),
        ('scenes = ["tale"]', "its own scenes"),
        ('scenes = ["gate"]\nread_aloud = "Hello."', "belongs in a scene"),
    ],
)
def test_what_is_wrong_with_an_adventures_file(tmp_path, tale, complaint):
    [problem] = loader.read(write(tmp_path, SR, tale=tale)).problems
    assert complaint in problem.message


def test_a_roll_of_an_earlier_scene_is_not_corrected(tmp_path):
    game = adventure(tmp_path, SR)
    game.run("attack ann orc", "scene next")
    assert game.refuse("amend mod=1")["code"] == "nothing-to-amend"


@every_game
def test_players_learn_no_title_no_file_and_nothing_that_is_hidden(tmp_path_factory, system):
    def seen(lurker):
        hall = scene(system, "The Traitor's Hall", "Ogre", top='read_aloud = "Dust."', rest=lurker)
        game = adventure(tmp_path_factory.mktemp("tale"), system, hall=hall)
        game.run("attack ann orc", "scene next")
        return players(game)

    shown = seen(entry(system, "enemies", "Lurker", speed=9, own="hidden = true"))
    assert shown == seen("")
    assert "Ogre" in shown
    assert not [
        word for word in ("traitor", "hall", "vault", "gate", "tale", "dust") if word in shown.lower()
    ]


@every_game
def test_what_the_gm_says_stays_up_until_the_next_roll(tmp_path, system):
    gate = scene(system, "Gate", "Orc", top='read_aloud = "Mist.\\nA bell."')
    game = adventure(tmp_path, system, gate=gate)
    game.run("say", "note It is a trap.", "roll d6 secret=yes")
    assert view(game).said == ["Mist.", "A bell."]
    game.run('say [b]"Halt!"')
    assert view(game).said == ['[b]"Halt!"']
    game.run("roll d6")
    assert (view(game).said, "“Mist. A bell.”" in players(game)) == ([], True)
    game.run("say Onward.", "scene next")
    assert view(game).said == []
    assert "no read_aloud" in game.refuse("say")["error"]
