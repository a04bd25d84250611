"""Specials and items, in every game."""

import pytest

from srtui.text.phrases import plain
from tests import games
from tests.games import every_game, fight, harm, health_games, text, to_round
from tests.mechanics.effects.scenes import SAVES, hit, orc_with, specials
from tests.onlookers import at_the_table, players, problems
from tests.ui.driver import gm

POTION = specials('name = "Potion", count = 2, effects = [{ heal = "1d4+2" }]', key="items")


@every_game
def test_an_amount_is_rolled_once_for_all_its_targets(system):
    game = orc_with(system, 'name = "Blast", uses = 1, effects = [{ damage = "2d4" }]')
    game.run("use orc blast party dice=1,4")
    assert (harm(game, "ann"), harm(game, "bo"), game["orc"]["uses"]) == (5, 5, {"blast": 0})
    assert game.refuse("use orc blast ann")["code"] == "no-uses"
    game.run("renew orc")
    assert game["orc"]["uses"] == {"blast": 1}


@every_game
def test_a_use_can_be_turned_on_another_target_with_its_dice(system):
    game = orc_with(system, 'name = "Fire Bolt", effects = [{ damage = "1d6" }]')
    game.run("use orc fire bolt ann dice=3", "amend target=bo")
    assert (harm(game, "ann"), harm(game, "bo")) == (0, 3)


@every_game
@pytest.mark.parametrize(
    ("to", "marked"),
    [("self", ["orc"]), ("foes", ["ann", "bo"]), ("allies", ["guard"]), ("target", ["bo"])],
)
def test_to_picks_whom_it_falls_on(system, to, marked):
    game = orc_with(system, f'name = "Hex", effects = [{{ to = "{to}", condition = "marked" }}]')
    game.run("add guard", "use orc hex bo")
    assert [name for name, who in game.state["combatants"].items() if who["conditions"]] == marked


@every_game
def test_a_save_decides_between_success_and_failure_as_often_as_the_odds_say(system):
    effect = f'{SAVES[system]}, condition = "marked", success = ["spared"]'
    game = orc_with(system, f'name = "Hex", effects = [{{ {effect} }}]')
    holds, seen = game.run("odds use orc hex ann")["effects"][0]["holds"], []
    for _ in range(150):
        game.run("use orc hex ann")
        seen.append(game["ann"]["conditions"])
        game.run("undo")
    assert seen.count(["marked"]) + seen.count(["spared"]) == 150
    assert 0 < holds < 1 and seen.count(["marked"]) / 150 == pytest.approx(holds, abs=0.13)


@every_game
def test_the_table_is_asked_for_a_party_members_own_dice(system):
    game = fight(system, ann=POTION)
    game.run("damage ann 9")
    assert at_the_table(game, "use ann potion", [3]) == ["Ann: healing, 1d4"]
    assert (harm(game, "ann"), game["ann"]["items"]) == (4, {"potion": 1})


@every_game
def test_an_item_keeps_its_effects_when_it_changes_hands(system):
    game = fight(system, ann=POTION)
    game.run("give bo potion 2 from=ann", "give party old torch 3", "give ann old torch -1", "damage bo 9")
    game.run("use bo potion dice=4")
    assert game["ann"]["items"] == {"potion": 0, "old-torch": 2}
    assert (game["bo"]["items"], harm(game, "bo")) == ({"potion": 1, "old-torch": 3}, 3)
    for command in ("use ann potion", "give ann potion 2 from=bo", "give ann rope -1", "give ann x 0"):
        game.refuse(command)


@every_game
def test_two_items_that_only_share_a_name_stay_apart(system):
    game = fight(system, ann=POTION, bo=specials('name = "Potion", effects = [{ heal = 9 }]', key="items"))
    game.run("give bo potion from=ann", "damage bo 15", "use bo potion from ann dice=1", "use bo potion")
    assert harm(game, "bo") == 15 - 3 - 9


@every_game
def test_an_item_cannot_take_the_name_of_a_special(system):
    orc_with(system, 'name = "Howl"').refuse("give orc howl")


@every_game
def test_each_copy_of_an_item_has_its_uses_and_takes_them_along(system):
    game = fight(system, ann=specials('name = "Wand", count = 2, uses = 2, text = "Glows."', key="items"))
    game.run("use ann wand")
    assert game["ann"]["uses"] == {"wand": 3}
    game.run("give bo wand from=ann")
    assert (game["ann"]["uses"], game["bo"]["uses"]) == ({"wand": 1}, {"wand": 2})
    game.run("give bo wand from=ann")
    assert game["bo"]["uses"] == {"wand": 3} and "Glows" not in players(game)


@every_game
def test_experience_adds_up_and_stops_at_nothing(system):
    game = fight(system)
    game.run("xp party 3", "xp ann 2", "xp bo -9")
    assert (game["ann"]["xp"], game["bo"]["xp"]) == (5, 0)


