import pytest

from tests import adventures
from tests.files.test_carry import planned
from tests.games import BLOCKS, every_game, fight, harm, text
from tests.onlookers import at_the_table, players
from tests.support import Game
from tests.ui.driver import gm

RALLY = 'specials = [{ name = "Rally", uses = 1, effects = [{ condition = "bold", to = "self" }] }]'
FAITH = 'realm = { name = "divine", rating = 3, points = 6 }'
MEDICS = {
    "shadowrealms": "skills = { medicine = 8 }",
    "realms": 'skills.medicine = { ability = "intelligence", value = 3 }',
    "paths-to-eternity": "ratings = { medicine = 14 }",
}
# Shadowdark's rations, watches and first aid are tested with that game.
three_games = pytest.mark.parametrize("system", MEDICS)


def won(system, *commands, **own):
    game = fight(system, **own)
    game.run("set orc status fled", "aftermath", *commands)
    return game


@every_game
def test_nobody_camps_beside_a_standing_enemy(system):
    game = fight(system)
    assert "Orc is still standing" in game.refuse("camp")["error"]
    game.run("hide orc", "camp 1")
    assert game.state["mode"] == "narrative"
    assert "Orc" not in players(game).partition("camps")[2]


@three_games
def test_a_night_gives_back_uses_and_can_be_undone(system):
    game = won(system, "use ann rally", "damage ann 1", ann=RALLY)
    before = game.state
    game.run("camp")
    assert (harm(game, "ann"), game["ann"]["uses"], game.state["time"]) == (0, {"rally": 1}, "16:00")
    gain = "1 Damage box" if system == "shadowrealms" else "1 Health"
    assert f"Ann gets back {gain}, Rally." in players(game)
    assert "Bo gets back nothing." in game.log
    game.run("undo")
    assert game.state == before


@three_games
def test_an_hour_gives_nothing_and_the_dead_and_away_are_passed_over(system):
    game = won(system, "damage party 5", "camp 1")
    assert (harm(game, "ann"), game.state["time"]) == (5, "09:00")
    game.run("set bo status away", "camp")
    assert harm(game, "bo") == 5
    game.run("set ann status dead")
    assert game.refuse("camp")["code"] == "nothing-to-do"


@pytest.mark.parametrize("system", ["shadowrealms", "paths-to-eternity"])
def test_the_dying_with_no_timer_rest_under_an_alert(system):
    game = won(system, "damage bo 16", "camp")
    assert "Bo lay Dying in camp" in game.log
    assert game["bo"]["status"] == "up"


@pytest.mark.parametrize(
    ("system", "peril", "remedy", "advice"),
    [
        ("shadowrealms", "condition bo bleeding", "clear bo bleeding", '"clear bo bleeding"'),
        ("realms", "condition bo bleed", "clear bo bleed", '"clear bo bleed"'),
        ("realms", "damage bo 17", "heal bo 1", "first aid"),
        ("realms", "suffocate bo", "breathe bo", '"breathe bo"'),
    ],
)
def test_a_running_loss_refuses_the_camp(system, peril, remedy, advice):
    game = won(system, peril)
    assert advice in game.refuse("camp")["error"]
    assert game.run(remedy, "camp")["hours"] == 8


def test_the_stable_who_are_still_down_after_a_short_rest_are_named():
    game = won("realms", "damage bo 24", "stabilize bo", "camp 2")
    assert game["bo"]["health"] == -4
    assert game.log.endswith("Bo is stable, but still down.")


def test_shadowrealms_clears_a_box_and_one_for_each_success():
    game = won("shadowrealms", "damage ann 6", "fatigue party 5", "set ann realm.points 2", ann=FAITH)
    # Only Ann is wounded, so only she saves.
    assert len(at_the_table(game, "camp", [19, 19, 2])) == 1
    assert [game["ann"][key] for key in ("damage", "fatigue", "points")] == [3, 0, 6]
    assert "Ann gets back 3 Damage boxes, 5 Fatigue boxes, 4 Faith." in game.log


def test_carrying_on_keeps_the_size_of_a_pool(tmp_path):
    path = tmp_path / "fight.toml"
    path.write_text(text("shadowrealms", ann=FAITH), encoding="utf-8")
    planned(path, "set ann realm.points 2").write()
    game = Game(path.read_text(encoding="utf-8"))
    assert game["ann"]["points"] == 2
    game.run("set orc status fled", "camp")
    assert game["ann"]["points"] == 6


def test_a_track_is_not_refilled():
    game = won(
        "shadowrealms",
        "set ann realm.points 1",
        "camp",
        extra='[realms.void]\ntrack = "Corruption"',
        ann='realm = { name = "void", rating = 1, points = 4 }',
    )
    assert game["ann"]["points"] == 1


