"""Whoever is down is so in every pane, and a party that has lost is told so."""

import pytest

from srtui.cli import record
from srtui.text.phrases import plain
from srtui.views import rows
from srtui.views.players.filter import public_view
from tests.games import every_game, fight, text
from tests.support import Game
from tests.ui.driver import gm

OUT = "[conditions.out]\nloses_turns = true\n"
MAP = '[map]\nrows = """\n....\n....\n"""\nparty = ["A1", "B1"]\nenemies = ["D2"]\n'


def seen(game):
    return public_view(game.table.state, game.table.journal)


@every_game
def test_one_who_loses_every_turn_is_down_in_every_pane(system):
    game = fight(system, OUT)
    game.run("condition orc out turns=2")
    state = game.table.state
    assert rows.row(state, state.combatants["orc"]).up
    game.run("condition orc awkward", "condition orc out")
    row, view = rows.row(state, state.combatants["orc"]), seen(game)
    assert (row.up, row.tags[0].text, view.enemies[0].up) == (False, "out", False)
    assert "Orc" not in [slot.name for slot in view.timeline.slots if slot.when > 0]


@pytest.mark.parametrize(("players", "fate"), [(False, "incapacitated"), (True, "down")])
def test_the_recap_has_whom_a_critical_put_out(players, fate):
    game = Game(text("shadowrealms").replace('"describe"', '"apply"'))
    game.run("hit orc 1/0/Psy successes=4 dice=2,6,6,6,6")
    assert (game["orc"]["status"], game["orc"]["conditions"]) == ("up", ["confused", "incapacitated"])
    assert f"Beaten · Orc ({fate})" in record.short_version(game.table, players=players)


@every_game
def test_a_shared_square_names_both(system):
    screen = gm(text(system, MAP))
    screen.press(":damage bo 16", "enter", ":move ann B1 force=yes", "enter")
    assert "Ann and Bo" not in screen.text.replace("\xa0", " ")
    shown = screen.press(":heal bo 5", "enter").text.replace("\xa0", " ")
    assert "B1 Ann and Bo" in shown
    assert "1+" in shown or "2+" in shown
    table = screen.page.table
    assert plain(public_view(table.state, table.journal).map.legend[0]) == "B1 Ann and Bo"


@every_game
def test_a_hidden_one_shares_no_square_that_players_know_of(system):
    game = fight(system, MAP, orc="hidden = true")
    game.run("move orc A1 force=yes")
    assert plain(rows.gm_map(game.table.state).legend[0]) == "A1 Ann and Orc"
    assert seen(game).map.legend == []


@every_game
def test_a_lost_fight_says_so_and_offers_no_spoils(system):
    screen = gm('loot = ["rope"]\n' + text(system), (80, 24))
    table = screen.page.table
    assert "The party is down." not in screen.press(":damage ann 16", "enter").text
    shown = screen.press(":damage bo 16", "enter", "E").text
    assert "The party is down." in shown
    assert [words for words in ("loot: rope", "Z camp") if words in shown] == []
    assert "Ann lies Dying. Bo lies Dying." in shown
    assert plain(public_view(table.state, table.journal).timeline.agenda[0]) == "The party is down."


def test_a_surge_on_a_lost_turn_is_spent_and_says_so():
    game = fight("shadowrealms")
    game.run("damage bo 4", "condition bo stunned turns=1")
    while game.state["active"] != "bo":
        game.run("next")
    assert "Bo's surge is spent on a lost turn." in game.log
    assert "surges" not in game.log
    game.run("next")
    assert not game["bo"]["surge"]


@pytest.mark.parametrize("system", ["shadowrealms", "paths-to-eternity"])
def test_first_aid_keeps_foes_apart_and_says_who_has_had_it(system):
    screen = gm(text(system))
    screen.press(":damage ann,bo 12", "enter", ":damage orc 2", "enter", "E", ":aid ann bo", "enter")
    screen.press(":damage bo 1", "enter")
    assert "K first aid: Ann " in screen.text
    screen.press("K")
    assert [choice.label for choice in screen.page.modal.ask.choices] == ["Ann", "Bo", "a foe…"]
    assert "has had first aid" in screen.text
    assert "Bo has had first aid since the last full rest." in screen.press("2").text
    assert screen.press("K", "0", "enter").last_command.split()[::2] == ["aid", "orc"]
