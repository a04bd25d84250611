"""Coming back to a scene with a party member who has the id of someone left there."""

from srtui.engine.changes import snapshot
from tests.adventures import adventure, entry, scene
from tests.games import every_game, health_games
from tests.onlookers import view


def gate(folder, system, own="", rest=""):
    return adventure(folder, system, gate=scene(system, "Gate", "Orc", own=own, rest=rest))


def come_back(game):
    """With the vault's Orc in the party, so that the gate's becomes `orc-2`."""
    game.run("scene vault", "set orc side party", "scene gate")
    return game.table.state.combatants


def to_turn(game, who):
    while game.state["active"] != who:
        game.run("next")


@every_game
def test_it_keeps_its_turn(tmp_path, system):
    game = gate(tmp_path, system)
    to_turn(game, "orc")
    come_back(game)
    assert game.state["active"] == "orc-2"


@every_game
def test_it_keeps_a_held_turn(tmp_path, system):
    game = gate(tmp_path, system)
    to_turn(game, "orc")
    game.run("hold")
    come_back(game)
    game.run("act orc-2")
    assert game.state["active"] == "orc-2"


@health_games
def test_it_keeps_its_place_in_the_round(tmp_path, system):
    game = gate(tmp_path, system)
    place = game.table.state.places["orc"]
    come_back(game)
    assert game.table.state.places["orc-2"] == place != game.table.state.places["orc"]


@every_game
def test_what_it_causes_or_what_waits_for_it_ends_with_it(tmp_path, system):
    game = gate(tmp_path, system, rest=entry(system, "enemies", "Imp", 1))
    game.run("condition imp held by=orc", "condition imp marked until=orc")
    come_back(game)
    game.run("remove orc")
    assert game["imp"]["conditions"] == ["held", "marked"]
    game.run("remove orc-2")
    assert game["imp"]["conditions"] == []


@every_game
def test_it_stays_the_last_target(tmp_path, system):
    game = gate(tmp_path, system)
    game.run("attack ann orc")
    assert come_back(game)["ann"].last_target == "orc-2"


@every_game
def test_cues_and_waves_still_wait_for_it_alone(tmp_path, system):
    wave = entry(system, "enemies", "Imp", own='arrives = { down = "orc" }')
    game = gate(tmp_path, system, rest=f'{wave}[[cues]]\ndown = "orc"\ntext = "A horn."\n')
    come_back(game)
    game.run("set orc-2 status dead")
    assert (game["imp"]["status"], "A horn." in game.log) == ("up", True)


@every_game
def test_players_can_tell_the_two_apart(tmp_path, system):
    game = gate(tmp_path, system)
    everyone = come_back(game)
    assert (everyone["orc"].seen_as, everyone["orc-2"].seen_as) == ("Orc", "Orc 2")
    counters = [row.handle for row in (*view(game).enemies, *(each.row for each in view(game).party))]
    assert len(set(counters)) == 4


@every_game
def test_the_newcomer_gets_no_turn_of_one_who_was_removed(tmp_path, system):
    game = adventure(tmp_path, system, vault=scene(system, "Vault", "Orc").replace("= 5", "= 1"))
    game.run("remove orc")
    come_back(game)
    game.run("next")
    assert game.state["active"] == "bo"


@every_game
def test_undo_gives_the_old_ids_back(tmp_path, system):
    game = gate(tmp_path, system)
    before = snapshot(game.table.state)
    come_back(game)
    game.run("undo", "undo", "undo")
    assert snapshot(game.table.state) == before


def test_it_keeps_its_companion(tmp_path):
    game = gate(tmp_path, "realms", rest=entry("realms", "enemies", "Hound", own='owner = "orc"'))
    come_back(game)
    game.run("xp orc 40", "xp orc-2 8", "reload", "xp orc-2 8")
    assert game["hound"]["xp"] == 4


def test_one_who_was_summoned_goes_with_the_spell(tmp_path):
    spell = 'spells = [{ name = "Call", focus = true, effects = [{ add = "orc" }] }]'
    orc = entry("shadowdark", "enemies", "Orc").replace("[[enemies]]", "[creatures.orc]")
    game = adventure(tmp_path, "shadowdark", gate=scene("shadowdark", "Gate", "Witch", own=spell, rest=orc))
    game.run("cast witch call dice=19")
    come_back(game)
    game.run("unfocus witch")
    assert list(game.state["combatants"]) == ["ann", "bo", "witch", "orc"]