@every_game
def test_immunity_to_a_condition_spares_the_save(system):
    hex_ = f'name = "Hex", effects = [{{ {SAVES[system]}, condition = "prone" }}]'
    game = orc_with(system, hex_)
    game.run("set ann immune prone")
    assert game.run("use orc hex ann")["dice"] == []
    assert game["ann"]["conditions"] == []


@health_games
@pytest.mark.parametrize(
    ("effect", "dealt"),
    [
        ('condition = "prone", heal = 2', -2),
        ('unless = "prone", damage = 9, instead = [{ damage = 3 }]', 3),
        ('condition = "prone", instead = [{ damage = 3 }]', 3),
        ('condition = "prone"', 0),
    ],
)
def test_the_odds_count_what_still_falls_on_the_immune(system, effect, dealt):
    game = orc_with(system, f'name = "Hex", effects = [{{ {effect} }}]')
    game.run("set ann immune prone", "damage ann 5")
    odds = game.run("odds use orc hex ann")["effects"]
    assert sum(each.get("mean", 0) - each.get("healing", 0) for each in odds) == dealt
    game.run("use orc hex ann")
    assert (harm(game, "ann"), game["ann"]["conditions"]) == (5 + dealt, [])


@health_games
def test_an_attacks_odds_give_no_chance_of_a_condition_to_the_immune(system):
    game = orc_with(system, 'name = "Trip", on = "hit", effects = [{ damage = 1, condition = "prone" }]')
    game.run("set ann immune prone")
    assert plain(game.table.fight.odds("attack orc ann").brief).split()[-2:] == ["prone", "0%"]
    assert plain(game.table.fight.odds("attack orc bo").brief).split()[-2:] != ["prone", "0%"]


@health_games
@pytest.mark.parametrize(("key", "taken"), [("immune", 0), ("resist", 3), ("vulnerable", 12)])
def test_a_type_of_damage_meets_what_protects_from_it(system, key, taken):
    game = orc_with(system, 'name = "Burn", effects = [{ damage = 6, type = "fire" }]')
    game.run(f"set party {key} fire", "use orc burn ann", "damage bo 6 type=fire")
    assert (harm(game, "ann"), harm(game, "bo")) == (taken, taken)
    assert game.run("odds use orc burn ann")["effects"][0]["mean"] == taken


@every_game
def test_a_grapple_holds_until_the_grappler_falls(system):
    game = fight(system)
    while not game.run("grapple orc ann")["success"]:
        game.run("undo")
    assert game["ann"]["conditions"] == ["grappled"]
    game.run("damage orc 16")
    assert game["ann"]["conditions"] == []
    game.run("undo")
    while not game.run("escape ann")["success"]:
        game.run("undo")
    assert game["ann"]["conditions"] == []
    game.refuse("escape ann")


@every_game
def test_one_who_surrenders_is_out_of_the_fight(system):
    game = fight(system)
    game.run("set orc status surrendered")
    assert "orc" not in game.state["order"] and "All enemies are down" in game.log
    assert "surrendered" in players(game)