@pytest.mark.parametrize(("hours", "health", "energy"), [(3, 6, 2), (4, 10, 4), (8, 16, 8)])
def test_realms_recovers_a_quarter_for_each_two_hours(hours, health, energy):
    game = won("realms", "damage ann 14", "spend ann 8", f"camp {hours}", ann="energy = 8")
    assert (game["ann"]["health"], game["ann"]["energy"]) == (health, energy)


def test_paths_to_eternity_wakes_to_a_new_day():
    game = won(
        "paths-to-eternity", "test ann 5 luck=2 bond=maren dice=9,9", ann='luck = 3\nbonds = ["Maren"]'
    )
    game.run("camp")
    assert "Ann gets back 2 Luck, the Bond with Maren." in game.log
    assert (game["ann"]["luck"], game["ann"]["bonds"]) == (3, ["Maren"])


@pytest.mark.parametrize("rest", ["camp", "rest bo", "day"])
def test_shadowrealms_allows_one_try_at_first_aid_between_rests(rest):
    game = won("shadowrealms", "damage bo 16", ann=MEDICS["shadowrealms"])
    failure = game.run("odds test ann reason medicine")["degrees"][0]
    assert game.run("odds aid ann bo")["success"] == pytest.approx(1 - failure)
    assert game.run("aid ann bo dice=13,14,5")["tn"] == 13
    assert (harm(game, "bo"), game["bo"]["status"]) == (14, "up")
    game.run("amend mod=+1")
    assert harm(game, "bo") == 15
    assert game.refuse("aid ann bo")["code"] == "nothing-to-do"
    game.run(rest, "aid ann bo")


def test_a_try_at_first_aid_is_remembered_in_the_next_scene(tmp_path):
    game = adventures.adventure(tmp_path, "shadowrealms")
    game.run("damage bo 4", "aid ann bo successes=0", "scene hall")
    assert "has had first aid" in game.refuse("aid ann bo")["error"]


@pytest.mark.parametrize(
    ("dice", "health"),
    # At 7 of 16 it lacks two whole quarters, so the DS is 12, and Ann adds 3.
    [("9", 8), ("11,3", 10), ("14,3,2", 12), ("19,3,2,1", 13), ("5", 7), ("4,2", 5)],
)
def test_realms_first_aid_heals_or_harms_by_degrees(dice, health):
    game = won("realms", "damage bo 9", f"aid ann bo dice={dice}", ann=MEDICS["realms"])
    assert game["bo"]["health"] == health


def test_realms_first_aid_stabilizes_and_costs_an_action_in_rounds():
    game = fight("realms")
    game.run("damage bo 24")
    # Six quarters make DS 16.
    assert game.run("odds aid ann bo")["success"] == pytest.approx(0.25)
    game.run("aid ann bo dice=18,2")
    assert [game["bo"][key] for key in ("health", "stable", "exhaustion")] == [-6, True, 1]
    assert game["ann"]["action_points"] == 2


def test_paths_to_eternity_first_aid_takes_luck():
    game = won("paths-to-eternity", "damage bo 9", ann=f"luck = 2\n{MEDICS['paths-to-eternity']}")
    game.run("aid ann bo dice=15")
    assert harm(game, "bo") == 9
    game.run("luck ann dice=4")
    assert harm(game, "bo") == 5
    assert game.refuse("aid ann bo")["code"] == "nothing-to-do"
    game.run("new-day", "aid ann bo dice=1,2")
    assert harm(game, "bo") == 1


@three_games
def test_the_unhurt_and_the_dead_get_no_first_aid(system):
    game = won(system)
    assert "unhurt" in game.refuse("aid ann bo")["error"]
    game.run("set bo status dead")
    assert "dead" in game.refuse("aid ann bo")["error"]


@three_games
def test_the_keys_choose_the_best_helper_for_the_worst_hurt_and_camp_at_once(system):
    medic = f'[[party]]\nname = "Cy"\n{BLOCKS[system].format(speed=1)}\n{MEDICS[system]}\n'
    app = gm(text(system, medic))
    app.press(":", "set orc status fled", "enter", ":", "aftermath", "enter")
    assert "Nobody needs first aid" in app.press("K").text
    app.press(":", "damage ann 2", "enter", ":", "damage bo 7", "enter", "K", "enter")
    assert app.last_command == "aid cy bo"
    assert "Correct the last roll: aid cy bo" in app.press("e").text
    assert "Camp · 8 hours, until Day 1, 16:00" in app.press("escape", "Z").text
