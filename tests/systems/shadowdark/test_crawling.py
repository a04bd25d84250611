"""Crawling rounds, wandering creatures and resting."""

import pytest

from srtui.errors import BadFile
from srtui.files import starting
from srtui.table import opening
from srtui.text.phrases import plain
from srtui.views.players.filter import public_view
from tests.support import Game, encounter
from tests.systems.shadowdark.scene import GOBLINS, PARTY, alerts, players

CREATURES = """
[creatures.rat]
health = 2
[creatures.ghoul]
health = 11
"""
TABLE = """
[[wandering]]
roll = "1-3"
creature = "rat"
count = "1d4"
[[wandering]]
roll = 4
creature = "ghoul"
text = "It drags a chain."
[[wandering]]
roll = "5-6"
text = "A cold draught."
"""
SPELLS = """
spells = [
  { name = "Spark", effects = [{ damage = "1d4" }] },
  { name = "Mend", ability = "wis", effects = [{ heal = "1d4" }] },
  { name = "Veil", focus = true, effects = [{ condition = "veiled" }] },
]
"""


def crawl(danger="safe", odile="", table=TABLE):
    return Game(f'danger = "{danger}"\nstart = {{ mode = "narrative" }}\n{PARTY}{odile}{CREATURES}{table}')


def checks(game):
    return game.log.count("Wandering check")


@pytest.mark.parametrize(("danger", "due"), [("safe", []), ("unsafe", [3, 6]), ("risky", [2, 4, 6])])
def test_checks_come_at_the_danger_levels_interval(danger, due):
    game = crawl(danger)
    for number in range(1, 7):
        game.run("crawl dice=2" if number in due else "crawl")
        assert checks(game) == sum(each <= number for each in due)
    assert game.state["time"] == "08:36"


def test_darkness_makes_a_dangerous_place_deadly():
    game = crawl("unsafe", table='[rules]\ntorch = "rounds"')
    game.run("torch set 1", "crawl dice=2", "crawl dice=2")
    assert (game.state["danger"], checks(game)) == ("deadly", 2)
    game.run("torch")
    assert game.state["danger"] == "unsafe"


def test_players_see_the_same_whatever_the_danger_and_the_check():
    safe, deadly = crawl(), crawl()
    safe.run("crawl", "time 10m")
    deadly.run("danger deadly", "crawl dice=2", "time 10m dice=4")
    assert len({repr(public_view(game.table.state, game.table.journal)) for game in (safe, deadly)}) == 1


def test_a_1_brings_the_rolled_row_in_and_starts_rounds():
    game = crawl("deadly")
    game.run("crawl dice=1,3,2,5,3,4,6,6")
    assert list(game.state["combatants"])[2:] == ["rat-1", "rat-2"]
    assert game.state["mode"] == "tactical"
    assert alerts(game) == ["Cue: Distance: far. For the book's tables: activity 7, reaction 12."]
    assert "Rat 2 joins" in players(game) and "Distance" not in players(game)
    assert game.refuse("crawl")["code"] == "wrong-mode"


def test_text_alone_and_no_table_are_cues():
    game = crawl("deadly")
    game.run("crawl dice=1,5")
    assert (alerts(game), game.state["mode"]) == (["Cue: A cold draught."], "narrative")
    game = crawl(table="")
    game.run("wander dice=1,1")
    assert alerts(game)[0].startswith("Cue: Wandering creatures, of your choice. Distance: close.")


@pytest.mark.parametrize(("face", "who"), [(3, "rat"), (4, "ghoul")])
def test_weights_share_out_a_die(face, who):
    game = crawl(table='[[wandering]]\ncreature = "rat"\nweight = 3\n[[wandering]]\ncreature = "ghoul"')
    game.run(f"wander dice=1,{face}")
    assert list(game.state["combatants"])[2:] == [who]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ('{ creature = "rta" }', 'no creature "rta"'),
        ('{ roll = "2-3", creature = "rat" }', "no row for 1"),
        ('{ roll = "1-3", text = "a" }, { roll = 3, text = "b" }', "two rows for 3"),
        ('{ roll = 1, text = "a" }, { text = "b" }', "every row"),
        ('{ roll = "3-1", text = "a" }', "a range such as"),
        ('{ roll = 1, weight = 2, text = "a" }', "not both"),
        ("{ weight = 2 }", "expected a creature"),
        ('{ text = "a", count = 2 }', "only with creature"),
    ],
)
def test_a_table_with_a_mistake_is_refused(rows, message):
    with pytest.raises(BadFile, match=message):
        encounter(f"wandering = [{rows}]\n{PARTY}{CREATURES}")


def test_wanderers_count_their_own_losses_for_morale():
    game = crawl(odile=GOBLINS + 'immune = ["morale"]')
    game.run("damage goblin* 5", "wander dice=1,1,4", "damage rat-1 2")
    assert "morale" not in game.log
    game.run("damage rat-2 2 dice=1,20")
    assert [game[f"rat-{n}"]["status"] for n in (3, 4)] == ["fled", "up"]