class TestTriggers:
    @every_game
    def test_healing_at_its_turn_is_undone_with_the_turn(self, system):
        game = orc_with(system, 'name = "Knit", on = "turn", effects = [{ heal = "1d6" }]')
        game.run("damage orc 7", "next dice=4")
        assert harm(game, "orc") == 3
        game.run("undo")
        assert harm(game, "orc") == 7

    @every_game
    def test_healing_with_nothing_to_heal_is_not_rolled(self, system):
        game = orc_with(system, 'name = "Knit", on = "turn", effects = [{ heal = "1d6" }]')
        game.run("next")
        assert game.state["active"] == "orc" and "Knit" not in game.log

    @every_game
    def test_thorns_answer_whoever_hurt_it(self, system):
        thorns = 'name = "Thorns", on = "hurt", effects = [{ to = "attacker", damage = 2 }]'
        game = orc_with(system, thorns, ann=specials('name = "Jab", effects = [{ damage = 1 }]'))
        game.run("damage orc 1")
        assert harm(game, "ann") == 0
        game.run("use ann jab orc")
        assert (harm(game, "orc"), harm(game, "ann")) == (2, 2)

    @every_game
    def test_two_that_set_each_other_off_stop_five_deep(self, system):
        thorns = 'name = "Thorns", on = "hurt", effects = [{ to = "attacker", damage = 1 }]'
        game = orc_with(system, thorns, ann=specials(thorns, 'name = "Jab", effects = [{ damage = 1 }]'))
        game.run("use ann jab orc")
        assert (harm(game, "orc"), harm(game, "ann")) == (1 + 2, 3)
        assert game.log.count("they stop here") == 1

    @every_game
    def test_it_can_rise_again_once(self, system):
        game = orc_with(system, 'name = "Rise", on = "down", uses = 1, effects = [{ heal = 5 }]')
        game.run("damage orc 16")
        assert (game["orc"]["status"], harm(game, "orc")) == ("up", 11)
        assert "All enemies are down" not in game.log
        game.run("damage orc 5")
        assert game["orc"]["status"] != "up"

    @every_game
    def test_a_special_that_goes_with_a_hit_falls_on_the_target(self, system):
        game = orc_with(system, 'name = "Brand", on = "hit", effects = ["marked"]')
        hit(game, "attack orc bo")
        assert "marked" in game["bo"]["conditions"]

    @every_game
    def test_words_come_at_their_moment_and_for_the_gm_alone(self, system):
        game = orc_with(system, 'name = "Cunning", on = "down", text = "Plays dead."')
        game.run("damage orc 15")
        assert "Plays dead" not in game.log
        game.run("damage orc 1")
        assert "Plays dead" in game.log and "Cunning" not in players(game)

    @every_game
    @pytest.mark.parametrize("secret", ["hidden = true", 'alias = "Stranger"'])
    def test_players_hear_nothing_of_a_secret_owners(self, system, secret):
        aura = specials('name = "Troll blood", on = "hurt", effects = [{ heal = "1d4" }]')
        game = fight(system, orc=f"{secret}\n{aura}")
        game.run("damage orc 6")
        assert "Troll blood" in game.log
        assert not any(word in players(game) for word in ("Troll", "Orc", "tended"))

    @every_game
    def test_nor_of_one_that_answers_a_hidden_attacker(self, system):
        sting = specials('name = "Sting", on = "turn", effects = [{ to = "foes", damage = 1 }]')
        thorns = specials('name = "Thorns", on = "hurt", effects = [{ to = "attacker", damage = 1 }]')
        game = fight(system, orc=f"hidden = true\n{sting}", ann=thorns)
        game.run("next", "next")
        assert harm(game, "orc") == 1 and "Ann: Thorns" not in players(game)

    @every_game
    def test_a_lair_acts_each_round_and_a_cue_repeats(self, system):
        lair = '[[specials]]\nname = "Slates"\non = "round"\neffects = [{ to = "bo", damage = 1 }]\n'
        game = fight(system, lair + '[[cues]]\nevery = 2\ntext = "The water rises."')
        to_round(game, 5)
        assert (harm(game, "bo"), harm(game, "ann"), game.log.count("The water rises.")) == (5, 0, 2)

    @every_game
    def test_a_wave_and_a_cue_wait_for_half_its_wounds(self, system):
        wave = '[[enemies]]\nfrom = "guard"\narrives = { half = "orc" }\n'
        game = fight(system, wave + '[[cues]]\nhalf = "orc"\ntext = "It bellows."')
        game.run("damage orc 7")
        assert game["guard"]["status"] == "waiting" and "bellows" not in game.log
        game.run("damage orc 1")
        assert game["guard"]["status"] == "up" and "bellows" in game.log


@every_game
@pytest.mark.parametrize(
    ("special", "expected"),
    [
        ("effects = [{ turns = 1 }]", "expected what the effect does"),
        ("effects = [{ heal = 1, turns = 1 }]", "turns goes only with condition"),
        ("effects = [{ damge = 1 }]", 'Did you mean "damage"'),
        ('effects = [{ add = "gaurd" }]', 'Did you mean "guard"'),
        ('effects = [{ heal = 1, to = "friends" }]', "expected target, self, attacker, allies or foes"),
        ('effects = [{ heal = "lots" }]', "heal"),
        ("effects = [{ block = 2 }]", 'on = "attacked"'),
        ('on = "dawn", text = "x"', "expected use, turn"),
        ("recharge = 7", "from 1 to 6"),
        ("uses = 1, recharge = 5", "not both"),
    ],
)
def test_a_wrong_special_is_an_error_at_its_line(system, special, expected):
    scene = text(system, orc=specials(f'name = "Odd", {special}'))
    [problem] = problems(scene)
    assert expected in problem.message and not problem.warning
    assert "Odd" in scene.splitlines()[problem.line - 1]


def test_odds_in_brief_say_whose_they_are_and_skip_what_is_certain():
    specials = """specials = [
      { name = "Howl", effects = [{ to = "foes", save = "toughness", condition = "prone" }] },
      { name = "Spit", effects = [{ save = "toughness", condition = "prone" }] },
      { name = "Salve", effects = [{ heal = "2" }, { clear = "bleeding" }] },
    ]"""
    screen = gm(games.text("shadowrealms", orc=specials), (160, 40)).press("n", "j")
    rows = {choice.label: plain(choice.detail()) for choice in screen.page.modal.ask.choices[:3]}
    assert rows["Howl"].endswith("on Ann")
    assert rows["Spit"].endswith(("on Ann", "on Bo"))
    assert "holds" not in plain(screen.page.table.run("odds use orc salve orc").lines[-1])
