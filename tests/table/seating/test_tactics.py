"""Closing in from a seat, and a seat's dice in an automatic turn."""

import pytest

from tests.games import every_game, harm
from tests.mechanics.tactics.fields import field
from tests.table.seating.choosing import choices, choose

HOWL = 'specials = [{ name = "Howl", effects = [{ save = "wis", dc = 30, damage = "9" }] }]'


@every_game
def test_a_player_closes_in_and_attacks_with_no_yes(host, system):
    table = host(field(system, ("party", "Ann", "A3", 6), ("enemies", "Orc", "E3", 1)))
    ann = table.seat("ann")
    asked = ann.send(action="attack")
    assert asked["ask"]["choices"][0]["route"] == ["B3", "C3", "D3"]
    assert "to D3" in choices(asked)["Orc"]
    assert "waiting" not in choose(ann, "attack", "Orc")
    assert (table.game["ann"]["square"], table.table.state.active.last_target) == ("D3", "orc")


def test_a_player_who_can_reach_nobody_advances(host):
    table = host(field("shadowrealms", ("party", "Ann", "A3", 6), ("enemies", "Orc", "P3", 1)))
    choose(table.seat("ann"), "attack", "Advance")
    assert table.game["ann"]["square"] != "A3"


def howling(host):
    table = host(field("shadowdark", ("enemies", "Orc", "A3", 6, HOWL), ("party", "Ann", "E3", 1)), True)
    return table, table.seat("ann")


@pytest.mark.parametrize("command", ["auto", "play-on"])
def test_a_save_in_an_automatic_turn_is_asked_of_its_seat_once(host, command):
    table, ann = howling(host)
    for _ in range(2):
        assert table.table.run(command, table.table.rolling).waiting
    ann.run("faces 3")
    assert (harm(table.game, "ann"), ann.run("faces 3")["code"]) == (9, "not-asked")


def test_that_roll_lapses_once_the_gm_plays_the_turn_another_way(host):
    table, ann = howling(host)
    table.table.run("auto", table.table.rolling)
    table.game.run("move orc B3")
    assert ann.run("faces 3")["code"] == "not-asked"


@pytest.mark.parametrize("comment", ["# auto", "# play on"])
def test_a_comment_plays_no_turn(host, comment):
    table, _ = howling(host)
    outcome = table.gm(comment)
    assert not outcome.changed and not outcome.waiting


@every_game
def test_with_roam_a_move_outside_of_rounds_needs_no_yes(host, system):
    table = host(field(system, ("party", "Ann", "A3", 1), ("enemies", "Orc", "P3", 6)))
    ann = table.seat("ann")

    def waits(command, *first):
        table.game.run(*first)
        if waiting := ann.run(command).get("waiting", False):
            table.game.run("refuse")
        return waiting

    assert waits("move ann B3", "roam yes")
    assert waits("move ann B3", "mode narrative", "roam no")
    assert waits("move ann B3", "roam yes", "vet yes")
    assert not waits("move ann B3", "vet no")
    assert (table.game["ann"]["square"], ann.you["roams"]) == ("B3", True)
    assert ann.send(action="move")["ask"]["hint"] == ""
    assert waits("roll d6", "seats")