def test_minutes_make_one_check_of_three_in_six_and_end_what_lasts_rounds():
    game = crawl("unsafe")
    game.run("condition hask blinded rounds=5", "time 10m dice=4")
    assert (checks(game), game["hask"]["conditions"]) == (1, [])
    game.run("time 10m dice=3,4")
    assert game["ghoul"]["status"] == "up"


def test_hours_are_checked_in_place_of_rounds_and_stop_at_an_encounter():
    game = crawl("risky")
    game.run("time 7h dice=2,1,4")
    assert (checks(game), game.state["time"]) == (2, "12:00")
    assert "3h" in game.log


def test_the_death_timer_runs_on_through_crawling_rounds_and_the_next_fight():
    game = crawl()
    game.run("mode tactical", "damage hask 30 dice=2", "next", "next", "aftermath")
    assert game["hask"]["death_timer"] == 4
    game.run("crawl dice=5")
    assert game["hask"]["death_timer"] == 3
    game.run("mode tactical dice=5")
    assert game["hask"]["death_timer"] == 2
    game.run("aftermath", "time 1h dice=5,5")
    assert game["hask"]["status"] == "dead"


def test_a_crawling_round_checks_focus_bleeds_and_runs_conditions_down():
    game = crawl(odile=SPELLS, table="[conditions.cut]\nbleed = 2")
    game.run("cast odile veil dice=15", "condition hask cut rounds=2", "crawl dice=15")
    assert (game["odile"]["conditions"], game["hask"]["health"]) == (["veiled"], 28)
    game.run("crawl dice=2")
    assert (game["odile"]["conditions"], game["hask"]["conditions"]) == ([], [])
    game.run("cast odile veil dice=15", "time 10m")
    assert game["odile"]["focus"] is None


def test_a_rest_restores_health_and_spells_but_not_what_awaits_penance():
    game = crawl(odile=SPELLS)
    game.run("damage hask 9", "cast odile spark hask dice=2", "cast odile mend dice=1", "camp 5")
    assert game["hask"]["health"] == 21
    game.run("camp")
    assert (game["hask"]["health"], game["odile"]["lost_spells"]) == (30, ["mend"])
    assert game.state["time"] == "16:00"


@pytest.mark.parametrize(("rations", "health"), [(0, [21, 5]), (1, [21, 8]), (2, [30, 8])])
def test_each_needs_a_ration_and_may_have_a_companions_spare(rations, health):
    game = crawl(odile=f'items = [{{ name = "Iron rations", count = {rations} }}]')
    game.run("damage hask 9", "damage odile 3", "camp")
    assert [game[who]["health"] for who in ("hask", "odile")] == health
    assert game.table.state.combatants["odile"].holds("iron-rations") == 0
    assert len(alerts(game)) == 2 - rations


def test_a_fight_in_the_night_calls_for_dc_12_con_and_a_failure_wastes_the_ration():
    game = crawl("unsafe", odile='items = [{ name = "Ration", count = 3 }]')
    game.run("damage hask 9", "damage odile 3", "camp dice=1,4")
    assert (game.state["time"], game.state["mode"], game["hask"]["health"]) == ("11:00", "tactical", 21)
    game.run("damage ghoul 11")
    # The check of hour 6; then Hask's 10 + 2, and Odile's 14 − 3.
    assert game.run("camp dice=2,10,14")["hours"] == 5
    assert (game["hask"]["health"], game["odile"]["health"], game["odile"]["items"]) == (30, 5, {"ration": 1})
    assert game.run("danger safe", "camp")["hours"] == 8


def test_a_cue_in_the_night_is_stressful_only_if_the_gm_says_so():
    game = crawl("deadly")
    game.run("damage hask 9", "camp dice=1,5", "danger safe", "camp")
    assert game["hask"]["health"] == 30
    game.run("undo", "camp checks=1 dice=9,20")
    assert game["hask"]["health"] == 21


def test_the_dying_must_be_stabilized_before_a_rest_and_then_wake():
    game = crawl()
    game.run("damage hask 30")
    assert "Hask" in game.refuse("camp")["error"]
    assert not game.run("aid odile hask dice=12")["success"]
    assert game.run("aid odile hask dice=13")["success"]
    game.run("camp")
    assert (game["hask"]["status"], game["hask"]["health"]) == ("up", 30)


def test_the_agenda_keeps_the_danger_from_players():
    game = crawl("risky")
    game.run("torch")
    (line,) = public_view(game.table.state, game.table.journal).timeline.agenda
    assert plain(line) == "Torch ■■■■■■■■■■ 60 minutes"


def test_a_new_adventure_shows_how_to_crawl(tmp_path):
    starting.adventure_from_starter(tmp_path / "delve.toml", "shadowdark")
    game = Game(opening.load(tmp_path / "delve.toml"))
    game.run("set enemies status dead", "aftermath", "torch")
    assert (game.state["danger"], game["hask"]["items"]) == ("unsafe", {"torch": 1, "rations": 3})
    game.run("scene next", "camp")
    assert (game.state["danger"], game["hask"]["items"]["rations"]) == ("safe", 2)
    game.run("scene gate", "wander dice=1,1,2")
    assert "cave bat ×2" in game.log
