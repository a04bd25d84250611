"""Rolls that wait for a player."""

import pytest

from srtui.dice.source import Answers, NeedFaces
from tests.games import every_game, harm
from tests.table.seating.test_acting import TESTS


@every_game
def test_a_called_test_is_asked_of_each_seat_at_once_and_blocks_nobody(host, system):
    table = host(system)
    ann, bo = table.seat("ann"), table.seat("bo")
    table.game.run(f"test party {TESTS[system]}")
    assert (table.game.reply["waiting"], table.table.journal.done) == (True, 1)
    assert (ann.you["owed"]["sides"], bo.you["owed"]["takes_faces"]) == (20, False)
    assert bo.run("faces 20")["code"] == "not-yours"
    table.game.run("damage orc 1", "next")
    assert bo.run("roll")["log"]
    assert (bo.you["owed"], bo.run("roll")["code"]) == (None, "not-asked")
    table.game.run("roll-for ann")
    assert (ann.you["owed"], table.table.journal.done) == (None, 5)


def test_the_unseated_a_secret_roll_and_typed_dice_wait_for_nobody(host):
    table = host()
    ann = table.seat("ann")
    assert len(table.game.run("test party str")["each"]) == 1
    table.game.run("refuse", "test ann str secret=yes")
    assert table.game.run("test ann str dice=15")["total"] == 15
    assert ann.you["owed"] is None
    ann.send(leaving=True)
    ann.socket.close()
    table.serve(0.2)
    assert "total" in table.game.run("test ann str")


def test_real_dice_are_asked_stage_by_stage_and_cannot_be_left_for_others(host):
    table = host(real_dice=True)
    ann = table.seat("ann")
    assert ann.run("faces 20")["code"] == "not-asked"
    assert ann.run("attack ann orc")["waiting"]
    assert ann.run("faces 21")["code"] == "bad-dice"
    assert ann.run("faces 15")["waiting"]
    asked = {"title": "Orc: damage", "count": 1, "sides": 6, "takes_faces": True}
    assert ann.you["owed"] == asked | {"lead_up": ["Attack Orc."]}
    assert ann.run("attack ann orc")["code"] == "owed"
    assert "waiting" not in ann.run("faces 4")
    assert harm(table.game, "orc") == 4


def test_the_gms_command_asks_a_seated_player_and_the_gm_can_answer_instead(host):
    table = host(real_dice=True)
    ann = table.seat("ann")
    assert table.gm("attack ann orc").waiting
    ann.run("faces 15")
    answers = Answers(frozenset(["party"]))
    with pytest.raises(NeedFaces) as asked:
        table.table.run("roll-for ann", answers)
    answers.give(asked.value, [5])
    table.table.run("roll-for ann", answers)
    assert (harm(table.game, "orc"), ann.you["owed"]) == (5, None)
    with pytest.raises(NeedFaces):
        table.gm("attack bo orc")


def test_a_roll_that_waits_keeps_its_dice_whatever_is_rolled_meanwhile(host):
    def rolled(*meanwhile):
        table = host()
        ann = table.seat("ann")
        table.game.run("test ann str", *meanwhile)
        return ann.run("roll")["log"]

    assert rolled() == rolled("roll d20", "roll d20") == rolled("roll d20", "undo")


def test_an_enemys_reaction_waits_for_the_gm(host):
    table = host(
        orc='ac = 1\nspecials = [{ name = "Parry", on = "attacked", effects = [{ block = "all" }] }]'
    )
    assert table.seat("ann").run("attack ann orc")["waiting"]
    [item] = table.game.run("seats")["waiting"]
    assert item["kind"] == "reaction"
    table.gm("grant", chosen={"0:react/orc": "parry"})
    assert ("Parry" in table.game.log, harm(table.game, "orc")) == (True, 0)


def test_without_a_screen_a_yes_finishes_what_waits_for_the_gms_dice_or_reaction(host):
    parry = 'ac = 1\nspecials = [{ name = "Parry", on = "attacked", effects = [{ block = "all" }] }]'
    table = host(orc=parry, real_dice=True)
    ann = table.seat("ann")
    ann.run("attack ann orc")
    while ann.you["owed"]:
        ann.run("faces 5")
    assert [each["kind"] for each in table.game.run("seats")["waiting"]] == ["reaction"]
    table.game.run("uninvite ann", "grant")
    assert (table.game.run("seats")["waiting"], harm(table.game, "orc") > 0) == ([], True)
