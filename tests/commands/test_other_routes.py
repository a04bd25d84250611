"""What holds for a typed command holds for an effect, an edited file and the other keys too."""

import pytest

from srtui.files import checking
from tests.adventures import adventure, party
from tests.games import every_game, fight, harm, health_games, text
from tests.onlookers import view
from tests.ui.driver import gm

MEND = (
    'specials = [{ name = "Mend", effects = [{ heal = 3 }] }, { name = "Jab", effects = [{ damage = 1 }] }]'
)


@every_game
def test_an_effect_heals_nothing_on_the_dead_and_says_so(system):
    game = fight(system, ann=MEND)
    game.run("damage bo 5", "set bo status dead", "use ann mend bo")
    assert (harm(game, "bo"), game["bo"]["status"]) == (5, "dead")
    assert "Bo is dead, and healing does nothing." in game.log


@health_games
@pytest.mark.parametrize("command", ["reload", "scene next"])
@pytest.mark.parametrize(("maximum", "left"), [(8, 6), (4, 4)])
def test_a_maximum_lowered_in_the_file_only_caps_health(tmp_path, system, command, maximum, left):
    game = adventure(tmp_path, system)
    game.run("damage ann 10")
    (tmp_path / "party.toml").write_text(party(system).replace("health = 16", f"health = {maximum}"))
    game.run(command)
    assert (game["ann"]["health"], game["ann"]["status"]) == (left, "up")


@every_game
@pytest.mark.parametrize(("key", "does"), [("j", "uses"), ("G", "grapples")])
def test_using_and_grappling_warn_of_a_lost_turn(system, key, does):
    scene = text(system, "[conditions.frozen]\nloses_turns = true", ann=MEND + '\nconditions = ["frozen"]')
    assert f"Ann {does} · has lost the turn: frozen" in gm(scene).press(key).text


@pytest.mark.parametrize("condition", ["grappled", "immobile"])
def test_a_realms_stat_block_shows_no_speed_as_0(condition):
    screen = gm(text("realms", ann=f'conditions = ["{condition}"]')).press("i")
    assert "Speed 0" in screen.text
    assert "99" not in screen.text


@every_game
@pytest.mark.parametrize(
    ("commands", "names"),
    [
        (["add guard count=2", 'set guard-2 name "Guard 1"'], ["Guard 1", "Guard 2"]),
        (["add guard count=2", 'set guard-1 name "guard 2"'], ["guard 3", "Guard 2"]),
        (['improvise "guard 1"', "add guard count=2"], ["guard 1", "Guard 2", "Guard 3"]),
        (
            ['improvise "Thug 1" hidden=yes', "improvise Thug count=2", "reveal thug-1"],
            ["Thug 1", "Thug 2", "Thug 3"],
        ),
        (["add guard count=2", "hide guard-1", 'set guard-2 name "Guard 1"'], ["Guard 1"]),
        (["add guard", "set guard name Ann"], ["Ann 2"]),
        (["add guard", "set guard name Vell", "set guard name Zed", "set guard name Vell"], ["Vell"]),
    ],
)
def test_a_name_that_players_know_another_by_gets_the_next_number(system, commands, names):
    game = fight(system)
    game.run(*commands)
    assert [row.name for row in view(game).enemies] == ["Orc", *names]


@pytest.mark.parametrize(
    ("system", "key", "title"),
    [("realms", "f", "Ann uses"), ("realms", "b", "Action Point"), ("shadowdark", "s", "Ann stabilizes")],
)
def test_a_games_own_actions_warn_of_a_lost_turn(system, key, title):
    feat = "feats.slam = { effects = [{ damage = 1 }] }\n" if system == "realms" else ""
    ann = feat + 'conditions = ["frozen"]'
    scene = text(system, "[conditions.frozen]\nloses_turns = true", ann=ann, bo="wounds = 16")
    assert f"{title} · has lost the turn: frozen" in gm(scene).press(key).text


@every_game
@pytest.mark.parametrize(
    "value", ['["Ann\'s rope", "key"]', '[{ name="Ann\'s rope" }, { name = "key" }]', "\"['rope', 'key']\""]
)
def test_set_takes_a_list_as_a_file_has_it(system, value):
    game = fight(system)
    game.run("attack ann orc", f"set ann items {value}", "amend mod=1")
    names = [item["name"] for item in game.table.state.combatants["ann"].block["items"]]
    assert names == ["Ann's rope" if "Ann" in value else "rope", "key"]


@pytest.mark.parametrize(
    "command",
    [
        "set ann abilities.str +4",
        "set ann abilities { str = +4, con = +3 }",
        'introduce { name = "Ogre", health = 9, abilities = { str = +4, con = +3 } }',
    ],
)
def test_modifiers_typed_as_scores_get_a_warning_in_play(command):
    game = fight("shadowdark")
    game.run(command)
    assert "abilities are scores" in game.log and "mods" in game.log
    assert "scores" not in str(view(game))


@pytest.mark.parametrize(
    "command", ["set ann abilities.str 8", "set ann abilities.int 3", "set ann mods.str 4"]
)
def test_a_likely_score_gets_none(command):
    game = fight("shadowdark", ann="mods = { str = 1 }")
    game.run(command)
    assert "score" not in game.log


@every_game
def test_a_slip_that_a_file_is_warned_of_is_told_once_in_play(system):
    game = fight(system, "[conditions.frozen]")
    game.run('set ann specials [{ name = "Chill", effects = ["frozn"] }]', "set ann notes Cold")
    assert game.log.count('Did you mean "frozen"?') == 1


@pytest.mark.parametrize(
    ("system", "wounds", "remark"),
    [
        ("shadowrealms", "boxes.damage = 16", "Ann (ann), starts dying"),
        ("realms", "wounds = 32", "Ann (ann), starts dead"),
        ("paths-to-eternity", "wounds = 16", "Ann (ann), starts dying"),
        ("shadowdark", "wounds = 16", "Ann (ann), starts dying"),
    ],
)
def test_check_tells_of_one_whose_wounds_put_it_down_from_the_start(tmp_path, system, wounds, remark):
    (tmp_path / "scene.toml").write_text(text(system, ann=wounds))
    lines = checking.check([tmp_path / "scene.toml"]).lines
    assert [line.strip() for line in lines if "starts" in line] == [remark]


@pytest.mark.parametrize(
    ("value", "item"),
    [
        ("""["{ name = 'torch', count = 3 }"]""", ("torch", 3)),
        ("""['6" nail']""", ('6" nail', 1)),
    ],
)
def test_double_quotes_in_a_list_may_still_be_the_commands_own(value, item):
    game = fight("shadowdark")
    game.run(f"set ann items {value}")
    (held,) = game.table.state.combatants["ann"].block["items"]
    assert (held["name"], held["count"]) == item


@pytest.mark.parametrize(
    "command", [r'introduce { name = "Rat\elder", health = 3 }', r'set ann items ["a\x64"]']
)
def test_a_backslash_never_eats_letters_in_a_command(command):
    assert not fight("shadowdark").table.reply(command)["ok"]
